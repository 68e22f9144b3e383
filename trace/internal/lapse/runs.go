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
	Logged  bool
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

// RunsOf returns an item's runs without their history: its own Result fields as one, then the rows of logs.
func RunsOf(item *trace.Item) []Run {
	var runs []Run
	if own, found := ownRun(item); found {
		runs = append(runs, Run{Run: own})
	}
	for _, row := range item.Runs {
		last := len(runs) - 1
		if last < 0 || row.Table == 0 || runs[last].Table != row.Table || runs[last].Path != row.Path {
			runs = append(runs, Run{Run: row, Logged: true})
			continue
		}
		// The steps of one table are one run, which is as good as the worst of them.
		text := runs[last].Text + " " + row.Text
		if isWorse(row.Result, runs[last].Result) {
			runs[last].Run = row
		}
		runs[last].Text = text
	}
	return runs
}

// ownRun returns the worst of an item's Result fields, with the text of them all and of their details.
func ownRun(item *trace.Item) (run trace.Run, found bool) {
	var texts []string
	for _, field := range item.Fields {
		isLogged := func(row trace.Run) bool { return row.Place == trace.Place{Path: item.Path, Line: field.Line} }
		isResult := typed.IsResultField(field.Name)
		// A date in the front matter is the document's.
		namesRun := typed.NamesRun(field.Name) && field.Line >= item.FirstLine
		if (!isResult && !namesRun) || slices.ContainsFunc(item.Runs, isLogged) {
			continue
		}
		texts = append(texts, field.Value)
		if isResult && (!found || isWorse(field.Value, run.Result)) {
			run = trace.Run{Place: trace.Place{Path: item.Path, Line: field.Line}, Result: field.Value}
			found = true
		}
	}
	slices.Sort(texts)
	run.Text = strings.Join(texts, " ")
	return run, found
}

func isWorse(result, other string) bool {
	a, _ := typed.Read(result)
	b, _ := typed.Read(other)
	return a.Overrides(b)
}

// runWords is what makes a run the same one in another commit: its words, wherever and however they are laid out.
func runWords(run Run) string { return wordsOf(run.Text) }

func wordsOf(text string) string {
	isGap := func(r rune) bool { return !ident.IsWordRune(r) }
	return strings.ToLower(strings.Join(strings.FieldsFunc(text, isGap), " "))
}
