package trace

import (
	"slices"
	"sync/atomic"

	"github.com/tracemark/tracemark/trace/parallel"
)

// Memo keeps what one function gave for each item of a graph, so that a patch of that graph costs only the items
// that it touches. It is safe for concurrent use. The zero value is empty, and a nil Memo keeps nothing.
type Memo[T any] struct{ last atomic.Pointer[memorised[T]] }

type memorised[T any] struct {
	graph *Graph
	// results is sorted by position, and leaves out the items that gave nothing.
	results []resultAt[T]
}

type resultAt[T any] struct {
	position int
	values   []T
}

// Gather returns a new list of what a function gives for each item, in the order of the items. It calls that on
// every core. The function may look only at the item, its links and the items at their other ends.
//
// Implements: DSN-RULES
func (m *Memo[T]) Gather(g *Graph, of func(*Item) []T) []T {
	var last *memorised[T]
	if m != nil {
		last = m.last.Load()
	}
	var results []resultAt[T]
	if last != nil && g.IsPatchOf(last.graph) {
		results = last.updated(g, of)
	} else {
		results = workOut(g, len(g.items), func(i int) int { return i }, of)
	}
	if m != nil {
		m.last.Store(&memorised[T]{g, results})
	}
	var all []T
	for _, result := range results {
		all = append(all, result.values...)
	}
	return all
}

func (m *memorised[T]) updated(g *Graph, of func(*Item) []T) []resultAt[T] {
	touched := g.TouchedSince(m.graph)
	results := workOut(g, len(touched), func(i int) int { return touched[i] }, of)
	for _, result := range m.results {
		if _, isTouched := slices.BinarySearch(touched, result.position); !isTouched {
			results = append(results, result)
		}
	}
	slices.SortFunc(results, func(a, b resultAt[T]) int { return a.position - b.position })
	return results
}

// workOut calls a function for count items. positionOf says which is the first, the second, and so on.
func workOut[T any](g *Graph, count int, positionOf func(i int) int, of func(*Item) []T) []resultAt[T] {
	const itemsAtOnce = 512
	batches := parallel.Batches(count, itemsAtOnce)
	results := make([][]resultAt[T], len(batches))
	parallel.Each(len(batches), func(b int) {
		for i := batches[b].First; i < batches[b].End; i++ {
			if values := of(g.items[positionOf(i)]); len(values) > 0 {
				results[b] = append(results[b], resultAt[T]{positionOf(i), values})
			}
		}
	})
	return slices.Concat(results...)
}
