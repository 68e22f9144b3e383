package risk

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/report"
)

// This file loads only the code that a query needs. The answer is that of the whole graph.

// focus grows until the walks of a query lead nowhere outside it.
//
// Implements: DSN-FOCUS
type focus struct {
	*codegraph.Focus
	product *product.Product
	sources *codegraph.Sources
}

// loadFor returns enough to answer a query, or to say why it has no answer.
func (as *Assessor) loadFor(q Query) (*loaded, error) {
	// A sibling or CodeGraph may lead to any file.
	if as.product.AcrossRepos || q.AskCodeGraph != nil {
		return as.whole()
	}
	f := &focus{product: as.product, sources: as.product.Own.OpenCode(nil)}
	defer f.sources.Keep()
	var err error
	f.Focus, err = codegraph.NewFocus(f.sources, as.leastSaving)
	if err != nil {
		return nil, err
	}
	f.start(q)
	if f.LeavesNothingOut() {
		return as.whole()
	}
	// Each round builds the graph again, so a long chain of them is cut short.
	const mostRounds = 6
	for round := 1; ; round++ {
		if round == mostRounds {
			f.AddAll()
		}
		l, isEnough, err := f.try(q)
		if isEnough || err != nil {
			return l, err
		}
	}
}

// start takes in what a query is sure to need, so that one round is most often enough.
func (f *focus) start(q Query) {
	var files []string
	if len(q.Target.Items) == 1 {
		files = f.filesOfItem(q.Target.Items[0], q.Direction)
	} else if file, isFile := f.fileIn(q.Target.FromRoot); isFile {
		files = []string{file}
	} else {
		f.linkNamesakes(q.Target.Typed)
	}
	f.Add(files...)
	if q.Direction != report.Incoming {
		f.LinkDependencies(files...)
	}
	for _, entry := range f.product.Own.Config.Risk.Entries() {
		if file, isFile := f.fileIn(entry.String()); isFile && file != entry.String() {
			f.Link(file)
		}
	}
}

// filesOfItem returns the file of an item and, for a walk to its dependants, those of the items downstream.
func (f *focus) filesOfItem(item *trace.Item, direction report.Direction) []string {
	files := []string{item.Path}
	if direction != report.Outgoing {
		for _, reached := range f.product.Graph.Downstream(item.Ref()) {
			files = append(files, reached.Path)
		}
	}
	return files
}

// fileIn returns the file that an ID is, or starts with.
func (f *focus) fileIn(id string) (file string, isFile bool) {
	file, _, _ = strings.Cut(id, "::")
	_, isFile = f.product.Own.Files.Find(file)
	return file, isFile
}

// linkNamesakes takes in the files that may define something of a name: those with its last word in their text or
// their path. A glob may match in any file.
func (f *focus) linkNamesakes(name string) {
	// A route's method need not be written.
	_, name = cut.Last(name, " ")
	words := wordsOf(name)
	if len(words) == 0 || strings.ContainsAny(name, "*?[") {
		f.AddAll()
		return
	}
	last := words[len(words)-1]
	f.Link(f.Search(func(file codegraph.Outsider) bool {
		return holdsWord(file.Text, last) || strings.Contains(file.Path, last)
	})...)
}

// try loads the focus and walks it. Unless that was enough, it widens the focus.
func (f *focus) try(q Query) (l *loaded, isEnough bool, err error) {
	if err := f.sources.Read(f.Focus); err != nil {
		return nil, false, err
	}
	code, err := f.product.Own.LinkCode(f.sources)
	if err != nil {
		return nil, false, err
	}
	l, err = load(f.product, code)
	if err != nil || f.LeavesNothingOut() {
		return l, true, err
	}
	outside := len(f.Outside())
	hasGrown := func() bool { return len(f.Outside()) < outside }
	a, unfound := l.assess(q)
	switch {
	case errors.Is(unfound, ErrUnseen):
		// The nearest names may be anywhere.
		f.AddAll()
	case unfound == nil:
		f.addReached(a)
		f.Add(f.MayServe(code)...)
		err = f.LinkFlawed(f.Search(a.mayBeNamedBy()))
		f.addForScore(a, hasGrown)
	}
	return l, !hasGrown(), err
}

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

// mayBeNamedBy tells the files that would make the level UNKNOWN if they had a gap.
func (a *assessment) mayBeNamedBy() func(codegraph.Outsider) bool {
	wanted, families, hasSymbols := map[clue]bool{}, map[string]bool{}, false
	for _, c := range a.cluesOfReached() {
		// An import that is worked out at run time names a folder as it would a module.
		if c.way == byFolder {
			c.way = byModule
		}
		wanted[c] = true
		families[c.family] = true
		hasSymbols = hasSymbols || c.way == bySymbol
	}
	isWanted := func(c clue) bool { return wanted[c] }
	return func(file codegraph.Outsider) bool {
		family := lang.Of(file.Path).Family.ID
		isWantedModule := func(module string) bool { return wanted[clue{byModule, family, lastName(module)}] }
		return families[family] && (slices.ContainsFunc(file.Unplaced, isWantedModule) ||
			slices.ContainsFunc(filesNamedIn(file.Path, file.Text), isWanted) ||
			(hasSymbols && slices.ContainsFunc(symbolsNamedIn(file.Path, file.Text), isWanted)))
	}
}

// cluesOfReached returns the ways in which a gap could lead the walk to dependants further.
func (a *assessment) cluesOfReached() (clues []clue) {
	if a.incoming == nil {
		return nil
	}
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
