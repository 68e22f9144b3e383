package risk

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/parallel"
	"github.com/tracemark/tracemark/trace/report"
)

// addEdge takes in an edge between the code graphs of two repositories that were added, which may be one.
func (l *Loader) addEdge(fromRepo, toRepo string, edge *report.Edge) {
	fromID, hasFrom := l.byCodeID[trace.Ref{Repo: fromRepo, ID: edge.From}]
	toID, hasTo := l.byCodeID[trace.Ref{Repo: toRepo, ID: edge.To}]
	if !hasFrom || !hasTo {
		return
	}
	from, to := &l.s.nodes[fromID], &l.s.nodes[toID]
	// What a file holds is known from where each node is. As an edge, it would make every symbol as wide as its file.
	if edge.Kind == codegraph.Contains && from.isFile() && from.place == to.place {
		return
	}
	file, line := locationOf(edge.Location)
	r := relation{
		from: fromID, to: toID, kind: l.intern(edge.Kind), evidence: edge.Evidence,
		path: l.place(l.repositories[fromRepo], file).shown, line: line,
		strength: strengthOf(edge.Confidence), supplies: codegraph.Supplies(edge.Kind),
		coarse: edge.Kind != codegraph.Contains && (fromRepo != toRepo || !lang.FamilyOf(edge.AdapterID).FollowsUses),
	}
	if slices.Contains(l.repositories[fromRepo].staleAdapters, edge.AdapterID) {
		r.strength = doubtful
	}
	r.coarse = r.coarse || (edge.Kind == codegraph.Reads && to.isFile())
	r.passesOn = codegraph.OnlyPassesOn(edge)
	to.served = to.served || (r.supplies && from.place == to.place)
	l.s.relations = append(l.s.relations, r)
}

func (l *Loader) addLinks() {
	for link, ends := range l.s.trace.PlacedLinks() {
		l.s.relations = append(l.s.relations, relation{
			from: l.s.items[ends.Downstream], to: l.s.items[ends.Upstream], kind: link.Kind,
			evidence: linkEvidence(link),
			path:     link.Path, line: int32(link.Line), written: true, coarse: true,
		})
	}
}

func linkEvidence(link *trace.Link) string {
	switch {
	case link.Assumption:
		return "a written assumption"
	case link.Outdated:
		return "a written link to an older revision"
	}
	return "a written link"
}

// index sorts the relations into arcs.
func (s *Snapshot) index() {
	s.widenAtBorders()
	s.fileOf = slices.Repeat([]nodeID{none}, len(s.nodes))
	for i := range s.nodes {
		if n := &s.nodes[i]; n.isFile() || n.isSymbol() {
			s.fileOf[i] = n.place.file
		}
	}
	used := make([]bool, len(s.nodes))
	for _, r := range s.relations {
		used[r.to] = used[r.to] || r.kind != codegraph.Contains || s.nodes[r.to].kind == codegraph.PackageNode
	}
	arcs := func(incoming bool) adjacency {
		return newAdjacency(len(s.nodes), func(add func(nodeID, arc)) {
			for i := range s.relations {
				r := &s.relations[i]
				if r.supplies || (incoming && s.leadsToDependant(r, used)) {
					add(r.to, s.arcTo(r.from, relationID(i)))
				}
				if r.supplies || (!incoming && !r.oneWay) {
					add(r.from, s.arcTo(r.to, relationID(i)))
				}
			}
		})
	}
	parallel.Do(func() { s.dependants = arcs(true) }, func() { s.dependencies = arcs(false) })
	s.countDegrees()
}

func (s *Snapshot) arcTo(other nodeID, of relationID) arc {
	n, r := &s.nodes[other], &s.relations[of]
	a := arc{
		other: other, relation: of, otherFile: other, strength: r.strength,
		backward: r.from == other, supplies: r.supplies, coarse: r.coarse, throughGap: r.gap != nil,
		toUnverified: n.unverified(), ofTarget: r.ofTarget,
	}
	a.last = r.passesOn && a.backward
	if n.isSymbol() {
		a.otherFile = n.place.file
	}
	return a
}

// leadsToDependant is false for a holder that would only pad the results: a suite of tests,
// or a package that nothing uses.
func (s *Snapshot) leadsToDependant(r *relation, used []bool) bool {
	holder, held := &s.nodes[r.from], &s.nodes[r.to]
	switch {
	case r.kind != codegraph.Contains:
		return true
	case holder.kind == codegraph.PackageNode:
		return used[r.from] && !held.place.isOfTests()
	}
	return held.kind != codegraph.TestNode
}

// widenAtBorders has every symbol of a package reach the package, if another repository uses it:
// uses are not followed across.
func (s *Snapshot) widenAtBorders() {
	if len(s.repositories) == 1 {
		return
	}
	crosses := func(r *relation) bool {
		return !r.written && r.gap == nil && s.nodes[r.from].place.repository != s.nodes[r.to].place.repository
	}
	importers := map[nodeID][]relation{}
	for _, r := range s.relations {
		if crosses(&r) {
			importers[r.to] = append(importers[r.to], r)
		}
	}
	// What imports one file of a package may reach any other through a re-export.
	for _, holds := range s.relations[:len(s.relations):len(s.relations)] {
		if holds.kind != codegraph.Contains || s.nodes[holds.from].kind != codegraph.PackageNode {
			continue
		}
		for _, r := range importers[holds.to] {
			r.to = holds.from
			r.oneWay = true
			s.relations = append(s.relations, r)
			importers[r.to] = append(importers[r.to], r)
		}
	}
	for i := range s.relations {
		if r := &s.relations[i]; r.kind == codegraph.Contains && s.nodes[r.from].kind == codegraph.PackageNode {
			r.coarse = len(importers[r.from]) > 0
		}
	}
}

// countDegrees counts each node's neighbours by written links and direct edges. Holding is no dependency.
func (s *Snapshot) countDegrees() {
	countedFor := slices.Repeat([]nodeID{none}, len(s.nodes))
	for id := range nodeID(len(s.nodes)) {
		n := &s.nodes[id]
		for _, arcs := range [][]arc{s.dependants.of(id), s.dependencies.of(id)} {
			for _, a := range arcs {
				r := &s.relations[a.relation]
				if r.strength == sure && r.kind != codegraph.Contains && !r.oneWay && countedFor[a.other] != id {
					countedFor[a.other] = id
					n.degree++
				}
			}
		}
		s.highestDegree = max(s.highestDegree, int(n.degree))
	}
}
