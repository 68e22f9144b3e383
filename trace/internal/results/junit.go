package results

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// junitElement is an element that has been opened and not yet closed.
type junitElement struct {
	xml.StartElement
	// These are inherited from the elements around it. root is the name of the outermost.
	file, suite, suites, root string
	group                     int
	// within is the position of the case that the element is or lies in, or -1.
	within int
	// holdsFailure is set once a failure has been read in it, at any depth.
	holdsFailure bool
	// holdsTodo is the same for a test that "node --test" allows to fail.
	holdsTodo bool
}

func (e *junitElement) attribute(name string) string { return attribute(e.StartElement, name) }

func (e *junitElement) isSuite() bool {
	return e.Name.Local == "testsuite" || e.Name.Local == "testsuites"
}

// readJUnit reads to the end of root. JUnit XML has no one schema, so it takes cases at any depth.
func (f xmlFile) readJUnit(root xml.StartElement) error {
	open := []junitElement{{within: -1, root: attribute(root, "name")}}
	for token := xml.Token(root); ; {
		var err error
		last := len(open) - 1
		switch token := token.(type) {
		case xml.StartElement:
			inner := open[last]
			inner.StartElement = token
			inner.holdsFailure = false
			inner.holdsTodo = false
			// Node writes the skip of a todo test first, and then its failure, which is expected.
			if token.Name.Local == "failure" && open[last].Name.Local == "testcase" && open[last].holdsTodo {
				open = append(open, inner)
				break
			}
			err = f.enter(&inner)
			open = append(open, inner)
		case xml.EndElement:
			err = f.leave(&open[last], &open[last-1])
			open = open[:last]
		case xml.Comment:
			err = f.checkNodeTotals(&open[last], string(token))
		}
		if err != nil || len(open) == 1 {
			return err
		}
		if token, err = f.Token(); err != nil {
			return f.malformed(err)
		}
	}
}

func (f xmlFile) enter(e *junitElement) error {
	e.file = cmp.Or(e.attribute("file"), e.file)
	if e.isSuite() {
		e.group = f.newGroup()
	}
	switch e.Name.Local {
	case "testsuite":
		e.suite = e.attribute("name")
		e.suites += "::" + e.suite
	case "testcase":
		return f.enterCase(e)
	case "skipped":
		e.holdsTodo = e.attribute("type") == "todo"
		if e.within >= 0 {
			f.cases[e.within].verdict = trace.Worse(f.cases[e.within].verdict, trace.Skipped)
		}
	case "failure", "error", "rerun", "rerunFailure", "rerunError", "flakyFailure", "flakyError":
		// A test that passed only when run again has failed, as it has where each run is a case of its own.
		e.holdsFailure = true
		if e.within < 0 {
			e.within = len(f.cases)
			f.cases = append(f.cases, e.namelessCase())
		}
		f.cases[e.within].verdict = trace.Failed
	}
	return nil
}

func (e *junitElement) namelessCase() testCase {
	return testCase{file: e.file, suite: e.suite, suites: e.suites, group: e.group, line: lineOf(e.StartElement)}
}

func (f xmlFile) enterCase(e *junitElement) error {
	c := e.namelessCase()
	c.class = e.attribute("classname")
	c.name = e.attribute("name")
	c.sourceLine, _ = strconv.Atoi(e.attribute("line"))
	c.tookNoTime = e.attribute("time") == "0"
	for _, name := range []string{"status", "result"} {
		status := e.attribute(name)
		v, known := junitStatus(status)
		if !known {
			return f.errorAt(c.line, fmt.Sprintf("%s has the unknown %s %q", c, name, status),
				"have the runner write passed, failed or skipped")
		}
		c.verdict = trace.Worse(c.verdict, v)
	}
	e.within = len(f.cases)
	e.holdsFailure = c.verdict == trace.Failed
	f.cases = append(f.cases, c)
	return nil
}

func (f xmlFile) leave(e, outer *junitElement) error {
	outer.holdsFailure = outer.holdsFailure || e.holdsFailure
	outer.holdsTodo = outer.holdsTodo || e.holdsTodo
	if e.isSuite() {
		f.groups[e.group].end = len(f.cases)
	}
	if e.Name.Local == "testsuite" {
		if err := f.undoFalsePasses(e, f.cases[f.groups[e.group].first:]); err != nil {
			return err
		}
	}
	return f.checkTotals(e)
}

// junitStatus reads the attributes that GoogleTest, CTest and others use besides child elements.
func junitStatus(status string) (v trace.Verdict, known bool) {
	switch strings.ToLower(status) {
	case "", "run", "completed", "pass", "passed", "success", "ok":
		return trace.Passed, true
	case "skip", "skipped", "ignored", "pending", "todo":
		return trace.Skipped, true
	case "notrun", "suppressed", "disabled", "untested":
		return trace.NotRun, true
	case "fail", "failed", "failure", "error", "errored", "timeout", "interrupted",
		"hook_error", "cleanup_error":
		return trace.Failed, true
	}
	return trace.NoVerdict, false
}

// checkTotals refuses a suite that counts failures and shows none. Other totals
// prove nothing: Catch2 counts assertions as tests, and at the top gotestsum counts warnings as errors.
func (f xmlFile) checkTotals(e *junitElement) error {
	counts := func(name string) bool {
		n, err := strconv.Atoi(e.attribute(name))
		return err == nil && n > 0
	}
	// Node counts the failure of a todo test here, though not in its own totals.
	countsFailures := counts("failures") && !e.holdsTodo
	if !e.holdsFailure && (countsFailures || (e.Name.Local == "testsuite" && counts("errors"))) {
		return f.errorAt(lineOf(e.StartElement),
			fmt.Sprintf("<%s> counts failures or errors, but none of its cases failed", e.Name.Local), fixTheRun)
	}
	return nil
}

// nodeFailures is the comment in which "node --test" counts failures.
var nodeFailures = lazy.Regexp(`^ (fail|cancelled) [1-9]\d* $`)

// checkNodeTotals finds a test that failed after its subtests passed, which Node writes as a suite without a failure.
func (f xmlFile) checkNodeTotals(e *junitElement, comment string) error {
	if e.Name.Local == "testsuites" && !e.holdsFailure && nodeFailures().MatchString(comment) {
		return f.errorAt(f.line(), "this comment counts failures, but none of the cases failed", fixTheRun)
	}
	return nil
}
