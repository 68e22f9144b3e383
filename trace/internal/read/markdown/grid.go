package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	tableast "github.com/yuin/goldmark/extension/ast"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/words"
)

// This file makes lines of a table, and finds its head and the column of its IDs.

// row holds the cells of a table row, as text and as Markdown.
type row struct {
	cells, rawCells []string
	// written is rawCells with the cells that show no text, as an image does not, and in the order of the file.
	written []string
	// columns is the table's header, and nil in the header itself.
	columns []string
	// head describes the columns, in the order of the file.
	head []column
	// isNumbered is set if the first column only numbers the rows. It has then changed places with the second.
	isNumbered bool
	// laterID is the column of the table's IDs, unless that is the first.
	laterID int
}

func newRow(width int) *row {
	return &row{cells: make([]string, 0, width), rawCells: make([]string, 0, width), written: make([]string, 0, width)}
}

// gridRow is a row as a table gives it.
type gridRow struct {
	line
	// figures holds the images of each cell.
	figures [][]trace.Figure
	// cellLines holds the line of each cell, in a table of HTML.
	cellLines []int
}

func (f *flattener) markdownRows(table *tableast.Table) []gridRow {
	rows := make([]gridRow, 0, table.ChildCount())
	for node := table.FirstChild(); node != nil; node = node.NextSibling() {
		r := gridRow{line: line{row: newRow(node.ChildCount())}}
		r.Number = f.lineAt(node.Pos())
		r.raw = f.rawLine(r.Number)
		for cell := node.FirstChild(); cell != nil; cell = cell.NextSibling() {
			f.addCell(&r, cell)
		}
		rows = append(rows, r)
	}
	return rows
}

func (f *flattener) addCell(r *gridRow, cell ast.Node) {
	var content line
	shown := len(f.figures)
	if lines := f.inlineLines(cell); len(lines) > 0 {
		content = lines[0]
	}
	if len(f.figures) > shown {
		r.figures = append(r.figures, make([][]trace.Figure, len(r.cells)-len(r.figures))...)
		r.figures = append(r.figures, slices.Clone(f.figures[shown:]))
		f.figures = f.figures[:shown]
	}
	written := ""
	if cell.Lines().Len() > 0 {
		segment := cell.Lines().At(0)
		written = strings.TrimSpace(f.text[segment.Start:segment.Stop])
	}
	r.linked = r.linked || (content.linked && len(r.cells) == 0)
	r.anchors = append(r.anchors, content.anchors...)
	r.written = append(r.written, written)
	r.cells = append(r.cells, strings.ReplaceAll(content.Text, `\|`, "|"))
	r.rawCells = append(r.rawCells, content.raw)
}

// addTable takes rows that all have as many cells.
func (f *flattener) addTable(rows []gridRow, group int, in nesting) {
	in = f.introduced(in)
	top := f.headOf(rows)
	columns := rows[top].cells
	head := columnsOf(columns)
	isNumbered := numbersRows(columns)
	laterID := 0
	if !isNumbered {
		laterID = f.laterIDColumn(columns, rows[top+1:])
	}
	for i := range rows {
		r := &rows[i]
		for column, figures := range r.figures {
			// An image beside a result is the evidence of a run.
			if i <= top || (!head[column].isResult && !head[column].isDetail) {
				f.figures = append(f.figures, figures...)
			}
		}
		r.kind, r.group, r.Break = rowLine, group, true
		r.head, r.isNumbered, r.laterID = head, isNumbered, laterID
		if i > top {
			r.columns = columns
		}
		if isNumbered {
			r.cells[0], r.cells[1] = r.cells[1], r.cells[0]
			r.rawCells[0], r.rawCells[1] = r.rawCells[1], r.rawCells[0]
		}
		if r.cellLines != nil {
			r.Number = r.cellLines[max(laterID, oneIf(isNumbered))]
		}
		f.add(r.line, in)
		in.opensEntry = false
	}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// headOf looks past the rows that only hold a title, for the one that names the columns above some IDs.
func (f *flattener) headOf(rows []gridRow) int {
	holdsID := func(r gridRow) bool {
		return slices.ContainsFunc(r.cells, func(cell string) bool { return f.leadingID(cell).id != "" })
	}
	for i, r := range rows[:max(len(rows)-1, 0)] {
		filled := len(r.cells) - countEmpty(r.cells)
		switch {
		case i == 0 && filled > 1, holdsID(r):
			return 0
		case filled > 1 && slices.ContainsFunc(rows[i+1:min(i+3, len(rows))], holdsID) && !f.isKnownLabel(r.cells):
			return i
		case filled > 1:
			return 0
		}
	}
	return 0
}

// isKnownLabel reports whether a row gives a field, in a table of two columns that has no head.
func (f *flattener) isKnownLabel(cells []string) bool { return len(cells) == 2 && !isIDLabel(cells[0]) }

func countEmpty(cells []string) (count int) {
	for _, cell := range cells {
		count += oneIf(cell == "")
	}
	return count
}

// numbersRows reports whether the first column only numbers the rows, and the second is that of their IDs.
func numbersRows(header []string) bool {
	numbering := []string{"", "#", "no", "no.", "nr", "nr.", "row", "item"}
	return len(header) > 2 && slices.Contains(numbering, words.Key(header[0])) &&
		strings.HasSuffix(" "+words.Key(header[1]), " id")
}

// laterIDColumn returns the column that gives each row an ID of its own, unless that is the first. Otherwise it is 0.
func (f *flattener) laterIDColumn(names []string, rows []gridRow) int {
	found := 0
	for column, name := range names {
		ids := map[string]bool{}
		count := 0
		for _, r := range rows {
			if lead := f.leadingID(r.cells[column]); lead.id != "" && ident.SkipSigns(lead.rest) == "" {
				ids[lead.id] = true
				count++
			}
		}
		switch {
		case count == 0 || f.vocabulary.IsLink(plain(name)):
		case column == 0 && (len(ids) == count || isIDLabel(name)):
			return 0
		case column == 0:
			found = -1
		case isIDLabel(name):
			return column
		case found == 0 && len(ids) == count && count > 1 && 2*count > len(rows):
			found = column
		}
	}
	return max(found, 0)
}

// withIDFirst returns a copy of a row in which the column of the IDs comes first.
func withIDFirst(l *line) *line {
	copied := *l
	copied.row = &row{
		cells:    toFront(l.cells, l.laterID),
		rawCells: toFront(l.rawCells, l.laterID),
		written: toFront(
			l.written,
			l.laterID,
		),
		columns: toFront(l.columns, l.laterID),
		head:    toFront(l.head, l.laterID),
	}
	return &copied
}

func toFront[T any](list []T, i int) []T { return slices.Concat(list[i:i+1], list[:i], list[i+1:]) }

// cellLine returns a cell as the text of a marker.
func (l *line) cellLine(column int) []marker.Line {
	return []marker.Line{{Number: l.Number, Text: l.withTargets(l.cells[column])}}
}
