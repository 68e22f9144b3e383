package render

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
)

// abridged puts a redline on one line, with a few words kept around each change and at most so many words in all.
func abridged(edits []report.Edit, most int) []report.Edit {
	const context = 8
	var short []report.Edit
	for i, edit := range edits {
		words := edit.Words()
		head := min(i, 1) * context
		tail := min(len(edits)-1-i, 1) * context
		if edit.Kind == report.Kept && len(words) > head+tail+context {
			words = slices.Concat(words[:head], []string{" …"}, words[len(words)-tail:])
		}
		words, cut := firstOf(words, most)
		text := strings.Join(words, "")
		short = append(short, report.Edit{Kind: edit.Kind, Text: spaces.ReplaceAllString(text, " ")})
		most -= len(words)
		if cut > 0 {
			return append(short, report.Edit{Kind: report.Kept, Text: " … (cut here)"})
		}
	}
	return short
}

var spaces = regexp.MustCompile(`\s+`)

// marked writes a redline in the patterns of a format.
func marked(edits []report.Edit, quote func(string) string, deleted, inserted pattern) string {
	patterns := map[report.EditKind]pattern{report.Kept: "%s", report.Deleted: deleted, report.Inserted: inserted}
	var out strings.Builder
	for _, edit := range edits {
		text := strings.TrimLeft(edit.Text, " ")
		if text != "" {
			out.WriteString(strings.TrimSuffix(edit.Text, text))
			fmt.Fprintf(&out, string(patterns[edit.Kind]), quote(text))
		}
	}
	return strings.TrimSpace(out.String())
}
