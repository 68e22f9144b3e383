package project_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// sideBySide reads «old|new» in paths and texts.
func sideBySide(both files) (before, after files) {
	choice := regexp.MustCompile(`«([^|»]*)\|([^»]*)»`)
	before, after = files{}, files{}
	for name, text := range both {
		before[choice.ReplaceAllString(name, "$1")] = choice.ReplaceAllString(text, "$1")
		after[choice.ReplaceAllString(name, "$2")] = choice.ReplaceAllString(text, "$2")
	}
	return before, after
}

// Verifies: REQ-IDS
func TestRenameRewritesTheIDAndNothingElse(t *testing.T) {
	t.Parallel()
	const id = "«REQ-1|REQ-42»"
	for name, c := range map[string]struct {
		both files
		left string
	}{
		"other IDs": {both: files{
			"docs/d.md": "## DSN-1 A\nSatisfies: " + id + ", REQ-10, REQ-1.2\n\nNot XREQ-1, A-REQ-1 or req 1, but (" + id + ").\n",
			"README.md": "Traces " + id + " to DSN-1. é😀 " + id + "\n",
		}},
		"without spaces": {both: files{"README.md": "本機は" + id + "を満たす。\n"}},
		"as typed":       {both: files{"docs/d.md": "## DSN-1 A\nSatisfies:\u00a0«REQ‑1|REQ‑42»\n\ne\u0301 «REQ\\-1|REQ\\-42»\n"}},
		"clauses":        {both: files{"docs/base.md": "## " + id + " One\nB. It stops.\n", "docs/d.md": "## DSN-1 A\nSatisfies: " + id + "-B\n"}},
		"anchors": {both: files{
			"docs/d.md": "See [one](base.md#«req-1|req-42»-one), [ten](base.md#req-10-ten) and [x](https://example.invalid/REQ-1).\n",
		}, left: "docs/d.md:1"},
		"code": {both: files{
			"src/a.c": "/* Codes_" + id + " */\nint f(int REQ) {\n  return REQ-1; // as " + id + " says\n}\n",
		}, left: "src/a.c:3"},
		"names of tests": {both: files{
			"tests/test_a.py": "def test_«req_001|req_042»_stops():\n    req_1 = 1\ndef test_req_10():\n    pass\n" +
				"def test_req_1_2_sub():\n    pass\n",
			"tests/a_test.go": "package a\n\n// Test«Req1|Req42»Stops stops.\nfunc Test«Req1|Req42»Stops(t *testing.T) {}\n",
			"tests/a.test.js": "it(\"" + id + ": stops\", () => {});\n",
			"README.md":       "Run test_«req_001|req_042»_stops.\n",
		}},
		"names of files": {both: files{
			"docs/base.md":                "",
			"docs/" + id + "-stop.md":     "It shall stop.\n\n![](img/«req_1|req_42».png)\n",
			"docs/img/«req_1|req_42».png": "\x89PNG\x00",
			"docs/img/req_10.png":         "\x89PNG\x00",
			"README.md":                   "[a](docs/" + id + "-stop.md), [[" + id + "-stop]], runs/REQ-1/log.txt, src/req_1.py\n",
			"runs/REQ-1/log.txt":          "",
			"src/req_1.py":                "",
		}, left: "runs/REQ-1:0 | src/req_1.py:0"},
		"records": {both: files{
			".tracemark.yaml": basicConfig + "exclude: [old]\nchange_requests: {dir: cr}\n# REQ-1\n",
			"cr/CR-1.md":      "# CR-1\n- State: draft\n- Impacts: " + id + "\n",
			"cr/CR-2.md":      "# CR-2\n- State: accepted\n- Impacts: REQ-1\n",
			"old/notes.md":    "REQ-1\n",
			"junit.xml":       "<testcase name=\"REQ-1 stops\"/>\n",
		}, left: ".tracemark.yaml:15 | cr/CR-2.md:3 | old/notes.md:1 | junit.xml:1"},
		"the end of a range": {both: files{"docs/d.md": "## DSN-1 A\nSatisfies: REQ-1 to REQ-3\n"}, left: "docs/d.md:2"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			both := basic(nil)
			both["docs/base.md"] = strings.Replace(both["docs/base.md"], "REQ-1 ", id+" ", 1)
			maps.Copy(both, c.both)
			before, after := sideBySide(both)
			r := newRepo(t, before)
			expect(t, "left", placesLeft(r.rename("REQ-1", "REQ-42")), c.left)
			r.expectContent(after)
		})
	}
}

// Verifies: REQ-IDS, REQ-AS-SAVED
func TestRenameKeepsEachFileAsItWasSaved(t *testing.T) {
	t.Parallel()
	before, after := sideBySide(files{
		".tracemark.yaml": basicConfig, ".gitattributes": "bare.md working-tree-encoding=UTF-16LE\n",
		"docs/mixed.md": "\ufeff## «REQ-1|REQ-42» One\r\n\n«REQ-1|REQ-42»\r«REQ-1|REQ-42» \r\nlast «REQ-1|REQ-42»",
		"docs/latin.md": "Caf\xe9 «REQ-1|REQ-42» \xff\n",
		"docs/big.md":   "\ufeff😀 «REQ-1|REQ-42»\r\n", "docs/little.md": "\ufeffé «REQ-1|REQ-42»\r\n",
		"docs/bare.md": "é «REQ-1|REQ-42»\r\n",
	})
	for name, order := range map[string]unicode.Endianness{
		"docs/big.md": unicode.BigEndian, "docs/little.md": unicode.LittleEndian, "docs/bare.md": unicode.LittleEndian,
	} {
		before[name], _ = unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().String(before[name])
		after[name], _ = unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().String(after[name])
	}
	r := newRepo(t, before).commit()
	r.rename("REQ-1", "REQ-42")
	r.expectContent(after)
	// The last commit has the old ID, and that does not keep anyone from changing their mind.
	r.rename("REQ-42", "REQ-1")
	r.expectContent(before)
}

// Verifies: REQ-IDS
func TestRenameKeepsFoldersAndRevisions(t *testing.T) {
	t.Parallel()
	before, after := sideBySide(files{
		".tracemark.yaml": typeOnly(`{id: 'FR-\d+', scope: folder}`),
		"001-a/spec.md":   "## «FR-1|FR-2» A\nUnlike 002-b/FR-1, «FR-1|FR-2» holds.\n",
		"002-b/spec.md":   "## FR-1 B\nSee 001-«FR-1|FR-2» and FR-1.\n## FR-2 C\n",
		"README.md":       "001-a/«FR-1|FR-2»\n\nWhich FR-1?\n",
	})
	r := newRepo(t, before)
	r.expectRenameRefused("FR-1", "FR-3", "ambiguous")
	r.expectRenameRefused("001-a/FR-1", "002-b/FR-3", "does not fit")
	expect(t, "left", placesLeft(r.rename("001-a/FR-1", "FR-2")), "README.md:3")
	r.expectContent(after)

	before, after = sideBySide(files{
		".tracemark.yaml": typeOnly(`{id: 'req~[a-z-]+~\d+'}`),
		"a.md":            "## A\n´req~«air|gas»~2´\n\nNeeds: impl\n\n## B\n´req~air-in~1´\n\nSee req~«air|gas».\n",
		"a.c":             "// [impl->req~«air|gas»~1]\n// [impl->req~«air|gas»~2]\n",
	})
	r = newRepo(t, before)
	r.expectRenameRefused("req~air~2", "req~gas~1", "keeps the revision")
	expect(t, "left", placesLeft(r.rename("req~air", "req~gas")), "")
	r.expectContent(after)
}

// Verifies: REQ-IDS
func TestRenameNamesWhatItCannotRewrite(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{
		".tracemark.yaml":        basicConfig + "name: pump\nsiblings: {app: {path: ../app}, far: {path: ../far}}\n",
		"docs/d.md":              "## DSN-1 A\nSatisfies: REQ-1..REQ-3\n\nUnlike app:REQ-2.\n",
		"../app/.tracemark.yaml": basicConfig + "siblings: {pump: {path: ../repo}}\n",
		"../app/docs/a.md":       "## DSN-7 B\nSatisfies: pump:REQ-2\n## REQ-2 Its own\n",
	}))
	plan := r.rename("REQ-2", "REQ-42")
	expect(t, "left", placesLeft(plan), ":0 | ../app/docs/a.md:2 | docs/d.md:2")
	if len(plan.Edits) != 1 {
		t.Errorf("edits: %v", plan.Edits)
	}
}

// Verifies: REQ-IDS
func TestRenameRefusesToChangeWhatTheTraceSays(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{"docs/d.md": "## DSN-1 A\nSatisfies: REQ-3..REQ-10, REQ-77\n", "src/a.py": ""}))
	r.expectRenameRefused("REQ-1", "REQ-5", "docs/d.md:2 would come to link DSN-1 to REQ-5")
	r.expectRenameRefused("REQ-1", "REQ-77", "taken", "docs/d.md:2")
	r.expectRenameRefused("REQ-1", "REQ-02", "too like REQ-2")
	r.expectRenameRefused("REQ-1", "DSN-2", "does not fit")
	r.expectRenameRefused("REQ-1", "REQ-1", "already")
	r.expectRenameRefused("REQ-4", "REQ-44", "not seen")
	r.expectRenameRefused("src/a.py", "REQ-44", "named by its file")
}

// Verifies: REQ-IDS, REQ-FROZEN, REQ-SUSPECTS
func TestRenameIsNoWayAroundChangeControl(t *testing.T) {
	t.Parallel()
	tm := released(t, files{"docs/more.md": "## REQ-3 Log\nAs in DSN-2.\n", "docs/log.md": "## DSN-2 Log\n"})
	tm.expectRenameRefused("REQ-1", "REQ-9", "frozen by v1")
	tm.expectRenameRefused("DSN-2", "DSN-9", "would edit what is frozen", "REQ-3")
	tm.typed(qa, "CR-1", "accepted", "REQ-1").reword("999", "500", "CR-1").save(dev)
	tm.rename("DSN-1", "DSN-9")
	tm.expectOpen("a suspect stays one", "request-open CR-1 | suspect DSN-9 REQ-1")
}

// Verifies: REQ-IDS, REQ-EVIDENCE
func TestRenameMakesNoLapsedPassCountAgain(t *testing.T) {
	t.Parallel()
	r := manualRepo(t, nil).commit()
	r.replace("docs/req.md", "45", "65")
	r.commit().expectRenameRefused("MT-1", "MT-9", "would hide this finding")
}

// Verifies: REQ-IDS
func TestRenameAndNextIDSeeUnsavedText(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(nil))
	root := r.open(project.Options{}).Root()
	p := r.open(project.Options{Unsaved: map[string]string{
		filepath.Join(root, "docs/new.md"): "\ufeff## REQ-30 New\r\né REQ-1\r\n",
	}})
	next, err := p.NextID(project.NextIDQuery{Type: "requirement"})
	r.must(err)
	plan, err := p.Rename(project.RenameQuery{Old: "REQ-1", New: next})
	r.must(err)
	edits := describe(plan.Edits, func(edit report.RenameEdit) string { return fmt.Sprint(edit) })
	expect(t, "edits", edits, "{docs/base.md 1 3 8 REQ-31 REQ-1} | {docs/new.md 2 3 8 REQ-31 REQ-1}")
}

// Verifies: REQ-IDS
func TestAnUnreadDocumentMayHoldAnyID(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{"docs/broken.md": "## REQ-11 Lost\x00\nAs REQ-1.\n"}))
	r.expectNextID("requirement", "", "cannot tell which IDs were given out: docs/broken.md")
	r.expectRenameRefused("REQ-11", "REQ-42", "not seen", "docs/broken.md")
	expect(t, "left", placesLeft(r.rename("REQ-1", "REQ-42")), "docs/broken.md:0")
}

// Verifies: REQ-IDS
func TestRenameTakesTheFormsThatFitNoPattern(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ settings, from, to, document, more string }{
		{`{style: tracey, files: [a.md]}`, "auth.expiry", "auth.timeout", "r[«auth.expiry|auth.timeout»+2]\nIt shall end.\n",
			"// r[impl «auth.expiry|auth.timeout»+2]\nfn f() { auth.expiry }\n"},
		{`{id: 'REQ-p\d+'}`, "REQ-p1", "REQ-p7", "## «REQ-p1|REQ-p7» A\n", "// Implements: «p1|REQ-p7»\n"},
	} {
		links := "code: {components: [a.rs]}\nlinks: {Implements: {from: [component], to: [requirement]}}\n"
		before, after := sideBySide(files{".tracemark.yaml": typeOnly(c.settings) + links, "a.md": c.document, "a.rs": c.more})
		r := newRepo(t, before)
		r.rename(c.from, c.to)
		r.expectContent(after)
	}
}
