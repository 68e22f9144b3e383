package project_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/project"
)

// Verifies: REQ-FROZEN
func TestSinceSaysWhereControlBegan(t *testing.T) {
	t.Parallel()
	tm := released(t, nil)
	tm.replace("docs/req.md", "ring", "beep")
	tm.tag("v2").replace(".tracemark.yaml", `"v*"`, `"v*", since: v2`)
	tm.expectOpen("set for the first time", "")
	expectText(t, tm.said(), "control began at v2")
	tm.replace("docs/req.md", "beep", "hum")
	tm.tag("v3").replace(".tracemark.yaml", "since: v2", "since: v3")
	tm.tag("v4").expectOpen("moved on", "baseline-weakened | change-missing REQ-2")
	tm.typed(qa, "CR-1", "accepted", ".tracemark.yaml").must(tm.close("CR-1"))
	tm.tag("v5").tag("v6").expectOpen("moved on under a request", "")

	tm = released(t, nil).complete("999", "500", "CR-1")
	tm.replace("docs/req.md", "ring", "beep")
	tm.tag("v2").replace(".tracemark.yaml", `"v*"`, `"v*", since: v2`)
	tm.expectOpen("after a request was closed", "baseline-weakened | change-missing REQ-2")
}

// Verifies: REQ-FROZEN
func TestEveryWeakerSettingNeedsARequest(t *testing.T) {
	t.Parallel()
	strict := strings.NewReplacer(
		`'DSN-\d+'`, `'DSN-\d+', required: [Kind], fields: {Kind: [a, b]}`, "to: [control]", "to: [control], reassess: true",
	).Replace(releaseConfig) + "  independent: true\n" +
		"rules: [{name: built, type: design, needs: Implements, where: {Kind: [a, b]}}]\n"
	for want, c := range map[string]struct{ old, replacement string }{
		"the rule built is gone":                     {"rules:", "# rules:"},
		"the rule built asks for less":               {"where: {Kind: [a, b]}", "where: {Kind: a}"},
		"types.design.required no longer holds Kind": {"required: [Kind], ", ""},
		"types.design.fields.Kind now also holds c":  {"fields: {Kind: [a, b]}", "fields: {Kind: [a, b, c]}"},
		"types.design.defaults.Kind now also holds":  {"required:", "defaults: {Kind: b}, required:"},
		"links.Realises.reassess is gone":            {", reassess: true", ""},
		"links.Implements.from now also holds test":  {"from: [component]", "from: [component, test]"},
		"change_requests.independent is gone":        {"independent: true", "independent: false"},
		"no longer take in src/a.py":                 {"name: pump", "name: pump\nexclude: [src]"},
		"baselines.release is gone":                  {"baselines:\n  release:", "# release:"},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			tm := released(t, files{
				".tracemark.yaml": strict, "docs/dsn.md": "## DSN-1 Guard\n- Kind: a\n", "src/a.py": "# Implements: DSN-1\n",
			})
			tm.replace(".tracemark.yaml", c.old, c.replacement)
			expectText(t, tm.tag("v2").tag("v3").said(), want, "under v1 still holds")
			tm.typed(qa, "CR-1", "accepted", ".tracemark.yaml").must(tm.close("CR-1"))
			expect(t, "closed", tm.save(qa).violations(), "")
			expect(t, "and tagged", tm.tag("v4").tag("v5").violations(), "")
		})
	}
	tm := released(t, files{".tracemark.yaml": strict, "docs/dsn.md": "## DSN-1 Guard\n- Kind: a\n"})
	tm.write(files{".tracemark.yaml": strings.NewReplacer("built", "made", ", where: {Kind: [a, b]}", "", "release:", "main:").Replace(strict)})
	expect(t, "renamed, and asking for more", tm.violations(), "")
}

// Verifies: REQ-FROZEN
func TestATagAfterAMoveOfTheRootClearsNothing(t *testing.T) {
	t.Parallel()
	tm := released(t, nil)
	tm.write(files{"product/README": ""})
	tm.git("mv .tracemark.yaml docs changes product")
	moved := team{tm.tag("v2").at("product"), tm.day}
	expectText(t, moved.said(), "the root has moved since v1")
	moved.typed(qa, "CR-1", "accepted", ".tracemark.yaml").expectOpen("under a request", "request-open CR-1")
}

// Verifies: REQ-FROZEN
func TestAMergeOfReleaseLinesKeepsWhatEitherReleased(t *testing.T) {
	t.Parallel()
	lines := func() team {
		tm := released(t, nil)
		tm.git("checkout -q -b hotfix")
		tm.typed(qa, "CR-9", "accepted", "RC-1").replace("docs/risk.md", "limited.", "capped.\n- Change: CR-9")
		tm.must(tm.review("REQ-1", "DSN-1"))
		tm.must(tm.close("CR-9"))
		tm.tag("v1.1").git("checkout -q main")
		return tm.complete("999", "500", "CR-1").tag("v2")
	}
	tm := lines()
	tm.git("merge -q --no-commit -X ours hotfix")
	tm.save(dev).expectOpen("merged", "")
	tm.git("checkout -q hotfix -- docs/req.md")
	expect(t, "the other line's wording, afterwards", tm.violations(), "change-missing REQ-1")

	tm = lines()
	tm.git("merge -q --no-commit -X ours hotfix", "checkout -q hotfix -- docs/req.md")
	expect(t, "the other line's older wording, in the merge", tm.save(dev).violations(), "change-missing REQ-1")

	tm = lines()
	tm.git("merge -q --no-commit -s ours hotfix", "checkout -q hotfix -- changes")
	tm.save(dev).expectOpen("a fix that is not wanted here", "")
}

// Verifies: REQ-FROZEN
func TestACloneThatLacksTagsIsNotJudgedStrictly(t *testing.T) {
	t.Parallel()
	tm := released(t, nil).complete("999", "500", "CR-1").tag("v2")
	expectError(t, team{tm.clone("--no-tags ."), tm.day}.strictError(), "fetches no tags")
	tm.git("tag -d v1")
	expectError(t, tm.strictError(), "lacks v1")
	tm.replace(".tracemark.yaml", `"v*"`, `"v*", since: v2`)
	tm.must(tm.strictError())
}

// Verifies: REQ-FROZEN
func TestCodeCanBeFrozen(t *testing.T) {
	t.Parallel()
	tm := released(t, files{
		".tracemark.yaml": strings.Replace(releaseConfig, "covers: [", "covers: [component, test, ", 1),
		"src/a.py":        "# Implements: DSN-1\nMAX = 1\n",
		"tests/test_a.py": "LIMIT = 10\n\n# Verifies: REQ-1\ndef test_a():\n    assert 1\n\n# Verifies: REQ-2\ndef test_b():\n    assert 2\n",
	})
	tm.replace("src/a.py", "= 1", "= 2")
	tm.replace("tests/test_a.py", "assert 1", "assert True")
	tm.tag("v2").expectOpen("unlisted", "change-missing src/a.py | change-missing tests/test_a.py::test_a")
	tm.typed(qa, "CR-1", "accepted", "src/a.py, tests/test_a.py").tag("v3").replace("src/a.py", "= 2", "= 3")
	tm.must(tm.close("CR-1"))
	tm.save(qa).expectOpen("closed", "")
	tm.replace("src/a.py", "= 3", "= 4")
	tm.expectOpen("edited again", "change-missing src/a.py")
	tm.replace("src/a.py", "= 4", "= 2")
	tm.expectOpen("back to a wording that nobody signed", "request-open CR-1")
	tm.must(tm.close("CR-1"))
	tm.replace("tests/test_a.py", "LIMIT = 10", "LIMIT = 1000")
	tm.expectOpen("a limit outside the tests", "suspect tests/test_a.py tests/test_a.py")
}

// Verifies: REQ-SUSPECTS
func TestTextOutsideItemsMakesItsDocumentASuspect(t *testing.T) {
	t.Parallel()
	tm := released(t, files{"docs/req.md": rate + "\n## Limits\n\n| Name | Value |\n|-|-|\n| BOLUS | 5 mL |\n", "README.md": "Hello\n"})
	tm.replace("README.md", "Hello", "Welcome")
	tm.git("mv docs/req.md docs/srs.md")
	tm.tag("v2").expectOpen("renamed", "")
	tm.replace("docs/srs.md", "5 mL |", "50 mL |")
	tm.tag("v3").git("mv docs/srs.md docs/all.md")
	tm.expectOpen("changed, tagged and renamed", "suspect docs/all.md docs/all.md")
	tm.tag("v4").must(tm.review("docs/all.md"))
	tm.expectOpen("reviewed", "")
	tm.replace("docs/all.md", "50 mL |", "55 mL |")
	tm.expectOpen("changed again", "suspect docs/all.md docs/all.md")
}

// Verifies: REQ-SUSPECTS
func TestALinkCanHaveItsUpstreamEndAssessedAgain(t *testing.T) {
	t.Parallel()
	tm := released(t, files{".tracemark.yaml": strings.Replace(releaseConfig, "to: [control]", "to: [control], reassess: true", 1)})
	draft, err := tm.open(project.Options{}).Draft(project.DraftQuery{IDs: []string{"REQ-1"}, Title: "Slower"})
	tm.must(err)
	expect(t, "the draft", draft.Impact.Candidate, "RC-1 | REQ-1")
	expect(t, "the impact", tm.impact("REQ-1").Candidate, "RC-1 | REQ-1")
	expect(t, "the impact of both ends", tm.impact("REQ-1", "RC-1").Candidate, "RC-1 | REQ-1")
	tm.typed(qa, "CR-1", "accepted", "REQ-1").reword("999", "500", "CR-1").must(tm.review("DSN-1"))
	tm.tag("v2").expectOpen("tagged", "request-open CR-1 | suspect RC-1 REQ-1")
	expectError(t, tm.close("CR-1"), "RC-1")
	_, err = tm.open(project.Options{}).Review(project.ReviewQuery{IDs: []string{"RC-1"}, Decision: "updated", Reason: "Read"})
	expectError(t, err, "RC-1 has not changed")
}

// Verifies: REQ-SUSPECTS
func TestRenamingASuspectDoesNotClearIt(t *testing.T) {
	t.Parallel()
	tm := released(t, files{"src/a.py": "# Implements: DSN-1\n"})
	tm.typed(qa, "CR-1", "accepted", "REQ-1").reword("999", "500", "CR-1").tag("v2").git("mv src/a.py src/b.py")
	tm.replace("src/b.py", "DSN-1", "DSN-7")
	tm.replace("docs/dsn.md", "DSN-1", "DSN-7")
	tm.tag("v3").expectOpen("renamed", "request-open CR-1 | suspect DSN-7 REQ-1 | suspect src/b.py REQ-1")
}

// Verifies: REQ-SUSPECTS
func TestManyCausesCountAsOne(t *testing.T) {
	t.Parallel()
	const causes = 40
	requirements := func(word, cites string) (text string) {
		for i := 1; i <= causes; i++ {
			text += fmt.Sprintf("## REQ-%d\nIt shall %s.\n%s\n", i, word, cites)
		}
		return text + "## REQ-99\nIt shall rest.\n"
	}
	tm := released(t, files{"docs/req.md": requirements("go", ""), "docs/dsn.md": "## DSN-1\n- Satisfies: REQ-1 to REQ-40\n"})
	tm.typed(qa, "CR-1", "accepted", "REQ-1 to REQ-99").write(files{"docs/req.md": requirements("run", "- Change: CR-1")})
	tm.expectOpen("reworded", "request-open CR-1 | suspect DSN-1 all upstream")
	expectError(t, tm.close("CR-1"), "DSN-1")
	tm.must(tm.review("DSN-1"))
	tm.replace("docs/req.md", "rest.", "sleep.\n- Change: CR-1")
	tm.expectOpen("reviewed, and another item changed", "request-open CR-1")
	tm.replace("docs/req.md", "REQ-40\nIt shall run", "REQ-40\nIt shall fly")
	tm.expectOpen("the last cause changed again", "request-open CR-1 | suspect DSN-1 all upstream")
}

// Verifies: REQ-STYLES
func TestTheTableThatIsLaidOutForATypeDeclaresIt(t *testing.T) {
	t.Parallel()
	got := newRepo(t, files{
		".tracemark.yaml": "version: 1\ntypes: {hazard: {id: 'HAZ-\\d+'}}\n",
		"a.md": "| ID | Hazard |\n|-|-|\n| HAZ-1 | Burn |\n\n## Evaluation\n\n" +
			"| ID | Residual risk |\n|-|-|\n| HAZ-1 | A short touch does no lasting harm |\n",
	}).trace()
	expect(t, "title", []string{got.Items[0].Title}, "Burn")
}

// Verifies: REQ-FROZEN, REQ-EVIDENCE
func TestLoggingARunMakesNoSuspectOfAFrozenDocument(t *testing.T) {
	t.Parallel()
	const log = protocol + "\n## Log\n\n| ID | Date | Result |\n|-|-|-|\n| MT-1 | 2026-01-01 | passed |\n"
	tm := released(t, files{
		".tracemark.yaml": manualConfig + "baselines: {release: {tags: 'v*', covers: [manual]}}\n",
		"docs/risk.md":    "", "docs/req.md": alarm, "docs/mt.md": log,
	})
	tm.write(files{"docs/mt.md": log + "| MT-1 Loudness | 2026-01-05 | passed |\n"})
	tm.tag("v2").tag("v3").expectOpen("a row that also gives the title", "")
}
