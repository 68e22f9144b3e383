package risk

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/enrich"
	"github.com/tracemark/tracemark/trace/internal/owners"
	"github.com/tracemark/tracemark/trace/report"
)

// Query is one question, with its defaults filled in.
type Query struct {
	Target    Target
	Direction report.Direction
	Bounds    report.RiskBounds
	// Limit is 0 for a summary.
	Offset, Limit int
	// Change is nil if nothing was compared.
	Change *Change
	// AskCodeGraph is nil unless CodeGraph may run.
	AskCodeGraph func([]enrich.Anchor) enrich.Result
}

// Change is what differs in this repository from some revision.
type Change struct {
	Contracts []report.Contract
	// Stranded holds, by a changed file's path, the files that used something that it no longer has.
	Stranded map[string][]string
}

// assessment is the walks of one query.
type assessment struct {
	*Snapshot
	Query
	budget budget
	target nodeID
	parts  []nodeID
	// incoming or outgoing is nil if that way is not asked for.
	incoming, outgoing *walk
	// results holds each node that is reached, once, with the walk that reaches it best.
	results []result
}

type result struct {
	*visit
	by *walk
}

// assess makes the walks of a query. It fails unless the target names one node.
//
// Implements: DSN-RISK
func (s *Snapshot) assess(q Query) (*assessment, error) {
	target, err := s.find(q.Target)
	if err != nil {
		return nil, err
	}
	a := &assessment{Snapshot: s, Query: q, target: target, parts: s.partsOf(target)}
	a.budget = budget{bounds: q.Bounds, weakest: strengthOf(q.Bounds.MinConfidence)}
	if q.Direction != report.Outgoing {
		a.incoming = s.walk(a.parts, s.dependants, &a.budget)
	}
	if q.Direction != report.Incoming {
		a.outgoing = s.walk(a.parts, s.dependencies, &a.budget)
	}
	a.gather()
	return a, nil
}

func (a *assessment) walks() []*walk {
	return slices.DeleteFunc([]*walk{a.incoming, a.outgoing}, func(w *walk) bool { return w == nil })
}

func (a *assessment) gather() {
	for _, w := range a.walks() {
		a.results = slices.Grow(a.results, len(w.reached))
		for _, id := range w.reached[len(a.parts):] {
			if best := a.bestWalkTo(id); best == w {
				a.results = append(a.results, result{&w.visits[id], w})
			}
		}
	}
}

// bestWalkTo returns the walk that reaches a node on the surest and shortest path, or nil.
func (a *assessment) bestWalkTo(id nodeID) (best *walk) {
	for _, w := range [...]*walk{a.incoming, a.outgoing} {
		if w != nil && w.visits[id].made && (best == nil || compareVisits(&w.visits[id], &best.visits[id]) < 0) {
			best = w
		}
	}
	return best
}

// stoppedBy returns the nodes at which either walk is cut off for one reason.
func (a *assessment) stoppedBy(cut cutoff) map[nodeID]bool {
	nodes := map[nodeID]bool{}
	for _, w := range a.walks() {
		for _, v := range w.stops {
			if v.cut == cut {
				nodes[v.node] = true
			}
		}
	}
	return nodes
}

func compareVisits(a, b *visit) int {
	if a.strength != b.strength {
		return int(a.strength) - int(b.strength)
	}
	return int(a.distance - b.distance)
}

// surely reports whether a node is part of the target, or is reached by written links and direct edges alone.
func (a *assessment) surely(id nodeID) bool {
	w := a.bestWalkTo(id)
	return w != nil && w.visits[id].strength == sure
}

func (a *assessment) report() *report.Risk {
	r := &report.Risk{
		Model: Model, Target: a.nodes[a.target].describe(), Direction: a.Direction, Bounds: a.Bounds,
		Reach: a.countStatuses(), Owners: a.allOwners(), Affected: []report.Affected{}, Tests: []report.RiskTest{},
		Truncated: a.budget.outOfNodes() || a.budget.outOfEdges() || len(a.stoppedBy(cutByDepth)) > 0,
	}
	tests := a.tests()
	r.Serves = a.serves()
	r.Contracts = a.contracts()
	facts := a.facts(tests, r.Contracts)
	r.Factors = facts.factors()
	r.UnknownBecause = a.doubts(r.Contracts)
	r.Notices = a.limits(r.Contracts)
	tests = a.enrich(r, tests)
	r.Level = report.RiskUnknown
	if len(r.UnknownBecause) == 0 {
		score := sum(r.Factors)
		r.Level = facts.level(score)
		r.Score = &score
	}
	r.Page = report.RiskPage{Offset: a.Offset, Limit: a.Limit, Affected: len(a.results), Tests: len(tests)}
	if a.Limit == 0 {
		return r
	}
	if a.Limit < max(len(a.results), len(tests))-a.Offset {
		r.Page.NextOffset = new(a.Offset + a.Limit)
	}
	slices.SortFunc(a.results, func(x, y result) int {
		if order := compareVisits(x.visit, y.visit); order != 0 {
			return order
		}
		return a.compareNodes(x.node, y.node)
	})
	for _, each := range page(a.results, a.Query) {
		r.Affected = append(r.Affected, report.Affected{
			RiskNode: a.nodes[each.node].describe(), Status: each.status(), Via: each.by.pathTo(each.node),
		})
	}
	a.sortTests(tests)
	for _, t := range page(tests, a.Query) {
		r.Tests = append(r.Tests, a.describeTest(t))
	}
	return r
}

func page[T any](all []T, q Query) []T {
	all = all[min(q.Offset, len(all)):]
	return all[:min(q.Limit, len(all))]
}

func (s *Snapshot) compareNodes(x, y nodeID) int {
	a, b := &s.nodes[x], &s.nodes[y]
	return cmp.Or(strings.Compare(a.place.repository.name, b.place.repository.name), trace.CompareIDs(a.id, b.id),
		cmp.Compare(x, y))
}

func (a *assessment) countStatuses() []report.Count {
	statuses := []report.ReachStatus{
		report.DirectlyDependent, report.TransitivelyAffected, report.PossiblyAffected, report.UnknownDueToCoverage,
	}
	all := make([]report.Count, len(statuses))
	for i, status := range statuses {
		all[i].Name = string(status)
	}
	for _, r := range a.results {
		all[slices.Index(statuses, r.status())].Count++
	}
	return all
}

// ownersOfTarget goes by an item's Owner field, the ownership table and CODEOWNERS.
func (a *assessment) ownersOfTarget() []string {
	names := owners.Union([]string{}, fieldValues(a.nodes[a.target].item, "Owner"))
	for _, id := range a.parts {
		if n := &a.nodes[id]; id == a.target || n.isFile() {
			names = owners.Union(names, n.place.owners)
		}
	}
	return names
}

func (a *assessment) allOwners() []string {
	files := map[string]int{}
	for p := range a.placesOf(func(result) bool { return true }) {
		for _, name := range p.owners {
			files[name]++
		}
	}
	return owners.Union(a.ownersOfTarget(), owners.MostFirst(files))
}

// placesOf returns the places of the results that are wanted.
func (a *assessment) placesOf(wanted func(result) bool) map[*place]bool {
	places, seen := map[*place]bool{}, make([]bool, a.places)
	for _, r := range a.results {
		if p := a.nodes[r.node].place; !seen[p.index] && wanted(r) {
			places[p] = true
			seen[p.index] = true
		}
	}
	return places
}
