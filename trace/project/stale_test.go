package project_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/project"
)

const (
	passingCase = `<testcase classname="tests.test_a" name="test_a"/>`
	stale       = "not-run stale-report"
)

func testedRepo(t *testing.T) repo {
	t.Helper()
	return newRepo(t, basic(files{
		"src/a.py": "MAX = 1\n", "src/limits.json": "{}", "tests/test_a.py": "# Verifies: REQ-1\ndef test_a(): pass\n",
	}))
}

func tiedTo(commit string) string {
	return `<testsuite><properties><property name="commit" value="` + commit + `"/></properties>` +
		passingCase + "</testsuite>"
}

// Verifies: REQ-EVIDENCE
func TestAReportCountsWhileTheCodeIsAsAtItsCommit(t *testing.T) {
	t.Parallel()
	for file, want := range map[string]string{
		"src/a.py": stale, "src/limits.json": stale, "src/new.py": stale,
		"src/README.md": "passed", "NOTES.txt": "passed", "tests/run.xml": "passed",
	} {
		r := testedRepo(t)
		report := tiedTo(r.commitOn("2026-01-01")[:10])
		r.write(files{file: "changed = 1\n"})
		r.write(files{"tests/run.xml": report})
		r.expectJudged(file+", uncommitted", "REQ-1", want, "tests/run.xml")
		r.commit().write(files{"tests/coverage.dat": "left by the run"})
		r.expectJudged(file, "REQ-1", want, "tests/run.xml")
		byFiles := r.open(project.Options{Results: []string{"tests/run.xml"}, FilesOnly: true})
		if got := judged(byFiles, "REQ-1"); got != "passed" {
			t.Errorf("%s, by the files alone: %s", file, got)
		}
	}
}

// Verifies: REQ-EVIDENCE
func TestWhatAStaleReportStillSays(t *testing.T) {
	t.Parallel()
	r := testedRepo(t)
	head := r.commitOn("2026-01-01")
	unknown := tiedTo(strings.Repeat("a", 40))
	r.write(files{
		"fresh.xml": tiedTo(head), "unknown.xml": unknown, "branch.xml": tiedTo("main"), "blank.xml": tiedTo(""),
		"failed.xml": strings.Replace(unknown, `"test_a"/>`, `"test_a"><failure/></testcase>`, 1),
	})
	for _, report := range []string{"unknown.xml", "branch.xml", "blank.xml"} {
		r.expectJudged(report, "REQ-1", stale, report)
	}
	r.expectJudged("beside a fresh one", "REQ-1", "passed stale-report", "unknown.xml", "fresh.xml")
	both := r.open(project.Options{Results: []string{"failed.xml", "fresh.xml"}})
	expectText(t, judged(both, "REQ-1"), "failed ", "test-failed")
}

// Verifies: REQ-EVIDENCE
func TestEachFormatGivesItsCommitAndItsTime(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{
		"go.mod": "module m\n", "tests/a_test.go": "package a\nfunc TestA(t *testing.T) {}",
		"tests/test_a.py": "def test_a(): pass\n", "tests/A.cs": "class A { [Fact] public void B() {} }",
	}))
	old := r.commitOn("2026-01-01")
	r.write(files{"src/a.py": "MAX = 2\n"})
	current := r.commitOn("2026-01-10")
	r.write(files{"NOTES.txt": "no code"})
	r.commitOn("2026-02-01")
	const comment = "\n<!-- commit: %s -->\n"
	for text, tie := range map[string]string{
		`<testsuite timestamp="%s">` + passingCase + `</testsuite>`: comment,
		`<TestRun><Times start="%s.1234567+01:00"/><Results><UnitTestResult testId="1" outcome="Passed"/></Results>` +
			`<TestDefinitions><UnitTest id="1"><TestMethod className="A" name="B"/></UnitTest>` +
			`</TestDefinitions></TestRun>`: comment,
		`{"Time":"%sZ","Action":"pass","Package":"m/tests","Test":"TestA"}` + "\n" +
			`{"Action":"pass","Package":"m/tests"}`: "\n" + `{"Action":"attr","Key":"commit","Value":"%s"}`,
	} {
		for report, want := range map[string]string{
			fmt.Sprintf(text, "2026-01-09T14:00:00"):              "untested",
			fmt.Sprintf(text, "2026-01-09T11:00:00"):              "untested stale-report",
			fmt.Sprintf(text+tie, "2026-01-01T00:00:00", current): "untested",
			fmt.Sprintf(text+tie, "2026-03-01T00:00:00", old):     "untested stale-report",
		} {
			r.write(files{"report": report})
			r.expectJudged(report, "REQ-1", want, "report")
		}
	}
}

// Verifies: REQ-EVIDENCE
func TestAReportWithNeitherSaysSo(t *testing.T) {
	t.Parallel()
	r := testedRepo(t).commit()
	r.write(files{"run.xml": `<testsuite timestamp="1970-01-01T00:00:00">` + passingCase + "</testsuite>"})
	r.expectJudged("it counts", "REQ-1", "passed", "run.xml")
	exported := r.open(project.Options{Results: []string{"run.xml"}}).Trace()
	expectText(t, noticesOf(exported.Header), "run.xml: not tied to a commit")
}

// Verifies: REQ-EVIDENCE, REQ-ACROSS
func TestEachMemberJudgesAReportByItsOwnHistory(t *testing.T) {
	t.Parallel()
	p := newProduct(t)
	a := p.add("a", "A", "## A-1 One\n", names("b"))
	b := p.add("b", "B", "## B-1 One\n", "")
	b.write(files{"tests/test_a.py": "# Verifies: B-1\ndef test_a(): pass\n"})
	ofB := b.commitOn("2026-01-01")
	a.write(files{"src/a.py": "MAX = 1\n"})
	ofA := a.commitOn("2026-02-01")
	for report, want := range map[string]string{
		tiedTo(ofB): "passed", tiedTo(ofA): stale,
		`<testsuite timestamp="2026-01-02T00:00:00">` + passingCase + "</testsuite>": "passed",
	} {
		a.write(files{"run.xml": report})
		if got := judged(a.across("run.xml"), "B-1"); got != want {
			t.Errorf("%s: %s", report, got)
		}
	}
}
