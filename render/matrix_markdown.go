package render

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
)

// MatrixMarkdown writes the coverage, a table for each type of item, and the findings.
func MatrixMarkdown(w io.Writer, m *report.Matrix) error {
	p, t := markdownPage{page: newPage(w, Style{})}, newMatrixTable(m)
	p.line("# Trace matrix")
	p.heading("Coverage")
	if len(m.Coverage) == 0 {
		p.line("No coverage rule is configured, so no gap can be found.")
	}
	for _, c := range m.Coverage {
		p.line("- %s: %d of %d — %s", escape(c.Rule), c.Met, c.Items, escape(c.Demand))
	}
	for rest := m.Rows; len(rest) > 0; {
		size := slices.IndexFunc(rest, func(row *report.Row) bool { return row.Type != rest[0].Type })
		if size < 0 {
			size = len(rest)
		}
		p.heading(count(size, rest[0].Label))
		p.matrixRows(t, rest[:size])
		rest = rest[size:]
	}
	if len(m.Findings) > 0 {
		p.heading(count(len(m.Findings), "finding"))
	}
	for _, f := range m.Findings {
		p.line("- %s %s, %s — %s", code(fmt.Sprintf("%s:%d", f.Path, f.Line)), f.Kind, f.Code, escape(f.Message))
	}
	p.footer(m.Header, fmt.Sprintf("items: %d · findings: %d", len(m.Rows), len(m.Findings)))
	return p.flush()
}

// matrixRows leaves out the columns that are empty in every row.
func (p markdownPage) matrixRows(t matrixTable, rows []*report.Row) {
	// A bar ends a cell even within a code span.
	quote := func(name string) string { return strings.ReplaceAll(code(name), "|", `\|`) }
	lines := func(list []string) string { return strings.Join(list, "<br>") }
	header := []string{"ID", "Title", "State", "Verdict", "Upstream", "Downstream", "Components", "Tests"}
	records, used := [][]string{header, slices.Repeat([]string{"---"}, len(header))}, make([]bool, len(header))
	for _, row := range rows {
		c := t.cells(row, quote)
		title := escapeCell(c.title)
		record := []string{quote(c.id), title, c.state, c.verdict, lines(c.upstream), lines(c.downstream), lines(c.code), lines(c.tests)}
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
