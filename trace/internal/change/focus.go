package change

import (
	"cmp"
	"slices"

	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/parallel"
	"github.com/tracemark/tracemark/trace/report"
)

// This file builds the two code graphs of a diff.

// Stranded returns, by a changed file's path, the files that used something that it no longer has.
func (c *Comparison) Stranded() (map[string][]string, error) {
	f, err := c.focusOnChange(codegraph.LeastSaving)
	if err != nil {
		return nil, err
	}
	diff, err := f.diff()
	if err != nil {
		return nil, err
	}
	return diff.stranded(), nil
}

func (c *Comparison) diffOf(before, after *codegraph.Graph) *Diff {
	side := func(r *repo.Repo, code *codegraph.Graph) Side {
		return Side{Config: r.Config, Files: r.Files, Trace: r.Graph, Code: code}
	}
	return NewDiff(side(c.Before, before), side(c.After, after), c.deltas, len(c.query.Files) > 0)
}

// focused builds only as much of each graph as a report needs.
//
// Implements: DSN-FOCUS
type focused struct {
	*Comparison
	focus         *codegraph.Focus
	before, after *codegraph.Sources
}

// focusOnChange starts with the files that may import the changed ones.
func (c *Comparison) focusOnChange(leastSaving int) (f *focused, err error) {
	f = &focused{Comparison: c, after: c.After.OpenCode(nil)}
	f.before = f.after
	if c.Before != c.After {
		f.before = c.Before.OpenCode(f.after)
	}
	var changed []string
	for _, delta := range c.deltas {
		changed = append(changed, delta.Old.Path, delta.New.Path)
	}
	f.focus, err = codegraph.NewFocusOnChange(f.before, f.after, changed, c.differing, leastSaving)
	return f, err
}

func (f *focused) diff() (*Diff, error) {
	defer f.after.Keep()
	if err := cmp.Or(f.after.Read(f.focus), f.before.Read(f.focus)); err != nil {
		return nil, err
	}
	var old, now *codegraph.Graph
	var errBefore, errAfter error
	linkAfter := func() { now, errAfter = f.After.LinkCode(f.after) }
	if f.before == f.after {
		linkAfter()
		old = now
	} else {
		parallel.Do(linkAfter, func() { old, errBefore = f.Before.LinkCode(f.before) })
	}
	if err := cmp.Or(errAfter, errBefore); err != nil {
		return nil, err
	}
	return f.diffOf(old, now), nil
}

// widen takes in more files for as long as an answer leads outside the focus.
func (f *focused) widen(d *Diff, o *Ownership) (_ *Diff, err error) {
	// Each round builds both graphs, so a long chain of such answers is cut short.
	const mostRounds = 6
	for round := 1; err == nil && !f.focus.LeavesNothingOut() && f.focus.Add(f.neededBy(d, o)...); round++ {
		if round == mostRounds {
			f.focus.AddAll()
		}
		d, err = f.diff()
	}
	return d, err
}

// neededBy returns the files whose dependants must be known, if what a diff says is to be all there is.
func (f *focused) neededBy(d *Diff, o *Ownership) []string {
	needed := slices.Concat(f.focus.MayServe(d.After.Code), f.focus.MayServe(d.Before.Code))
	// A written link, a fragment or a header leads where no import does.
	for _, user := range d.users() {
		needed = append(needed, user.Path)
	}
	l, plan := newLayout(d, o), d.ReviewPlan(o)
	return slices.Concat(needed,
		f.focus.Importers(l.PackageOf, isAskedAbout(plan.Packages, plan.NewEdges)),
		f.focus.Importers(l.ModuleOf, isAskedAbout(plan.Modules, plan.NewEdges)))
}

// isAskedAbout tells the pairs of groups between which all imports must be known: those that are both touched,
// and those whose dependency seems new.
func isAskedAbout(touched []report.Module, added []report.Dependency) func(from, to string) bool {
	isTouched := map[string]bool{}
	for _, group := range touched {
		isTouched[group.Name] = true
	}
	isAdded := map[[2]string]bool{}
	for _, dependency := range added {
		isAdded[[2]string{dependency.From, dependency.To}] = true
	}
	return func(from, to string) bool {
		return from != to && ((isTouched[from] && isTouched[to]) || isAdded[[2]string{from, to}])
	}
}
