package wording

import (
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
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
func RestOf(documents *read.Documents, path, text string, items []*trace.Item, files trace.Files) Rest {
	left := Outside(documents, path, text, items)
	said := uncited(canonical(left.Text))
	if said == "" && left.Metadata == "" {
		return Rest{}
	}
	parts := []string{left.Metadata, said, read.Markdown().CellPlaces(ident.Clean(left.Text))}
	return Rest{
		Digest:   OfText(strings.Join(append(parts, figureDigests(left.Figures, files)...), "\x00")),
		HasProse: left.Metadata != "" || uncited(canonical(left.Prose)) != "",
	}
}

// Outside returns what is left of a document without the lines of some items.
func Outside(documents *read.Documents, path, text string, items []*trace.Item) extract.Remainder {
	taken := linesOf(items, path)
	return documents.Remainder(path, text, func(at trace.Place) bool { return taken[at] })
}

// LinesOutside returns a Markdown document with one mark in place of each run of lines that belong to some items.
// Two versions for which it is the same have the same Rest, unless a figure differs.
func LinesOutside(path, text string, items []*trace.Item) string {
	taken := linesOf(items, path)
	var left strings.Builder
	number := 0
	for line := range strings.Lines(text) {
		number++
		if !taken[trace.Place{Path: path, Line: number}] {
			left.WriteString(line)
		} else if !taken[trace.Place{Path: path, Line: number - 1}] {
			left.WriteString("\x00\n")
		}
	}
	return left.String()
}

// linesOf returns the lines of a document that belong to some items.
func linesOf(items []*trace.Item, path string) map[trace.Place]bool {
	taken := map[trace.Place]bool{}
	take := func(at trace.Place, first, last int) {
		for at.Line = first; at.Path == path && at.Line <= last; at.Line++ {
			taken[at] = true
		}
	}
	for _, item := range items {
		take(item.Place(), item.FirstLine, item.LastLine)
		for _, field := range item.OwnFields() {
			take(item.Place(), field.Line, field.Line) // It may stand in the front matter.
		}
		for _, row := range item.Tables().Rows {
			take(row.Place, row.Line, row.LastLine)
		}
		isRun := map[trace.Place]bool{}
		for _, run := range item.Tables().Runs {
			isRun[run.Place] = true
		}
		// An index stays the document's, but not a row that only logs a run or cites a request.
		for _, row := range item.Tables().Repeats {
			if isRun[row.Place] || len(row.Cells) == 0 {
				take(row.Place, row.Line, row.LastLine)
			}
		}
	}
	return taken
}
