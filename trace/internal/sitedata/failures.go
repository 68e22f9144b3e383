package sitedata

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/product"
)

// failedGraph holds the failed items alone. A failure climbs, so each of them has a path in it to a failed test.
func failedGraph(p *product.Product) *trace.Graph {
	var failed []*trace.Item
	for _, v := range p.Evidence.Verdicts {
		item := p.Graph.Item(v.Ref())
		if item != nil && v.Verdict == trace.Failed {
			failed = append(failed, item)
		}
	}
	if len(failed) == 0 {
		return trace.NewGraph(nil, nil)
	}
	return trace.NewGraph(failed, slices.Clone(p.Graph.Links()))
}

// withFailures adds the nearest failed items to a list that was cut, and keeps it sorted.
func withFailures(nearest []trace.Reached, failed *trace.Graph, start *trace.Item, most int) []trace.Reached {
	failures, _ := failed.Nearest(start.Ref(), most, 0)
	all := slices.Concat(nearest, failures)
	slices.SortStableFunc(all, func(a, b trace.Reached) int { return trace.CompareItems(a.Item, b.Item) })
	return slices.CompactFunc(all, func(a, b trace.Reached) bool { return a.Item == b.Item })
}
