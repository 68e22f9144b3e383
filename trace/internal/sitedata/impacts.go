package sitedata

import (
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/parallel"
	"github.com/tracemark/tracemark/trace/report"
)

// entries answers "impact" for every item at once. Whole walks would take
// quadratic time and space on a deep graph, so each is counted, and cut.
func entries(p *product.Product, rows []*report.Row, requests *product.Requests) []*report.Entry {
	below, above := p.Graph.CountReach()
	mostBelow, mostAbove := affordable(below), affordable(above)
	entries := make([]*report.Entry, len(rows))
	failed := failedGraph(p.Graph, rows)
	parallel.Each(len(rows), func(i int) {
		item := rows[i].Item
		downstream, ancestors := p.Graph.Nearest(item.Ref(), mostBelow, mostAbove)
		if len(downstream) < below[i] && rows[i].Verdict == trace.Failed {
			downstream = withFailures(downstream, failed, item, mostBelow)
		}
		impact := p.Arrange([]*trace.Item{item}, downstream, ancestors)
		if len(downstream) == below[i] {
			impact.ImpactsLine = p.LineOf(impact)
		}
		entries[i] = &report.Entry{
			Row: rows[i], Impact: impact, Below: below[i], Above: above[i],
			Requests: requests.Listing(item), Covered: p.IsCovered(item),
		}
	})
	return entries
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
