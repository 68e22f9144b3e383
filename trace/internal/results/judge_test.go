package results_test

import (
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace"
)

func linkedTest(name, target string) string {
	return "import os\n\n# Verifies: " + target + "\ndef " + name + "(): pass\n"
}

func TestVerdictsClimbOrdinaryLinks(t *testing.T) {
	g := files{
		"spec.md": "## REQ-1: A\n## REQ-2: B\n## REQ-3: C\n## REQ-4: D\n## REQ-5: E\n" +
			"## DSN-1: F\nSatisfies: REQ-1, DSN-2\n\nAssumes: REQ-2\n## DSN-2: G\nSatisfies: DSN-1\n",
		"test_a.py": linkedTest("test_fails", "DSN-1") + linkedTest("test_passes", "REQ-1, REQ-2, REQ-3, REQ-4") +
			linkedTest("test_skips", "REQ-3, REQ-4") + linkedTest("test_absent", "REQ-4") + "\n\ndef test_unlinked(): pass\n",
	}.scan(t)
	first := suite(fail("test_a", "test_fails"), pass("test_a", "test_passes"), fail("test_a", "test_unlinked"))
	second := suite(pass("test_a", "test_fails"), `<testcase classname="test_a" name="test_skips"><skipped/></testcase>`)
	const want = `
		failed test_a.py::test_fails
		passed test_a.py::test_passes
		skipped test_a.py::test_skips
		not-run test_a.py::test_absent
		failed test_a.py::test_unlinked
		failed DSN-1
		failed DSN-2
		failed REQ-1
		passed REQ-2
		skipped REQ-3
		not-run REQ-4
		untested REQ-5
		violation test-failed test_a.py::test_fails
		gap test-not-run test_a.py::test_absent`
	expect(t, judge(t, g, first, second), want)
	expect(t, judge(t, g, second, first), want)
}

func TestWhatCarriesNoVerdict(t *testing.T) {
	result := func(value string) []trace.Field { return []trace.Field{{Name: "Result", Value: value}} }
	g := trace.NewGraph([]*trace.Item{
		{ID: "MT-1", Type: "manual", Fields: result("passed")},
		{ID: "MT-2", Type: "manual", Fields: result("failed"), Withdrawn: true},
		{ID: "DSN-1", Type: "design", Withdrawn: true},
		{ID: "REQ-1", Type: "requirement"},
		{ID: "AGR-1", Type: "agreement", External: true},
		{ID: "AGR-2", Type: trace.TypeUnknown},
		{ID: "test_a.py::test_x", Path: "test_a.py", Type: trace.TypeTest, Repo: "sibling"},
	}, []*trace.Link{
		{From: "MT-1", To: "REQ-1", Outdated: true},
		{From: "MT-1", To: "DSN-1"},
		{From: "MT-1", To: "AGR-1"},
		{From: "DSN-1", To: "REQ-1"},
		{From: "MT-2", To: "REQ-1"},
		{From: "test_a.py::test_x", FromRepo: "sibling", To: "REQ-1"},
	})
	expect(t, judge(t, g), "passed MT-1 (typed)\nuntested MT-2\npassed DSN-1 (typed)\nuntested REQ-1\npassed AGR-1 (typed)")
}

func TestResultField(t *testing.T) {
	const (
		failed  = "failed MT-2 (typed)\nfailed REQ-1 (typed)\nviolation test-failed MT-2"
		passed  = "passed MT-2 (typed)\npassed REQ-1 (typed)"
		notRun  = "not-run MT-2 (typed)\nnot-run REQ-1 (typed)\ngap test-not-run MT-2"
		unknown = "not-run MT-2 (typed)\nnot-run REQ-1 (typed)\ngap unknown-result MT-2"
	)
	for field, want := range map[string]string{
		"result: PASS":                    passed,
		"Result: **Passed** (JS)":         passed,
		"Result: passed on 2026-03-01":    passed,
		"Result: Fail - see the log":      failed,
		"Result: pass\nResult: fail":      failed,
		"Result: N/A":                     "skipped MT-2 (typed)\nskipped REQ-1 (typed)",
		"Result: not-run":                 notRun,
		"Result:":                         notRun,
		"Result: pass/fail":               unknown,
		"Result: passed with deviations":  unknown,
		"Result: passed, but step 3 hung": unknown,
		"":                                "not-run MT-2\nnot-run REQ-1\ngap test-not-run MT-2",
	} {
		t.Run(field, func(t *testing.T) {
			g := files{"spec.md": "## REQ-1: A\n## MT-1: B\nVerifies: REQ-1\nResult: passed\n## MT-2: C\nVerifies: REQ-1\n" + field + "\n"}.scan(t)
			expect(t, judge(t, g), "passed MT-1 (typed)\n"+want)
		})
	}
}

func TestOneInspectedItemLeavesTestedOnesAlone(t *testing.T) {
	g := files{"spec.md": "## REQ-1: A\nResult: passed\n## REQ-2: B\n## REQ-3: C\n", "test_a.py": linkedTest("test_x", "REQ-2")}.scan(t)
	expect(t, judge(t, g, suite(pass("test_a", "test_x"))), "passed REQ-1 (typed)\npassed REQ-2\nnot-run REQ-3\npassed test_a.py::test_x")
}

func TestFilesLinkedAsAWhole(t *testing.T) {
	g := files{
		"spec.md":             "## REQ-1: A\n",
		"test_a.py":           "# Verifies: REQ-1\n\nimport os\n\ndef test_x(): pass\ndef test_y(): pass\n",
		"test_b.py":           "# Verifies: REQ-1\n\nimport os\n\n" + pythonTest,
		"spec/a_spec.rb":      "# Verifies: REQ-1\n",
		"spec/b_spec.rb":      "# Verifies: REQ-1\n",
		"src/com/ATest.scala": "// Verifies: REQ-1\n",
	}.scan(t)
	expect(t, judge(t, g, suite(
		pass("test_a", "test_x"), pass("test_b", "test_x"), fail("test_b.TestHeir", "test_inherited"),
		`<testcase classname="spec.a_spec" name="works" file="./spec/a_spec.rb"/>`, pass("com.ATest", "works"),
	)), `
		passed test_a.py::test_x
		not-run test_a.py::test_y
		not-run test_a.py
		failed test_b.py::test_x
		failed test_b.py
		passed spec/a_spec.rb
		not-run spec/b_spec.rb
		passed src/com/ATest.scala
		failed REQ-1
		gap test-not-run test_a.py
		violation test-failed test_b.py
		gap test-not-run spec/b_spec.rb
		unmatched failed test_b.TestHeir::test_inherited []`)
}

func TestFindingNamesItsPlaceAndCase(t *testing.T) {
	g := files{"spec.md": "## REQ-1: A\n", "a/test_a.py": linkedTest("test_x", "REQ-1"), "b/test_a.py": pythonTest}.scan(t)
	findings := judge(t, g, suite(fail("test_a", "test_x[2]"))).Findings
	const want = `report1 gives "test_a::test_x[2]" as failed, which may be any of 2 tests`
	if len(findings) != 3 || findings[0].Path != "a/test_a.py" || findings[0].Line != 4 || !strings.HasSuffix(findings[0].Message, want) {
		t.Errorf("got %+v, want three findings, the first at a/test_a.py:4 and ending %s", findings, want)
	}
}
