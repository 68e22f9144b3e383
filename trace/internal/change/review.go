package change

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/owners"
	"github.com/tracemark/tracemark/trace/report"
)

// The values of a dependency's Between.
const (
	betweenModules  = "modules"
	betweenPackages = "packages"
)

// ReviewPlan finds the modules that a diff touches, its tier and its reviewers.
func (d *Diff) ReviewPlan(o *Ownership) report.ReviewPlan {
	l := newLayout(d, o)
	r := report.ReviewPlan{
		ModulesFrom: l.Source(), Packages: l.tally(d.Files, l.PackageOf), Modules: l.tally(d.Files, l.ModuleOf),
		Unassigned: d.pathsWhere(func(file string) bool { return l.ModuleOf(file) == "" }), Critical: d.pathsWhere(o.Critical.Match),
	}
	old, now := importsOf(d.Before), importsOf(d.After)
	crossed, added := d.crossings(old, now, betweenPackages, l.PackageOf, r.Packages)
	r.Boundaries = append([]report.Dependency{}, crossed...)
	r.NewEdges = append([]report.Dependency{}, added...)
	if r.ModulesFrom != owners.FromPackages {
		crossed, added = d.crossings(old, now, betweenModules, l.ModuleOf, r.Modules)
		r.Boundaries = append(r.Boundaries, crossed...)
		r.NewEdges = append(r.NewEdges, added...)
	}
	r.Conditions = d.conditions(&r, o)
	r.Tier = r.Conditions[0].Tier
	d.suggest(&r, l)
	return r
}

// pathsWhere returns the paths of changed files, old or new, that match.
func (d *Diff) pathsWhere(match func(string) bool) []string {
	paths := []string{}
	for _, f := range d.Files {
		if i := slices.IndexFunc(f.paths(), match); i >= 0 {
			paths = append(paths, f.paths()[i])
		}
	}
	slices.Sort(paths)
	return paths
}

// suggest names reviewers and labels. Secondary owners review from HIGH up, and where there is no other owner.
func (d *Diff) suggest(r *report.ReviewPlan, l *layout) {
	first, second := map[string]int{}, map[string]int{}
	for _, f := range d.Files {
		for _, file := range f.paths() {
			primary, secondary, code := l.OwnersOf(file)
			if len(primary) == 0 {
				primary, secondary = secondary, nil
			}
			for _, name := range owners.Union(nil, primary, code) {
				first[name]++
			}
			for _, name := range secondary {
				second[name]++
			}
		}
	}
	r.Reviewers = []string{}
	r.Labels = []string{l.Labels.Impact + strings.ToLower(string(r.Tier))}
	if r.Tier == report.TierCritical {
		r.Labels = append(r.Labels, l.Labels.Needs+strings.TrimLeft(cmp.Or(l.Lead, "lead"), "@")+"-review")
		if l.Lead != "" {
			r.Reviewers = append(r.Reviewers, l.Lead)
		}
	}
	for _, name := range owners.MostFirst(first) {
		r.Reviewers = owners.Union(r.Reviewers, []string{name})
		r.Labels = owners.Union(r.Labels, []string{l.Labels.Owner + strings.TrimLeft(name, "@")})
	}
	if Reaches(r.Tier, report.TierHigh) {
		r.Reviewers = owners.Union(r.Reviewers, owners.MostFirst(second))
	}
}
