package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const (
	controlledConfig = `version: 1
types: {req: {id: 'REQ-\d+'}, dsn: {id: 'DSN-\d+'}}
code: {components: [src], tests: [tests]}
links:
  Satisfies: {from: [dsn], to: [req]}
  Implements: {from: [component], to: [dsn]}
  Verifies: {from: [test], to: [req]}
baselines:
  needs: {tags: "req-*", covers: [req]}
  design: {tags: "dsn-*", covers: [dsn]}
change_requests: {dir: changes}
`
	green = `class="accepted"`
)

// controlled makes a repository with two baselines, and an accepted request for REQ-1 and REQ-3.
func controlled(t *testing.T, dir, moreConfig string) string {
	t.Helper()
	folder{
		".tracemark.yaml": controlledConfig + moreConfig,
		"docs/req.md":     "## REQ-1 Stop\nIt stops in 5 s.\n## REQ-2 Ring\nIt rings twice.\n## REQ-3 Log\nIt logs.\n",
		"docs/dsn.md":     "## DSN-1 Brake\nA brake.\n\nSatisfies: REQ-1\n",
		"src/a.py":        "# Implements: DSN-1\n",
		"tests/test_a.py": "# Verifies: REQ-1\ndef test_stop():\n    assert True\n",
		"changes/CR-001.md": "# CR-001 Sooner in " + filepath.Base(dir) +
			"\n\n- State: draft\n- Impacts: REQ-1, REQ-3\n\n## Reason\n\nFive seconds are too long.\n",
	}.writeTo(t, dir)
	must(t, git(dir, "init -q -b main", "add -A", "commit -qm first", "tag req-1", "tag dsn-1"))
	run(t, dir, 0, "request accept CR-001")
	must(t, git(dir, "commit -qam accept"))
	return dir
}

func (f folder) lacks(tb testing.TB, prefix string, unwanted ...string) {
	tb.Helper()
	name := f.find(tb, prefix)
	for _, text := range unwanted {
		if strings.Contains(f[name], text) {
			tb.Errorf("%s has %q:\n%.4000s", name, text, f[name])
		}
	}
}

// Verifies: REQ-SITE
func TestNoRequestIsGreenWhereCheckFails(t *testing.T) {
	t.Parallel()
	for code, edit := range map[string][2]string{
		"request-omits-item": {"It rings twice.", "It rings once.\n\nChange: CR-001"},
		"frozen-deleted":     {"## REQ-3 Log\nIt logs.\n", ""},
	} {
		dir := controlled(t, t.TempDir(), "")
		replaceIn(t, filepath.Join(dir, "docs/req.md"), edit[0], edit[1])
		run(t, dir, 1, "check")
		site := readFolder(t, buildSite(t, dir, ""))
		site.shows(t, "changes.html", code, "1 not approved", "accepted, but this change is not approved")
		site.shows(t, "requests/CR-001.html", `<b class="violation">not approved</b>`)
		for name := range site {
			if strings.HasSuffix(name, ".html") {
				site.lacks(t, name, green)
			}
		}
	}
}

func TestARequestsPageIsWhole(t *testing.T) {
	t.Parallel()
	dir := controlled(t, t.TempDir(), "")
	replaceIn(t, filepath.Join(dir, "docs/req.md"), "5 s.", "3 s.\n\nChange: cr-001")
	site := readFolder(t, buildSite(t, dir, ""))
	site.shows(t, "changes.html", `<b class="good">approved</b>`, `href="requests/CR-001.html"`, green, "test_stop")
	site.lacks(t, "changes.html", "not found", "Open under change control")
	site.shows(t, "items/REQ-1.html", `CR-001.html">cr-001</a>`)
	site.shows(t, "requests/CR-001.html", "Five seconds are too long.", "Accepted by Tester", "Signed with tracemark",
		`REQ-1</a> Stop</td><td><b class="good">approved`, "request-open",
		"DSN-1</a> is downstream", "src/a.py is downstream", "test_stop is downstream")

	run(t, dir, 0, "review DSN-1 src/a.py tests/test_a.py::test_stop --decision no-impact --reason fine")
	run(t, dir, 0, "request close CR-001")
	must(t, git(dir, "add -A", "commit -qm close", "tag req-2"))
	replaceIn(t, filepath.Join(dir, "docs/req.md"), "3 s.", "2 s.")
	site = readFolder(t, buildSite(t, dir, ""))
	site.shows(t, "requests/CR-001.html", "Closed by Tester", "<td>req-2</td>", "changed again since")
	site.lacks(t, "requests/CR-001.html", "is downstream")
}

func TestARequestShowsTheCodeThatItListsInVain(t *testing.T) {
	t.Parallel()
	dir := controlled(t, t.TempDir(), "")
	replaceIn(t, filepath.Join(dir, ".tracemark.yaml"), "covers: [dsn]", "covers: [dsn, component]")
	must(t, git(dir, "commit -qam freeze", "tag dsn-2"))
	folder{
		"changes/CR-002.md": "# CR-002 Code\n\n- State: draft\n- Impacts: src/a.py\n",
		"src/a.py":          "# Implements: DSN-1\nlimit = 3\n",
	}.writeTo(t, dir)
	site := readFolder(t, buildSite(t, dir, ""))
	site.shows(t, "requests/CR-002.html", `src/a.py</a></td><td><b class="violation">not approved`)
	site.shows(t, "changes.html", "Open under change control", "request-not-accepted")
}

func TestASuspectOfManyCausesIsOnItsRequestsPage(t *testing.T) {
	t.Parallel()
	dir := controlled(t, t.TempDir(), "")
	var many, design strings.Builder
	for n := 10; n < 50; n++ {
		fmt.Fprintf(&many, "## REQ-%d Part\nOld.\n\n", n)
		fmt.Fprintf(&design, "- Satisfies: REQ-%d\n", n)
	}
	folder{"docs/many.md": many.String(), "docs/hub.md": "## DSN-2 Hub\n" + design.String()}.writeTo(t, dir)
	must(t, git(dir, "tag -d req-1 dsn-1", "add -A", "commit -qm many", "tag req-1", "tag dsn-1"))
	folder{
		"docs/many.md":      strings.ReplaceAll(many.String(), "Old.", "New.\n\nChange: CR-002"),
		"changes/CR-002.md": "# CR-002 All\n\n- State: accepted\n- Impacts: REQ-10..REQ-49\n",
	}.writeTo(t, dir)
	page := readFolder(t, buildSite(t, dir, ""))["requests/CR-002.html"]
	if n := strings.Count(page, "is downstream of more than 32 items"); n != 1 {
		t.Errorf("the suspect is listed %d times", n)
	}
}

func TestEveryBaselineIsCompared(t *testing.T) {
	t.Parallel()
	dir := controlled(t, t.TempDir(), "")
	replaceIn(t, filepath.Join(dir, "docs/dsn.md"), "A brake", "A clamp")
	must(t, git(dir, "commit -qam clamp", "tag req-2", "commit -q --allow-empty -m later"))
	site := readFolder(t, buildSite(t, dir, ""))
	site.shows(t, "changes.html", "Changes since req-2, dsn-1", "clamp</ins>", "<small>since dsn-1", "change-missing")

	// A tag clears nothing, so the page must not be empty once one holds the edit.
	must(t, git(dir, "tag dsn-2", "commit -q --allow-empty -m later"))
	readFolder(t, buildSite(t, dir, "")).shows(t, "changes.html", "Open under change control", "change-missing")
}

func TestWhatWasNotComparedIsSaid(t *testing.T) {
	t.Parallel()
	top := t.TempDir()
	run(t, controlled(t, filepath.Join(top, "b"), ""), 0, "export trace --out "+filepath.Join(top, "b.json"))
	a := controlled(t, filepath.Join(top, "a"), "siblings: {b: {export: ../b.json}, c: {path: ../c}}\n")
	site := readFolder(t, buildSite(t, a, "--across-repos"))
	for _, name := range []string{"changes.html", "index.html", "requests.html"} {
		site.shows(t, name, "b: it is read from an export", "c: it could not be read")
		site.lacks(t, name, "No document item has changed")
	}

	must(t, git(top, "clone -q --depth 1 file://"+filepath.ToSlash(filepath.Join(top, "b"))+" shallow"))
	site = readFolder(t, buildSite(t, filepath.Join(top, "shallow"), ""))
	for _, name := range []string{"changes.html", "index.html", "requests/CR-001.html"} {
		site.shows(t, name, "This repository: its baselines cannot be judged")
		site.lacks(t, name, "no baseline tag governs", green)
	}
}

func TestRequestsOfSeveralRepositoriesStayApart(t *testing.T) {
	t.Parallel()
	top := t.TempDir()
	b := controlled(t, filepath.Join(top, "b"), "")
	a := controlled(t, filepath.Join(top, "a"), "siblings: {b: {path: ../b}}\n")
	folder{"changes/CR-002.md": "# CR-002 Only in b\n\n- State: accepted\n- Impacts: REQ-2\n"}.writeTo(t, b)
	replaceIn(t, filepath.Join(b, "docs/req.md"), "5 s.", "3 s.\n\nChange: CR-001")
	replaceIn(t, filepath.Join(a, "docs/req.md"), "twice.", "once.\n\nChange: CR-002")
	site := readFolder(t, buildSite(t, a, "--across-repos"))
	site.shows(t, "items/b-REQ-1", "Sooner in b", "requests/b-CR-001")
	site.lacks(t, "items/b-REQ-1", "requests/CR-001.html")
	site.shows(t, "items/REQ-2.html", "not found")
	site.lacks(t, "items/REQ-2.html", "requests/CR-002.html")
	site.shows(t, "requests/b-CR-001", "change request of b", "is downstream")
	site.lacks(t, "requests/CR-001.html", "is downstream")
	site.lacks(t, "requests/CR-002.html", "items/REQ-2.html")
}

func headOf(t *testing.T, dir string) string {
	t.Helper()
	out, err := exec.Command("git", "-C", dir, "rev-parse", "HEAD").Output()
	must(t, err)
	return strings.TrimSpace(string(out))
}

func TestProvenanceTellsTextsApart(t *testing.T) {
	t.Parallel()
	top := t.TempDir()
	const law = "## LAW-1 Be safe\n"
	laws := folder{"text/law.md": law}.writeTo(t, filepath.Join(top, "laws"))
	must(t, git(laws, "init -q", "add -A", "commit -qm law"))
	b := controlled(t, filepath.Join(top, "b"), "")
	a := controlled(t, filepath.Join(top, "a"), `siblings: {b: {path: ../b}}
externals: {law: {id: 'LAW-\d+', source: ../laws/text/law.md}}
site: {source_url: 'https://me:secret@host.invalid/{commit}/{path}#{line}'}
`)
	provenance := func() folder { return readFolder(t, buildSite(t, a, "")) }
	clean := provenance()
	digest := fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(law)))
	clean.shows(t, "provenance.html", headOf(t, laws), headOf(t, b), digest, "dir: changes")
	clean.lacks(t, "provenance.html", "ncommitted", "secret", top)

	replaceIn(t, filepath.Join(laws, "text/law.md"), "safe", "fast")
	provenance().shows(t, "provenance.html", "uncommitted changes")
	replaceIn(t, filepath.Join(b, "docs/req.md"), "5 s", "6 s")
	folder{"notes.txt": "new"}.writeTo(t, a)
	must(t, os.Remove(filepath.Join(a, "src/a.py")))
	dirty := provenance()
	dirty.shows(t, "provenance.html", "<code>notes.txt</code><br><code>src/a.py</code>", "<code>docs/req.md</code>")
	dirty.lacks(t, "provenance.html", digest)
	replaceIn(t, filepath.Join(b, "docs/req.md"), "6 s", "7 s")
	if provenance()["provenance.html"] == dirty["provenance.html"] {
		t.Error("two texts of a sibling give one page")
	}
}

func TestAChangeInHTMLNamesTheCommitsCompared(t *testing.T) {
	t.Parallel()
	dir := controlled(t, t.TempDir(), "")
	var commits []string
	for _, edit := range [][2]string{{"5 s", "4 s"}, {"4 s", "3 s"}} {
		commits = append(commits, headOf(t, dir))
		replaceIn(t, filepath.Join(dir, "docs/req.md"), edit[0], edit[1])
		must(t, git(dir, "commit -qam edit"))
	}
	page := folder{"change": string(run(t, dir, 0, "change --against HEAD~2 --to HEAD~1 --format html"))}
	page.shows(t, "change", commits...)
	page.lacks(t, "change", headOf(t, dir), "Working tree")
	page["change"] = string(run(t, dir, 0, "change --against HEAD~2 --to HEAD~1 --format markdown"))
	page.shows(t, "change", commits[1])
	page.lacks(t, "change", headOf(t, dir))
}
