package markdown

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

// This file finds the words that stand as an ID would, and fit no pattern. The scan itself accounts for those that fit.

// noteUnreadID notes an ID that no pattern describes, where it stands as if declared and is not read.
func (d *document) noteUnreadID(id string, number int) {
	if d.traced {
		d.file.Words = append(d.file.Words, extract.Word{Target: extract.Target{ID: id}, Line: number, Leads: true})
	}
}

// noteNearID notes a word that stands where a declaration could, and fits no ID pattern.
func (d *document) noteNearID(word string, number int) {
	d.noteNear(extract.NearID{Word: word, Line: number})
}

func (d *document) noteNear(near extract.NearID) {
	if d.traced && near.Word != "" && !d.config.IsSurvey && !d.vocabulary.IDs().Matches(near.Word) {
		d.file.NearIDs = append(d.file.NearIDs, near)
	}
}

// noteNearIDs looks for an attempt to declare an item, in a line that surely declares none.
func (d *document) noteNearIDs(l *line) {
	if !d.traced || d.config.IsSurvey || (l.kind == rowLine && l.columns == nil) || d.isKnownField(fieldAbove(l)) {
		return
	}
	text, group := l.Text, 0
	if l.kind == rowLine {
		text = l.cells[l.laterID]
		if !isIDLabel(l.head[max(l.laterID, oneIf(l.isNumbered))].name) {
			group = l.group
		}
	}
	lead := d.leadingID(text)
	if lead.id != "" {
		return
	}
	text = ident.SkipSigns(text)
	slip := d.ids.Slip(text)
	// A row is plain text when its table's head is broken, and so is a heading without its space.
	standsOut := l.kind != textLine || l.bold != "" || l.hasLostSign() ||
		(!l.Bullet && strings.Contains(text, "~") && ident.SkipSigns(text[max(len(slip), len(lead.word)):]) == "")
	switch {
	case d.vocabulary.StartsWithRange(text):
	case standsOut && (slip != "" || ident.Resembles(lead.word) || d.spacedID(lead) != "" || isBlank(lead)):
		word := cmp.Or(d.spacedID(lead), lead.word)
		if isBlank(lead) {
			word += strings.Fields(lead.rest)[0]
		} else if !ident.Resembles(word) || strings.Contains(text, "~") {
			word = cmp.Or(slip, word)
		}
		d.noteNear(extract.NearID{Word: word, Line: l.Number, Group: group})
	case l.kind == headingLine:
		d.noteSlipsIn(text, l.Number)
	case l.Break && (slip != "" || (d.vocabulary.StartsLikeID(lead.word) && isSetOff(lead.rest))):
		d.noteNear(extract.NearID{Word: cmp.Or(slip, lead.word), Line: l.Number, Tentative: true})
	default:
		d.noteSlipsIn(d.labelledValue(l), l.Number)
	}
}

// isBlank reports whether a line starts with a prefix whose number is left open, as "SRS-???" does.
func isBlank(lead lineStart) bool {
	return lead.word != "" && len(lead.rest) > 1 && lead.rest[0] == '-' && strings.IndexByte("?#_<", lead.rest[1]) >= 0
}

// noteSlipsIn notes the words of a title or a name that are one slip away from an ID, or have only an ID's prefix.
func (d *document) noteSlipsIn(text string, number int) {
	for text = ident.SkipSigns(text); text != ""; text = ident.SkipSigns(text[len(ident.Word(text)):]) {
		word := d.ids.Slip(text)
		if first := ident.Word(text); word == "" && d.vocabulary.StartsLikeID(first) && !isNumbered(first) {
			word = first
		}
		if word != "" && !d.vocabulary.StartsWithRange(text) {
			d.noteNear(extract.NearID{Word: word, Line: number, Tentative: true})
		}
	}
}

func isNumbered(word string) bool { return strings.ContainsAny(word, "0123456789") }

// spacedID returns what may be an ID typed with spaces, such as "REQ SVC 7": words in capitals, then a number.
func (d *document) spacedID(lead lineStart) string {
	const mostWords = 4
	parts := []string{lead.word}
	rest := lead.rest
	for word := lead.word; word != "" && !isNumbered(word) && len(parts) < mostWords; {
		if word != strings.ToUpper(word) && (d.kiro == nil || len(parts) > 1) {
			break
		}
		rest = strings.TrimLeft(rest, " -_")
		word = ident.Word(rest)
		parts = append(parts, word)
		rest = rest[len(word):]
		if isNumbered(word) {
			return strings.Join(parts, " ")
		}
	}
	return ""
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

var onlyMust = lazy.Regexp(`(?i)\b(must|should)\b`)

// noteUntyped looks for a requirement whose ID fits no type, in a line that declares nothing.
func (d *document) noteUntyped(i int) {
	l := &d.lines[i]
	if d.config.IsSurvey {
		return
	}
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
		if l.kind != headingLine || next.kind == headingLine || d.labelledID(&next) != "" || extract.Demands(text) {
			break
		}
		text = next.Text
	}
	saysShall := extract.Demands(onlyMust().ReplaceAllString(text, ""))
	if saysShall || strings.Contains(strings.ToLower(text), "must") {
		d.file.Untyped = append(
			d.file.Untyped,
			extract.UntypedRequirement{ID: word, Line: l.Number, SaysShall: saysShall},
		)
	}
}
