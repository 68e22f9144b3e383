package codegraph

import (
	"cmp"
	"iter"
	"slices"

	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/parallel"
)

// This file finds and links the files that a question about one version needs, besides the dependants of its subject.

// Link takes in some files without those that depend on them.
func (f *Focus) Link(files ...string) {
	for _, file := range files {
		f.linked[file] = true
		// Where imports do not tell which files are used, a language is linked whole or not at all.
		if f.sides[0].units[file] != nil && lang.Of(file).Glimpse == nil {
			f.Add(file)
		}
	}
}

// LinkDependencies takes in some files and all that they may depend on.
func (f *Focus) LinkDependencies(files ...string) {
	seen := map[string]bool{}
	for waiting := slices.Clone(files); len(waiting) > 0; waiting = waiting[1:] {
		f.Link(waiting[0])
		for _, l := range f.sides[0].leads[waiting[0]] {
			if !seen[l.to] {
				seen[l.to] = true
				waiting = append(waiting, l.to)
			}
		}
	}
}

// Outsider is a source file outside the focus.
type Outsider struct {
	Path string
	// Text may be left empty if it has none of the words that are sought.
	Text string
	// Unplaced holds the modules that it seems to import, and that are no files of the repository.
	Unplaced []string
}

// Sought tells some files from the rest.
type Sought struct {
	// IsWanted is called on every core. In a file's text it may look only for Words.
	IsWanted func(Outsider) bool
	Words    []string
	// WordsIn returns all in a text that could be among Words. It is the same function in every search.
	WordsIn func(path, text string) iter.Seq[string]
}

// Search returns the wanted files among those outside.
func (f *Focus) Search(sought Sought) (found []string) {
	side, files := f.sides[0], f.Outside()
	words := newWordSet(slices.Values(sought.Words))
	wanted := make([]bool, len(files))
	parallel.Each(len(files), func(i int) {
		text, err := side.textIfHolding(files[i], words, sought)
		wanted[i] = err != nil || sought.IsWanted(Outsider{files[i], text, side.unplaced[files[i]]})
	})
	for i, file := range files {
		if wanted[i] {
			found = append(found, file)
		}
	}
	return found
}

// textIfHolding returns "" for a file that is known to have none of some words.
func (o *outlook) textIfHolding(file string, words wordSet, sought Sought) (string, error) {
	held, isIndexed := o.memory.words.find(file, o.glimpses[file].Content)
	if isIndexed && !held.mayShareAny(words) {
		return "", nil
	}
	text, err := o.read(file)
	// Only a server searches often enough to gain by an index.
	if err == nil && !isIndexed && o.earlier.Memory != nil {
		o.memory.words.put(file, indexedFile{tree.BlobOf(text), newWordSet(sought.WordsIn(file, text))})
	}
	return text, err
}

// LinkFlawed parses some files, and takes in those that may leave a gap in the graph.
func (f *Focus) LinkFlawed(files []string) error {
	side := f.sides[0]
	isFlawed := make([]bool, len(files))
	errs := make([]error, len(files))
	parallel.Each(len(files), func(i int) {
		unit, err := side.Unit(files[i])
		errs[i] = err
		isFlawed[i] = unit.Damaged || len(unit.Dynamic) > 0 || len(side.unplaced[files[i]]) > 0
	})
	for i, file := range files {
		if isFlawed[i] {
			f.Link(file)
		}
	}
	return cmp.Or(errs...)
}

// LinkMostImported takes in the importers of the file that has the most.
func (f *Focus) LinkMostImported() {
	var most []string
	for _, file := range f.sides[0].sourcePaths {
		if importers := sortedSet(f.sides[0].dependants[file]); len(importers) > len(most) {
			most = importers
		}
	}
	f.Link(most...)
}

// LinkConnected takes in every file from which an edge may lead to something that it does not hold.
func (f *Focus) LinkConnected() {
	side := f.sides[0]
	for _, file := range f.Outside() {
		if lang.Of(file).Family.FollowsUses || len(side.leads[file]) > len(side.unplaced[file]) {
			f.Link(file)
		}
	}
}
