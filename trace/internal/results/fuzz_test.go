package results_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/results"
)

// FuzzReport holds that a refusal names a line, and that an XML report which is cut off is never taken for a whole one.
func FuzzReport(f *testing.F) {
	f.Add(`<testsuites><testsuite name="a" tests="1" failures="1"><testcase classname="a.B" name="c[1]" file="a.py"><failure/></testcase></testsuite></testsuites>`)
	f.Add(`<TestRun><Results><R testId="1" testName="c(1)" outcome="Passed"><InnerResults><R outcome="Failed"/></InnerResults></R></Results>` +
		`<TestDefinitions><UnitTest id="1"><TestMethod className="a.B, x" name="c"/></UnitTest></TestDefinitions></TestRun>`)
	f.Add(`{"Action":"run","Package":"a","Test":"TestC/d"}` + "\n" + `{"Action":"pass","Package":"a","Test":"TestC"}` + "\n" + `{"Action":"pass","Package":"a"}`)
	var tests []*trace.Item
	for _, id := range []string{"a.py::B::c", "a/a_test.go::TestC", "a/B.cs::B::c", "a/B.java::B::c", "a.test.js::B::c %s ${d}", "a.rs::b::c", "a.cc::B::c"} {
		path, _, _ := strings.Cut(id, "::")
		tests = append(tests, &trace.Item{ID: id, Type: trace.TypeTest, Path: path, Line: 1})
	}
	graph, placed := trace.NewGraph(tests, nil), regexp.MustCompile(`^report:[1-9]\d*: `)
	f.Fuzz(func(t *testing.T, text string) {
		report, err := results.Parse("report", text)
		if err != nil {
			if !placed.MatchString(err.Error()) {
				t.Errorf("no line is named: %v", err)
			}
			return
		}
		results.Judge(results.Subject{Graph: graph, Reports: []*results.Report{report}})
		if text = strings.TrimSpace(text); text[0] == '<' && strings.HasSuffix(text, "</testsuites>") {
			if _, err := results.Parse("report", strings.TrimSuffix(text, "</testsuites>")); err == nil {
				t.Error("it is read without its end")
			}
		}
	})
}
