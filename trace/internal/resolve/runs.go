package resolve

import (
	"path"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/typed"
)

// isLogRow reports whether a candidate is a row that gives a result, and links nothing.
func isLogRow(c *candidate) bool {
	isResult := func(f trace.Field) bool { return typed.IsResultColumn(f.Name) && typed.IsResult(f.Value) }
	return c.Form == extract.Row && len(c.Citations) == 0 && slices.ContainsFunc(c.Item.Fields, isResult)
}

// addRuns gives each item the results that tables have for it.
func (d *declarations) addRuns(files []*extract.File) {
	for _, file := range files {
		for _, run := range file.Runs {
			items := d.catalog.find(path.Base(path.Dir(file.Path)) + "/" + run.ID)
			if len(items) == 0 {
				items = d.catalog.find(run.ID)
			}
			if len(items) == 1 {
				addRun(items[0], run)
				d.noteLogRow(items[0], run)
			}
		}
	}
}

// noteLogRow keeps a run of a manual test, however its row names that, out of what its document says.
func (d *declarations) noteLogRow(item *trace.Item, run extract.Run) {
	isOwn := item.Holds(run.Place)
	if !isOwn && d.config.IsTestType(item.Type) {
		tables := tablesOf(item)
		tables.Repeats = append(tables.Repeats, trace.Row{Place: run.Place, LastLine: run.Line})
	}
}

func addRun(item *trace.Item, run extract.Run) {
	// The row that declares an item is no run of it, nor are the rows that carry it on.
	if item.Place() == (trace.Place{Path: run.Path, Sheet: run.Sheet, Line: run.Line - run.Above}) {
		run.IsStep = true
	}
	tables := tablesOf(item)
	if run.IsHint || run.IsStep {
		tables.Hints = append(tables.Hints, run.Run)
	} else {
		tables.Runs = append(tables.Runs, run.Run)
	}
}
