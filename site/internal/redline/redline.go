// Package redline shows how a text changed, word by word.
package redline

import (
	"html"
	"html/template"
	"strconv"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
)

const (
	// context is how many unchanged words are kept on each side of a change.
	context = 60
	// mostBytes bounds the result.
	mostBytes = 100_000
)

// HTML returns the later text with what was taken out in del, and what was put in in ins.
func HTML(edits []report.Edit) template.HTML {
	var out strings.Builder
	for i, edit := range edits {
		switch edit.Kind {
		case report.Deleted:
			writeChange(&out, "del", edit.Spelled().Text)
		case report.Inserted:
			writeChange(&out, "ins", edit.Spelled().Text)
		case report.Kept:
			writeUnchanged(&out, edit.Words())
		}
		if out.Len() > mostBytes && i < len(edits)-1 {
			out.WriteString("<i>[too long to show: more changes follow]</i>")
			break
		}
	}
	return template.HTML(strings.TrimSpace(out.String()))
}

// writeChange leaves the first space outside the element, where it is not struck or underlined.
func writeChange(out *strings.Builder, element, text string) {
	trimmed := strings.TrimLeft(text, " \t\n")
	space := text[:len(text)-len(trimmed)]
	if space != "" && strings.HasSuffix(out.String(), "</del>") {
		space = " " // A replacement stays beside what it replaces.
	}
	out.WriteString(bounded(space) + "<" + element + ">" + bounded(trimmed) + "</" + element + ">")
}

func writeUnchanged(out *strings.Builder, words []string) {
	if hidden := len(words) - 2*context; hidden > context {
		out.WriteString(bounded(strings.Join(words[:context], "")) + " <i>[" + strconv.Itoa(hidden) + " unchanged words]</i>")
		words = words[context+hidden:]
	}
	out.WriteString(bounded(strings.Join(words, "")))
}

func bounded(text string) string {
	const longest = mostBytes / 4
	if len(text) > longest {
		return html.EscapeString(strings.ToValidUTF8(text[:longest], "")) + "<i>[too long to show: cut here]</i>"
	}
	return html.EscapeString(text)
}
