package rst

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/compose"
	"github.com/tracemark/tracemark/trace/internal/read/record"
)

var (
	bullet     = lazy.Regexp(`^[-*+•‣⁃](?: +|$)`)
	enumerator = lazy.Regexp(`^\(?(\d{1,9}|#|[a-zA-Z]|[ivx]+|[IVX]+)[.)](?: +|$)`)
	field      = lazy.Regexp("^:([^:`\\s][^:`]*):(?: +|$)")
)

// blocks returns the Markdown of the lines within another block, less the needs among them.
func (p *parser) blocks(lines []line) string {
	if lines = skipBlank(lines); len(lines) == 0 {
		return ""
	}
	defer p.Leave()
	if !p.Enter(lines[0].number) {
		return ""
	}
	margin := marginOf(lines)
	var blocks []string
	for len(lines) > 0 {
		markdown, rest := p.block(lines, margin)
		blocks = append(blocks, markdown)
		lines = skipBlank(rest)
	}
	return compose.Join(blocks...)
}

// block converts the first block of some lines, and returns the lines after it.
func (p *parser) block(lines []line, margin int) (markdown string, rest []line) {
	first := lines[0]
	heading, afterTitle, isTitle := cutTitle(lines)
	switch {
	case first.indent > margin:
		quoted, rest := cutIndented(lines, margin)
		return compose.Quote(p.blocks(quoted)), rest
	case isTitle:
		return compose.Strong(p.inline(heading.text, first.number).Plain), afterTitle
	case isExplicit(first.text):
		return p.explicit(lines)
	case markerOf(lines) != "":
		return p.list(lines)
	case gridBorder().MatchString(first.text):
		return p.gridTable(lines)
	case simpleBorder().MatchString(first.text):
		return p.simpleTable(lines)
	case isRule(first.text, 4):
		return "***", lines[1:]
	case isBarLine(first.text):
		return p.lineBlock(lines)
	}
	return p.paragraph(lines)
}

// paragraph also reads the literal block that one announces, and the definition below a term.
func (p *parser) paragraph(lines []line) (markdown string, rest []line) {
	first := lines[0]
	end := 1
	for end < len(lines) && lines[end].text != "" && lines[end].indent == first.indent && !p.interrupts(lines[end]) {
		end++
	}
	for i := range end {
		p.reportBrokenNeed(lines[i:])
	}
	text := verbatim(lines[:end])
	below, afterBelow := cutIndented(lines[end:], first.indent)
	switch {
	case end == 1 && len(below) > 0 && below[0].text != "":
		return compose.Join(p.inline(text, first.number).Markdown, compose.Quote(p.blocks(below))), afterBelow
	case strings.HasPrefix(text, ">>> "):
		return compose.Fence("", text), lines[end:]
	case strings.HasSuffix(text, "::"):
		text = strings.TrimSuffix(text, "::")
		if text != "" && text == strings.TrimSpace(text) {
			text += ":"
		}
		return compose.Join(p.inline(text, first.number).Markdown, compose.Fence("", verbatim(below))), afterBelow
	}
	return p.inline(text, first.number).Markdown, lines[end:]
}

// markerOf returns the bullet, number or field name that starts a list entry, with the spaces after it.
func markerOf(lines []line) string {
	first := lines[0]
	if marker := bullet().FindString(first.text) + field().FindString(first.text); marker != "" {
		return marker
	}
	// A sentence may start with "A. ", and then goes on at the same margin.
	goesOn := len(lines) > 1 && lines[1].text != "" && lines[1].indent == first.indent
	if goesOn && !enumerator().MatchString(lines[1].text) {
		return ""
	}
	return enumerator().FindString(first.text)
}

// cutEntry cuts off a list entry, and takes its marker away.
func cutEntry(lines []line, marker string) (entry, rest []line) {
	block, rest := cutHanging(lines)
	entry = withFirst(block, block[0].text[len(marker):])
	if !strings.HasPrefix(marker, ":") {
		entry[0].indent = min(entry[0].indent, block[0].indent+len([]rune(marker)))
	}
	return entry, rest
}

func (p *parser) list(lines []line) (markdown string, rest []line) {
	var entries []string
	margin := lines[0].indent
	for len(lines) > 0 && lines[0].indent == margin && markerOf(lines) != "" {
		if _, _, isTitle := cutTitle(lines); isTitle || (len(entries) > 0 && p.interrupts(lines[0])) {
			break
		}
		marker := markerOf(lines)
		entry, after := cutEntry(lines, marker)
		entries = append(entries, listEntry(strings.TrimSpace(marker), p.blocks(entry)))
		lines = skipBlank(after)
	}
	entries = slices.DeleteFunc(entries, func(entry string) bool { return entry == "" })
	return strings.Join(entries, "\n"), lines
}

func listEntry(marker, blocks string) string {
	number := strings.Trim(marker, "(.)")
	switch {
	case bullet().MatchString(marker):
		return compose.Entry("- ", blocks)
	case marker[0] == ':':
		return compose.Entry("- ", labelled(compose.Strong(marker[1:]), blocks))
	case number == "#":
		return compose.Entry("1. ", blocks)
	case strings.Trim(number, "0123456789") == "":
		return compose.Entry(number+". ", blocks)
	}
	return compose.Entry("- ", labelled(record.Escape(marker), blocks))
}

// labelled puts a label in front of some blocks: on the same line, unless the first needs a line of its own.
func labelled(label, blocks string) string {
	if blocks == "" || strings.ContainsAny(blocks[:1], "-|>") || strings.HasPrefix(blocks, "```") ||
		strings.HasPrefix(blocks, "1. ") {
		return compose.Join(label, blocks)
	}
	return label + " " + blocks
}

func isBarLine(text string) bool { return text == "|" || strings.HasPrefix(text, "| ") }

func (p *parser) lineBlock(lines []line) (markdown string, rest []line) {
	var shown []string
	for len(lines) > 0 && isBarLine(lines[0].text) {
		end := 1
		for end < len(lines) && lines[end].indent > lines[0].indent {
			end++
		}
		if text := p.inline(verbatim(lines[:end])[1:], lines[0].number).Markdown; text != "" {
			shown = append(shown, text)
		}
		lines = lines[end:]
	}
	return strings.Join(shown, "\\\n"), lines
}
