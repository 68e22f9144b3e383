package project

import (
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// ImpactQuery asks what needs another look if some items change.
type ImpactQuery struct {
	// IDs names the starts. Their order and repeats change nothing.
	IDs []string
}

// Impact answers the query. It fails if any ID is not one that this run can see.
//
// Implements: DSN-REPORT
func (p *Project) Impact(query ImpactQuery) (*report.Impact, error) {
	starts, err := p.find(query.IDs)
	if err != nil {
		return nil, err
	}
	r := p.impactOf(starts)
	r.Header = p.header("impact")
	r.Notices = append(r.Notices, p.lostLinks(r.Paths())...)
	r.Verdicts = p.verdictsIn(r)
	return r, nil
}

// impactOf walks from sorted starts. The report has no header.
func (p *Project) impactOf(starts []*trace.Item) *report.Impact {
	refs := make([]trace.Ref, len(starts))
	for i, start := range starts {
		refs[i] = start.Ref()
	}
	g := p.graph
	r := &report.Impact{Starts: starts, Downstream: g.Downstream(refs...), Upstream: []*trace.Item{}, Origins: []*trace.Item{}}
	for _, ancestor := range g.Upstream(refs...) {
		if ancestor.Origin {
			r.Origins = append(r.Origins, ancestor)
		} else if !slices.Contains(starts, ancestor) {
			r.Upstream = append(r.Upstream, ancestor)
		}
	}
	byType := p.compareTypes()
	slices.SortStableFunc(r.Downstream, func(a, b trace.Reached) int { return byType(a.Type, b.Type) })
	p.addCandidate(r)
	return r
}

func (p *Project) addCandidate(r *report.Impact) {
	r.Candidate, r.LeftOut = []string{}, []string{}
	consider := func(item *trace.Item) {
		if item.Type == trace.TypeUnknown {
			r.LeftOut = append(r.LeftOut, item.Name())
		} else if p.isCovered(item) {
			r.Candidate = append(r.Candidate, item.Name())
		}
	}
	for _, start := range r.Starts {
		consider(start)
	}
	for _, reached := range r.Downstream {
		consider(reached.Item)
	}
	slices.SortFunc(r.Candidate, trace.CompareIDs)
	slices.SortFunc(r.LeftOut, trace.CompareIDs)
	switch {
	case len(r.Candidate) > 0:
	case !slices.ContainsFunc(p.members, func(m *member) bool { return m.config != nil && len(m.config.Baselines) > 0 }):
		r.NoCandidate = "no baseline is configured, so no type is covered"
	default:
		r.NoCandidate = "no starting or downstream item has a type that a baseline covers"
	}
}

// lostLinks says how many written links the walk could not follow.
func (p *Project) lostLinks(shown report.Paths) []trace.Notice {
	if p.options.AcrossRepos {
		return lostLinks(p.findings(), shown)
	}
	return p.current.lostLinks(shown)
}

func (s *snapshot) lostLinks(shown report.Paths) []trace.Notice {
	return lostLinks(finding.Sorted(slices.Clone(s.Findings)), shown)
}

func lostLinks(findings []trace.Finding, shown report.Paths) []trace.Notice {
	isShown := func(name string) bool {
		return slices.ContainsFunc(refsNamed(name), func(ref trace.Ref) bool { return shown[ref].Item != nil })
	}
	dropped, ambiguous := 0, 0
	for _, f := range findings {
		if f.Code.Has(codes.DropsLinks) {
			dropped++
		}
		if slices.ContainsFunc(f.Candidates, isShown) {
			ambiguous++
		}
	}
	var notices []trace.Notice
	if dropped > 0 {
		notices = append(notices, trace.Notice{
			Code:    codes.LinksDropped,
			Message: fmt.Sprintf(`links: some were dropped because of %s, so more may be affected; "tracemark check" lists them`, words.Count(dropped, "violation")),
		})
	}
	if ambiguous > 0 {
		notices = append(notices, trace.Notice{
			Code:    codes.AmbiguousCitations,
			Message: fmt.Sprintf("links: %s may concern these items, and none of those is followed", words.Count(ambiguous, "ambiguous citation")),
		})
	}
	return notices
}
