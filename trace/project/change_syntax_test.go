package project_test

import (
	"testing"

	"github.com/tracemark/tracemark/trace/project"
)

// Verifies: REQ-GATE-ON, REQ-REVIEW-TIER
func TestNewerSyntaxIsJudgedByWhatItNames(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ path, after, edges string }{
		{"app/A.cs", "namespace P;\nclass A { int[] a = []; }\n", ""},
		{"app/A.cs", "namespace P;\nclass A { void F() { G(1 Pump 2); } }\n", "app > lib at app/A.cs:2"},
		{"app/a.ts", "await original<typeof import('../lib/pump')>()\n", "app > lib at app/a.ts:1"},
		{"app/a.ts", "export type * from '../lib/pump'\n", "app > lib at app/a.ts:1"},
		{"app/a.go", "package a\n\nfunc (b B) G[T any]() {}\n", ""},
	} {
		r := newRepo(t, files{
			"app/A.cs": "namespace P;\nclass A { }\n", "lib/Pump.cs": "namespace P;\nclass Pump { }\n",
			"app/a.ts": "f()\n", "lib/pump.ts": "export type Pump = 1\n", "app/a.go": "package a\n",
		}).commit()
		r.write(files{c.path: c.after})
		changed := r.change(project.ChangeQuery{FailAt: "medium"})
		expect(t, c.after, dependenciesOf(changed.NewEdges), c.edges)
		expectNotice(t, changed.Header, "symbols-unread", "")
		if fails := len(changed.Failures) > 0; fails != (c.edges != "") {
			t.Errorf("%s: got the failures %q", c.after, changed.Failures)
		}
	}
}
