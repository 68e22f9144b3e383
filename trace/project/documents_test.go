package project_test

import (
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/tracemark/tracemark/trace"
)

// styles writes one design element in each way: it is titled "Key check", satisfies two requirements and has an owner.
func styles() files {
	return files{
		"heading":      "## DSN-1 — Key check\n\nIt shall refuse.\n\n- Satisfies: REQ-1, REQ-2\n- Owner: Security\n",
		"setext":       "DSN-1: Key check\n----------------\n\nIt shall refuse.\n\nSatisfies: REQ-1, REQ-2\nOwner: Security\n",
		"bold entry":   "- **DSN-1**: Key check\n  - Satisfies: REQ-1, REQ-2\n  - Owner: Security\n- Another entry\n",
		"bold title":   "**DSN-1: Key check** It shall refuse.\n\nSatisfies: REQ-1, REQ-2\n\nOwner: Security\n",
		"brackets":     "**DSN-1: [**Key check**]**\nSatisfies: REQ-1, REQ-2\nOwner: Security\n",
		"table":        "| ID | Title | Satisfies | Owner |\n|---|---|---|---|\n| DSN-1 | Key check | REQ-1, REQ-2 | Security |\n",
		"bare table":   "ID | Title | Satisfies | Owner\n---|---|---|---\n**DSN-1** | Key check | REQ-1, REQ-2 | Security\n",
		"front matter": "---\nid: DSN-1\ntitle: Key check\nsatisfies: [REQ-1, REQ-2]\nowner: Security\n---\n\nIt shall refuse.\n",
		"one per file": "---\nsatisfies:\n  - REQ-1\n  - REQ-2\nowner: Security\n---\n# DSN-1 Key check\n\n## Context\n\nIt shall refuse.\n",
		"numbered row": "| # | ID | Title | Satisfies | Owner |\n|-|-|-|-|-|\n| 1 | DSN-1 | Key check | REQ-1, REQ-2 | Security |\n",
		"field table":  "## DSN-1 Key check\n\n| Field | Value |\n|---|---|\n| Satisfies | REQ-1, REQ-2 |\n| Owner | Security |\n",
	}
}

func inUTF16(text string) string {
	encoded := []byte{0xFF, 0xFE}
	for _, unit := range utf16.Encode([]rune(text)) {
		encoded = append(encoded, byte(unit), byte(unit>>8))
	}
	return string(encoded)
}

// Verifies: REQ-STYLES, REQ-AS-SAVED
func TestEveryStyleGivesOneModelHoweverItIsSaved(t *testing.T) {
	t.Parallel()
	replacing := func(old, replacement string) func(string) string {
		return func(text string) string { return strings.ReplaceAll(text, old, replacement) }
	}
	savings := map[string]func(string) string{
		"docs/x.md":         func(text string) string { return text },
		"docs/x bom.md":     func(text string) string { return "\ufeff" + text },
		"docs/x utf16.md":   func(text string) string { return inUTF16(strings.ReplaceAll(text, "\n", "\r\n")) },
		"docs/x crlf.MD":    replacing("\n", "\r\n"),
		"docs/x é.markdown": func(text string) string { return strings.TrimSuffix(text, "\n") },
		"docs/x spaces.md":  replacing("\n", "  \n"),
		"docs/x nbsp.md":    replacing("1, R", "1,\u00a0R"),
		"docs/x hyphen.md":  replacing("DSN-", "DSN\u2011"),
		"docs/x dash.md":    replacing("REQ-", "REQ–"),
		"docs/x uppercase.md": func(text string) string {
			return strings.NewReplacer("Satisfies", "SATISFIES", "Owner", "OWNER").Replace(text)
		},
	}
	config := strings.Replace(basicConfig, `'DSN-\d+',`, `'DSN-\d+', required: [Owner], fields: {Owner: [security]},`, 1)
	for style, text := range styles() {
		for path, save := range savings {
			t.Run(style+" in "+path, func(t *testing.T) {
				got := newRepo(t, basic(files{".tracemark.yaml": config, path: save(text)})).trace()
				expect(t, "items", itemsIn(got, "docs/x"), "DSN-1: Key check")
				expect(t, "links", linksOf(got), "DSN-1 Satisfies REQ-1 | DSN-1 Satisfies REQ-2")
				expect(t, "findings", findingsOf(got.Findings), "")
			})
		}
	}
}

// Verifies: REQ-NOTHING-VANISHES
func TestASlipInAnyStyleIsReported(t *testing.T) {
	t.Parallel()
	slips := map[string]string{"DSN-1": "DNS-1", "atisfies": "atisifes", "REQ-2": "REQ-Z", "REQ-1": "REQ-7"}
	for style, text := range styles() {
		for right, wrong := range slips {
			got := newRepo(t, basic(files{"docs/x.md": strings.ReplaceAll(text, right, wrong), "docs/y.md": "## DSN-2 Other\n"})).trace()
			if len(got.Findings) == 0 {
				t.Errorf("%s with %s for %s: no finding", style, wrong, right)
			}
		}
	}
}

// Verifies: REQ-AS-SAVED
func TestHeadingsDeclareWhateverSurroundsTheID(t *testing.T) {
	t.Parallel()
	for _, heading := range []string{
		"DSN-1 Key check", "DSN-1: Key check", "DSN-1:Key check", "DSN-1. Key check", "DSN-1 - Key check", "DSN-1–Key check",
		"DSN-1-Key check", "DSN-1_Key check", "DSN-1 | Key check", "**DSN-1** Key check", "**DSN-1: Key check**", "´DSN-1´ Key check",
		"[DSN-1] Key check", "[DSN-1](#a): Key check", "(DSN-1) Key check", "3.2 DSN-1 Key check", "3. DSN-1\u00a0Key check",
		`<a id="k"></a>DSN-1 Key check`, "DSN-1 Key check {#k}", "DSN-1 Key check ##", `DSN\-1 Key *check*`, "✅ DSN-1 Key check",
	} {
		got := newRepo(t, basic(files{"docs/x.md": "## " + heading + "\n"})).trace()
		expect(t, heading, itemsIn(got, "docs/x"), "DSN-1: Key check")
	}
}

// Verifies: REQ-STYLES
func TestTargetsAreReadHoweverTheyAreListed(t *testing.T) {
	t.Parallel()
	for _, field := range []string{
		"Satisfies: REQ-1, REQ-2; REQ-3", "satisfies: REQ-1 REQ-2 and REQ-3.", "* **Satisfies:** ´REQ-1´, ´REQ-2´, and ´REQ-3´",
		"**Satisfies**: [REQ-1](a.md#req-10), [REQ-2](b.md), [REQ-3]", "Satisfies: REQ-1,\nREQ-2,\nREQ-3", "- Satisfies: REQ-1\n  REQ-2 and\n  REQ-3",
		"- Satisfies:\n  - REQ-1\n  - **REQ-2**: the second\n  - REQ-3 (in part)", "Satisfies:\n\n* REQ-1\n* REQ-2\n* REQ-3", "Satisfies:\nREQ-1, REQ-2, REQ-3",
		"Satisfies: REQ-1 to REQ-3", "Satisfies: REQ-1..3", "Satisfies: REQ-1–3", "Satisfies: REQ-1 through REQ-3",
		"Satisfies: REQ-1 (not REQ-10), REQ-2 in part, REQ-3 — unlike REQ-10", "Satisfies: ~~REQ-10~~ REQ-1, REQ-2, REQ-3",
		"### Attributes\n- Satisfies: REQ-1\n- Satisfies: REQ-2, REQ-3", "### Satisfies\n\n- REQ-1\n- REQ-2\n- REQ-3",
		"Satisfies: REQ-1, REQ-2, REQ-3\n---", "Some text. Satisfies: REQ-1, REQ-2, REQ-3", "> Satisfies: REQ-1/REQ-2 & REQ-3",
		"Satisfies requirements: REQ-1\nSatisfies (in part): REQ-2, REQ-3", "**Satisfies**\n\n- REQ-1\n- REQ-2\n- REQ-3", "Satisfies\n: REQ-1..3",
		"Satisfies:\n\n| Requirement | How |\n|-|-|\n| REQ-1, REQ-2 | a |\n| REQ-3 | as REQ-10 does |",
		"Satisfies: REQ-1, REQ-2, REQ-3\nREQ-10 is another matter.",
	} {
		got := newRepo(t, basic(files{"docs/x.md": "## DSN-1\n\n" + field + "\n"})).trace()
		expect(t, field, linksOf(got), "DSN-1 Satisfies REQ-1 | DSN-1 Satisfies REQ-2 | DSN-1 Satisfies REQ-3")
		expect(t, field, findingsOf(got.Findings), "")
	}
}

// Verifies: REQ-STYLES, REQ-NOTHING-VANISHES
func TestDocuments(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ text, items, links, findings string }{
		"IDs are whole": {"## DSN-1\nSatisfies: REQ-10, REQ-1.2", "DSN-1", "DSN-1 Satisfies REQ-10 | DSN-1 Satisfies REQ-1.2", ""},
		"code and comments declare nothing": {
			"## DSN-1\n´´´\n## DSN-2\nSatisfies: REQ-1\n´´´\nAs in:\n\n    ## DSN-3\n\n<!--\n## DSN-4\n-->\nText <!--\nSatisfies: REQ-2\n--> and ´Satisfies: REQ-3´.", "DSN-1", "", "",
		},
		"a form in a block that is no example of ours": {
			"´´´yaml\nid: DSN-2\n´´´\n<!-- @DSN-3@ -->\n´´´md\nid: DSN-4\n´´´", "", "", "undeclared-id DSN-2 | undeclared-id DSN-3",
		},
		"a section ends at its own level": {"## DSN-1\n## Notes\nSatisfies: REQ-1", "DSN-1", "", "unattached-marker REQ-1"},
		"a section ends at the next item": {"## DSN-1\n### DSN-2\nSatisfies: REQ-1", "DSN-1 | DSN-2", "DSN-2 Satisfies REQ-1", ""},
		"a range heads a group":           {"# DSN-1 to DSN-2: Both\n## DSN-1\n## DSN-2", "DSN-1 | DSN-2", "", ""},
		"none is no target":               {"## DSN-1\nSatisfies: none\nAssumes:", "DSN-1", "", ""},
		"prose is a mention":              {"## DSN-1\nSee REQ-1, which\nsatisfies REQ-2.\nRelated: REQ-3\n\n## SHA-256 digests", "DSN-1", "", ""},
		"a bold mention passes its fields back": {
			"## DSN-1\n**REQ-1** is the reason.\n\nSatisfies: REQ-2", "DSN-1", "DSN-1 Satisfies REQ-2", "",
		},
		"brackets anywhere": {
			"Quoted. **DSN-1: [**One.**]** **DSN-2: [**Two.**]**\n\n|State|Act|\n|-|-|\n|Open|**´DSN-3´: [**Three**]**|",
			"DSN-1: One. | DSN-2: Two. | DSN-3: Three", "", "",
		},
		"contents":             {"# Contents\n- **REQ-1**: First\n- [**REQ-2**](#two)\n", "", "", ""},
		"matrix":               {"| Requirement | Tests |\n|-|-|\n| REQ-1 | test_a |\n| REQ-2 | test_b |", "", "", ""},
		"matrix by heading":    {"# Traceability matrix\n## REQ-1\n- test_a", "", "", ""},
		"stale row of a index": {"| ID | Status |\n|-|-|\n| REQ-1 | done |\n| REQ-2 | done |\n| REQ-9 | done |", "", "", "unknown-id REQ-9"},
		"two headings":         {"## REQ-1 Again", "", "", "duplicate-id REQ-1"},
		"a second demand":      {"- **REQ-1**: The shop shall close.", "", "", "duplicate-id REQ-1"},
		"a demand in a row":    {"| ID | Text |\n|-|-|\n| REQ-1 | The shop shall close. |", "", "", "duplicate-id REQ-1"},
		"two rows":             {"| ID | Title |\n|-|-|\n| DSN-1 | A |\n| DSN-1 | B |", "DSN-1: A", "", "duplicate-id DSN-1"},
		"unknown":              {"## DSN-1\nSatisfies: REQ-7", "DSN-1", "", "unknown-id REQ-7"},
		"malformed target":     {"## DSN-1\nSatisfies: REQ-1a, req-2, REQ 3, REQ-", "DSN-1", "", "malformed-id REQ-1a | malformed-id req-2 | malformed-id REQ 3 | malformed-id REQ-"},
		"malformed heading":    {"## REQ-4a\n## REQ_5\n## req-6\n## RQE-7\n## REQ 8", "", "", "malformed-id REQ-4a | malformed-id REQ_5 | malformed-id req-6 | malformed-id RQE-7 | malformed-id REQ 8"},
		"unread forms": {
			"##REQ-4 A\n\n<h3>REQ-7</h3>\n\n    **REQ-8: [**It shall.**]**\n\nIt shall. **[REQ-11]**\n\nREQ-12 was dropped.", "", "",
			`indented-block REQ-8 | unread-declaration REQ-4 | unread-declaration REQ-7 | unread-declaration REQ-11
			undeclared-id REQ-12`,
		},
		"a link in a heading":  {"## DSN-1 (Satisfies: REQ-1)", "DSN-1: (Satisfies: REQ-1)", "DSN-1 Satisfies REQ-1", ""},
		"a question in a row":  {"| ID | Comment |\n|-|-|\n| REQ-1 | Should we relax this? |", "", "", ""},
		"wrong types":          {"## DSN-1\nSatisfies: DSN-2\n## DSN-2\nImplements: REQ-1", "DSN-1 | DSN-2", "", "wrong-types DSN-2 | wrong-types REQ-1"},
		"misspelt":             {"## DSN-1\nSatisifes: REQ-1\nSatisfy: REQ-2", "DSN-1", "", "misspelt-link REQ-1 | misspelt-link REQ-2"},
		"no colon":             {"## DSN-1\nSatisfies REQ-1", "DSN-1", "", "unreadable-marker REQ-1"},
		"no target":            {"## DSN-1\nSatisfies: TBD", "DSN-1", "", "unreadable-marker DSN-1"},
		"target or mention":    {"## DSN-1\nSatisfies: REQ-1 but not REQ-2", "DSN-1", "DSN-1 Satisfies REQ-1", "unreadable-marker REQ-2"},
		"open range":           {"## DSN-1\nSatisfies: REQ-1 to REQ-7, REQ-3..1", "DSN-1", "", "bad-range REQ-1 to REQ-7 | bad-range REQ-3 to REQ-1"},
		"unclosed fence":       {"## DSN-1\n´´´\ncode\n## DSN-2", "DSN-1", "", "unclosed-block DSN-2"},
		"fence closed late":    {"## DSN-1\n´´´\ncode\n## DSN-2\n´´´go\ncode\n´´´\n", "DSN-1", "", "unclosed-block DSN-2"},
		"unclosed comment":     {"## DSN-1\n<!-- note\nSatisfies: REQ-1", "DSN-1", "", "unclosed-block a link to REQ-1"},
		"HTML runs on":         {"<details>\n## DSN-1\n</details>", "", "", "unclosed-block DSN-1"},
		"invalid UTF-8":        {"## DSN-1\nCaf\xe9\n## DSN-2", "DSN-1 | DSN-2", "", "invalid-utf8 DSN-1"},
		"broken front matter":  {"---\nid: DSN-1\ntitle: a: b\n---\n## DSN-2", "DSN-2", "", "broken-front-matter | unread-declaration DSN-1"},
		"open front matter":    {"---\nid: DSN-1\n\nText", "DSN-1: Text", "", "broken-front-matter"},
		"too many cells":       {"| ID | Title | Satisfies |\n|-|-|-|\n| DSN-1 | a | | REQ-1 |", "DSN-1: a", "", "broken-table-row DSN-1"},
		"UTF-16 without a BOM": {inUTF16("## DSN-1")[2:], "", "", "unreadable-file"},
	} {
		t.Run(name, func(t *testing.T) {
			got := newRepo(t, basic(files{"docs/x.md": c.text})).trace()
			expect(t, "items", itemsIn(got, "docs/x"), c.items)
			expect(t, "links", linksOf(got), c.links)
			expect(t, "findings", findingsOf(got.Findings), c.findings)
			for _, f := range got.Findings {
				if f.Path != "docs/x.md" || f.Line < 1 || f.Fix == "" {
					t.Errorf("%s lacks its place or its fix: %+v", f.Code, f)
				}
			}
		})
	}
}

func TestAnItemOutsideItsFilesIsReportedAndNotRead(t *testing.T) {
	t.Parallel()
	got := newRepo(t, basic(files{"notes.md": "## DSN-1 Stray\n\n## Index\n\n- **REQ-1**: any words"})).trace()
	expect(t, "items", itemsIn(got, "notes"), "")
	expect(t, "findings", findingsOf(got.Findings), "outside-files DSN-1")
}

func TestADocumentOfAnotherFormatIsReported(t *testing.T) {
	t.Parallel()
	got := newRepo(t, basic(files{".tracemark.yaml": strings.ReplaceAll(basicConfig, "docs/*.md", "docs"), "docs/x.org": "* REQ-9: Log\n"})).trace()
	expect(t, "findings", findingsOf(got.Findings), "unread-declaration REQ-9")
}

func TestIDsOfOtherShapes(t *testing.T) {
	t.Parallel()
	for pattern, c := range map[string]struct{ heading, want string }{
		`^ANF-Ü\d+$`:     {"ANF-U\u03081 Tür", "ANF-Ü1: Tür"},
		`要件-\d+`:         {"要件-1ログイン", "要件-1: ログイン"},
		`SRS_[A-Z]+_\d+`: {`SRS\_PAY\_01 Pay`, "SRS_PAY_01: Pay"},
		`REQ-.*`:         {"REQ-login: Log in, then out", "REQ-login: Log in, then out"},
		`SR \d+\.\d+`:    {"SR 1.2 Zones", "SR 1.2: Zones"},
		`\d{4}-\d+`:      {"1553-010 Bus", "1553-010: Bus"},
	} {
		got := newRepo(t, files{".tracemark.yaml": "version: 1\ntypes: {r: {id: '" + pattern + "'}}", "a.md": "# " + c.heading}).trace()
		expect(t, pattern, itemsIn(got, ""), c.want)
	}
}

func TestWithdrawnItemsRaiseNoGapAndCoverNothing(t *testing.T) {
	t.Parallel()
	got := newRepo(t, files{
		".tracemark.yaml": basicConfig + "rules: [{name: designed, type: requirement, needs: Satisfies}]",
		"docs/a.md": `## REQ-1 DELETED
## REQ-2 Old way (withdrawn)
## REQ-3 Older way
Status: Obsolete
## REQ-4 Deleted records are purged
## REQ-5 Covered by nothing in force
## DSN-1 Gone
- Status: withdrawn
- Satisfies: REQ-5`,
	}).trace()
	expect(t, "withdrawn", describe(got.Items, func(item *trace.Item) string {
		return map[bool]string{true: item.ID}[item.Withdrawn]
	}), "REQ-1 | REQ-2 | REQ-3 | DSN-1")
	expect(t, "findings", findingsOf(got.Findings), "uncovered REQ-4 | uncovered REQ-5")
}

func TestALinkWrittenAtItsUpstreamEnd(t *testing.T) {
	t.Parallel()
	got := newRepo(t, files{
		".tracemark.yaml": `version: 1
types: {requirement: {id: 'REQ-\d+'}, manual: {id: 'TC-\d+'}}
code: {tests: [tests]}
links: {Verifies: {from: [manual, test], to: [requirement], upstream: [Verified by]}}`,
		"a.md":            "## REQ-1\nVerified by: TC-4, tests/test_a.py::test_a\n## REQ-2\nverified-by: TC-5\n## TC-4",
		"tests/test_a.py": "def test_a(): pass",
	}).trace()
	expect(t, "links", linksOf(got), "TC-4 Verifies REQ-1 | tests/test_a.py::test_a Verifies REQ-1")
	expect(t, "findings", findingsOf(got.Findings), "test-not-run TC-4 | unknown-id TC-5")
}

// Verifies: REQ-NOTHING-VANISHES
func TestAnIDTypedWithSpacesIsReported(t *testing.T) {
	t.Parallel()
	for heading, want := range map[string]string{
		"REQ-SVC 7 New":     "malformed-id REQ-SVC 7",
		"REQ SVC 7 New":     "malformed-id REQ SVC 7",
		"REQ-SVC- 7 New":    "malformed-id REQ-SVC 7",
		"REQ - SVC - 7 New": "malformed-id REQ SVC 7",
		"REQ-SVC and its 7": "",
		"HTTP API 2":        "",
	} {
		got := newRepo(t, files{
			".tracemark.yaml": "version: 1\ntypes:\n  requirement: {id: 'REQ-SVC-\\d+', files: [a.md]}\n",
			"a.md":            "## REQ-SVC-1 One\n## " + heading,
		}).trace()
		expect(t, heading, findingsOf(got.Findings), want)
	}
}
