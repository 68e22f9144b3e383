package project_test

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// product is a folder of repositories. Each declares IDs that start with its own letter.
type product struct{ repo }

func newProduct(tb testing.TB) product {
	tb.Helper()
	return product{newRepo(tb, nil)}
}

// add writes a repository whose one document is doc, with more settings after the common ones.
func (p product) add(folder, letter, doc, settings string) repo {
	r := p.at(folder)
	r.write(files{"docs/a.md": doc, ".tracemark.yaml": fmt.Sprintf(`version: 1
types: {req: {id: '%s-\d+', files: docs}}
code: {components: src, tests: tests}
links:
  Refines: {from: [req], to: [req]}
  Implements: {from: [component], to: [req]}
  Verifies: {from: [test], to: [req]}
`, letter) + settings})
	return r
}

// names gives the siblings key for entries such as "b" and "b: ref: v1", each in the folder and with the letter of its name.
func names(entries ...string) string {
	text := "siblings:\n"
	for _, entry := range entries {
		name, more, _ := strings.Cut(entry, ":")
		text += fmt.Sprintf("  %s: {path: ../%[1]s, id: '%s-\\d+', %s}\n", name, strings.ToUpper(name), more)
	}
	return text
}

func (r repo) across(results ...string) *project.Project {
	r.t.Helper()
	return r.open(project.Options{AcrossRepos: true, Results: results})
}

func (r repo) checkAcross() (*report.Check, error) { return r.across().Check(project.CheckQuery{}) }

func (r repo) reach(ids ...string) *report.Impact {
	r.t.Helper()
	impact, err := r.across().Impact(project.ImpactQuery{IDs: ids})
	r.must(err)
	return impact
}

func reachedIn(impact *report.Impact) []string {
	return describe(impact.Downstream, func(r trace.Reached) string { return r.Ref().String() })
}

func refsOf(items []*trace.Item) []string {
	return describe(items, func(item *trace.Item) string { return item.Ref().String() })
}

func placesOf(findings []trace.Finding) []string {
	return describe(findings, func(f trace.Finding) string { return fmt.Sprintf("%s %s %s:%d", f.Code, f.Ref(), f.Path, f.Line) })
}

func readings(s report.Scope) []string {
	return describe(s.Siblings, func(s report.Sibling) string {
		return strings.TrimSpace(s.Name + " " + s.Reading() + " " + strings.Join(describe(s.Problems, func(p report.Problem) string { return string(p.Kind) }), " "))
	})
}

// export writes the repository's trace and its code graph beside it.
func (r repo) export(name string, options project.Options) {
	r.t.Helper()
	p := r.open(options)
	code, err := p.Code()
	r.must(err)
	var traced, coded bytes.Buffer
	r.must(render.JSON(&traced, p.Trace()))
	r.must(render.JSON(&coded, code))
	r.write(files{"../" + name + ".json": traced.String(), "../" + name + "-code.json": coded.String()})
}

// Verifies: REQ-ACROSS
func TestEachRepositoryIsReadOnce(t *testing.T) {
	t.Parallel()
	p := newProduct(t)
	a := p.add("a", "A", "## A-1 Top\n", names("b", "c")+"  again: {path: ../link, id: 'B-\\d+'}\n")
	a.write(files{"src/a.py": "# Implements: B-1\n"})
	p.add("b", "B", "## B-1\nRefines: A-1\n", names("a", "d", "c"))
	p.add("c", "C", "## C-1\nRefines: A-1\n", names("a", "b")+"  deep: {path: ../d, id: 'D-\\d+'}\n")
	p.add("d", "D", "## D-1\nRefines: B-1, C-1\n", names("b", "c", "d")).write(files{"tests/test_d.py": "# Verifies: D-1\ndef test_d(): pass\n"})
	p.must(os.Symlink("b", p.path("link")))

	impact := a.reach("A-1")
	expect(t, "reached", reachedIn(impact), "b:B-1 | c:C-1 | d:D-1 | src/a.py | d:tests/test_d.py::test_d")
	expect(t, "siblings", readings(impact.Scope), `b read from the working tree at ../b, not pinned
		c read from the working tree at ../c, not pinned | d read from the working tree at ../d, not pinned`)
	expectText(t, noticesOf(impact.Header), "b: this repository calls it again", "d: c calls it deep")
	checked, err := a.checkAcross()
	a.must(err)
	expect(t, "findings", placesOf(checked.Findings), "")
	for _, typed := range []string{"d:tests/test_d.py::test_d", "../d/tests/test_d.py::test_d", "tests/test_d.py::test_d"} {
		expect(t, typed, refsOf(a.reach(typed).Upstream), "A-1 | b:B-1 | c:C-1 | d:D-1")
	}
	expect(t, "by its second name", refsOf(a.reach("again:B-1").Starts), "b:B-1")
}

func TestOneNameForTwoFolders(t *testing.T) {
	t.Parallel()
	p := newProduct(t)
	a := p.add("a", "A", "## A-1\n", names("b", "u"))
	p.add("u", "U", "## U-1 First\n", "")
	p.add("b", "B", "## B-1\nRefines: U-1\n", "siblings: {u: {path: ../other, id: 'U-\\d+'}}\n")
	_, err := a.checkAcross()
	expectError(t, err, "sibling b/u: NOT REACHABLE at ../other")

	p.add("other", "U", "## U-1 Second\n", "")
	expect(t, "from the first", reachedIn(a.reach("u:U-1")), "")
	expect(t, "from the second", reachedIn(a.reach("b/u:U-1")), "b:B-1")
	_, err = a.across().Impact(project.ImpactQuery{IDs: []string{"U-1"}})
	expectError(t, err, "ambiguous; give one of b/u:U-1, u:U-1")
}

func TestPathsBeyondASymlinkCanBeOpenedAndNoneIsAbsolute(t *testing.T) {
	t.Parallel()
	p := newProduct(t)
	p.add("far/b", "B", "## B-1\n", names("c"))
	p.add("far/c", "C", "## C-1\nRefines: C-9\n", "")
	p.add("e", "E", "## E-1\nRefines: E-9\n", "")
	p.write(files{"law.md": "## LAW-1\n"})
	p.must(os.Symlink("far/b", p.path("b")))
	a := p.add("a", "A", "## A-1\n", names("b")+fmt.Sprintf("  e: {path: '%s'}\nexternals: {law: {id: 'LAW-\\d+', source: '%s'}}\n", p.path("e"), p.path("law.md")))
	for _, across := range []bool{true, false} {
		exported := a.open(project.Options{AcrossRepos: across, Provenance: true}).Trace()
		for _, item := range exported.Items {
			_, err := os.Stat(a.dir + "/" + item.Path)
			a.must(err)
		}
		var text bytes.Buffer
		if a.must(render.JSON(&text, exported)); strings.Contains(text.String(), p.dir) {
			t.Errorf("a path of this machine is in:\n%s", &text)
		}
	}
	expect(t, "findings", placesOf(a.across().Trace().Findings), "unknown-id c:C-9 ../b/../c/docs/a.md:2 | unknown-id e:E-9 ../e/docs/a.md:2")
}

func TestOneDocumentGivesOneSetOfItems(t *testing.T) {
	t.Parallel()
	const cites = "externals: {law: {id: 'LAW-\\d+', source: %s}}\n"
	p := newProduct(t)
	p.write(files{"ledger/law.md": "## LAW-1 Shared\n", "c/own.md": "## LAW-1 Another\n"})
	for letter, source := range map[string]string{"a": "../ledger/law.md", "b": "../a/../ledger/law.md", "c": "own.md"} {
		upper := strings.ToUpper(letter)
		p.add(letter, upper, "## "+upper+"-1\nRefines: LAW-1\n", fmt.Sprintf(cites, source)).replace(".tracemark.yaml", "to: [req]", "to: [law]")
	}
	const listing = "version: 1\nsiblings: {a: {path: ../a}, b: {path: ../b}, c: {path: ../c}}\n"
	for name, settings := range map[string]string{"cited only": "", "declared by the ledger": "types: {clause: {id: 'LAW-\\d+'}}\n"} {
		p.write(files{"ledger/.tracemark.yaml": listing + settings})
		expect(t, name, reachedIn(p.at("ledger").reach("LAW-1")), "a:A-1 | b:B-1")
		expect(t, name, reachedIn(p.at("ledger").reach("c:LAW-1")), "c:C-1")
	}
}

func TestFindingsAcrossRepositories(t *testing.T) {
	t.Parallel()
	p := newProduct(t)
	a := p.add("a", "A", "## A-1\nRefines: B-3\n", names("b"))
	a.write(files{"tests/test_a.py": "# Verifies: B-1, B-7\ndef test_a(): pass\n"})
	b := p.add("b", "B", "## B-1\n## B-2\n## B-3\nRefines: A-1\n## B-2\n", names("a")+
		"rules: [{name: tested, type: req, needs: Verifies}, {name: used, type: component, cites: Implements}]\n")
	b.write(files{"src/b.py": ""})
	checked, err := a.checkAcross()
	a.must(err)
	expect(t, "findings", placesOf(checked.Findings), `cycle A-1 docs/a.md:2 | unknown-id B-7 tests/test_a.py:1 | duplicate-id b:B-2 ../b/docs/a.md:5
		uncovered b:B-2 ../b/docs/a.md:2 | uncovered b:B-3 ../b/docs/a.md:3 | orphan b:src/b.py ../b/src/b.py:1`)
	expectText(t, strings.Join(describe(checked.Findings, func(f trace.Finding) string { return f.Message }), "\n"),
		"in b: B-2 is also declared at ../b/docs/a.md:2", "b:src/b.py has no Implements", "A-1 → B-3 → A-1")
	matrix := a.across().Matrix()
	expect(t, "coverage", describe(matrix.Coverage, func(c report.Coverage) string { return fmt.Sprint(c.Rule, " ", c.Met, "/", c.Items) }), "b:tested 1/3 | b:used 0/1")
	expect(t, "states", describe(matrix.Rows, func(r *report.Row) string { return r.Name() + " " + string(r.State) }),
		"A-1 violation | B-1 linked | B-2 violation | B-3 gap | b:src/b.py gap | tests/test_a.py::test_a violation")
}

func TestCitingASiblingThatHasNoPatternIsReported(t *testing.T) {
	t.Parallel()
	p := newProduct(t)
	p.add("b", "B", "## B-1\n", "")
	a := p.add("a", "A", "## A-1\nRefines: b:B-1\n## A-2\nRefines: B-1\n", "siblings: {b: {path: ../b}}\n")
	if checked, err := a.checkAcross(); err != nil || len(checked.Findings) != 2 {
		t.Errorf("got %+v, %v", checked, err)
	}
}

func TestEachRepositoryHasItsOwnBaselines(t *testing.T) {
	t.Parallel()
	p := newProduct(t)
	a := p.add("a", "A", "## A-1\n", names("b", "c"))
	p.add("c", "C", "## C-1\nRefines: A-1\n", names("a"))
	b := p.add("b", "B", "## B-1 Old\nRefines: A-1\n", names("a")+"baselines: {release: {tags: 'v*', covers: [req]}}\n")
	_, err := a.checkAcross()
	expectError(t, err, "sibling b: cannot judge its baselines")

	b.commit().git("tag v1")
	b.replace("docs/a.md", "Old", "New")
	checked, err := a.checkAcross()
	a.must(err)
	expect(t, "findings", placesOf(checked.Findings), "change-missing b:B-1 ../b/docs/a.md:1")
	expect(t, "candidate", a.reach("A-1").Candidate, "B-1")

	a.write(files{"src/a.py": "# Implements: B-1\n"})
	expect(t, "suspects", a.suspectsAcross(), "src/a.py after b:B-1")
}

func TestASiblingWithNothingToCheckDoesNotPass(t *testing.T) {
	t.Parallel()
	p := newProduct(t)
	p.add("b", "B", "No item.\n", "")
	_, err := p.add("a", "A", "## A-1\n", names("b")).checkAcross()
	expectError(t, err, "in b: found no item to check")
}

func TestAPinnedSiblingIsReadFromGit(t *testing.T) {
	t.Parallel()
	p := newProduct(t)
	b := p.add("b", "B", "## B-1 Then\nRefines: A-1\n", names("a"))
	b.commit().git("tag v1")
	b.write(files{"docs/a.md": "## B-2 Now\n"})
	b.commit().git("clone -q --bare . ../mirrors/b.git")
	for _, path := range []string{"../b", "../mirrors/b.git"} {
		a := p.add("a", "A", "## A-1\n", "name: a\nsiblings: {b: {path: "+path+", ref: v1, id: 'B-\\d+'}}\n")
		impact := a.reach("A-1")
		expect(t, path, reachedIn(impact), "b:B-1")
		expect(t, path, readings(impact.Scope), "b read from git at "+path+", pinned to v1")
		expectText(t, render.Kind(a.impact("B-1").Starts[0]), "in sibling b, pinned to v1")
		if got := a.open(project.Options{Provenance: true}).Trace().Siblings[0]; got.Commit != b.git("rev-parse v1") || got.Dirty {
			t.Errorf("got %+v", got)
		}
	}
}

func TestASiblingThatCannotBeReadStopsOnlyTheCheck(t *testing.T) {
	t.Parallel()
	p := newProduct(t)
	p.add("b", "B", "## B-1\n", "").commit().git("clone -q --bare . ../b.git")
	p.add("plain", "B", "## B-1\n", "")
	p.write(files{"broken/.tracemark.yaml": "version: 1\ntypo: 1\n", "secret.json": `{"schema": "password"}`, "cut.json": "{\n"})
	for entry, want := range map[string]string{
		"path: ../nowhere":        "missing NOT REACHABLE at ../nowhere",
		"path: ../b, ref: v9":     `missing NOT VERIFIED — no branch, tag or commit is named "v9"`,
		"path: ../plain, ref: v1": "missing NOT VERIFIED — ../plain is in no git repository",
		"path: ../b.git":          "missing NOT VERIFIED — ../b.git is a bare clone",
		"path: ../broken":         "corrupt NOT VERIFIED — ../broken/.tracemark.yaml:2",
		"export: ../none.json":    "missing NOT REACHABLE at ../none.json",
		"export: ../secret.json":  `corrupt NOT VERIFIED — cannot read ../secret.json: it was not written by "tracemark export trace"`,
		"export: ../cut.json":     "corrupt NOT VERIFIED — cannot read ../cut.json: it is not valid JSON at line 2",
	} {
		a := p.add("a", "A", "## A-1\nRefines: B-1\n", "siblings: {b: {id: 'B-\\d+', "+entry+"}}\n")
		kind, message, _ := strings.Cut(want, " ")
		_, err := a.checkAcross()
		expectError(t, err, "sibling b: "+message)
		impact := a.reach("B-1")
		expectText(t, noticesOf(impact.Header), message)
		if got := impact.Siblings[0]; got.Read || got.Pinned || string(got.Problems[0].Kind) != kind || !slices.Equal(reachedIn(impact), []string{"A-1"}) {
			t.Errorf("%s: got %+v", entry, got)
		}
		site, err := a.across().Site(project.SiteQuery{})
		a.must(err)
		expectText(t, strings.Join(site.Matrix().Gate.Unread, "\n"), message)
	}
}

func TestOneSiblingPinnedTwice(t *testing.T) {
	t.Parallel()
	p := newProduct(t)
	d := p.add("d", "D", "## D-1\n", "")
	d.commit().git("tag v1", "tag same")
	d.write(files{"docs/a.md": "## D-2\n"})
	d.commit().git("tag v2")
	p.add("b", "B", "## B-1\nRefines: D-1\n", names("d: ref: v1"))
	c := p.add("c", "C", "## C-1\n", names("d: ref: same"))
	_, err := p.add("a", "A", "## A-1\n", names("b", "c")).checkAcross()
	p.must(err)

	c.replace(".tracemark.yaml", "same", "v2")
	_, err = p.at("a").checkAcross()
	expectError(t, err, "sibling d: STALE — c wants it at v2, but it is read at v1 for b")

	checked, err := p.add("a", "A", "## A-1\n", names("b", "c", "d: ref: v2")).checkAcross()
	p.must(err)
	expectText(t, noticesOf(checked.Header), "d: b wants it at v1, but it is read at v2")
	expect(t, "findings", placesOf(checked.Findings), "unknown-id b:D-1 ../b/docs/a.md:2")

	_, err = p.add("a", "A", "## A-1\n", names("d: ref: v2")+"  old: {path: ../d, ref: v1}\n").checkAcross()
	expectError(t, err, "give both of its names one ref")
}

func TestVerdictsAcrossRepositories(t *testing.T) {
	t.Parallel()
	const passed = `<testsuite><testcase classname="tests.test_x" name="test_x"/></testsuite>`
	p := newProduct(t)
	a := p.add("a", "A", "## A-1\n## A-2\n", "name: a\n"+names("b"))
	a.write(files{"tests/test_x.py": "# Verifies: A-1\ndef test_x(): pass\n", "pass.xml": passed})
	b := p.add("b", "B", "## B-1\nRefines: A-2\n", names("a"))
	b.write(files{"tests/test_x.py": "# Verifies: B-1\ndef test_x(): pass\n", "fail.xml": strings.Replace(passed, "/>", "><failure/></testcase>", 1)})
	verdicts := func(results ...string) []string {
		return describe(a.across(results...).Trace().Verdicts, func(v report.Verdict) string {
			if !strings.Contains(v.ID, "::") {
				return v.Ref().String() + " " + string(v.Verdict)
			}
			return ""
		})
	}
	expect(t, "a report that may be of either", verdicts("pass.xml"), "A-1 not-run | A-2 not-run | b:B-1 not-run")
	expect(t, "by name", verdicts("b:pass.xml"), "A-1 not-run | A-2 passed | b:B-1 passed")
	expect(t, "by folder", verdicts("a:pass.xml", "../b/fail.xml"), "A-1 passed | A-2 failed | b:B-1 failed")
	expect(t, "findings", placesOf(a.across("a:pass.xml", "../b/fail.xml").Trace().Findings), "test-failed b:tests/test_x.py::test_x ../b/tests/test_x.py:2")

	b.export("b", project.Options{Provenance: true, Results: []string{"fail.xml"}})
	a.replace(".tracemark.yaml", "path: ../b", "export: ../b.json")
	expect(t, "from an export", verdicts("a:pass.xml"), "A-1 passed | A-2 failed | b:B-1 failed")
	expect(t, "without results", placesOf(a.across().Trace().Findings), "test-failed b:tests/test_x.py::test_x b:tests/test_x.py:2")
}

func TestNothingIsCopiedFromBeyondWhatIsDeclared(t *testing.T) {
	t.Parallel()
	p := newProduct(t)
	p.write(files{"private/CR-001.md": "# CR-001 SECRET\nState: accepted\nImpacts: B-1\n", "private/a.png": "SECRET"})
	b := p.add("b", "B", "## B-1\n![](../../private/a.png) ![](b.png)\n", "change_requests: {dir: requests}\n")
	b.write(files{"requests/CR-002.md": "# CR-002 Fine\nState: draft\nImpacts: B-1\n", "docs/b.png": "image"})
	b.must(os.Symlink("../../private/CR-001.md", b.path("requests/CR-001.md")))
	site, err := p.add("a", "A", "## A-1\n", names("b")).across().Site(project.SiteQuery{})
	p.must(err)
	expect(t, "requests", describe(site.Requests, func(r report.Request) string { return r.Title }), "Fine")
	expect(t, "findings", placesOf(site.Matrix().Findings), "request-malformed b:CR-001 ../b/requests/CR-001.md:1")
	for path, isRead := range map[string]bool{"../b/docs/b.png": true, "../private/a.png": false, "../b/../private/a.png": false, "../b/requests/CR-001.md": false} {
		if _, err := site.Read(path); (err == nil) != isRead {
			t.Errorf("%s: %v", path, err)
		}
	}
}
