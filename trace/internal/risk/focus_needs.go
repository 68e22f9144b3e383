package risk

import (
	"iter"
	"path"
	"slices"

	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/lang"
)

// This file widens a focus by what its walks and its score turn out to need.

// addReached takes in all that the walks would go on to. A written link or a fragment leads where no import does.
func (f *focus) addReached(a *assessment) {
	f.AddChanged(f.filesOf(a, a.parts)...)
	if a.incoming != nil {
		f.Add(a.pathsOf(a.incoming.reached)...)
	}
	if a.outgoing != nil {
		f.LinkDependencies(f.filesOf(a, a.outgoing.reached)...)
		// What supplies a route is among its dependants.
		f.Add(a.pathsOf(slices.DeleteFunc(slices.Clone(a.outgoing.reached), func(id nodeID) bool {
			return a.nodes[id].kind != codegraph.RouteNode
		}))...)
	}
}

func (a *assessment) pathsOf(nodes []nodeID) []string {
	paths := make([]string, len(nodes))
	for i, id := range nodes {
		paths[i] = a.nodes[id].place.path
	}
	return paths
}

// filesOf returns the files of some nodes, with those that a package among them may hold.
func (f *focus) filesOf(a *assessment, nodes []nodeID) []string {
	files := a.pathsOf(nodes)
	packages := map[string]bool{}
	for _, id := range nodes {
		if n := &a.nodes[id]; n.kind == codegraph.PackageNode && n.place.repository.manifests[n.place.path] {
			packages[path.Dir(n.place.path)] = true
		}
	}
	for _, file := range f.Outside() {
		for folder := range cut.Upward(file) {
			if packages[folder] {
				files = append(files, file)
			}
		}
	}
	return files
}

// mayName returns the files that would make the level UNKNOWN if they had a gap.
func (f *focus) mayName(a *assessment) []string {
	// Both go by the ID of a family, and then by name.
	modules, symbols := map[string]map[string]bool{}, map[string]map[string]bool{}
	for _, family := range lang.Families() {
		modules[family.ID] = map[string]bool{}
		symbols[family.ID] = map[string]bool{}
	}
	var words []string
	for _, c := range a.cluesOfReached() {
		words = append(words, c.word)
		switch {
		case modules[c.family] == nil:
		case c.way == bySymbol:
			symbols[c.family][c.word] = true
		default:
			// An import that is worked out at run time names a folder as it would a module.
			modules[c.family][c.word] = true
		}
	}
	return f.search(words, func(file codegraph.Outsider) bool {
		family := lang.Of(file.Path).Family.ID
		return namesModule(file, modules[family]) || holdsAnyWord(file.Text, symbols[family])
	})
}

// namesIn yields each word by which the text of a source file could name a symbol or a module.
func namesIn(file, text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word := range wordsOf(text) {
			if !yield(word) {
				return
			}
		}
		for _, c := range filesNamedIn(file, text) {
			if !yield(c.word) {
				return
			}
		}
	}
}

func namesModule(file codegraph.Outsider, modules map[string]bool) bool {
	isUnplaced := func(written string) bool { return modules[lastName(written)] }
	isNamed := func(c clue) bool { return modules[c.word] }
	return len(modules) > 0 &&
		(slices.ContainsFunc(file.Unplaced, isUnplaced) || slices.ContainsFunc(filesNamedIn(file.Path, file.Text), isNamed))
}

// cluesOfReached returns the ways in which a gap could lead the walk to dependants further.
func (a *assessment) cluesOfReached() (clues []clue) {
	for _, id := range a.incoming.reached {
		n := &a.nodes[id]
		if !n.isSymbol() {
			clues = append(clues, cluesOf(n)...)
			continue
		}
		// A file that is part of the target speaks for its symbols.
		if file := &a.incoming.visits[n.place.file]; !file.made || file.distance > 0 {
			clues = append(clues, cluesOf(n)...)
			clues = append(clues, cluesOf(&a.nodes[n.place.file])...)
		}
	}
	return clues
}

// addForScore takes in what the score needs from beyond the walks, the cheapest first.
func (f *focus) addForScore(a *assessment, hasGrown func() bool) {
	for _, entry := range a.unmatched {
		f.linkNamesakes(entry)
	}
	// Once anything is much better connected than the target, it does not matter what is best.
	if !hasGrown() && isCentral(int(a.nodes[a.target].degree), a.sureHighestDegree()) {
		f.LinkMostImported()
		if !hasGrown() {
			f.LinkConnected()
		}
	}
}

// sureHighestDegree leaves out routes and operations, since a route in another file can weaken the edge between two.
func (s *Snapshot) sureHighestDegree() (highest int) {
	for i := range s.nodes {
		if n := &s.nodes[i]; n.kind != codegraph.RouteNode && n.kind != codegraph.APINode {
			highest = max(highest, int(n.degree))
		}
	}
	return highest
}
