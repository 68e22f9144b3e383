package rules

import (
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
)

// Cycles gives one finding for each group of items that are each other's ancestors.
func Cycles(g *trace.Graph) []trace.Finding {
	const shown = 12
	var findings []trace.Finding
	for _, links := range g.Cycles() {
		first := g.Item(links[0].Downstream())
		names := []string{first.Name()}
		for _, link := range links {
			names = append(names, g.Item(link.Upstream()).Name())
		}
		if len(names) > shown {
			names = append(names[:shown-2], "…", first.Name())
		}
		found := finding.At(codes.Cycle, links[0].Path, links[0].Line, first.ID,
			finding.KeyCycle.Say("these links make a cycle: %s", strings.Join(names, " → ")),
			"remove one of the links, or make it an assumption")
		found.Repo = first.Repo
		findings = append(findings, found)
	}
	return findings
}
