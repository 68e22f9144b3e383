package project_test

import (
	"fmt"
	"testing"

	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// Verifies: REQ-EVIDENCE
func TestAPackageOfAnotherModuleGivesNoEvidence(t *testing.T) {
	t.Parallel()
	for module, want := range map[string]string{"example.test/shop": "passed", "example.test/other": "not-run"} {
		r := newRepo(t, basic(files{
			"go.mod":          "module example.test/shop\n",
			"tests/a_test.go": "package a\n// Verifies: REQ-1\nfunc TestA(t *testing.T) {}",
			"go.json": fmt.Sprintf(`{"Action":"run","Package":"%[1]s/tests","Test":"TestA"}
{"Action":"pass","Package":"%[1]s/tests","Test":"TestA"}
{"Action":"pass","Package":"%[1]s/tests"}`, module),
		}))
		p := r.open(project.Options{Results: []string{"go.json"}, Provenance: true})
		impact, err := p.Impact(project.ImpactQuery{IDs: []string{"REQ-1"}})
		r.must(err)
		expect(t, module, describe(impact.Verdicts, func(v report.Verdict) string { return v.ID + " " + string(v.Verdict) }),
			"REQ-1 "+want+" | tests/a_test.go::TestA "+want)
		expectText(t, fmt.Sprint(impact.Provenance.Results), "go.json sha256:")
		checked, err := p.Check(project.CheckQuery{Strict: true})
		r.must(err)
		if checked.Passed != (want == "passed") {
			t.Errorf("%s: passed is %v", module, checked.Passed)
		}
	}
}

// Verifies: REQ-EVIDENCE
func TestAFailedRunOfAnInheritedTestFailsIt(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{
		"tests/test_a.py": "class TestB:\n    def test_a(self): pass\n    def test_j(self): 'Verifies: REQ-1'\nclass TestC(TestB): pass",
		"junit.xml": `<testsuite><testcase classname="tests.test_a.TestB" name="test_j"/>
<testcase classname="tests.test_a.TestC" name="test_j"><failure/></testcase></testsuite>`,
	}))
	expect(t, "findings", findingsOf(r.open(project.Options{Results: []string{"junit.xml"}}).Trace().Findings), `
		unmatched-failure tests.test_a.TestC::test_j
		test-failed tests/test_a.py::TestB::test_a
		test-failed tests/test_a.py::TestB::test_j`)
}

func TestAFailedTestIsNewSinceAnyRevision(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{
		"tests/test_a.py": "# Verifies: REQ-1\ndef test_a(): pass\n",
		"junit.xml":       `<testsuite><testcase classname="tests.test_a" name="test_a"><failure/></testcase></testsuite>`,
	})).commit()
	check, err := r.open(project.Options{Results: []string{"junit.xml"}}).Check(project.CheckQuery{Strict: true, NewSince: "HEAD"})
	r.must(err)
	expect(t, "findings", findingsOf(check.Findings), "test-failed tests/test_a.py::test_a")
	if check.Passed {
		t.Error("a failure in today's report passes as one that the revision had")
	}
}
