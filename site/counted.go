package site

import (
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/report"
)

// countedLists gathers the lists behind the overview's numbers. Each number is
// the length of the list that it leads to, so the two cannot disagree.
type countedLists struct {
	// view is from the lists' folder.
	view
	taken map[string]bool
	steps []step
}

func (b *builder) newCountedLists() *countedLists {
	return &countedLists{view: b.viewFrom(address.List("lists", "any")), taken: map[string]bool{}}
}

// reserve returns the address of a list. Names come from the configuration, and two may be the same.
func (l *countedLists) reserve(name string) string {
	url := address.List("lists", name)
	for n := 2; l.taken[url]; n++ {
		url = address.List("lists", name+"."+strconv.Itoa(n))
	}
	l.taken[url] = true
	return url
}

// addList plans a page that lists some things, and returns their number with its address.
func addList[Thing any](l *countedLists, name, title string, things []Thing, rowOf func(Thing) listedRow) figure {
	url := l.reserve(name)
	l.steps = append(l.steps, stepFor(url, func() error {
		p := &listPage[listedRow]{Heading: title, Lead: number(len(things)) + " in all."}
		parts := divide(each(things, rowOf), listedRow.weight)
		return publishList(l.builder, page{"counted", url, "", title}, parts, p)
	}))
	return figure{Count: len(things), URL: url}
}

// addFindings is addList for findings.
func (l *countedLists) addFindings(name, title string, findings []trace.Finding) figure {
	url := l.reserve(name)
	l.steps = append(l.steps, stepFor(url, func() error {
		p := &listPage[findingRow]{Heading: title, Lead: number(len(findings)) + " in all."}
		parts := divide(each(findings, l.findingRow), findingRow.weight)
		return publishList(l.builder, page{"findings", url, address.Findings, title}, parts, p)
	}))
	return figure{Count: len(findings), URL: url}
}

// tally is the function of that name, with each badge leading to its items.
func (l *countedLists) tally(name, title string, items []*item) (out template.HTML) {
	for _, state := range statesWorstFirst() {
		inState := where(items, func(it *item) bool { return it.State == state })
		if len(inState) > 0 {
			f := addList(l, name+"."+string(state), title+": "+stateLabel(state), inState, l.listedRow)
			out += " " + anchor(f.URL, badge(state, number(f.Count)+" "+stateLabel(state)))
		}
	}
	return out
}

// changes is changeTotals, with each badge leading to its items.
func (l *countedLists) changes(changes *report.Changes) (out template.HTML) {
	add := func(class, what string, wanted func(report.JudgedChange) bool) {
		changed := where(changes.Items, wanted)
		if len(changed) > 0 {
			name := "changed." + strings.ReplaceAll(what, " ", "-")
			f := addList(l, name, "Changes since "+changes.Since+": "+what, changed, l.changedRow)
			out += " " + anchor(f.URL, badge(class, number(f.Count)+" "+what))
		}
	}
	for _, way := range []string{"added", "removed", "reworded", "relinked", "moved"} {
		add(way, way, func(c report.JudgedChange) bool { return slices.Contains(c.Ways(), way) })
	}
	add("violation", string(report.Unapproved), func(c report.JudgedChange) bool {
		return c.Approval == report.Unapproved
	})
	add("unverified", string(report.ApprovalUnknown), func(c report.JudgedChange) bool {
		return c.Approval == report.ApprovalUnknown
	})
	return out
}

func (v view) changedRow(c report.JudgedChange) listedRow {
	it := v.of(c.Item())
	if it != nil && c.After != nil {
		return v.listedRow(it)
	}
	gone := c.Item()
	return listedRow{escaped(gone.Name() + " " + gone.Title), escaped(gone.Label), badge("removed", "removed")}
}

func (l *countedLists) acceptedRequests() figure {
	accepted := where(l.WholeRequests, func(r *report.WholeRequest) bool { return r.Accepted })
	return addList(l, "requests.accepted", "Accepted change requests", accepted, func(r *report.WholeRequest) listedRow {
		return listedRow{l.titledRequest(r), "change request", requestState(r)}
	})
}

// waivedGaps returns one figure, or none if no gap is waived.
func (l *countedLists) waivedGaps() []figure {
	waived := where(l.Matrix().Findings, func(f trace.Finding) bool { return f.Waiver != nil })
	if len(waived) == 0 {
		return nil
	}
	f := l.addFindings("gaps.waived", "Waived gaps", waived)
	f.State = string(codes.Gap)
	return []figure{f}
}

func (l *countedLists) coverage(c report.Coverage) coverageRow {
	list := func(name, title string, refs []trace.Ref) figure {
		rowOf := func(ref trace.Ref) listedRow { return l.listedRow(l.byRef(ref)) }
		return addList(l, "rule."+c.Rule+"."+name, title, refs, rowOf)
	}
	row := coverageRow{Rule: c.Rule, Demand: c.Demand, URL: ruleURL(c.Rule)}
	row.Met = list("met", "Items that meet the rule "+c.Rule, c.Meeting)
	row.Items = list("all", "Items under the rule "+c.Rule, slices.Concat(c.Failing, c.Meeting))
	if len(c.Failing) > 0 {
		row.Gaps = list("gaps", "Items that fail the rule "+c.Rule, c.Failing)
	}
	return row
}
