package site

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/site/internal/prose"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// requestRow is a change request in the list of them.
type requestRow struct{ Request, State, Impacts template.HTML }

// requestPage shows one change request, and the items that it lists.
type requestPage struct {
	ID, Title, State, Place template.HTML
	// Impacts is the list as it was written, with its ranges and the IDs that are no items now.
	Impacts template.HTML
	Fields  some[field]
	// Signed says who accepted and closed it, or why its state does not count.
	Signed []string
	// Builder is "" if the items are none, or too many for an address.
	Builder string
	part[listedRow]
}

func requestState(r report.Request) template.HTML {
	switch {
	case r.Void != "":
		return badge("pending", r.State+", but void")
	case !r.Accepted:
		return badge("pending", cmp.Or(r.State, "no state"))
	case r.IsSelfApproved():
		return badge("accepted", r.State) + " " + badge("pending", "self-approved")
	}
	return badge("accepted", r.State)
}

// describeRequest says so if there is no request with that ID.
func (v view) describeRequest(id string) template.HTML {
	at := slices.IndexFunc(v.Requests, func(r report.Request) bool { return r.ID == id })
	if at < 0 {
		return escaped(id) + " " + badge("unverified", "not found")
	}
	return v.linkRequest(id) + " " + escaped(v.Requests[at].Title) + " " + requestState(v.Requests[at])
}

func (v view) impactsOf(r report.Request, most int) template.HTML {
	repo, _, _ := strings.Cut(r.ID, ":")
	link := func(id string) string { return string(prose.LinkIDs(clip(id), resolver{view: v, repo: repo})) }
	return template.HTML(andMore(firstOf(r.Impacts, most, link), ", and "))
}

func (b *builder) requestPages() error {
	published := map[string]bool{}
	for _, r := range b.Requests {
		// A second request with one ID is a finding. It is in the list, and the page is the first one's.
		if !published[r.ID] {
			if err := b.publishRequest(r); err != nil {
				return err
			}
		}
		published[r.ID] = true
	}
	v := b.viewFrom(address.Requests)
	rows := each(b.Requests, func(r report.Request) requestRow {
		return requestRow{v.linkRequest(r.ID) + " " + escaped(r.Title), requestState(r), v.impactsOf(r, cellItems)}
	})
	parts := divide(rows, func(r requestRow) int { return 50 + len(r.Request) + len(r.State) + len(r.Impacts) })
	l := page{"requests", address.Requests, address.Requests, "Change requests"}
	return publishList(b, l, parts, &listPage[requestRow]{})
}

func (b *builder) publishRequest(r report.Request) error {
	const mostInAddress = 100
	l := page{"request", address.Request(r.ID), address.Requests, r.ID + " " + r.Title}
	v := b.viewFrom(l.url)
	items := b.requests[r.ID]
	fields := where(r.Fields, func(f trace.Field) bool { return !strings.EqualFold(f.Name, "Impacts") })
	whole := requestPage{
		ID: escaped(r.ID), Title: escaped(r.Title), State: requestState(r), Place: v.place(trace.Place{Path: r.Path}),
		Impacts: v.impactsOf(r, partRows), Fields: fieldsOf(fields, resolver{view: v}), Signed: r.Signed(),
	}
	if len(items) > 0 && len(items) <= mostInAddress {
		whole.Builder = v.builderURL(items...)
	}
	return publishList(b, l, v.listedRows(items), &whole)
}
