package wording

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/words"
)

// withParts is the digest of an item's text and of the parts beside that. Without any, it is that of the text.
func withParts(item *trace.Item) string {
	var parts []string
	add := func(kind string, values ...string) {
		for _, value := range values {
			if value != "" {
				parts = append(parts, kind+" "+value)
			}
		}
	}
	add("column", words.Key(item.TextColumn))
	add("nesting", nesting(item)...)
	add("places", cellPlaces(item))
	add("figure", figureDigests(item.Figures, item.Files)...)
	add("row", slices.Compact(slices.Sorted(slices.Values(rowDigests(item))))...)
	if len(parts) == 0 {
		return digestAsWritten(item)
	}
	return OfText(digestAsWritten(item) + "\x00" + strings.Join(parts, "\x00"))
}

// nesting says which keys of its front matter each nested field of an item is under.
func nesting(item *trace.Item) (places []string) {
	for _, field := range item.OwnFields() {
		if field.Under != "" && !words.Same(field.Name, changeField) {
			places = append(places, field.Under+"."+words.Key(field.Name)+": "+field.Value)
		}
	}
	slices.Sort(places)
	return places
}

func cellPlaces(item *trace.Item) string {
	return read.Markdown().CellPlaces(ident.Clean(item.Text))
}

// figureDigests covers no path, so that a folder can be moved whole. It gives none if there are no files.
func figureDigests(figures []trace.Figure, files trace.Files) []string {
	if files == nil {
		return nil
	}
	var digests []string
	for _, figure := range figures {
		digests = append(digests, files.Digest(figure.Path))
	}
	return digests
}

// rowDigests returns one digest for each of an item's rows, in their order.
func rowDigests(item *trace.Item) []string {
	var digests []string
	for _, row := range item.Tables().Rows {
		var parts []string
		for _, cell := range canonicalCells(row) {
			parts = append(parts, uncited(cell))
		}
		parts = append(parts, figureDigests(row.Figures, item.Files)...)
		digests = append(digests, OfText(strings.Join(parts, "\x00")))
	}
	return digests
}

// canonicalCells gives each cell after the name of its column. The order of the columns does not count.
func canonicalCells(row trace.Row) []string {
	byColumn := func(a, b trace.Cell) int { return strings.Compare(words.Key(a.Column), words.Key(b.Column)) }
	var cells []string
	for _, cell := range slices.SortedStableFunc(slices.Values(row.Cells), byColumn) {
		// After a word, no sign that opens the cell is taken for that of a list or a heading.
		text := canonical("is " + cell.Text)
		cells = append(cells, fmt.Sprintf("%d %q %s", cell.Row, words.Key(cell.Column), text))
	}
	return cells
}

// HaveSameText reports whether two versions of an item differ at most in a row, a figure or a cell.
func HaveSameText(before, after *trace.Item) bool {
	before, after = countedAlike(before, after)
	return digestAsWritten(before) == digestAsWritten(after)
}

// ChangedPart names a row, a figure or a cell in which two versions of an item differ, which no redline shows.
func ChangedPart(before, after *trace.Item) string {
	if before == nil || after == nil {
		return ""
	}
	before, after = countedAlike(before, after)
	was, is := rowDigests(before), rowDigests(after)
	if i := firstNotIn(is, was); i >= 0 {
		return "its row at " + after.Tables().Rows[i].String()
	}
	if i := firstNotIn(was, is); i >= 0 {
		return "its row that was at " + before.Tables().Rows[i].String()
	}
	was, is = figureDigests(before.Figures, before.Files), figureDigests(after.Figures, after.Files)
	for i := range is {
		if i >= len(was) || is[i] != was[i] {
			return "its figure " + after.Figures[i].Path
		}
	}
	switch {
	case len(was) > len(is):
		return "its figure " + before.Figures[len(is)].Path
	case !HaveSameText(before, after):
		return ""
	case cellPlaces(before) != cellPlaces(after) || !words.Same(before.TextColumn, after.TextColumn):
		return "a cell of its table"
	}
	return ""
}

func firstNotIn(digests, others []string) int {
	return slices.IndexFunc(digests, func(digest string) bool { return !slices.Contains(others, digest) })
}
