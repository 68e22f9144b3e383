package asciidoc

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/compose"
	"github.com/tracemark/tracemark/trace/internal/read/record"
)

var (
	fieldKey     = lazy.Regexp(`^\pL[\pL\pN_-]*(?: [\pL\pN_-]+){0,3}$`)
	revisionedID = lazy.Regexp(`^` + compose.RevisionedID + `$`)
)

// item returns the item that a header declares, or nil.
func (p *parser) item(h header) *record.Item {
	var item *record.Item
	at := slices.IndexFunc(h.named, func(a namedAttribute) bool { return a.Name == "oft-sid" && a.Value != "" })
	if at < 0 {
		at = slices.IndexFunc(h.named, func(a namedAttribute) bool { return a.Name == "oft-skipped" && a.Value != "" })
	}
	switch {
	case at >= 0:
		item = p.specItem(h, h.named[at])
	case slices.Contains(h.roles, "specitem") || (h.id == "" && h.value("oft-covers")+h.value("oft-depends") != ""):
		p.Fault(h.line, "this block has neither oft-sid nor oft-skipped", "give it one of the two")
	case h.id != "":
		item = &record.Item{ID: h.id, Line: h.idLine.number}
		if len(h.roles) > 0 {
			item.Kind = h.roles[0]
		}
		p.checkCondition(item.ID, item.Line, h.idLine.condition)
	}
	if item != nil {
		item.Title = cmp.Or(h.value("oft-title"), h.title, item.Title)
	}
	return item
}

// specItem starts the item that an oft-sid or an oft-skipped declares.
func (p *parser) specItem(h header, declaration namedAttribute) *record.Item {
	id, number := declaration.Value, declaration.Line
	item := compose.Revisioned(id, number)
	if declaration.Name == "oft-skipped" {
		id = h.value("oft-covers")
		item = compose.Forwarding(declaration.Value, id, number)
	}
	switch {
	case isUnresolved(item.ID):
		p.reportUnresolved(item.ID, number)
		return nil
	case !revisionedID().MatchString(id):
		p.Fault(number, fmt.Sprintf("%s needs one ID, and %q is not that", declaration.Name, id),
			"write type~name~revision")
		return nil
	case h.id != "" && h.id != item.ID:
		p.Fault(number, fmt.Sprintf("%s and %s name the same block", h.id, item.ID), "give each ID a block of its own")
	}
	p.checkCondition(item.ID, number, declaration.condition)
	return item
}

func (p *parser) checkCondition(what string, number, condition int) {
	if condition != 0 {
		p.Fault(number, fmt.Sprintf("%s depends on the condition at line %d", what, condition),
			"move it out of the condition")
	}
}

// open starts an item, with the named attributes of its header.
func (p *parser) open(item *record.Item, h header, lastLine int) {
	p.Open(item, h.line, lastLine)
	p.awaited = nil
	var others []string
	for _, attribute := range h.named {
		switch attribute.Name {
		case "oft-sid", "oft-skipped", "oft-title":
		case "oft-covers", "oft-depends", "oft-needs", "oft-tags", "oft-status":
			word := strings.TrimPrefix(attribute.Name, "oft-")
			p.checkValue(attribute.Field, attribute.condition)
			compose.SetKeyword(item, strings.ToUpper(word[:1])+word[1:], attribute.Value, attribute.Line)
		default:
			p.addAttribute(attribute)
			others = append(others, attribute.Name+"="+attribute.Value)
		}
	}
	if h.title != item.Title {
		p.Add(compose.Strong(h.title), h.line, lastLine)
	}
	slices.Sort(others)
	p.Add(p.Unseen(strings.Join(others, " ")), h.line, lastLine)
}

// addAttribute makes a field of a named attribute, unless it is one of AsciiDoc's own for layout.
func (p *parser) addAttribute(attribute namedAttribute) {
	switch attribute.Name {
	case "cols", "width", "height", "frame", "grid", "stripes", "align", "float", "format", "separator", "subs",
		"caption", "reftext", "start", "indent":
	default:
		p.addField(attribute.Name, attribute.Value, line{number: attribute.Line, condition: attribute.condition})
	}
}

// addField gives the open item, if there is one, a field whose value is written in AsciiDoc.
func (p *parser) addField(name, value string, at line) {
	item := p.Item()
	if item == nil {
		return
	}
	field := record.Field{Name: name, Value: p.plainValue(value, at.number), Line: at.number}
	p.checkValue(field, at.condition)
	item.Fields = append(item.Fields, field)
	p.awaited = nil
	if field.Value == "" {
		p.awaited = &item.Fields[len(item.Fields)-1]
	}
}

// checkValue reports a value that may name a link, and that the file alone does not settle.
func (p *parser) checkValue(field record.Field, condition int) {
	if condition != 0 && (p.holdsID(field.Value) || strings.HasPrefix(field.Name, "oft-")) {
		p.checkCondition(field.Name, field.Line, condition)
	}
	namesID := p.holdsID(field.Value)
	for entry := range strings.SplitSeq(field.Value, ", ") {
		if isUnresolved(entry) && (namesID || !strings.Contains(entry, " ")) {
			p.reportUnresolved(entry, field.Line)
		}
	}
}

func (p *parser) holdsID(text string) bool {
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,;()[]", r) })
	return slices.ContainsFunc(words, func(word string) bool {
		word = strings.TrimRight(word, ".:")
		return p.isID(word) || revisionedID().MatchString(word)
	})
}

// readFields finds the lines of a paragraph that have the form "Key: value".
func (p *parser) readFields(lines []line) {
	for i := 0; i < len(lines) && p.Item() != nil; i++ {
		name, value := p.cutField(lines[i], i == 0 || strings.HasSuffix(lines[i-1].text, " +"))
		if name == "" {
			continue
		}
		start := i
		for i+1 < len(lines) && p.goesOn(lines[i], lines[i+1]) {
			i++
		}
		if i > start {
			value += " " + verbatim(lines[start+1:i+1])
		}
		p.addField(name, strings.TrimSuffix(value, " +"), lines[start])
	}
}

// checkIndentedField reports a field of an item that names an ID, and that its indentation has made literal text.
func (p *parser) checkIndentedField(l line) {
	name, value := p.cutField(l, false)
	first, _, _ := strings.Cut(strings.TrimSpace(value), " ")
	if p.Item() != nil && startsUpper(name) && p.holdsID(first) {
		p.Fault(l.number, name+" is indented, so it is literal text and no field",
			"take the indentation away, or put an example between two lines of ----")
	}
}

// cutField parts a line into a key and its value. Where wrapping may have put
// the line's start, a word in lower case is a key only before an ID.
func (p *parser) cutField(l line, isFirst bool) (name, value string) {
	key, value, hasColon := strings.Cut(l.text, ":")
	if !hasColon {
		return "", ""
	}
	// The key may be in bold or italics, with its colon inside or outside.
	key, value = strings.Trim(key, "*_ \t"), strings.TrimLeft(value, "*_:")
	if !fieldKey().MatchString(key) || admonition().MatchString(l.text) || (value != "" && !isIndented(value)) {
		return "", ""
	}
	if !isFirst && !startsUpper(key) && !p.holdsID(p.plainValue(value, l.number)) {
		return "", ""
	}
	return key, value
}

// goesOn reports whether the value on a line runs into the next, as against a new sentence or field.
func (p *parser) goesOn(l, next line) bool {
	if name, _ := p.cutField(next, false); name != "" {
		return false
	}
	text := strings.TrimSpace(next.text)
	word, _, _ := strings.Cut(text, " ")
	return !strings.HasSuffix(l.text, " +") &&
		(strings.HasSuffix(l.text, ",") || strings.HasSuffix(l.text, ":") || !startsUpper(text) || p.holdsID(word))
}

func startsUpper(text string) bool { return strings.IndexFunc(text, unicode.IsUpper) == 0 }
