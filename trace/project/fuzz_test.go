package project_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// fuzzedFolder is a small project outside git, one file of which each run writes anew.
type fuzzedFolder string

func newFuzzedFolder(tb testing.TB, settings string) fuzzedFolder {
	tb.Helper()
	dir := fuzzedFolder(tb.TempDir())
	dir.write(tb, ".tracemark.yaml", "version: 1\ntypes: {r: {id: 'R-\\d+'}}\ncode: {components: '*.sh'}\nlinks: {Implements: {from: component, to: r}}\n"+settings)
	dir.write(tb, "a.md", "## R-1 Title\n")
	dir.write(tb, "a.sh", "# Implements: R-1\n")
	return dir
}

func (d fuzzedFolder) write(tb testing.TB, name, text string) {
	tb.Helper()
	if err := os.WriteFile(filepath.Join(string(d), name), []byte(text), 0o666); err != nil {
		tb.Fatal(err)
	}
}

func (d fuzzedFolder) open(tb testing.TB, options project.Options) *project.Project {
	tb.Helper()
	p, err := project.Open(string(d), options)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

// expectWhole holds that each edge of a code graph ends at nodes of it.
func expectWhole(t *testing.T, code *report.Code) {
	t.Helper()
	nodes := map[string]bool{}
	for _, node := range code.Nodes {
		nodes[node.ID] = true
	}
	for _, edge := range code.Edges {
		if !nodes[edge.From] || !nodes[edge.To] {
			t.Errorf("the edge %s ends nowhere", edge.ID)
		}
	}
}

const fuzzedFragment = `{"schemaVersion":1,"commit":"1234567","adapter":{"id":"a","version":"1","sourceTool":"a","status":"available",
"capabilities":{"nodeKinds":["job","file"],"edgeKinds":["calls"]}},
"nodes":[{"id":"j","kind":"job","label":"j"},{"id":"f","kind":"file","label":"f","location":{"file":"a.sh","line":1}}],
"edges":[{"id":"e","from":"j","to":"f","kind":"calls","confidence":"direct","evidence":"e","sourceTool":"a"}]}`

// FuzzFragment holds that a fragment is refused by name, or gives a whole graph that can be walked.
func FuzzFragment(f *testing.F) {
	f.Add(fuzzedFragment)
	dir := newFuzzedFolder(f, "fragments: [a.json]")
	f.Fuzz(func(t *testing.T, text string) {
		dir.write(t, "a.json", text)
		p := dir.open(t, project.Options{})
		code, err := p.Code()
		if err != nil {
			if !strings.Contains(err.Error(), "a.json") {
				t.Errorf("the file is not named: %v", err)
			}
			return
		}
		expectWhole(t, code)
		if _, err := p.Risk(project.RiskQuery{Target: "a.sh"}); err != nil {
			t.Error(err)
		}
	})
}

// FuzzManifest holds that no manifest stops the code graph from being built.
func FuzzManifest(f *testing.F) {
	seeds := [][2]string{
		{"package.json", `{"name":"a","workspaces":["b/*","!c"],"exports":{"./*":{"import":["./*.ts"]}},"imports":{"#a":"./a.ts"},"dependencies":{"b":"1"}}`},
		{"tsconfig.json", `{"extends":["./tsconfig.json"],/* a */"compilerOptions":{"baseUrl":".","paths":{"@/*":["./*"]},"outDir":"b"},}`},
		{"pnpm-workspace.yaml", "a: &a [b/**]\npackages: *a"},
		{"Cargo.toml", "[package]\nname = 'a'\n[workspace]\nmembers = ['b/*']\n[dependencies]\nb = {path = '../b'}\n[target.x.dependencies]\nc = '1'"},
		{"pyproject.toml", "[project]\nname = 'a'\ndependencies = ['b[c]>=1']\n[tool.poetry.dependencies]\nd = {path = 'd'}"},
		{"go.mod", "module a\nrequire b v1.0.0\n"},
		{"go.work", "use ./a\n"},
	}
	for i, seed := range seeds {
		f.Add(uint8(i), seed[1])
	}
	dir := newFuzzedFolder(f, "")
	f.Fuzz(func(t *testing.T, kind uint8, text string) {
		dir.write(t, seeds[int(kind)%len(seeds)][0], text)
		defer os.Remove(filepath.Join(string(dir), seeds[int(kind)%len(seeds)][0]))
		code, err := dir.open(t, project.Options{}).Code()
		if err != nil {
			t.Fatal(err)
		}
		expectWhole(t, code)
	})
}

// FuzzSiblingExport holds that no export stops a project from opening, and that each link of the joined graph ends at items of it.
func FuzzSiblingExport(f *testing.F) {
	sibling := newFuzzedFolder(f, "fragments: [a.json]")
	sibling.write(f, "a.json", fuzzedFragment)
	p := sibling.open(f, project.Options{Provenance: true})
	code, err := p.Code()
	traceText, traceErr := json.Marshal(p.Trace())
	codeText, codeErr := json.Marshal(code)
	if err != nil || traceErr != nil || codeErr != nil {
		f.Fatal(err, traceErr, codeErr)
	}
	f.Add(string(traceText), string(codeText))
	dir := newFuzzedFolder(f, "siblings: {s: {export: trace.json, export_code: code.json}}")
	f.Fuzz(func(t *testing.T, traceText, codeText string) {
		dir.write(t, "trace.json", traceText)
		dir.write(t, "code.json", codeText)
		p := dir.open(t, project.Options{AcrossRepos: true})
		joined, items := p.Trace(), map[[2]string]bool{}
		for _, item := range joined.Items {
			items[[2]string{item.Repo, item.ID}] = true
		}
		for _, link := range joined.Links {
			if !items[[2]string{link.FromRepo, link.From}] || !items[[2]string{link.ToRepo, link.To}] {
				t.Errorf("the link %+v ends nowhere", link)
			}
		}
		if checked, err := p.Check(project.CheckQuery{}); err == nil && checked.Passed && !strings.HasSuffix(strings.TrimSpace(traceText), "}") {
			t.Error("the check passes without the sibling")
		}
		if _, err := p.Risk(project.RiskQuery{Target: "R-1"}); err != nil {
			t.Log(err)
		}
	})
}
