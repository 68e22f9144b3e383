package rules

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
)

// Cycles gives one finding for each knot of items that are each other's ancestors.
func Cycles(g *trace.Graph) []trace.Finding {
	k := &knots{graph: g, marks: map[*trace.Item]*mark{}}
	for _, item := range g.Items() {
		if k.marks[item] == nil && isCited(g, item) {
			k.visit(item)
		}
	}
	return k.findings
}

func isCited(g *trace.Graph, item *trace.Item) bool {
	for range g.LinksTo(item.Ref()) {
		return true
	}
	return false
}

// knots is Tarjan's search for strongly connected components, over ordinary links.
type knots struct {
	graph    *trace.Graph
	marks    map[*trace.Item]*mark
	stack    []*trace.Item
	findings []trace.Finding
}

type mark struct {
	order, lowest int
	stacked       bool
}

func (k *knots) visit(item *trace.Item) *mark {
	m := &mark{order: len(k.marks), lowest: len(k.marks), stacked: true}
	k.marks[item] = m
	bottom := len(k.stack)
	k.stack = append(k.stack, item)
	loops := false
	for link, parent := range k.graph.LinksFrom(item.Ref()) {
		switch seen := k.marks[parent]; {
		case link.Assumption:
		case seen == nil:
			m.lowest = min(m.lowest, k.visit(parent).lowest)
		case seen.stacked:
			m.lowest, loops = min(m.lowest, seen.order), loops || parent == item
		}
	}
	if m.lowest != m.order {
		return m
	}
	knot := k.stack[bottom:]
	if len(knot) > 1 || loops {
		k.report(knot)
	}
	for _, member := range knot {
		k.marks[member].stacked = false
	}
	k.stack = k.stack[:bottom]
	return m
}

// report shows the shortest cycle through the knot's first item.
func (k *knots) report(knot []*trace.Item) {
	first := slices.MinFunc(knot, func(a, b *trace.Item) int { return trace.CompareIDs(a.ID, b.ID) })
	type step struct {
		link *trace.Link
		from *trace.Item
	}
	reachedBy := map[*trace.Item]step{}
	for queue := []*trace.Item{first}; reachedBy[first].link == nil; queue = queue[1:] {
		for link, parent := range k.graph.LinksFrom(queue[0].Ref()) {
			if !link.Assumption && reachedBy[parent].link == nil && k.marks[parent].stacked {
				reachedBy[parent] = step{link, queue[0]}
				queue = append(queue, parent)
			}
		}
	}
	ids, s := []string{first.Name()}, reachedBy[first]
	for ; s.from != first; s = reachedBy[s.from] {
		ids = append(ids, s.from.Name())
	}
	ids = append(ids, first.Name())
	slices.Reverse(ids)
	const shown = 12
	if len(ids) > shown {
		ids = append(ids[:shown-2], "…", first.Name())
	}
	found := finding.At(codes.Cycle, s.link.Path, s.link.Line, first.ID,
		finding.KeyCycle.Say("these links make a cycle: %s", strings.Join(ids, " → ")),
		"remove one of the links, or make it an assumption")
	found.Repo = first.Repo
	k.findings = append(k.findings, found)
}
