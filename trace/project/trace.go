package project

import (
	"maps"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/parallel"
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

// Header starts a report of some kind, such as "trace". Its notices are the limits that hold for every query.
func (p *Project) Header(kind string) report.Header { return p.product.Header(kind) }

// digests stands in for the text of the document items, which an export leaves out.
func (p *Project) digests() map[string][]string {
	items := slices.Collect(maps.Values(baseline.Documents(p.own.Graph)))
	lists := make([][]string, len(items))
	parallel.Each(len(items), func(i int) { lists[i] = append([]string{wording.Digest(items[i])}, wording.Released(items[i])...) })
	digests := make(map[string][]string, len(items))
	for i, item := range items {
		digests[item.ID] = lists[i]
	}
	return digests
}

// handover returns what another repository needs in order to take this one's export for a checkout.
func (p *Project) handover() *report.Handover {
	h := &report.Handover{
		Configuration: p.own.Config.Portable(p.own.Root), Frozen: []string{}, Needs: p.own.Needs,
		Edits: p.own.FrozenEdits(), Reviews: p.own.ReviewsAcross(), Waivers: p.own.Waivers(),
		Keys:   finding.RewordedKeys(p.product.Findings()),
		Unread: p.product.Unread(), Digests: p.digests(),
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
