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
	// Crates does the same for the name of each Cargo package.
	Crates map[string]string
	// Scopes, across repositories, holds those that the report may be of.
	Scopes []Scope
	Origin Origin
	// Stale, if the caller sets it, holds the repositories in which its passes do not count.
	Stale map[string]Staleness
	// Untied, if the caller sets it, says that nothing shows which code was tested.
	Untied bool

	cases []testCase
	// groups holds each suite element, or else the whole run.
	groups []group
	// otherLines counts the lines of a go test stream that were not events.
	otherLines int
}

// Scope is a repository, with its own GoModules and Crates.
type Scope struct {
	Repo      string
	GoModules map[string]string
	Crates    map[string]string
}

// group is the positions of the cases that a report lists together, from first up to end.
type group struct{ first, end int }

// testCase is one result, in the runner's words. What class and name hold differs from runner to runner.
type testCase struct {
	file, suite, class, name string
	// suites joins the names of all the suite elements around the case.
	suites string
	// label is what TRX shows beside the name, with the arguments of the run.
	label   string
	verdict trace.Verdict
	// line is where the report gives the case, and sourceLine where it says that the test is, or 0.
	line, sourceLine int
	// group is a position in Report.groups.
	group int
	// tookNoTime is set if the time is exactly "0", as some runners write for a test that they did not run.
	tookNoTime bool
}

// isNameless reports whether the case stands for something that happened outside every test.
func (c testCase) isNameless() bool { return c.name == "" && c.class == "" }

// String names the case for people, without saying anything twice.
func (c testCase) String() string {
	if c.name == "" || c.class == "" || strings.HasSuffix(c.name, c.class) {
		return strings.TrimSpace(cmp.Or(c.name, c.class, c.suite, "(no name)"))
	}
	return c.class + "::" + c.name
}

// newGroup starts a group at the next case, and returns its position.
func (r *Report) newGroup() int {
	r.groups = append(r.groups, group{first: len(r.cases), end: len(r.cases)})
	return len(r.groups) - 1
}

// Parse reads JUnit XML, TRX or the output of "go test -json", told apart by
// content. text has "\n" line ends. Unless it is valid UTF-8, its XML declaration gives its encoding.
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
