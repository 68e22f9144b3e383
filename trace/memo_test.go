package trace_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/tracemark/tracemark/trace"
)

// surroundings describes all that a memo's function may look at. An item without a title gives nothing.
func surroundings(g *trace.Graph, calls *atomic.Int64) func(*trace.Item) []string {
	return func(item *trace.Item) (said []string) {
		calls.Add(1)
		if item.Title == "" {
			return nil
		}
		said = append(said, item.ID+item.Title)
		for link, other := range g.LinksFrom(item.Ref()) {
			said = append(said, fmt.Sprint(*link, other.Title))
		}
		for link, other := range g.LinksTo(item.Ref()) {
			said = append(said, fmt.Sprint(*link, other.Title))
		}
		return said
	}
}

// patchedAtRandom retitles an item, drops a link or adds one.
func patchedAtRandom(g *trace.Graph, random *rand.Rand) *trace.Graph {
	pick := func() string { return g.Items()[random.IntN(len(g.Items()))].ID }
	switch kind := random.IntN(3); {
	case kind == 0 && len(g.Links()) > 0:
		return g.With(nil, []*trace.Link{g.Links()[random.IntN(len(g.Links()))]}, nil)
	case kind == 1:
		return g.With(nil, nil, []*trace.Link{{From: pick(), To: pick(), Line: random.Int()}})
	}
	titles := []string{"", "a", "b"}
	return g.With([]*trace.Item{{ID: pick(), Title: titles[random.IntN(len(titles))]}}, nil, nil)
}

// Verifies: REQ-SERVERS
func TestAMemoGivesWhatWorkingAllOutAgainDoes(t *testing.T) {
	// One memo sees all the graphs, of which most are no patch of the last.
	var memo trace.Memo[string]
	var none *trace.Memo[string]
	for seed := range seeds / 10 {
		s := samples().Example(seed)
		g := trace.NewGraph(s.items, s.links)
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		for step := range 20 {
			for range 1 + random.IntN(3) {
				g = patchedAtRandom(g, random)
			}
			describe := surroundings(g, new(atomic.Int64))
			if got, want := memo.Gather(g, describe), none.Gather(g, describe); !slices.Equal(got, want) {
				t.Fatalf("seed %d, step %d: got %q, want %q", seed, step, got, want)
			}
		}
	}
}

func TestAMemoWorksOutOnlyAnEditedItemAndItsNeighbours(t *testing.T) {
	const length = 2000
	var items []*trace.Item
	var links []*trace.Link
	for i := range length {
		items = append(items, &trace.Item{ID: fmt.Sprint("R-", i), Title: "a"})
		links = append(links, &trace.Link{From: fmt.Sprint("R-", i+1), To: fmt.Sprint("R-", i)})
	}
	var memo trace.Memo[string]
	chain := trace.NewGraph(items, links)
	edited := chain.With([]*trace.Item{{ID: "R-700", Title: "b"}}, nil, nil)
	for _, step := range []struct {
		graph *trace.Graph
		calls int64
	}{{chain, length}, {chain, 0}, {edited, 3}} {
		var calls atomic.Int64
		memo.Gather(step.graph, surroundings(step.graph, &calls))
		if calls.Load() != step.calls {
			t.Errorf("%d items were worked out, want %d", calls.Load(), step.calls)
		}
	}
}
