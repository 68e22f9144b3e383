package project_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/project"
)

const (
	hasFailed = "failed test-failed"
	hasLapsed = "not-run result-lapsed"
)

// tableOf makes a table of "A|B; 1|2". An empty row is a blank line.
func tableOf(rows string) string {
	var table strings.Builder
	for i, row := range strings.Split(rows, "; ") {
		if row != "" {
			table.WriteString("| " + strings.ReplaceAll(row, "|", " | ") + " |")
		}
		if i == 0 {
			table.WriteString("\n|" + strings.Repeat("-|", strings.Count(row, "|")+1))
		}
		table.WriteString("\n")
	}
	return "\n" + table.String()
}

// Verifies: REQ-EVIDENCE
func TestAFailureWithinATestIsNeverDropped(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		tableOf("Step|Pass/Fail; 1|fail; 2|pass"):                    hasFailed,
		tableOf("Step|Outcome; 1|Failed step, no sound"):             hasFailed,
		tableOf("Schritt|Ergebnis; 1|NOK; 2|OK"):                     hasFailed,
		tableOf("Step|Covers|Status; 1|REQ-1|failed"):                hasFailed,
		tableOf("Step|Status; 1|ok; ; 2|failed"):                     hasFailed,
		tableOf("Step|Date|P/F; 1|2026-01-02|fail; 2|2026-01-03|ok"): hasFailed,
		"- Verdict: failed\n":                                        hasFailed,
		tableOf("Step|Pass/Fail; 1|; 2|"):                            "passed",
		tableOf("Input|Expected result|Verdict; 0|fail|pass"):        "passed",
		tableOf("Expected|Shown|Verdict; Failed|Failed|pass"):        "passed",
		tableOf("Event|Level|Automated; jam|error|❌"):                "passed",
	} {
		r := manualRepo(t, files{"docs/mt.md": protocol + passed + text}).commit()
		r.expectJudged(text, "REQ-1", want)
	}
	states := alarm + "- Status: failed\n" + tableOf("Event|Next; jam|Failed")
	manualRepo(t, files{"docs/req.md": states}).expectJudged("the states of a requirement", "REQ-1", "passed")
	for rows, want := range map[string]string{
		"ID|Title|Verifies|Result|Status; MT-1|Fail-safe stop|REQ-1|passed|final": "passed",
		"ID|Title|Verifies|Result|Retest; MT-1|Stop|REQ-1|passed|failed":          hasFailed,
		"ID|Title|Verifies|Result; MT-1|Stop|REQ-1|passed; |Start|REQ-1|failed":   hasFailed,
	} {
		manualRepo(t, files{"docs/mt.md": tableOf(rows)}).expectJudged(rows, "REQ-1", want)
	}
}

// Verifies: REQ-EVIDENCE
func TestALaterFailedRowIsNeverDropped(t *testing.T) {
	t.Parallel()
	const first = "ID|Date|Result; MT-1|2026-03-01|passed"
	later := func(rows string) string { return tableOf(first) + "\n## Later\n" + tableOf(rows) }
	r := manualRepo(t, files{"docs/mt.md": protocol, "docs/log.md": tableOf(first)}).commit()
	for log, want := range map[string]string{
		tableOf(first + "; |2026-03-05|failed"):                                 hasFailed,
		tableOf(first + "; ; MT-1|2026-03-05|failed"):                           hasFailed,
		tableOf(first) + "\nLater:\n\n| MT-1 | 2026-03-05 | failed |\n":         hasFailed,
		later("Date|Test|P/F; 2026-03-01|MT-1|pass; 2026-03-05||fail"):          hasFailed,
		later("Fall|Datum|Ergebnis; MT-1|05.03.2026|failed"):                    hasFailed,
		later("Anforderung|Fall|Ergebnis; REQ-1|MT-1|failed"):                   hasFailed,
		later("ID|Date|Status; MT-1|2026-03-05|❌"):                              hasFailed,
		later("ID|Date|Status; MT-1|2026-03-05|failed at step 3"):               hasFailed,
		later("ID|Windows|Linux; MT-1|failed|passed"):                           hasFailed,
		later("ID|Date|Status; MT-1|2026-03-05|failed; MT-1|2026-03-06|passed"): "passed",
		later("ID|Date|Device|Result; MT-1|2026-03-05|SN 7|passed"):             "passed",
		// These are no runs, but say something new of the test.
		later("ID|Date|Status; MT-1|2026-03-05|withdrawn"):             "not-run result-lapsed",
		later("ID|Date|Expected; MT-1|2026-03-05|failed"):              "not-run result-lapsed",
		later("ID|Title|Date; MT-1|Failed login is logged|2026-03-05"): "not-run result-lapsed",
		tableOf(first + "; |and the rest of a note|"):                  "passed",
		tableOf("ID|Date|Review; MT-1|2026-03-05|OK"):                  "not-run test-not-run",
	} {
		r.write(files{"docs/log.md": log})
		r.expectJudged(log, "REQ-1", want)
	}
}

// Verifies: REQ-EVIDENCE
func TestOnlyAClearlyLaterRunOfTheSameThingOverridesAFailure(t *testing.T) {
	t.Parallel()
	for rows, want := range map[string]string{
		"Date|Result; 24.03.2026|failed; 21.03.2026|passed":                                       hasFailed,
		"Date|Result; 24.03.2026|passed; 21.03.2026|failed":                                       "passed",
		"Date|Result; 03/04/2026|failed; 04/03/2026|passed":                                       hasFailed,
		"Date|Result; 2026-03-02|failed; 2026-03-02|passed; 2026-03-01|passed":                    hasFailed,
		"Date|Result; 2026-03-02|failed; 2026-03-03|pending":                                      hasFailed,
		"Date|Time|Result; 2026-03-02|14:00|failed; 2026-03-02|9:00|passed":                       hasFailed,
		"Date|Notes|Result; 2026-03-02|faint|failed; 2026-03-02|mended|passed":                    "passed",
		"Build|Result; 42|failed; 41|passed":                                                      hasFailed,
		"Date|Firmware|Result; 2026-03-01|1.9|failed; 2026-03-01|1.10|passed":                     "passed",
		"Date|Device|Result; 2026-03-01|unit 7|failed; 2026-03-04|unit 8|passed":                  "passed",
		"Date|Gerät|Result; 2026-03-01|A|failed; 2026-03-04|B|passed":                             "passed",
		"Date|Gerät|Result; 2026-03-01|A|failed; 2026-03-01|B|passed":                             hasFailed,
		"Date|Gerät|Result; 2026-03-01|A|failed; 2026-03-01|B|passed; 2026-03-04|B|passed":        hasFailed,
		"Date|Platform|Result; 2026-03-01|Windows|failed; 2026-03-04|Linux|passed":                hasFailed,
		"Date|OS|Result; 2026-03-01|Windows|failed; 2026-03-01|Linux|ok; 2026-03-04|Windows|pass": "passed",
		"Test step|Date|Result; 1|2026-03-01|failed; 2|2026-03-02|passed":                         hasFailed,
		"Date|#|Result; 2026-03-01|1|failed; 2026-03-02|2|passed":                                 hasFailed,
	} {
		within := manualRepo(t, files{"docs/mt.md": protocol + tableOf(rows)})
		within.expectJudged("within: "+rows, "REQ-1", want)
		log := tableOf("ID|" + strings.ReplaceAll(rows, "; ", "; MT-1|"))
		manualRepo(t, files{"docs/mt.md": protocol, "docs/log.md": log}).commit().expectJudged(log, "REQ-1", want)
	}
	for rows, want := range map[string]string{
		"Tätigkeit|Result|Date; drücken|failed|2026-03-01; warten|passed|2026-03-02": hasFailed,
		"#|ID|Date|Result; 1|MT-1|2026-03-01|failed; 2|MT-1|2026-03-02|passed":       "passed",
	} {
		manualRepo(t, files{"docs/mt.md": protocol + tableOf(rows)}).expectJudged(rows, "REQ-1", want)
	}
}

// Verifies: REQ-EVIDENCE
func TestTheFixSaysWhyAPassDoesNotOverride(t *testing.T) {
	t.Parallel()
	for rows, want := range map[string]string{
		"Date|OS|Result; 2026-03-01|A|failed; 2026-03-01|B|passed": `docs/mt.md:8 differs in the column "OS"`,
		"Date|Result; 03/04/2026|failed; 04/03/2026|passed":        "docs/mt.md:8 is not clearly later",
	} {
		expectText(t, manualRepo(t, files{"docs/mt.md": protocol + tableOf(rows)}).trace().Findings[0].Fix, want)
	}
}

// Verifies: REQ-EVIDENCE
func TestAResultThatSumsUpDoesNotOverrideAFailedStep(t *testing.T) {
	t.Parallel()
	steps := tableOf("Step|Date|Result; 1|2026-01-02|failed; 2|2026-01-02|passed")
	r := manualRepo(t, files{"docs/mt.md": protocol + steps}).commit()
	r.write(files{"docs/mt.md": protocol + passed + steps})
	r.expectJudged("of the same day", "REQ-1", hasFailed)
	r.replace("docs/mt.md", "(2026-01-02", "(2026-01-03")
	r.expectJudged("of the next day", "REQ-1", "passed")
}

// Verifies: REQ-EVIDENCE
func TestOnlyANewDateBuildOrRowRevivesALapsedPass(t *testing.T) {
	t.Parallel()
	r := manualRepo(t, nil).commit()
	r.replace("docs/req.md", "45", "65")
	r.commit()
	for result, want := range map[string]string{
		"passed (2026-01-02, build 41, JD)":           hasLapsed,
		"OK (02.01.2026, b41)":                        hasLapsed,
		"passed (01/02/2026)":                         hasLapsed,
		"passed":                                      hasLapsed,
		"passed\n- Date: 2 January 2026\n- Build: 41": hasLapsed,
		"passed (2026-02-01, build 41)":               "passed",
		"passed (2026-01-02 16:00, build 41)":         "passed",
		"passed (2026-01-02, build 42)":               "passed",
	} {
		r.write(files{"docs/mt.md": protocol + "- Result: " + result + "\n"})
		r.expectJudged(result, "REQ-1", want)
	}
}

// Verifies: REQ-EVIDENCE
func TestEachPartOfATestLapsesByItself(t *testing.T) {
	t.Parallel()
	const first = "ID|OS|Date|Result; MT-1|A|2026-03-01|passed; MT-1|B|2026-03-01|passed"
	r := manualRepo(t, files{"docs/mt.md": protocol, "docs/log.md": tableOf(first)}).commit()
	r.replace("docs/req.md", "45", "65")
	r.commit().write(files{"docs/log.md": tableOf(first + "; MT-1|A|2026-03-02|passed")})
	r.commit().expectJudged("one repeated", "REQ-1", hasLapsed)
	r.write(files{"docs/log.md": tableOf(first + "; MT-1|A|2026-03-02|passed; MT-1|B|2026-03-02|passed")})
	r.commit().expectJudged("both repeated", "REQ-1", "passed")
}

// Verifies: REQ-EVIDENCE
func TestAReservationWithCapitalsIsNoName(t *testing.T) {
	t.Parallel()
	const unknown = "not-run unknown-result"
	for result, want := range map[string]string{
		"Pass (Buzzer Broken)":                               unknown,
		"passed by Jane Doe, Audio Muted":                    unknown,
		"passed\n- Result: passed, Audio Muted":              unknown,
		"passed (2026-03-01, by Jane Doe)":                   "passed",
		"passed (2026-03-01, Jane Doe)\n- Tester: Jane Doe":  "passed",
		"passed (Jane)\n## MT-2 B\n- Result: ok by Jane Doe": "passed",
	} {
		r := manualRepo(t, files{"docs/mt.md": protocol + "- Result: " + result + "\n"})
		r.expectJudged(result, "REQ-1", want)
	}
}

// Verifies: REQ-EVIDENCE, REQ-FROZEN
func TestANewRowOfALogWithOtherColumnsIsNoEdit(t *testing.T) {
	t.Parallel()
	const first = "Date|Gerät|Result; 2026-03-01|A|failed"
	r := manualRepo(t, files{
		".tracemark.yaml": manualConfig + "baselines: {release: {tags: v*, covers: [manual]}}\n",
		"docs/mt.md":      protocol + tableOf(first),
	})
	r.commit().git("tag v1")
	r.commit().write(files{"docs/mt.md": protocol + tableOf(first+"; 2026-03-04|A|passed")})
	r.expectJudged("a second row", "REQ-1", "passed")

	r = manualRepo(t, files{"docs/mt.md": protocol + tableOf("Date|Action|Result; 2026-03-01|Listen|passed")}).commit()
	r.replace("docs/mt.md", "Listen", "Look")
	r.expectJudged("a dated step", "REQ-1", hasLapsed)
}

// Verifies: REQ-WAIVERS
func TestAWaiverOfAResultLapsesWithWhatTheTestVerifies(t *testing.T) {
	t.Parallel()
	const skipped = "ID|Date|Result; MT-1|2026-03-01|skipped"
	for code, change := range map[string]files{
		"result-lapsed": {},
		"test-not-run":  {"docs/mt.md": protocol},
		"test-skipped":  {"docs/mt.md": protocol, "docs/log.md": tableOf(skipped)},
	} {
		r := manualRepo(t, nil).commit()
		r.write(change)
		r.replace("docs/req.md", "45", "65")
		r.must(r.commit().waive("MT-1", code, ""))
		expectText(t, r.strictCheck().Gate.Summary, "1 gap waived")
		r.replace("docs/req.md", "65", "85")
		expectText(t, r.strictCheck().Gate.Summary, "not fit to release: 1 gap")
		if code == "test-skipped" {
			r.replace("docs/req.md", "85", "65")
			r.write(files{"docs/log.md": tableOf(skipped + "; MT-1|2026-04-01|skipped")})
			expectText(t, r.strictCheck().Gate.Summary, "not fit to release: 1 gap")
		}
	}
}

// Verifies: REQ-WAIVERS
func TestAWaiverOfAVerdictLapsesWithWhatIsBeneath(t *testing.T) {
	t.Parallel()
	r := manualRepo(t, files{
		".tracemark.yaml": manualConfig + "rules: [{type: hazard, verdict: passed}]\n",
		"docs/risk.md":    "## HAZ-1 Unheard\n## REQ-2 Light\n- Mitigates: HAZ-1\n",
	}).commit()
	r.must(r.waive("HAZ-1", "unproven", ""))
	expectText(t, r.strictCheck().Gate.Summary, "1 gap waived")
	r.write(files{"docs/design.md": "## DSN-1 Lamp\n- Satisfies: REQ-2\n"})
	expectText(t, r.strictCheck().Gate.Summary, "not fit to release: 1 gap")
}

// Verifies: REQ-WAIVERS, REQ-ACROSS
func TestAWaiverOfAResultFollowsTheItemOfASibling(t *testing.T) {
	t.Parallel()
	p := newProduct(t)
	a := p.add("a", "A", "## A-1 Test\nRefines: B-1\nResult: skipped\n", names("b"))
	b := p.add("b", "B", "## B-1 Alarm\nIt shall ring.\n", "")
	b.commit()
	a.must(a.commit().waive("A-1", "test-skipped", ""))
	expectNotice(t, a.across().Trace().Header, "waived", "test-skipped of A-1")
	b.replace("docs/a.md", "ring", "flash")
	expectNotice(t, a.across().Trace().Header, "waived", "")
}

// Verifies: REQ-WAIVERS
func TestAStaleReportCannotBeWaived(t *testing.T) {
	t.Parallel()
	r := manualRepo(t, files{
		"tests/test_a.py": "def test_a(): pass\n",
		"junit.xml": `<testsuite><testcase classname="tests.test_a" name="test_a"/></testsuite>
			<!-- commit: 1234567 -->`,
	}).commit()
	_, err := r.open(project.Options{Results: []string{"junit.xml"}}).Review(project.ReviewQuery{
		IDs: []string{"junit.xml"}, Decision: "waived", Finding: "stale-report", Reason: "Only a comment changed",
	})
	expectError(t, err, "stale-report cannot be waived")
}

// Verifies: REQ-EVIDENCE
func TestTheNameOfAnAuthorIsKnown(t *testing.T) {
	t.Parallel()
	r := manualRepo(t, files{"docs/mt.md": protocol + "- Result: passed (2026-03-01, Jane Doe)\n"}).commit()
	r.expectJudged("a stranger", "REQ-1", "not-run unknown-result")
	if got := judged(r.open(project.Options{FilesOnly: true}), "REQ-1"); got != "passed" {
		t.Errorf("by the files alone: %s", got)
	}
	r.commitWith("--author=Jane Doe <jane@example.invalid>")
	r.commit().expectJudged("an author", "REQ-1", "passed")
}

func (r repo) commitWith(option string) {
	r.t.Helper()
	r.git("init -q -b main", "add -A")
	cmd := exec.Command("git", "commit", "-q", "--allow-empty", "-m", "more", option)
	cmd.Dir = r.dir
	r.must(cmd.Run())
}

// Verifies: REQ-EVIDENCE
func TestARebaseHidesNoEdit(t *testing.T) {
	t.Parallel()
	for what, c := range map[string]struct{ edited, authored, dated, want string }{
		"a later edit":        {"45", "2020-03-10", "2020-03-03", hasLapsed},
		"an earlier edit":     {"45", "2020-03-02", "2020-03-03", "passed"},
		"an edit of no item":  {"Preface", "2020-03-10", "2020-03-03", "passed"},
		"an amended-in rerun": {"45", "2020-03-10", "2020-03-11", "passed"},
	} {
		r := manualRepo(t, files{"docs/mt.md": protocol, "docs/req.md": "Preface\n\n" + alarm})
		r.commitWith("--date=2020-03-01T12:00:00Z")
		r.git("checkout -q -b side")
		r.replace("docs/mt.md", "1 m", "3 m")
		r.commitWith("--date=2020-03-03T11:00:00Z")
		r.replace("docs/mt.md", "REQ-1\n", "REQ-1\n- Result: passed ("+c.dated+")\n")
		r.commitWith("--date=2020-03-03T12:00:00Z")
		r.git("checkout -q main")
		r.replace("docs/req.md", c.edited, "65")
		r.commitWith("--date=" + c.authored + "T12:00:00Z")
		r.git("checkout -q side", "rebase -q main")
		r.expectJudged(what, "REQ-1", c.want)
	}
}
