package site

import (
	"html/template"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// reachedGroup is the downstream items of one type.
type reachedGroup struct {
	Heading string
	Rows    []reachedRow
}

// reachedRow is a downstream item, and the path by which it was reached.
type reachedRow struct{ Item, Badges, Path template.HTML }

// writeTraceAndControl is the part of an item's or a component's page that shows its findings, links and impact.
func (v view) writeTraceAndControl(m *markup, it *item) {
	control, reach := v.controlOf(it), v.Reach(it.position)
	if control != nil {
		execute(v.builder, m, "its-findings", control)
	}
	chain := v.chainOf(it, reach)
	if chain.hasLine() {
		m.add("<h2>Chain</h2>\n", `<div class="chain">`)
		m.picture(chain)
		m.add("</div>\n")
	}
	v.writeImpact(m, it, reach)
	v.writeDownstream(m, it, reach)
	v.writeUpstream(m, it, reach)
	if control != nil {
		execute(v.builder, m, "history", control)
	}
}

func (v view) writeImpact(m *markup, it *item, reach report.Reach) {
	r := reach.Impact
	m.add("<h2>If it changes</h2>\n")
	if len(r.Candidate) > 0 {
		m.impactsLine(r)
	} else {
		why := r.NoCandidate
		if reach.Below > len(r.Downstream) {
			why = "this page lists only part of the impact"
		}
		m.add(`<p class="quiet">There is no Impacts line, because `, escaped(why), ".</p>\n")
	}
	if len(r.LeftOut) > 0 {
		names := escaped(strings.Join(r.LeftOut, ", "))
		m.add(`<p class="note">Left out because their type is unknown: `, names, ".</p>\n")
	}
	m.add(`<p class="on-screen">`, anchor(v.builderURL(it), "Open in the impact builder"), "</p>\n")
}

func (v view) writeDownstream(m *markup, it *item, reach report.Reach) {
	r := reach.Impact
	m.add(`<h2 id="downstream">Downstream</h2>`, "\n")
	if len(r.Downstream) == 0 {
		m.add(`<p class="quiet">None observed here.</p>`, "\n")
		return
	}
	paths := r.Paths()
	link := func(above *trace.Item) template.HTML {
		if above == it.Item {
			return it.name
		}
		return v.link(v.of(above))
	}
	verdictOf := func(reached trace.Reached) trace.Verdict { return v.of(reached.Item).Verdict }
	m.reached(reachedGroups(r, verdictOf, func(reached trace.Reached) reachedRow {
		below := v.of(reached.Item)
		return reachedRow{v.titled(below), below.badges, pathOf(reached, paths, link)}
	}))
	v.writeCut(m, it, reach.Below-len(r.Downstream), " more.")
}

func (v view) writeUpstream(m *markup, it *item, reach report.Reach) {
	r := reach.Impact
	// What the item assumes is not among its ancestors.
	var assumed []*trace.Item
	for _, link := range it.Upstream {
		if link.Assumption && len(assumed) < partRows {
			assumed = append(assumed, v.Graph.Item(link.Upstream()))
		}
	}
	if len(r.Upstream)+len(r.Origins)+len(assumed) == 0 {
		return
	}
	list := func(heading template.HTML, items []*trace.Item) {
		if len(items) > 0 {
			m.add(heading)
			m.list(each(items, v.listedItem))
		}
	}
	m.add(`<h2 id="upstream">Upstream</h2>`, "\n")
	list("", r.Upstream)
	list("<h3>Origins</h3>\n", r.Origins)
	list("<h3>Assumed</h3>\n", assumed)
	v.writeCut(m, it, reach.Above-len(r.Upstream)-len(r.Origins), " more, with every origin.")
}

// writeCut says how many items a list leaves out, if any.
func (v view) writeCut(m *markup, it *item, leftOut int, ending string) {
	if leftOut != 0 {
		rest := anchor(v.builderURL(it), escaped("The builder lists "+number(leftOut)+ending))
		m.add(`<p class="note">These are the nearest. `, rest, "</p>\n")
	}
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
func (v view) listed(it *item) template.HTML {
	if it.State == report.StateLinked && it.Verdict == trace.NoVerdict {
		return v.titled(it)
	}
	return v.titled(it) + " " + it.badges
}

func (v view) listedItem(other *trace.Item) template.HTML { return v.listed(v.of(other)) }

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
	reviews, requests, changes := v.reviews[it.position], v.Listing(it.Item), v.changes[it.position]
	if len(it.Findings)+len(reviews)+len(requests)+len(changes) == 0 {
		return nil
	}
	c := &control{
		Findings: firstOf(it.Findings, most, v.findingRow),
		Requests: firstOf(requests, most, v.describeRequest),
		Reviews: firstOf(reviews, most, func(r report.Review) reviewRow {
			return reviewRow{r, v.linkID(r.Item), v.linkID(r.Cause)}
		}),
	}
	c.Changes = each(changes, func(change report.JudgedChange) changeRow { return v.changeRow(change, mostInChange) })
	return c
}
