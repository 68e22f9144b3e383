package render

import (
	"fmt"
	"io"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
)

// codeSections lists the sections about a code graph. Markdown prints their rows as one list.
func codeSections(s report.CodeSummary) []Section {
	counts := []Row{
		{Head: line("nodes: %s", plain(totalOf(s.Nodes))).inMarkdown("Nodes: %s")},
		{Head: line("edges: %s", plain(totalOf(s.Edges))).inMarkdown("Edges: %s")},
	}
	limitRow := func(limit string) Row { return Row{Head: say(limit).inMarkdown("Limit of coverage: %s")} }
	return []Section{
		{Title: "counts", Rows: counts},
		{Title: "adapters", Rows: each(s.Adapters, adapterRow), IfEmpty: "none found anything to read"},
		{Title: "limits of coverage", Rows: each(s.Limitations, limitRow)},
	}
}

func codeRows(s report.CodeSummary) (rows []Row) {
	for _, section := range codeSections(s) {
		rows = append(rows, section.Rows...)
	}
	return rows
}

// CodeText writes the summary of a code graph for a terminal.
func CodeText(w io.Writer, r *report.Code, style Style) error {
	p := newTextPage(w, style)
	p.line("code graph — working tree, %s", Reach(r.Scope))
	p.sections(codeSections(r.Summary())...)
	return p.flush()
}

// CodeMarkdown writes the summary of a code graph.
func CodeMarkdown(w io.Writer, r *report.Code) error {
	p := newMarkdownPage(w)
	p.line("## Code graph")
	p.blank()
	p.rows(codeRows(r.Summary()))
	return p.flush()
}

func adapterRow(a report.Adapter) Row {
	details := []string{
		"nodes: " + strings.Join(a.Capabilities.NodeKinds, ", "),
		"edges: " + strings.Join(a.Capabilities.EdgeKinds, ", "),
	}
	for _, limitation := range a.Limitations {
		details = append(details, "limit: "+limitation)
	}
	return Row{Head: say(provenanceOf(a)).inMarkdown("Adapter %s"), Details: each(details, say)}
}

// codeInBrief leaves out what each adapter can never see, which is the same in every run.
func codeInBrief(s report.CodeSummary) []Row {
	rows := []Row{{Head: line("code graph: nodes: %s · edges: %s", plain(totalOf(s.Nodes)), plain(totalOf(s.Edges)))}}
	for _, adapter := range s.Adapters {
		rows = append(rows, plainRow("adapter: "+provenanceOf(adapter)))
	}
	for _, limitation := range s.Limitations {
		rows = append(rows, plainRow("limit of coverage: "+limitation))
	}
	return rows
}

// totalOf gives a sum and its parts: "5 (3 file, 2 symbol)".
func totalOf(counts []report.Count) string {
	total := 0
	for _, c := range counts {
		total += c.Count
	}
	if total == 0 {
		return "0"
	}
	return fmt.Sprintf("%d (%s)", total, strings.Join(each(counts, counted), ", "))
}

func counted(c report.Count) string { return fmt.Sprintf("%d %s", c.Count, c.Name) }

func provenanceOf(a report.Adapter) string {
	tool := strings.TrimSpace(a.SourceTool + " " + a.SourceToolVersion)
	return fmt.Sprintf("%s %s · from %s · %s", a.ID, a.Version, tool, a.Status)
}
