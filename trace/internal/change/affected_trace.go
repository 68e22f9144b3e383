package change

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// tie is how an item joins a changed file to another file.
type tie int

const (
	// bothCite is for two files that cite the item.
	bothCite tie = iota
	// otherCites is for an item of the changed file.
	otherCites
	// otherDeclares is for an item that the changed file cites.
	otherDeclares
)

// part is what a tie counts for. Files that cite one item change together more often than either does with the item.
func (t tie) part() float64 {
	if t == bothCite {
		return 1
	}
	return 0.3
}

func (t tie) describe(items, changed string) string {
	switch t {
	case otherCites:
		return fmt.Sprintf("cites %s, changed in %s", items, changed)
	case otherDeclares:
		return fmt.Sprintf("declares %s, cited in %s", items, changed)
	default:
		return fmt.Sprintf("cites %s, as %s does", items, changed)
	}
}

// addLinked notes the files that share an item with what changed in each file.
func (f *finder) addLinked(touched []report.TouchedItem) {
	edited := map[string][]*trace.Item{}
	for _, item := range touched {
		if item.Relation == report.Changed && item.IsLocal() && !item.IsCode() && !OnlyMoved(item) {
			edited[item.Path] = append(edited[item.Path], item.Item)
		}
	}
	// linked keeps the files of each item, since many changed files may cite one.
	linked := map[trace.Ref][]string{}
	before, after := f.changedCodeItems()
	for _, file := range f.Files {
		items := slices.Concat(
			citedByChanges(file, markersOf(f.After.Trace, after[file.now], f.After.unit(file.now))),
			citedByChanges(file, markersOf(f.Before.Trace, before[file.old], f.Before.unit(file.old))),
			f.withCited(edited[file.Path]),
		)
		slices.SortStableFunc(items, trace.CompareItems)
		items = slices.CompactFunc(items, func(a, b *trace.Item) bool { return a.Ref() == b.Ref() })
		for _, item := range items {
			if linked[item.Ref()] == nil {
				linked[item.Ref()] = f.filesLinkedTo(item)
			}
		}
		f.noteLinked(file, items, linked)
	}
}

// citedByChanges returns what the markers of a file's changed code cite.
func citedByChanges(file *File, all markers) []*trace.Item {
	changed := all
	if !file.whole {
		changed = nil
		for _, symbol := range file.Symbols {
			changed = append(changed, all.of(symbol.Name)...)
		}
		if file.TopLevel {
			changed = append(changed, all.ofFile()...)
		}
	}
	var cited []*trace.Item
	for _, m := range changed {
		cited = append(cited, m.to)
	}
	return cited
}

// withCited returns document items and those that they cite.
func (d *Diff) withCited(items []*trace.Item) []*trace.Item {
	all := slices.Clone(items)
	for _, item := range items {
		for _, cited := range d.After.Trace.LinksFrom(item.Ref()) {
			all = append(all, cited)
		}
	}
	return all
}

// filesLinkedTo returns the files that declare or cite an item, on either side.
func (d *Diff) filesLinkedTo(item *trace.Item) []string {
	files := map[string]bool{}
	if item.IsLocal() {
		files[item.Path] = true
	}
	for _, v := range d.views() {
		for _, citing := range v.Trace.LinksTo(item.Ref()) {
			if citing.IsLocal() {
				files[citing.Path] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(files))
}

// noteLinked gives each other file of some items one reason for each way in which it is tied to a changed file.
func (f *finder) noteLinked(file *File, items []*trace.Item, linked map[trace.Ref][]string) {
	type group struct {
		other string
		tie   tie
	}
	var groups []group
	names := map[group][]string{}
	for _, item := range items {
		files := linked[item.Ref()]
		// Like a change to very many files, an item that very many cite does not say which belong together.
		if len(files) > bulk {
			continue
		}
		others := slices.DeleteFunc(slices.Clone(files), file.hasPath)
		for _, other := range others {
			g := group{other, tieOf(item, file, other)}
			if names[g] == nil {
				groups = append(groups, g)
			}
			names[g] = append(names[g], item.Name())
			f.candidate(other).score += traceWeight * g.tie.part() / float64(len(others)*(len(items)+1))
		}
	}
	for _, g := range groups {
		f.note(g.other, report.Evidence{
			Source: report.FromTrace, Priority: report.PriorityReview, Confidence: report.Inferred, Changed: file.Path,
			Reason: g.tie.describe(words.Some(names[g]), f.short(file)),
		})
	}
}

func tieOf(item *trace.Item, changed *File, other string) tie {
	switch {
	case item.IsLocal() && changed.hasPath(item.Path):
		return otherCites
	case item.IsLocal() && item.Path == other:
		return otherDeclares
	}
	return bothCite
}

// hasPath reports whether a path is the file's, on either side.
func (f *File) hasPath(path string) bool { return path == f.old || path == f.now }
