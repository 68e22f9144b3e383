package change

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/owners"
	"github.com/tracemark/tracemark/trace/report"
)

// Ownership is who owns what, as it stood at the base.
type Ownership struct {
	config.Ownership
	owners.Rules
	// Files holds the paths whose change would change who reviews.
	Files []string
}

// layout is alike on both sides of a diff.
type layout struct {
	*owners.Layout
	config.Ownership
}

func newLayout(d *Diff, o *Ownership) *layout {
	packages := map[string]string{}
	// The base comes last, so that renaming a package makes no new one.
	for _, v := range d.views() {
		maps.Copy(packages, v.Code.Workspace())
	}
	return &layout{owners.NewLayout(o.Rules, packages), o.Ownership}
}

// tally counts the changed files of each group. A file that moves between two counts in both.
func (l *layout) tally(files []*File, groupOf func(string) string) []report.Module {
	type group struct {
		files                    int
		primary, secondary, code []string
	}
	groups := map[string]group{}
	for _, f := range files {
		counted := ""
		for _, file := range f.paths() {
			name := groupOf(file)
			g := groups[name]
			if name != counted {
				g.files, counted = g.files+1, name
			}
			primary, secondary, code := l.OwnersOf(file)
			g.primary = owners.Union(g.primary, primary)
			g.secondary = owners.Union(g.secondary, secondary)
			g.code = owners.Union(g.code, code)
			groups[name] = g
		}
	}
	delete(groups, "")
	modules := []report.Module{}
	for name, g := range groups {
		modules = append(modules, report.Module{Name: name, Files: g.files, Owners: owners.Union([]string{}, g.primary, g.secondary, g.code)})
	}
	slices.SortFunc(modules, func(a, b report.Module) int {
		return cmp.Or(cmp.Compare(b.Files, a.Files), strings.Compare(a.Name, b.Name))
	})
	return modules
}

// dependencies returns the first import from each group into each other.
func dependencies(imports []fileImport, between string, groupOf func(string) string) []report.Dependency {
	var all []report.Dependency
	seen := map[[2]string]bool{}
	for _, i := range imports {
		from, to := groupOf(i.from), groupOf(i.to)
		if from != "" && to != "" && from != to && !seen[[2]string{from, to}] {
			seen[[2]string{from, to}] = true
			all = append(all, report.Dependency{Between: between, From: from, To: to, Path: i.from, Line: i.line, Imported: i.named})
		}
	}
	return all
}

// crossings returns the dependencies between touched groups, and those that are new.
func (d *Diff) crossings(old, now []fileImport, between string, groupOf func(string) string, touched []report.Module) (crossed, added []report.Dependency) {
	type ends struct{ from, to string }
	isTouched := func(name string) bool {
		return slices.ContainsFunc(touched, func(m report.Module) bool { return m.Name == name })
	}
	had, listed := map[ends]bool{}, map[ends]bool{}
	before := dependencies(old, between, groupOf)
	for _, dependency := range before {
		had[ends{dependency.From, dependency.To}] = true
	}
	for _, dependency := range slices.Concat(dependencies(now, between, groupOf), before) {
		e := ends{dependency.From, dependency.To}
		if !had[e] && (!d.Partial || isTouched(e.from)) {
			added = append(added, dependency)
		}
		if !listed[e] && isTouched(e.from) && isTouched(e.to) {
			crossed = append(crossed, dependency)
			listed[e] = true
		}
	}
	byEnds := func(a, b report.Dependency) int {
		return cmp.Or(strings.Compare(a.From, b.From), strings.Compare(a.To, b.To))
	}
	slices.SortFunc(crossed, byEnds)
	slices.SortFunc(added, byEnds)
	return crossed, added
}
