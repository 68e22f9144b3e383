package rst

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/compose"
	"github.com/tracemark/tracemark/trace/internal/read/record"
)

var (
	revisionedID = lazy.Regexp(compose.RevisionedID)
	leadingID    = lazy.Regexp("^`?(" + compose.RevisionedID + ")`?(?: +|$)")
	keywordLine  = lazy.Regexp(`^(Covers|Depends|Needs|Status|Tags|Description|Rationale|Comment): *(.*)$`)
	forwarding   = lazy.Regexp("^(?:[-*+] +)?`{0,2}" + `(\pL+) *--> *(\pL+(?: *, *\pL+)*) *: *(` +
		compose.RevisionedID + ")`{0,2}$")
	onOrOff = lazy.Regexp(`\boft:(on|off)\b`)
)

// openFastTrace is the state of OpenFastTrace's notation, in which an item runs to the next title or ID.
type openFastTrace struct {
	isOff bool
	// keyword is the one whose list of values is open.
	keyword string
}

func (o *openFastTrace) obeySwitch(comment string) {
	for _, match := range onOrOff().FindAllStringSubmatch(comment, -1) {
		o.isOff = match[1] == "off"
	}
}

func (p *parser) endOpenFastTraceItem() {
	p.oft.keyword = ""
	if p.Item() != nil {
		p.Close()
	}
}

// cutID returns the ID that starts a line, and the text after it.
func cutID(text string) (id, rest string) {
	match := leadingID().FindStringSubmatch(text)
	if match == nil {
		return "", text
	}
	return match[1], text[len(match[0]):]
}

// interrupts reports whether a line ends the paragraph above it, since the notation goes by lines.
func (p *parser) interrupts(l line) bool {
	if p.oft.isOff || p.IsNested() {
		return false
	}
	id, rest := cutID(l.text)
	return (id != "" && rest == "") || forwarding().MatchString(l.text) ||
		(p.Item() != nil && keywordLine().MatchString(l.text))
}

// titledItem opens an item if its ID follows a title. A link target may stand between the two.
func (p *parser) titledItem(title string, titleLine int, lines []line) (rest []line, isItem bool) {
	lines = skipBlank(lines)
	for len(lines) > 0 && strings.HasPrefix(lines[0].text, ".. _") && strings.HasSuffix(lines[0].text, ":") {
		lines = skipBlank(lines[1:])
	}
	if len(lines) == 0 || p.oft.isOff {
		return nil, false
	}
	first := lines[0]
	id, text := cutID(first.text)
	if id == "" {
		return nil, false
	}
	item := compose.Revisioned(id, first.number)
	item.Title = title
	p.Open(item, titleLine, first.number)
	p.Add(p.inline(text, first.number).Markdown, first.number, first.number)
	return lines[1:], true
}

// readOpenFastTrace reads the first line if it belongs to the notation.
func (p *parser) readOpenFastTrace(lines []line, margin int) (rest []line, isRead bool) {
	first := lines[0]
	if p.oft.isOff {
		return nil, false
	}
	if match := forwarding().FindStringSubmatch(first.text); match != nil {
		p.endOpenFastTraceItem()
		item := compose.Forwarding(match[1], match[3], first.number)
		compose.SetKeyword(item, "Covers", match[3], first.number)
		compose.SetKeyword(item, "Needs", match[2], first.number)
		p.Open(item, first.number, first.number)
		p.Close()
		return lines[1:], true
	}
	if id, text := cutID(first.text); id != "" && text == "" && first.indent == margin {
		p.endOpenFastTraceItem()
		p.Open(compose.Revisioned(id, first.number), first.number, first.number)
		return lines[1:], true
	}
	if match := keywordLine().FindStringSubmatch(first.text); match != nil && p.Item() != nil {
		return p.keyword(match[1], match[2], lines), true
	}
	if p.oft.keyword != "" && bullet().MatchString(first.text) {
		return p.values(lines), true
	}
	return nil, false
}

// keyword reads a line that starts with one, and the value after it.
func (p *parser) keyword(keyword, value string, lines []line) []line {
	number := lines[0].number
	lines[0].text = value
	p.oft.keyword = ""
	markdown, rest := "", lines[1:]
	switch {
	case keyword == "Description" || keyword == "Rationale" || keyword == "Comment":
		if value != "" {
			markdown, rest = p.paragraph(lines)
		}
		markdown = compose.Join(compose.Strong(keyword+":"), markdown)
	case value == "":
		p.oft.keyword = keyword
	default:
		end := 1
		for end < len(lines) && strings.HasSuffix(lines[end-1].text, ",") {
			end++
		}
		var values []line
		for entry := range strings.SplitSeq(strings.TrimRight(verbatim(lines[:end]), ",\n"), ",") {
			values = append(values, line{number: number, text: compose.Squeeze(entry)})
		}
		p.setValues(keyword, values)
		rest = lines[end:]
	}
	p.Add(markdown, number, lastNumber(lines[:len(lines)-len(rest)]))
	return rest
}

// values reads the list below a keyword.
func (p *parser) values(lines []line) []line {
	var values []line
	for len(lines) > 0 && bullet().MatchString(lines[0].text) && !forwarding().MatchString(lines[0].text) {
		end := 1
		for end < len(lines) && lines[end].indent > lines[0].indent && !bullet().MatchString(lines[end].text) {
			end++
		}
		text := bullet().ReplaceAllString(compose.Squeeze(verbatim(lines[:end])), "")
		values = append(values, line{number: lines[0].number, text: text})
		p.Add("", lines[0].number, lines[end-1].number)
		lines = skipBlank(lines[end:])
	}
	p.setValues(p.oft.keyword, values)
	if p.oft.keyword == "Tags" || p.oft.keyword == "Status" {
		p.oft.keyword = ""
	}
	return lines
}

func (p *parser) setValues(keyword string, values []line) {
	var words []string
	for _, value := range values {
		if keyword == "Covers" || keyword == "Depends" {
			p.setLink(p.Item(), keyword, value)
		} else {
			words = append(words, strings.Trim(value.text, "`"))
		}
	}
	if len(words) > 0 {
		compose.SetKeyword(p.Item(), keyword, strings.Join(words, ","), values[0].number)
	}
}

// setLink reads an entry that names one ID. If it says more than that, it is text of the item too.
func (p *parser) setLink(item *record.Item, keyword string, entry line) {
	ids := slices.Compact(revisionedID().FindAllString(entry.text, -1))
	if len(ids) == 1 {
		compose.SetKeyword(item, keyword, ids[0], entry.number)
	} else {
		p.Fault(entry.number, "this entry of "+keyword+" does not name exactly one ID",
			"write one type~name~revision in each entry")
	}
	if len(ids) != 1 || strings.Trim(entry.text, "`_ ") != ids[0] {
		p.Add(compose.Entry("- ", p.inline(entry.text, entry.number).Markdown), entry.number, entry.number)
	}
}
