package render

import (
	"fmt"
	"io"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
)

// CodeText writes the summary of a code graph for a terminal.
func CodeText(w io.Writer, r *report.Code, style Style) error {
	p := textPage{page: newPage(w, style)}
	p.line("code graph — working tree, %s", Reach(r.Scope))
	p.codeSummary(r.Summary())
	return p.flush()
}

// CodeMarkdown writes the summary of a code graph.
func CodeMarkdown(w io.Writer, r *report.Code) error {
	p := markdownPage{page: newPage(w, Style{})}
	p.line("## Code graph")
	p.blank()
	p.codeSummary(r.Summary())
	return p.flush()
}

func (p textPage) codeSummary(s report.CodeSummary) {
	p.heading("counts:")
	p.line("  nodes: %s", totalOf(s.Nodes))
	p.line("  edges: %s", totalOf(s.Edges))
	p.heading("adapters:")
	if len(s.Adapters) == 0 {
		p.line("  none found anything to read")
	}
	for _, adapter := range s.Adapters {
		p.line("  %s", provenanceOf(adapter))
		for _, detail := range detailsOf(adapter) {
			p.line("    %s", detail)
		}
	}
	if len(s.Limitations) > 0 {
		p.heading("limits of coverage:")
	}
	for _, limitation := range s.Limitations {
		p.line("  %s", limitation)
	}
}

// codeInBrief leaves out what each adapter can never see, which is the same in every run.
func (p textPage) codeInBrief(s report.CodeSummary) {
	p.line("  code graph: nodes: %s · edges: %s", totalOf(s.Nodes), totalOf(s.Edges))
	for _, adapter := range s.Adapters {
		p.line("  adapter: %s", provenanceOf(adapter))
	}
	for _, limitation := range s.Limitations {
		p.line("  limit of coverage: %s", limitation)
	}
}

func (p markdownPage) codeSummary(s report.CodeSummary) {
	p.line("- Nodes: %s", totalOf(s.Nodes))
	p.line("- Edges: %s", totalOf(s.Edges))
	for _, adapter := range s.Adapters {
		p.line("- Adapter %s", escape(provenanceOf(adapter)))
		for _, detail := range detailsOf(adapter) {
			p.line("  - %s", escape(detail))
		}
	}
	for _, limitation := range s.Limitations {
		p.line("- Limit of coverage: %s", escape(limitation))
	}
}

// totalOf gives a sum and its parts: "5 (3 file, 2 symbol)".
func totalOf(counts []report.Count) string {
	total, parts := 0, make([]string, len(counts))
	for i, c := range counts {
		total, parts[i] = total+c.Count, fmt.Sprintf("%d %s", c.Count, c.Name)
	}
	if total == 0 {
		return "0"
	}
	return fmt.Sprintf("%d (%s)", total, strings.Join(parts, ", "))
}

func provenanceOf(a report.Adapter) string {
	return fmt.Sprintf("%s %s · from %s · %s", a.ID, a.Version, strings.TrimSpace(a.SourceTool+" "+a.SourceToolVersion), a.Status)
}

func detailsOf(a report.Adapter) []string {
	details := []string{"nodes: " + strings.Join(a.Capabilities.NodeKinds, ", "), "edges: " + strings.Join(a.Capabilities.EdgeKinds, ", ")}
	for _, limitation := range a.Limitations {
		details = append(details, "limit: "+limitation)
	}
	return details
}
