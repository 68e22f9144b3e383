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

// addRuns gives each item the rows that execution logs have for it. The row that declares an item is none.
func (d *declarations) addRuns(files []*extract.File) {
	for _, file := range files {
		for _, run := range file.Runs {
			items := d.catalog.find(path.Base(path.Dir(file.Path)) + "/" + run.ID)
			if len(items) == 0 {
				items = d.catalog.find(run.ID)
			}
			if len(items) == 1 && items[0].Place() != run.Place {
				items[0].Runs = append(items[0].Runs, run.Run)
			}
		}
	}
}
