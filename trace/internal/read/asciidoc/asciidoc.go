// Package asciidoc reads AsciiDoc as Asciidoctor does, with the attributes of OpenFastTrace's plugin.
// Its limits are those of package compose.
package asciidoc

import (
	"strings"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/compose"
	"github.com/tracemark/tracemark/trace/internal/read/record"
)

var (
	titleLine        = lazy.Regexp(`^(={1,6}|#{1,6})[ \t]+(\S.*?)(?:[ \t]+(?:={1,6}|#{1,6}))?$`)
	titleAnchors     = lazy.Regexp(`\[\[([^\[\],\s]+)(?:,[^\[\]]*)?\]\]`)
	openingReference = lazy.Regexp(`^\PL*?(?:` + referencePattern + `)`)
)

type parser struct {
	compose.Builder
	isID func(string) bool
	// attributes holds the value of each attribute that is defined so far, whatever the conditions.
	attributes map[string]string
	// levels holds the level of each open section that is an item.
	levels []int
	// markers holds the marker of each open list.
	markers []string
	// awaited is the field, just read, whose values a list may give.
	awaited *record.Field
}

// Parse reads a file of AsciiDoc. Any anchor has an ID, so isID says which are traced.
func Parse(text string, isID func(string) bool) (*record.Document, error) {
	if err := compose.CheckSize(text); err != nil {
		return nil, err
	}
	p := &parser{isID: isID, attributes: builtInAttributes()}
	for lines := skipBlank(splitLines(text)); len(lines) > 0; lines = skipBlank(lines) {
		lines = p.topBlock(lines)
	}
	return p.Document()
}

// topBlock reads a block that is within no other, and returns the lines after it.
func (p *parser) topBlock(lines []line) []line {
	h, body := p.cutHeader(lines)
	title, level, count := cutTitle(body)
	isDiscrete := h.style == "discrete" || h.style == "float"
	if count > 0 && (!isDiscrete || h.id != "" || p.titleID(title) != "") {
		p.section(h, title, level, body[:count])
		return body[count:]
	}
	markdown, rest := p.headedBlock(h, body)
	p.Add(markdown, lines[0].number, lastNumber(lines[:len(lines)-len(rest)]))
	return rest
}

// cutTitle reads a section's title, and counts its lines: one, two if it is underlined, or none if there is no title.
func cutTitle(lines []line) (title string, level, count int) {
	if len(lines) == 0 {
		return "", 0, 0
	}
	text := lines[0].text
	if match := titleLine().FindStringSubmatch(text); match != nil {
		return match[2], len(match[1]), 1
	}
	if len(lines) < 2 || len(lines[1].text) < 2 || isIndented(text) || strings.IndexFunc(text, compose.IsWordRune) < 0 {
		return "", 0, 0
	}
	under := lines[1].text
	level = 1 + strings.IndexByte("=-~^+", under[0])
	surplus := len(under) - utf8.RuneCountInString(text)
	if level == 0 || strings.Trim(under, under[:1]) != "" || surplus < -1 || surplus > 1 {
		return "", 0, 0
	}
	return text, level, 2
}

func (p *parser) section(h header, title string, level int, lines []line) {
	for len(p.levels) > 0 && p.levels[len(p.levels)-1] >= level {
		p.levels = p.levels[:len(p.levels)-1]
		p.Close()
	}
	p.awaited = nil
	first, last := lines[0], lastNumber(lines)
	title = p.substitute(title, first.number)
	for _, anchor := range titleAnchors().FindAllStringSubmatch(title, -1) {
		p.setID(&h, anchor[1], first)
	}
	title = titleAnchors().ReplaceAllString(title, "")
	isMention := openingReference().MatchString(title)
	title = p.convert(title).Plain
	if word, _, _ := strings.Cut(title, " "); isUnresolved(word) && strings.ContainsAny(word, "0123456789") {
		p.reportUnresolved(word, first.number)
	}
	if id := p.titleID(title); id != "" && !isMention && (h.id == "" || h.id == id) {
		p.setID(&h, id, first)
		_, title, _ = strings.Cut(title, id)
		title = strings.TrimLeft(title, " :.])-–—")
	}
	h.title = title
	item := p.item(h)
	if item == nil {
		addHeading := p.Heading
		if isMention {
			addHeading = p.MentionHeading
		}
		addHeading(title, level, first.number, last)
		p.Add(p.Unseen(strings.Join(h.written, " ")+" "+h.comments), first.number, last)
		return
	}
	p.levels = append(p.levels, level)
	p.open(item, h, last)
}

// titleID returns the traced ID with which a title starts, if any.
func (p *parser) titleID(title string) string {
	word, _, _ := strings.Cut(title, " ")
	if word = strings.Trim(word, "[]():."); word != "" && p.isID(word) {
		return word
	}
	return ""
}
