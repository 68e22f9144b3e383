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

// requestsPage lists the change requests with their states and items.
type requestsPage struct {
	Rows  []requestRow
	Pager pager
}

func (requestsPage) template() string { return "requests" }

type requestRow struct{ Request, State, Impacts template.HTML }

// requestPage shows one change request, and the items that it lists.
type requestPage struct {
	ID, Title, State, Place template.HTML
	// Impacts is the list as it was written, with its ranges and the IDs that are no items now.
	Impacts template.HTML
	Fields  some[field]
	Rows    []listedRow
	// Builder is "" if the items are none, or too many for an address.
	Builder string
	Pager   pager
}

func (requestPage) template() string { return "request" }

func requestState(r report.Request) template.HTML {
	if r.Accepted {
		return badge("accepted", r.State)
	}
	return badge("pending", cmp.Or(r.State, "no state"))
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
	shown := firstOf(r.Impacts, most, func(id string) string { return string(prose.LinkIDs(clip(id), resolver{view: v, repo: repo})) })
	if shown.More > 0 {
		shown.Rows = append(shown.Rows, "and "+number(shown.More)+" more")
	}
	return template.HTML(strings.Join(shown.Rows, ", "))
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
	return publishParts(b, listing{address.Requests, address.Requests, "Change requests"}, parts, func(rows []requestRow, p pager) page {
		return &requestsPage{rows, p}
	})
}

func (b *builder) publishRequest(r report.Request) error {
	const mostInAddress = 100
	l := listing{address.Request(r.ID), address.Requests, r.ID + " " + r.Title}
	v, items := b.viewFrom(l.url), b.requests[r.ID]
	fields := where(r.Fields, func(f trace.Field) bool { return !strings.EqualFold(f.Name, "Impacts") })
	whole := requestPage{
		ID: escaped(r.ID), Title: escaped(r.Title), State: requestState(r), Place: v.place(r.Path, 0),
		Impacts: v.impactsOf(r, partRows), Fields: fieldsOf(fields, resolver{view: v}),
	}
	if len(items) > 0 && len(items) <= mostInAddress {
		whole.Builder = v.builderURL(items...)
	}
	return publishParts(b, l, v.listedRows(items), func(rows []listedRow, p pager) page {
		whole.Rows, whole.Pager = rows, p
		return &whole
	})
}
