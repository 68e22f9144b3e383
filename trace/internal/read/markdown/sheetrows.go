package markdown

import (
	"slices"

	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/words"
)

// noteUntracedRows finds what a spreadsheet holds among its items and is none: a row with an ID of no type, and a
// demand with no ID at all. Nobody here may have read the file, so neither can pass as its own text.
func (d *document) noteUntracedRows() {
	tables, declared := map[int]bool{}, map[int]bool{}
	for i := range d.file.Declarations {
		if found := &d.file.Declarations[i]; found.Form == extract.Row && !found.CitesOnly {
			tables[found.Group], declared[found.Item.Line] = true, true
		}
	}
	isAmongItems := false
	for i := range d.lines {
		l := &d.lines[i]
		text := l.Text
		switch {
		case l.kind == headingLine && l.level == 1:
			isAmongItems = false
			continue
		case l.kind == rowLine:
			isAmongItems = tables[l.group]
			text = l.cells[l.laterID]
			if l.columns == nil || text == "" || slices.Contains([]string{"-", "–", "—"}, text) {
				continue
			}
		case !extract.Demands(text):
			continue
		}
		if isAmongItems && !declared[l.Number] && !d.vocabulary.IDs().Matches(text) {
			const longest = 40
			d.file.Untraced = append(d.file.Untraced,
				extract.Untraced{ID: `"` + words.Shorten(text, longest) + `"`, Kind: "row", Line: l.Number})
		}
	}
}
