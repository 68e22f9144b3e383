package project_test

import (
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/project"
)

const (
	manualConfig = `version: 1
types:
  hazard: {id: 'HAZ-\d+'}
  requirement: {id: 'REQ-\d+'}
  design: {id: 'DSN-\d+'}
  manual: {id: 'MT-\d+'}
code: {components: ["src/**"], tests: ["tests/**"]}
links:
  Mitigates: {from: [requirement], to: [hazard]}
  Satisfies: {from: [design], to: [requirement, design]}
  Assumes: {from: [requirement], to: [hazard], assumption: true}
  Implements: {from: [component], to: [design]}
  Verifies: {from: [test, manual], to: [requirement, manual]}
`
	alarm    = "## REQ-1 Alarm\nIt shall reach 45 dBA.\n"
	protocol = "## MT-1 Loudness\nMeasure the alarm at 1 m.\n- Verifies: REQ-1\n"
	passed   = "- Result: passed (2026-01-02, build 41)\n"
	logHead  = "\n| ID | Tester | Result |\n|---|---|---|\n"
)

func manualRepo(tb testing.TB, more files) repo {
	tb.Helper()
	all := files{".tracemark.yaml": manualConfig, "docs/req.md": alarm, "docs/mt.md": protocol + passed}
	maps.Copy(all, more)
	return newRepo(tb, all)
}

// judged gives an item's verdict, followed by the code of each finding.
func judged(p *project.Project, id string) string {
	exported := p.Trace()
	var parts []string
	for _, v := range exported.Verdicts {
		if v.ID == id {
			parts = append(parts, string(v.Verdict))
		}
	}
	for _, f := range exported.Findings {
		parts = append(parts, string(f.Code))
	}
	return strings.Join(parts, " ")
}

func (r repo) expectJudged(what, id, want string, results ...string) {
	r.t.Helper()
	if got := judged(r.open(project.Options{Results: results}), id); got != want {
		r.t.Errorf("%s: %s is %q, want %q", what, id, got, want)
	}
}

// Verifies: REQ-EVIDENCE
func TestAnItemWithoutItsOwnTestIsPartial(t *testing.T) {
	t.Parallel()
	const tested = alarm + "- Mitigates: HAZ-1\n\n## HAZ-1 Unheard\n"
	for more, want := range map[string]string{
		"":                                 "passed",
		"## REQ-2 B\n- Mitigates: HAZ-1\n": "partial",
		"## REQ-2 B\n- Assumes: HAZ-1\n":   "passed",
		"## REQ-2 B\n- Mitigates: HAZ-1\n- Status: withdrawn\n": "passed",
		"## DSN-1 B\n- Satisfies: REQ-1\n":                      "passed",
		"## REQ-2 B\n- Mitigates: HAZ-1\n## DSN-1 C\n- Satisfies: REQ-2, DSN-2\n- Result: passed\n" +
			"## DSN-2 D\n- Satisfies: DSN-1\n": "passed cycle",
	} {
		manualRepo(t, files{"docs/req.md": tested + more}).expectJudged(more, "HAZ-1", want)
	}
}

// Verifies: REQ-EVIDENCE
func TestWhatIsJudgedWithNoReport(t *testing.T) {
	t.Parallel()
	const automated = "# Verifies: %s\ndef test_a(): pass\n"
	for what, c := range map[string]struct {
		files
		want string
	}{
		"a failure":         {files{"docs/mt.md": protocol + "- Result: failed\n"}, "failed test-failed"},
		"no result":         {files{"docs/mt.md": protocol}, "not-run test-not-run"},
		"an automated test": {files{"tests/test_a.py": fmt.Sprintf(automated, "REQ-1")}, "not-run"},
		"an implemented specification": {
			files{"docs/mt.md": protocol, "tests/test_a.py": fmt.Sprintf(automated, "MT-1")}, ""},
		"a plan": {files{"docs/mt.md": protocol + "## MT-2 Case\n- Verifies: MT-1\n" + passed}, "passed"},
		"a link of tests": {files{
			".tracemark.yaml": strings.Replace(manualConfig,
				"Verifies: {from: [test, manual], to: [requirement, manual]",
				"Checks: {from: [test, manual], to: [requirement]", 1),
			"docs/mt.md": "## MT-1 A\n- Checks: REQ-1\n"}, "not-run test-not-run"},
		"a link of everything": {files{
			".tracemark.yaml": manualConfig + "  Traces: {from: [test, component, design], to: [requirement]}\n",
			"docs/mt.md":      "## DSN-1 A\n- Traces: REQ-1\n"}, ""},
		"a matrix": {files{"docs/mt.md": "| ID | Result |\n|---|---|\n| REQ-1 | passed |\n"}, ""},
	} {
		manualRepo(t, c.files).expectJudged(what, "REQ-1", c.want)
	}
}

// Verifies: REQ-EVIDENCE
func TestTheLastRowOfALogDecides(t *testing.T) {
	t.Parallel()
	const failed = "failed test-failed"
	for log, want := range map[string]string{
		logHead + "| MT-1 | qa | failed |\n":                                                             failed,
		logHead + "| MT-1 | qa | failed |\n| MT-1 | qa | passed |\n":                                     "passed",
		logHead + "| MT-1 | qa | passed |\n| MT-1 | it should be louder | failed |\n":                    failed,
		"| Date | Test | Outcome |\n|-|-|-|\n| 2026-02-02 | MT-1 | fail |\n| 2026-02-01 | MT-1 | ok |\n": failed,
		"| Requirement | Test | Result |\n|-|-|-|\n| REQ-1 | MT-1 | passed |\n":                          "passed",
		"| ID | Step | Result |\n|-|-|-|\n| MT-1 | 1 | failed |\n| MT-1 | 2 | passed |\n":                failed,
	} {
		manualRepo(t, files{"docs/mt.md": protocol, "docs/log.md": log}).commit().expectJudged(log, "REQ-1", want)
	}
	for table, want := range map[string]string{
		"| Build | Result |\n|-|-|\n| 41 | failed |\n| 42 | passed |\n": "passed",
		"| Step | Result |\n|-|-|\n| 1 | failed |\n| 2 | passed |\n":    failed,
	} {
		manualRepo(t, files{"docs/mt.md": protocol + "\n" + table}).commit().expectJudged(table, "REQ-1", want)
	}
}

// Verifies: REQ-EVIDENCE
func TestHistorySaysWhichRunWasWrittenLast(t *testing.T) {
	t.Parallel()
	r := manualRepo(t, nil).commit()
	r.write(files{"docs/a-log.md": logHead + "| MT-1 | qa | failed |\n"})
	r.commit().expectJudged("a later row", "MT-1", "failed test-failed")
	r.replace("docs/mt.md", "build 41", "build 42")
	r.expectJudged("a later Result", "MT-1", "passed")
	r.commit().replace("docs/a-log.md", "failed |\n", "failed |\n| MT-1 | qa | passed |\n| MT-1 | qa | failed |\n")
	r.commit().expectJudged("the same failure again", "MT-1", "failed test-failed")
}

// Verifies: REQ-EVIDENCE
func TestAPassLapsesWhenWhatItTestedChanges(t *testing.T) {
	t.Parallel()
	const lapsed = "not-run result-lapsed"
	rewritten := strings.Replace(protocol, "1 m", "3 m", 1)
	for what, c := range map[string]struct {
		files
		want string
	}{
		"the protocol":    {files{"docs/mt.md": rewritten + passed}, lapsed},
		"the requirement": {files{"docs/req.md": strings.Replace(alarm, "45", "65", 1)}, lapsed},
		"a new run too":   {files{"docs/mt.md": rewritten + "- Result: passed (build 42)\n"}, "passed"},
		"a logged run":    {files{"docs/mt.md": rewritten + passed + logHead + "| MT-1 | qa | passed |\n"}, "passed"},
		"a restyled run":  {files{"docs/mt.md": rewritten + "- **Result:** Passed, 2026-01-02,\n  build 41\n"}, lapsed},
		"a moved edit":    {files{"docs/mt.md": "", "other/new.md": rewritten + passed}, lapsed},
		"a move":          {files{"docs/mt.md": alarm, "docs/req.md": "# Tests\n\n" + protocol + passed}, "passed"},
		"wrapping":        {files{"docs/req.md": strings.Replace(alarm, " reach", "\nreach", 1)}, "passed"},
		"a Change field":  {files{"docs/req.md": alarm + "- Change: CR-1\n"}, "passed"},
		"a neighbour":     {files{"docs/req.md": alarm + "\n## REQ-2 Other\n"}, "passed"},
	} {
		r := manualRepo(t, nil).commit()
		r.write(c.files)
		r.expectJudged(what+", uncommitted", "REQ-1", c.want)
		r.commit().commit().expectJudged(what, "REQ-1", c.want)
		if got := judged(r.open(project.Options{FilesOnly: true}), "REQ-1"); got != "passed" {
			t.Errorf("%s, by the files alone: %s", what, got)
		}
	}
}

// Verifies: REQ-EVIDENCE
func TestAFieldThatRulesSelectByLapsesNoPass(t *testing.T) {
	t.Parallel()
	const rule = "rules: [{name: tested, type: requirement, needs: Verifies, where: {Verify-by: test}}]\n"
	r := manualRepo(t, nil).commit()
	r.write(files{".tracemark.yaml": manualConfig + rule, "docs/req.md": alarm + "- **Verify-by:** test\n"})
	r.expectJudged("the field of the rule", "REQ-1", "passed")
	r.write(files{"docs/req.md": alarm + "- Verify-by: test\n- Distance: 3 m\n"})
	r.expectJudged("another field", "REQ-1", "not-run result-lapsed")
}

// Verifies: REQ-EVIDENCE
func TestAMergeHidesNoEdit(t *testing.T) {
	t.Parallel()
	for _, editedOn := range []string{"main", "side"} {
		r := manualRepo(t, nil).commit()
		r.git("checkout -q -b side")
		r.replace("docs/mt.md", "build 41", "build 42")
		r.commit().git("checkout -q " + editedOn)
		r.replace("docs/req.md", "45", "65")
		r.commit().git("checkout -q main", "merge -q --no-ff --no-edit side")
		r.expectJudged("edited on "+editedOn, "REQ-1", "not-run result-lapsed")
	}
}

// Verifies: REQ-EVIDENCE
func TestAShallowCloneCountsOnlyThePassesThatItCanDate(t *testing.T) {
	t.Parallel()
	r := manualRepo(t, nil).commit().commit()
	clone := r.clone("--depth 1 file://" + r.dir)
	clone.expectJudged("written before the cut", "REQ-1", "not-run result-lapsed")
	clone.replace("docs/mt.md", "build 41", "build 42")
	clone.commit().expectJudged("written after it", "REQ-1", "passed")
}

// Verifies: REQ-EVIDENCE, REQ-FROZEN
func TestARunIsNoPartOfAFrozenItem(t *testing.T) {
	t.Parallel()
	const row = "| ID | Action | Verifies | Result | Date |\n|-|-|-|-|-|\n| MT-1 | %s | REQ-1 | %s | %s |\n"
	const steps = protocol + "\n| Test | Result |\n|-|-|\n| %s | %s |\n"
	for _, c := range []struct {
		before, after string
		isEdit        bool
	}{
		{protocol, protocol + passed, false},
		{protocol + passed, protocol + "- Result: failed (the alarm\n  was faint)\n- Tester: Jo\n", false},
		{protocol, protocol + "\n### Result\n\npassed\n", false},
		{protocol, protocol + "\n### Runs\n" + logHead + "| MT-1 | qa | passed |\n", false},
		{fmt.Sprintf(row, "Listen", "", ""), fmt.Sprintf(row, "Listen", "passed (build 42)", "2026-01-02"), false},
		{fmt.Sprintf(row, "Listen", "ok", ""), fmt.Sprintf(row, "Look", "ok", ""), true},
		{fmt.Sprintf(steps, "Listen", "") + passed, fmt.Sprintf(steps, "Listen", "ok") + passed, false},
		{fmt.Sprintf(steps, "Listen", "ok"), fmt.Sprintf(steps, "Look", "ok") + passed, true},
		{"## MT-1 A\n| Field | Value |\n|-|-|\n| Verifies | REQ-1 |\n",
			"## MT-1 A\n| Field | Value |\n|-|-|\n| Result | passed |\n| Verifies | REQ-1 |\n", false},
		{protocol + passed, protocol + passed + "\nThen at 3 m.\n", true},
		{protocol + "- Result: the pump stops\n", protocol + "- Result: the pump runs\n", true},
	} {
		r := manualRepo(t, files{
			".tracemark.yaml": manualConfig + "baselines: {release: {tags: v*, covers: [manual]}}\n",
			"docs/mt.md":      c.before,
		})
		r.commit().git("tag v1")
		r.commit().write(files{"docs/mt.md": c.after})
		if got := slices.Contains(findingsOf(r.trace().Findings), "change-missing MT-1"); got != c.isEdit {
			t.Errorf("needs a request is %v for:\n%s", got, c.after)
		}
	}
}

// Verifies: REQ-EVIDENCE, REQ-SUSPECTS
func TestAReviewOutlastsANewRunAndAnUpgrade(t *testing.T) {
	t.Parallel()
	r := manualRepo(t, files{
		".tracemark.yaml": manualConfig + "baselines: {release: {tags: v*, covers: [requirement]}}\n",
	})
	r.commit().git("tag v1")
	r.commit().replace("docs/req.md", "45", "65")
	review := func(digest string) files {
		return files{".tracemark/reviews.jsonl": `{"schema":"tracemark.reviews/1"}` + "\n" +
			`{"item":"MT-1","cause":"REQ-1","decision":"no-impact","reason":"r","by":"qa","date":"2026-01-02",` +
			`"item_digest":"` + digest + `",` +
			`"cause_digest":"sha256:1b60286904da81795b0e8aef875a34a830048449f5c8bfea09086b68dc4a6721"}`}
	}
	isSuspect := func() bool { return slices.Contains(findingsOf(r.trace().Findings), "suspect MT-1") }
	// As an earlier release wrote it, with the result in the digest.
	r.write(review("sha256:306e9e3b9038b5e4cd3db007d71ab141b5214ed6b09ab5d66bdaf44538d82cc6"))
	if isSuspect() {
		t.Error("a review by an earlier release has lapsed")
	}
	r.write(review("sha256:f8d747331d30f219ca3d60aa45c08e852d7d5ab99ce7b2255b74b6bb18c9d881"))
	r.replace("docs/mt.md", "build 41", "build 42")
	if isSuspect() {
		t.Error("a new run has lapsed a review")
	}
	r.replace("docs/mt.md", "1 m", "3 m")
	if !isSuspect() {
		t.Error("a review outlasts an edit")
	}
}

// Verifies: REQ-EVIDENCE, REQ-ACROSS
func TestAPassLapsesWhenASiblingChangesWhatItVerifies(t *testing.T) {
	t.Parallel()
	p := newProduct(t)
	a := p.add("a", "A", "## A-1 Test\nRefines: B-1\nResult: passed\n", names("b"))
	b := p.add("b", "B", "## B-1 Alarm\nIt shall ring.\n", "")
	b.commitOn("2026-01-01")
	a.commitOn("2026-01-02")
	if got := judged(a.across(), "B-1"); got != "passed" {
		t.Errorf("before: %s", got)
	}
	b.replace("docs/a.md", "ring", "flash")
	b.commitOn("2026-01-03")
	if got := judged(a.across(), "B-1"); got != "not-run result-lapsed" {
		t.Errorf("after: %s", got)
	}
}

// commitOn commits at noon of a day, and returns the hash.
func (r repo) commitOn(day string) string {
	r.t.Helper()
	r.git("init -q -b main", "add -A")
	cmd := exec.Command("git", "commit", "-q", "--allow-empty", "-m", day)
	cmd.Dir = r.dir
	cmd.Env = append(cmd.Environ(), "GIT_COMMITTER_DATE="+day+"T12:00:00Z")
	r.must(cmd.Run())
	return r.git("rev-parse HEAD")
}

func TestAManualTestThatARevisionHadNotRunIsNotNew(t *testing.T) {
	t.Parallel()
	check, err := manualRepo(t, files{"docs/mt.md": protocol}).commit().check(project.CheckQuery{NewSince: "HEAD"})
	if err != nil || len(check.Findings) != 1 || !check.Findings[0].Known {
		t.Errorf("got %+v, %v", check, err)
	}
}

// BenchmarkManualTestsOverLongHistory has 1,000 tests in one file, of which each of 2,000 commits runs one.
func BenchmarkManualTestsOverLongHistory(b *testing.B) {
	const tests = 1000
	var requirements, stream strings.Builder
	builds := make([]int, tests)
	for i := range tests {
		fmt.Fprintf(&requirements, "## REQ-%d Alarm\nIt shall reach %[1]d dBA.\n\n", i)
	}
	add := func(path, text string) { fmt.Fprintf(&stream, "M 644 inline %s\ndata %d\n%s\n", path, len(text), text) }
	for commit := range 2 * tests {
		builds[commit%(tests/2)+commit/(3*tests/2)*tests/2] = commit
		var protocols strings.Builder
		for i, build := range builds {
			fmt.Fprintf(&protocols,
				"## MT-%d Test\nMeasure it.\n- Verifies: REQ-%[1]d\n- Result: passed (build %d)\n\n", i, build)
		}
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter T <t@example.invalid> %d +0000\ndata 0\n", 1e9+commit)
		add("docs/mt.md", "---\ntitle: Protocols\n---\n"+protocols.String())
		if commit == 0 {
			add(".tracemark.yaml", manualConfig)
			add("docs/req.md", requirements.String())
			add("docs/old.md", "## MT-1000 Never repeated\n- Verifies: REQ-1\n"+passed)
		}
	}
	r := newRepo(b, nil)
	r.git("init -q -b main")
	cmd := exec.Command("git", "fast-import", "--quiet")
	cmd.Dir = r.dir
	cmd.Stdin = strings.NewReader(stream.String())
	r.must(cmd.Run())
	r.git("reset -q --hard")
	for b.Loop() {
		r.expectJudged("at the end", "REQ-1", "passed")
	}
}
