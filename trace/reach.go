package trace

import (
	"math/bits"
	"slices"
)

// CountBelow returns how many other items lie downstream of each, in the order of Items.
func (g *Graph) CountBelow() []int { return g.downward().countReach() }

// CountAbove is CountBelow for the items upstream.
func (g *Graph) CountAbove() []int { return g.upward().countReach() }

// countReach would take quadratic time with a walk from each item. So it follows
// 64 items at a time back to all that reach them, as the bits of one word.
func (d direction) countReach() []int {
	groupOf, groups := d.groups()
	// before holds the groups with an edge into each group.
	before := make([][]int, groups)
	for from, edges := range d.edges {
		for _, e := range edges {
			if to := groupOf[e.other]; d.follows(e) && to != groupOf[from] {
				before[to] = append(before[to], groupOf[from])
			}
		}
	}
	totals := make([]int, groups)
	masks := make([]uint64, groups)
	seen := make([]bool, groups)
	var order []int
	var visit func(group int)
	visit = func(group int) {
		if seen[group] {
			return
		}
		seen[group] = true
		for _, earlier := range before[group] {
			visit(earlier)
		}
		order = append(order, group)
	}
	for batch := range slices.Chunk(groupOf, 64) {
		order = order[:0]
		for bit, group := range batch {
			masks[group] |= 1 << bit
			visit(group)
		}
		for _, group := range slices.Backward(order) {
			totals[group] += bits.OnesCount64(masks[group])
			for _, earlier := range before[group] {
				masks[earlier] |= masks[group]
			}
			masks[group] = 0
			seen[group] = false
		}
	}
	counts := make([]int, len(groupOf))
	for i, group := range groupOf {
		counts[i] = totals[group] - 1
	}
	return counts
}

// Cycles returns one cycle for each group of items that are each other's ancestors:
// the shortest through the group's first item, as the links that lead from it back to it.
func (g *Graph) Cycles() [][]*Link {
	up := g.upward()
	groupOf, groups := up.groups()
	done := make([]bool, groups)
	var cycles [][]*Link
	for first, group := range groupOf {
		staysInGroup := func(e edge) bool { return up.follows(e) && groupOf[e.other] == group }
		if !done[group] && slices.ContainsFunc(g.up[first], staysInGroup) {
			cycles = append(cycles, g.shortestCycle(first, staysInGroup))
		}
		done[group] = true
	}
	return cycles
}

func (g *Graph) shortestCycle(first int, follows func(edge) bool) []*Link {
	// cameFrom holds the link that led to each item, and the item that it led from.
	cameFrom := map[int]edge{}
	for queue := []int{first}; cameFrom[first].link == nil; queue = queue[1:] {
		for _, e := range g.up[queue[0]] {
			if follows(e) && cameFrom[e.other].link == nil {
				cameFrom[e.other] = edge{e.link, queue[0]}
				queue = append(queue, e.other)
			}
		}
	}
	links := []*Link{cameFrom[first].link}
	for at := cameFrom[first].other; at != first; at = cameFrom[at].other {
		links = append(links, cameFrom[at].link)
	}
	slices.Reverse(links)
	return links
}

// groups numbers the items so that two share a number only if each reaches the other. It is Tarjan's algorithm.
func (d direction) groups() (groupOf []int, groups int) {
	const unsettled = -1
	groupOf = slices.Repeat([]int{unsettled}, len(d.edges))
	// low is the lowest height on the stack, from 1, that an item is known to reach.
	low := make([]int, len(d.edges))
	var stack []int
	var visit func(at int)
	visit = func(at int) {
		stack = append(stack, at)
		height := len(stack)
		low[at] = height
		for _, e := range d.edges[at] {
			if d.follows(e) && low[e.other] == 0 {
				visit(e.other)
			}
			if d.follows(e) && groupOf[e.other] == unsettled {
				low[at] = min(low[at], low[e.other])
			}
		}
		if low[at] == height {
			for _, member := range stack[height-1:] {
				groupOf[member] = groups
			}
			stack = stack[:height-1]
			groups++
		}
	}
	for at := range d.edges {
		if low[at] == 0 {
			visit(at)
		}
	}
	return groupOf, groups
}
