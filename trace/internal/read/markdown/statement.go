package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/words"
)

var (
	opensBold = lazy.Regexp(`(?i)^(\d+(\.\d+)+\.?\s+|[^\pL\pN*_<]*)(\*\*|__|<b>|<strong>)`)
	// boldLead and plainLead match the Markdown before a statement's own text.
	boldLead  = lazy.Regexp(`(?i)^.*?(\*\*|__|<b>|<strong>).+?(\*\*|__|</b>|</strong>)(\]\([^)]*\))?\s*[:.–—-]?\s*`)
	plainLead = lazy.Regexp(`^[^\[]*\[\s*`)
)

// statementItem reads a bold ID that opens a list entry or a paragraph, and
// the bracketed form "**ID: [** text **]**".
func (d *document) statementItem(i int, open []*section) *section {
	l := &d.lines[i]
	if l.kind != textLine {
		return nil
	}
	lead := d.leadingID(l.Text)
	if lead.id == "" {
		return nil
	}
	bold := opensBold().MatchString(l.raw)
	bracketed := isBracketed(l, lead.rest, bold)
	if !bracketed && (!bold || !d.opensStatement(i, lead) || d.isTarget(l, open)) {
		return nil
	}
	s := d.newSection(lead.id, extract.Statement, l)
	statement := afterSeparator(lead.rest)
	prefix := boldLead
	if bracketed {
		statement = lead.rest[len(openBracket().FindString(lead.rest)):]
		if !bold {
			prefix = plainLead
		}
	}
	text := l.raw[len(prefix().FindString(l.raw)):]
	s.firstLine = &text
	s.Points = l.linked || relationName().MatchString(fieldAbove(l)) || (!bracketed && continuesSentence(lead.rest))
	d.titleStatement(s, i, statement, bracketed)
	d.setStatementEnd(s, l, bracketed)
	first := *l
	first.Text = statement
	s.body = append(s.body, &first)
	return s
}

// isTarget reports whether a list entry or a row gives a target of the open item's link field.
func (d *document) isTarget(l *line, open []*section) bool {
	return len(open) > 0 && d.linkAbove(l, open[len(open)-1]) != ""
}

// linkAbove returns the link that a line's list or table gives the targets of, or "".
// It is named by a blank field, or by a heading within the item.
func (d *document) linkAbove(l *line, s *section) string {
	if name := fieldAbove(l); name != "" && d.vocabulary.IsLink(name) {
		return name
	}
	if name := withoutNumber(l.intro); l.isBelowHeading && s.vocabulary.IsOwnLink(name) && !s.WholeFile {
		return name
	}
	return ""
}

func withoutNumber(heading string) string { return heading[len(sectionNumber().FindString(heading)):] }

// opensStatement rules out a bold mention that wrapping put at the start of a line.
func (d *document) opensStatement(i int, lead lineStart) bool {
	if d.lines[i].Break {
		return true
	}
	previous := d.lines[i-1].Text
	last, _ := utf8.DecodeLastRuneInString(previous)
	if isSeparated(lead.rest) && !strings.HasPrefix(lead.rest, ".") && !strings.HasPrefix(lead.rest, ",") {
		return last != ','
	}
	return lead.rest != "" && !continuesSentence(lead.rest) && !unicode.IsPunct(rune(lead.rest[0])) &&
		(last == '.' || opensBold().MatchString(d.lines[i-1].raw))
}

func isSeparated(rest string) bool {
	return afterSeparator(rest) != strings.TrimLeft(rest, "`*~])} ")
}

// continuesSentence reports whether the ID is the subject of prose: "**REQ-1** depends on this".
func continuesSentence(rest string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, " "))
	return unicode.IsLower(first) || first == ',' || first == '\''
}

// fieldAbove returns the name of the blank field, such as "Related:", whose value the line's list or table gives.
func fieldAbove(l *line) string {
	if !l.Bullet && l.kind != rowLine {
		return ""
	}
	if key, value, ok := marker.CutField(l.intro); ok && value == "" {
		return key
	}
	return ""
}

var relationName = lazy.Regexp(`(?i)relate|see|depend|refer|affect|trace|link`)

// setStatementEnd says where the item ends: with its list entry, or else before
// the next statement, heading or rule.
func (d *document) setStatementEnd(s *section, l *line, bracketed bool) {
	s.replaces = func(open *section) bool {
		return open.Form == extract.Statement && open.indent >= l.Indent
	}
	if l.Bullet {
		s.Group = l.group
		s.ends = endOfEntry(l)
		return
	}
	closed := bracketed && closesBracket(l.raw)
	s.ends = func(next *line) bool {
		// A heading that has lost its sign keeps the sub-headings that give its fields.
		if s.Tentative && next.kind == headingLine && d.isKnownField(next.Text) {
			return false
		}
		if next.kind == headingLine || next.kind == ruleLine || next.Indent < l.Indent ||
			(next.Bullet && next.Indent == l.Indent) {
			return true
		}
		if closed && next.Break && next.Indent == l.Indent && !marker.IsFieldLine(next.Text) {
			// A link that has lost its colon stays in the item, where it is reported.
			return len(d.vocabulary.Fields([]marker.Line{next.Line}).Faults) == 0
		}
		closed = closed || (bracketed && closesBracket(next.raw))
		return false
	}
}

// endOfEntry says where the item in a list entry ends. After a colon, it keeps
// the list, table or code that follows, even if that is not indented enough.
func endOfEntry(l *line) func(*line) bool {
	last := l
	keptGroup := 0
	return func(next *line) bool {
		outside := next.Indent < l.Indent || (next.Indent == l.Indent && next.Bullet)
		introduced := strings.HasSuffix(last.Text, ":") && next.kind != headingLine && next.Indent >= l.Indent-1 &&
			(next.kind == opaqueLine || (next.group != 0 && next.group != l.group))
		last = next
		if outside && introduced {
			keptGroup = next.group
			return false
		}
		return outside && (keptGroup == 0 || next.group != keptGroup)
	}
}

// titleStatement takes the title from the bold run if that holds more than the ID, else from the first sentence.
func (d *document) titleStatement(s *section, i int, statement string, bracketed bool) {
	if inBold := d.leadingID(d.lines[i].bold); !bracketed && inBold.id != "" && titleAfter(inBold.rest) != "" {
		s.Item.Title = strings.TrimRight(titleAfter(inBold.rest), ":.")
		return
	}
	if !bracketed && s.withoutTags(statement) == "" {
		statement = ""
	}
	statement = d.paragraphFrom(i, statement)
	if bracketed {
		statement, _, _ = strings.Cut(statement, "**]")
		statement = strings.TrimRight(statement, "]* ")
	}
	s.titleFrom(statement)
}

// paragraphFrom joins text with the lines that continue line i, up to a field or another item.
func (d *document) paragraphFrom(i int, text string) string {
	for _, next := range d.lines[i+1:] {
		if next.kind != textLine || next.Bullet || (next.Break && text != "") || len(text) > 4*titleLength ||
			d.startsKnownField(next.Text) || (opensBold().MatchString(next.raw) && d.leadingID(next.Text).id != "") ||
			(d.leadingID(d.lines[i].raw).id != "" && d.lines[i].bold == "" && isSeparated(d.leadingID(next.Text).rest) &&
				d.leadingID(next.Text).id != "") {
			break
		}
		text = strings.TrimSpace(text + " " + next.Text)
	}
	return text
}

// titleFrom titles an item that has no title by the first sentence of its text.
func (s *section) titleFrom(text string) {
	text = plain(text)
	if loc := sentenceEnd().FindStringIndex(text); loc != nil {
		text = text[:loc[0]+strings.IndexByte(text[loc[0]:], '.')+1]
	}
	s.Item.Title = words.Shorten(text, titleLength)
	s.Item.TitleFromText = true
}

const titleLength = 120

var sentenceEnd = lazy.Regexp(`[^.]{3}\. +\p{Lu}`)
