// Package results reads the reports of test runners, matches their cases to the
// tests of a graph, and gives each item the worst trace.Verdict of the tests that reach it.
package results

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tracemark/tracemark/trace"
)

// Report is the cases of one test report. It has at least one.
type Report struct {
	Path string
	// GoModules, if the caller sets it, maps the path of each Go module to its folder.
	GoModules map[string]string
	// Scopes, across repositories, holds those that the report may be of.
	Scopes []Scope
	Origin Origin
	// Stale, if the caller sets it, holds the repositories in which its passes do not count.
	Stale map[string]Staleness
	// Untied, if the caller sets it, says that nothing shows which code was tested.
	Untied bool

	cases []testCase
	// otherLines counts the lines of a go test stream that were not events.
	otherLines int
}

// Scope is a repository, with its own GoModules.
type Scope struct {
	Repo      string
	GoModules map[string]string
}

// testCase is one result, in the runner's words. What class and name hold differs from runner to runner.
type testCase struct {
	file, suite, class, name string
	verdict                  trace.Verdict
	// mayBeTodo is set if the case looks as jest-junit writes a test that has no body yet.
	mayBeTodo bool
}

// String names the case for people, without saying anything twice.
func (c testCase) String() string {
	if c.name == "" || c.class == "" || strings.HasSuffix(c.name, c.class) {
		return strings.TrimSpace(cmp.Or(c.name, c.class))
	}
	return c.class + "::" + c.name
}

// Parse reads JUnit XML, TRX or the output of "go test -json", told apart by
// content. text is UTF-8 with "\n" line ends, whatever its XML declaration says.
// A report that is cut off, of another format or without cases is an error.
func Parse(path, text string) (*Report, error) {
	r := &Report{Path: path}
	read := r.readGoTest
	content := strings.TrimSpace(text)
	switch {
	case content == "":
		return nil, r.errorAt(1, "the report is empty", runAgain)
	case content[0] == '<':
		read = r.readXML
	}
	if err := read(text); err != nil {
		return nil, err
	}
	if len(r.cases) == 0 {
		return nil, r.errorAt(1, "the report holds no test cases",
			"check that the runner found tests, or leave this report out")
	}
	return r, nil
}

// The remedies that several errors share.
const (
	runAgain       = "run the tests again, and let the runner finish writing"
	fixTheRun      = "fix what the runner's log reports, and run the tests again"
	useKnownFormat = "give JUnit XML, TRX or the output of go test -json"
)

func (r *Report) errorAt(line int, fault, remedy string) error {
	return fmt.Errorf("%s:%d: %s; %s", r.Path, line, fault, remedy)
}
