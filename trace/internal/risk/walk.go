package risk

import (
	"slices"

	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/report"
)

// walk is a search by breadth in one direction. It goes as far as it can on the strongest
// evidence before it tries weaker, so each node keeps its surest path, and the shortest of those.
type walk struct {
	*Snapshot
	*budget
	arcs   adjacency
	visits []visit
	// reached holds the target's parts, and then the other nodes that are reached,
	// in the order in which they are stored.
	reached []nodeID
	// waiting holds the steps not yet taken, by strength and then by distance.
	waiting [strengths][][]visit
	// coarseAt holds, for each file, the least distance plus one at which a symbol in it had its coarse arcs followed.
	coarseAt []int32
	// stops holds the steps from which the walk may not go on. A better path to the same node does not make up
	// for one, if that path is the other walk's or is partial.
	stops []visit
}

// visit is how a node is reached.
type visit struct {
	node, from nodeID
	relation   relationID
	distance   int32
	strength   strength
	cut        cutoff
	// made is set once the step is taken. backward is set when it goes against its relation.
	made, backward bool
	// fed is set when a supplier led here.
	// Its fellow suppliers do not depend on it, so the walk does not go on to them.
	fed bool
	// last is set when the step tells nothing about what depends on the node.
	last bool
}

// cutoff says why a walk goes no further than a node.
type cutoff uint8

const (
	notCut cutoff = iota
	cutByDepth
	cutByConfidence
	cutByGap
)

// budget holds the bounds of a query, and what its walks have used of them.
type budget struct {
	bounds               report.RiskBounds
	weakest              strength
	nodesUsed, edgesUsed int
}

func (b *budget) outOfNodes() bool { return b.nodesUsed > b.bounds.Nodes }

func (b *budget) outOfEdges() bool { return b.edgesUsed > b.bounds.Edges }

func (s *Snapshot) walk(parts []nodeID, arcs adjacency, b *budget) *walk {
	w := &walk{
		Snapshot: s, budget: b, arcs: arcs, visits: make([]visit, len(s.nodes)), coarseAt: make([]int32, len(s.nodes)),
	}
	for _, id := range parts {
		w.visits[id] = visit{node: id, from: none, relation: none, made: true}
		w.reached = append(w.reached, id)
	}
	for _, id := range parts {
		// A file speaks for its symbols.
		if n := &s.nodes[id]; !n.isSymbol() || !w.visits[n.place.file].made {
			w.expand(w.visits[id])
		}
	}
	for level := range strengths {
		for distance := 0; distance < len(w.waiting[level]); distance++ { //nolint:intrange // The list grows.
			for _, v := range w.waiting[level][distance] {
				w.take(v)
			}
			w.waiting[level][distance] = nil
		}
	}
	w.reached = slices.Grow(w.reached, min(w.nodesUsed, len(s.nodes)))
	for i := range w.visits {
		if v := &w.visits[i]; v.made && v.distance > 0 {
			w.reached = append(w.reached, v.node)
		}
	}
	return w
}

func (w *walk) take(v visit) {
	earlier := &w.visits[v.node]
	switch {
	case !earlier.made:
		w.nodesUsed++
		if w.outOfNodes() {
			return
		}
		v.made = true
		*earlier = v
	case !earlier.isPartial() || v.isPartial():
		return
	case v.cut == notCut:
		earlier.fed = false
		earlier.last = false
	}
	if v.cut != notCut {
		w.stops = append(w.stops, v)
	} else if !v.last {
		w.expand(v)
	}
}

// expand offers each step from a node. From a file they lead to files,
// and from a symbol to symbols where those are known.
func (w *walk) expand(v visit) {
	n, file := &w.nodes[v.node], w.fileOf[v.node]
	w.offerArcs(v, v.node, file == v.node, func(arc) bool { return true })
	switch {
	case file == v.node:
		for _, id := range n.place.members {
			if w.nodes[id].isSymbol() {
				w.offerArcs(v, id, true, func(a arc) bool { return !a.throughGap })
			}
		}
	case file != none && (w.coarseAt[file] == 0 || v.distance < w.coarseAt[file]-1):
		isTest := n.kind == codegraph.TestNode
		if !isTest {
			w.coarseAt[file] = v.distance + 1
		}
		w.offerArcs(v, file, false, func(a arc) bool { return a.coarse && (!isTest || !a.throughGap) })
	}
}

// offerArcs offers those arcs of a node that are wanted, as steps from v.
func (w *walk) offerArcs(v visit, of nodeID, byFile bool, wanted func(arc) bool) {
	arcs := w.arcs.of(of)
	allowed := max(w.bounds.Edges-w.edgesUsed, 0)
	w.edgesUsed += len(arcs)
	for _, a := range arcs[:min(len(arcs), allowed)] {
		to := a.other
		if byFile {
			to = a.otherFile
		}
		earlier := &w.visits[to]
		if (!earlier.made || earlier.isPartial()) && wanted(a) && (!a.ofTarget || v.distance == 0) &&
			(!v.fed || !a.supplies || !a.backward) {
			a.last = a.last && !byFile
			w.offer(w.step(v, a, to))
		}
	}
}

func (w *walk) step(from visit, a arc, to nodeID) visit {
	v := visit{
		node: to, from: from.node, relation: a.relation, distance: from.distance + 1, strength: doubtful,
		backward: a.backward, fed: a.supplies && !a.backward, last: a.last,
	}
	switch {
	case a.throughGap:
		v.cut = cutByGap
	case a.strength > w.weakest && a.strength != doubtful:
		v.cut = cutByConfidence
	case int(v.distance) > w.bounds.Depth:
		v.cut = cutByDepth
	case !a.toUnverified:
		v.strength = max(from.strength, a.strength)
	}
	return v
}

// offer queues a step, unless one as good is waiting. Until a node is reached, its visit is the best so far offered.
func (w *walk) offer(v visit) {
	if best := &w.visits[v.node]; !best.made {
		if best.distance > 0 && !best.isPartial() && compareVisits(best, &v) <= 0 {
			return
		}
		*best = v
	}
	for int(v.distance) >= len(w.waiting[v.strength]) {
		w.waiting[v.strength] = append(w.waiting[v.strength], nil)
	}
	w.waiting[v.strength][v.distance] = append(w.waiting[v.strength][v.distance], v)
}

// pathTo returns the steps from the target to a reached node.
func (w *walk) pathTo(id nodeID) []report.Step {
	var steps []report.Step
	for v := w.visits[id]; v.from != none; v = w.visits[v.from] {
		r := &w.relations[v.relation]
		step := report.Step{
			From: w.nodes[v.from].name(), To: w.nodes[v.node].name(), Kind: r.kind, Direction: report.Outgoing,
			Confidence: r.confidence(), Evidence: r.evidence, Path: r.path, Line: int(r.line),
		}
		if v.backward {
			step.Direction = report.Incoming
		}
		steps = append(steps, step)
	}
	slices.Reverse(steps)
	return steps
}

// weakStepTo returns the last relation that is not sure on the path to a node, which must have one.
func (w *walk) weakStepTo(id nodeID) *relation {
	v := w.visits[id]
	for w.relations[v.relation].strength == sure && v.distance > 1 {
		v = w.visits[v.from]
	}
	return &w.relations[v.relation]
}

// isPartial reports whether a later step to the same node could lead further.
func (v *visit) isPartial() bool { return v.fed || v.last }

func (v *visit) status() report.ReachStatus {
	switch {
	case v.strength == doubtful:
		return report.UnknownDueToCoverage
	case v.strength != sure:
		return report.PossiblyAffected
	case v.distance == 1:
		return report.DirectlyDependent
	}
	return report.TransitivelyAffected
}
