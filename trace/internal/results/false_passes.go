package results

import (
	"strconv"

	"github.com/tracemark/tracemark/trace"
)

// JUnit XML writes a pass as a case with nothing in it. This file finds the other things that runners write so.

// undoFalsePasses corrects the cases of a suite that has just been read.
func (f xmlFile) undoFalsePasses(suite *junitElement, cases []testCase) error {
	uncounted := 0
	if counted, err := strconv.Atoi(suite.attribute("tests")); err == nil {
		uncounted = len(cases) - counted
	}
	isPytest := suite.suite == "pytest" || suite.root == "pytest tests"
	for i := range cases {
		c := &cases[i]
		switch {
		case c.verdict != trace.Passed:
		case c.isNameless() && isPytest:
			// Nothing says which test, or which of its rows, was cut short.
			return f.errorAt(c.line, "this case has no name, so the run was stopped before its end", runAgain)
		case c.tookNoTime && isVitest(suite, c):
			// After --bail, this is a test that never started. One that ran has a time with a fraction.
			c.verdict = trace.NotRun
		case c.tookNoTime && c.class == c.name && uncounted > 0:
			// jest-junit writes a todo so, and does not count it.
			c.verdict = trace.Skipped
		}
	}
	// Subtests raise pytest's count, so only an exact one shows that a repeat was asked for, as by --dist each.
	if isPytest && uncounted != 0 {
		failTries(cases, uncounted)
	}
	return nil
}

// isVitest goes by the report's title or, since that can be set, by its form. jest-junit names no host.
func isVitest(suite *junitElement, c *testCase) bool {
	hasItsForm := suite.attribute("hostname") != "" && isScript(c.suite) && c.class == c.suite
	return suite.root == "vitest tests" || hasItsForm
}

// failTries finds the failed tries that pytest-rerunfailures writes as passes, and does not count.
// A try is followed by another case of its test. If one is not, the run was stopped, and any pass may be that try.
func failTries(cases []testCase, uncounted int) {
	latest := map[string]*testCase{}
	for i := range cases {
		if try := latest[cases[i].String()]; try != nil {
			try.verdict = trace.Failed
			uncounted--
		}
		latest[cases[i].String()] = &cases[i]
	}
	for i := range cases {
		if uncounted > 0 && cases[i].verdict == trace.Passed {
			cases[i].verdict = trace.NotRun
		}
	}
}
