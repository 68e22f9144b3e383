package risk

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/words"
)

// Target is what a user typed, with what the caller could make of it.
type Target struct {
	Typed string
	// FromRoot is Typed read as a path from the folder that was opened, and Items holds the items that it names.
	FromRoot string
	Items    []*trace.Item
}

// ErrUnseen is the error of a target that names nothing.
var ErrUnseen = errors.New("is not seen as an item, a file, a symbol, a route, a package or a folder")

// find returns the one node that a target names: by its ID, or else by its name, or else as a folder.
func (s *Snapshot) find(t Target) (nodeID, error) {
	var exact, named, folder []nodeID
	for _, item := range t.Items {
		exact = append(exact, s.nodeOf(item.Ref()))
	}
	in, typed := s.repositories[0], t.Typed
	everywhere := true
	for _, r := range s.repositories[1:] {
		if rest, qualified := strings.CutPrefix(t.Typed, r.name+":"); qualified && !strings.HasPrefix(rest, ":") {
			in = r
			typed = rest
			everywhere = false
		}
	}
	id, tail := shortID(typed), "::"+typed
	// A test in a class may be written as a method is.
	testTail := strings.ReplaceAll(tail, ".", "::")
	for i := 0; i < len(s.nodes) && len(t.Items) != 1; i++ {
		n := &s.nodes[i]
		switch {
		case n.kind == folderNode && n.place.repository == in && (n.id == id || n.id == t.FromRoot):
			folder = []nodeID{nodeID(i)}
		case n.place.repository == in && n.kind != "" && (n.id == id || n.id == t.FromRoot):
			exact = append(exact, nodeID(i))
		case n.kind == folderNode, n.place.repository != in && !everywhere:
		case n.label == typed || n.id == id || strings.HasSuffix(n.id, tail) || isQualifiedLabel(n, typed),
			n.kind == codegraph.TestNode && strings.HasSuffix(n.id, testTail):
			named = append(named, nodeID(i))
		}
	}
	if len(exact) == 0 {
		exact = s.withoutOperationsOfRoutes(named)
	}
	if len(exact) == 0 {
		exact = folder
	}
	if len(exact) != 1 {
		return none, s.explainUnseen(t.Typed, exact)
	}
	return exact[0], nil
}

// withoutOperationsOfRoutes drops the operations of an API that have the name of a route,
// since the route leads to them.
func (s *Snapshot) withoutOperationsOfRoutes(named []nodeID) []nodeID {
	if !slices.ContainsFunc(named, func(id nodeID) bool { return s.nodes[id].kind == codegraph.RouteNode }) {
		return named
	}
	return slices.DeleteFunc(named, func(id nodeID) bool { return s.nodes[id].kind == codegraph.APINode })
}

func (s *Snapshot) explainUnseen(typed string, candidates []nodeID) error {
	const listed, suggestions = 50, 3
	var names []string
	for _, id := range candidates {
		names = append(names, s.nodes[id].name())
	}
	slices.SortFunc(names, trace.CompareIDs)
	if len(names) > listed {
		names = append(names[:listed], fmt.Sprintf("and %d more", len(names)-listed))
	}
	if len(names) > 0 {
		return fmt.Errorf("%s is ambiguous; give one of:\n  %s", typed, strings.Join(names, "\n  "))
	}
	var within []string
	for i := range s.nodes {
		n := &s.nodes[i]
		names = append(names, n.name(), n.label)
		if strings.HasSuffix(n.id, "/"+typed) {
			within = append(within, n.name())
		}
	}
	slices.Sort(names)
	message := ""
	if nearest := slices.Concat(within, words.Similar(typed, slices.Compact(names), suggestions)); len(nearest) > 0 {
		message += "; nearest: " + strings.Join(nearest[:min(len(nearest), suggestions)], ", ")
	}
	for _, g := range s.opaqueGaps[:min(len(s.opaqueGaps), listed)] {
		message += "\n  " + g.Message
	}
	return fmt.Errorf("%s %w%s", typed, ErrUnseen, message)
}

// partsOf returns a target and all that it holds, each once.
// The tests of a package are no part of it: they depend on it.
func (s *Snapshot) partsOf(target nodeID) []nodeID {
	parts, seen := []nodeID{target}, map[nodeID]bool{target: true}
	add := func(id nodeID) {
		if !seen[id] {
			parts = append(parts, id)
			seen[id] = true
		}
	}
	if s.nodes[target].kind == folderNode {
		for _, id := range s.filesBelow(s.nodes[target].place) {
			add(id)
		}
	}
	for i := 0; i < len(parts); i++ { //nolint:intrange // The list grows.
		n := &s.nodes[parts[i]]
		for j := 0; n.isFile() && j < len(n.place.members); j++ {
			if id := n.place.members[j]; !s.nodes[id].served {
				add(id)
			}
		}
		for _, a := range s.dependencies.of(parts[i]) {
			isTest := n.kind == codegraph.PackageNode && s.nodes[a.other].place.isOfTests()
			if r := &s.relations[a.relation]; r.kind == codegraph.Contains && r.strength == sure && !isTest {
				add(a.other)
			}
		}
	}
	return parts
}

func (s *Snapshot) filesBelow(folder *place) (files []nodeID) {
	for _, p := range folder.repository.places {
		if p.file != none && strings.HasPrefix(p.path, folder.path+"/") {
			files = append(files, p.file)
		}
	}
	slices.Sort(files)
	return files
}
