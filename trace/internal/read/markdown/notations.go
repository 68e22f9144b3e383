package markdown

import (
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/words"
)

// This file reads the notations of tracey and OpenSpec.

// definition matches tracey's r[name.part+2], with any attributes such as status=draft after the ID.
var definition = lazy.Regexp(`^([a-z][a-z0-9]*)\[([^\]\s]+)((?: +\w+=[^\]\s]+)*)\](?:\s+|$)`)

// traceyItem reads a definition that opens a paragraph or a block quote, which is then the item.
func (d *document) traceyItem(i int, _ []*section) *section {
	l := &d.lines[i]
	text := l.raw
	if l.kind == headingLine {
		text = l.Text
	}
	if d.tracey == nil || (l.kind != textLine && l.kind != headingLine) || !strings.Contains(text, "]") {
		return nil
	}
	match := definition().FindStringSubmatch(text)
	if match == nil {
		return nil
	}
	// A definition on a line of its own, or one that opens a list entry or a heading, is meant as one too.
	isInPlace := l.Break && l.Indent == 0 && l.kind == textLine
	if !marker.IsTraceyID(match[2]) || !isInPlace {
		if isInPlace || match[0] == text || (l.Break && strings.Contains(match[2], ".")) {
			d.noteUnreadID(match[2], l.Number)
		}
		return nil
	}
	s := d.newSection(match[2], extract.Statement, l)
	d.setType(s, d.tracey.Name)
	s.Prefix = match[1]
	s.Item.Key = ident.Stable(s.Item.ID)
	for attribute := range strings.FieldsSeq(match[3]) {
		name, value, _ := strings.Cut(attribute, "=")
		s.Item.Fields = append(s.Item.Fields, trace.Field{Name: name, Value: value, Line: l.Number})
	}
	text = text[len(match[0]):]
	s.firstLine = &text
	s.titleFrom(d.paragraphFrom(i, text))
	s.replaces = func(open *section) bool { return open.Form == extract.Statement }
	s.ends = func(next *line) bool { return next.quote != l.quote || (l.quote == 0 && next.Break) }
	return s
}

// requirementLevel is that of the heading of a requirement in OpenSpec.
const requirementLevel = 3

// openSpecItem reads "### Requirement: Session expiry", which declares session-expiry. Its scenarios are its text.
func (d *document) openSpecItem(i int, open []*section) *section {
	l := &d.lines[i]
	if d.openSpec == nil || l.kind != headingLine {
		return nil
	}
	label, name, _ := strings.Cut(l.Text, ":")
	slug := strings.Join(
		strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !ident.IsWordRune(r) }),
		"-",
	)
	if !words.Same(label, "Requirement") || slug == "" {
		// A scenario always belongs to a requirement.
		first := strings.ToLower(ident.Leading(l.Text, unicode.IsLetter))
		isSlip := l.level == requirementLevel && (first == "requirement" || words.IsTypo(first, "requirement"))
		if isSlip || (words.Same(label, "Scenario") && len(open) == 0) {
			d.noteNearID("Requirement", l.Number)
		}
		return nil
	}
	s := d.headedSection(slug, l)
	d.setType(s, d.openSpec.Name)
	s.Item.Title = plain(name)
	return s
}
