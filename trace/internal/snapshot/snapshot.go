// Package snapshot is a repository's items and links at one commit, as change control compares them.
// A snapshot is whole, or holds only how it differs from a later one, so that many cost little more than one.
// None is safe for concurrent use.
package snapshot

import (
	"iter"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/resolve"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// Whole is one tree, read and resolved under one configuration.
type Whole struct {
	Scan    *read.Result
	Graph   *trace.Graph
	Targets *resolve.Targets
	Files   *tree.Tree
}

// Snapshot names each item by its stable ID, so that a new revision of one is the same item.
type Snapshot struct {
	Config *config.Config
	scan   *read.Result
	// whole is this version or, if there is a patch, the nearest later one that has none.
	whole *indexed
	patch *patch
}

// indexed is a whole version with the ways to look things up in it.
type indexed struct {
	Whole
	// byKey holds the items whose IDs have a revision.
	byKey map[trace.Ref]*trace.Item
	// byDocument is filled on first use.
	byDocument map[string][]*trace.Item
	// naming holds, by ID, the documents that declare or repeat it in this version or in any patch on it.
	naming map[string][]string
}

// Of returns the snapshot of a whole version.
func Of(w Whole) *Snapshot {
	byKey := map[trace.Ref]*trace.Item{}
	for _, item := range w.Graph.Items() {
		if item.Key != "" {
			byKey[Ref(item)] = item
		}
	}
	return &Snapshot{Config: w.Scan.Config, scan: w.Scan, whole: &indexed{Whole: w, byKey: byKey}}
}

// Ref is an item's identity in every snapshot.
func Ref(item *trace.Item) trace.Ref { return trace.Ref{Repo: item.Repo, ID: item.StableID()} }

// Item returns an item of the repository, of an external or of a sibling, or nil.
func (s *Snapshot) Item(ref trace.Ref) *trace.Item {
	for p := s.patch; p != nil && ref.Repo == ""; p = p.later.patch {
		if item, differs := p.items[ref.ID]; differs && (item != nil || !s.whole.isExternal(ref)) {
			return item
		}
	}
	return s.whole.item(ref)
}

// Local returns an item of the repository itself, or nil.
func (s *Snapshot) Local(id string) *trace.Item {
	if item := s.Item(trace.Ref{ID: id}); item != nil && item.IsLocal() {
		return item
	}
	return nil
}

func (w *indexed) item(ref trace.Ref) *trace.Item {
	if item := w.byKey[ref]; item != nil {
		return item
	}
	return w.Graph.Item(ref)
}

func (w *indexed) isExternal(ref trace.Ref) bool {
	item := w.item(ref)
	return item != nil && item.External
}

// Locals yields the items of the repository itself, in no order.
func (s *Snapshot) Locals() iter.Seq[*trace.Item] {
	return func(yield func(*trace.Item) bool) {
		seen := map[string]bool{}
		for p := s.patch; p != nil; p = p.later.patch {
			for id, item := range p.items {
				if !seen[id] && item != nil && !yield(item) {
					return
				}
				seen[id] = true
			}
		}
		for _, item := range s.whole.Graph.Items() {
			if item.IsLocal() && !seen[item.StableID()] && !yield(item) {
				return
			}
		}
	}
}

// Edge is a link, with the identity of its other end.
type Edge struct {
	*trace.Link
	Other trace.Ref
}

// Below returns the links that point at an item.
func (s *Snapshot) Below(ref trace.Ref) []Edge { return s.present(s.edges(ref, false)) }

// Above returns the links that point upstream from an item.
func (s *Snapshot) Above(ref trace.Ref) []Edge { return s.present(s.edges(ref, true)) }

func (s *Snapshot) present(edges []Edge) []Edge {
	if s.patch == nil {
		return edges
	}
	return slices.DeleteFunc(edges, func(e Edge) bool { return s.Item(e.Other) == nil })
}

// edges returns a fresh list, which may hold links to items that only a later version has.
func (s *Snapshot) edges(ref trace.Ref, upward bool) []Edge {
	if p := s.patch; p != nil {
		kept := slices.DeleteFunc(p.later.edges(ref, upward), func(e Edge) bool { return p.reread[e.Path] })
		return append(kept, p.edges[end{ref, upward}]...)
	}
	item := s.whole.item(ref)
	if item == nil {
		return nil
	}
	links := s.whole.Graph.LinksTo(item.Ref())
	if upward {
		links = s.whole.Graph.LinksFrom(item.Ref())
	}
	var edges []Edge
	for link, other := range links {
		edges = append(edges, Edge{link, Ref(other)})
	}
	return edges
}

// ItemsIn returns the items that a document declares, or has a row about.
func (s *Snapshot) ItemsIn(path string) []*trace.Item {
	for p := s.patch; p != nil; p = p.later.patch {
		if p.reread[path] {
			return p.byDocument[path]
		}
	}
	if s.whole.byDocument == nil {
		s.whole.byDocument = byDocument(s.whole.Graph.Items())
	}
	return s.whole.byDocument[path]
}

func byDocument(items []*trace.Item) map[string][]*trace.Item {
	index := map[string][]*trace.Item{}
	for _, item := range items {
		if !item.IsLocal() || item.IsCode() {
			continue
		}
		for _, path := range PathsOf(item) {
			index[path] = append(index[path], item)
		}
	}
	return index
}

// PathsOf returns the file that declares an item, and the others that have a row about it.
func PathsOf(item *trace.Item) []string {
	paths := []string{item.Path}
	for _, row := range slices.Concat(item.Tables().Rows, item.Tables().Repeats) {
		if !slices.Contains(paths, row.Path) {
			paths = append(paths, row.Path)
		}
	}
	return paths
}

// Unread returns the traced documents that could not be read, sorted.
func (s *Snapshot) Unread() []string {
	var paths []string
	for _, u := range s.scan.Unread {
		if u.Traced && !u.Deliberate && s.IsDocument(u.Path) {
			paths = append(paths, u.Path)
		}
	}
	slices.SortFunc(paths, strings.Compare)
	return paths
}

// Documents returns the reader of documents under the snapshot's configuration.
func (s *Snapshot) Documents() *read.Documents { return s.scan.Documents() }

// IsDocument reports whether a file is one under the snapshot's configuration.
func (s *Snapshot) IsDocument(path string) bool { return read.IsDocument(s.Config, path) }

// Graph is nil unless the snapshot is whole.
func (s *Snapshot) Graph() *trace.Graph {
	if s.patch != nil {
		return nil
	}
	return s.whole.Graph
}

// Whole returns what a snapshot was made of, unless it is a patch.
func (s *Snapshot) Whole() (w Whole, isWhole bool) { return s.whole.Whole, s.patch == nil }
