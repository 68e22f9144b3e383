package site

import (
	"html/template"
	"slices"

	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/site/internal/redline"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// changesPage shows how the document items differ from those of the baseline, or of another revision.
type changesPage struct {
	// Since is "" if there is nothing to compare with.
	Since  string
	Totals template.HTML
	part[changeRow]
}

// changeRow is one item that differs.
type changeRow struct {
	// Item has no link if it was removed.
	Item, Badges template.HTML
	// Redline is "" unless the wording differs.
	Redline template.HTML
	// Moved says from where to where, if the item is in another file.
	Moved            template.HTML
	Linked, Unlinked some[template.HTML]
	Requests         some[template.HTML]
}

func (v view) changeRow(c report.ItemChange) changeRow {
	const most = 50
	describe := func(link *trace.Link) template.HTML {
		return escaped(link.Kind) + " " + v.linkID(link.Upstream().String())
	}
	row := changeRow{
		Item:   escaped(c.Item().Name() + " " + c.Item().Title),
		Linked: firstOf(c.Linked, most, describe), Unlinked: firstOf(c.Unlinked, most, describe),
		Requests: firstOf(v.requestsFor(c), most, v.describeRequest),
	}
	it := v.of(c.Item())
	if it != nil && c.After != nil {
		row.Item = v.titled(it)
	}
	for _, way := range c.Ways() {
		row.Badges += " " + badge(way, way)
	}
	row.Redline = redlineOf(c.Redline())
	if c.Moved && c.Before != nil && c.After != nil {
		row.Moved = escaped(c.Before.Path) + " → " + v.place(c.After.Place())
	}
	return row
}

// requestsFor returns the requests that an item cites for its change. A removed
// item can cite nothing, so for it they are the requests that list it.
func (v view) requestsFor(c report.ItemChange) []string {
	if c.After != nil {
		return c.Requests
	}
	return v.ListingRemoved[c.Before.Ref().String()]
}

// redlineOf spells out what would not show, so that no change is invisible.
func redlineOf(edits []report.Edit) template.HTML {
	return redline.HTML(each(edits, func(e report.Edit) report.Edit {
		return report.Edit{Kind: e.Kind, Text: visible(e.Text)}
	}))
}

func changeTotals(changes *report.Changes) template.HTML {
	ways := slices.Concat(each(changes.Items, func(c report.ItemChange) []string { return c.Ways() })...)
	return countedBadges(ways, []string{"added", "removed", "reworded", "relinked", "moved"}, nil)
}

func (b *builder) changePages() error {
	l := page{"changes", address.Changes, address.Changes, "Changes"}
	if b.Changes == nil {
		return publish(b, l, &changesPage{})
	}
	parts := divide(each(b.Changes.Items, b.viewFrom(l.url).changeRow), func(r changeRow) int {
		entries := len(r.Linked.Rows) + len(r.Unlinked.Rows) + len(r.Requests.Rows)
		return 400 + len(r.Item) + len(r.Redline) + len(r.Moved) + 300*entries
	})
	return publishList(b, l, parts, &changesPage{Since: b.Changes.Since, Totals: changeTotals(b.Changes)})
}
