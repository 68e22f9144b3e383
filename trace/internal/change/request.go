package change

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/internal/request"
	"github.com/tracemark/tracemark/trace/report"
)

// Hold compares a request with what a diff touches. controlled says which items a request has to list.
func (d *Diff) Hold(held *request.Request, impact *report.TraceImpact, reviews []report.Review, controlled func(*trace.Item) bool) *report.RequestCheck {
	c := &report.RequestCheck{Request: held.Request, Unlisted: []string{}, ThroughCode: []string{}}
	touched := map[trace.Ref]bool{}
	var causes []*report.ItemChange
	for _, item := range slices.Concat(impact.Items, impact.Tests) {
		if OnlyMoved(item) {
			continue
		}
		touched[stableRef(item.Item)] = true
		switch {
		case !controlled(item.Item) || lists(held, item.Item):
		case item.Relation == report.Changed:
			c.Unlisted = append(c.Unlisted, item.Name())
		case item.Relation == report.Upstream:
			c.ThroughCode = append(c.ThroughCode, item.Name())
		}
		if item.Change != nil && item.Change.Before != nil && isEdit(item.Change) {
			causes = append(causes, item.Change)
		}
	}
	c.Untouched = d.untouched(held, touched)
	c.Unreviewed = d.unreviewed(causes, reviews)
	return c
}

func lists(held *request.Request, item *trace.Item) bool {
	return held.Lists(item.ID) || (item.Repo != "" && held.Lists(item.Ref().String()))
}

// untouched returns the listed items that the diff does not touch, those of a range one by one, and the listed IDs that name no item.
func (d *Diff) untouched(held *request.Request, touched map[trace.Ref]bool) []string {
	names, known := []string{}, map[string]bool{}
	for _, v := range d.views() {
		for _, item := range v.Trace.Items() {
			ref := stableRef(item)
			if !known[ref.String()] && !touched[ref] && lists(held, item) {
				names = append(names, item.Name())
			}
			known[ref.String()], known[ref.ID] = true, true
		}
	}
	vocabulary := marker.NewVocabulary(d.After.Config)
	for _, entry := range held.Impacts {
		id := strings.TrimPrefix(entry, d.After.Config.Name+":")
		if _, isRange := vocabulary.Range(id); !isRange && !known[ident.Stable(id)] {
			names = append(names, entry)
		}
	}
	slices.SortFunc(names, trace.CompareIDs)
	return slices.Compact(names)
}

// unreviewed returns the items downstream of a cause that no review of that cause covers, as suspects are found.
func (d *Diff) unreviewed(causes []*report.ItemChange, reviews []report.Review) []string {
	type pair struct{ item, cause string }
	holds := map[pair]bool{}
	for _, r := range reviews {
		if !r.Lapsed && r.CauseRepo == "" {
			holds[pair{r.Item, r.Cause}] = true
		}
	}
	isCause := map[trace.Ref]bool{}
	for _, cause := range causes {
		isCause[stableRef(cause.Before)] = true
	}
	t, names := newTracer(d), []string{}
	for _, v := range d.views() {
		affected := affectedBy(v.Trace, isCause)
		for old := range affected {
			item := t.today(old)
			if item == nil || !item.IsLocal() || holds[pair{item.StableID(), baseline.AllUpstream}] {
				continue
			}
			isOpen := func(above *trace.Item) bool {
				return above != old && isCause[stableRef(above)] && !holds[pair{item.StableID(), above.StableID()}]
			}
			if hasAbove(v.Trace, old, affected, isOpen) {
				names = append(names, item.Name())
			}
		}
	}
	slices.SortFunc(names, trace.CompareIDs)
	return slices.Compact(names)
}

// affectedBy returns some causes, and all that is downstream of them.
func affectedBy(g *trace.Graph, isCause map[trace.Ref]bool) map[*trace.Item]bool {
	affected := map[*trace.Item]bool{}
	var starts []trace.Ref
	for _, item := range g.Items() {
		if isCause[stableRef(item)] {
			affected[item] = true
			starts = append(starts, item.Ref())
		}
	}
	for _, reached := range g.Downstream(starts...) {
		affected[reached.Item] = true
	}
	return affected
}

// hasAbove walks upstream among some items, through assumptions too, until it finds a wanted one.
func hasAbove(g *trace.Graph, start *trace.Item, among map[*trace.Item]bool, isWanted func(*trace.Item) bool) bool {
	seen := map[*trace.Item]bool{start: true}
	for todo := []*trace.Item{start}; len(todo) > 0; todo = todo[1:] {
		for _, above := range g.LinksFrom(todo[0].Ref()) {
			if isWanted(above) {
				return true
			}
			if among[above] && !seen[above] {
				seen[above] = true
				todo = append(todo, above)
			}
		}
	}
	return false
}
