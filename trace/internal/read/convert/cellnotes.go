package convert

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/read/record"
	"github.com/tracemark/tracemark/trace/internal/read/sheet"
)

// notesOf returns the Markdown for the hyperlinks and comments of a row, each named after its column.
func notesOf(row, head sheet.Row) string {
	var notes strings.Builder
	for _, note := range row.Notes {
		column := cmp.Or(cellAt(head, note.Column), "Column "+strconv.Itoa(note.Column+1))
		notes.WriteString(record.CellNote(note.Kind+" on "+column, note.Text))
	}
	return notes.String()
}

// withNotes puts a row's notes in the last cell of its line. A column for them would change the whole table.
func withNotes(line string, row, head sheet.Row) string {
	if len(row.Notes) == 0 {
		return line
	}
	return strings.TrimSuffix(line, " |") + notesOf(row, head) + " |"
}

// looseNotes writes the notes of a row that is no item's.
func (w *writer) looseNotes(row sheet.Row) {
	if len(row.Notes) > 0 {
		w.line("", row.Line)
		w.line(strings.TrimSpace(notesOf(row, sheet.Row{})), row.Line)
	}
}
