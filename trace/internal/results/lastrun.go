package results

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/lapse"
	"github.com/tracemark/tracemark/trace/internal/typed"
	"github.com/tracemark/tracemark/trace/words"
)

// This file says which of a test's runs decide. A run stands until one that is clearly later, and of the same
// thing, overrides it. The worst of those that stand is the test's.

// runLog is the runs of one test.
type runLog []lapse.Run

// counted leaves out what is no run: a pass that is only a hint, with the failures that it clears in its
// own column, and a Result that was left open before a log was written.
func (l runLog) counted() (kept runLog) {
	for i := range l {
		run := &l[i]
		isCleared := func(other lapse.Run) bool {
			return run.Logged && other.IsHint && other.Verdict == trace.Passed &&
				words.Same(other.Column, run.Column) && l.overrides(&other, run)
		}
		isLogSince := func(row lapse.Run) bool { return row.Logged && !row.IsHint && byWriting(&row, run) >= 0 }
		switch {
		case run.IsHint && (run.Verdict != trace.Failed || slices.ContainsFunc(l, isCleared)):
		case !run.Logged && isOpen(run) && slices.ContainsFunc(l, isLogSince):
		default:
			kept = append(kept, *run)
		}
	}
	return kept
}

// isOpen reports whether a result is blank, or says that the test is still to be run.
func isOpen(run *lapse.Run) bool {
	if run.Verdict != trace.NotRun {
		return false
	}
	_, understood := typed.Read(run.Result)
	return understood
}

// deciding returns the runs that decide, which all have one verdict. Several passes are of several parts of the test.
func (l runLog) deciding() (worst []*lapse.Run) {
	for i := len(l) - 1; i >= 0; i-- {
		run := &l[i]
		switch {
		case l.isOverridden(run):
		case len(worst) == 0 || run.Verdict.Overrides(worst[0].Verdict):
			worst = []*lapse.Run{run}
		case run.Verdict == trace.Passed && worst[0].Verdict == trace.Passed:
			worst = withPass(worst, run)
		}
	}
	if len(worst) == 0 {
		// Dates, places and commits may contradict each other in a circle.
		for i := range l {
			if len(worst) == 0 || l[i].Verdict.Overrides(worst[0].Verdict) {
				worst = []*lapse.Run{&l[i]}
			}
		}
	}
	return worst
}

// withPass keeps, of the passes of one part, the one that is dated last or else written last.
func withPass(passes []*lapse.Run, pass *lapse.Run) []*lapse.Run {
	i := slices.IndexFunc(passes, func(other *lapse.Run) bool { return otherPart(other, pass) == "" })
	if i < 0 {
		return append(passes, pass)
	}
	if dated, _ := pass.Stamp.ByDay(passes[i].Stamp); cmp.Or(dated, byWriting(pass, passes[i])) > 0 {
		passes[i] = pass
	}
	return passes
}

func (l runLog) isOverridden(run *lapse.Run) bool {
	for i := len(l) - 1; i >= 0; i-- {
		if !l[i].IsHint && l.overrides(&l[i], run) {
			return true
		}
	}
	return false
}

func (l runLog) overrides(run, old *lapse.Run) bool {
	// To put a test off, or to skip it, does not undo its failure.
	if old.Verdict == trace.Failed && (run.Verdict == trace.Skipped || isOpen(run)) {
		return false
	}
	return isLater(run, old) && otherPart(run, old) == "" && l.otherCell(run, old) == ""
}

func byWriting(a, b *lapse.Run) int { return a.Written.Compare(b.Written) }

func inOneLog(a, b *lapse.Run) bool { return a.Logged && b.Logged && a.Path == b.Path }

// byStamp compares two runs by their dates and, within one log, by their builds.
func byStamp(a, b *lapse.Run) (order int, isClear bool) {
	order, isClear = a.Stamp.ByDay(b.Stamp)
	if order < 0 || !inOneLog(a, b) {
		return order, isClear
	}
	if built := a.Stamp.ByBuild(b.Stamp); built != 0 {
		return built, true
	}
	return order, isClear
}

// isLater holds if something shows that a run is later than another, and neither stamps nor commits deny it.
func isLater(run, old *lapse.Run) bool {
	written := byWriting(run, old)
	if written < 0 || run.Place == old.Place {
		return false
	}
	stamped, isClear := byStamp(run, old)
	switch {
	case stamped != 0:
		return stamped > 0
	case !run.Logged && len(old.Parts) > 0 && old.Verdict == trace.Failed:
		// A Result that sums up the steps may be written after them.
		return false
	case !inOneLog(run, old):
		return written > 0
	case run.NewestFirst:
		return written > 0 && run.Line < old.Line
	case !isClear, len(run.Stamp.Days) == 0 && len(old.Stamp.Days) > 0:
		return written > 0 && run.Line > old.Line
	}
	return run.Line > old.Line
}

// otherPart names the column by which two runs are of different parts of a test, or is "".
// A row with no such column is of the whole test.
func otherPart(run, old *lapse.Run) string {
	for _, part := range old.Parts {
		if value, found := cellOf(run, part.Name); found && !words.Same(value, part.Value) {
			return quoteColumn(part.Name)
		}
	}
	isShared := func(part trace.Field) bool { _, found := cellOf(run, part.Name); return found }
	if len(run.Parts) > 0 && len(old.Parts) > 0 && !slices.ContainsFunc(old.Parts, isShared) {
		return quoteColumn(old.Parts[0].Name)
	}
	return ""
}

// otherCell is otherPart for the columns that are not understood. A later date or build outweighs
// such a cell, unless the later run's value was in use before, so that the two stand side by side.
func (l runLog) otherCell(run, old *lapse.Run) string {
	for _, cell := range old.Others {
		value, found := cellOf(run, cell.Name)
		if !found || cell.Value == "" || words.Same(value, cell.Value) {
			continue
		}
		wasInUse := func(other lapse.Run) bool {
			used, _ := cellOf(&other, cell.Name)
			if used == "" || !words.Same(used, value) {
				return false
			}
			order, _ := byStamp(&other, old)
			return order <= 0
		}
		if order, _ := byStamp(run, old); order <= 0 || slices.ContainsFunc(l, wasInUse) {
			return quoteColumn(cell.Name)
		}
	}
	return ""
}

func cellOf(run *lapse.Run, column string) (value string, found bool) {
	for _, cells := range [][]trace.Field{run.Parts, run.Others} {
		for _, cell := range cells {
			if words.Same(cell.Name, column) {
				return cell.Value, true
			}
		}
	}
	return "", false
}

func quoteColumn(name string) string { return fmt.Sprintf("%q", strings.TrimSpace(name)) }

// doubtAbout says why a pass that may be later does not override a run, and how to make that clear. It may be "".
func (l runLog) doubtAbout(run *lapse.Run) string {
	for i := len(l) - 1; i >= 0; i-- {
		pass := &l[i]
		stamped, _ := byStamp(pass, run)
		if pass.Verdict != trace.Passed || (stamped < 0 && byWriting(pass, run) <= 0) || pass.Place == run.Place {
			continue
		}
		if column := cmp.Or(otherPart(pass, run), l.otherCell(pass, run)); column != "" {
			return fmt.Sprintf("the pass at %s differs in the column %s, so add a later row that agrees in it, "+
				"or name the column Notes if it is no part of what was tested", pass.Place, column)
		}
		return fmt.Sprintf("the pass at %s is not clearly later, so if it is, date both as 2026-03-04 or "+
			"2026-03-04 14:30, or add it as a new row", pass.Place)
	}
	return ""
}
