package wording

import (
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read"
)

// Rest is what a document says outside its items.
type Rest struct {
	// Digest is "" if it says nothing.
	Digest string
	// HasProse is false if there is nothing but headings.
	HasProse bool
}

// RestOf takes the items that are declared in a document, or have one of their Rows or Repeats in it.
// Any other item is passed over.
func RestOf(path, text string, items []*trace.Item, files trace.Files) Rest {
	taken := linesOf(items, path)
	format := read.FormatOf(path)
	left := format.Remainder(path, text, func(line int) bool { return taken[line] })
	said := uncited(canonical(path, left.Text))
	if said == "" && left.Metadata == "" {
		return Rest{}
	}
	parts := []string{left.Metadata, said, format.CellPlaces(ident.Clean(left.Text))}
	return Rest{
		Digest:   OfText(strings.Join(append(parts, figureDigests(left.Figures, files)...), "\x00")),
		HasProse: left.Metadata != "" || uncited(canonical(path, left.Prose)) != "",
	}
}

// LinesOutside returns a document with one mark in place of each run of lines that belong to some items.
// Two versions for which it is the same have the same Rest, unless a figure differs.
func LinesOutside(path, text string, items []*trace.Item) string {
	taken := linesOf(items, path)
	var left strings.Builder
	number := 0
	for line := range strings.Lines(text) {
		number++
		if !taken[number] {
			left.WriteString(line)
		} else if !taken[number-1] {
			left.WriteString("\x00\n")
		}
	}
	return left.String()
}

// linesOf returns the lines of a document that belong to some items.
func linesOf(items []*trace.Item, path string) map[int]bool {
	taken := map[int]bool{}
	take := func(at string, first, last int) {
		for line := first; at == path && line <= last; line++ {
			taken[line] = true
		}
	}
	for _, item := range items {
		take(item.Path, item.FirstLine, item.LastLine)
		for _, field := range item.OwnFields() {
			take(item.Path, field.Line, field.Line) // It may stand in the front matter.
		}
		for _, row := range item.Rows {
			take(row.Path, row.Line, row.LastLine)
		}
		isRun := map[trace.Place]bool{}
		for _, run := range item.Runs {
			isRun[run.Place] = true
		}
		// An index stays the document's, but not a row that only logs a run or cites a request.
		for _, row := range item.Repeats {
			if isRun[row.Place] || len(row.Cells) == 0 {
				take(row.Path, row.Line, row.LastLine)
			}
		}
	}
	return taken
}
