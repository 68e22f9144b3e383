package asciidoc

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/compose"
)

var (
	delimiter  = lazy.Regexp("^(?:--|-{4,}|\\.{4,}|={4,}|\\*{4,}|_{4,}|\\+{4,}|/{4,}|[|,:!]={3,}|```[^`]*)$")
	blockMacro = lazy.Regexp(`^(\w+)::(\S[^\[]*)?\[(.*)\]$`)
	admonition = lazy.Regexp(`^(NOTE|TIP|IMPORTANT|WARNING|CAUTION): `)
	// leadingAnchor is an anchor with which a paragraph starts.
	leadingAnchor = lazy.Regexp(`^(?:\[\[([^\[\],\s]+)(?:,[^\[\]]*)?\]\]|anchor:([^\[\s]+)\[[^\]]*\])\s*`)
	itemAttribute = lazy.Regexp(`(?:^|[\[,])\s*oft-(?:sid|skipped)\s*=`)
)

// blocks returns the Markdown of the lines within another block, less the items among them.
func (p *parser) blocks(lines []line) string {
	outer := p.markers
	p.markers = nil
	var blocks []string
	for lines = skipBlank(lines); len(lines) > 0; {
		markdown, rest := p.block(lines)
		blocks = append(blocks, markdown)
		lines = skipBlank(rest)
	}
	p.markers = outer
	return compose.Join(blocks...)
}

// block converts the first block of some lines, and returns the lines after it.
func (p *parser) block(lines []line) (markdown string, rest []line) {
	return p.headedBlock(p.cutHeader(lines))
}

func (p *parser) headedBlock(h header, lines []line) (markdown string, rest []line) {
	comments := p.Unseen(h.comments)
	if len(lines) == 0 || lines[0].text == "" {
		if item := p.item(h); item != nil {
			p.Fault(item.Line, "no block follows "+item.ID, "put the ID right above its text")
		}
		return compose.Join(comments, compose.Strong(h.title)), lines
	}
	defer p.Leave()
	if !p.Enter(lines[0].number) {
		return "", nil
	}
	if !isVerbatim(h.style) {
		p.takeAnchor(&h, &lines[0])
	}
	item := p.item(h)
	if item == nil {
		for _, attribute := range h.named {
			p.addAttribute(attribute)
		}
		markdown, rest = p.content(h, lines)
		unseen := p.Unseen(strings.Join(h.written, " "))
		return compose.Join(comments, unseen, compose.Strong(h.title), label(h), markdown), rest
	}
	p.open(item, h, h.line)
	markdown, rest = p.content(h, lines)
	p.Add(compose.Join(label(h), markdown), h.line, lastNumber(lines[:len(lines)-len(rest)]))
	p.Close()
	p.awaited = nil
	return comments, rest
}

// takeAnchor moves a traced ID from the start of a paragraph to its header.
func (p *parser) takeAnchor(h *header, first *line) {
	match := leadingAnchor().FindStringSubmatch(first.text)
	if match == nil {
		return
	}
	id := p.substitute(match[1]+match[2], first.number)
	p.setID(h, id, *first)
	if h.id == id {
		first.text = first.text[len(match[0]):]
	}
}

// label names an admonition, or the role that a block has in an OpenFastTrace item.
func label(h header) string {
	switch {
	case admonition().MatchString(h.style + ": "):
		return compose.Strong(h.style + ":")
	case slices.Contains(h.roles, "rationale"):
		return compose.Strong("Rationale:")
	case slices.Contains(h.roles, "comment"):
		return compose.Strong("Comment:")
	}
	return ""
}

func isVerbatim(style string) bool {
	return slices.Contains([]string{"source", "listing", "literal", "pass", "comment", "stem", "latexmath"}, style)
}

// content converts a block without its header.
func (p *parser) content(h header, lines []line) (markdown string, rest []line) {
	first := lines[0]
	_, isEntry := readEntry(first.text)
	switch {
	case delimiter().MatchString(first.text):
		inner, count := p.cutDelimited(lines)
		p.awaited = nil
		return p.delimited(h, first.text, inner), lines[count:]
	case isVerbatim(h.style) || (isIndented(first.text) && !isEntry):
		end := 1
		for end < len(lines) && lines[end].text != "" && lines[end].text != "+" && !isHeaderLine(lines[end].text) {
			end++
		}
		if h.style == "" {
			p.checkIndentedField(first)
		}
		return p.code(h, lines[:end]), lines[end:]
	case slices.Contains([]string{"'''", "---", "***", "- - -", "* * *"}, first.text):
		return "***", lines[1:]
	case first.text == "<<<" || first.text == "+":
		return "", lines[1:]
	case blockMacro().MatchString(first.text):
		return p.macro(first), lines[1:]
	case isEntry:
		return p.list(lines)
	case titleLine().MatchString(first.text):
		p.checkText(first)
		return compose.Strong(p.inline(titleLine().FindStringSubmatch(first.text)[2], first.number).Plain), lines[1:]
	}
	end := p.paragraphEnd(lines)
	p.awaited = nil
	return p.paragraph(lines[:end], true), lines[end:]
}

// cutDelimited returns what stands between two delimiters, and counts the lines with those two.
func (p *parser) cutDelimited(lines []line) (inner []line, count int) {
	closing := lines[0].text
	if strings.HasPrefix(closing, "```") {
		closing = "```"
	}
	end := slices.IndexFunc(lines[1:], func(l line) bool { return l.text == closing })
	if end < 0 {
		p.Fault(lines[0].number, "this block is never closed", "end it with the line "+closing)
		return lines[1:], len(lines)
	}
	return lines[1 : end+1], end + 2
}

func (p *parser) delimited(h header, opening string, inner []line) string {
	switch {
	case opening[0] == '`':
		return compose.Join(compose.Fence(strings.TrimSpace(opening[3:]), verbatim(inner)), p.includedFiles(inner))
	case strings.ContainsAny(opening[:1], "|,:!"):
		return compose.Join(p.table(h, opening[:1], inner), p.includedText(inner))
	case isVerbatim(h.style) || (opening != "--" && strings.ContainsAny(opening[:1], "-.+/")):
		return p.code(h, inner)
	case opening[0] == '_':
		return compose.Quote(p.blocks(inner))
	}
	return p.blocks(inner)
}

func (p *parser) code(h header, lines []line) string {
	switch h.style {
	case "comment":
		return p.Unseen(verbatim(lines))
	case "", "source", "listing", "literal":
		return compose.Join(compose.Fence(h.language, verbatim(lines)), p.includedFiles(lines))
	}
	return compose.Join(compose.Fence(h.style, verbatim(lines)), p.includedFiles(lines))
}

// paragraphEnd counts the lines of a paragraph. Only within a list does an entry end it.
func (p *parser) paragraphEnd(lines []line) int {
	for end := 1; end < len(lines); end++ {
		text := lines[end].text
		if text == "" || text == "+" || isHeaderLine(text) || delimiter().MatchString(text) ||
			attributeEntry().MatchString(text) || blockMacro().MatchString(text) && !isUnseen(text) {
			return end
		}
		if _, isEntry := readEntry(text); isEntry && len(p.markers) > 0 {
			return end
		}
	}
	return len(lines)
}

func (p *parser) paragraph(lines []line, mayHoldFields bool) string {
	var shown []line
	var comments []string
	for _, l := range lines {
		if isUnseen(l.text) {
			comments = append(comments, l.text)
			continue
		}
		p.checkText(l)
		shown = append(shown, l)
	}
	if mayHoldFields {
		p.readFields(shown)
	}
	return compose.Join(p.text(shown), p.Unseen(strings.Join(comments, " ")))
}

// text converts lines that a renderer joins, unless one ends in a plus.
func (p *parser) text(lines []line) string {
	if len(lines) == 0 {
		return ""
	}
	var pieces []string
	for piece := range strings.SplitSeq(strings.TrimSuffix(verbatim(lines), " +"), " +\n") {
		pieces = append(pieces, p.inline(piece, lines[0].number).Markdown)
	}
	return strings.Join(pieces, "\\\n")
}

// checkText reports a line of running text that was meant to declare an item.
func (p *parser) checkText(l line) {
	text := p.substitute(l.text, l.number)
	if match := titleLine().FindStringSubmatch(text); match != nil && p.titleID(match[2]) != "" {
		p.Fault(l.number, "the title of "+p.titleID(match[2])+" starts no section here",
			"put a blank line above it, and keep it out of other blocks")
	}
	p.checkAttributeText(l)
	for _, match := range inlineAnchor().FindAllStringSubmatch(text, -1) {
		if id := match[1] + match[2] + match[3]; p.isID(id) {
			p.Fault(l.number, "the anchor "+id+" stands within a text, and names no block",
				"put it on a line of its own above a paragraph")
		}
	}
}

// checkAttributeText reports OpenFastTrace's attributes in running text, unless they are shown as code.
func (p *parser) checkAttributeText(l line) {
	if !strings.Contains(l.text, "`") && itemAttribute().MatchString(l.text) {
		p.Fault(l.number, "these attributes are read as text",
			`put them on one line of their own, and start a table's cell with "a|"`)
	}
}
