// Package change works out what a diff means: the symbols and items that it
// touches, the other files worth a look, and the review that it needs.
package change

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/symbols"
	"github.com/tracemark/tracemark/trace/internal/syntax"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

// Side is all that is known of one side of a diff.
type Side struct {
	Config *config.Config
	Files  *tree.Tree
	Trace  *trace.Graph
	Code   *codegraph.Graph
}

// unit returns nil for a file that is absent, has no parser or could not be read.
func (s Side) unit(path string) *symbols.Unit {
	if unit := s.Code.Units[path]; unit != nil && unit.IsRead() {
		return unit
	}
	return nil
}

// Diff is two sides and the files that differ between them.
//
// Implements: DSN-CHANGE
type Diff struct {
	Before, After Side
	// Files is sorted by path.
	Files []*File
	// Partial is set when Files is only those that someone named.
	Partial bool

	// byOld and byNew find a file by its path on each side.
	byOld, byNew map[string]*File
}

// File is one changed file. old is "" if it was added, and now if it was deleted.
type File struct {
	report.ChangedFile
	old, now string
	// whole is set when there are no symbols to tell its parts apart.
	whole bool
}

// NewDiff finds the changed symbols of each delta. One with the same path and no blob on both sides is taken as wholly changed.
func NewDiff(before, after Side, deltas []tree.Delta, partial bool) *Diff {
	d := &Diff{Before: before, After: after, Partial: partial, byOld: map[string]*File{}, byNew: map[string]*File{}}
	for _, delta := range deltas {
		f := &File{old: delta.Old.Path, now: delta.New.Path}
		f.Path = delta.Path()
		f.Status = statusOf(delta)
		f.Symbols = []report.ChangedSymbol{}
		if f.Status == report.StatusRenamed {
			f.OldPath = f.old
		}
		f.compare(before.unit(f.old), after.unit(f.now))
		d.Files = append(d.Files, f)
		d.byOld[f.old] = f
		d.byNew[f.now] = f
	}
	delete(d.byOld, "")
	delete(d.byNew, "")
	return d
}

func statusOf(d tree.Delta) report.Status {
	switch {
	case d.Old.Path == "":
		return report.StatusAdded
	case d.New.Path == "":
		return report.StatusDeleted
	case d.Old.Path != d.New.Path:
		return report.StatusRenamed
	case d.New.Blob.IsZero():
		return report.StatusAssumed
	}
	return report.StatusModified
}

// compare fills in the changed symbols. A unit is nil where the file is absent or has no parser.
func (f *File) compare(old, now *symbols.Unit) {
	add := func(symbol *symbols.Symbol, status report.Status) {
		f.Symbols = append(f.Symbols, report.ChangedSymbol{Name: symbol.Name, Status: status, Line: symbol.Line})
	}
	for _, symbol := range symbolsOf(now) {
		switch was := symbolIn(old, symbol.Name); {
		case f.Status == report.StatusAssumed:
			add(symbol, report.StatusAssumed)
		case was == nil:
			add(symbol, report.StatusAdded)
		case was.Digest != symbol.Digest:
			add(symbol, report.StatusModified)
		}
	}
	for _, symbol := range symbolsOf(old) {
		if symbolIn(now, symbol.Name) == nil && f.Status != report.StatusAssumed {
			add(symbol, report.StatusDeleted)
		}
	}
	f.whole = old == nil || now == nil || f.Status == report.StatusAssumed
	if f.whole {
		return
	}
	// Where the parser lost its way, finding no difference proves nothing.
	f.TopLevel = old.Rest != now.Rest || (len(f.Symbols) == 0 && (old.Damaged || now.Damaged)) ||
		!slices.Equal(assignmentsIn(old, now), assignmentsIn(now, old)) || f.hasSymbol(now.Language().Symbols.RunsAtLoad)
	f.SameCode = len(f.Symbols) == 0 && !f.TopLevel
}

func (f *File) hasSymbol(name string) bool {
	return name != "" && slices.ContainsFunc(f.Symbols, func(s report.ChangedSymbol) bool { return s.Name == name })
}

// assignmentsIn names the variables that both versions assign as often, in the order in which one of them does.
// That order decides their values.
func assignmentsIn(unit, other *symbols.Unit) []string {
	type assignment struct {
		line int
		name string
	}
	var all []assignment
	for _, s := range unit.Symbols {
		if s.Kind == syntax.Variable && len(other.Symbol(s.Name).Definitions()) == len(s.Definitions()) {
			for _, d := range s.Definitions() {
				all = append(all, assignment{d.LastLine, s.Name})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b assignment) int { return a.line - b.line })
	names := make([]string, len(all))
	for i, one := range all {
		names[i] = one.name
	}
	return names
}

func symbolsOf(unit *symbols.Unit) []*symbols.Symbol {
	if unit == nil {
		return nil
	}
	return unit.Symbols
}

func symbolIn(unit *symbols.Unit, name string) *symbols.Symbol {
	if unit == nil {
		return nil
	}
	return unit.Symbol(name)
}

// paths returns the one or two paths that a file has.
func (f *File) paths() []string {
	return slices.Compact(slices.DeleteFunc([]string{f.now, f.old}, func(path string) bool { return path == "" }))
}

// view is one side of a diff, with the path that each changed file has there.
type view struct {
	Side
	isBase bool
}

func (v view) pathOf(f *File) string {
	if v.isBase {
		return f.old
	}
	return f.now
}

// views gives the later side first, so that what it says is found first.
func (d *Diff) views() []view { return []view{{d.After, false}, {d.Before, true}} }

// Report returns the changed files.
func (d *Diff) Report() []report.ChangedFile {
	files := make([]report.ChangedFile, len(d.Files))
	for i, f := range d.Files {
		files[i] = f.ChangedFile
	}
	return files
}

// isSource reports whether a file is source code. A change cannot hide one by excluding it.
func (d *Diff) isSource(f *File) bool {
	return lang.IsSource(f.Path) && (!d.After.Config.Skips(f.Path) || !d.Before.Config.Skips(f.Path))
}
