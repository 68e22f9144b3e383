package site

import (
	"fmt"

	"github.com/tracemark/tracemark/site/internal/address"
)

// A long list is spread over parts, which keep every page under a megabyte and quick to show.
const (
	partBytes = 500_000
	partRows  = 500
)

// divide cuts rows into at least one part. weigh estimates the bytes of a row.
func divide[Row any](rows []Row, weigh func(Row) int) [][]Row {
	var parts [][]Row
	start, weight := 0, 0
	for i, row := range rows {
		own := weigh(row)
		if i > start && (weight+own > partBytes || i-start == partRows) {
			parts = append(parts, rows[start:i])
			start, weight = i, 0
		}
		weight += own
	}
	return append(parts, rows[start:])
}

// pager leads to the other parts of a page. It is empty if there is only one.
type pager []tab

// pager offers the ends, the neighbours, and parts at doubling distances, so that any part is a few steps away.
func (v view) pager(url string, part, parts int) pager {
	var links pager
	for n := 0; n < parts && parts > 1; n++ {
		distance := max(n-part, part-n)
		if n == 0 || n == parts-1 || distance < 4 || distance&(distance-1) == 0 {
			links = append(links, tab{number(n + 1), v.href(address.Part(url, n)), n == part})
		}
	}
	return links
}

// listing is a page that may have several parts.
type listing struct{ url, section, title string }

// part is what differs between the parts of a page, which embeds it.
type part[Row any] struct {
	Rows  []Row
	Pager pager
}

func (p *part[Row]) show(rows []Row, others pager) { *p = part[Row]{rows, others} }

// partedPage is a page that embeds a part.
type partedPage[Row any] interface {
	page
	show(rows []Row, others pager)
}

// listPage is a page with one list, for the templates that need no more.
type listPage[Row any] struct {
	name          string
	Heading, Lead string
	Tabs          []tab
	// Empty is what to say if there are no rows.
	Empty string
	part[Row]
}

func (p *listPage[Row]) template() string { return p.name }

// publishList writes a page once for each part of its list.
func publishList[Row any](b *builder, l listing, parts [][]Row, p partedPage[Row]) error {
	return b.publishParts(l, len(parts), func(n int, others pager) page {
		p.show(parts[n], others)
		return p
	})
}

// publishParts writes a page that is made anew for each part.
func (b *builder) publishParts(l listing, parts int, content func(n int, others pager) page) error {
	for n := range parts {
		title := l.title
		if parts > 1 {
			title = fmt.Sprintf("%s, part %d of %d", title, n+1, parts)
		}
		others := b.viewFrom(l.url).pager(l.url, n, parts)
		if err := b.publish(address.Part(l.url, n), l.section, title, content(n, others)); err != nil {
			return err
		}
	}
	return nil
}

// some is the start of a list, and how many more there are.
type some[Row any] struct {
	Rows []Row
	More int
}

func firstOf[From, Row any](list []From, limit int, convert func(From) Row) some[Row] {
	rows := make([]Row, min(len(list), limit))
	for i := range rows {
		rows[i] = convert(list[i])
	}
	return some[Row]{rows, len(list) - len(rows)}
}

func each[From, Row any](list []From, convert func(From) Row) []Row {
	return firstOf(list, len(list), convert).Rows
}
