package product

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// Impact walks from sorted starts. The report has no header.
func (p *Product) Impact(starts []*trace.Item) *report.Impact {
	refs := make([]trace.Ref, len(starts))
	for i, start := range starts {
		refs[i] = start.Ref()
	}
	r := p.Arrange(starts, p.Graph.Downstream(refs...), p.Graph.Upstream(refs...))
	r.ImpactsLine = p.LineOf(r)
	return r
}

// Arrange sorts what a walk found into a report, which has neither a header nor an Impacts line.
func (p *Product) Arrange(starts []*trace.Item, downstream []trace.Reached, ancestors []*trace.Item) *report.Impact {
	r := &report.Impact{Starts: starts, Downstream: downstream, Upstream: []*trace.Item{}, Origins: []*trace.Item{}}
	for _, ancestor := range ancestors {
		if ancestor.Origin {
			r.Origins = append(r.Origins, ancestor)
		} else if !slices.Contains(starts, ancestor) {
			r.Upstream = append(r.Upstream, ancestor)
		}
	}
	r.Reassessed = p.reassessed(r)
	byType := p.CompareTypes()
	slices.SortStableFunc(r.Downstream, func(a, b trace.Reached) int { return byType(a.Type, b.Type) })
	return r
}

// reassessed returns, by ID, what the starts have assessed again and the report does not list as affected yet.
func (p *Product) reassessed(r *report.Impact) (items []*trace.Item) {
	for _, start := range r.Starts {
		for link, above := range p.Graph.LinksFrom(start.Ref()) {
			if link.Reassess {
				items = append(items, above)
			}
		}
	}
	if len(items) == 0 {
		return nil
	}
	affected := r.Affected()
	items = slices.DeleteFunc(items, func(item *trace.Item) bool { return slices.Contains(affected, item) })
	slices.SortFunc(items, trace.CompareItems)
	return slices.Compact(items)
}

// LineOf returns the Impacts line for the affected items of a report.
func (p *Product) LineOf(r *report.Impact) report.ImpactsLine {
	hasBaselines := slices.ContainsFunc(p.Members, func(m *Member) bool { return len(m.Config.Baselines) > 0 })
	return ImpactsLine(r.Affected(), p.IsCovered, hasBaselines, "no starting or downstream item has a type that a baseline covers")
}

// ImpactsLine is the one rule for the line: it lists the affected items that a baseline covers.
// noneCovered is the reason to give if there are baselines, and still no such item.
func ImpactsLine(affected []*trace.Item, isCovered func(*trace.Item) bool, hasBaselines bool, noneCovered string) report.ImpactsLine {
	line := report.ImpactsLine{Candidate: []string{}, LeftOut: []string{}}
	for _, item := range affected {
		if item.Type == trace.TypeUnknown {
			line.LeftOut = append(line.LeftOut, item.Name())
		} else if isCovered(item) {
			line.Candidate = append(line.Candidate, item.Name())
		}
	}
	slices.SortFunc(line.Candidate, trace.CompareIDs)
	slices.SortFunc(line.LeftOut, trace.CompareIDs)
	switch {
	case len(line.Candidate) > 0:
	case hasBaselines:
		line.NoCandidate = noneCovered
	default:
		line.NoCandidate = "no baseline is configured, so no type is covered"
	}
	return line
}
