package project_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace"
)

// Verifies: REQ-NOTHING-VANISHES
func TestEveryIDIsAccountedFor(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{
		".tracemark.yaml":  strings.ReplaceAll(basicConfig, `"docs/*.md"`, "docs") + "externals: {law: {id: 'REQ-7\\d', source: law.md}}\nexclude: [law.md]",
		"law.md":           "## REQ-70",
		"docs/prose.md":    "As REQ-1, REQ-70 and REQ-1 to REQ-99 say, unlike REQ-20. Again: REQ-20.\n\n> [!note] REQ-21",
		"docs/page.html":   "<h2>REQ-22</h2>",
		"docs/data.yaml":   "- id: REQ-23",
		"docs/REQ-24.txt":  "Nothing.",
		"docs/REQ-25.png":  "\x00",
		"docs/plan.docx":   "PK\x00",
		"docs/plan.pdf":    "%PDF-1.7",
		"docs/big.md":      "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n",
		"docs/merge.md":    "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> b",
		"docs/guide.md":    "´´´\n<<<<<<< HEAD\n´´´\n<!-- oft:off -->\nREQ-26",
		"docs/open.md":     "## REQ-TBD A\n## REQ-??? B\n## REQ-Liste\n\n| Form | Use |\n|-|-|\n| REQ-NNN | Requirements |",
		"docs/families.md": "## RFQ-1 Quote\n## RFQ-2 Quote",
		"README.md":        "See REQ-27.",
		"src/a.py":         "x = 'REQ-28'\n<<<<<<< HEAD\n",
	}))
	expect(t, "findings", describe(r.trace().Findings, func(f trace.Finding) string { return f.Path + " " + string(f.Code) + " " + f.ID + "." }),
		`docs/prose.md undeclared-id REQ-20. | docs/prose.md undeclared-id REQ-21. | docs/page.html unread-declaration REQ-22.
		docs/data.yaml unread-declaration REQ-23. | docs/REQ-24.txt undeclared-id REQ-24.
		docs/plan.docx unreadable-file . | docs/plan.pdf unreadable-file . | docs/big.md unreadable-file .
		docs/merge.md merge-conflict . | src/a.py merge-conflict .
		docs/open.md malformed-id REQ-TBD. | docs/open.md malformed-id REQ-???.`)
}

// Verifies: REQ-NOTHING-VANISHES
func TestASecondPlaceIsADuplicateOrAddsFields(t *testing.T) {
	t.Parallel()
	const first = "| ID | Gefahr |\n|-|-|\n| DSN-1 | Zu hohe Dosis |\n\n# Mehr\n"
	for name, c := range map[string]struct{ second, fields, findings string }{
		"a heading under history":  {"# Order history\n## REQ-1 Export\nUsers can export.", "", "duplicate-id REQ-1"},
		"the same columns":         {"# Summary\n| ID | Gefahr |\n|-|-|\n| DSN-1 | Luft im Schlauch |", "", "duplicate-id DSN-1"},
		"the same column of text":  {"| ID | Gefahr | Ort |\n|-|-|-|\n| DSN-1 | Luft | A |", "", "duplicate-id DSN-1"},
		"a demand in German":       {"| ID | Text |\n|-|-|\n| REQ-1 | Die Pumpe muss piepen. |", "", "duplicate-id REQ-1"},
		"another column":           {"| ID | Rest |\n|-|-|\n| DSN-1 | hoch |", "Rest=hoch", ""},
		"a shorter wording":        {"| ID | Gefahr | Ort |\n|-|-|-|\n| DSN-1 | Hohe Dosis | A |", "Gefahr=Hohe Dosis | Ort=A", ""},
		"a plain line":             {"DSN-1: Luft im Schlauch", "Mehr=Luft im Schlauch", ""},
		"an entry under a summary": {"# Summary\n- **REQ-1**: Kunden exportieren.", "Summary=Kunden exportieren.", ""},
		"a label":                  {"## Export\n\nID: REQ-1\n\nThe log shall be exported.", "", "duplicate-id REQ-1"},
		"the ID last":              {"## Export the log [REQ-1]\n\nThe server shall export the log as CSV.", "", "duplicate-id REQ-1"},
		"a card":                   {"| ID | REQ-1 |\n|-|-|\n| Text | The log shall be exported. |", "", "duplicate-id REQ-1"},
		"a repeat":                 {"- DSN-1: zu hohe Dosis", "", ""},
	} {
		got := newRepo(t, basic(files{"docs/x.md": first + c.second})).trace()
		added := slices.Concat(fieldsOf(got.Items, "DSN-1")[1:], fieldsOf(got.Items, "REQ-1"))
		expect(t, name+": fields", added, c.fields)
		expect(t, name, findingsOf(got.Findings), c.findings)
	}
}

func TestARuleSeesTheFieldsOfASecondTable(t *testing.T) {
	t.Parallel()
	got := newRepo(t, basic(files{
		".tracemark.yaml": basicConfig + "rules: [{name: safe, type: design, forbids: {Residual: high}}]",
		"docs/x.md":       "## DSN-1\nResidual: low\n## DSN-2\n# After\n| ID | Residual |\n|-|-|\n| DSN-1 | high |\n| DSN-2 | low |",
	})).trace()
	expect(t, "findings", findingsOf(got.Findings), "forbidden-value DSN-1")
}

func TestTheLinksOfASecondPlace(t *testing.T) {
	t.Parallel()
	const table = "| ID | Satisfies |\n|-|-|\n| DSN-1 | REQ-1, REQ-2 |"
	const both = "DSN-1 Satisfies REQ-1 | DSN-1 Satisfies REQ-2"
	runDocumentCases(t, map[string]documentCase{
		"a table adds them":            {"## DSN-1\nSatisfies: REQ-1\n# More\n" + table, "DSN-1", both, ""},
		"a matrix is their only place": {"## DSN-1\n# Matrix\n" + table, "DSN-1", both, ""},
		"a matrix may be out of date":  {"## DSN-1\nSatisfies: REQ-1\n# Matrix\n" + table, "DSN-1", "DSN-1 Satisfies REQ-1", "unwritten-link DSN-1"},
	})
}

func TestOnlyAnItemsOwnSingleStatusWithdrawsIt(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]bool{
		"Text.\n\n- Status: withdrawn":                                           true,
		"| Field | Value |\n|-|-|\n| Status | obsolete |\n\nText.":               true,
		"Text.\n### Status\nDeleted (2026-01-02)":                                true,
		"Text.\n\n| A | B |\n|-|-|\n| Status | deleted |\n| Satisfies | REQ-1 |": true,
		"It answers.\n\n| Key | Value |\n|-|-|\n| status | deleted |":            false,
		"It shall answer with this body:\n- status: deleted":                     false,
		"It answers.\n### Answer\nStatus: deleted":                               false,
		"- Status: withdrawn\n- Status: approved":                                false,
		"The API shall reply:\n\n> Status: deleted":                              false,
		"Status: obsolete / active":                                              false,
		"# Report\n| ID | Status |\n|-|-|\n| DSN-1 | withdrawn |":                false,
	} {
		for _, item := range newRepo(t, basic(files{"docs/x.md": "## DSN-1\n" + text})).trace().Items {
			if item.ID == "DSN-1" && item.Withdrawn != want {
				t.Errorf("%q: withdrawn is %v", text, item.Withdrawn)
			}
		}
	}
}

// Verifies: REQ-NOTHING-VANISHES
func TestOnlyAClaimInACommentLinks(t *testing.T) {
	t.Parallel()
	none := func(text string) codeCase { return codeCase{text, ".", "", ""} }
	linked := func(text string) codeCase { return codeCase{text, ".", ". REQ-1", ""} }
	runCodeCases(t, map[string]codeCase{
		"src/fence.rs":    none("/// ´´´\n/// // Implements: REQ-1\n/// ´´´\nfn a() {}"),
		"src/doxygen.c":   none("/** @code\n * @llr REQ-1\n * @endcode */"),
		"src/example.py":  none("'''Example:\n    Implements: REQ-1\n'''"),
		"src/todo.py":     none("# TODO(me): Implements: REQ-1\n\n# Implements: REQ-2 (not yet)\n\n# TODO:\n# - Implements: REQ-3"),
		"src/denial.py":   none("# No longer Implements: REQ-1\n# was: @llr REQ-2"),
		"src/bracket.py":  none("# Not covered here (Implements: REQ-1)\n\n# FIXME\n# - Implements: REQ-2"),
		"src/nothing.py":  {"# Implements: nothing (REQ-1)", ".", "", "unreadable-marker REQ-1"},
		"src/spanish.py":  linked("# Comprueba todo. Implements: REQ-1"),
		"src/noun.py":     linked("# Todo list sorting. Implements: REQ-1"),
		"src/sentence.py": linked("# It does not wait. Implements: REQ-1 (it does not stop)"),
		"src/after.py":    linked("'''Example:\n    run()\n\nImplements: REQ-1\n'''"),
		"src/tag.c":       linked("/** Stops the motor @llr REQ-1 */"),
		"src/german.py":   {"# Früher einmal Implements: REQ-1", ".", "", "unreadable-marker REQ-1"},
		"src/clause.py":   {"# Once the probe exists, Implements: REQ-1", ".", "", "unreadable-marker REQ-1"},
		"src/comma.py":    none("# Note: for example, Implements: REQ-1"),
		"src/fields.py":   linked("# Priority: high, Implements: REQ-1"),
		"src/quoted.py":   {`# Write it as "Priority: high, Implements: REQ-1"`, ".", "", "unreadable-marker REQ-1"},
		"src/curly.c":     {"// It used to say “Stops @llr REQ-1”", ".", "", "unreadable-marker REQ-1"},
		"src/closed.py":   linked(`# Answers with "stop". Implements: REQ-1`),
		"src/inches.py":   linked(`# Fits the 5" screen. Implements: REQ-1`),
		"src/unknown.c": {
			"// @safety REQ-1\n\n// @safety REQ-2\n\n// Erfüllt:\n//   REQ-3\n\n// See: REQ-1\n\n// @other REQ-99", ".", "",
			"unknown-tag @safety | unknown-tag Erfüllt:",
		},
	})
}

// Verifies: REQ-NOTHING-VANISHES
func TestOnlyAClaimInADocumentLinks(t *testing.T) {
	t.Parallel()
	const front = "---\nid: DSN-1\n"
	for text, want := range map[string]string{
		"## DSN-1\nSatisfies: Students (REQ-1)":                   "DSN-1 Satisfies REQ-1",
		"## DSN-1\nSatisfies: none (REQ-1)":                       "",
		"## DSN-1\nSatisfies: Not yet (REQ-1)":                    "",
		"## DSN-1\n~~Satisfies: REQ-1~~":                          "",
		"## DSN-1\nTODO:\n- Satisfies: REQ-1\n\nSatisfies: REQ-2": "DSN-1 Satisfies REQ-2",
		"## DSN-1\nFor example, write:\n\n> Satisfies: REQ-1":     "",
		front + "links:\n  satisfies: [REQ-1]\n---":               "DSN-1 Satisfies REQ-1",
		front + "previous:\n  satisfies: [REQ-1]\n---":            "",
		front + "links: [{type: satisfies, from: REQ-1}]\n---":    "",
	} {
		expect(t, text, linksOf(newRepo(t, basic(files{"docs/x.md": text})).trace()), want)
	}
}

func TestAStatusThatIsAboutSomethingElseWithdrawsNothing(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]bool{
		"- **DSN-1** ´DELETED´ records shall be hidden.":     false,
		"- **DSN-1** ´DELETED´ Records shall be hidden.":     true,
		"---\nid: DSN-1\nreplaces:\n  status: obsolete\n---": false,
		"---\nid: DSN-1\nmetadata:\n  status: obsolete\n---": true,
		"---\ndesign:\n  id: DSN-1\n  status: obsolete\n---": true,
	} {
		if got := newRepo(t, basic(files{"docs/x.md": text})).itemOf("DSN-1").Withdrawn; got != want {
			t.Errorf("%q: withdrawn is %v", text, got)
		}
	}
}

func TestATestThatOnlyPlansAnIDLinksNothing(t *testing.T) {
	t.Parallel()
	got := newRepo(t, basic(files{
		"tests/a.feature": "Feature: A\n  Scenario: TODO cover REQ-1\n\n  @todo:REQ-2\n  Scenario: b\n\n  Scenario: does not REQ-3\n",
		"tests/a.robot":   "*** Test Cases ***\nA\n    [Tags]    not:REQ-1\n    Log    a\n",
	})).trace()
	expect(t, "links", linksOf(got), "tests/a.feature::does not REQ-3 Verifies REQ-3")
}
