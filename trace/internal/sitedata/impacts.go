package sitedata

import (
	"sync"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/report"
)

// The bounds of how many items one walk may list.
const leastListed, mostListed = 12, 400

// walker answers "impact" for each item. Whole walks from them all would
// take quadratic time and space on a deep graph, so each is counted, and cut.
type walker struct {
	*product.Product
	below, above func() extent
	failed       func() *trace.Graph
}

// extent is how many items lie in one direction from each, and how many of them may be listed.
type extent struct {
	counts []int
	most   int
}

func newWalker(p *product.Product) *walker {
	extentOf := func(count func() []int) func() extent {
		return sync.OnceValue(func() extent {
			counts := count()
			return extent{counts, affordable(counts)}
		})
	}
	return &walker{
		Product: p, below: extentOf(p.Graph.CountBelow), above: extentOf(p.Graph.CountAbove),
		failed: sync.OnceValue(func() *trace.Graph { return failedGraph(p) }),
	}
}

// reachOf looks at the rest of the graph only for a walk that is long enough to be cut.
func (w *walker) reachOf(position int) report.Reach {
	item := w.Graph.Items()[position]
	downstream, ancestors := w.Graph.Nearest(item.Ref(), leastListed+1, leastListed+1)
	r := report.Reach{Below: len(downstream), Above: len(ancestors)}
	if r.Below > leastListed {
		r.Below = w.below().counts[position]
		downstream, _ = w.Graph.Nearest(item.Ref(), w.below().most, 0)
	}
	if r.Above > leastListed {
		r.Above = w.above().counts[position]
		_, ancestors = w.Graph.Nearest(item.Ref(), 0, w.above().most)
	}
	if len(downstream) < r.Below && w.failed().Item(item.Ref()) != nil {
		downstream = withFailures(downstream, w.failed(), item, w.below().most)
	}
	r.Impact = w.Arrange([]*trace.Item{item}, downstream, ancestors)
	if len(downstream) == r.Below {
		r.Impact.ImpactsLine = w.LineOf(r.Impact)
	}
	return r
}

// affordable returns how many items one walk may list, so that all of them together stay in step with the graph.
func affordable(counts []int) int {
	budget := 50_000 + leastListed*len(counts)
	limit := mostListed
	for ; limit > leastListed; limit /= 2 {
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
