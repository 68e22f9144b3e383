package record

import (
	"html"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// This file carries the hyperlinks and comments of a workbook through Markdown, in which they are no cell's text.

var cellNote = lazy.Regexp(` ?<!-- cell "([^"]*)" "([^"]*)" -->`)

// CellNote returns the Markdown that gives a table's row one more field.
func CellNote(name, value string) string {
	quote := func(text string) string {
		text = html.EscapeString(strings.Join(strings.Fields(text), " "))
		return `"` + strings.ReplaceAll(text, "|", "&#124;") + `"`
	}
	return " <!-- cell " + quote(name) + " " + quote(value) + " -->"
}

// CutCellNotes parts some Markdown from the fields that CellNote wrote in it.
func CutCellNotes(markdown string) (rest string, fields []Field) {
	if !strings.Contains(markdown, "<!-- cell ") {
		return markdown, nil
	}
	for _, match := range cellNote().FindAllStringSubmatch(markdown, -1) {
		fields = append(fields, Field{Name: html.UnescapeString(match[1]), Value: html.UnescapeString(match[2])})
	}
	return cellNote().ReplaceAllString(markdown, ""), fields
}
