package markdown

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
)

// This file reads an item's status, and decides whether that withdraws it.

const (
	withdrawnWords = `(withdrawn|deleted|obsolete)`
	statusWords    = `(draft|proposed|planned|open|approved|accepted|active|baselined|implemented|verified|done|` +
		`deferred|superseded|deprecated|rejected|withdrawn|deleted|obsolete)`
)

var (
	leadingTag = lazy.Regexp("^(?:`([^`]*)`|(\\[[^\\]]*\\]))\\s*")
	onlyTags   = lazy.Regexp("^(`[^`]*`\\s*)+$")
	statusWord = lazy.Regexp(`(?i)^` + statusWords + `$`)
	// statusTag matches a status in a title, in brackets or in a code span.
	statusTag = lazy.Regexp("(?i)[(\\[`]" + statusWords + "[)\\]`]")

	withdrawnStatus = lazy.Regexp(`(?i)^[^\w~]*` + withdrawnWords + `\b`)
	// ownKeys matches the keys under which front matter keeps an item's own fields.
	ownKeys = lazy.Regexp(`(?i)^(meta|metadata|attributes|fields|properties|extra|params)$`)
	// anotherStatus matches a value that offers a choice, asks, or goes on to a later status.
	anotherStatus = lazy.Regexp(`(?i)\?|(\bor|[/|,;→>])\s*` + statusWords + `\W*$|\b(reinstated|restored)\b`)
	// A title is marked by the word alone, set apart or in brackets: "Deleted records are purged" is in force.
	withdrawnTitle = lazy.Regexp(`(?i)^\W*` + withdrawnWords + `\W*$|[(\[]` + withdrawnWords + `[)\]]|^` +
		withdrawnWords + `( ?[:.]| [-–—]) |\s[-–—] ` + withdrawnWords + `$`)
)

// withoutTags makes fields of the tags that follow an item's ID, as in "`[SIM]` `DRAFT`", and returns the text after
// them.
func (s *section) withoutTags(text string) string {
	standAlone := onlyTags().MatchString(text)
	for {
		match := leadingTag().FindStringSubmatch(text)
		if match == nil {
			return text
		}
		tag := match[1] + match[2]
		value := strings.Trim(tag, "[]")
		switch {
		case strings.IndexFunc(text[len(match[0]):], unicode.IsLower) == 0 && statusWord().MatchString(value):
			// It is the subject of the sentence.
			return text
		case statusWord().MatchString(value), standAlone && value == tag:
			s.addTag("Status", value)
		case match[1] != "" && value != tag:
			s.addTag("Tags", value)
		default:
			return text
		}
		text = text[len(match[0]):]
	}
}

// addStatusTag makes a field of a status in a heading, as in "REQ-1 Stop [draft]".
func (s *section) addStatusTag(title string) {
	if !strings.ContainsAny(title, "([`") {
		return
	}
	// A word in a code span is a status only at an end of the title.
	match := statusTag().FindStringSubmatch(title)
	if match != nil && (match[0][0] != '`' || strings.HasPrefix(afterSeparator(title), match[0])) {
		s.addTag("Status", match[1])
	}
}

func (s *section) addTag(name, value string) {
	s.Item.Fields = append(s.Item.Fields, trace.Field{Name: name, Value: value, Line: s.Item.Line, InText: true})
}

// isWithdrawn reports whether an item says of itself that it is withdrawn, and nowhere that it is not.
func (d *document) isWithdrawn(s *section) bool {
	lower := strings.ToLower(s.Item.Title)
	mayBeMarked := strings.Contains(lower, "withdrawn") || strings.Contains(lower, "deleted") ||
		strings.Contains(lower, "obsolete")
	withdrawn := mayBeMarked && withdrawnTitle().MatchString(s.Item.Title)
	for _, field := range s.Item.Fields {
		isStatus := strings.EqualFold(field.Name, "status") || strings.EqualFold(field.Name, "state")
		isForeign := field.Under != "" && field.Under != s.idUnder && !ownKeys().MatchString(field.Under)
		if !isStatus || field.Value == "" || isForeign || d.isContent(s, field.Line) {
			continue
		}
		// OpenFastTrace's word for it is "rejected".
		isRejected := s.Item.Key != "" && strings.EqualFold(field.Value, "rejected")
		if !isRejected && (!withdrawnStatus().MatchString(field.Value) || anotherStatus().MatchString(field.Value)) {
			return false
		}
		withdrawn = true
	}
	return withdrawn
}

// isContent reports whether a field on some line belongs to what an item describes, such as a message, and not to the
// item.
func (d *document) isContent(s *section, number int) bool {
	at := slices.IndexFunc(s.body, func(l *line) bool { return l.Number == number })
	if at < 0 || number == s.Item.Line {
		return false
	}
	l := s.body[at]
	above := s.body[:at]
	isAnnounced := (l.Bullet || l.kind == rowLine) && strings.HasSuffix(l.intro, ":") && !marker.IsFieldLine(l.intro) ||
		(l.Indent > s.indent+1)
	isProse := func(other *line) bool {
		return other.kind == textLine && (!marker.IsFieldLine(other.Text) || strings.HasSuffix(other.Text, ":"))
	}
	isHeading := func(other *line) bool { return other.kind == headingLine }
	switch {
	case l.kind == headingLine:
		return false
	case isAnnounced, l.quoted > s.quoted && slices.ContainsFunc(above, isProse):
		return true
	case slices.ContainsFunc(s.body, func(other *line) bool { return d.isFieldBeside(other, l) }):
		return false
	}
	return slices.ContainsFunc(above, isProse) && (l.kind == rowLine || slices.ContainsFunc(above, isHeading))
}

// isFieldBeside reports whether a line gives a link or a configured field in the same list or table as another.
func (d *document) isFieldBeside(l, other *line) bool {
	if l == other || l.group != other.group || l.group == 0 {
		return false
	}
	name, _, _ := marker.CutField(l.Text)
	if l.kind == rowLine {
		name = l.cells[0]
	}
	return d.vocabulary.IsField(name)
}
