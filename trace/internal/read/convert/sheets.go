package convert

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/internal/read/record"
	"github.com/tracemark/tracemark/trace/internal/read/sheet"
)

// This file makes Markdown tables of a spreadsheet, so that its rows are read as those of any table are.

func fromSeparatedValues(_, text string) (*Page, error) {
	sheets, err := sheet.ParseText(text)
	if err != nil {
		return nil, err
	}
	return sheetsPage(sheets), nil
}

func fromWorkbook(_, content string) (*Page, error) {
	sheets, err := sheet.ParseWorkbook([]byte(content))
	if err != nil {
		return nil, err
	}
	return sheetsPage(sheets), nil
}

func sheetsPage(sheets []sheet.Sheet) *Page {
	w := &writer{page: Page{IsSheet: true}}
	for _, s := range sheets {
		w.sheet = s.Name
		if s.Name != "" && len(s.Rows) > 0 {
			w.heading(1, s.Name, s.Rows[0].Line)
		}
		for _, t := range tablesOf(s.Rows) {
			w.table(t)
		}
	}
	return w.finish()
}

func (w *writer) table(t table) {
	for _, row := range t.above {
		w.note(row)
	}
	w.looseNotes(t.head)
	columns := t.columns()
	isOpen := len(t.head.Cells) > 0
	if isOpen {
		w.head(t, columns)
	}
	for _, row := range t.rows {
		w.checkWidth(t.head, row)
		if t.isNote(row) {
			w.note(row)
			isOpen = false
			continue
		}
		if !isOpen {
			w.head(t, columns)
			isOpen = true
		}
		w.line(withNotes(tableLine(t.ownCells(row), columns), row, t.head), row.Line)
	}
}

func (w *writer) head(t table, columns []int) {
	names := make([]string, slices.Max(columns)+1)
	copy(names, t.head.Cells)
	for _, column := range columns {
		if names[column] == "" {
			names[column] = "Column " + strconv.Itoa(column+1)
		}
	}
	w.line("", t.head.Line)
	w.line(tableLine(names, columns), t.head.Line)
	w.line("|"+strings.Repeat("---|", len(columns)), t.head.Line)
}

// note writes a row that is no part of a table: a short one as a heading, and any other as a paragraph.
func (w *writer) note(row sheet.Row) {
	const longestHeading = 60
	cells := slices.DeleteFunc(slices.Clone(row.Cells), func(cell string) bool { return cell == "" })
	w.line("", row.Line)
	if text := cells[0]; len(cells) == 1 && len(text) <= longestHeading && !strings.HasSuffix(text, ".") {
		w.heading(2, text, row.Line)
	} else {
		w.line(markdownOf(strings.Join(cells, " · ")), row.Line)
	}
	w.looseNotes(row)
	w.line("", row.Line)
}

func tableLine(cells []string, columns []int) string {
	var line strings.Builder
	for _, column := range columns {
		line.WriteString("| ")
		if column < len(cells) {
			line.WriteString(markdownOf(cells[column]))
		}
		line.WriteByte(' ')
	}
	return line.String() + "|"
}

// markdownOf keeps a cell's line breaks, and what is struck through in it.
func markdownOf(cell string) string {
	if !strings.ContainsAny(cell, "\n~") {
		return record.Escape(cell)
	}
	lines := strings.Split(cell, "\n")
	for i, line := range lines {
		pieces := strings.Split(strings.TrimFunc(line, unicode.IsSpace), "~~")
		for n, piece := range pieces {
			pieces[n] = record.Escape(piece)
		}
		lines[i] = strings.Join(pieces, "~~")
	}
	return strings.Join(lines, "<br>")
}
