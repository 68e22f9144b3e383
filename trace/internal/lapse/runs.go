// Package lapse asks git's history when each run of a manual test was written,
// and whether the test, or what it verifies, has changed since.
package lapse

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/typed"
)

// Test is an item with runs, and the items of its repository that it verifies.
type Test struct {
	Item     *trace.Item
	Verifies []*trace.Item
	// Runs is as [RunsOf] gives them.
	Runs []Run
}

// Run is one typed run, with what history says of it.
type Run struct {
	trace.Run
	// Logged is set for a row of a log. Any other run is the item's own Result.
	Logged bool
	// IsHint is set for one of the item's Hints.
	IsHint  bool
	Verdict trace.Verdict
	Stamp   typed.Stamp
	Written Moment
	// Changed is the ID of an item that is no longer as it was when the run was written, or "".
	Changed string
	// Unknown says why history cannot tell, or is nil.
	Unknown error
}

// Moment is a place in history. The zero Moment is the files as they are now.
type Moment struct {
	// committed is never later than that of a descendant.
	committed time.Time
	// depth counts the commits from the files as they are now.
	depth int
}

// Compare is positive if m is later than other.
func (m Moment) Compare(other Moment) int {
	if m.depth == 0 || other.depth == 0 {
		return other.depth - m.depth
	}
	return cmp.Or(m.committed.Compare(other.committed), other.depth-m.depth)
}

// RunsOf returns the runs of an item, which may be nil, without their history:
// its own Result fields and steps as one, then the rows of logs, then its hints.
func RunsOf(item *trace.Item) []Run {
	if item == nil {
		return nil
	}
	var runs []Run
	if own, found := ownRun(item); found {
		runs = append(runs, own)
	}
	for _, row := range item.Tables().Runs {
		v, _ := typed.Read(row.Result)
		runs = append(runs, Run{Run: row, Logged: true, Verdict: v, Stamp: typed.StampOf(row)})
	}
	for _, row := range item.Tables().Hints {
		if !row.IsStep {
			v, _ := typed.Hint(row.Result)
			runs = append(runs, Run{Run: row, Logged: true, IsHint: true, Verdict: v, Stamp: typed.StampOf(row)})
		}
	}
	return runs
}

// ownRun returns the worst of an item's Result fields and steps, with the stamp of them all and of their details.
func ownRun(item *trace.Item) (own Run, found bool) {
	var stamp typed.Stamp
	take := func(run Run) {
		stamp = stamp.With(typed.StampOf(run.Run))
		if !found || run.Verdict.Overrides(own.Verdict) {
			own = run
			found = true
		}
	}
	for _, field := range OwnFields(item) {
		run := trace.Run{Place: trace.Place{Path: item.Path, Sheet: item.Sheet, Line: field.Line}, Result: field.Value}
		switch {
		case typed.IsResultField(field.Name):
			v, _ := typed.Read(field.Value)
			take(Run{Run: run, Verdict: v})
		case typed.IsFailureField(field):
			run.Column = field.Name
			take(Run{Run: run, Verdict: trace.Failed, IsHint: true})
		// A date in the front matter is the document's.
		case !typed.NamesRun(field.Name) || field.Line < item.FirstLine:
		case typed.RoleOf(field.Name) == typed.Date:
			stamp = stamp.With(typed.StampOf(trace.Run{Date: field.Value}))
		default:
			stamp = stamp.With(typed.StampOf(trace.Run{Builds: []string{field.Value}}))
		}
	}
	for _, step := range item.Tables().Hints {
		if step.IsStep && typed.Fails(step.Result) {
			take(Run{Run: step, Verdict: trace.Failed, IsHint: true})
		}
	}
	own.Stamp = stamp
	return own, found
}

// OwnFields returns an item's fields, less the cells of its logs.
func OwnFields(item *trace.Item) []trace.Field {
	logged := map[trace.Place]bool{}
	for _, row := range slices.Concat(item.Tables().Runs, item.Tables().Hints) {
		logged[row.Place] = !row.IsStep
	}
	return slices.DeleteFunc(slices.Clone(item.OwnFields()), func(field trace.Field) bool {
		return logged[trace.Place{Path: item.Path, Sheet: item.Sheet, Line: field.Line}]
	})
}

// restates reports whether a run may be an old one in other words. A new run has a new result, date or build.
func (r *Run) restates(old *Run) bool { return r.Verdict == old.Verdict && !r.Stamp.AddsTo(old.Stamp) }

// rankOf says how many runs that the nth restates a version must have, to have that one.
// So a row that repeats another is a run of its own, and is taken for the later one if it says less or stands lower.
func rankOf(runs []Run, n int) (rank int) {
	for i := range runs {
		if runs[n].restates(&runs[i]) && (i <= n || !runs[i].restates(&runs[n])) {
			rank++
		}
	}
	return rank
}

// isAmong reports whether a version with these runs has the one that is sought.
func (s sought) isAmong(runs []Run) bool {
	missing := s.rank
	for i := 0; i < len(runs) && missing > 0; i++ {
		if s.restates(&runs[i]) {
			missing--
		}
	}
	return missing == 0
}

// haveTheSameRuns does not mind their order.
func haveTheSameRuns(a, b *trace.Item) bool {
	runs := RunsOf(a)
	others := RunsOf(b)
	for n := range runs {
		if !(sought{Run: &runs[n], rank: rankOf(runs, n)}).isAmong(others) {
			return false
		}
	}
	return len(runs) == len(others)
}

func wordsOf(text string) string {
	isGap := func(r rune) bool { return !ident.IsWordRune(r) }
	return strings.ToLower(strings.Join(strings.FieldsFunc(text, isGap), " "))
}
