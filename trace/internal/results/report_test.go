package results_test

import (
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/results"
)

const (
	goStart = `{"Action":"start","Package":"m/dose"}` + "\n"
	goRun   = `{"Action":"run","Package":"m/dose","Test":"TestLimit"}` + "\n"
	goPass  = `{"Action":"pass","Package":"m/dose","Test":"TestLimit"}` + "\n"
	goEnd   = `{"Action":"pass","Package":"m/dose"}` + "\n"
)

func TestParseRefuses(t *testing.T) {
	for _, tt := range []struct{ name, text, want string }{
		{"nothing", " \n", "r:1: the report is empty; run the tests again"},
		{"plain text", "ok  \tm/dose\t0.1s\n", "r:1: this is no known kind of test report; give JUnit XML"},
		{"other JSON", "{\n\"numTotalTests\": 1\n}", "r:1: this is no known kind"},
		{"other XML", "<?xml version=\"1.0\"?>\n<coverage/>", "r:2: <coverage> starts no known kind"},
		{"only a declaration", `<?xml version="1.0"?>`, "r:1: the report holds no test cases"},
		{"no cases", `<testsuites><testsuite tests="0"/></testsuites>`, "r:1: the report holds no test cases"},
		{"cut XML", "<testsuite>\n" + pass("a", "b") + "\n", "r:3: the XML is cut off or malformed (unexpected EOF)"},
		{"cut second root", suite(pass("a", "b")) + "\n<testsuite>", "r:2: the XML is cut off"},
		{"hidden failure", "<testsuites>\n<testsuite errors=\"1\">" + pass("a", "b") + "</testsuite></testsuites>", "r:2: <testsuite> counts failures"},
		{"unknown status", suite(`<testcase name="b" status="odd"/>`), `r:1: b has the unknown status "odd"`},
		{"unknown encoding", "<?xml version=\"1.0\" encoding=\"odd\"?><testsuite name=\"\xfc\"/>", "r:1: the XML is cut off or malformed"},
		{"pytest.exit", `<testsuite name="pytest">` + pass("a", "b[1]") + "\n<testcase/></testsuite>", "r:2: this case has no name"},
		{"failure that Node only counts", "<testsuites>" + pass("test", "b") + "\n<!-- fail 1 --></testsuites>", "r:2: this comment counts failures"},
		{"crashed host", `<TestRun><Results><UnitTestResult outcome="Passed"/></Results><ResultSummary outcome="Failed"/></TestRun>`, "r:1: the run's outcome is Failed"},
		{"test never ends", goStart + goRun, `r:2: the run of package "m/dose" starts but never ends`},
		{"package never ends", goStart + goRun + goPass, "r:3: the run of package"},
		{"package starts again", goStart + goRun + goStart + goRun + goPass + goEnd, "r:3: the run of package"},
		{"cut event", goStart + goRun + goPass + goEnd + `{"Ti`, "r:5: this event of go test is cut off"},
		{"garbled event", goStart + "warning" + goRun + goPass + goEnd, "r:2: this event of go test is cut off or mixed"},
		{"no Go tests", goStart + goEnd, "r:1: the report holds no test cases"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if _, err := results.Parse("r", tt.text); err == nil || !strings.HasPrefix(err.Error(), tt.want) {
				t.Errorf("got %v, want %s", err, tt.want)
			}
		})
	}
}

func TestXMLCutAnywhereIsRefused(t *testing.T) {
	for _, name := range []string{"pytest.xml", "dotnet.trx"} {
		text := strings.TrimSpace(sampleReport(t, name))
		for end := range len(text) {
			if _, err := results.Parse(name, text[:end]); err == nil {
				t.Fatalf("%s was read when cut after %d bytes", name, end)
			}
		}
	}
}

func TestParseReads(t *testing.T) {
	g := files{"dose/dose_test.go": "package dose\nfunc TestLimit(t *testing.T) {}"}.scan(t)
	good := pass("m/dose", "TestLimit")
	with := func(attributes, children string) string {
		return suite(`<testcase classname="m/dose" name="TestLimit" ` + attributes + ">" + children + "</testcase>")
	}
	for _, tt := range []struct{ name, text, want string }{
		{"any declared encoding", `<?xml version="1.0" encoding="UTF-16"?>` + suite(good), "passed"},
		{"Latin-1", `<?xml version="1.0" encoding="ISO-8859-1"?>` + with("note=\"Pr\xfcfung\"", ""), "passed"},
		{"Shift JIS", `<?xml version="1.0" encoding="Shift_JIS"?>` + with("note=\"\x83\x5c\"", ""), "passed"},
		{"XML 1.1", `<?xml version="1.1"?>` + suite(good), "passed"},
		{"colour codes", with("", "<failure message=\"&#27;[0m\">&#x1B;[31m\x1b[0m&#0;</failure>"), "failed"},
		{"errored", with(`status="errored"`, ""), "failed"},
		{"nested suites", suite(suite(good), suite(suite(fail("m/dose", "TestLimit")))), "failed"},
		{"joined reports", suite(good) + suite(fail("m/dose", "TestLimit")), "failed"},
		{"error in a suite", suite(good, "<error/>"), "failed dose/dose_test.go::TestLimit\nunmatched failed (no name) []"},
		{"error in the next suite", suite(good) + suite("<error/>"), "passed dose/dose_test.go::TestLimit\nunmatched failed (no name) []"},
		{"failure and skip", with("", "<failure/><skipped/>"), "failed"},
		{"flaky", with("", "<flakyError/>"), "failed"},
		{"status alone", with(`status="fail"`, ""), "failed"},
		{"result alone", with(`status="run" result="skipped"`, ""), "skipped"},
		{"not run and skipped", with(`status="notrun"`, "<skipped/>"), "not-run"},
		{"markup in output", with("", "<system-out><![CDATA[<failure/>]]></system-out>"), "passed"},
		{"test without an end", goStart + goRun + goEnd, "not-run"},
		{"second run without an end", goStart + goRun + goPass + goRun + goEnd, "not-run"},
		{"benchmark", goStart + goRun + goPass + strings.ReplaceAll(goRun, "TestLimit", "BenchmarkLimit") + goEnd, "passed"},
		{"build failure as text", goStart + goRun + goPass + goEnd + "FAIL\tm/dose [build failed]\n", "failed dose/dose_test.go::TestLimit\nunmatched failed m/dose []"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			want := tt.want
			if !strings.Contains(want, " ") {
				want += " dose/dose_test.go::TestLimit"
			}
			expect(t, judge(t, g, tt.text), want)
		})
	}
}

func TestNoticesCountWhatWasNotRead(t *testing.T) {
	e := judge(t, files{}.scan(t), "go: downloading m v1\n"+goStart+goRun+goPass+goEnd, suite(fail("a", "b"), pass("a", "c")))
	var got strings.Builder
	for _, n := range e.Notices {
		got.WriteString(string(n.Code) + " " + n.Message + "\n")
	}
	const want = `unmatched-cases report1: 1 of 1 case matched no test or several; 0 of those failed
unread-report-lines report1: passed over 1 line of other output among the events of go test
unmatched-cases report2: 2 of 2 cases matched no test or several; 1 of those failed
`
	if got.String() != want {
		t.Errorf("got\n%swant\n%s", &got, want)
	}
}
