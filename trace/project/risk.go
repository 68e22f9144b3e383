package project

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/change"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/risk"
	"github.com/tracemark/tracemark/trace/report"
)

// RiskQuery asks how far one thing reaches, and how risky it is to change. A zero field takes its default.
type RiskQuery struct {
	// Target is an item, a file, a symbol, a route, a package or a folder.
	Target    string
	Direction report.Direction
	// Depth, MaxNodes and MaxEdges bound the walk. A walk that meets a bound has no score.
	Depth, MaxNodes, MaxEdges int
	// MinConfidence is the weakest kind of edge to follow.
	MinConfidence report.Confidence
	// Against is a revision to compare contracts with. Without it no change is assumed.
	Against string
	// Summary leaves out the results and the tests, and keeps their counts.
	Summary       bool
	Limit, Offset int
}

// The defaults of a RiskQuery. The bounds are far above what real repositories need.
const (
	defaultRiskDepth = 100
	defaultRiskNodes = 1_000_000
	defaultRiskEdges = 10_000_000
	defaultRiskLimit = 100
)

// Risk answers the query. It fails unless the target names exactly one thing.
//
// Implements: DSN-RISK
func (p *Project) Risk(query RiskQuery) (*report.Risk, error) {
	q, err := query.withDefaults()
	if err != nil {
		return nil, err
	}
	var then *product.Product
	if query.Against != "" {
		if q.Change, then, err = p.changeSince(query.Against); err != nil {
			return nil, fmt.Errorf("cannot compare with %s: %w", query.Against, err)
		}
	}
	q.Target = p.riskTarget(query.Target)
	q.AskCodeGraph = risk.CodeGraphAsker(p.product)
	r, err := p.risk.Assess(q)
	if errors.Is(err, risk.ErrUnseen) && then != nil && !p.product.AcrossRepos {
		if removed := projectOf(then).riskOfRemoved(q, query.Against); removed != nil {
			r, err = removed, nil
		}
	}
	if err != nil {
		return nil, err
	}
	header := p.product.WalkHeader("risk", nil)
	header.Notices = slices.Concat(header.Notices, r.Notices)
	r.Header = header
	p.addVerdicts(r.Tests)
	return r, nil
}

// changeSince returns what a query counts of the change since a revision, and the product as it was then.
func (p *Project) changeSince(revision string) (*risk.Change, *product.Product, error) {
	c, err := change.Compare(p.product, change.Query{Against: revision})
	if err != nil {
		return nil, nil, err
	}
	contracts, err := c.Contracts()
	if err != nil {
		return nil, nil, err
	}
	stranded, err := c.Stranded()
	if err != nil {
		return nil, nil, err
	}
	changed := &risk.Change{Contracts: append([]report.Contract{}, contracts...), Stranded: stranded}
	return changed, p.product.At(c.Before), nil
}

func (p *Project) riskTarget(typed string) risk.Target {
	return risk.Target{Typed: typed, FromRoot: p.product.FromRoot(typed), Items: p.named(typed)}
}

// riskOfRemoved answers from the revision that still had the target. It returns nil if that cannot answer either.
func (p *Project) riskOfRemoved(q risk.Query, revision string) *report.Risk {
	q.Target = p.riskTarget(q.Target.Typed)
	q.AskCodeGraph = nil
	q.Change.Stranded = nil
	r, err := p.risk.Assess(q)
	if err == nil {
		r.Notices = append(r.Notices,
			trace.Noticef(codes.TargetRemoved, "the target is gone, so this is its reach as it was at %s", revision))
	}
	return r
}

func (p *Project) addVerdicts(tests []report.RiskTest) {
	verdicts := map[string]trace.Verdict{}
	for _, v := range p.product.Evidence.Verdicts {
		verdicts[v.Ref().String()] = v.Verdict
	}
	for i, test := range tests {
		tests[i].Verdict = verdicts[trace.Ref{Repo: test.Repo, ID: strings.TrimPrefix(test.ID, test.Repo+":")}.String()]
	}
}

func (query RiskQuery) withDefaults() (risk.Query, error) {
	q := risk.Query{
		Direction: cmp.Or(query.Direction, report.Incoming),
		Offset:    query.Offset, Limit: cmp.Or(query.Limit, defaultRiskLimit),
		Bounds: report.RiskBounds{
			Depth:         cmp.Or(query.Depth, defaultRiskDepth),
			Nodes:         cmp.Or(query.MaxNodes, defaultRiskNodes),
			Edges:         cmp.Or(query.MaxEdges, defaultRiskEdges),
			MinConfidence: cmp.Or(query.MinConfidence, report.Heuristic),
		},
	}
	switch {
	case strings.TrimSpace(query.Target) == "":
		return q, errors.New("give a target: an item, a file, a symbol, a route or a package")
	case !slices.Contains([]report.Direction{report.Incoming, report.Outgoing, report.Both}, q.Direction):
		return q, fmt.Errorf("there is no direction %q; give incoming, outgoing or both", q.Direction)
	case !slices.Contains([]report.Confidence{report.Direct, report.Inferred, report.Heuristic}, q.Bounds.MinConfidence):
		return q, fmt.Errorf("there is no confidence %q; give direct, inferred or heuristic", q.Bounds.MinConfidence)
	case min(query.Depth, query.MaxNodes, query.MaxEdges, query.Limit, query.Offset) < 0:
		return q, errors.New("a bound, a limit or an offset cannot be negative")
	case query.Summary:
		q.Limit, q.Offset = 0, 0
	}
	return q, nil
}
