package project

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/occurrence"
	"github.com/tracemark/tracemark/trace/report"
)

// ShowQuery asks for an item, and for every place where its ID occurs.
type ShowQuery struct {
	// ID is whatever names a start of Impact, or an ID that is declared nowhere.
	ID string
	// History asks for its wording at each baseline too.
	History bool
}

// Show answers the query. It fails if the ID names several items, or occurs nowhere.
func (p *Project) Show(query ShowQuery) (*report.Show, error) {
	id := query.ID
	// An item goes by any of its revisions.
	if len(p.named(id)) == 0 {
		id = ident.Stable(id)
	}
	item, err := p.Item(id)
	if err == nil {
		r := p.showItem(item)
		r.History = p.history(query, item.Item.Item)
		return r, nil
	}
	word := strings.TrimSpace(ident.Clean(id))
	if len(p.named(id)) > 0 || strings.Contains(word, ",") || !strings.ContainsFunc(word, ident.IsWordRune) {
		return nil, err
	}
	r := p.show(report.Item{Header: p.product.WalkHeader("show", nil), Requests: []string{}}, word, nil)
	r.History = p.history(query, &trace.Item{ID: word})
	if len(r.Occurrences) == 0 && (r.History == nil || len(r.History.Stages) == 0) {
		return nil, err
	}
	r.Nearest = append(r.Nearest, p.nearest(word)...)
	r.Requests = append(r.Requests, p.product.Requests().Listing(&trace.Item{ID: word})...)
	return r, nil
}

func (p *Project) history(query ShowQuery, item *trace.Item) *report.History {
	if !query.History {
		return nil
	}
	return p.product.Histories(p.product.Requests()).Of(item)
}

func (p *Project) showItem(base *report.Item) *report.Show {
	row := base.Item
	r := p.show(*base, row.Name(), row.Item)
	r.Schema = "tracemark.show/1"
	r.AddedFields = occurrence.AddedFields(p.product, row.Item)
	r.Findings = finding.Sorted(append(r.Findings, row.Findings...))
	for _, link := range row.Upstream {
		r.Linked = append(r.Linked, p.product.Graph.Item(link.Upstream()))
	}
	for _, link := range row.Downstream {
		r.Linked = append(r.Linked, p.product.Graph.Item(link.Downstream()))
	}
	slices.SortFunc(r.Linked, trace.CompareItems)
	r.Linked = slices.Compact(r.Linked)
	r.Verdicts = p.product.Evidence.VerdictsOf(r.Linked)
	return r
}

// show adds a search to what is known of an ID. item is nil if that is declared nowhere.
func (p *Project) show(base report.Item, id string, item *trace.Item) *report.Show {
	search, findings := occurrence.Find(p.product, id, item)
	base.Notices = p.product.InUse(base.Notices)
	return &report.Show{
		Item: base, ID: id, Search: search, Findings: finding.Sorted(findings),
		Nearest: []string{}, AddedFields: []report.AddedField{}, Linked: []*trace.Item{},
	}
}
