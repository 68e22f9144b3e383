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
		Header:   p.header("trace"),
		Items:    append([]*trace.Item{}, p.graph.Items()...),
		Links:    p.graph.Links(),
		Findings: p.findings(),
		Verdicts: p.verdicts(),
	}
	if p.options.Provenance && !p.options.AcrossRepos {
		r.Handover = p.handover()
		r.Handover.Keys = finding.RewordedKeys(r.Findings)
	}
	return r
}

// handover returns what another repository needs in order to take this one's export for a checkout.
func (p *Project) handover() *report.Handover {
	h := &report.Handover{Configuration: p.config.Portable(p.root), Frozen: []string{}, Needs: p.current.Needs, Unread: p.unreadDependencies()}
	h.Edits, h.Reviews = p.frozenEdits(), p.reviewsAcross()
	for _, source := range p.current.sources {
		if source.sibling != nil && source.Catalog == nil {
			h.Unread = append(h.Unread, source.notices[0].Message)
		}
	}
	if p.control().Err != nil {
		h.Unread = append(h.Unread, "the baselines could not be judged")
	}
	for _, freeze := range p.control().Freezes {
		h.Frozen = append(h.Frozen, freeze.Covers...)
	}
	h.Unread = append([]string{}, slices.Compact(slices.Sorted(slices.Values(h.Unread)))...)
	return h
}
