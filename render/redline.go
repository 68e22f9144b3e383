package render

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
)

// AroundChanges leaves out the words of a redline that are further from a change than so many.
func AroundChanges(edits []report.Edit, context int) []report.Edit {
	short := slices.Clone(edits)
	for i, edit := range edits {
		words := edit.Words()
		head := min(i, 1) * context
		tail := min(len(edits)-1-i, 1) * context
		if edit.Kind == report.Kept && len(words) > head+tail+context {
			short[i].Text = strings.Join(slices.Concat(words[:head], []string{" …"}, words[len(words)-tail:]), "")
		}
	}
	return short
}

// abridged puts a redline on one line, with a few words kept around each change and at most so many words in all.
func abridged(edits []report.Edit, most int) []report.Edit {
	var short []report.Edit
	for _, edit := range AroundChanges(edits, 8) {
		words, cut := firstOf(edit.Spelled().Words(), most)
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

// redline marks what was deleted and inserted, in text or Markdown.
func (p Pen) redline(edits []report.Edit, mostWords int) string {
	var out strings.Builder
	for _, edit := range abridged(edits, mostWords) {
		text := strings.TrimLeft(edit.Text, " ")
		marked := say(text)
		switch {
		case text == "":
			continue
		case edit.Kind == report.Deleted:
			marked = line("[-%s-]", plain(text)).inMarkdown("<del>%s</del>")
		case edit.Kind == report.Inserted:
			marked = line("{+%s+}", plain(text)).inMarkdown("<ins>%s</ins>")
		}
		out.WriteString(strings.TrimSuffix(edit.Text, text) + p.Line(marked))
	}
	return strings.TrimSpace(out.String())
}
