package markdown

import (
	"strings"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
)

// This file finds what looks like a declaration and was not read as one.

func (d *document) addStray(stray extract.Stray) {
	if d.traced && (stray.Valid || !d.vocabulary.IDs().Matches(stray.Word)) {
		d.file.Strays = append(d.file.Strays, stray)
	}
}

var rowNumber = lazy.Regexp(`^\|\s*\d+[\s|]+`)

// noteStray looks at a line that declares nothing.
func (d *document) noteStray(l *line) {
	text := l.Text
	if l.kind == rowLine {
		text = l.cells[0]
	}
	if !d.traced || (text == "" && l.kind != rowLine) {
		return
	}
	// A row is plain text when its table's head is broken.
	isRow := l.kind == textLine && strings.HasPrefix(text, "|")
	if isRow {
		text = rowNumber().ReplaceAllString(text, "")
	}
	lead := d.leadingID(text)
	prominent := l.kind != textLine || isRow || strings.HasPrefix(l.raw, "#") || l.bold != "" ||
		(strings.Contains(lead.word, "~") && withoutSigns(lead.rest) == "" && !l.Bullet)
	opensText := l.Break && withoutSigns(lead.rest) != "" && !continuesSentence(strings.TrimLeft(lead.rest, "`*])"))
	switch labelled := d.labelledID(l); {
	case introducedAs(l) != "" && d.isKnownField(introducedAs(l)):
	case lead.id != "" && (prominent || opensText):
		d.addStray(extract.Stray{Word: lead.id, Line: l.Number, Valid: true})
	case labelled != "":
		d.addStray(extract.Stray{Word: labelled, Line: l.Number, Valid: true})
	case !l.Bullet && strings.Contains(text, "~") && d.ids.Slip(withoutSigns(text)) == strings.Trim(text, "`"):
		d.addStray(extract.Stray{Word: strings.Trim(text, "`"), Line: l.Number})
	case lead.id != "" || lead.word == "" || !prominent || (l.kind == rowLine && l.columns == nil):
	case l.kind == headingLine && d.ids.First(text) != "":
		d.addStray(extract.Stray{Word: d.ids.First(text), Line: l.Number, Valid: true})
	case d.spacedID(lead) != "":
		d.addStray(extract.Stray{Word: d.spacedID(lead), Line: l.Number})
	case ident.Resembles(lead.word):
		d.addStray(extract.Stray{Word: lead.word, Line: l.Number})
	case d.ids.Slip(withoutSigns(text)) != "":
		d.addStray(extract.Stray{Word: d.ids.Slip(withoutSigns(text)), Line: l.Number})
	}
}

// spacedID returns what may be an ID typed with spaces, such as "REQ SVC 7": a few words in capitals, then one with a number.
func (d *document) spacedID(lead leadIn) string {
	const mostWords = 4
	hasNumber := func(word string) bool { return strings.ContainsAny(word, "0123456789") }
	parts, rest := []string{lead.word}, lead.rest
	for word := lead.word; word != "" && !hasNumber(word) && len(parts) < mostWords; {
		if word != strings.ToUpper(word) && (d.kiro == nil || len(parts) > 1) {
			break
		}
		rest = strings.TrimLeft(rest, " -_")
		word = ident.Word(rest)
		parts, rest = append(parts, word), rest[len(word):]
		if hasNumber(word) {
			return strings.Join(parts, " ")
		}
	}
	return ""
}

var boldBracket = lazy.Regexp(`\*\*\[([^\]]+)\]\*\*`)

// labelledID returns an ID that a line marks out as naming something: as the
// value of "ID", after a row's number, in the bold words that open it, or in bold brackets.
func (d *document) labelledID(l *line) string {
	key, value, _ := marker.CutField(l.Text)
	if l.kind == rowLine && len(l.cells) > 1 {
		key, value = l.cells[0], l.cells[1]
	}
	switch {
	case len(key) < 20 && (strings.HasSuffix(" "+strings.ToLower(key), " id") || strings.EqualFold(key, "uid")):
		return d.leadingID(value).id
	case l.kind == rowLine && rowNumber().MatchString(l.raw):
		return d.cutID(withoutSigns(rowNumber().ReplaceAllString(l.raw, ""))).id
	case l.bold != "" && !d.isKnownField(key):
		return d.ids.First(l.bold)
	case strings.Contains(l.raw, "**["):
		return d.ids.First(boldBracket().FindString(l.raw))
	}
	return ""
}

// Strays finds the IDs that open a line in a document of another format, which is not read.
func (e *Extractor) Strays(text string) []extract.Stray {
	var strays []extract.Stray
	for i, line := range strings.Split(text, "\n") {
		if id, _, found := e.ids.Cut(withoutSigns(ident.Clean(line))); found {
			strays = append(strays, extract.Stray{Word: id, Line: i + 1, Valid: true})
		}
	}
	return strays
}

// checkEncoding reports bytes that are not UTF-8 in an item, or on a line where they may have spoilt an ID.
func (d *document) checkEncoding(original string) {
	if utf8.ValidString(original) {
		return
	}
	number, reported := 0, map[string]bool{}
	for text := range strings.Lines(original) {
		number++
		if utf8.ValidString(text) {
			continue
		}
		id := d.itemAt(number)
		if !reported[id] && (id != "" || (d.traced && d.vocabulary.MayCite(text))) {
			reported[id] = true
			d.report(codes.InvalidUTF8, number, id,
				finding.KeyNotUTF8.Say("this line is not valid UTF-8, so its text cannot be trusted"),
				"save the file as UTF-8; it is probably in a Windows or Latin-1 encoding")
		}
	}
}

func (d *document) itemAt(number int) string {
	id := ""
	for i := range d.file.Declarations {
		if item := &d.file.Declarations[i].Item; item.FirstLine <= number && number <= item.LastLine {
			id = item.ID
		}
	}
	return id
}
