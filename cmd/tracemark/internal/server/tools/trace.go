package tools

import (
	"context"
	"math"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/params"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

func (s *server) addTraceTools() {
	add(s, "impact", "Impact of changing items",
		"Lists what needs another look if these items change, by the links that people wrote: everything downstream "+
			"with the link that reaches it, the ancestors, "+
			"and in candidate the IDs for a change request's Impacts line.",
		params.Impact, s.Impact)
	add(s, "check", "Check the trace",
		"Lists every finding with its place and its fix: violations, gaps in coverage, and suspects downstream of a "+
			"changed frozen item. A check that fails is an answer with passed false, not a tool error. "+
			"Whatever was asked, gate says whether the product is fit to release.",
		params.Check, s.Check)
	add(s, "get_item", "One item",
		"Gives one requirement, design element, source file or test: its text, fields, "+
			"direct links in both directions, findings, and the change requests that list it.",
		params.Item, s.Item)
	add(s, "impact_map", "Summary of the code graph",
		"Counts the code graph's nodes by kind and its edges by confidence, and lists its adapters and what they "+
			"could not read. It tells how far the evidence from code in other answers can be trusted.",
		func(*struct{}) params.List { return nil }, s.CodeMap)
	add(s, "risk", "Risk of changing one thing",
		"Tells how far one thing reaches by written links and the code graph, and how risky it is to change: "+
			"a level, each factor of its score, the path to each result, owners, and tests with commands to run them. "+
			"Treat the level UNKNOWN as the highest, and read unknown_because.",
		params.Risk, s.wholeRisk)
}

// riskAnswer is paged as every tool's answer is, and that page takes the place of the report's own.
type riskAnswer struct {
	report.Risk
	TestCount int `json:"test_count"`
}

func (s *server) wholeRisk(ctx context.Context, query project.RiskQuery) (*riskAnswer, error) {
	query.Limit = math.MaxInt
	r, err := s.Risk(ctx, query)
	if err != nil {
		return nil, err
	}
	return &riskAnswer{*r, r.Page.Tests}, nil
}
