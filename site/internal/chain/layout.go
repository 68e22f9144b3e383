// Package chain draws a small graph in columns, upstream on the left.
package chain

import (
	"cmp"
	"slices"
	"unicode/utf8"
)

// Node is one box.
type Node struct {
	// Name and Detail are its two lines of text. If Name has to be cut, hovering shows both.
	Name, Detail string
	Href         string
	// Class is the box's class in the style sheet, or "".
	Class string
	// Folded marks a box that stands for many items. Its edges are many too, and are drawn faintly.
	Folded bool
	// Last puts the box in the last column, unless an edge leaves it.
	Last bool
}

// Edge joins two nodes, by their positions.
type Edge struct {
	Upstream, Downstream int
	Dashed               bool
}

// Sizes, in pixels but for the counts of characters.
const (
	boxHeight, laneHeight = 46, 6
	rowGap, columnGap     = 10, 44
	padding               = 10
	fewestChars           = 14
	mostChars             = 30
	charsInRow            = 120
	// charWidth is in tenths of a pixel, for the font that the style sheet gives names.
	charWidth = 73
)

// slot is a box, or a lane that takes the edges from one box through a column.
type slot struct {
	// node is nil for a lane.
	node        *Node
	before      []*slot
	x, y, width int
}

func (s *slot) height() int {
	if s.node == nil {
		return laneHeight
	}
	return boxHeight
}

func (s *slot) middle() int { return s.y + s.height()/2 }

// stroke is a part of an edge, between two columns that are side by side.
type stroke struct {
	from, to *slot
	dashed   bool
}

type layout struct {
	columns       [][]*slot
	strokes       []stroke
	width, height int
}

func arrange(nodes []Node, edges []Edge) *layout {
	edges, column := columnsOf(nodes, edges)
	l := &layout{columns: make([][]*slot, slices.Max(column)+1), strokes: make([]stroke, 0, len(edges)+1)}
	boxes := make([]slot, len(nodes))
	for i := range nodes {
		boxes[i].node = &nodes[i]
		l.columns[column[i]] = append(l.columns[column[i]], &boxes[i])
	}
	type lane struct {
		from   *slot
		dashed bool
	}
	lanes := map[lane]*slot{}
	for _, e := range edges {
		from := &boxes[e.Upstream]
		for c := column[e.Upstream] + 1; c < column[e.Downstream]; c++ {
			key := lane{from, e.Dashed}
			if lanes[key] == nil {
				lanes[key] = &slot{}
				l.columns[c] = append(l.columns[c], lanes[key])
				l.join(from, lanes[key], e.Dashed)
			}
			from = lanes[key]
		}
		l.join(from, &boxes[e.Downstream], e.Dashed)
	}
	l.place()
	return l
}

func (l *layout) join(from, to *slot, dashed bool) {
	to.before = append(to.before, from)
	l.strokes = append(l.strokes, stroke{from, to, dashed})
}

// columnsOf puts each node to the right of all that lead to it. It returns
// each edge once, and turned round if it closes a cycle.
func columnsOf(nodes []Node, edges []Edge) (forward []Edge, column []int) {
	leaving := make([][]int, len(nodes))
	for _, e := range edges {
		leaving[e.Upstream] = append(leaving[e.Upstream], e.Downstream)
	}
	finished, clock := make([]int, len(nodes)), 0
	var visit func(at int)
	visit = func(at int) {
		if finished[at] != 0 {
			return
		}
		finished[at] = -1
		for _, next := range leaving[at] {
			visit(next)
		}
		clock++
		finished[at] = clock
	}
	for at := range nodes {
		visit(at)
	}
	seen := map[Edge]bool{}
	forward = make([]Edge, 0, len(edges))
	for _, e := range edges {
		if finished[e.Upstream] < finished[e.Downstream] {
			e.Upstream, e.Downstream = e.Downstream, e.Upstream
		}
		if e.Upstream != e.Downstream && !seen[e] {
			seen[e], forward = true, append(forward, e)
		}
	}
	slices.SortStableFunc(forward, func(a, b Edge) int { return cmp.Compare(finished[b.Upstream], finished[a.Upstream]) })
	column = make([]int, len(nodes))
	for _, e := range forward {
		column[e.Downstream] = max(column[e.Downstream], column[e.Upstream]+1)
	}
	last := slices.Max(column)
	for i, node := range nodes {
		if node.Last && !slices.ContainsFunc(forward, func(e Edge) bool { return e.Upstream == i }) {
			column[i] = last
		}
	}
	return forward, column
}

// place orders each column by where its edges come from, which keeps most from crossing, and centres it.
func (l *layout) place() {
	for _, column := range l.columns {
		l.height = max(l.height, heightOf(column))
	}
	for _, column := range l.columns {
		slices.SortStableFunc(column, func(a, b *slot) int { return cmp.Compare(pull(a), pull(b)) })
		y, width := (l.height-heightOf(column))/2, widthOf(column, charsInRow/len(l.columns))
		for _, s := range column {
			s.x, s.y, s.width = l.width, y, width
			y += s.height() + rowGap
		}
		l.width += width + columnGap
	}
	l.width -= columnGap
}

// pull is the mean height of what leads to a slot.
func pull(s *slot) int {
	sum := 0
	for _, earlier := range s.before {
		sum += earlier.middle()
	}
	return sum / max(len(s.before), 1)
}

func heightOf(column []*slot) int {
	height := -rowGap
	for _, s := range column {
		height += s.height() + rowGap
	}
	return height
}

// widthOf makes room for names, and for details up to a share of the row.
func widthOf(column []*slot, share int) int {
	chars := fewestChars
	for _, s := range column {
		if s.node != nil {
			chars = max(chars, utf8.RuneCountInString(s.node.Name), min(utf8.RuneCountInString(s.node.Detail)*10/11+1, share))
		}
	}
	return min(chars, mostChars)*charWidth/10 + 2*padding + 1
}
