package trace

import (
	"cmp"
	"slices"
)

// Reached is an item downstream of the starts of a walk.
type Reached struct {
	*Item
	// Distance is the number of links on the shortest path from a start.
	Distance int `json:"distance"`
	// Via is the last link of that path; ties go by upstream ID, then kind.
	// Following Via from item to item rebuilds the whole path.
	Via *Link `json:"via"`
	// Also holds the item's other links to starts and reached items, one for each end and kind.
	Also []*Link `json:"also"`
}

// direction is a way through the graph.
type direction struct {
	// edges holds those that leave each item.
	edges [][]edge
	// assumptions is set if they are followed.
	assumptions bool
}

func (g *Graph) downward() direction { return direction{edges: g.down, assumptions: true} }
func (g *Graph) upward() direction   { return direction{edges: g.up} }

func (d direction) follows(e edge) bool { return d.assumptions || !e.link.Assumption }

// arrival is the edge by which a walk first came to an item.
type arrival struct {
	edge
	distance int
}

// walk returns the nearest items that the sorted starts reach, sorted by position.
// It returns no more than most, and none that is in seen, to which it adds them.
//
// Implements: DSN-GRAPH
func (d direction) walk(starts []int, seen map[int]bool, most int) []arrival {
	var found []arrival
	// Each level is taken in order, so that of two equally short paths the one through the lower ID wins.
	for level, distance := starts, 1; len(level) > 0; distance++ {
		var next []int
		for _, from := range level {
			for _, e := range d.edges[from] {
				if len(found) == most {
					break
				}
				if d.follows(e) && !seen[e.other] {
					seen[e.other] = true
					found = append(found, arrival{e, distance})
					next = append(next, e.other)
				}
			}
		}
		slices.Sort(next)
		level = next
	}
	slices.SortFunc(found, func(a, b arrival) int { return cmp.Compare(a.other, b.other) })
	return found
}

// Downstream returns all that the starts reach, less the starts, sorted by ID.
// Assumptions are followed. Starts that are not in the graph reach nothing.
func (g *Graph) Downstream(starts ...Ref) []Reached {
	positions := g.positions(starts)
	shown := map[int]bool{}
	for _, start := range positions {
		shown[start] = true
	}
	found := g.downward().walk(positions, shown, len(g.items))
	reached := g.reached(found)
	for i, a := range found {
		reached[i].Also = g.otherLinks(a, shown)
	}
	return reached
}

// otherLinks returns the links from an item to shown ones, one for each end and kind, less the one it was reached by.
func (g *Graph) otherLinks(a arrival, shown map[int]bool) []*Link {
	links := []*Link{}
	edges := g.up[a.other]
	for i, e := range edges {
		isRepeat := i > 0 && edges[i-1].other == e.other && edges[i-1].link.Kind == e.link.Kind
		if shown[e.other] && !isRepeat && e.link != a.link {
			links = append(links, e.link)
		}
	}
	return links
}

// Upstream returns the ancestors of the starts, sorted by ID. Assumptions are
// not followed. A start is included only if it is an ancestor of a start.
func (g *Graph) Upstream(starts ...Ref) []*Item {
	return g.itemsOf(g.upward().walk(g.positions(starts), map[int]bool{}, len(g.items)))
}

// Nearest is Downstream and Upstream for one item, cut to the nearest few others. It fills in no Also.
func (g *Graph) Nearest(start Ref, below, above int) ([]Reached, []*Item) {
	at := g.position[start]
	down := g.downward().walk([]int{at}, map[int]bool{at: true}, below)
	up := g.upward().walk([]int{at}, map[int]bool{at: true}, above)
	return g.reached(down), g.itemsOf(up)
}

func (g *Graph) reached(found []arrival) []Reached {
	reached := make([]Reached, len(found))
	for i, a := range found {
		reached[i] = Reached{Item: g.items[a.other], Distance: a.distance, Via: a.link}
	}
	return reached
}

func (g *Graph) itemsOf(found []arrival) []*Item {
	items := make([]*Item, len(found))
	for i, a := range found {
		items[i] = g.items[a.other]
	}
	return items
}

func (g *Graph) positions(refs []Ref) []int {
	var positions []int
	for _, ref := range refs {
		if at, ok := g.position[ref]; ok {
			positions = append(positions, at)
		}
	}
	slices.Sort(positions)
	return slices.Compact(positions)
}
