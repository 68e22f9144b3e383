package tools

import (
	"context"
	"math"

	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

type riskInput struct {
	Target        string            `json:"target" jsonschema:"One item, file, symbol (name or path::name), route (GET /path) or package."`
	Direction     report.Direction  `json:"direction,omitempty" jsonschema:"incoming (what depends on it, the default), outgoing or both."`
	MinConfidence report.Confidence `json:"min_confidence,omitempty" jsonschema:"The weakest edge to follow: direct, inferred or heuristic (the default)."`
	Against       string            `json:"against,omitempty" jsonschema:"Count the contracts that changed since this branch, tag or commit."`
	Depth         int               `json:"depth,omitempty" jsonschema:"The most steps from the target. A walk that meets a bound has no score."`
	MaxNodes      int               `json:"max_nodes,omitempty" jsonschema:"The most nodes to visit."`
	MaxEdges      int               `json:"max_edges,omitempty" jsonschema:"The most edges to examine."`
	Summary       bool              `json:"summary,omitempty" jsonschema:"Count the results and the tests without listing them."`
	paged
}

// riskAnswer is paged as every tool's answer is, and that page takes the place of the report's own.
type riskAnswer struct {
	report.Risk
	TestCount int `json:"test_count"`
}

func (s *server) addRiskTool() {
	add(s, "risk", "Risk of changing one thing",
		"Tells how far one thing reaches by written links and the code graph, and how risky it is to change: a level, each factor of its score, "+
			"the path to each result, owners, and tests with commands to run them. Treat the level UNKNOWN as the highest, and read unknown_because.",
		func(ctx context.Context, in riskInput) (*riskAnswer, error) {
			r, err := s.Risk(ctx, project.RiskQuery{
				Target: in.Target, Direction: in.Direction, MinConfidence: in.MinConfidence, Against: in.Against,
				Depth: in.Depth, MaxNodes: in.MaxNodes, MaxEdges: in.MaxEdges, Summary: in.Summary, Limit: math.MaxInt,
			})
			if err != nil {
				return nil, err
			}
			return &riskAnswer{*r, r.Page.Tests}, nil
		})
}
