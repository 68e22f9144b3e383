package markdown

import (
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
)

// headingItem reads "## REQ-1 — Title". The item runs to the next heading of
// its own level or above, or to the next heading that declares an item.
func (d *document) headingItem(i int, open []*section) *section {
	l := &d.lines[i]
	if l.kind != headingLine {
		return nil
	}
	lead := d.leadingID(l.Text)
	if lead.id == "" || (len(open) == 1 && open[0].WholeFile && !open[0].Tentative && open[0].Item.ID == lead.id) {
		return nil
	}
	s := d.headedSection(lead.id, l)
	s.Item.Title = titleAfter(lead.rest)
	// In a title only a link with a target counts: "Origin: the early years" is a title.
	if strings.Contains(s.Item.Title, ":") {
		s.Citations = s.vocabulary.Fields([]marker.Line{{Number: l.Number, Text: lead.rest}}).Citations
	}
	s.addStatusTag(lead.rest)
	return s
}

func (d *document) headedSection(id string, l *line) *section {
	s := d.newSection(id, extract.Section, l)
	s.TextLine = l.lastLine + 1
	s.ends = func(next *line) bool { return next.kind == headingLine && next.level <= l.level }
	return s
}

// lineStart is the start of a line that may declare an item.
type lineStart struct {
	// id is set when the line starts with an ID that this repository can declare.
	id string
	// word is the first word after any section number, ID or not.
	word string
	rest string
}

var sectionNumber = lazy.Regexp(`^(\d+|[A-Z])(\.\d+)*[.)]?\s+`)

// leadingID looks past a section number, brackets and other signs for an ID.
func (d *document) leadingID(text string) lineStart {
	text = ident.SkipSigns(text)
	lead := d.cutID(text)
	// A section's number starts with a digit, or with one capital.
	startsWithLetters := len(text) > 1 && unicode.IsLetter(rune(text[0])) && unicode.IsLetter(rune(text[1]))
	if lead.id != "" || len(lead.word) > 12 || startsWithLetters {
		return lead
	}
	if number := sectionNumber().FindString(text); number != "" {
		return d.cutID(ident.SkipSigns(text[len(number):]))
	}
	return lead
}

func (d *document) cutID(text string) lineStart {
	id, rest := d.ids.Prefix(text)
	switch {
	case id == "":
	case d.vocabulary.StartsWithRange(text):
		return lineStart{}
	case ident.Ends(rest) || ident.JoinsTitle(rest):
		return lineStart{id: id, word: id, rest: rest}
	}
	word := ident.Word(text)
	return lineStart{word: word, rest: text[len(word):]}
}

const separators = ":.-–—―|·•/=,;_>→⇒"

// afterSeparator drops what closes the ID and parts it from the title, but not a sign that starts the title.
func afterSeparator(rest string) string {
	rest = strings.TrimLeft(rest, "`*~])}")
	attached := strings.TrimLeft(rest, separators)
	if attached != rest {
		return strings.TrimLeft(strings.TrimLeft(attached, "*]"), " ")
	}
	rest = strings.TrimLeft(rest, " \t")
	after := strings.TrimLeft(rest, separators)
	if after == "" || after[0] == ' ' || strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, "—") {
		return strings.TrimLeft(after, " ")
	}
	return rest
}

var headingAnchor = lazy.Regexp(`\s*\{#[^}]*\}$`)

func titleAfter(rest string) string {
	title := afterSeparator(rest)
	if strings.HasSuffix(title, "}") {
		title = headingAnchor().ReplaceAllString(title, "")
	}
	return plain(strings.TrimSuffix(title, "~~"))
}

// plain drops the backticks that lines keep, and evens out spaces.
func plain(text string) string {
	text = strings.ReplaceAll(text, "`", "")
	if strings.Contains(text, "  ") || strings.Contains(text, "\t") {
		return strings.Join(strings.Fields(text), " ")
	}
	return strings.TrimSpace(text)
}
