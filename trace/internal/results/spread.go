package results

import "github.com/tracemark/tracemark/trace"

// outcome is a verdict, and whether it rests on a Result field.
type outcome struct {
	verdict trace.Verdict
	typed   bool
}

// spread gives each item the worst outcome among the tests that reach it, itself
// included. Among equal verdicts a typed one wins, so a pass that is partly typed says so.
// The worst go first, so each item is visited once.
func spread(g *trace.Graph, tests map[*trace.Item]outcome) map[*trace.Item]outcome {
	starts := map[outcome][]*trace.Item{}
	for test, o := range tests {
		starts[o] = append(starts[o], test)
	}
	reached := make(map[*trace.Item]outcome, len(g.Items()))
	for _, v := range trace.Verdicts() {
		for _, o := range []outcome{{v, true}, {v, false}} {
			climb(g, starts[o], o, reached)
		}
	}
	return reached
}

// climb gives o to the starts and to all upstream of them that has no outcome yet.
func climb(g *trace.Graph, queue []*trace.Item, o outcome, reached map[*trace.Item]outcome) {
	for ; len(queue) > 0; queue = queue[1:] {
		item := queue[0]
		if _, done := reached[item]; done {
			continue
		}
		reached[item] = o
		for link, upstream := range g.LinksFrom(item.Ref()) {
			if !item.Withdrawn && !link.Assumption && !link.Outdated {
				queue = append(queue, upstream)
			}
		}
	}
}
