package render

import (
	"fmt"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
)

// codeGraph writes nothing unless CodeGraph was asked something. Why it was not is among the doubts or the limits.
func (p *textPage) codeGraph(answer *report.CodeGraphAnswer) {
	if answer == nil || len(answer.Anchors) == 0 {
		return
	}
	p.heading(codeGraphHeading(answer) + ":")
	for _, d := range answer.Dependants {
		p.line("  %s:%d · %s", d.Path, d.Line, aboutDependant(d))
	}
	p.line("  %s", codeGraphTotals(answer))
}

func (p *markdownPage) codeGraph(answer *report.CodeGraphAnswer) {
	if answer == nil || len(answer.Anchors) == 0 {
		return
	}
	p.heading(escape(codeGraphHeading(answer)))
	for _, d := range answer.Dependants {
		p.line("- %s · %s", code(fmt.Sprintf("%s:%d", d.Path, d.Line)), escape(aboutDependant(d)))
	}
	p.line("- %s", escape(codeGraphTotals(answer)))
}

func codeGraphHeading(answer *report.CodeGraphAnswer) string {
	return fmt.Sprintf("CodeGraph %s on %s (heuristic, no points)", answer.Version, strings.Join(answer.Anchors, ", "))
}

func codeGraphTotals(answer *report.CodeGraphAnswer) string {
	return fmt.Sprintf("dependent files: %d · test files: %s", len(answer.Dependants), listOrNone(answer.Tests))
}

func aboutDependant(d report.CodeGraphDependant) string {
	about := count(d.Distance, "step")
	if d.Symbol != "" {
		about = d.Symbol + " · " + about
	}
	if !d.Reached {
		about += " · reached only by CodeGraph"
	}
	return about
}
