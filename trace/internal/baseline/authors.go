package baseline

import (
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/snapshot"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/internal/wording"
)

// authors asks history who wrote an edit. Git's user wrote what is not committed. A merge writes nothing.
type authors struct {
	*judge
	// touches holds, for the commits between two releases, what they did to each path.
	touches map[[2]*release]map[string][]*touch
	// uncommitted holds nil for a path that is as it was committed.
	uncommitted map[string]*touch
}

func newAuthors(j *judge) *authors {
	return &authors{judge: j, touches: map[[2]*release]map[string][]*touch{}, uncommitted: map[string]*touch{}}
}

// ofFile returns a way to name those who changed a file between two releases.
func (a *authors) ofFile(file string, from, to *release) func() []string {
	return sync.OnceValue(func() []string {
		var names []string
		for _, t := range a.touching(file, from, to) {
			names = append(names, t.authors...)
		}
		return distinct(names)
	})
}

// ofItem is ofFile for an item. Those who changed only another item of its document are not named.
func (a *authors) ofItem(before version, after *trace.Item, to *release) func() []string {
	return sync.OnceValue(func() []string {
		var documents, others []string
		id := ""
		for _, item := range []*trace.Item{before.Item, after} {
			switch {
			case item == nil:
			case item.IsCode():
				others = append(others, item.Path)
			default:
				id = path.Base(item.StableID())
				documents = append(documents, snapshot.PathsOf(item)...)
				others = append(others, figuresOf(item)...)
			}
		}
		names := a.ofDeclarations(id, distinct(documents), before.in, to)
		for _, file := range distinct(others) {
			names = append(names, a.ofFile(file, before.in, to)()...)
		}
		return distinct(names)
	})
}

// ofRest names those who changed a document outside its items, or a source file at all.
func (a *authors) ofRest(document string, from, to *release) []string {
	var names []string
	for _, t := range a.touching(document, from, to) {
		reader := to.Documents()
		if !to.IsDocument(document) || restOf(document, t.old(), reader) != restOf(document, t.now(), reader) {
			names = append(names, t.authors...)
		}
	}
	return distinct(names)
}

// restOf takes all that has the form of a declaration for an item.
func restOf(document, text string, reader *read.Documents) wording.Rest {
	var items []*trace.Item
	if file, err := reader.Extract(document, text); err == nil {
		for i := range file.Declarations {
			items = append(items, &file.Declarations[i].Item)
		}
	}
	return wording.RestOf(reader, document, text, items, nil)
}

func figuresOf(item *trace.Item) []string {
	figures := slices.Clone(item.Figures)
	for _, row := range item.Tables().Rows {
		figures = append(figures, row.Figures...)
	}
	paths := make([]string, len(figures))
	for i, figure := range figures {
		paths[i] = figure.Path
	}
	return paths
}

func distinct(names []string) []string {
	return slices.DeleteFunc(
		slices.Compact(slices.Sorted(slices.Values(names))),
		func(name string) bool { return name == "" },
	)
}

// ofDeclarations adds up each commit's changes over some documents, so that moving an item among them writes nothing.
func (a *authors) ofDeclarations(id string, documents []string, from, to *release) []string {
	balances := map[tree.Hash]map[string]int{}
	writers := map[tree.Hash][]string{}
	for _, document := range documents {
		for _, t := range a.touching(document, from, to) {
			for digest, count := range t.balanceIn(document, to.Documents())[id] {
				if balances[t.commit] == nil {
					balances[t.commit] = map[string]int{}
				}
				balances[t.commit][digest] += count
				writers[t.commit] = t.authors
			}
		}
	}
	var names []string
	for commit, balance := range balances {
		if slices.ContainsFunc(slices.Collect(maps.Values(balance)), func(count int) bool { return count != 0 }) {
			names = append(names, writers[commit]...)
		}
	}
	return names
}
