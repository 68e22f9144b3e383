package risk

import (
	"errors"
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
	words := slices.Collect(wordsOf(name))
	if len(words) == 0 || strings.ContainsAny(name, "*?[") {
		f.AddAll()
		return
	}
	last := words[len(words)-1]
	f.Link(f.search([]string{last}, func(file codegraph.Outsider) bool {
		// A module's default export need not be called so in its text.
		mayBeDefault := last == "default" && lang.Of(file.Path).Symbols.DefaultExports
		return mayBeDefault || holdsWord(file.Text, last) || strings.Contains(file.Path, last)
	})...)
}

// search returns the wanted files outside the focus. In their text, isWanted may look only for some words.
func (f *focus) search(words []string, isWanted func(codegraph.Outsider) bool) []string {
	return f.Search(codegraph.Sought{IsWanted: isWanted, Words: words, WordsIn: namesIn})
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
		if a.incoming != nil {
			err = f.LinkFlawed(f.mayName(a))
		}
		f.addForScore(a, hasGrown)
	}
	return l, !hasGrown(), err
}
