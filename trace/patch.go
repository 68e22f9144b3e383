package trace

import "slices"

// With returns a patch of the graph, in which some items take the place of those with their identities, some links
// are gone and others are added. It costs little more than those.
func (g *Graph) With(items []*Item, gone, added []*Link) *Graph {
	next := &Graph{
		items: slices.Clone(g.items), layout: g.layout, up: slices.Clone(g.up), down: slices.Clone(g.down),
		links: make([]*Link, 0, len(g.links)+len(added)),
	}
	for _, item := range items {
		next.items[g.position[item.Ref()]] = item
	}
	isGone := make(map[Link]bool, len(gone))
	for _, link := range gone {
		isGone[*link] = true
	}
	ups, downs := edgeChanges{}, edgeChanges{}
	for i, link := range slices.Concat(gone, added) {
		from, hasFrom := g.position[link.Downstream()]
		to, hasTo := g.position[link.Upstream()]
		if hasFrom && hasTo {
			ups.note(from, edge{link, to}, i >= len(gone))
			downs.note(to, edge{link, from}, i >= len(gone))
		}
	}
	ups.apply(next.up, isGone)
	downs.apply(next.down, isGone)
	for _, edges := range next.up {
		for _, e := range edges {
			next.links = append(next.links, e.link)
		}
	}
	return next
}

// edgeChanges holds the edges to add, for each position whose edges change.
type edgeChanges map[int][]edge

func (c edgeChanges) note(at int, e edge, isAdded bool) {
	edges := c[at]
	if isAdded {
		edges = append(edges, e)
	}
	c[at] = edges
}

func (c edgeChanges) apply(lists [][]edge, isGone map[Link]bool) {
	for at, added := range c {
		kept := slices.DeleteFunc(slices.Clone(lists[at]), func(e edge) bool { return isGone[*e.link] })
		lists[at] = sortedOnce(append(kept, added...))
	}
}

// IsPatchOf reports whether both graphs came by [Graph.With] from the same one, or are that one.
func (g *Graph) IsPatchOf(other *Graph) bool { return g.layout == other.layout }

// TouchedSince returns the positions of the items that differ from those of a graph of which g is a patch:
// in themselves, in their links, or in the items at the other ends of those.
func (g *Graph) TouchedSince(earlier *Graph) []int {
	var touched []int
	for at, item := range g.items {
		switch {
		case item != earlier.items[at]:
			touched = append(touched, at)
			for _, e := range slices.Concat(g.up[at], g.down[at]) {
				touched = append(touched, e.other)
			}
		case !slices.Equal(g.up[at], earlier.up[at]) || !slices.Equal(g.down[at], earlier.down[at]):
			touched = append(touched, at)
		}
	}
	slices.Sort(touched)
	return slices.Compact(touched)
}
