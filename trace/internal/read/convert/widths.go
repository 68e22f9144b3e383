package convert

import (
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/sheet"
)

// joinedID matches an ID that runs into the text before or after it.
var joinedID = lazy.Regexp(`(?:[\p{Ll}\d]|[\pL\d.]")\p{Lu}{2,}[-_]\d|[.!?)]\p{Lu}{2,}[-_]?\d|` +
	`^\p{Lu}[\p{Lu}_-]+\d+\p{Lu}\p{Ll}`)

// checkWidth reports a row of a text file whose cells have slipped from under their head. A row may leave out
// its last cells, so a short one counts only if two cells seem to have become one.
func (w *writer) checkWidth(head, row sheet.Row) {
	isLong := len(row.Cells) > head.Width
	isJoined := row.Width < len(head.Cells) && slices.ContainsFunc(row.Cells, joinedID().MatchString)
	if head.Width > 0 && (isLong || isJoined) {
		w.page.Faults = append(w.page.Faults, Fault{
			Source: Source{Line: row.Line},
			Cause:  fmt.Sprintf("this row has %d cells, and its header has %d", row.Width, head.Width),
			Fix:    "give each column one cell, and put quotes around a cell that holds the separator",
		})
	}
}
