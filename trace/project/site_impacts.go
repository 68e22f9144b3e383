package project

import (
	"cmp"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/parallel"
	"github.com/tracemark/tracemark/trace/report"
)

// This file answers "impact" for every item at once. Whole walks would take
// quadratic time and space on a deep graph, so each is counted, and cut.

// adjacency holds the neighbours of each item in one direction, by position in the graph.
type adjacency [][]step

type step struct {
	to  int
	via *trace.Link
}

// entriesOf takes the rows in the order of the graph.
func (p *Project) entriesOf(rows []*report.Row, requests *requestBook) []*report.Entry {
	down, up := adjacencies(rows)
	below, above := down.countReach(), up.countReach()
	limitBelow, limitAbove := affordable(below), affordable(above)
	byType := p.compareTypes()
	entries := make([]*report.Entry, len(rows))
	parallel.Each(len(rows), func(i int) {
		r := &report.Impact{Starts: []*trace.Item{rows[i].Item}}
		for _, found := range down.nearest(i, min(below[i], limitBelow)) {
			r.Downstream = append(r.Downstream, trace.Reached{Item: rows[found.to].Item, Distance: found.distance, Via: found.via})
		}
		slices.SortStableFunc(r.Downstream, func(a, b trace.Reached) int { return byType(a.Type, b.Type) })
		for _, found := range up.nearest(i, min(above[i], limitAbove)) {
			if ancestor := rows[found.to].Item; ancestor.Origin {
				r.Origins = append(r.Origins, ancestor)
			} else {
				r.Upstream = append(r.Upstream, ancestor)
			}
		}
		if len(r.Downstream) == below[i] {
			p.addCandidate(r)
		}
		entries[i] = &report.Entry{Row: rows[i], Impact: r, Below: below[i], Above: above[i], Requests: requests.listing(rows[i].Item)}
		entries[i].Covered = p.isCovered(rows[i].Item)
	})
	return entries
}

func adjacencies(rows []*report.Row) (down, up adjacency) {
	position := make(map[trace.Ref]int, len(rows))
	for i, row := range rows {
		position[row.Ref()] = i
	}
	down, up = make(adjacency, len(rows)), make(adjacency, len(rows))
	for from, row := range rows {
		for _, link := range row.Upstream {
			to := position[link.Upstream()]
			down[to] = append(down[to], step{from, link})
			if !link.Assumption {
				up[from] = append(up[from], step{to, link})
			}
		}
	}
	return down, up
}

// affordable returns how many items one walk may list, so that all of them together stay in step with the graph.
func affordable(counts []int) int {
	const most, least = 400, 12
	budget := 50_000 + least*len(counts)
	limit := most
	for ; limit > least; limit /= 2 {
		total := 0
		for _, count := range counts {
			total += min(count, limit)
		}
		if total <= budget {
			break
		}
	}
	return limit
}

type arrival struct {
	step
	distance int
}

// nearest returns the first count items that start reaches, sorted by position. Each
// level is taken in order, so that ties between links go as in trace.Graph.Downstream.
func (a adjacency) nearest(start, count int) []arrival {
	byPosition := func(a, b arrival) int { return cmp.Compare(a.to, b.to) }
	seen := map[int]bool{start: true}
	found := append(make([]arrival, 0, count+1), arrival{step: step{to: start}})
	for next, levelEnd := 0, 1; len(found) <= count; next++ {
		if next == levelEnd {
			slices.SortFunc(found[next:], byPosition)
			levelEnd = len(found)
		}
		for _, s := range a[found[next].to] {
			if len(found) > count {
				break
			}
			if !seen[s.to] {
				seen[s.to] = true
				found = append(found, arrival{s, found[next].distance + 1})
			}
		}
	}
	slices.SortFunc(found[1:], byPosition)
	return found[1:]
}
