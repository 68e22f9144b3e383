package render

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// ChainsTitle names an end-to-end matrix: "From hazards to tests".
func ChainsTitle(c *report.Chains) string {
	return "From " + words.Plural(c.From().Label) + " to tests"
}

// ChainsSummary counts the paths by how they end, worst first: "3 paths: 1 broken, 2 passed".
func ChainsSummary(c *report.Chains) string {
	if c.Refused != "" {
		return "Not shown, since it would have " + c.Refused
	}
	counts := map[string]int{}
	for _, row := range c.Rows {
		counts[chainOutcome(row)]++
	}
	order := []report.Chain{{End: report.EndBroken}, {End: report.EndCycle}}
	for _, verdict := range append(trace.Verdicts(), trace.NoVerdict) {
		order = append(order, report.Chain{End: report.EndTest, Verdict: verdict})
	}
	order = append(order, report.Chain{End: report.EndTestedAbove}, report.Chain{End: report.EndWithdrawn})
	var parts []string
	for _, outcome := range each(order, chainOutcome) {
		if counts[outcome] > 0 {
			parts = append(parts, fmt.Sprint(counts[outcome], " ", outcome))
		}
	}
	return strings.TrimSuffix(words.Count(len(c.Rows), "path")+": "+strings.Join(parts, ", "), ": ")
}

func chainOutcome(row report.Chain) string {
	switch {
	case row.End == report.EndTestedAbove:
		return "tested only higher up"
	case row.End == report.EndCycle:
		return "in a cycle"
	case row.End != report.EndTest:
		return string(row.End)
	case row.Verdict == trace.NoVerdict:
		return "to a test with no result given"
	}
	return string(row.Verdict)
}

// ChainRemarks says why a path has no verdict, and names the items on it that have findings.
func ChainRemarks(row report.Chain) []string {
	var remarks []string
	last := row.Path[len(row.Path)-1].Item.Name()
	switch row.End {
	case report.EndTest:
		if row.Verdict == trace.NoVerdict {
			remarks = append(remarks, "no test result was given")
		}
	case report.EndTestedAbove:
		remarks = append(remarks, "no test on this path; see the tests of "+row.TestedAt)
	case report.EndBroken:
		remarks = append(remarks, "broken: no test below "+last)
	case report.EndCycle:
		remarks = append(remarks, "broken: a cycle leads back from "+last)
	case report.EndWithdrawn:
		remarks = append(remarks, last+" is withdrawn")
	}
	for _, link := range row.Uncounted {
		why := Caveat(link)
		if why == "" {
			why = "withdrawn"
		}
		remarks = append(remarks, fmt.Sprintf("%s does not count (%s)", link.Downstream(), why))
	}
	quiet := []report.State{report.StateLinked, report.StateUnlinked, report.StateWithdrawn}
	for _, step := range row.Path {
		if !slices.Contains(quiet, step.Item.State) {
			remarks = append(remarks, step.Item.Name()+": "+string(step.Item.State))
		}
	}
	return remarks
}

// codeOrLink matches a code span, or else a Markdown link or image with its text.
var codeOrLink = regexp.MustCompile("`[^`]*`" + `|(!?)\[([^\[\]]*)\]\([^()\s]*\)`)

// withoutAddresses leaves the words of links and images, whose addresses mean nothing in a cell.
func withoutAddresses(markdown string) string {
	if !strings.Contains(markdown, "](") {
		return markdown
	}
	return codeOrLink.ReplaceAllStringFunc(markdown, func(found string) string {
		switch found[0] {
		case '`':
			return found
		case '!':
			return codeOrLink.ReplaceAllString(found, "(figure: $2)")
		}
		return codeOrLink.ReplaceAllString(found, "$2")
	})
}

// ChainText is an item's title and wording on one line.
func ChainText(it *report.ChainItem) string {
	text := strings.Join(strings.Fields(withoutAddresses(it.Wording)), " ")
	switch {
	case text == "":
		return it.Title
	case it.TitleFromText || it.Title == "":
		return text
	}
	return it.Title + ": " + text
}

// chainGroup is the columns of a table that are about one type, or about the test at the end.
type chainGroup struct {
	heading string
	hasText bool
	fields  []string
	items   func(report.Chain) []*report.ChainItem
}

// chainTable is an end-to-end matrix as the cells that every format shows.
type chainTable []chainGroup

func newChainTable(c *report.Chains) chainTable {
	t := each(c.Columns, func(column report.ChainColumn) chainGroup {
		items := func(row report.Chain) []*report.ChainItem { return row.Under(column) }
		return chainGroup{words.Capitalised(column.Label), column.Type != trace.TypeComponent, column.Fields, items}
	})
	return append(t, chainGroup{"Test", true, c.TestFields, func(row report.Chain) []*report.ChainItem {
		if row.Test() == nil {
			return nil
		}
		return []*report.ChainItem{row.Test()}
	}})
}

func (t chainTable) columns() []column {
	var columns []column
	for _, group := range t {
		columns = append(columns, column{Printable(group.heading), 26})
		if group.hasText {
			columns = append(columns, column{Printable(group.heading + " text"), 50})
		}
		for _, name := range group.fields {
			columns = append(columns, column{Printable(group.heading + " " + name), 22})
		}
	}
	return append(columns, column{"Verdict", 14}, column{"Remarks", 44})
}

// record follows columns. A cell has a line for each of its items.
func (t chainTable) record(row report.Chain) []string {
	var record []string
	for _, group := range t {
		items := group.items(row)
		add := func(say func(*report.ChainItem) string) {
			record = append(record, strings.Join(printable(each(items, say)...), "\n"))
		}
		add(func(it *report.ChainItem) string { return it.Name() })
		if group.hasText {
			add(ChainText)
		}
		for _, name := range group.fields {
			add(func(it *report.ChainItem) string { return it.Values[name] })
		}
	}
	verdict := verdictWords(report.Verdict{Verdict: row.Verdict, Typed: row.Typed})
	return append(record, verdict, strings.Join(printable(ChainRemarks(row)...), "\n"))
}

// ChainsCSV writes a row for each path. Then come the findings and the facts
// of the run, whose first cell is in brackets.
func ChainsCSV(w io.Writer, c *report.Chains) error {
	t := newChainTable(c)
	header := namesOf(t.columns())
	return writeCSV(w, func(write func([]string)) {
		about := func(kind, name, value string) {
			record := make([]string, len(header))
			copy(record, printable("("+kind+")", name, value))
			write(record)
		}
		write(header)
		for _, row := range c.Rows {
			write(t.record(row))
		}
		for _, f := range c.Findings {
			about("finding", string(f.Code), fmt.Sprintf("%s %s: %s", f.Place, KindOf(f), f.Message))
		}
		for _, f := range newMatrixTable(c.Matrix).facts() {
			about(f.kind, f.name, f.value)
		}
	})
}

// ChainsXLSX writes the workbook of [MatrixXLSX], with the paths in place of its first sheet.
func ChainsXLSX(w io.Writer, c *report.Chains) error {
	t := newChainTable(c)
	paths := sheet{"Matrix", t.columns(), len(c.Rows), func(i int) []string { return t.record(c.Rows[i]) }}
	return writeWorkbook(w, ChainsTitle(c), append([]sheet{paths}, runSheets(newMatrixTable(c.Matrix))...))
}

// ChainsMarkdown writes one table of the paths, and the findings.
func ChainsMarkdown(w io.Writer, c *report.Chains) error {
	p := newMarkdownPage(w)
	t := newChainTable(c)
	p.line("# %s", escape(ChainsTitle(c)))
	if c.Gate != nil {
		p.paragraph("**%s.**", escape(words.Capitalised(c.Gate.Summary)))
	}
	p.paragraph("%s.", ChainsSummary(c))
	write := func(record []string) {
		cells := each(record, func(cell string) string {
			return inCell(strings.Join(each(strings.Split(cell, "\n"), escape), "<br>"))
		})
		p.line("| %s |", strings.Join(cells, " | "))
	}
	header := namesOf(t.columns())
	p.line("")
	write(header)
	p.line("|%s", strings.Repeat(" --- |", len(header)))
	for _, row := range c.Rows {
		write(t.record(row))
	}
	p.matrixFindings(c.Findings)
	p.footer(c.Header, fmt.Sprintf("paths: %d · findings: %d", len(c.Rows), len(c.Findings)))
	return p.flush()
}
