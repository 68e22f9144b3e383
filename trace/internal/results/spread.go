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
			if carries(item, link) {
				queue = append(queue, upstream)
			}
		}
	}
}

// lowerToPartial finds the passes that cover only some of an item: it has no test of its own,
// and a document item beneath it is untested or partial. Each item is lowered at most once.
func (j *judgement) lowerToPartial(outcomes map[*trace.Item]outcome) {
	var queue []*trace.Item
	for _, item := range j.graph.Items() {
		if outcomes[item].verdict == trace.NoVerdict && !item.IsCode() && j.follows(item) {
			queue = append(queue, item)
		}
	}
	hasOwnTest := j.directlyTested(outcomes)
	for ; len(queue) > 0; queue = queue[1:] {
		for link, above := range j.graph.LinksFrom(queue[0].Ref()) {
			o := outcomes[above]
			// A test that is only partly carried out passes nothing.
			isCovered := hasOwnTest[above] && !j.verifies(queue[0], link)
			if carries(queue[0], link) && o.verdict == trace.Passed && !isCovered {
				outcomes[above] = outcome{trace.Partial, o.typed}
				queue = append(queue, above)
			}
		}
	}
}

// directlyTested returns the tests, and the items that a test links to. A document item that
// verifies others is a test of them if any test reaches it.
func (j *judgement) directlyTested(outcomes map[*trace.Item]outcome) map[*trace.Item]bool {
	tested := map[*trace.Item]bool{}
	for item := range j.tests {
		tested[item] = true
	}
	for item := range outcomes {
		for link, above := range j.graph.LinksFrom(item.Ref()) {
			if carries(item, link) && (j.isTest(item) || j.verifies(item, link)) {
				tested[above] = true
			}
		}
	}
	return tested
}
