package project_test

import (
	"strings"
	"testing"
)

// Each case here is a kind of damage that the mutation test once found to pass, or what must stay quiet beside it.

// Verifies: REQ-NOTHING-VANISHES
func TestSlipsInCodeAreReported(t *testing.T) {
	t.Parallel()
	runCodeCases(t, map[string]codeCase{
		"src/spaced.py":       {"# Implements: REQ-1, R EQ-2", ".", ". REQ-1", "malformed-id R EQ-2"},
		"src/glued.c":         {"/* Codes_RE-1 */\n\n// @llrREQ-2\n\n// @l lr REQ-3", ".", "", "malformed-id RE-1 | misspelt-link REQ-2 | misspelt-link REQ-3"},
		"src/Built.cs":        {`[Requirement("DNS-1")] class A {}`, ".", "", "malformed-id DNS-1"},
		"src/head.py":         {"# Implments:\n# - REQ-1", ".", "", "misspelt-link REQ-1"},
		"src/foreign.py":      {"# Implements:\n# - REQ-1: a\n# - AC-9: b\n# - REQ-2: c", ".", ". REQ-1 | . REQ-2", "malformed-id AC-9"},
		"src/cut.py":          {"# Implements: REQ-1,\nx = 1\n#   REQ-2", ".", ". REQ-1", "unreadable-marker REQ-2"},
		"src/comma.py":        {"# Implements: REQ-1,\nx = 1", ".", ". REQ-1", ""},
		"src/unsigned.sh":     {"Implements: REQ-1", ".", "", "unreadable-marker REQ-1"},
		"src/bracket.py":      {"@implements'REQ-1')\ndef f(): pass", ".", "", "unreadable-marker REQ-1"},
		"src/a_test.go":       {"package a\n\n// @llr REQ-1\nfunc TestA(t *testing.T) {}\nfunc TestB(t *testing.T) {}", ". | TestA", "TestA REQ-1", "outside-files TestA"},
		"src/a_ut.c":          {"int x;\n// @llr REQ-1\nTEST(A, B) {}", ". | A::B", "A::B REQ-1", "outside-files A::B"},
		"tools/test_a.py":     {"def test_req_1_holds(): pass\ndef test_req_99(): pass", "", "", "outside-files test_req_1_holds"},
		"tests/title.js":      {"it('RQE-1: a', () => {}); it('UTF-8 and SREQ-1', () => {});", "RQE-1: a | UTF-8 and SREQ-1", "", "malformed-id RQE-1"},
		"tests/a.feature":     {"@RE-1\nslow @REQ-2", "", "", "malformed-id RE-1 | unattached-marker REQ-2"},
		"tests/open.js":       {"/* note\nit('REQ-1', () => {});\n/* more */", "", "", "unclosed-block"},
		"tests/open_test.go":  {"package a\nconst s = ´\nfunc TestReq1(t *testing.T) {}", "", "", "unclosed-block | unreadable-marker TestReq1"},
		"tests/test_a.pyy":    {"# Verifies: REQ-1\ndef test_a(): pass", ".", ". REQ-1", "unattached-marker REQ-1"},
		"tests/ATest.scala":   {"@Tag(\"REQ-1\")\ndef a() = {}", "", "", "unreadable-marker REQ-1"},
		"tests/test_old.py":   {"x = 1\n# Verifies: REQ-1\ndef Test_a(): pass\ndef tset_req_2(): pass", "", "", "unattached-marker REQ-1 | unattached-marker tset_req_2"},
		"tests/test_suite.py": {"@mark.verifies('REQ-1')\nclass TestA:\n  def setUp(s): pass\n  def test_a(s): pass\n  def tset_b(s): pass", "TestA::test_a", "TestA::test_a REQ-1", "unattached-marker REQ-1"},
		"tests/conftest.py":   {"x = 1\n# Verifies: REQ-1\ndef shared(): pass", ".", ". REQ-1", ""},
		"tests/ATest.java":    {"class ATest {\n  @Tset @Tag(\"REQ-1\") void a() {}\n}", "", "", "unattached-marker REQ-1"},
		"tests/a.test.js":     {"ti('REQ-1: a', () => {});", "", "", "unattached-marker REQ-1"},
		"tests/a_test.c":      {"int x;\n// Verifies: REQ-1\nTSET(A, B) {}\n#if 0\n// Verifies: REQ-2\nTEST_FUNCTION(c) {}\n#endif\n", "", "", "unattached-marker REQ-1 | unattached-marker REQ-2"},
	})
}

// Verifies: REQ-NOTHING-VANISHES
func TestSlipsInDocumentsAreReported(t *testing.T) {
	t.Parallel()
	const table = "| ID | Title | Satisfies |\n|-|-|-|\n"
	for name, c := range map[string]struct{ text, findings string }{
		"indented heading":      {"Text.\n\n    ## DSN-1", "indented-block DSN-1"},
		"indented link":         {"## DSN-1\n\n    Satisfies: REQ-1", "indented-block a link to REQ-1"},
		"comment on one line":   {"<!-- ## DSN-1", "unclosed-block DSN-1"},
		"comment closed late":   {"<!--\n## DSN-1\n<!-- note -->", "unclosed-block DSN-1"},
		"fences out of step":    {"´´´\n## DSN-1\n´´´\ncode\n´´´\n", "unclosed-block DSN-1"},
		"fence in a table":      {table + "´´´\n| DSN-1 | a | |", "unclosed-block DSN-1"},
		"bar lost from a row":   {table + "| DSN-1 | a REQ-1 |", "broken-table-row DSN-1"},
		"bar lost from a head":  {"| ID | Title Satisfies |\n|-|-|-|\n| DSN-1 | a | REQ-1 |", "broken-table-row DSN-1"},
		"bar lost from a rule":  {"| ID | Title |\n|--|\n| DSN-1 | a |", "unread-declaration DSN-1"},
		"short row":             {table + "| DSN-1 | a |", ""},
		"misspelt head":         {"## DSN-1\n### Satisfes\n\nREQ-1", "misspelt-link REQ-1"},
		"end of a range":        {"## DSN-1\nSatisfies: REQ-1 to RQ-3", "malformed-id RQ-3"},
		"brackets in a line":    {"A. **DNS-1: [** a **]** **DSN-2: ** b **]**", "malformed-id DNS-1 | unread-declaration DSN-2"},
		"colon after brackets":  {"**DSN-1: [** a **]**\n\nSatisfies REQ-1", "unreadable-marker REQ-1"},
		"misspelt id key":       {"---\nud: DSN-1\n---", "undeclared-id DSN-1"},
		"key without a colon":   {"---\nid DSN-1\ntitle: a\n---", "broken-front-matter | undeclared-id DSN-1"},
		"first key is indented": {"---\n  id: DSN-1\nsatisfies: REQ-1\n---", "broken-front-matter | unread-declaration DSN-1"},
	} {
		expect(t, name, findingsOf(newRepo(t, basic(files{"docs/x.md": c.text})).trace().Findings), c.findings)
	}
}

// Verifies: REQ-NOTHING-VANISHES
func TestADocumentWithAWrongExtensionIsReportedButABackupIsNot(t *testing.T) {
	t.Parallel()
	got := newRepo(t, basic(files{"docs/a.mdd": "## DSN-1", "docs/b": "## DSN-2", "docs/base.md.bak": "## REQ-1 One", "notes.txt": "## DSN-3"})).trace()
	expect(t, "findings", findingsOf(got.Findings), "unread-declaration DSN-1 | unread-declaration DSN-2")
}

// Verifies: REQ-NOTHING-VANISHES
func TestSlipsInNotationsAreReported(t *testing.T) {
	t.Parallel()
	const kiro = "version: 1\ntypes: {r: {style: kiro, files: [specs/*/requirements.md]}}\ncode: {components: [src]}\n" +
		"links: {Implements: {from: [component], to: [r], spellings: ['Requirements:']}}"
	got := newRepo(t, files{
		".tracemark.yaml":         kiro,
		"specs/a/requirements.md": "### Requirement 1\n\nO. WHEN asked THEN it SHALL answer\n\n### Requirement\n",
		"src/a.py":                "# equirements: 1",
		"src/b.py":                "# Requirements: .1",
	}).trace()
	expect(t, "Kiro", findingsOf(got.Findings), "unread-declaration 1.1 | malformed-id Requirement | misspelt-link 1 | malformed-id .1")

	got = newRepo(t, files{
		".tracemark.yaml": strings.Replace(basicConfig, `DSN-\d+`, `dsn~\w+~\d+`, 1),
		"docs/a.md":       "## A\n´dsn~a~1´\n\nNeds: impl\n\n## B\n´ds~b~1´",
		"src/a.py":        "# [impl->sdn~a~1]\n# [impldsn~a~1]",
	}).trace()
	expect(t, "OpenFastTrace", findingsOf(got.Findings), "misspelt-field dsn~a~1 | malformed-id ds~b~1 | malformed-id sdn~a~1 | unreadable-marker impldsn~a~1")
}

func TestAMarkedHelperThatNothingUsesIsAGap(t *testing.T) {
	t.Parallel()
	graph := newRepo(t, basic(files{"tests/test_a.py": "x = 1\n# Verifies: REQ-1\ndef check_a(): pass\n# Verifies: REQ-2\ndef used(): pass\nused()"})).trace()
	expect(t, "links", linksOf(graph), "tests/test_a.py Verifies REQ-2")
	expect(t, "findings", findingsOf(graph.Findings), "unrun-function tests/test_a.py::check_a")
}
