package results

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// run is a verdict on a test, and the reason for it as the end of a sentence.
type run struct {
	verdict trace.Verdict
	reason  string
}

// runs holds the worst run of each test.
type runs map[*trace.Item]run

func (r runs) record(test *trace.Item, worse run) {
	if worse.verdict.Overrides(r[test].verdict) {
		r[test] = worse
	}
}

// measurement is what the reports say of the automated tests.
type measurement struct {
	graph *trace.Graph
	// indexes holds the tests of each repository that has some.
	indexes map[string]*index
	// certain holds the cases that match one test, and possible those that may be any of several.
	// A possible run can lower a test's verdict, but never shows that the test ran.
	certain, possible runs
	unmatched         []report.Case
	// findings holds one for each failed case that is not exactly one test.
	findings []trace.Finding
}

func (j *judgement) measure(reports []*Report) *measurement {
	m := &measurement{
		graph: j.graph, indexes: map[string]*index{}, certain: runs{}, possible: runs{}, unmatched: []report.Case{},
	}
	tests := map[string][]*trace.Item{}
	for _, item := range j.graph.Items() {
		if j.isTest(item) {
			tests[item.Repo] = append(tests[item.Repo], item)
		}
	}
	for repo, own := range tests {
		m.indexes[repo] = newIndex(own)
	}
	var leftOver []leftOverCase
	for _, r := range reports {
		leftOver = append(leftOver, m.take(r)...)
	}
	m.account(leftOver)
	return m
}

// leftOverCase is a case that is not exactly one test.
type leftOverCase struct {
	testCase
	report *Report
	// candidates holds the tests that it may be. If there are none, around holds those of its class, suite or file.
	candidates, around []*trace.Item
}

// take records the runs that a report shows for certain, and returns its other cases.
func (m *measurement) take(r *Report) (leftOver []leftOverCase) {
	matchers := m.matchersOf(r)
	matches := make([][]*trace.Item, len(r.cases))
	for i, c := range r.cases {
		for _, repository := range matchers {
			matches[i] = append(matches[i], repository.match(c)...)
		}
	}
	complete := completeTies(r.cases, matches)
	beside := map[int][]*trace.Item{}
	for i, c := range r.cases {
		tests := matches[i]
		isCertain := len(tests) == 1 || (len(tests) > 1 && c.verdict != trace.Failed && complete[tieOf(c, tests)])
		if isCertain {
			for _, test := range tests {
				m.certain.record(test, doubtPass(runOf(r, c), c, test))
			}
			continue
		}
		left := leftOverCase{testCase: c, report: r, candidates: tests}
		if len(tests) == 0 && c.verdict != trace.Passed {
			if _, known := beside[c.group]; !known {
				beside[c.group] = certainIn(matches[r.groups[c.group].first:r.groups[c.group].end])
			}
			left.around = around(matchers, c, beside[c.group])
		}
		leftOver = append(leftOver, left)
	}
	return leftOver
}

// matchersOf returns one for each repository that a report may be of.
func (m *measurement) matchersOf(r *Report) (matchers []matcher) {
	scopes := r.Scopes
	if scopes == nil {
		scopes = []Scope{{GoModules: r.GoModules, Crates: r.Crates}}
	}
	for _, scope := range scopes {
		if x := m.indexes[scope.Repo]; x != nil {
			scoped := *r
			scoped.GoModules = scope.GoModules
			scoped.Crates = scope.Crates
			matchers = append(matchers, x.reader(&scoped))
		}
	}
	return matchers
}

func certainIn(matches [][]*trace.Item) (tests []*trace.Item) {
	for _, candidates := range matches {
		if len(candidates) == 1 {
			tests = append(tests, candidates[0])
		}
	}
	return tests
}

// around returns the tests of a case's class, suite or file. One with no name speaks for its suite element.
func around(matchers []matcher, c testCase, beside []*trace.Item) (tests []*trace.Item) {
	if c.isNameless() && len(beside) > 0 {
		return beside
	}
	for _, repository := range matchers {
		tests = append(tests, repository.around(c, beside)...)
	}
	return tests
}

func runOf(r *Report, c testCase) run {
	return run{c.verdict, fmt.Sprintf("%s gives %q as %s", r.Path, c, c.verdict)}
}

// account counts each case that is left over against the tests that it may concern, and lists it.
// A skip with no run around it is that of a whole class or file, and so is not left over after all.
func (m *measurement) account(leftOver []leftOverCase) {
	hasRun := func(test *trace.Item) bool { return m.certain[test].verdict != trace.NoVerdict }
	wholeSkips := runs{}
	for _, c := range leftOver {
		if c.verdict == trace.Skipped && len(c.around) > 0 && !slices.ContainsFunc(c.around, hasRun) {
			for _, test := range c.around {
				wholeSkips.record(test, runOf(c.report, c.testCase))
			}
		} else {
			m.list(c)
		}
	}
	maps.Copy(m.certain, wholeSkips)
}

func (m *measurement) list(c leftOverCase) {
	shared := runOf(c.report, c.testCase)
	against := c.candidates
	switch {
	case len(c.candidates) > 0:
		shared.reason += ", which may be any of " + words.Count(len(c.candidates), "test")
	default:
		shared.reason += ", which matches no test and is of this one's class, suite or file"
		against = c.around
		if c.verdict != trace.Failed {
			against = m.standingFor(c.around)
		}
	}
	for _, test := range against {
		m.possible.record(test, shared)
	}
	names := make([]string, len(c.candidates))
	for i, test := range c.candidates {
		names[i] = test.Name()
	}
	m.unmatched = append(m.unmatched, report.Case{
		Report: c.report.Path, Name: c.String(), Verdict: c.verdict, Candidates: names,
	})
	if c.verdict == trace.Failed {
		m.findings = append(m.findings, unmatchedFailure(c, names))
	}
}

// standingFor returns what stands for a case that matches none of the tests around it: each test of which
// it may be a row, each that has the link of its class or suite, and their files where those are linked as a whole.
func (m *measurement) standingFor(around []*trace.Item) (tests []*trace.Item) {
	for _, test := range around {
		if namingOf(test).TakesArguments || m.inheritsLink(test) {
			tests = append(tests, test)
		}
		if file := m.graph.Item(trace.Ref{Repo: test.Repo, ID: fileOf(test)}); file != nil {
			tests = append(tests, file)
		}
	}
	return tests
}

// inheritsLink reports whether a test has a link whose marker stands elsewhere in its file.
func (m *measurement) inheritsLink(test *trace.Item) bool {
	for link := range m.graph.LinksFrom(test.Ref()) {
		if link.Path == test.Path && (link.Line < test.FirstLine || link.Line > test.LastLine) {
			return true
		}
	}
	return false
}

func unmatchedFailure(c leftOverCase, candidates []string) trace.Finding {
	matches := finding.Quote("no test")
	if len(candidates) > 0 {
		matches = finding.Text{Message: "several tests: " + words.Some(candidates), Key: "several tests"}
	}
	text := finding.KeyCaseFailed.Say("the case %s failed, and matches %s", c.String(), matches)
	return finding.At(codes.UnmatchedFailure, c.report.Path, c.line, c.String(), text,
		"fix what the report says there, and run the tests again")
}

// recall takes in the verdicts that exports give their own tests.
func (m *measurement) recall(g *trace.Graph, recorded []report.Verdict) {
	for _, v := range recorded {
		for _, ran := range []trace.Verdict{trace.Passed, trace.Skipped, trace.Failed} {
			if test := g.Item(v.Ref()); test != nil && test.Type == trace.TypeTest && v.Verdict == ran {
				m.certain.record(test, run{ran, "its repository's export gives it as " + string(v.Verdict)})
			}
		}
	}
}

// of returns the worst run of a test, or of the tests in a file that is linked as a whole.
func (m *measurement) of(test *trace.Item) run {
	worst, possible := m.certain[test], m.possible[test]
	if isWholeFile(test) {
		for _, member := range m.indexes[test.Repo].files.tests[fileOf(test)] {
			if r := m.of(member); r.verdict.Overrides(worst.verdict) {
				worst = run{r.verdict, fmt.Sprintf("for %s, %s", member.Name(), r.reason)}
			}
		}
	}
	switch {
	case worst.verdict == trace.NoVerdict && possible.verdict == trace.NoVerdict:
		return run{trace.NotRun, "no case in the reports matches it"}
	case worst.verdict == trace.NoVerdict:
		return run{trace.Worse(trace.NotRun, possible.verdict), possible.reason}
	case possible.verdict.Overrides(worst.verdict):
		return possible
	}
	return worst
}
