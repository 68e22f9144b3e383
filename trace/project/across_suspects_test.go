package project_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/project"
)

const freezesReq = "baselines: {release: {tags: 'v*', covers: [req]}}\n"

func (r repo) suspectsAcross() []string {
	r.t.Helper()
	checked, err := r.across().Check(project.CheckQuery{FailOnSuspect: true})
	r.must(err)
	return describe(checked.Findings, func(f trace.Finding) string {
		if f.Kind != codes.Suspect || !checked.Fails(f) {
			return ""
		}
		_, lapse, _ := strings.Cut(f.Message, ";")
		return f.Ref().String() + " after " + f.Cause + lapse
	})
}

func (r repo) reviewAcross(ids ...string) error {
	r.t.Helper()
	r.git("config user.name Tester", "config user.email tester@example.invalid")
	return r.reviewWith(project.Options{AcrossRepos: true}, ids...)
}

// changedUpstream returns a repository whose frozen A-1 has changed, and one that refines and implements it.
func changedUpstream(p product) (a, b repo) {
	a = p.add("a", "A", "## A-1 Old\n## A-2\nRefines: B-1\n", names("b")+freezesReq)
	b = p.add("b", "B", "## B-1 One\nRefines: A-1\n", names("a"))
	b.write(files{"src/b.py": "# Implements: A-1\n"})
	b.commit()
	a.commit().git("tag v1")
	a.replace("docs/a.md", "Old", "New")
	return a, b
}

// Verifies: REQ-SUSPECTS, REQ-ACROSS
func TestASuspectInAnotherRepositoryIsReviewedThere(t *testing.T) {
	t.Parallel()
	a, b := changedUpstream(newProduct(t))
	expect(t, "from a", a.suspectsAcross(), "b:B-1 after A-1 | b:src/b.py after A-1 | A-2 after A-1")
	expect(t, "from b", b.suspectsAcross(), "B-1 after a:A-1 | src/b.py after a:A-1 | a:A-2 after a:A-1")
	expectError(t, a.reviewAcross("B-1"), "review it there")
	expectError(t, b.review("B-1"), "--across-repos")

	b.must(b.reviewAcross("B-1", "src/b.py"))
	a.must(a.reviewAcross("A-2"))
	expect(t, "reviewed", append(a.suspectsAcross(), b.suspectsAcross()...), "")

	b.replace("src/b.py", "\n", "\nx = 1\n")
	expect(t, "the suspect changed", a.suspectsAcross(), "b:src/b.py after A-1 its review has lapsed")
	a.replace("docs/a.md", "New", "Newer")
	if got := a.suspectsAcross(); len(got) != 3 {
		t.Errorf("the cause changed: got %q", got)
	}
	site, err := b.across().Site(project.SiteQuery{})
	b.must(err)
	for _, review := range site.Reviews {
		if !review.Lapsed || review.Cause != "a:A-1" {
			t.Errorf("the site has %+v", review)
		}
	}
}

// Verifies: REQ-SUSPECTS, REQ-ACROSS
func TestExportsCarryCausesAndReviews(t *testing.T) {
	t.Parallel()
	p := newProduct(t)
	a, b := changedUpstream(p)
	ledger := p.at("ledger")
	ledger.write(files{".tracemark.yaml": "version: 1\nsiblings: {a: {path: ../a, export: a.json}, b: {path: ../b, export: b.json}}\n"})
	export := func() {
		for name, r := range map[string]repo{"a.json": a, "b.json": b} {
			var text bytes.Buffer
			r.must(render.JSON(&text, r.open(project.Options{Provenance: true}).Trace()))
			ledger.write(files{name: text.String()})
		}
	}
	export()
	expect(t, "suspects", ledger.suspectsAcross(), "b:B-1 after a:A-1 | b:src/b.py after a:A-1 | a:A-2 after a:A-1")
	for _, notices := range []string{noticesOf(ledger.trace().Header), noticesOf(ledger.across().Trace().Header)} {
		if !strings.Contains(notices, "../a has uncommitted changes") || strings.Contains(notices, "../b has uncommitted") {
			t.Errorf("only a has uncommitted changes, but got:\n%s", notices)
		}
	}
	b.must(b.reviewAcross("B-1", "src/b.py"))
	export()
	expect(t, "reviewed", ledger.suspectsAcross(), "a:A-2 after a:A-1")
}
