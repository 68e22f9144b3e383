package render

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// MatrixMarkdown writes the coverage, a table for each type of item, and the findings.
func MatrixMarkdown(w io.Writer, m *report.Matrix) error {
	p := newMarkdownPage(w)
	t := newMatrixTable(m)
	p.line("# Trace matrix")
	if m.Gate != nil {
		p.line("")
		p.line("**%s.**", escape(words.Capitalised(m.Gate.Summary)))
	}
	p.heading("Coverage")
	if len(m.Coverage) == 0 {
		p.line("No coverage rule is configured, so no gap can be found.")
	}
	for _, c := range m.Coverage {
		p.line("- %s: %d of %d — %s", escape(c.Rule), c.Met, c.Items, escape(c.Demand))
	}
	for _, rows := range report.Runs(m.Rows, func(row *report.Row) string { return row.Type }) {
		p.heading(words.Count(len(rows), rows[0].Label))
		p.matrixRows(t, rows)
	}
	p.matrixFindings(m.Findings)
	p.footer(m.Header, fmt.Sprintf("items: %d · findings: %d", len(m.Rows), len(m.Findings)))
	return p.flush()
}

func (p markdownPage) matrixFindings(findings []trace.Finding) {
	if len(findings) > 0 {
		p.heading(words.Count(len(findings), "finding"))
	}
	for _, f := range findings {
		p.line("- %s %s, %s — %s", codeSpan(f.String()), KindOf(f), f.Code, escape(f.Message))
	}
}

// matrixRows leaves out the columns that are empty in every row.
func (p markdownPage) matrixRows(t matrixTable, rows []*report.Row) {
	// A bar ends a cell even within a code span.
	quote := func(name string) string { return strings.ReplaceAll(codeSpan(name), "|", `\|`) }
	lines := func(list []string) string { return strings.Join(list, "<br>") }
	header := []string{"ID", "Title", "State", "Verdict", "Upstream", "Downstream", "Components", "Tests"}
	inText := func(text string) string { return inCell(escape(text)) }
	header = append(header, each(t.Fields, inText)...)
	records := [][]string{header, slices.Repeat([]string{"---"}, len(header))}
	used := make([]bool, len(header))
	for _, row := range rows {
		c := t.cells(row, quote)
		record := []string{
			quote(c.id), inText(c.title), c.state, c.verdict,
			lines(c.upstream), lines(c.downstream), lines(c.code), lines(c.tests),
		}
		record = append(record, each(c.values, inText)...)
		for i, cell := range record {
			used[i] = used[i] || cell != ""
		}
		records = append(records, record)
	}
	for _, record := range records {
		var cells []string
		for i, cell := range record {
			if used[i] {
				cells = append(cells, cell)
			}
		}
		p.line("| %s |", strings.Join(cells, " | "))
	}
}
