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

// noteUnreadID notes an ID that stands where a declaration could, in a form that is not read.
func (d *document) noteUnreadID(id string, number int) {
	if d.traced {
		d.file.Unread = append(d.file.Unread, extract.UnreadDeclaration{Word: id, Line: number, IsID: true})
	}
}

// noteNearID notes a word that stands where a declaration could, and fits no ID pattern.
func (d *document) noteNearID(word string, number int) {
	if d.traced && !d.vocabulary.IDs().Matches(word) {
		d.file.Unread = append(d.file.Unread, extract.UnreadDeclaration{Word: word, Line: number})
	}
}

var rowNumber = lazy.Regexp(`^\|\s*\d+[\s|]+`)

// noteUnread looks for an attempt to declare an item, in a line that declares nothing.
func (d *document) noteUnread(l *line) {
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
		(strings.Contains(lead.word, "~") && ident.SkipSigns(lead.rest) == "" && !l.Bullet)
	opensText := l.Break && ident.SkipSigns(lead.rest) != "" && !continuesSentence(strings.TrimLeft(lead.rest, "`*])"))
	labelled := d.labelledID(l)
	switch {
	case fieldAbove(l) != "" && d.isKnownField(fieldAbove(l)):
	case lead.id != "" && (prominent || opensText):
		d.noteUnreadID(lead.id, l.Number)
	case labelled != "":
		d.noteUnreadID(labelled, l.Number)
	case !l.Bullet && strings.Contains(text, "~") && d.ids.Slip(ident.SkipSigns(text)) == strings.Trim(text, "`"):
		d.noteNearID(strings.Trim(text, "`"), l.Number)
	case lead.id != "" || lead.word == "" || !prominent || (l.kind == rowLine && l.columns == nil):
	case l.kind == headingLine && d.ids.First(text) != "":
		d.noteUnreadID(d.ids.First(text), l.Number)
	case d.spacedID(lead) != "":
		d.noteNearID(d.spacedID(lead), l.Number)
	case ident.Resembles(lead.word):
		d.noteNearID(lead.word, l.Number)
	case d.ids.Slip(ident.SkipSigns(text)) != "":
		d.noteNearID(d.ids.Slip(ident.SkipSigns(text)), l.Number)
	}
}

// spacedID returns what may be an ID typed with spaces, such as "REQ SVC 7": words in capitals, then a number.
func (d *document) spacedID(lead lineStart) string {
	const mostWords = 4
	hasNumber := func(word string) bool { return strings.ContainsAny(word, "0123456789") }
	parts := []string{lead.word}
	rest := lead.rest
	for word := lead.word; word != "" && !hasNumber(word) && len(parts) < mostWords; {
		if word != strings.ToUpper(word) && (d.kiro == nil || len(parts) > 1) {
			break
		}
		rest = strings.TrimLeft(rest, " -_")
		word = ident.Word(rest)
		parts = append(parts, word)
		rest = rest[len(word):]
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
		return d.cutID(ident.SkipSigns(rowNumber().ReplaceAllString(l.raw, ""))).id
	case l.bold != "" && !d.isKnownField(key):
		return d.ids.First(l.bold)
	case strings.Contains(l.raw, "**["):
		return d.ids.First(boldBracket().FindString(l.raw))
	}
	return ""
}

// UnreadIn finds the IDs that open a line in a document of another format, which is not read.
func (e *Extractor) UnreadIn(text string) []extract.UnreadDeclaration {
	var strays []extract.UnreadDeclaration
	for i, line := range strings.Split(text, "\n") {
		if id, _, found := e.ids.Cut(ident.SkipSigns(ident.Clean(line))); found {
			strays = append(strays, extract.UnreadDeclaration{Word: id, Line: i + 1, IsID: true})
		}
	}
	return strays
}

// checkEncoding reports bytes that are not UTF-8 in an item, or on a line where they may have spoilt an ID.
func (d *document) checkEncoding(original string) {
	if utf8.ValidString(original) {
		return
	}
	number := 0
	reported := map[string]bool{}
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

var shallOrMust = lazy.Regexp(`(?i)\b(shall|must)\b`)

// noteUntyped looks for a requirement whose ID fits no type, in a line that declares nothing.
func (d *document) noteUntyped(i int) {
	l := &d.lines[i]
	var word string
	switch l.kind {
	case headingLine:
		word = d.leadingID(l.Text).word
	case rowLine:
		word = ident.Word(ident.SkipSigns(l.cells[0]))
	default:
		word = ident.Word(ident.SkipSigns(l.bold))
	}
	if !strings.ContainsAny(word, "0123456789") || !ident.Resembles(word) || d.vocabulary.IDs().Matches(word) {
		return
	}
	text := l.raw
	for _, next := range d.lines[i+1:] {
		if l.kind != headingLine || next.kind == headingLine || shallOrMust().MatchString(text) {
			break
		}
		text = next.Text
	}
	if verb := shallOrMust().FindString(text); verb != "" {
		found := extract.UntypedRequirement{ID: word, Line: l.Number, SaysShall: strings.EqualFold(verb, "shall")}
		d.file.Untyped = append(d.file.Untyped, found)
	}
}
