package asciidoc

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/compose"
	"github.com/tracemark/tracemark/trace/internal/read/record"
)

var (
	markedEntry = lazy.Regexp(`^\s*(-|\*{1,5}|•|\.{1,5}|\d+\.|<(?:\d+|\.)>)\s+(\S.*)$`)
	termEntry   = lazy.Regexp(`^\s*(\S.*?)(:{2,4}|;;)(?:\s+(.*))?$`)
)

// entry is the first line of a list entry. Only that of a description list has a term.
type entry struct{ marker, term, text string }

func readEntry(text string) (entry, bool) {
	if match := markedEntry().FindStringSubmatch(text); match != nil {
		if strings.ContainsAny(match[1][:1], "<0123456789") {
			return entry{marker: "1.", text: match[2]}, true
		}
		return entry{marker: match[1], text: match[2]}, true
	}
	if isUnseen(text) || (!strings.Contains(text, "::") && !strings.Contains(text, ";;")) {
		return entry{}, false
	}
	if match := termEntry().FindStringSubmatch(text); match != nil {
		return entry{match[2], match[1], match[3]}, true
	}
	return entry{}, false
}

// nextEntry looks for a list entry at the first line that is not blank.
func nextEntry(lines []line) (e entry, from []line, isEntry bool) {
	if from = skipBlank(lines); len(from) == 0 {
		return entry{}, nil, false
	}
	e, isEntry = readEntry(from[0].text)
	return e, from, isEntry
}

// list converts the entries that have the same marker as the first. Any other marker starts a list within an entry.
func (p *parser) list(lines []line) (markdown string, rest []line) {
	first, _ := readEntry(lines[0].text)
	field := p.awaited
	p.markers = append(p.markers, first.marker)
	var entries, values []string
	for {
		e, from, isEntry := nextEntry(lines)
		if !isEntry || e.marker != first.marker {
			break
		}
		if field != nil && e.term == "" {
			value := p.plainValue(e.text+"\n"+verbatim(from[1:p.paragraphEnd(from)]), from[0].number)
			p.checkValue(record.Field{Name: field.Name, Value: value, Line: from[0].number}, from[0].condition)
			values = append(values, value)
		}
		p.awaited = nil
		markdown, lines = p.entry(e, from)
		if markdown != "" {
			entries = append(entries, markdown)
		}
	}
	p.markers = p.markers[:len(p.markers)-1]
	if len(values) > 0 {
		p.fill(*field, strings.Join(values, ", "))
	}
	return strings.Join(entries, "\n"), lines
}

// fill gives a value to a field of the open item that had none.
func (p *parser) fill(field record.Field, value string) {
	fields := p.Item().Fields
	for i := range slices.Backward(fields) {
		if fields[i] == field {
			fields[i].Value = value
			return
		}
	}
}

func (p *parser) entry(e entry, lines []line) (markdown string, rest []line) {
	own, rest := p.cutEntryText(e, lines)
	var h header
	term := line{lines[0].number, e.term, lines[0].condition}
	if e.term == "" {
		p.takeAnchor(&h, &own[0])
	} else {
		p.takeAnchor(&h, &term)
	}
	item := p.item(h)
	if item != nil {
		p.open(item, h, h.line)
	}
	markdown = p.paragraph(own, e.term == "")
	if term.text != "" {
		p.checkText(term)
		name := p.inline(term.text, term.number).Plain
		markdown = strings.TrimSpace(compose.Strong(name+":") + " " + markdown)
		own = slices.DeleteFunc(own, func(l line) bool { return isUnseen(l.text) })
		p.addField(name, verbatim(own), term)
	}
	attached, rest := p.attached(rest)
	markdown = compose.Join(markdown, attached)
	if item != nil {
		p.Add(markdown, h.line, lastNumber(lines[:len(lines)-len(rest)]))
		p.Close()
		p.awaited = nil
		return "", rest
	}
	if strings.HasSuffix(e.marker, ".") {
		return compose.Entry("1. ", markdown), rest
	}
	return compose.Entry("- ", markdown), rest
}

// cutEntryText cuts off the paragraph of an entry. That of a term may start after blank lines.
func (p *parser) cutEntryText(e entry, lines []line) (own, rest []line) {
	first := line{lines[0].number, e.text, lines[0].condition}
	if below := skipBlank(lines[1:]); e.text == "" && len(below) > 0 {
		if p.paragraphEnd([]line{first, below[0]}) > 1 && !titleLine().MatchString(below[0].text) &&
			!blockTitle().MatchString(below[0].text) {
			first, lines = below[0], below
		}
	}
	end := p.paragraphEnd(lines)
	return append([]line{first}, lines[1:end]...), lines[end:]
}

// attached converts what else belongs to an entry: the blocks after a plus, and the lists within it.
func (p *parser) attached(lines []line) (markdown string, rest []line) {
	var blocks []string
	for len(lines) > 0 {
		e, from, isEntry := nextEntry(lines)
		switch {
		case lines[0].text == "+":
			markdown, lines = p.block(lines[1:])
		case isEntry && !slices.Contains(p.markers, e.marker):
			markdown, lines = p.block(from)
		default:
			return compose.Join(blocks...), lines
		}
		blocks = append(blocks, markdown)
	}
	return compose.Join(blocks...), nil
}
