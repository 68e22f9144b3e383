package results

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
)

// trxRun is the report of "dotnet test" and Visual Studio.
type trxRun struct {
	Results     trxResults `xml:"Results"`
	Definitions []struct {
		ID     string    `xml:"id,attr"`
		Method trxMethod `xml:"TestMethod"`
	} `xml:"TestDefinitions>UnitTest"`
	Summary struct {
		Outcome string `xml:"outcome,attr"`
	} `xml:"ResultSummary"`
}

type trxMethod struct {
	Class string `xml:"className,attr"`
	Name  string `xml:"name,attr"`
}

// trxResults takes results under any element name, since each kind of test has its own.
type trxResults struct {
	All []trxResult `xml:",any"`
}

type trxResult struct {
	TestID  string `xml:"testId,attr"`
	Name    string `xml:"testName,attr"`
	Outcome string `xml:"outcome,attr"`
	Line    int    `xml:"tracemarkLine,attr"`
	// Inner holds the rows of a data-driven test.
	Inner trxResults `xml:"InnerResults"`
}

func (f xmlFile) readTRX(root xml.StartElement) error {
	line, first := f.line(), len(f.cases)
	var run trxRun
	if err := f.DecodeElement(&run, &root); err != nil {
		return f.malformed(err)
	}
	methods := make(map[string]trxMethod, len(run.Definitions))
	for _, definition := range run.Definitions {
		methods[definition.ID] = definition.Method
	}
	whole := f.newGroup()
	f.addTRXResults(run.Results, methods, trxMethod{})
	f.groups[whole].end = len(f.cases)

	// When the test host crashes, only the summary says so.
	showsFailure := slices.ContainsFunc(f.cases[first:], func(c testCase) bool { return c.verdict == trace.Failed })
	if outcome := run.Summary.Outcome; outcome != "" && trxVerdict(outcome) == trace.Failed && !showsFailure {
		return f.errorAt(line, fmt.Sprintf("the run's outcome is %s, but none of its cases failed", outcome), fixTheRun)
	}
	return nil
}

func (f xmlFile) addTRXResults(results trxResults, methods map[string]trxMethod, outer trxMethod) {
	for _, result := range results.All {
		method := cmp.Or(methods[result.TestID], outer, trxMethod{Name: result.Name})
		// Older versions follow the class with its assembly.
		class, _, _ := strings.Cut(method.Class, ",")
		f.cases = append(f.cases, testCase{
			class: class, name: method.Name, label: result.Name, verdict: trxVerdict(result.Outcome),
			line: result.Line, group: len(f.groups) - 1,
		})
		f.addTRXResults(result.Inner, methods, method)
	}
}

// trxVerdict reads vstest's TestOutcome. Its default value, Error, may be left out.
func trxVerdict(outcome string) trace.Verdict {
	switch outcome {
	case "Passed":
		return trace.Passed
	case "NotExecuted", "Inconclusive":
		return trace.Skipped
	case "Failed", "Error", "", "Timeout", "Aborted":
		return trace.Failed
	}
	// Pending, InProgress, NotRunnable, Disconnected, PassedButRunAborted, Completed and Warning show no clean pass.
	return trace.NotRun
}
