package trace

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// Graph is an immutable set of items and the links between them. It is safe
// for concurrent use. Callers must not modify what its methods return.
//
// Implements: DSN-GRAPH
type Graph struct {
	items []*Item
	links []*Link
	*layout
	up, down [][]edge
}

// layout is shared by a graph and all its patches.
type layout struct {
	// Items are sorted, so comparing two positions compares two IDs.
	position map[Ref]int
}

// edge is a link seen from one end; other is the position of the other end.
type edge struct {
	link  *Link
	other int
}

// NewGraph builds the same graph from its arguments in any order. Items must
// have distinct identities. A link with an end that is no item is left out.
func NewGraph(items []*Item, links []*Link) *Graph {
	g := &Graph{
		items:  slices.Clone(items),
		links:  make([]*Link, 0, len(links)),
		layout: &layout{position: make(map[Ref]int, len(items))},
	}
	slices.SortFunc(g.items, CompareItems)
	for i, item := range g.items {
		g.position[item.Ref()] = i
	}
	// The ends are found and counted first, so that the edges of all items fit two lists.
	type placed struct {
		from int
		edge
	}
	known := make([]placed, 0, len(links))
	ups, downs := make([]int, len(items)), make([]int, len(items))
	for _, link := range links {
		from, hasFrom := g.position[link.Downstream()]
		to, hasTo := g.position[link.Upstream()]
		if hasFrom && hasTo {
			known = append(known, placed{from, edge{link, to}})
			ups[from]++
			downs[to]++
		}
	}
	g.up = roomFor(ups, len(links))
	g.down = roomFor(downs, len(links))
	for _, p := range known {
		g.up[p.from] = append(g.up[p.from], p.edge)
	}
	for from, edges := range g.up {
		g.up[from] = sortedOnce(edges)
		for _, e := range g.up[from] {
			g.links = append(g.links, e.link)
			g.down[e.other] = append(g.down[e.other], edge{e.link, from})
		}
	}
	return g
}

// sortedOnce orders some edges, and leaves out repeated links.
func sortedOnce(edges []edge) []edge {
	slices.SortStableFunc(edges, compareEdges)
	return slices.CompactFunc(edges, func(a, b edge) bool { return *a.link == *b.link })
}

// roomFor returns an empty list with each capacity.
func roomFor(counts []int, total int) [][]edge {
	lists, all := make([][]edge, len(counts)), make([]edge, total)
	for i, count := range counts {
		lists[i], all = all[:0:count], all[count:]
	}
	return lists
}

func compareEdges(a, b edge) int {
	if a.other != b.other {
		return cmp.Compare(a.other, b.other)
	}
	return cmp.Or(
		strings.Compare(a.link.Kind, b.link.Kind),
		strings.Compare(a.link.Path, b.link.Path),
		cmp.Compare(a.link.Line, b.link.Line),
		strings.Compare(a.link.Sheet, b.link.Sheet),
		strings.Compare(a.link.Artifact, b.link.Artifact),
		compareBools(a.link.Outdated, b.link.Outdated),
		compareBools(a.link.Assumption, b.link.Assumption),
	)
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

// Items returns every item, sorted by ID.
func (g *Graph) Items() []*Item { return g.items }

// Links returns one link for each marker, sorted by From, To, kind and place.
func (g *Graph) Links() []*Link { return g.links }

// Ends holds the positions of the items that a link joins.
type Ends struct{ Downstream, Upstream int }

// PlacedLinks yields what Links holds, each with the positions of its ends.
func (g *Graph) PlacedLinks() iter.Seq2[*Link, Ends] {
	return func(yield func(*Link, Ends) bool) {
		for from, edges := range g.up {
			for _, e := range edges {
				if !yield(e.link, Ends{Downstream: from, Upstream: e.other}) {
					return
				}
			}
		}
	}
}

// Item returns the item with that identity, or nil.
func (g *Graph) Item(ref Ref) *Item {
	if i, ok := g.position[ref]; ok {
		return g.items[i]
	}
	return nil
}

// Position returns the index in Items of the item with that identity.
func (g *Graph) Position(ref Ref) (position int, found bool) {
	position, found = g.position[ref]
	return position, found
}

// LinksFrom yields the links that point upstream from ref, each with its upstream end.
func (g *Graph) LinksFrom(ref Ref) iter.Seq2[*Link, *Item] { return g.neighbours(g.up, ref) }

// LinksTo yields the links that point at ref, each with its downstream end.
func (g *Graph) LinksTo(ref Ref) iter.Seq2[*Link, *Item] { return g.neighbours(g.down, ref) }

func (g *Graph) neighbours(edges [][]edge, ref Ref) iter.Seq2[*Link, *Item] {
	return func(yield func(*Link, *Item) bool) {
		i, ok := g.position[ref]
		if !ok {
			return
		}
		for _, e := range edges[i] {
			if !yield(e.link, g.items[e.other]) {
				return
			}
		}
	}
}
