package codegraph

import (
	"path"
	"slices"

	"github.com/tracemark/tracemark/trace/internal/lang"
)

// Focus is the files whose part of the graph is built. It holds some with all that may depend on them, so that the
// graph has every edge that ends in one. Others are only linked, so that it has the edges that start there.
// A nil Focus holds all files.
//
// Implements: DSN-FOCUS
type Focus struct {
	// sides holds the later version and, for a change, the earlier one.
	sides []*outlook
	// linked has all that is held, too.
	held, linked map[string]bool
	// leastSaving is how many bytes of source must lie outside for anything to be left out.
	leastSaving int
}

// LeastSaving is the size of source code that takes too little time to be worth leaving out.
const LeastSaving = 1 << 20

// NewFocus holds no file yet.
func NewFocus(s *Sources, leastSaving int) (*Focus, error) {
	side, err := newOutlook(s)
	if err != nil {
		return nil, err
	}
	return focusOn(leastSaving, side), nil
}

// NewFocusOnChange starts with the changed files. differing holds all the paths whose content is not the same on both
// sides.
func NewFocusOnChange(before, after *Sources, changed []string, differing map[string]bool, leastSaving int,
) (*Focus, error) {
	later, err := newOutlook(after)
	if err != nil {
		return nil, err
	}
	earlier, err := later.ofOther(before, differing)
	if err != nil {
		return nil, err
	}
	f := focusOn(leastSaving, later, earlier)
	if earlier.foundLeads != later.foundLeads {
		f.addLedElsewhere(earlier.leads, later.leads)
	}
	f.AddChanged(changed...)
	return f, nil
}

// addLedElsewhere takes in the files whose leads differ. A new manifest or module may give an unchanged import
// another meaning.
func (f *Focus) addLedElsewhere(earlier, later leads) {
	for _, side := range []leads{earlier, later} {
		for from := range side {
			if !slices.Equal(earlier[from], later[from]) {
				f.Add(from)
			}
		}
	}
}

func focusOn(leastSaving int, sides ...*outlook) *Focus {
	f := &Focus{sides: sides, held: map[string]bool{}, linked: map[string]bool{}, leastSaving: leastSaving}
	for _, side := range sides {
		// Each of these is a limitation, since it may depend on anything in a way that no edge shows.
		for _, file := range side.doubtful {
			f.linked[file] = true
		}
	}
	return f
}

// AddChanged is Add for files whose change also reaches the modules before which they run.
func (f *Focus) AddChanged(files ...string) {
	f.Add(slices.Concat(files, f.belowPackageFiles(files))...)
}

// belowPackageFiles returns the modules before which one of some files runs.
func (f *Focus) belowPackageFiles(files []string) (modules []string) {
	for _, file := range files {
		if path.Base(file) != lang.Of(file).Symbols.PackageFile {
			continue
		}
		for _, side := range f.sides {
			for _, l := range side.leads[modulesBelow(path.Dir(file))] {
				modules = append(modules, l.to)
			}
		}
	}
	return modules
}

// Add takes in some files and all that may depend on them. It reports whether any is new.
func (f *Focus) Add(files ...string) (grew bool) {
	for waiting := slices.Clone(files); len(waiting) > 0; {
		name := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		if !f.held[name] {
			f.held[name] = true
			f.linked[name] = true
			grew = true
			for _, side := range f.sides {
				waiting = append(waiting, side.dependants[name]...)
			}
		}
	}
	return grew
}

// AddAll takes in every file.
func (f *Focus) AddAll() {
	for _, side := range f.sides {
		f.Add(side.paths...)
	}
}

// Importers returns the files outside the focus that may import another, with which they make a wanted pair.
// A pair is given as the two parts of the repository that partOf puts them in.
func (f *Focus) Importers(partOf func(file string) string, isWanted func(from, to string) bool) (files []string) {
	for _, side := range f.sides {
		parts := map[string][]string{}
		partsOf := func(name string) []string {
			if parts[name] == nil {
				parts[name] = side.partsOf(name, partOf)
			}
			return parts[name]
		}
		for from, all := range side.leads {
			leadsOut := func(l lead) bool {
				isWantedPart := func(to string) bool { return isWanted(partsOf(from)[0], to) }
				return slices.ContainsFunc(partsOf(l.to), isWantedPart)
			}
			if !f.held[from] && !isGroup(from) && slices.ContainsFunc(all, leadsOut) {
				files = append(files, from)
			}
		}
	}
	return files
}

// partsOf returns the part that a file is in, or those of a group's files.
func (o *outlook) partsOf(name string, partOf func(string) string) (parts []string) {
	if !isGroup(name) {
		return []string{partOf(name)}
	}
	for _, l := range o.leads[name] {
		parts = append(parts, partOf(l.to))
	}
	return sortedSet(parts)
}

// MayServe returns every file that may hold a route, if the graph has operations and the focus holds a contract
// or a route. Which route serves an operation depends on all the others.
func (f *Focus) MayServe(g *Graph) (files []string) {
	hasOperations, isConcerned := false, false
	for _, node := range g.Nodes {
		isOfContract := node.AdapterID == ContractsAdapter
		hasOperations = hasOperations || (isOfContract && node.Kind == APINode)
		isHeld := node.Location != nil && f.held[node.Location.File]
		isConcerned = isConcerned || (isHeld && (isOfContract || node.Kind == RouteNode))
	}
	if !hasOperations || !isConcerned {
		return nil
	}
	for _, side := range f.sides {
		for file := range side.units {
			if rules := lang.Of(file).Symbols; rules.RouteCalls || rules.RouteDecorators {
				files = append(files, file)
			}
		}
	}
	return files
}

// choose returns the files of one side to link, and those in which linking will look names up first.
func (f *Focus) choose(s *Sources) (isLinked, isImported func(file string) bool) {
	all := func(string) bool { return true }
	if f == nil || f.LeavesNothingOut() {
		return all, all
	}
	side := f.sides[slices.IndexFunc(f.sides, func(o *outlook) bool { return o.Sources == s })]
	imported := map[string]bool{}
	for file := range f.linked {
		for _, l := range side.leads[file] {
			imported[l.to] = imported[l.to] || lang.Of(file).Family.FollowsUses
		}
	}
	return func(file string) bool { return f.linked[file] }, func(file string) bool { return imported[file] }
}

// LeavesNothingOut reports whether so little lies outside the focus that a graph holds that too.
func (f *Focus) LeavesNothingOut() bool {
	size := 0
	for _, file := range f.sides[0].sourcePaths {
		if !f.linked[file] {
			size += f.sides[0].glimpses[file].Size
		}
		if size >= f.leastSaving {
			return false
		}
	}
	return size < f.leastSaving
}

// Outside returns the source files of the later version that are not linked, sorted.
func (f *Focus) Outside() []string {
	return f.sides[0].sourcesWhere(func(file string) bool { return !f.linked[file] })
}
