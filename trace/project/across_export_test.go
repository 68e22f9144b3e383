package project_test

import (
	"os"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/project"
)

func withProvenance() project.Options { return project.Options{Provenance: true} }

// Verifies: REQ-ACROSS
func TestAnExportStandsForACheckout(t *testing.T) {
	t.Parallel()
	p := newProduct(t)
	a := p.add("a", "A", "## A-1\n## A-2\n", "name: a\n"+names("b"))
	a.write(files{"tests/test_a.py": "# Verifies: B-1\ndef test_a(): pass\n"})
	b := p.add("b", "B", "## B-1\nRefines: A-1\n## B-2\nRefines: A-2, B-9\n", names("a")+`# A remark.
rules: [{name: tested, type: req, needs: Verifies}]
baselines: {release: {tags: 'v*', covers: [req]}}
site: {source_url: 'https://user:password@example.invalid/{path}'}
`)
	b.write(files{"src/b.py": "# Implements: B-1\n"})
	b.commit().export("b", withProvenance())
	if carried := b.open(withProvenance()).Trace().Handover.Configuration; strings.Contains(carried, "password") || strings.Contains(carried, "remark") {
		t.Errorf("the export carries:\n%s", carried)
	}
	want, wantImpact := a.across().Trace(), a.reach("A-1")
	p.must(os.RemoveAll(b.dir))

	a.replace(".tracemark.yaml", "path: ../b", "path: ../b, export: ../b.json")
	got := a.across().Trace()
	expect(t, "items", refsOf(got.Items), strings.Join(refsOf(want.Items), "\n"))
	expect(t, "links", linksOf(got), strings.Join(linksOf(want), "\n"))
	expect(t, "findings", placesOf(got.Findings), "unknown-id b:B-9 ../b/docs/a.md:4 | uncovered b:B-2 ../b/docs/a.md:3")
	expect(t, "candidate", a.reach("A-1").Candidate, strings.Join(wantImpact.Candidate, "\n"))

	a.replace(".tracemark.yaml", "path: ../b, ", "")
	a.replace("docs/a.md", "## A-2\n", "")
	checked, err := a.checkAcross()
	a.must(err)
	expect(t, "siblings", readings(checked.Scope), "b read from the export ../b.json, not pinned")
	expect(t, "after an item has gone", placesOf(checked.Findings), "unknown-id b:B-9 b:docs/a.md:4 | unknown-id b:A-2 b:docs/a.md:4 | uncovered b:B-2 b:docs/a.md:3")
	expect(t, "declarations only", refsOf(a.trace().Items), "A-1 | b:B-1 | b:B-2 | tests/test_a.py::test_a")
}

func TestAnExportInTheRootIsNotScanned(t *testing.T) {
	t.Parallel()
	p := newProduct(t)
	b := p.add("b", "B", "## B-1\n", "rules: [{type: req, needs: Implements}]\n")
	b.export("a/src/b", withProvenance())
	checked, err := p.add("a", "A", "## A-1\n", "siblings: {b: {export: src/b.json, id: 'B-\\d+'}}\n").checkAcross()
	p.must(err)
	expect(t, "findings", placesOf(checked.Findings), "uncovered b:B-1 b:docs/a.md:1")
	if checked.Items != 2 || checked.Links != 0 {
		t.Errorf("got %d items and %d links", checked.Items, checked.Links)
	}
}

func TestAnExportOfAnotherCommitIsStale(t *testing.T) {
	t.Parallel()
	p := newProduct(t)
	b := p.add("b", "B", "## B-1\n", "").commit()
	first := b.git("tag v1", "rev-parse HEAD")
	b.export("first", withProvenance())
	b.commit().git("tag v2")
	b.export("second", withProvenance())
	b.export("unnamed", project.Options{})
	b.write(files{"new.txt": ""})
	b.export("dirty", withProvenance())
	for entry, want := range map[string]string{
		"export: ../first.json":                                      "",
		"export: ../first.json, path: ../b, ref: v1":                 "",
		"export: ../first.json, ref: '" + first[:9] + "'":            "",
		"export: ../second.json, path: ../b":                         "",
		"export: ../first.json, path: ../b":                          "is of commit " + first[:12] + ", but",
		"export: ../first.json, path: ../b, ref: v2":                 "but the pin v2 is",
		"export: ../second.json, ref: '" + first + "'":               "but the pin",
		"export: ../first.json, ref: v1":                             "nothing here tells whether that is v1",
		"export: ../unnamed.json, path: ../b, ref: v2":               "names no commit",
		"export: ../dirty.json, path: ../b, ref: v2":                 "uncommitted changes",
		"export: ../second.json, export_code: ../second-code.json":   "",
		"export: ../second.json, export_code: ../first-code.json":    "STALE — ../first-code.json is of commit",
		"export: ../second.json, export_code: ../unnamed-code.json":  "PARTIAL — ../unnamed-code.json",
		"export: ../second.json, export_code: ../second.json":        `is not the JSON that "tracemark export code" writes`,
		"export: ../second.json, export_code: ../forgotten-code.txt": "cannot read ../forgotten-code.txt",
	} {
		t.Run(entry, func(t *testing.T) {
			a := p.add("a", "A", "## A-1\nRefines: B-1\n", "siblings: {b: {id: 'B-\\d+', "+entry+"}}\n")
			checked, err := a.checkAcross()
			if want == "" {
				if err != nil || !checked.Passed || checked.Siblings[0].Pinned != strings.Contains(entry, "ref:") {
					t.Fatalf("got %+v, %v", checked, err)
				}
				return
			}
			expectError(t, err, want)
			expectText(t, noticesOf(a.reach("A-1").Header), want)
			if !strings.Contains(entry, "export_code") {
				expectText(t, noticesOf(a.impact("A-1").Header), want)
				_, err = a.check(project.CheckQuery{Strict: true})
				expectError(t, err, want)
			}
		})
	}
}

func TestAnExportDoesNotTurnGreenByBeingImported(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		settings string
		prepare  func(b repo)
		options  project.Options
		want     string
	}{
		"an unread sibling":  {settings: names("a", "gone"), options: withProvenance(), want: "something unread: sibling gone: NOT REACHABLE"},
		"unjudged baselines": {settings: "baselines: {r: {tags: 'v*', covers: [req]}}\n", options: withProvenance(), want: "the baselines could not be judged"},
		"an unread file": {
			prepare: func(b repo) { b.must(os.Symlink("nowhere", b.path("docs/more.md"))) }, options: withProvenance(), want: "docs/more.md: it is a symlink",
		},
		"no provenance":       {want: "does not carry its configuration"},
		"across repositories": {options: project.Options{AcrossRepos: true}, want: "made with --across-repos"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProduct(t)
			a, b := p.add("a", "A", "## A-1\n", "name: a\nsiblings: {b: {export: ../b.json}}\n"), p.add("b", "B", "## B-1\n", c.settings)
			if c.prepare != nil {
				c.prepare(b)
			}
			b.export("b", c.options)
			_, err := a.checkAcross()
			expectError(t, err, c.want)
		})
	}
}

func TestADamagedExportIsRefused(t *testing.T) {
	t.Parallel()
	p := newProduct(t)
	a := p.add("a", "A", "## A-1\n", "name: a\nsiblings: {b: {export: ../b.json}}\n")
	b := p.add("b", "B", "## B-1\nRefines: A-1, B-9\n", names("a"))
	for _, c := range [][3]string{
		{`"findings"`, `"fondings"`, "findings or notices is missing"},
		{`"violation"`, `"fine"`, "finding number 1 is of no known kind"},
		{`"id": "B-1"`, `"id": "B-2"`, "link number 1 has an end that is none of its items"},
		{`"repo": "a"`, `"repo": "z"`, "a sibling that its configuration does not have"},
		{`"path": "docs/a.md"`, `"path": "/docs/a.md"`, "an absolute path"},
		{`"line": 1`, `"line": "1"`, "the wrong type"},
		{"trace/1", "trace/2", "newer than this tracemark reads"},
	} {
		b.export("b", withProvenance())
		p.replace("b.json", c[0], c[1])
		_, err := a.checkAcross()
		expectError(t, err, c[2])
	}
}

func TestAFragmentOfAnotherCommitIsStale(t *testing.T) {
	t.Parallel()
	fragment := func(commit string) files {
		return files{"build/f.json": `{"schemaVersion": 1, "commit": "` + commit + `", "nodes": [], "edges": [],
			"adapter": {"id": "x", "version": "1", "sourceTool": "x", "status": "available"}}`}
	}
	p := newProduct(t)
	b := p.add("b", "B", "## B-1\n", "fragments: build/*.json\n")
	b.write(files{".gitignore": "build\n"})
	b.write(fragment(b.commit().git("tag v1", "rev-parse HEAD")))
	a := p.add("a", "A", "## A-1\n", names("b"))
	_, err := a.checkAcross()
	a.must(err)

	b.commit()
	_, err = a.checkAcross()
	expectError(t, err, "sibling b: STALE — the fragment ../b/build/f.json is of commit")
	_, err = b.checkAcross()
	expectError(t, err, "STALE — the fragment build/f.json")
	code, err := b.open(project.Options{}).Code()
	b.must(err)
	expectText(t, strings.Join(code.Limitations, "\n"), "STALE — the fragment build/f.json")

	_, err = p.add("a", "A", "## A-1\n", names("b: ref: v1")).checkAcross()
	a.must(err)
	b.write(fragment("main"))
	_, err = b.open(project.Options{}).Code()
	expectError(t, err, "commit is not a hash")
}
