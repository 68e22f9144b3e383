package project_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

func TestUnsavedTextIsReadInPlaceOfTheDisk(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{"src/a.py": "# Implements: REQ-1\n", ".gitignore": "build\n"})).commit()
	root := r.open(project.Options{}).Root()
	p := r.open(project.Options{Provenance: true, Unsaved: map[string]string{
		filepath.Join(root, "src", "a.py"):          "# Implements: REQ-2\r\n",
		filepath.Join(root, "src", "new", "b.py"):   "# Implements: REQ-3\n",
		filepath.Join(root, "src", "build", "c.py"): "# Implements: REQ-10\n",
		filepath.Join(root, ".gitignore"):           "build\r\n",
	}})
	expect(t, "links", linksOf(p.Trace()), "src/a.py Implements REQ-2 | src/new/b.py Implements REQ-3")

	change, err := p.Change(project.ChangeQuery{})
	r.must(err)
	changed := describe(change.Files, func(f report.ChangedFile) string { return f.Path })
	expect(t, "changed files", changed, "src/a.py | src/new/b.py")
	if !change.Provenance.Dirty {
		t.Error("unsaved text passes for the commit")
	}
	expect(t, "links on disk", linksOf(r.trace()), "src/a.py Implements REQ-1")
}

func TestAnUnsavedConfigurationAndExternalCount(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{"docs/a.md": "## REQ-1 One\n"})
	root := r.open(project.Options{}).Root()
	p := r.open(project.Options{Unsaved: map[string]string{
		filepath.Join(root, ".tracemark.yaml"): basicConfig + `externals: {law: {id: 'LAW-\d+', source: ../law.md}}`,
		filepath.Join(root, "..", "law.md"):    "## LAW-1 Law\n",
	}})
	expect(t, "items", idsOf(p.Trace().Items), "LAW-1 | REQ-1")
}

func TestMemoryNeverChangesAnAnswer(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{"src/a.py": "# Implements: REQ-1\n", "src/b.py": "# @satisfies REQ-2\n"}))
	remembering := project.Options{Memory: &project.Memory{}}
	for _, edit := range []func(){
		func() {},
		func() { r.replace("src/a.py", "REQ-1", "REQ-3") },
		func() { r.must(os.Rename(r.path("src/a.py"), r.path("src/c.py"))) },
		func() { r.replace(".tracemark.yaml", `"Codes_"`, `"@satisfies"`) },
	} {
		edit()
		if got, want := asData(r.open(remembering).Trace()), asData(r.trace()); !reflect.DeepEqual(got, want) {
			t.Errorf("with memory the links are %q, and without %q", linksOf(got), linksOf(want))
		}
	}
}

func TestAFindingKnowsItsColumnsAndRelatedPlaces(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{"src/a.py": "# Implements: REQ-10, REQ-100\n", "docs/more.md": "\n## REQ-2 Again\n"}))
	findings := r.open(project.Options{}).Findings(func(string) bool { return true })
	expect(t, "findings", describe(findings, func(f trace.Finding) string {
		return fmt.Sprint(f.Code, " ", f.Place, " ", f.Columns, " ", f.Related)
	}), "duplicate-id docs/more.md:2 {4 9} [docs/base.md:2] | unknown-id src/a.py:1 {23 30} []")
}
