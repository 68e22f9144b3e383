package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/xuri/excelize/v2"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/cli"
)

const hazardConfiguration = `version: 1
types:
  hazard: {id: 'H-\d+', origin: true, required: [Severity], defaults: {Residual: unknown}}
  req: {id: 'R-\d+', label: requirement}
  manual: {id: 'M-\d+'}
code: {components: [src], tests: [tests]}
links:
  Mitigates: {from: [req], to: [hazard]}
  Assumes: {from: [req], to: [hazard], assumption: true}
  Refines: {from: [req], to: [req]}
  Implements: {from: [component], to: [req]}
  Verifies: {from: [test, manual], to: [req, manual]}
`

// hazardProject has a hazard for each way in which a path can end.
func hazardProject(t *testing.T) string {
	t.Helper()
	var document strings.Builder
	for i := 1; i <= 7; i++ {
		fmt.Fprintf(&document, "## H-%d Hazard\n\nIt | [hurts](#h-2) `a[i](x)`.\n\n- Severity: =%[1]d\n\n", i)
	}
	document.WriteString(`## H-8 Gone
- Severity: none
- Status: withdrawn
## R-1 Tested
- Mitigates: H-1
## R-2 Assumed
- Assumes: H-2
## R-3 Withdrawn
- Mitigates: H-3
- Status: withdrawn
## R-4 By hand
- Mitigates: H-4
## R-5 Round
- Mitigates: H-5
- Refines: R-6
## R-6 And round
- Refines: R-5
## R-7 With a result of its own
- Mitigates: H-6
- Result: passed
## R-8 Untested
- Mitigates: H-6
## R-9 Planned
- Mitigates: H-7
## M-1 By hand
- Verifies: R-4
- Result: passed
## M-2 Failed by hand, passed by machine
- Verifies: R-9
- Result: failed
`)
	return folder{
		".tracemark.yaml": hazardConfiguration,
		"docs/all.md":     document.String(),
		"src/a.py":        "# Implements: R-1, R-8\nx = 1\n",
		"tests/test_a.py": "# Verifies: R-1, R-2, R-3, M-2\ndef test_good():\n    pass\n\n" +
			"# Verifies: R-1\ndef test_wrong():\n    pass\n",
		"junit.xml": `<testsuite><testcase classname="tests.test_a" name="test_good"/>
<testcase classname="tests.test_a" name="test_wrong"><failure/></testcase></testsuite>`,
	}.writeTo(t, t.TempDir())
}

// columnsOf joins some columns of each row that is about an item.
func columnsOf(t *testing.T, table [][]string, names ...string) []string {
	t.Helper()
	var rows []string
	for _, record := range table[1:] {
		var cells []string
		for _, name := range names {
			at := slices.Index(table[0], name)
			if at < 0 {
				t.Fatalf("no column %q in %q", name, table[0])
			}
			cells = append(cells, strings.ReplaceAll(record[at], "\n", "+"))
		}
		if !strings.HasPrefix(record[0], "(") {
			rows = append(rows, strings.Join(cells, "|"))
		}
	}
	return rows
}

func TestEachPathEndsInItsTestOrSaysWhereItBreaks(t *testing.T) {
	t.Parallel()
	dir := hazardProject(t)
	const command = "export matrix --from hazard --fields severity,Residual --results junit.xml"
	table := records(t, run(t, dir, 0, command+" --format csv"))
	got := columnsOf(t, table, "Hazard", "Requirement", "Test", "Verdict")
	want := []string{
		"H-1|R-1||",
		"H-1|R-1|tests/test_a.py::test_good|passed",
		"H-1|R-1|tests/test_a.py::test_wrong|failed",
		"H-2|||",
		"H-3|||",
		"H-4|R-4|M-1|passed (typed, not measured)",
		"H-5|R-5+R-6||",
		"H-6||R-7|passed (typed, not measured)",
		"H-6|R-8||",
		"H-7|R-9|M-2|failed (typed, not measured)",
		"H-7|R-9|tests/test_a.py::test_good|passed",
		"H-8|||",
	}
	if !slices.Equal(got, want) {
		t.Fatalf("the paths are\n%s", strings.Join(got, "\n"))
	}
	remarks := columnsOf(t, table, "Remarks")
	for row, want := range map[int]string{
		0: "see the tests of R-1", 3: "R-2 does not count (assumption)", 4: "R-3 does not count (withdrawn)",
		6: "broken: a cycle", 8: "broken: no test below src/a.py", 11: "H-8 is withdrawn",
	} {
		if !strings.Contains(remarks[row], want) {
			t.Errorf("row %d has the remarks %q, without %q", row, remarks[row], want)
		}
	}
	first := columnsOf(t, table, "Hazard text", "Hazard Severity", "Hazard Residual")[0]
	if first != "Hazard: It | hurts `a[i](x)`.|'=1|unknown (default)" {
		t.Errorf("the first hazard is %q", first)
	}
	markdown := string(run(t, dir, 0, command+" --format markdown"))
	if !strings.Contains(markdown, `It \| hurts`) || !strings.Contains(markdown, "12 paths: 3 broken, 1 in a cycle, 2 failed") {
		t.Errorf("the Markdown is\n%s", markdown)
	}
	schema, err := jsonschema.NewCompiler().Compile("../../docs/schema/chains.json")
	must(t, err)
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(run(t, dir, 0, command)))
	must(t, err)
	must(t, schema.Validate(document))
	site := readFolder(t, buildSite(t, dir, "--results junit.xml"))
	site.shows(t, "chains/hazard.html", "12 paths", "Severity: =1", "R-2 does not count (assumption)")
	if site["chains/hazard.csv"] != string(run(t, dir, 0, command+" --format csv")) || site["chains/req.html"] != "" {
		t.Error("the site does not offer the same table, for hazards alone")
	}
}

// outdatedProject has one link, which cites an older revision.
func outdatedProject(t *testing.T) string {
	t.Helper()
	return folder{
		"spec.md": "### Login\n`req~login~2`\n\nUsers shall log in.\n\nNeeds: dsn\n",
		"plan.md": "### Form\n`dsn~form~1`\n\nA form shall ask.\n\nCovers:\n* `req~login~1`\n",
	}.writeTo(t, t.TempDir())
}

func TestALinkWithoutCoverageIsNotCountedAsLinked(t *testing.T) {
	t.Parallel()
	dir := hazardProject(t)
	states := columnsOf(t, records(t, run(t, dir, 0, "export matrix --fields Severity --format csv")), "ID", "State", "Severity")
	if want := []string{"H-1|linked|'=1", "H-2|unlinked|'=2", "H-3|unlinked|'=3"}; !slices.Equal(states[:3], want) {
		t.Errorf("the states are %q", states[:3])
	}
	readFolder(t, buildSite(t, dir, "")).shows(t, "forward/hazard.html", "8 rows: 5 linked in this direction, 3 not", "5 of 8 rows")
	site := readFolder(t, buildSite(t, outdatedProject(t), ""))
	site.shows(t, "forward/req.html", "0 linked in this direction")
	site.shows(t, "chains/req.html", "1 path: 1 broken", "does not count (outdated)")
}

// latticeProject has levels of requirements, each of which refines all of the level above.
func latticeProject(t *testing.T, levels, width int) string {
	t.Helper()
	document := "## H-1 Top\n- Severity: high\n"
	for n := range levels * width {
		document += fmt.Sprintf("## R-%d Step\n", n)
		if n < width {
			document += "- Mitigates: H-1\n"
			continue
		}
		for above := range width {
			document += fmt.Sprintf("- Refines: R-%d\n", (n/width-1)*width+above)
		}
	}
	return folder{".tracemark.yaml": hazardConfiguration, "a.md": document}.writeTo(t, t.TempDir())
}

func TestAMatrixThatCannotBeMadeIsRefused(t *testing.T) {
	t.Parallel()
	hazards := hazardProject(t)
	for _, c := range []struct{ dir, flags, want string }{
		{hazards, "matrix --from hazrd", `the nearest is "hazard"`},
		{hazards, "matrix --fields Severty", `the nearest is "Severity"`},
		{hazards, "trace --from hazard", "are for export matrix"},
		{latticeProject(t, 18, 2), "matrix --from hazard", "more than 200000 paths"},
		{latticeProject(t, 100, 1), "matrix --from hazard", "a path of more than 100 items"},
	} {
		var stdout, stderr bytes.Buffer
		exit := cli.Run(append([]string{"-C", c.dir, "export"}, strings.Fields(c.flags)...), &stdout, &stderr)
		if exit != 2 || stdout.Len() > 0 || !strings.Contains(stderr.String(), c.want) {
			t.Errorf("export %s exits %d, and says %q", c.flags, exit, &stderr)
		}
	}
	site := readFolder(t, buildSite(t, latticeProject(t, 40, 2), ""))
	site.shows(t, "chains/hazard.html", "Not shown, since it would have more than 20000 paths")
	if site["chains/hazard.csv"] != "" {
		t.Error("a matrix that was refused can be downloaded")
	}
}

func TestAFailureIsFirstInAListThatIsCut(t *testing.T) {
	t.Parallel()
	var tests, cases strings.Builder
	for i := range 500 {
		fmt.Fprintf(&tests, "# Verifies: R-1\ndef test_%d():\n    pass\n\n", i)
		fmt.Fprintf(&cases, `<testcase classname="tests.test_a" name="test_%d">`, i)
		if i == 499 {
			cases.WriteString("<failure/>")
		}
		cases.WriteString("</testcase>")
	}
	dir := folder{
		".tracemark.yaml": hazardConfiguration, "a.md": "## R-1 Much tested\n",
		"tests/test_a.py": tests.String(), "junit.xml": "<testsuite>" + cases.String() + "</testsuite>",
	}.writeTo(t, t.TempDir())
	site := readFolder(t, buildSite(t, dir, "--results junit.xml"))
	site.shows(t, "forward/req.html", `test_499</a> <b class="failed">`, `test_0</a> <b class="passed">`)
	picture, lists, _ := strings.Cut(site["items/R-1.html"], `id="downstream"`)
	for name, text := range map[string]string{"matrix": site["forward/req.html"], "picture": picture, "list": lists} {
		failed := strings.Index(text, "test_499")
		if failed < 0 || (name != "picture" && failed > strings.Index(text, "test_0")) {
			t.Errorf("the %s does not start with the failed test", name)
		}
	}
}

// waivedService is auditedService with a waiver.
func waivedService(t *testing.T) string {
	t.Helper()
	dir := auditedService(t)
	run(t, dir, 0, "review REQ-SVC-04 --decision waived --finding uncovered --rule tested --reason next-release")
	return dir
}

func TestTheWorkbookHoldsRequestsReviewsAndWaivers(t *testing.T) {
	t.Parallel()
	workbook := run(t, waivedService(t), 0, "export matrix --format xlsx")
	for _, c := range []struct {
		sheet   string
		columns []string
		want    string
	}{
		{"Requests", []string{"ID", "State", "Impacts"}, "CR-001|accepted|REQ-SVC-01+DSN-SVC-01"},
		{"Requests", []string{"ID", "Counts as accepted"}, "CR-002|no"},
		{"Reviews", []string{"Item", "Cause", "Decision", "Status"}, "DSN-SVC-01|REQ-SVC-01|no-impact|holds"},
		{"Waivers", []string{"Item", "Reason", "Status"}, "REQ-SVC-04|next-release|holds"},
	} {
		rows := columnsOf(t, sheetOf(t, workbook, c.sheet), c.columns...)
		if !slices.Contains(rows, c.want) {
			t.Errorf("%s has %q, without %q", c.sheet, rows, c.want)
		}
	}
}

func TestLibreOfficeReadsTheSameCells(t *testing.T) {
	t.Parallel()
	office, err := exec.LookPath("soffice")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("LibreOffice is not installed")
	}
	must(t, err)
	workbooks := folder{
		"items.xlsx": string(run(t, waivedService(t), 0, "export matrix --format xlsx")),
		"paths.xlsx": string(run(t, hazardProject(t), 0, "export matrix --from hazard --fields Severity --format xlsx")),
	}
	dir := workbooks.writeTo(t, t.TempDir())
	// The options ask for UTF-8, and for a file for each sheet.
	const filter = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,false,false,false,-1"
	convert := exec.CommandContext(t.Context(), office, "-env:UserInstallation=file://"+filepath.ToSlash(t.TempDir()),
		"--headless", "--convert-to", filter, "items.xlsx", "paths.xlsx")
	convert.Dir = dir
	must(t, convert.Run())
	for name, content := range workbooks {
		book, err := excelize.OpenReader(strings.NewReader(content))
		must(t, err)
		for _, sheet := range book.GetSheetList() {
			converted, err := os.ReadFile(filepath.Join(dir, strings.TrimSuffix(name, ".xlsx")+"-"+sheet+".csv"))
			must(t, err)
			got := records(t, converted)
			want := sheetOf(t, []byte(content), sheet)
			// excelize leaves out the empty cells that end a row.
			same := func(a, b []string) bool {
				return strings.TrimRight(strings.Join(a, "\x00"), "\x00") == strings.Join(b, "\x00")
			}
			if !slices.EqualFunc(got, want, same) {
				t.Errorf("%s of %s is\n%q, not\n%q", sheet, name, got, want)
			}
		}
		must(t, book.Close())
	}
}
