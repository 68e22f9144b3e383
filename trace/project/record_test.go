package project_test

import (
	"encoding/json"
	"errors"
	"os"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// surrounded is a tagged project that reads something of every kind outside its tracked files.
func surrounded(t *testing.T) repo {
	t.Helper()
	r := newRepo(t, basic(files{
		".tracemark.yaml": basicConfig + `externals: {law: {id: 'LAW-\d+', source: ../law.md}}
siblings: {other: {path: ../other, id: 'OTH-\d+'}}
baselines: {release: {tags: "v*", covers: [requirement]}}
change_requests: {dir: ../requests}
fragments: ["build/*.json"]
`,
		".gitignore": "build\n", "build/junit.xml": `<testsuite><testcase name="a"/></testsuite>`,
		"src/a.py": "# Implements: REQ-1\ndef a(): pass\n", "src/b.py": "from a import a\ndef b(): a()\n",
		"../law.md": "## LAW-1 Law\n", "../requests/CR-001.md": "# CR-001 One\n",
		"../other/.tracemark.yaml": "version: 1\ntypes: {other: {id: 'OTH-\\d+'}}\n", "../other/a.md": "## OTH-1 One\n",
	})).commit()
	r.git("tag v1")
	return r
}

func TestARecordSeesAllThatIsRead(t *testing.T) {
	t.Parallel()
	write := func(name string) func(repo) { return func(r repo) { r.write(files{name: "new"}) } }
	git := func(command string) func(repo) { return func(r repo) { r.git(command) } }
	for name, c := range map[string]struct {
		edit func(repo)
		want string
	}{
		"nothing":         {func(repo) {}, ""},
		"an ignored file": {write("build/log.txt"), ""},
		"a new folder":    {write("docs/deep/er.md"), "docs/deep/er.md"},
		"a deleted file":  {func(r repo) { r.must(os.Remove(r.path("src/a.py"))) }, "src/a.py"},
		"a save by rename": {func(r repo) {
			r.write(files{"build/swap": "new"})
			r.must(os.Rename(r.path("build/swap"), r.path("src/b.py")))
		}, "src/b.py"},
		"the same size and time": {func(r repo) {
			before, err := os.Stat(r.path("docs/base.md"))
			r.must(err)
			r.replace("docs/base.md", "One", "Uno")
			r.must(os.Chtimes(r.path("docs/base.md"), before.ModTime(), before.ModTime()))
		}, "docs/base.md"},
		"a symlink":       {func(r repo) { r.must(os.Symlink("nowhere", r.path("link"))) }, "link"},
		"a tag":           {git("tag v2"), ".git/refs/tags/v2"},
		"a branch":        {git("symbolic-ref HEAD refs/heads/other"), ".git/HEAD"},
		"the index":       {git("rm -q --cached src/a.py"), ".git/index"},
		"an external":     {write("../law.md"), "law.md"},
		"a sibling":       {write("../other/b.md"), "b.md"},
		"a new request":   {write("../requests/CR-002.md"), "CR-002.md"},
		"a request":       {write("../requests/CR-001.md"), "CR-001.md"},
		"a fragment":      {write("build/graph.json"), "build/graph.json"},
		"a test report":   {write("build/junit.xml"), "build/junit.xml"},
		"a review":        {write(".tracemark/reviews.jsonl"), ".tracemark/reviews.jsonl"},
		"an ignore rule":  {func(r repo) { r.write(files{".git/info/exclude": "untracked.md\n"}) }, "untracked.md"},
		"a configuration": {write(".tracemark.yaml"), ".tracemark.yaml"},
	} {
		t.Run(name, func(t *testing.T) {
			r := surrounded(t)
			r.write(files{"untracked.md": ""})
			r.replace("docs/base.md", "One", "One") // It is now just saved, however long git took.
			record := project.NewRecord(r.dir)
			p := r.open(project.Options{Results: []string{"build/junit.xml"}, Record: record})
			_, err := p.Risk(project.RiskQuery{Target: "REQ-1"})
			r.must(errors.Join(err, p.Close()))
			c.edit(r)
			if got, changed := record.Changed(); changed != (c.want != "") || got != c.want {
				t.Errorf("changed is %q, want %q", got, c.want)
			}
		})
	}
}

func TestARecordSeesTheMendingOfWhatCouldNotBeOpened(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(nil))
	record := project.NewRecord(r.dir)
	if _, err := project.Open(r.dir, project.Options{Results: []string{"../junit.xml"}, Record: record}); err == nil {
		t.Fatal("a missing report was read")
	}
	r.write(files{"../junit.xml": "<testsuite/>"})
	if got, _ := record.Changed(); got != "junit.xml" {
		t.Errorf("changed is %q, want junit.xml", got)
	}
}

func TestAnEditIsSeenThoughItsOldTimeIsPutBack(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("git does not see it there either")
	}
	r, long := newRepo(t, basic(nil)), time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC)
	r.must(os.Chtimes(r.path("docs/base.md"), long, long))
	record := project.NewRecord(r.dir)
	r.commit().open(project.Options{Record: record})
	// File times go in steps of up to a hundredth of a second.
	time.Sleep(20 * time.Millisecond)
	r.replace("docs/base.md", "One", "Uno")
	r.must(os.Chtimes(r.path("docs/base.md"), long, long))
	change, err := r.open(project.Options{Provenance: true}).Change(project.ChangeQuery{})
	r.must(err)
	if _, changed := record.Changed(); !changed || len(change.Files) != 1 || !change.Provenance.Dirty {
		t.Errorf("record changed: %v, files: %v, dirty: %v", changed, change.Files, change.Provenance.Dirty)
	}
}

// The race detector is what gives this test its teeth.
func TestQueriesOfOneProjectMayRunAtOnce(t *testing.T) {
	t.Parallel()
	r := surrounded(t)
	r.replace("src/a.py", "a()", "a(x)")
	r.commit().git("gc -q")
	r.replace("docs/base.md", "One", "Uno")
	queries := []func(p *project.Project) (any, error){
		func(p *project.Project) (any, error) { return p.Impact(project.ImpactQuery{IDs: []string{"REQ-1"}}) },
		func(p *project.Project) (any, error) { return p.Check(project.CheckQuery{NewSince: "v1"}) },
		func(p *project.Project) (any, error) { return p.Change(project.ChangeQuery{Against: "v1"}) },
		func(p *project.Project) (any, error) { return p.Change(project.ChangeQuery{Against: "v1", To: "HEAD"}) },
		func(p *project.Project) (any, error) { return p.Change(project.ChangeQuery{Staged: true}) },
		func(p *project.Project) (any, error) { return p.Item("REQ-1") },
		func(p *project.Project) (any, error) { return p.Show(project.ShowQuery{ID: "REQ-1"}) },
		func(p *project.Project) (any, error) {
			return p.Risk(project.RiskQuery{Target: "REQ-1", Against: "v1"})
		},
		func(p *project.Project) (any, error) { return p.Risk(project.RiskQuery{Target: "src/a.py"}) },
		func(p *project.Project) (any, error) { return p.Code() },
		func(p *project.Project) (any, error) { return p.Trace(), nil },
		func(p *project.Project) (any, error) { return p.Matrix(), nil },
	}
	answer := func(p *project.Project, i int) string {
		result, err := queries[i](p)
		text, _ := json.Marshal(result)
		if err != nil {
			t.Errorf("query %d: %v", i, err)
		}
		return string(text)
	}
	options := project.Options{Provenance: true, Results: []string{"build/junit.xml"}}
	shared := r.open(options)
	got := make([]string, 4*len(queries))
	var callers sync.WaitGroup
	for i := range got {
		callers.Go(func() { got[i] = answer(shared, i%len(queries)) })
	}
	callers.Wait()
	for i := range got {
		if want := answer(r.open(options), i%len(queries)); got[i] != want {
			t.Errorf("query %d gives\n%s\nand alone\n%s", i%len(queries), got[i], want)
		}
	}
}

func TestCodeAndHistoryCanBeToldApart(t *testing.T) {
	t.Parallel()
	r := newRepo(t, nil)
	r.touch("README.txt")
	r.write(files{"src/a.py": "def a(): pass\n", "src/b.py": "from a import a\ndef b(): a()\n", "notes.txt": ""})
	r.commit().replace("src/a.py", "a()", "a(x)")
	whole, err := r.open(project.Options{}).Change(project.ChangeQuery{})
	r.must(err)
	code, history := whole.AffectedBy(report.FromCode), whole.AffectedBy(report.FromHistory)
	want := report.Evidence{Source: "code", Priority: "high", Confidence: "direct", Changed: "src/a.py", Reason: "calls a, changed in a.py"}
	if len(code) != 1 || code[0].Path != "src/b.py" || len(code[0].Evidence) != 1 || code[0].Evidence[0] != want {
		t.Errorf("code points to %+v", code)
	}
	if len(history) != len(whole.Affected) {
		t.Errorf("history points to %+v", history)
	}
	for _, file := range history {
		if file.Priority != report.PriorityReview || len(file.Reasons) != 1 || file.Evidence[0].Confidence != report.Heuristic {
			t.Errorf("one shared commit gives %+v", file)
		}
	}
}
