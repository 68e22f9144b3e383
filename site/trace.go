package site

import (
	"html/template"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// itemTrace is the part of an item's or a component's page that shows its links and its impact.
type itemTrace struct {
	Chain template.HTML
	// Line is the Impacts line. It is "" if there is none, and then NoLine says why.
	Line, NoLine string
	LeftOut      string
	Builder      string
	Downstream   []reachedGroup
	// Assumed holds what the item assumes, which is not among its ancestors.
	Upstream, Origins, Assumed []template.HTML
	// MoreBelow and MoreAbove count the items that the lists leave out.
	MoreBelow, MoreAbove int
}

// reachedGroup is the downstream items of one type.
type reachedGroup struct {
	Heading string
	Rows    []reachedRow
}

// reachedRow is a downstream item, and the path by which it was reached.
type reachedRow struct{ Item, Badges, Path template.HTML }

func (v view) traceOf(it *item) itemTrace {
	r := it.Impact
	t := itemTrace{
		Chain: v.chainOf(it), Line: r.Line(), NoLine: r.NoCandidate, LeftOut: clip(strings.Join(r.LeftOut, ", ")),
		Builder: v.builderURL(it), Upstream: each(r.Upstream, v.listed), Origins: each(r.Origins, v.listed),
		MoreBelow: it.Below - len(r.Downstream), MoreAbove: it.Above - len(r.Upstream) - len(r.Origins),
	}
	if t.MoreBelow > 0 {
		t.NoLine = "this page lists only part of the impact"
	}
	for _, link := range it.Upstream {
		if link.Assumption && len(t.Assumed) < partRows {
			t.Assumed = append(t.Assumed, v.listed(v.byRef[link.Upstream()].Item))
		}
	}
	paths := r.Paths()
	link := func(above *trace.Item) template.HTML {
		if above == it.Item {
			return it.name
		}
		return v.link(v.of(above))
	}
	verdictOf := func(reached trace.Reached) trace.Verdict { return v.of(reached.Item).Verdict }
	t.Downstream = reachedGroups(r, verdictOf, func(reached trace.Reached) reachedRow {
		below := v.of(reached.Item)
		return reachedRow{v.titled(below), badges(below.Row), pathOf(reached, paths, link)}
	})
	return t
}

func reachedGroups(
	r *report.Impact, verdictOf func(trace.Reached) trace.Verdict, rowOf func(trace.Reached) reachedRow,
) []reachedGroup {
	return each(r.Groups(), func(group []trace.Reached) reachedGroup {
		group = slices.Clone(group)
		failuresFirst(group, verdictOf)
		return reachedGroup{heading(group[0].Label), each(group, rowOf)}
	})
}

// listed is an item in a list. Its state is shown only if it calls for attention.
func (v view) listed(other *trace.Item) template.HTML {
	it := v.of(other)
	if it.State == report.StateLinked && it.Verdict == trace.NoVerdict {
		return v.titled(it)
	}
	return v.titled(it) + " " + badges(it.Row)
}

// pathOf spells out the links from an item up to a start. A long path is cut; it goes on at the item named last.
func pathOf(reached trace.Reached, paths report.Paths, link func(*trace.Item) template.HTML) template.HTML {
	const longest = 4
	links, more := paths.Above(reached, longest)
	steps := each(links, func(via *trace.Link) string {
		return string(escaped(via.Kind) + " " + link(paths[via.Upstream()].Item) + caveat(via))
	})
	if more > 0 {
		steps = append(steps, count(more, "more link"))
	}
	return template.HTML(strings.Join(steps, " → "))
}

// control is what has been found, changed, reviewed and requested about one item.
type control struct {
	Findings some[findingRow]
	// Changes holds one for each earlier wording that the item is compared with.
	Changes  []changeRow
	Reviews  some[reviewRow]
	Requests some[template.HTML]
}

type reviewRow struct {
	report.Review
	ItemLink, CauseLink template.HTML
}

// controlOf returns nil if there is nothing to show.
func (v view) controlOf(it *item) *control {
	const most = 30
	if len(it.Findings)+len(it.reviews)+len(it.Requests)+len(it.changes) == 0 {
		return nil
	}
	c := &control{
		Findings: firstOf(it.Findings, most, v.findingRow),
		Requests: firstOf(it.Requests, most, v.describeRequest),
		Reviews: firstOf(it.reviews, most, func(r report.Review) reviewRow {
			return reviewRow{r, v.linkID(r.Item), v.linkID(r.Cause)}
		}),
	}
	c.Changes = each(it.changes, func(change report.JudgedChange) changeRow { return v.changeRow(change, mostInChange) })
	return c
}
