package project

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/report"
)

// Trace returns the whole graph with its findings.
func (p *Project) Trace() *report.Trace {
	r := &report.Trace{
		Header:   p.product.Header("trace"),
		Items:    append([]*trace.Item{}, p.product.Graph.Items()...),
		Links:    p.product.Graph.Links(),
		Findings: p.product.Findings(),
		Verdicts: p.product.Evidence.Verdicts,
	}
	if p.product.Provenance && !p.product.AcrossRepos {
		r.Handover = p.handover()
	}
	return r
}

// handover returns what another repository needs in order to take this one's export for a checkout.
func (p *Project) handover() *report.Handover {
	h := &report.Handover{
		Configuration: p.own.Config.Portable(p.own.Root), Frozen: []string{}, Needs: p.own.Needs,
		Edits: p.own.FrozenEdits(), Reviews: p.own.ReviewsAcross(), Waivers: p.own.Waivers(),
		Keys:   finding.RewordedKeys(p.product.Findings()),
		Unread: p.product.Unread(),
	}
	for _, sibling := range p.own.Siblings {
		if sibling.Catalog == nil {
			h.Unread = append(h.Unread, sibling.Notices[0].Message)
		}
	}
	if p.own.Control().Err != nil {
		h.Unread = append(h.Unread, "the baselines could not be judged")
	}
	for _, freeze := range p.own.Control().Freezes {
		h.Frozen = append(h.Frozen, freeze.Covers...)
	}
	h.Unread = append([]string{}, slices.Compact(slices.Sorted(slices.Values(h.Unread)))...)
	return h
}
