package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/words"
)

// addSecondPlaces gives each item what other places say about it. A place within an item is part of that one's text.
func (d *declarations) addSecondPlaces(candidates []candidate, h *habits) {
	for i := range candidates {
		c := &candidates[i]
		switch {
		case c.role != mentions || c.primary.item == nil || c.CitesOnly || c.standsInItem():
		case c.Row != nil:
			d.addRow(c, c.primary.item)
		case !c.Points && (!c.Tentative || h.isAtHome(c)) && !restates(c, c.primary):
			addField(c.primary.item, c, cmp.Or(c.Heading, "Note"), c.gist())
		}
	}
}

func (d *declarations) addRow(c *candidate, item *trace.Item) {
	row := c.asRow()
	saysMore := false
	if d.logsRun(row, item) {
		// A new run needs no request, whatever else its row notes.
		row.Cells = nil
	}
	for _, cell := range c.Row.Cells[:len(row.Cells)] {
		if !cell.OnlyPoints && !repeats(cell, item) {
			saysMore = true
			addField(item, c, cell.Column, cell.Plain)
		}
	}
	if c.Listed() && c.file.Path != item.Path && len(c.itemType.Files) == 0 {
		// Without files, any report or plan in the repository could change a frozen item.
		return
	}
	tables := tablesOf(item)
	if saysMore {
		tables.Rows = append(tables.Rows, row)
	} else {
		tables.Repeats = append(tables.Repeats, row)
	}
}

// addField adds what a second place says, unless the item has that already.
func addField(item *trace.Item, from *candidate, name, value string) {
	isThere := func(f trace.Field) bool { return words.Same(f.Name, name) && folded(f.Value) == folded(value) }
	if value != "" && !slices.ContainsFunc(item.Fields, isThere) {
		added := trace.Field{Name: name, Value: value, Line: from.Item.Line, AddedIn: from.file.Path}
		added.AddedInSheet = from.Item.Sheet
		item.Fields = append(slices.Clip(item.Fields), added)
	}
}

// logsRun reports whether a row gives a result of a manual test.
func (d *declarations) logsRun(row trace.Row, item *trace.Item) bool {
	isHere := func(run trace.Run) bool { return run.Place == row.Place }
	return (slices.ContainsFunc(item.Tables().Runs, isHere) || slices.ContainsFunc(item.Tables().Hints, isHere)) &&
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

// gist returns the start of what a candidate says, on one line.
func (c *candidate) gist() string {
	const longest = 400
	said := c.Item.Text
	if !c.Item.TitleFromText {
		said = c.Item.Title + " " + said
	}
	return words.Shorten(strings.Join(strings.Fields(said), " "), longest)
}

// tablesOf returns what tables say about an item, to add to.
func tablesOf(item *trace.Item) *trace.Elsewhere {
	if item.Elsewhere == nil {
		item.Elsewhere = &trace.Elsewhere{}
	}
	return item.Elsewhere
}
