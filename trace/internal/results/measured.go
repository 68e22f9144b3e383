package results

import (
	"fmt"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/cut"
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
	// indexes holds the tests of each repository that has some.
	indexes map[string]*index
	// certain holds the cases that match one test, and possible those that may be any of several.
	// A possible run can lower a test's verdict, but never shows that the test ran.
	certain, possible runs
	unmatched         []report.Case
}

func (j *judgement) measure(reports []*Report) *measurement {
	m := &measurement{indexes: map[string]*index{}, certain: runs{}, possible: runs{}, unmatched: []report.Case{}}
	tests := map[string][]*trace.Item{}
	for _, item := range j.graph.Items() {
		if j.isTest(item) {
			tests[item.Repo] = append(tests[item.Repo], item)
		}
	}
	for repo, own := range tests {
		m.indexes[repo] = newIndex(own)
	}
	for _, r := range reports {
		scopes := r.Scopes
		if scopes == nil {
			scopes = []Scope{{GoModules: r.GoModules}}
		}
		var asked []*index
		var matchers []matcher
		for _, scope := range scopes {
			if x, scoped := m.indexes[scope.Repo], *r; x != nil {
				scoped.GoModules = scope.GoModules
				asked = append(asked, x)
				matchers = append(matchers, x.reader(&scoped))
			}
		}
		for _, c := range r.cases {
			tests, group := matchAny(matchers, c)
			m.take(r, c, tests, group, asked)
		}
	}
	return m
}

// matchAny asks each repository. A group that several of them have is no more certain than a test that several have.
func matchAny(matchers []matcher, c testCase) (tests []*trace.Item, group bool) {
	for _, match := range matchers {
		if found, isGroup := match(c); len(found) > 0 {
			group = isGroup && tests == nil
			tests = append(tests, found...)
		}
	}
	return tests, group
}

func (m *measurement) take(r *Report, c testCase, tests []*trace.Item, group bool, asked []*index) {
	says := fmt.Sprintf("%s gives %q as %s", r.Path, c, c.verdict)
	if group || len(tests) == 1 {
		for _, test := range tests {
			m.certain.record(test, run{c.verdict, says})
		}
		return
	}
	candidates := make([]string, len(tests))
	shared := run{c.verdict, fmt.Sprintf("%s, which may be any of %s", says, words.Count(len(tests), "test"))}
	for i, test := range tests {
		candidates[i] = test.Name()
		m.possible.record(test, shared)
	}
	m.unmatched = append(m.unmatched, report.Case{
		Report: r.Path, Name: c.String(), Verdict: c.verdict, Candidates: candidates,
	})
	if len(tests) > 0 || c.verdict != trace.Failed {
		return
	}
	// An inherited or generated test is no item, but it is part of its file, and may run a namesake's code.
	for _, x := range asked {
		for _, file := range x.files.namedBy(c) {
			for _, test := range append([]*trace.Item{file}, x.files.tests[fileOf(file)]...) {
				if isWholeFile(test) || strings.HasSuffix(test.ID, "::"+cut.Before(c.name, "[(")) {
					m.possible.record(test, run{trace.Failed, says})
				}
			}
		}
	}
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
