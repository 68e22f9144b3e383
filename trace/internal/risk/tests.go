package risk

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/report"
)

// test is a test, or a file of tests, that is worth running.
type test struct {
	node nodeID
	// link is the one that makes it linked.
	// It is nil for a test that is part of the target, and one that is only reached.
	link   *trace.Link
	linked bool
	// rank orders the tests that are only reached.
	rank visit
	// byCodeGraph is set for a file that only CodeGraph names.
	byCodeGraph bool
}

// itemsOfTarget returns the items that the target is, holds or, as a symbol, lies in.
func (a *assessment) itemsOfTarget() []trace.Ref {
	var refs []trace.Ref
	for _, id := range a.parts {
		n := &a.nodes[id]
		if id == a.target && n.item == nil && n.place.file != none {
			n = &a.nodes[n.place.file]
		}
		if n.item != nil {
			refs = append(refs, n.item.Ref())
		}
	}
	return refs
}

// tests returns the linked tests, and the others that the walks reach.
func (a *assessment) tests() []test {
	tests := a.linkedTests()
	listed := make(map[nodeID]bool, len(tests))
	for _, t := range tests {
		listed[t.node] = true
	}
	for _, w := range a.walks() {
		for _, id := range w.reached {
			n := &a.nodes[id]
			if !n.place.holdsTests || listed[id] || a.bestWalkTo(id) != w {
				continue
			}
			// A file that is reached stands for all its tests.
			if n.isFile() || (n.kind == codegraph.TestNode && (n.place.file == none || !w.visits[n.place.file].made)) {
				tests = append(tests, test{node: id, rank: w.visits[id]})
			}
		}
	}
	return tests
}

// linkedTests returns those that cover the target or something downstream of it and, for code, what it implements.
func (a *assessment) linkedTests() (tests []test) {
	seen := map[trace.Ref]bool{}
	queue := a.itemsOfTarget()
	var code []trace.Ref
	for _, ref := range queue {
		seen[ref] = true
		switch a.trace.Item(ref).Type {
		case trace.TypeTest:
			tests = append(tests, test{node: a.nodeOf(ref), linked: true})
		case trace.TypeComponent:
			code = append(code, ref)
		}
	}
	collect := func(covered trace.Ref) (others []trace.Ref) {
		for link, item := range a.trace.LinksTo(covered) {
			id := a.nodeOf(item.Ref())
			switch {
			case link.Assumption || link.Outdated || item.Withdrawn || seen[item.Ref()]:
			case item.Type == trace.TypeTest ||
				(!item.IsCode() && slices.Contains(a.nodes[id].place.repository.manualLinks, link.Kind)):
				tests = append(tests, test{node: id, link: link, linked: true})
				seen[item.Ref()] = true
			default:
				others = append(others, item.Ref())
			}
		}
		return others
	}
	for i := 0; i < len(queue); i++ {
		for _, ref := range collect(queue[i]) {
			if !seen[ref] {
				queue = append(queue, ref)
				seen[ref] = true
			}
		}
	}
	for _, ancestor := range a.trace.Upstream(code...) {
		collect(ancestor.Ref())
	}
	return tests
}

func (a *assessment) sortTests(tests []test) {
	slices.SortFunc(tests, func(x, y test) int {
		switch {
		case x.linked && !y.linked:
			return -1
		case y.linked && !x.linked:
			return 1
		}
		return cmp.Or(compareVisits(&x.rank, &y.rank), a.compareNodes(x.node, y.node))
	})
}

func (a *assessment) describeTest(t test) report.RiskTest {
	n := &a.nodes[t.node]
	described := report.RiskTest{
		RiskNode: n.describe(), Linked: t.linked, Because: "is part of the target", Command: commandFor(n),
	}
	switch {
	case t.byCodeGraph:
		described.Because = "named by CodeGraph"
	case t.link != nil:
		described.Because = t.link.Kind + " " + a.trace.Item(t.link.Upstream()).Name()
	case t.rank.distance > 0:
		status := strings.ReplaceAll(string(t.rank.status()), "_", " ")
		described.Because = status + ", through " + a.nodes[t.rank.from].name()
	}
	return described
}
