package resolve

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

// addRows gives each item the rows that other tables have about it. A row within an item is part of that one's text.
func (d *declarations) addRows(candidates []candidate, primaries map[string]*candidate) {
	for i := range candidates {
		c := &candidates[i]
		if c.role != mentions || c.Row == nil || c.standsInItem() {
			continue
		}
		item := primaries[c.qualify(c.Item.StableID())].item
		// Without files, any report or plan in the repository could add to the item.
		if item == nil || (c.Listed && c.file.Path != item.Path && len(d.config.Type(item.Type).Files) == 0) {
			continue
		}
		saysMore := func(cell extract.Cell) bool { return !cell.OnlyPoints && !repeats(cell, item) }
		switch row := c.asRow(); {
		case d.logsRun(row, item):
			// A new run needs no request, whatever else its row notes.
			row.Cells = nil
			item.Repeats = append(item.Repeats, row)
		case slices.ContainsFunc(c.Row.Cells, saysMore):
			item.Rows = append(item.Rows, row)
		default:
			item.Repeats = append(item.Repeats, row)
		}
	}
}

// logsRun reports whether a row gives a result of a manual test.
func (d *declarations) logsRun(row trace.Row, item *trace.Item) bool {
	isHere := func(run trace.Run) bool { return run.Place == row.Place }
	return (slices.ContainsFunc(item.Runs, isHere) || slices.ContainsFunc(item.Hints, isHere)) &&
		d.config.IsTestType(item.Type)
}

func (c *candidate) standsInItem() bool {
	return c.parent != nil && (c.parent.item != nil || c.parent.standsInItem())
}

func (c *candidate) asRow() trace.Row {
	row := trace.Row{Place: c.Item.Place(), LastLine: c.Item.Line + c.Row.Continued, Change: c.Row.Change}
	for _, cell := range c.Row.Cells {
		row.Cells = append(row.Cells, cell.Cell)
	}
	for _, figure := range c.Item.Figures {
		if figure.Line <= row.LastLine {
			row.Figures = append(row.Figures, figure)
		}
	}
	return row
}

// repeats reports whether a cell is an item's title, or the start of its text up to the end of a sentence or a line.
// Less will not do: "no" and "5" are part of many a text.
func repeats(cell extract.Cell, item *trace.Item) bool {
	if cell.Plain == "" {
		return false
	}
	if folded(cell.Plain) == folded(item.Title) {
		return true
	}
	said := strings.Fields(folded(cell.Text))
	var start []string
	for line := range strings.Lines(item.Text) {
		start = append(start, strings.Fields(line)...)
		if len(start) >= len(said) {
			isWhole := len(start) == len(said) || strings.HasSuffix(start[max(len(said)-1, 0)], ".")
			return isWhole && folded(strings.Join(start[:len(said)], " ")) == folded(cell.Text)
		}
	}
	return false
}

// folded evens out letter case, spaces and a final full stop.
func folded(text string) string {
	return strings.TrimSuffix(strings.ToLower(strings.Join(strings.Fields(text), " ")), ".")
}
