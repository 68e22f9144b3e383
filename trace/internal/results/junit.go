package results

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"

	"github.com/tracemark/tracemark/trace"
)

// junitElement is an element that has been opened and not yet closed.
type junitElement struct {
	xml.StartElement
	line int
	// file and suite are inherited from the elements around it.
	file, suite string
	// within is the position of the case that the element is or lies in, or -1.
	within int
	// first is the position of the first case in the element.
	first int
	// holdsFailure is set once a failure has been read in it, at any depth, and broken for one outside any case.
	holdsFailure, broken bool
}

// readJUnit reads to the end of root. JUnit XML has no one schema, so it takes cases at any depth.
func (f xmlFile) readJUnit(root xml.StartElement) error {
	open := []junitElement{{within: -1}}
	for token := xml.Token(root); ; {
		var err error
		switch last := len(open) - 1; token := token.(type) {
		case xml.StartElement:
			open = append(open, junitElement{StartElement: token, line: f.line(), first: len(f.cases)})
			err = f.enter(&open[last+1], &open[last])
		case xml.EndElement:
			err = f.leave(&open[last], &open[last-1])
			open = open[:last]
		}
		if err != nil || len(open) == 1 {
			return err
		}
		if token, err = f.Token(); err != nil {
			return f.malformed(err)
		}
	}
}

func (f xmlFile) enter(e, outer *junitElement) error {
	e.file = cmp.Or(attribute(e.StartElement, "file"), outer.file)
	e.suite = outer.suite
	e.within = outer.within
	switch e.Name.Local {
	case "testsuite":
		e.suite = attribute(e.StartElement, "name")
	case "testcase":
		// This is how jest-junit says that a hook of the file failed.
		outer.broken = outer.broken ||
			strings.Contains(attribute(e.StartElement, "name"), "Test execution failure: could be caused by test hooks")
		return f.enterCase(e)
	case "skipped":
		if e.within >= 0 {
			f.cases[e.within].verdict = trace.Worse(f.cases[e.within].verdict, trace.Skipped)
		}
	case "failure", "error", "rerunFailure", "rerunError", "flakyFailure", "flakyError":
		// A test that passed only when run again has failed, as it has where each run is a case of its own.
		e.holdsFailure = true
		if e.within >= 0 {
			f.cases[e.within].verdict = trace.Failed
		} else {
			outer.broken = true
		}
	}
	return nil
}

func (f xmlFile) enterCase(e *junitElement) error {
	c := testCase{
		file: e.file, suite: e.suite, class: attribute(e.StartElement, "classname"),
		name: attribute(e.StartElement, "name"),
	}
	if c.class == "" && c.name == "TestMain" {
		// This is how gotestsum says that a package failed outside its tests.
		c.class = c.suite
		c.name = ""
	}
	for _, name := range []string{"status", "result"} {
		status := attribute(e.StartElement, name)
		v, known := junitStatus(status)
		if !known {
			return f.errorAt(e.line, fmt.Sprintf("%s has the unknown %s %q", c, name, status),
				"have the runner write passed, failed or skipped")
		}
		c.verdict = trace.Worse(c.verdict, v)
	}
	c.mayBeTodo = c.class == c.name && attribute(e.StartElement, "time") == "0"
	e.within = len(f.cases)
	e.holdsFailure = c.verdict == trace.Failed
	f.cases = append(f.cases, c)
	return nil
}

// leave fails every case of a suite that failed outside its cases.
func (f xmlFile) leave(e, outer *junitElement) error {
	outer.holdsFailure = outer.holdsFailure || e.holdsFailure
	if e.broken {
		if e.first == len(f.cases) {
			f.cases = append(f.cases, testCase{file: e.file, suite: e.suite, class: cmp.Or(e.suite, e.Name.Local)})
		}
		for i := e.first; i < len(f.cases); i++ {
			f.cases[i].verdict = trace.Failed
		}
	}
	f.skipTodos(e)
	return f.checkTotals(e)
}

// skipTodos undoes jest-junit's writing of a todo as a pass that took no time.
// All that gives one away is a suite with more cases than it counts.
func (f xmlFile) skipTodos(e *junitElement) {
	cases := f.cases[e.first:]
	counted, err := strconv.Atoi(attribute(e.StartElement, "tests"))
	if err != nil || counted >= len(cases) || e.Name.Local != "testsuite" {
		return
	}
	for i := range cases {
		if cases[i].mayBeTodo {
			cases[i].verdict = trace.Worse(cases[i].verdict, trace.Skipped)
		}
	}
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
	case "fail", "failed", "failure", "error", "timeout", "interrupted":
		return trace.Failed, true
	}
	return trace.NoVerdict, false
}

// checkTotals refuses a suite that counts failures and shows none. Other totals
// prove nothing: Catch2 counts assertions as tests, and at the top gotestsum counts warnings as errors.
func (f xmlFile) checkTotals(e *junitElement) error {
	counts := func(name string) bool {
		n, err := strconv.Atoi(attribute(e.StartElement, name))
		return err == nil && n > 0
	}
	if !e.holdsFailure && (counts("failures") || (e.Name.Local == "testsuite" && counts("errors"))) {
		return f.errorAt(e.line,
			fmt.Sprintf("<%s> counts failures or errors, but none of its cases failed", e.Name.Local), fixTheRun)
	}
	return nil
}
