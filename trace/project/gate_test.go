package project_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

const hazardConfig = `version: 1
types:
  hazard: {id: 'HAZ-\d+'}
code: {tests: ["tests/**"]}
links:
  Verifies: {from: [test], to: [hazard]}
  Implements: {from: [component], to: [hazard]}
`

func (r repo) waive(id, code, rule string) error {
	query := project.ReviewQuery{
		IDs: []string{id}, Decision: "waived", Finding: code, Rule: rule, Reason: "Checked on the rig",
		When: time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC),
	}
	waivers, err := r.open(project.Options{}).Review(query)
	if err != nil {
		return err
	}
	old, _ := os.ReadFile(r.path(project.ReviewsFile))
	content, err := project.AddReviews(old, waivers)
	r.write(files{project.ReviewsFile: string(content)})
	return err
}

// Verifies: REQ-GATE
func TestARuleCanForbidValues(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{
		".tracemark.yaml": hazardConfig + "rules: [{type: hazard, forbids: {Residual: [unacceptable, open]}}]",
		"a.md": "## HAZ-1\nResidual: acceptable\n## HAZ-2\nResidual: Unacceptable (see the review)\n## HAZ-3\n" +
			"## HAZ-4\nResidual: open\nStatus: withdrawn\n## HAZ-5\nResidual: unaceptable\n",
	})
	expect(t, "findings", findingsOf(r.trace().Findings), "forbidden-value HAZ-2 | field-unset HAZ-3 | misspelt-field HAZ-5")
	r.replace(".tracemark.yaml", "hazard: {", "hazard: {defaults: {Residual: open}, ")
	expect(t, "with a default", findingsOf(r.findings(codes.Gap)), "forbidden-value HAZ-2 | forbidden-value HAZ-3")
}

// Verifies: REQ-GATE
func TestAValueWithARemarkOrAPlaceholderEscapesNoRule(t *testing.T) {
	t.Parallel()
	const forbids = "forbids: {Kind: [draft, in work]}"
	const where = "needs: Verifies, where: {Kind: [test, A]}"
	const listed = "fields: {Kind: [test, A, no test, TBD]}, "
	for _, c := range []struct{ hazard, rule, values, want string }{
		{"", forbids, `Draft - awaiting QA|draft v2|[draft]|"draft"|still in-work`, "forbidden-value"},
		{"", forbids, "drafted|final|work", ""},
		{"", where, "Test - HIL|unit test|A (by analysis)|Class A", "uncovered"},
		{"", where, "attest|B (a guess)", ""},
		{"", where, "TBD|-|?|tbd, ask Jo", "field-unset"},
		{"", forbids, "TBC|–", "field-unset"},
		{"defaults: {Kind: B}, ", where, "-", ""},
		{"defaults: {Kind: B}, ", where, "TBD", "field-unset"},
		{listed, where, "no test|TBD", ""},
	} {
		text := strings.Replace(hazardConfig, "hazard: {", "hazard: {"+c.hazard, 1)
		r := newRepo(t, files{".tracemark.yaml": text + "rules: [{type: hazard, " + c.rule + "}]"})
		for value := range strings.SplitSeq(c.values, "|") {
			r.write(files{"a.md": "## HAZ-1\nKind: " + value + "\n"})
			if got := strings.ReplaceAll(judged(r.open(project.Options{}), ""), "rule-idle", ""); got != c.want {
				t.Errorf("%s%s, with %s: got %q, want %q", c.hazard, c.rule, value, got, c.want)
			}
		}
	}
}

// Verifies: REQ-GATE
func TestARuleCanAskForAPass(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{
		".tracemark.yaml": hazardConfig + "rules: [{type: hazard, verdict: passed}]",
		"a.md":            "## HAZ-1\n## HAZ-2\n",
		"tests/test_a.py": "# Verifies: HAZ-1\ndef test_a(): pass\n",
		"../junit.xml":    `<testsuite><testcase classname="tests.test_a" name="test_a"/></testsuite>`,
	}).commit()
	expect(t, "without results", findingsOf(r.trace().Findings), "unproven HAZ-1 | unproven HAZ-2")
	p := r.open(project.Options{Results: []string{"../junit.xml"}})
	checked, err := p.Check(project.CheckQuery{Strict: true, NewSince: "HEAD"})
	r.must(err)
	expect(t, "with results", findingsOf(checked.Findings), "unproven HAZ-2")
	if !checked.Passed {
		t.Error("the gap counts as new, though the revision had no test of the item either")
	}

	checked, err = r.check(project.CheckQuery{Strict: true, NewSince: "HEAD"})
	r.must(err)
	if checked.Passed {
		t.Error("a test that has not run passes as known, though it may have passed at the revision")
	}
	r.replace("tests/test_a.py", "Verifies: HAZ-1", "")
	checked, err = r.check(project.CheckQuery{Strict: true, NewSince: "HEAD"})
	r.must(err)
	if checked.Passed {
		t.Error("an item that has lost its test passes as known")
	}
}

func TestARuleOrADefaultThatCannotHoldIsRefused(t *testing.T) {
	t.Parallel()
	const allowed = "hazard: {fields: {Residual: [low]}, "
	for _, c := range []struct{ hazard, rule, want string }{
		{"hazard: {", "verdict: failed", `verdict can only be "passed"`},
		{"hazard: {", "verdict: passed, needs: Verifies", "exactly one of"},
		{"hazard: {", "forbids: {Residual: []}", "would apply to nothing"},
		{allowed, "forbids: {Residual: hgih}", `unknown Residual value "hgih"`},
		{allowed + "defaults: {Residual: lwo}, ", "verdict: passed", `the nearest is "low"`},
	} {
		text := strings.Replace(hazardConfig, "hazard: {", c.hazard, 1) + "rules: [{type: hazard, " + c.rule + "}]"
		_, err := project.Open(newRepo(t, files{".tracemark.yaml": text}).dir, project.Options{})
		expectError(t, err, ".tracemark.yaml:", c.want)
	}
}

// Verifies: REQ-WAIVERS
func TestAWaiverLetsOneGapPassUntilItsItemChanges(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{
		".tracemark.yaml": hazardConfig + "rules: [{name: a, type: hazard, needs: Verifies}, {name: b, type: hazard, needs: Implements}]",
		"a.md":            "## HAZ-1\nIt may leak.\n",
	}).commit()
	expectError(t, r.waive("HAZ-1", "uncovered", ""), "give --rule a or b", "nothing was recorded")
	expectError(t, r.waive("HAZ-1", "orphan", ""), "has no gap orphan")
	expectError(t, r.waive("HAZ-1", "unknown-id", ""), "is a violation, which cannot be waived")
	expectError(t, r.waive("HAZ-1", "suspect", ""), "not waived but reviewed")
	expectError(t, r.waive("HAZ-1", "", ""), "--finding")

	r.must(r.waive("HAZ-1", "uncovered", "a"))
	expectText(t, r.strictCheck().Gate.Summary, "not fit to release: 1 gap")
	r.must(r.waive("HAZ-1", "uncovered", ""))
	expectError(t, r.waive("HAZ-1", "uncovered", ""), "waived already")
	r.replace("a.md", "It may leak.", "It may\nleak.")
	checked := r.commit().strictCheck()
	if !checked.Passed || checked.Gate.Outcome != report.Fit || checked.Gate.Waived != 2 {
		t.Errorf("passed is %v, and the gate %+v", checked.Passed, checked.Gate)
	}
	p := r.open(project.Options{})
	change, err := p.Change(project.ChangeQuery{})
	r.must(err)
	for _, header := range []report.Header{checked.Header, change.Header, r.impact("HAZ-1").Header, p.Trace().Header, p.Matrix().Header} {
		expectNotice(t, header, "waived", "uncovered (rule a) of HAZ-1, by Tester <tester@example.invalid> on 2026-03-01: Checked")
	}

	r.replace("a.md", "leak", "burst")
	checked, err = r.check(project.CheckQuery{Strict: true, NewSince: "HEAD"})
	r.must(err)
	expectText(t, checked.Findings[0].Message, "its waiver has lapsed")
	expectNotice(t, checked.Header, "waived", "")
	if checked.Passed {
		t.Error("a lapsed waiver passes")
	}
}

// Verifies: REQ-WAIVERS
func TestAWaiverWrittenByHandHidesNoViolation(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{
		".tracemark.yaml": hazardConfig + "rules: [{type: hazard, needs: Verifies}]", "a.md": "## HAZ-1\n", "b.md": "## HAZ-1\n",
	}).commit()
	r.must(r.waive("HAZ-1", "uncovered", ""))
	r.replace(project.ReviewsFile, `"finding":"uncovered","rule":"hazard-verifies"`, `"finding":"duplicate-id"`)
	expectText(t, r.strictCheck().Gate.Summary, "1 violation, 1 gap")
}

// Verifies: REQ-WAIVERS
func TestAWaiverOfAGapInNoItemLapsesWithItsFile(t *testing.T) {
	t.Parallel()
	const untyped = "## NFR-1 Speed\nIt shall be fast.\n## NFR-2 Size\nIt shall be small.\n"
	r := newRepo(t, basic(files{"docs/nfr.md": untyped})).commit()
	r.must(r.waive("NFR-1", "family-untyped", ""))
	expectText(t, r.strictCheck().Gate.Summary, "fit to release; 1 gap waived")
	r.write(files{"docs/other.md": "## NFR-3 Heat\nIt shall stay cool.\n"})
	expectText(t, r.strictCheck().Gate.Summary, "not fit to release: 1 gap")
	r.replace("docs/nfr.md", "fast", "slow")
	expectText(t, r.strictCheck().Gate.Summary, "not fit to release: 2 gaps")
}

// Verifies: REQ-WAIVERS
func TestASiblingsWaiverHoldsAcrossRepositories(t *testing.T) {
	t.Parallel()
	sibling := newRepo(t, files{
		".tracemark.yaml": hazardConfig + "rules: [{type: hazard, needs: Verifies}]", "a.md": "## HAZ-1\n## HAZ-2\n",
	}).commit()
	sibling.must(sibling.waive("HAZ-1", "uncovered", ""))
	content := files{}
	for _, name := range []string{".tracemark.yaml", "a.md", project.ReviewsFile} {
		text, err := os.ReadFile(sibling.path(name))
		sibling.must(err)
		content[name] = string(text)
	}
	checkout, exported := besideFaulty(t, content)
	for _, r := range []repo{checkout, exported} {
		matrix := r.open(project.Options{AcrossRepos: true}).Matrix()
		states := describe(matrix.Rows, func(row *report.Row) string { return row.ID + " " + string(row.State) })
		expect(t, "states", states, "HAZ-1 waived | HAZ-2 gap | TOP-1 unlinked")
		expectNotice(t, matrix.Header, "waived", "in sib: waived: uncovered")
	}
}

// Verifies: REQ-GATE
func TestCheckAndChangeAreSilentOnChangeControlUntilATagFreezesSomething(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{".tracemark.yaml": controlledConfig, "src/a.py": "", "tests/test_a.py": ""})).commit()
	codesOf := func(h report.Header) []string {
		return describe(h.Notices, func(n trace.Notice) string { return string(n.Code) })
	}
	checked, err := r.check(project.CheckQuery{})
	r.must(err)
	change, err := r.open(project.Options{}).Change(project.ChangeQuery{})
	r.must(err)
	expect(t, "check", codesOf(checked.Header), "baseline-none | type-empty")
	expect(t, "change", codesOf(change.Header), "baseline-none | type-empty")
	r.git("tag v1")
	expectNotice(t, r.strictCheck().Header, "baseline-local", "NOT VERIFIED")
}

// Verifies: REQ-WAIVERS
func TestAWaiverOfAResultLapsesWithTheNextRun(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{"docs/manual.md": "## DSN-1\nSatisfies: REQ-2\nResult: skipped (build 41)\n"})).commit()
	r.must(r.waive("DSN-1", "test-skipped", ""))
	expectText(t, r.strictCheck().Gate.Summary, "1 gap waived")
	r.replace("docs/manual.md", "41", "42")
	expectText(t, r.strictCheck().Gate.Summary, "not fit to release: 1 gap")
}
