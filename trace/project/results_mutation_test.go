package project_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/project"
)

// This is the mutation test of results that docs/validation.md describes.

const runnerSamples = "../internal/results/testdata/"

// runner is a real report, and the way in which its runner writes what can go wrong.
type runner struct {
	report, project string
	form            reportForm
	// failure and skip go inside a case. hook is a case of its own.
	failure, skip, hook string
}

// reportForm finds and changes the cases in one format of report.
type reportForm struct {
	// cases matches each case, and bad one that did not pass.
	cases, bad *regexp.Regexp
	// clean takes out what else says that a run failed, and mark gives a passed case another outcome.
	clean func(report string) string
	mark  func(passed, outcome string) string
	// tie is the line that names a report's commit.
	tie string
}

const xmlTie = "<!-- commit: %s -->\n"

func junitForm() reportForm {
	const start = `<testcase(?:[^>"]|"[^"]*")*?`
	totals := regexp.MustCompile(` (tests|failures|errors)="\d+"`)
	return reportForm{
		tie:   xmlTie,
		cases: regexp.MustCompile(`(?s)` + start + `(?:/>|>.*?</testcase>)`),
		bad:   regexp.MustCompile(`<(failure|error|skipped|flaky|rerun)|status="notrun"`),
		clean: func(report string) string { return totals.ReplaceAllString(report, "") },
		mark: func(passed, outcome string) string {
			if head, isEmpty := strings.CutSuffix(passed, "/>"); isEmpty {
				passed = head + "></testcase>"
			}
			return strings.TrimSuffix(passed, "</testcase>") + outcome + "</testcase>"
		},
	}
}

func trxForm() reportForm {
	// The rows of a test stay, without the result around them.
	summaries := regexp.MustCompile(`</?InnerResults>|<UnitTestResult[^>]*[^/]>|</UnitTestResult>|(?s:<ResultSummary.*)`)
	return reportForm{
		tie:   xmlTie,
		cases: regexp.MustCompile(`<UnitTestResult[^>]*/>`),
		bad:   regexp.MustCompile(`outcome="[^P]`),
		clean: func(report string) string { return summaries.ReplaceAllString(report, "") + "</TestRun>" },
		mark:  func(passed, outcome string) string { return strings.Replace(passed, "Passed", outcome, 1) },
	}
}

func goForm() reportForm {
	starts := regexp.MustCompile(`.*"Action":"(run|output)".*\n`)
	return reportForm{
		tie:   `{"Action":"attr","Key":"commit","Value":"%s"}` + "\n",
		cases: regexp.MustCompile(`.*"Action":"(pass|fail|skip)".*"Test":.*\n`),
		bad:   regexp.MustCompile(`"Action":"(fail|skip)"`),
		clean: func(report string) string {
			return strings.ReplaceAll(starts.ReplaceAllString(report, ""), `"Action":"fail"`, `"Action":"pass"`)
		},
		mark: func(passed, outcome string) string { return strings.Replace(passed, "pass", outcome, 1) },
	}
}

func runners() []runner {
	const (
		failure = `<failure message="no"/>`
		skip    = `<skipped/>`
	)
	hook := func(class, name string) string {
		return fmt.Sprintf(`<testcase classname="%s" name="%s">%s</testcase>`, class, name, failure)
	}
	junit := junitForm()
	const jestHook = " Test execution failure: could be caused by test hooks like &apos;afterAll&apos;."
	const mochaHook = "&quot;after all&quot; hook"
	return []runner{
		{"pytest.xml", "python", junit, `<error message="teardown"/>`, `<skipped type="pytest.xfail"/>`, hook("", "tests.unit")},
		{"pytest-xunit1.xml", "python", junit, failure, `<skipped type="pytest.skip"/>`, hook("pytest", "internal")},
		{"gotestsum.xml", "go", junit, failure, skip, hook("", "TestMain")},
		{"vitest.xml", "javascript", junit, failure, skip, hook("tests/dose.test.js", "dose")},
		{"jest.xml", "javascript", junit, failure, skip, hook(jestHook, jestHook)},
		{"mocha-xunit.xml", "javascript", junit, "<failure>&#x1B;[31mno</failure>", skip, hook("dose", mochaHook)},
		{"mocha-junit.xml", "javascript", junit, failure, skip, hook(mochaHook, "dose "+mochaHook)},
		{"googletest.xml", "googletest", junit, failure, skip, hook("", "")},
		{"catch2.xml", "catch2", junit, failure, skip, "<error/>"},
		{"catch2-v3.xml", "catch2", junit, "<error/>", skip, "<error/>"},
		{"junit5.xml", "java", junit, "<flakyFailure/>", skip, hook("com.example.pump.DoseTest", "classMethod")},
		{"nextest.xml", "rust", junit, "<flakyFailure/>", skip, hook("@setup-script:rig", "rig")},
		{"dotnet.trx", "dotnet", trxForm(), "Failed", "NotExecuted", `<UnitTestResult testName="[ClassCleanup]" outcome="Failed"/>`},
		{
			"go-test.json", "go", goForm(), "fail", "skip",
			`{"Action":"fail","Package":"example.com/pump/rig"}` + "\n",
		},
	}
}

// resultDamage returns a damaged report, given the green one and one of its cases.
type resultDamage struct {
	name  string
	apply func(r *resultsTrial, passed string) string
}

func resultDamages() []resultDamage {
	return []resultDamage{
		{"a failure", func(r *resultsTrial, passed string) string { return r.with(passed, r.form.mark(passed, r.failure)) }},
		{"a skip", func(r *resultsTrial, passed string) string { return r.with(passed, r.form.mark(passed, r.skip)) }},
		{"a failed try", func(r *resultsTrial, passed string) string {
			return r.with(passed, r.form.mark(passed, r.failure)+passed)
		}},
		{"a failed hook", func(r *resultsTrial, passed string) string { return r.with(passed, passed+r.hook) }},
		{"a missing case", (*resultsTrial).withoutTestOf},
		{"an old report", func(r *resultsTrial, _ string) string { return r.with(r.commitNow, r.commitBefore) }},
	}
}

// Verifies: REQ-EVIDENCE, REQ-VALIDATION
func TestNoDamagedResultPasses(t *testing.T) {
	t.Parallel()
	for i, runner := range runners() {
		t.Run(runner.report, func(t *testing.T) {
			t.Parallel()
			r := newResultsTrial(t, runner)
			random := rand.New(rand.NewPCG(*mutationSeed, uint64(i)))
			for _, damage := range resultDamages() {
				cases := r.form.cases.FindAllString(r.green, -1)
				random.Shuffle(len(cases), func(a, b int) { cases[a], cases[b] = cases[b], cases[a] })
				if *mutationDepth > 0 {
					cases = cases[:min(len(cases), *mutationDepth)]
				}
				for _, passed := range cases {
					if r.passes(damage.apply(r, passed)) {
						t.Errorf("false pass: %s at %s", damage.name, passed)
					}
				}
			}
		})
	}
}

// resultsTrial is a project with a green report, in which every test that passed is linked.
type resultsTrial struct {
	repo
	runner
	memory *project.Memory
	green  string
	// The tests were edited between these two commits.
	commitBefore, commitNow string
}

func newResultsTrial(t *testing.T, runner runner) *resultsTrial {
	t.Helper()
	r := &resultsTrial{runner: runner, memory: &project.Memory{}}
	r.repo = newRepo(t, files{
		".tracemark.yaml": "version: 1\ntypes: {requirement: {id: 'REQ-\\d+'}}\ncode: {tests: ['**']}\n" +
			"links: {Verifies: {from: [test], to: [requirement]}}\n" +
			"rules: [{name: verified, type: requirement, needs: Verifies}]\nexclude: [report]\n",
		".gitignore": "report\n",
		"spec.md":    "## REQ-1: Limit\nThe pump shall limit the dose.\n",
	})
	r.must(os.CopyFS(r.dir, os.DirFS(runnerSamples+runner.project)))
	sample, err := os.ReadFile(runnerSamples + "reports/" + runner.report)
	r.must(err)
	r.green = r.form.clean(r.form.cases.ReplaceAllStringFunc(string(sample), func(c string) string {
		if r.form.bad.MatchString(c) {
			return ""
		}
		return c
	}))
	passed := r.passedIn(r.green)
	r.commitBefore = r.commit().git("rev-parse HEAD")
	r.link(passed)
	r.commitNow = r.commit().git("rev-parse HEAD")
	r.green += fmt.Sprintf(r.form.tie, r.commitNow)
	if !r.passes(r.green) {
		t.Fatalf("the gate fails before any damage:\n%s", r.green)
	}
	return r
}

func (r *resultsTrial) openWith(report string) *project.Project {
	r.write(files{"report": report})
	return r.open(project.Options{Results: []string{"report"}, Memory: r.memory})
}

// passes fails the test if the report is refused, which would prove nothing.
func (r *resultsTrial) passes(report string) bool {
	check, err := r.openWith(report).Check(project.CheckQuery{Strict: true})
	r.must(err)
	return check.Passed
}

func (r *resultsTrial) passedIn(report string) (tests []*trace.Item) {
	whole := r.openWith(report).Trace()
	for _, v := range whole.Verdicts {
		i := slices.IndexFunc(whole.Items, func(item *trace.Item) bool { return item.ID == v.ID })
		if v.Verdict == trace.Passed && whole.Items[i].Type == trace.TypeTest {
			tests = append(tests, whole.Items[i])
		}
	}
	return tests
}

// link puts a marker above each test, the lowest first so that the others stay on their lines.
func (r *resultsTrial) link(tests []*trace.Item) {
	slices.SortFunc(tests, func(a, b *trace.Item) int { return b.FirstLine - a.FirstLine })
	for _, test := range tests {
		text, err := os.ReadFile(r.path(test.Path))
		r.must(err)
		lines := strings.Split(string(text), "\n")
		first := lines[test.FirstLine-1]
		marker := first[:len(first)-len(strings.TrimLeft(first, " \t"))] + "// Verifies: REQ-1"
		if strings.HasSuffix(test.Path, ".py") {
			marker = strings.Replace(marker, "//", "#", 1)
		}
		r.write(files{test.Path: strings.Join(slices.Insert(lines, test.FirstLine-1, marker), "\n")})
	}
}

func (r *resultsTrial) with(old, replacement string) string {
	return strings.Replace(r.green, old, replacement, 1)
}

// withoutTestOf takes out every case of one test, since nothing can show that one row of several is missing.
// It finds them as the cases whose skipping stops the same test from passing.
func (r *resultsTrial) withoutTestOf(passed string) string {
	others := func(c string) []string { return idsOf(r.passedIn(r.with(c, r.form.mark(c, r.skip)))) }
	rest := others(passed)
	return r.form.cases.ReplaceAllStringFunc(r.green, func(c string) string {
		if slices.Equal(others(c), rest) {
			return ""
		}
		return c
	})
}
