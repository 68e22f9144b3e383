package results

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// goEvent is a line of "go test -json"; see "go doc test2json".
type goEvent struct{ Action, Package, Test, Time, Key, Value string }

// goPackage is a package whose run has started and not yet ended.
type goPackage struct {
	// running counts the runs of each test that have not ended.
	running      map[string]int
	holdsFailure bool
}

// goStream is the output of go test while it is being read.
type goStream struct {
	*Report
	open map[string]*goPackage
}

// goBuildFailure is plain text in the stream before Go 1.24.
var goBuildFailure = lazy.Regexp(`^FAIL\s+(\S+) \[(?:build|setup) failed\]`)

func (r *Report) readGoTest(text string) error {
	s := goStream{r, map[string]*goPackage{}}
	whole := r.newGroup()
	number, events := 0, 0
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSpace(line)
		var event goEvent
		err := json.Unmarshal([]byte(line), &event)
		switch {
		case err == nil && event.Action == "start" && s.open[event.Package] != nil:
			return s.unfinished(number, event.Package)
		case err == nil && event.Action != "":
			events++
			r.Origin.noteEvent(event)
			s.take(event, number)
		case strings.Contains(line, `"Action":`) || (err != nil && events > 0 && strings.HasPrefix(line, "{")):
			return r.errorAt(number, "this event of go test is cut off or mixed with other output", runAgain)
		case goBuildFailure().MatchString(line):
			r.cases = append(r.cases, testCase{
				class: goBuildFailure().FindStringSubmatch(line)[1], verdict: trace.Failed, line: number,
			})
		case line != "":
			r.otherLines++
		}
	}
	r.groups[whole].end = len(r.cases)
	if events == 0 {
		return r.errorAt(1, "this is no known kind of test report", useKnownFormat)
	}
	if len(s.open) > 0 {
		return s.unfinished(number, slices.Min(slices.Collect(maps.Keys(s.open))))
	}
	return nil
}

func (s goStream) unfinished(line int, name string) error {
	return s.errorAt(line, fmt.Sprintf("the run of package %q starts but never ends", name), runAgain)
}

func (s goStream) take(event goEvent, line int) {
	var v trace.Verdict
	switch event.Action {
	case "start", "run":
	case "pass":
		v = trace.Passed
	case "skip":
		v = trace.Skipped
	case "fail":
		v = trace.Failed
	default:
		return
	}
	p := s.open[event.Package]
	if p == nil {
		p = &goPackage{running: map[string]int{}}
		s.open[event.Package] = p
	}
	switch {
	case event.Action == "start":
	case event.Action == "run":
		p.running[event.Test]++
	case event.Test == "":
		s.endPackage(event.Package, v, line)
	default:
		p.running[event.Test]--
		p.holdsFailure = p.holdsFailure || v == trace.Failed
		s.cases = append(s.cases, testCase{class: event.Package, name: event.Test, verdict: v, line: line})
	}
}

// endPackage accounts for the tests that a timeout or an exit cut short, and
// for a failure that no test explains, such as one in the build or in TestMain.
func (s goStream) endPackage(name string, v trace.Verdict, line int) {
	p := s.open[name]
	delete(s.open, name)
	for _, test := range slices.Sorted(maps.Keys(p.running)) {
		// A benchmark that succeeds has no event for its end.
		if p.running[test] > 0 && !strings.HasPrefix(test, "Benchmark") {
			s.cases = append(s.cases, testCase{
				class: name, name: test, verdict: trace.Worse(v, trace.NotRun), line: line,
			})
			p.holdsFailure = true
		}
	}
	if v == trace.Failed && !p.holdsFailure {
		s.cases = append(s.cases, testCase{class: name, verdict: trace.Failed, line: line})
	}
}
