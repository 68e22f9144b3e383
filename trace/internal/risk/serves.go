package risk

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// serves returns the items above the target, and then those above the code that uses it.
// The score counts none of them, so a reader must be told.
func (a *assessment) serves() []report.Served {
	served := []report.Served{}
	isListed := map[*trace.Item]bool{}
	add := func(items []*trace.Item, isThroughCode bool) {
		for _, item := range items {
			if !isListed[item] {
				isListed[item] = true
				served = append(served, a.served(item, isThroughCode))
			}
		}
	}
	add(a.trace.Upstream(a.withoutTests(a.itemsOfTarget())...), false)
	if a.incoming != nil && a.nodes[a.target].kind != "" {
		add(a.trace.Upstream(a.componentsUsingTarget()...), true)
	}
	return served
}

func (a *assessment) served(item *trace.Item, isThroughCode bool) report.Served {
	s := report.Served{
		RiskNode: a.nodes[a.nodeOf(item.Ref())].describe(), ThroughCode: isThroughCode, Fields: []trace.Field{},
		Top: true,
	}
	for link := range a.trace.LinksFrom(item.Ref()) {
		s.Top = s.Top && (item.Origin || link.Assumption)
	}
	s.Fields = append(s.Fields, item.Fields...)
	return s
}

// withoutTests is for walking up: a test is no part of what it verifies.
func (a *assessment) withoutTests(refs []trace.Ref) []trace.Ref {
	return slices.DeleteFunc(refs, func(ref trace.Ref) bool { return a.trace.Item(ref).Type == trace.TypeTest })
}

func (a *assessment) componentsUsingTarget() (refs []trace.Ref) {
	for _, id := range a.incoming.reached {
		file := a.fileOf[id]
		if file == none || a.incoming.visits[id].strength == doubtful {
			continue
		}
		if item := a.nodes[file].item; item != nil && item.Type == trace.TypeComponent {
			refs = append(refs, item.Ref())
		}
	}
	return refs
}
