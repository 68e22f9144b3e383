package markdown

import (
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// The signs that stand for structure in canonical text. No document holds them.
const (
	EntrySign   = "\x01"
	HeadingSign = "\x02"
)

// Canonical returns an item's text in a form that re-wrapping, re-indenting and
// another bullet or heading level do not change, and that every other edit does.
// Spaces count only inside blocks of code.
func (e *Extractor) Canonical(text string) string {
	// The comment keeps a rule at the top from being read as front matter.
	d := e.parse("", "<!---->\n\n"+text)
	if d.limitErr != nil {
		return text
	}
	var parts []string
	next := 3 // The line after the comment and its blank line.
	quoted := 0
	for i := 1; i < len(d.lines); i++ {
		l := &d.lines[i]
		parts = d.appendInvisible(parts, next, l.Number-1)
		next = max(l.Number, l.lastLine) + 1
		if l.quoted > quoted {
			parts = append(parts, ">")
		}
		quoted = l.quoted
		if l.Bullet {
			parts = append(parts, strings.Repeat(EntrySign, l.Indent))
		}
		if l.ticked {
			parts = append(parts, "[x]")
		}
		switch l.kind {
		case opaqueLine:
			block := strings.Split(d.span(l.Number, l.lastLine), "\n")
			for n := range block {
				block[n] = strings.TrimRight(block[n], " \t")
			}
			parts = append(parts, strings.Join(block, "\n"))
		case rowLine:
			parts = append(parts, d.canonicalRow(l)...)
		case headingLine:
			title := strings.Trim(d.span(l.Number, max(l.Number, l.lastLine-1)), "# ")
			parts = append(parts, strings.Fields(HeadingSign+" "+title)...)
		case textLine:
			parts = append(parts, strings.Fields(withoutStyle(l.raw))...)
		case ruleLine:
		}
	}
	// Twice, because one match takes up the character that the next would start with.
	joined := strings.Join(d.appendInvisible(parts, next, d.lineCount()), " ")
	return unspacedWrap().ReplaceAllString(unspacedWrap().ReplaceAllString(joined, "$1$2"), "$1$2")
}

const unspacedScript = `([\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}、。，ー])`

var (
	unspacedWrap = lazy.Regexp(unspacedScript + " " + unspacedScript)
	// styleSigns matches code, which is kept, and what formatters rewrite: escapes and underscores of emphasis.
	styleSigns = lazy.Regexp(`\x60[^\x60]*\x60|\\[[:punct:]]|\b_+|_+\b`)
)

func withoutStyle(raw string) string {
	return styleSigns().ReplaceAllStringFunc(raw, func(match string) string {
		switch match[0] {
		case '\\':
			return match[1:]
		case '_':
			return strings.Repeat("*", len(match))
		}
		return match
	})
}

// appendInvisible adds the lines that show no text, such as images, comments and link definitions.
func (d *document) appendInvisible(parts []string, first, last int) []string {
	for number := first; number <= last; number++ {
		if text := d.rawLine(number); strings.Trim(text, " \t>|:-=`~") != "" {
			parts = append(parts, strings.Fields(text)...)
		}
	}
	return parts
}

func (d *document) canonicalRow(l *line) []string {
	if len(l.cells) == 2 && d.isKnownField(l.cells[0]) && countCells(l.raw) == 2 {
		return strings.Fields(l.rawCells[0] + ": " + l.rawCells[1])
	}
	return strings.Fields(strings.ReplaceAll(strings.Trim(l.raw, " \t>|"), "|", " | "))
}
