package project_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

func (r repo) show(id string, options project.Options) *report.Show {
	r.t.Helper()
	shown, err := r.open(options).Show(project.ShowQuery{ID: id})
	r.must(err)
	return shown
}

// readingsIn describes each occurrence as its place and its readings, with "?" if it is ambiguous.
func readingsIn(r *report.Show) []string {
	return describe(r.Occurrences, func(o report.Occurrence) string {
		text := o.String()
		for _, reading := range o.Readings {
			text = strings.TrimSpace(fmt.Sprintf("%s %s %s", text, reading.As, reading.Detail))
		}
		if o.Ambiguous {
			text += " ?"
		}
		return text
	})
}

// Verifies: REQ-NOTHING-VANISHES
func TestShowTellsHowEachPlaceWasRead(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{
		".tracemark.yaml":         basicConfig + "exclude: [old]\nchange_requests: {dir: changes}\n# REQ-2\n",
		"docs/design.md":          "## DSN-1 One\nSatisfies: REQ-2\n\n## DSN-2 Two\nSatisfies: REQ-1 to REQ-3\n",
		"docs/index.md":           "| ID | Title |\n|---|---|\n| REQ-2 | Two |\n",
		"docs/risk.md":            "| ID | Risk |\n|---|---|\n| REQ-2 | high |\n\nSee REQ-2.\n",
		"docs/twice.md":           "## REQ-2 Again\nIt shall differ.\n",
		"tests/test_a.py":         "def test_req_2_holds():\n    pass\n",
		"changes/CR-001.md":       "# CR-001 Edit\n\nState: draft\nImpacts: REQ-2\n",
		"old/notes.md":            "REQ-2 was here\n",
		"notes.txt":               "\n\tREQ-2\n",
		"evidence/req_2-shot.png": "\x89PNG\x00 REQ-2",
	}))
	shown := r.show("REQ-2", project.Options{})
	expect(t, "places", readingsIn(shown), `.tracemark.yaml:15 own-file | changes/CR-001.md:4 request CR-001
		docs/base.md:2 declaration | docs/design.md:2 link | docs/design.md:5 link | docs/index.md:3 repeat
		docs/risk.md:3 addition Risk | docs/risk.md:5 mention | docs/twice.md:1 finding duplicate-id
		evidence/req_2-shot.png:0 file-name | notes.txt:2 untraced | old/notes.md:1 excluded | tests/test_a.py:1 link`)
	expect(t, "linked", idsOf(shown.Linked), "DSN-1 | DSN-2 | tests/test_a.py::test_req_2_holds")
	expect(t, "findings", findingsOf(shown.Findings), "duplicate-id REQ-2")
	expect(t, "requests", shown.Requests, "CR-001")
	lines := describe(shown.Occurrences, func(o report.Occurrence) string { return o.Text })
	expectText(t, strings.Join(lines, "\n"), "\nSatisfies: REQ-1 to REQ-3\n", "\ndef test_req_2_holds():", "\nREQ-2\n")
}

// Verifies: REQ-NOTHING-VANISHES
func TestShowFindsTheWholeIDHoweverItIsTyped(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{
		"other.txt":   "REQ-10 REQ-1.2 REQ-1a XREQ-1 X-REQ-1 REQ-1_b req-1\n",
		"same.txt":    "(REQ-1).\nREQ\u20111\nREQ–1\nREQ\\-1\nRE\u200bQ-1\n_REQ-1_\n\"a\\nREQ-1\"\nREQ-1—so\n",
		"utf16.txt":   "\xff\xfeR\x00E\x00Q\x00-\x001\x00",
		"REQ-10.txt":  "",
		"REQ-1.2.txt": "",
		"REQ-1/a.txt": "",
	}))
	expect(t, "places", readingsIn(r.show("REQ-1", project.Options{})), `docs/base.md:1 declaration
		same.txt:1 untraced | same.txt:2 untraced | same.txt:3 untraced | same.txt:4 untraced | same.txt:5 untraced
		same.txt:6 untraced | same.txt:7 untraced | same.txt:8 untraced | utf16.txt:1 untraced
		REQ-1/a.txt:0 file-name`)

	r.write(files{"a.txt": `SRS\_7 and SRS\_70`, "b.txt": `SRS\_70`})
	expect(t, "escaped", readingsIn(r.show("SRS_7", project.Options{})), "a.txt:1 untraced")
}

func TestShowCutsALongLineAroundTheID(t *testing.T) {
	t.Parallel()
	padding := strings.Repeat("é\u00ad ", 500)
	shown := newRepo(t, basic(files{"a.txt": padding + "REQ-3 " + padding})).show("REQ-3", project.Options{})
	if text := shown.Occurrences[0].Text; len(text) > 250 || !strings.Contains(text, " REQ-3 ") {
		t.Errorf("got %q", text)
	}
}

// Verifies: REQ-NOTHING-VANISHES
func TestShowOfAnIDThatIsDeclaredNowhere(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{
		"src/a.py":        "# Implements: REQ-11\n# Implements: REQ-111\n",
		"tests/test_a.py": "def test_req_11_holds():\n    pass\n",
	}))
	shown := r.show("REQ-11", project.Options{})
	expect(t, "places", readingsIn(shown), "src/a.py:1 finding unknown-id | tests/test_a.py:1 finding unknown-id")
	expect(t, "findings", findingsOf(shown.Findings), "unknown-id REQ-11 | unknown-id REQ-11")
	if shown.Declared() != nil || shown.Nearest[0] != "REQ-1" {
		t.Errorf("row %v, nearest %q", shown.Declared(), shown.Nearest)
	}
	for id, want := range map[string]string{
		"REQ-12": "REQ-12: not seen; nearest: ", "REQ-1, REQ-2": "give one", "": "not seen", "#": "not seen",
	} {
		_, err := r.open(project.Options{}).Show(project.ShowQuery{ID: id})
		expectError(t, err, want)
	}
}

// Verifies: REQ-NOTHING-VANISHES
func TestShowTellsFoldersApart(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{
		".tracemark.yaml": `version: 1
types: {fr: {id: 'FR-\d+', files: ["specs/*/spec.md"], scope: folder}}
code: {components: [src]}
folders: {02-ship: [src/ship]}
links: {Implements: {from: [component], to: [fr]}}`,
		"specs/01-pay/spec.md":  "## FR-1 Pay\nSee FR-1 and FR-9.\n",
		"specs/02-ship/spec.md": "## FR-1 Ship\nSee FR-1 and FR-9.\nUnlike 01-pay/FR-1.\nOr 1-FR-1.\n",
		"src/a.py":              "# Implements: 01-FR-1\n# Implements: 02-FR-1\n# Implements: FR-1\n",
		"src/ship/b.py":         "# About FR-1\n",
		"notes.txt":             "FR-1\n",
	})
	shown := r.show("01-pay/FR-1", project.Options{})
	expect(t, "places", readingsIn(shown), `specs/01-pay/spec.md:1 declaration | specs/01-pay/spec.md:2 mention
		specs/02-ship/spec.md:3 mention | specs/02-ship/spec.md:4 mention
		src/a.py:1 link | src/a.py:3 finding ambiguous-id ? | notes.txt:1 untraced ?`)
	sure, ambiguous := shown.SplitFindings()
	expect(t, "its own findings", findingsOf(sure), "")
	expect(t, "ambiguous findings", findingsOf(ambiguous), "ambiguous-id FR-1")
	if shown.OfNamesakes != 4 {
		t.Errorf("%d places are of namesakes, want 4", shown.OfNamesakes)
	}
	_, err := r.open(project.Options{}).Show(project.ShowQuery{ID: "FR-1"})
	expectError(t, err, "give one of 01-pay/FR-1, 02-ship/FR-1")

	r.replace("specs/02-ship/spec.md", "Unlike", "## FR-9 More\nUnlike")
	expect(t, "undeclared", readingsIn(r.show("01-pay/FR-9", project.Options{})), "specs/01-pay/spec.md:2 finding undeclared-id")
}

func TestShowTakesANumberForAnIDOnlyWhereItIsCitedAsOne(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{
		".tracemark.yaml":           "version: 1\ntypes: {r: {style: kiro, files: ['specs/*/requirements.md']}}",
		"specs/pay/requirements.md": "### Requirement 2\n\n#### Acceptance Criteria\n\n1. It SHALL pay\n",
		"notes-2.1.txt":             "version 2.1\nRequirements: 1.1, 2.1\npay/2.1\n",
	})
	expect(t, "places", readingsIn(r.show("pay/2.1", project.Options{})),
		"specs/pay/requirements.md:5 declaration link | notes-2.1.txt:2 untraced | notes-2.1.txt:3 untraced")
}

func TestShowFindsEveryRevision(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{
		".tracemark.yaml": `version: 1
types: {req: {id: 'req~[\w-]+~\d+'}}
code: {components: [src]}
links: {Implements: {from: [component], to: [req]}}`,
		"spec.md":   "## Login\n´req~login~2´\n\nIt shall.\n",
		"src/a.py":  "# Implements: req~login~1\n",
		"notes.txt": "req~login\nreq~login~7\nreq~login-page~2\n",
	})
	for _, id := range []string{"req~login~2", "req~login~1", "req~login"} {
		expect(t, id, readingsIn(r.show(id, project.Options{})), `spec.md:2 declaration
			src/a.py:1 link finding outdated-link | notes.txt:1 untraced | notes.txt:2 untraced`)
	}
}

func TestShowOfCode(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{
		"src/a.py":        "x = 1\n# Implements: REQ-1\n",
		"tools/src/a.py":  "",
		"tests/a.test.js": "test('pays', () => {})\ntest('pays twice', () => {})\n",
		"notes.txt": "../src/a.py\ntools/src/a.py\nsrc/a.pyc\n" +
			"tests/a.test.js::pays twice\ntests/a.test.js::pays\n",
	}))
	expect(t, "component", readingsIn(r.show("src/a.py", project.Options{})),
		"src/a.py:1 declaration | src/a.py:2 link | notes.txt:1 untraced")
	expect(t, "test", readingsIn(r.show("tests/a.test.js::pays", project.Options{})),
		"tests/a.test.js:1 declaration | notes.txt:5 untraced")
}

func TestShowListsRunsAndAddedFields(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{
		".tracemark.yaml": `version: 1
types: {requirement: {id: 'REQ-\d+'}, manual: {id: 'MT-\d+'}}
links: {Verifies: {from: [manual], to: [requirement]}}`,
		"plan.md":  "## REQ-1 One\n\n## MT-1 Try\nVerifies: REQ-1\n",
		"log.md":   "| Test | Result |\n|---|---|\n| MT-1 | Fail |\n",
		"owner.md": "Owner: Ann\n",
	})
	p := r.open(project.Options{})
	item := p.Trace().Items[0]
	item.Fields = append(item.Fields, trace.Field{Name: "Owner", Value: "Ann", AddedIn: "owner.md", Line: 1})
	shown, err := p.Show(project.ShowQuery{ID: "MT-1"})
	r.must(err)
	expect(t, "places", describe(readingsIn(shown), func(place string) string {
		return strings.TrimSuffix(place, " finding test-failed")
	}), "log.md:3 run Fail | owner.md:1 addition Owner | plan.md:3 declaration | plan.md:4 link")
	if got := fmt.Sprint(shown.AddedFields[0].Place); got != "owner.md:1" || shown.Declared().Verdict != trace.Failed {
		t.Errorf("added in %s, verdict %s", got, shown.Declared().Verdict)
	}
}

// Verifies: REQ-NOTHING-VANISHES
func TestShowOfASiblingsItem(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{
		"app/.tracemark.yaml": basicConfig + "siblings: {lib: {path: ../lib}}\n",
		"app/docs/a.md":       "## REQ-1 Mine\nSee REQ-1.\n\nUnlike lib:REQ-1.\n",
		"app/src/a.py":        "# Implements: lib:REQ-1\n# Implements: lib:REQ-9\n",
		"lib/.tracemark.yaml": basicConfig,
		"lib/docs/a.md":       "## REQ-1 Theirs\nSee REQ-1.\n",
		"lib/docs/risk.md":    "| ID | Risk |\n|---|---|\n| REQ-1 | high |\n",
	}).at("app")
	const known = `../lib/docs/a.md:1 declaration | ../lib/docs/risk.md:3 addition Risk
		docs/a.md:4 mention | src/a.py:1 link`
	alone := r.show("lib:REQ-1", project.Options{})
	expect(t, "alone", readingsIn(alone), known)
	expect(t, "unsearched", alone.Unsearched, "sibling lib")
	expectText(t, alone.Occurrences[0].Text, "## REQ-1 Theirs")

	across := r.show("lib:REQ-1", project.Options{AcrossRepos: true})
	expect(t, "across", readingsIn(across), known+" | ../lib/docs/a.md:2 mention")
	expect(t, "unsearched", across.Unsearched, "")
	expect(t, "undeclared", readingsIn(r.show("lib:REQ-9", project.Options{})), "src/a.py:2 finding unknown-id")
}
