package baseline

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/snapshot"
)

// This file finds what each change makes a suspect of.

// pair is a suspect's stable ID, or a document's path, and its cause.
type pair struct {
	item  string
	cause trace.Ref
}

func comparePairs(a, b pair) int {
	return cmp.Or(
		trace.CompareIDs(a.item, b.item),
		trace.CompareIDs(a.cause.ID, b.cause.ID),
		cmp.Compare(a.cause.Repo, b.cause.Repo),
	)
}

// suspicion is why a pair needs a review.
type suspicion struct {
	way way
	// since is the last release that had the cause unchanged.
	since *release
}

// way is how a change reaches a suspect.
type way int

const (
	// downstream of a changed frozen item.
	downstream way = iota
	// crowded is downstream of so many that they count as one cause, AllUpstream.
	crowded
	// reassessed is the upstream end of a link that says so.
	reassessed
	// citing a changed item of an external or a sibling.
	citing
	// ownText is a frozen document whose text outside items has changed. It is its own cause.
	ownText
)

// AllUpstream is the cause of a suspect that has too many to list.
const AllUpstream = "all upstream"

// Implements: DSN-BASELINE
func (s *step) findSuspects() {
	for _, parent := range s.to.parents {
		for _, p := range slices.SortedFunc(maps.Keys(parent.suspects), comparePairs) {
			s.carry(p, parent)
		}
	}
	s.suspectDownstream()
	s.suspectUpstream()
	s.suspectDocuments()
	s.suspectCiting()
	for _, p := range slices.SortedFunc(maps.Keys(s.to.suspects), comparePairs) {
		s.settle(p)
	}
}

// suspect keeps the oldest suspicion of a pair. A frozen item that is gone has to come back, so it keeps its own too.
func (s *step) suspect(p pair, how suspicion) {
	_, isKnown := s.to.suspects[p]
	if !isKnown && (how.way == ownText || s.to.Local(p.item) != nil || s.to.unapproved[p.item] != nil) {
		s.to.suspects[p] = how
	}
}

// carry takes over an open suspect. If that is gone, as a renamed file is, what is new below its cause takes its place.
func (s *step) carry(p pair, parent *release) {
	how := parent.suspects[p]
	s.suspect(p, how)
	if how.way == ownText || how.way == reassessed || s.to.Local(p.item) != nil {
		return
	}
	// A frozen document item has to come back, so nothing takes its place.
	if old := parent.Local(p.item); s.to.unapproved[p.item] != nil && (old == nil || !old.IsCode()) {
		return
	}
	causes := []trace.Ref{p.cause}
	if how.way == crowded {
		causes = nil
		for _, id := range upstreamOf(p.item, parent.Snapshot) {
			causes = append(causes, trace.Ref{ID: id})
		}
	}
	for _, cause := range causes {
		for _, id := range s.addedBelow(cause, parent) {
			s.suspect(pair{id, p.cause}, how)
		}
	}
}

// addedBelow returns the items that a release lacked, downstream of a local item or citing one of a source.
func (s *step) addedBelow(cause trace.Ref, parent *release) []string {
	if ids, known := s.newBelow[cause]; known {
		return ids
	}
	var ids []string
	if item := s.to.Item(cause); item != nil && item.IsLocal() {
		ids = slices.Collect(maps.Keys(spread(s.to.Snapshot, []version{{item, s.to}}, 1)))
	} else {
		ids = s.citers(s.to, cause)
	}
	s.newBelow[cause] = slices.DeleteFunc(ids, func(id string) bool { return parent.Local(id) != nil })
	return s.newBelow[cause]
}

// suspectDownstream follows each edit in the graph before it and in the one after. An added item makes no suspects.
func (s *step) suspectDownstream() {
	causes := map[string][]version{}
	for _, parent := range s.to.parents {
		var edited []version
		for _, c := range s.changes {
			if c.isFrozen && c.before.Item != nil && c.before.in == parent {
				edited = append(edited, c.before)
			}
		}
		for _, graph := range []*snapshot.Snapshot{parent.Snapshot, s.to.Snapshot} {
			for id, nearest := range spread(graph, edited, s.reviews.mostCauses+1) {
				causes[id] = addCauses(causes[id], nearest)
			}
		}
	}
	for id, nearest := range causes {
		if len(nearest) > s.reviews.mostCauses {
			s.suspect(pair{id, trace.Ref{ID: AllUpstream}}, suspicion{crowded, nearest[0].in})
			continue
		}
		for _, cause := range nearest {
			s.suspect(pair{id, snapshot.Ref(cause.Item)}, suspicion{downstream, cause.in})
		}
	}
}

func addCauses(known, more []version) []version {
	for _, cause := range more {
		if !slices.ContainsFunc(known, func(other version) bool { return other.StableID() == cause.StableID() }) {
			known = append(known, cause)
		}
	}
	return known
}

// spread returns, for each local item downstream of some causes, the nearest few. Its cost grows with the links,
// and not with the pairs: an item that has enough causes passes no more on, since all below it have enough too.
func spread(graph *snapshot.Snapshot, causes []version, enough int) map[string][]version {
	type arrival struct {
		at    trace.Ref
		cause version
	}
	var queue []arrival
	reached := map[trace.Ref][]version{}
	for _, cause := range causes {
		queue = append(queue, arrival{snapshot.Ref(cause.Item), cause})
	}
	below := map[trace.Ref][]snapshot.Edge{}
	for ; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		if _, known := below[from.at]; !known {
			below[from.at] = graph.Below(from.at)
		}
		for _, edge := range below[from.at] {
			known := reached[edge.Other]
			if len(known) < enough && edge.Other != snapshot.Ref(from.cause.Item) && !slices.Contains(known, from.cause) {
				reached[edge.Other] = append(known, from.cause)
				queue = append(queue, arrival{edge.Other, from.cause})
			}
		}
	}
	local := map[string][]version{}
	for ref, nearest := range reached {
		if ref.Repo == "" {
			local[ref.ID] = nearest
		}
	}
	return local
}

// suspectUpstream is for the links that have an item assessed again when what lies below it changes.
func (s *step) suspectUpstream() {
	configs := []*config.Config{s.to.Config}
	for _, r := range s.to.governing() {
		configs = append(configs, r.stored)
	}
	kinds := map[string]bool{}
	for _, c := range configs {
		for _, link := range c.Links {
			if link.Reassess {
				kinds[link.Name] = true
			}
		}
	}
	for _, c := range s.changes {
		if len(kinds) == 0 || c.before.Item == nil {
			continue
		}
		ref := trace.Ref{ID: c.id}
		for _, edge := range slices.Concat(c.before.in.Above(ref), s.to.Above(ref)) {
			if kinds[edge.Kind] && edge.Other.Repo == "" {
				s.suspect(pair{edge.Other.ID, ref}, suspicion{reassessed, c.before.in})
			}
		}
	}
}

// upstreamOf returns the stable IDs of the local items above one, through assumptions too.
func upstreamOf(id string, graph *snapshot.Snapshot) []string {
	var ids []string
	hasUpstream(id, graph, func(above string) bool {
		ids = append(ids, above)
		return false
	})
	return ids
}

// hasUpstream goes through the same items, nearest first, until it finds a wanted one.
func hasUpstream(id string, graph *snapshot.Snapshot, isWanted func(id string) bool) bool {
	seen := map[string]bool{id: true}
	for todo := []string{id}; len(todo) > 0; todo = todo[1:] {
		for _, edge := range graph.Above(trace.Ref{ID: todo[0]}) {
			above := edge.Other.ID
			if seen[above] || edge.Other.Repo != "" || graph.Local(above) == nil {
				continue
			}
			if isWanted(above) {
				return true
			}
			seen[above] = true
			todo = append(todo, above)
		}
	}
	return false
}
