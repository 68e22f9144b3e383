package site

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"

	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/trace"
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

// part is what differs between the parts of a page, which embeds it.
type part[Row any] struct {
	Rows  []Row
	Pager pager
}

func (p *part[Row]) show(rows []Row, others pager) { *p = part[Row]{rows, others} }

// listPage is the content of a page with one list, for the templates that need no more.
type listPage[Row any] struct {
	// Empty is what to say if there are no rows.
	Heading, Lead, Empty string
	Tabs                 []tab
	part[Row]
}

// parted is content that embeds a part.
type parted[Row any] interface {
	show(rows []Row, others pager)
}

// publishList writes a page once for each part of its list.
func publishList[Row any](b *builder, p page, parts [][]Row, content parted[Row]) error {
	return publishParts(b, p, len(parts), func(n int, others pager) parted[Row] {
		content.show(parts[n], others)
		return content
	})
}

// publishParts writes a page whose content is made anew for each part.
func publishParts[Content any](b *builder, whole page, parts int, content func(n int, others pager) Content) error {
	return writeParts(b, whole, parts, func(m *markup, n int, others pager) {
		execute(b, m, whole.template, content(n, others))
	})
}

// writeParts is publishParts for a page that has no template.
func writeParts(b *builder, whole page, parts int, content func(m *markup, n int, others pager)) error {
	for n := range parts {
		p := whole
		p.url = address.Part(whole.url, n)
		if !b.wants(p.url) {
			continue
		}
		if parts > 1 {
			p.title += fmt.Sprintf(", part %d of %d", n+1, parts)
		}
		others := b.viewFrom(whole.url).pager(whole.url, n, parts)
		err := b.write(p, partNote(n, parts), func(m *markup) { content(m, n, others) })
		if err != nil {
			return err
		}
	}
	return nil
}

// partNote stands in for the pager on paper, where one part would otherwise pass for the whole.
func partNote(n, parts int) template.HTML {
	if parts == 1 {
		return ""
	}
	text := fmt.Sprintf("This printout holds only part %d of %d. Each part is printed from its own page.", n+1, parts)
	return `<p class="note part-note">` + escaped(text) + "</p>\n"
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

// failuresFirst moves what failed, did not run or was skipped to the start of a list that may be cut or folded.
func failuresFirst[Row any](rows []Row, verdictOf func(Row) trace.Verdict) {
	order := []trace.Verdict{trace.Skipped, trace.NotRun, trace.Failed}
	slices.SortStableFunc(rows, func(a, b Row) int {
		return cmp.Compare(slices.Index(order, verdictOf(b)), slices.Index(order, verdictOf(a)))
	})
}

func each[From, Row any](list []From, convert func(From) Row) []Row {
	return firstOf(list, len(list), convert).Rows
}

func where[Row any](rows []Row, wanted func(Row) bool) (kept []Row) {
	for _, row := range rows {
		if wanted(row) {
			kept = append(kept, row)
		}
	}
	return kept
}
