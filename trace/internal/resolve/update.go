package resolve

import (
	"maps"
	"path"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

// This file resolves a repository again at the cost of the files that differ.
//
// What a file declares depends only on the files that speak of the same IDs, which are its neighbours. What it cites
// depends only on the faces of the items. So if some files and their neighbours show the same faces as before,
// nothing changes for any other file. Any other edit is resolved whole.

// workings is the state of a result before the steps that look at all files.
type workings struct {
	files    []*extract.File
	declared declarations
	linked   linked
	sources  []Source
	// neighbours holds, for each ID that several files speak of, their positions.
	neighbours func() map[string][]int

	// These are what the later steps gave.
	ofSeconds       []*trace.Link
	foreign         []*trace.Item
	hasPlaceholders bool
}

// Update gives what [Build] would. An earlier result may be nil, and stays as it is.
//
// Implements: DSN-RESOLVE
func (r *Result) Update(c *config.Config, files []*extract.File, sources []Source) *Result {
	if r != nil {
		if updated := r.patched(c, files, sources); updated != nil {
			return updated
		}
	}
	return Build(c, files, sources)
}

// patched returns nil where an edit may bear on other files.
func (r *Result) patched(c *config.Config, files []*extract.File, sources []Source) *Result {
	w := r.workings
	if c.Digest != w.declared.config.Digest || w.declared.namesFiles || w.hasPlaceholders || !w.hasLike(sources) {
		return nil
	}
	before, after, isFew := w.toRedo(files)
	if !isFew {
		return nil
	}
	old, now := declare(c, before, &w.declared.custom), declare(c, after, &w.declared.custom)
	if !w.looksAlike(old, now) {
		return nil
	}
	redone := redoneFiles{}
	for _, file := range before {
		redone[file.Path] = true
	}
	items := append(r.copiesWithFigures(redone), now.catalog.all...)
	l := newLinker(c, w.declared.with(now, items, redone), sources)
	l.linkOwners()
	added := l.links
	l.linked = w.linked.with(l.linked, redone)
	updated := l.finish(files)
	if updated.workings.hasPlaceholders {
		return nil
	}
	updated.WithFigures = withFigures(items)
	updated.workings.neighbours = w.neighbours
	gone := slices.DeleteFunc(slices.Clone(w.linked.links), func(link *trace.Link) bool { return !redone[link.Path] })
	updated.Graph = r.Graph.With(append(items, updated.workings.foreign...),
		append(gone, w.ofSeconds...), slices.Concat(added, updated.workings.ofSeconds))
	return updated
}

// toRedo returns both versions of the files that differ, and of their neighbours.
// It reports false if those are many, or if the files or the IDs that they speak of are not the same.
func (w *workings) toRedo(files []*extract.File) (before, after []*extract.File, isFew bool) {
	most := max(len(files)/4, 50)
	if len(files) != len(w.files) {
		return nil, nil, false
	}
	var found []int
	isFound := map[int]bool{}
	for i, file := range files {
		if file == w.files[i] {
			continue
		}
		if len(found) == most || file.Path != w.files[i].Path || !slices.Equal(idsIn(file), idsIn(w.files[i])) {
			return nil, nil, false
		}
		found = append(found, i)
		isFound[i] = true
	}
	for next := 0; next < len(found) && len(found) <= most; next++ {
		for _, id := range idsIn(files[found[next]]) {
			for _, other := range w.neighbours()[id] {
				if !isFound[other] {
					found = append(found, other)
					isFound[other] = true
				}
			}
		}
	}
	slices.Sort(found)
	for _, i := range found {
		before = append(before, w.files[i])
		after = append(after, files[i])
	}
	return before, after, len(found) <= most
}

// idsIn returns, sorted, the IDs that a file declares, repeats or has a run of.
func idsIn(file *extract.File) []string {
	ids := make([]string, 0, len(file.Declarations))
	for i := range file.Declarations {
		ids = append(ids, ident.Stable(file.Declarations[i].Item.ID))
	}
	for _, run := range file.Runs {
		ids = append(ids, ident.Stable(run.ID), ident.Stable(path.Base(run.ID)))
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func findNeighbours(files []*extract.File) map[string][]int {
	first, shared := map[string]int{}, map[string][]int{}
	for i, file := range files {
		for _, id := range idsIn(file) {
			switch other, isKnown := first[id]; {
			case !isKnown:
				first[id] = i
			case shared[id] == nil:
				shared[id] = []int{other, i}
			default:
				shared[id] = append(shared[id], i)
			}
		}
	}
	return shared
}

// face is all that a citation can learn of an item.
type face struct {
	repo, id, key, itemType, folder, path string
	// text is "" unless some citation names a clause.
	text      string
	withdrawn bool
}

func (w *workings) facesIn(c *Catalog) []face {
	if c == nil {
		return nil
	}
	faces := make([]face, len(c.all))
	for i, item := range c.all {
		faces[i] = face{item.Repo, item.ID, item.Key, item.Type, c.folderOf[item], item.Path, "", item.Withdrawn}
		if w.linked.hasClauses {
			faces[i].text = item.Text
		}
	}
	return faces
}

func (w *workings) hasLike(sources []Source) bool {
	return slices.EqualFunc(w.sources, sources, func(a, b Source) bool {
		return a.Alias == b.Alias && (a.Catalog == nil) == (b.Catalog == nil) &&
			slices.Equal(w.facesIn(a.Catalog), w.facesIn(b.Catalog))
	})
}

// looksAlike reports whether two versions of some files are the same to all the others.
func (w *workings) looksAlike(old, now *declarations) bool {
	isPlain := len(old.misplaced)+len(now.misplaced) == 0 && !now.namesFiles &&
		len(now.catalog.all) == len(now.catalog.byID)
	return isPlain && slices.Equal(w.facesIn(old.catalog), w.facesIn(now.catalog)) &&
		maps.EqualFunc(old.needs, now.needs, slices.Equal) &&
		maps.Equal(old.prefixes, now.prefixes) && maps.Equal(old.scopes, now.scopes) &&
		maps.Equal(old.custom.sure, now.custom.sure) && maps.EqualFunc(old.custom.forms, now.custom.forms, slices.Equal)
}

// redoneFiles holds the paths of the files that are resolved again.
type redoneFiles map[string]bool

// copiesWithFigures copies the items of other files that show figures.
func (r *Result) copiesWithFigures(redone redoneFiles) (copies []*trace.Item) {
	for _, item := range r.WithFigures {
		if !redone[item.Path] {
			copies = append(copies, new(*item))
		}
	}
	return copies
}

// with returns the declarations of all files, once some of them have been declared again.
func (d declarations) with(now *declarations, items []*trace.Item, redone redoneFiles) *declarations {
	d.config = now.config
	d.catalog = d.catalog.with(items)
	d.owners = now.owners
	d.seconds = replaced(d.seconds, now.seconds, redone, func(o owner) string { return o.file.Path })
	d.faults = replaced(d.faults, now.faults, redone, pathOfFinding)
	d.tables = replacedIn(d.tables, now.tables, func(g group) bool { return redone[g.file.Path] })
	d.tentativeHomes = replacedIn(d.tentativeHomes, now.tentativeHomes, func(f *extract.File) bool { return redone[f.Path] })
	return &d
}

func (l linked) with(now linked, redone redoneFiles) linked {
	return linked{
		links:        replaced(l.links, now.links, redone, func(link *trace.Link) string { return link.Path }),
		findings:     replaced(l.findings, now.findings, redone, pathOfFinding),
		unrevisioned: replaced(l.unrevisioned, now.unrevisioned, redone, func(p trace.Place) string { return p.Path }),
		ranged:       replacedIn(l.ranged, now.ranged, func(path string) bool { return redone[path] }),
		hasClauses:   l.hasClauses || now.hasClauses,
	}
}

// frozen returns a copy that later citations do not change.
func (l linked) frozen() linked {
	l.ranged = maps.Clone(l.ranged)
	return l
}

func pathOfFinding(f trace.Finding) string { return f.Path }

// replaced gives a new list, with what some files have now in the place of what they had. It keeps the files in order.
func replaced[T any](old, now []T, redone redoneFiles, pathOf func(T) string) []T {
	all := make([]T, 0, len(old)+len(now))
	for _, one := range old {
		for len(now) > 0 && pathOf(now[0]) < pathOf(one) {
			all = append(all, now[0])
			now = now[1:]
		}
		if !redone[pathOf(one)] {
			all = append(all, one)
		}
	}
	return append(all, now...)
}

func replacedIn[K comparable, V any](old, now map[K]V, isRedone func(K) bool) map[K]V {
	all := maps.Clone(old)
	maps.DeleteFunc(all, func(key K, _ V) bool { return isRedone(key) })
	maps.Copy(all, now)
	return all
}
