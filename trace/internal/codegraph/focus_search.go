package codegraph

import (
	"cmp"
	"slices"

	"github.com/tracemark/tracemark/trace/internal/lang"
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
	Path, Text string
	// Unplaced holds the modules that it seems to import, and that are no files of the repository.
	Unplaced []string
}

// Search returns the wanted files among those outside. It calls isWanted on every core.
func (f *Focus) Search(isWanted func(Outsider) bool) (found []string) {
	side, files := f.sides[0], f.Outside()
	wanted := make([]bool, len(files))
	parallel.Each(len(files), func(i int) {
		text, err := side.read(files[i])
		wanted[i] = err != nil || isWanted(Outsider{files[i], text, side.unplaced[files[i]]})
	})
	for i, file := range files {
		if wanted[i] {
			found = append(found, file)
		}
	}
	return found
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
	for _, file := range f.sides[0].sourcePaths() {
		if importers := sortedSet(f.dependants[file]); len(importers) > len(most) {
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
