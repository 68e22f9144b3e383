package asciidoc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/record"
)

var (
	anchorLine    = lazy.Regexp(`^\[\[([^\[\],\s]+)(?:,[^\[\]]*)?\]\]$`)
	attributeLine = lazy.Regexp(`^\[(?:[\pL\pN_.#%{,"'].*)?\]$`)
	blockTitle    = lazy.Regexp(`^\.\.?[^\s.]`)
	// listedAttribute holds a name, if there is one, and a value in double quotes, single quotes or none.
	listedAttribute = lazy.Regexp(
		`^\s*(?:([\pL\pN_][\pL\pN_.-]*)\s*=\s*)?(?:"((?:\\.|[^"\\])*)"|'([^']*)'|([^,]*))\s*,?`)
	shorthand = lazy.Regexp(`[#.%]?[^#.%]+`)
)

// header is what the lines above a block say of it.
type header struct {
	// line is the first of them that is no comment, or 0.
	line int
	// id is empty unless it is traced.
	id string
	// idLine is where the ID is written.
	idLine line
	// title is plain text.
	style, language, title string
	roles, options         []string
	named                  []namedAttribute
	// written holds the lines in brackets, and comments the other lines that a renderer does not show.
	written  []string
	comments string
}

type namedAttribute struct {
	record.Field
	condition int
}

func (h header) value(name string) string {
	for _, attribute := range slices.Backward(h.named) {
		if attribute.Name == name {
			return attribute.Value
		}
	}
	return ""
}

func isHeaderLine(text string) bool {
	return anchorLine().MatchString(text) || attributeLine().MatchString(text)
}

// cutHeader reads the lines above a block. Blank lines do not part them from it.
func (p *parser) cutHeader(lines []line) (h header, rest []line) {
	var comments []string
	for len(lines) > 0 {
		first, count := lines[0], 1
		switch {
		case first.text == "" && h.line != 0:
		case isUnseen(first.text):
			comments = append(comments, first.text)
		case isCommentDelimiter(first.text):
			_, count = p.cutDelimited(lines)
			comments = append(comments, verbatim(lines[:count]))
		case attributeEntry().MatchString(first.text):
			count = p.define(lines)
			comments = append(comments, verbatim(lines[:count]))
		case !p.readHeaderLine(&h, first):
			h.comments = strings.Join(comments, " ")
			return h, lines
		case h.line == 0:
			h.line = first.number
		}
		lines = lines[count:]
	}
	h.comments = strings.Join(comments, " ")
	return h, nil
}

func (p *parser) readHeaderLine(h *header, l line) bool {
	if blockTitle().MatchString(l.text) {
		h.title = p.inline(l.text[1:], l.number).Plain
		return true
	}
	if !isHeaderLine(l.text) {
		return false
	}
	h.written = append(h.written, l.text)
	if match := anchorLine().FindStringSubmatch(l.text); match != nil {
		p.setID(h, p.substitute(match[1], l.number), l)
	} else {
		p.readAttributes(h, p.substitute(l.text[1:len(l.text)-1], l.number), l)
	}
	return true
}

func (p *parser) readAttributes(h *header, list string, l line) {
	for position := 0; list != ""; position++ {
		match := listedAttribute().FindStringSubmatch(list)
		list = list[len(match[0]):]
		name := match[1]
		value := strings.TrimSpace(strings.ReplaceAll(match[2], `\"`, `"`) + match[3] + match[4])
		switch {
		case name == "id":
			p.setID(h, value, l)
		case name == "role":
			h.roles = append(h.roles, strings.Fields(value)...)
		case name == "options" || name == "opts":
			h.options = append(h.options, strings.Split(strings.ReplaceAll(value, " ", ""), ",")...)
		case name != "":
			field := record.Field{Name: name, Value: value, Line: l.number}
			h.named = append(h.named, namedAttribute{field, l.condition})
		case position == 0:
			p.readShorthand(h, value, l)
		case position == 1:
			h.language = value
		case p.holdsID(value):
			p.Fault(l.number, fmt.Sprintf("%s is the value of no attribute", value), "put a list of IDs in quotes")
		}
	}
	if len(h.named) > 0 && p.holdsID(h.language) {
		p.Fault(l.number, fmt.Sprintf("%s is the value of no attribute", h.language), "put a list of IDs in quotes")
	}
}

// readShorthand reads "style#id.role%option".
func (p *parser) readShorthand(h *header, text string, l line) {
	if id, isAnchor := strings.CutPrefix(text, "#"); isAnchor && strings.Contains(id, ".") && p.isID(id) {
		// Asciidoctor would take the end of this ID for a role.
		p.setID(h, id, l)
		return
	}
	for _, piece := range shorthand().FindAllString(text, -1) {
		switch piece[0] {
		case '#':
			p.setID(h, piece[1:], l)
		case '.':
			h.roles = append(h.roles, piece[1:])
		case '%':
			h.options = append(h.options, piece[1:])
		default:
			h.style = piece
		}
	}
}

// setID gives a block an ID, unless it has a traced one.
func (p *parser) setID(h *header, id string, l line) {
	if h.line == 0 {
		h.line = l.number
	}
	switch {
	case isUnresolved(id):
		p.reportUnresolved(id, l.number)
	case id == "" || id == h.id || !p.isID(id):
	case h.id != "":
		p.Fault(l.number, fmt.Sprintf("%s and %s name the same block", h.id, id), "give each ID a block of its own")
	default:
		h.id, h.idLine = id, l
	}
}
