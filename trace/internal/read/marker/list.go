package marker

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

// decoration is what may surround a target without meaning anything.
const decoration = " \t`*_\"'“”‘’#@"

// list reads the targets of one marker, a line at a time.
//
// An ID is a target when it comes first or follows a separator or another
// target. In a note in brackets, or a description after a colon or dash, it is
// a mention. Anywhere else it is reported, because a guess either way could
// make a false pass.
type list struct {
	*Vocabulary
	spelling *spelling
	extract.Markers

	// separated is set when a target may come next.
	separated bool
	// worded is set once anything but targets, separators and notes was read.
	worded    bool
	described bool
	// open is set when the last line asks for more: it is empty or ends with a separator.
	open bool
	// declined is set by "none" and its like.
	declined bool
}

func (v *Vocabulary) newList(s *spelling) *list {
	return &list{Vocabulary: v, spelling: s, separated: true, open: true}
}

// pure reports whether the list holds targets and nothing else.
func (l *list) pure() bool { return len(l.Citations) > 0 && !l.worded }

// goesOnWith reports whether an entry after a sound one looks like another, so that an ID of no family does not end the list unseen.
func (l *list) goesOnWith(entry string) bool {
	word := ident.Word(strings.TrimLeft(entry, decoration))
	return len(l.Citations) > 0 && word == strings.ToUpper(word) && strings.Contains(word, "-") && ident.Resembles(word)
}

// entry starts a new entry of a bulleted list.
func (l *list) entry(line int, text string) {
	l.separated, l.described = true, false
	l.feed(line, text)
}

func (l *list) feed(line int, text string) {
	switch strings.ToLower(strings.Trim(text, decoration+".()")) {
	case "none", "n/a", "na", "-", "–", "—", "null", "[]":
		l.declined, l.open = true, false
		return
	}
	for text = strings.TrimLeft(text, decoration); text != ""; text = strings.TrimLeft(text, decoration) {
		text = l.token(line, text)
	}
}

// token reads one target, word or sign, and returns the text after it.
func (l *list) token(line int, text string) string {
	if t, rest, ok := l.readTarget(text); ok {
		l.take(line, t, rest)
		return rest
	}
	if word := ident.Word(text); word != "" {
		return l.word(line, word, text[len(word):])
	}
	sign, size := utf8.DecodeRuneInString(text)
	rest := text[size:]
	switch sign {
	case ',', ';', '&', '/', '+', '|', '、', '，':
		l.separated, l.open = true, !l.described
	case '(', '[', '{', '<':
		_, _, wrapsTarget := l.readTarget(strings.TrimLeft(rest, decoration))
		if !wrapsTarget || l.described || (!l.separated && sign != '[') {
			after, closed := afterNote(sign, rest)
			l.separated = l.separated && closed
			return after
		}
	case '.':
		if number := dottedNumber().FindString(rest); l.numbers && number != "" && !l.worded {
			l.Faults = append(l.Faults, malformed(line, "."+number))
			return rest[len(number):]
		}
	case '~':
		// What is struck through is no longer meant.
		if struck, isStruck := strings.CutPrefix(rest, "~"); isStruck {
			if _, after, closed := strings.Cut(struck, "~~"); closed {
				return after
			}
		}
	case ':', '-', '–', '—':
		if len(l.Citations) > 0 {
			l.described, l.worded, l.separated, l.open = true, true, false, false
		}
	}
	return rest
}

func (l *list) readTarget(text string) (extract.Target, string, bool) {
	t, rest, ok := l.target(text)
	if !ok && l.separated && l.numbers {
		t, rest, ok = l.number(text)
	}
	if !ok && l.separated && l.spelling.paths {
		t, rest, ok = path(text)
	}
	return t, rest, ok
}

func (l *list) take(line int, t extract.Target, rest string) {
	switch {
	case l.described && (!l.separated || ident.Word(strings.TrimLeft(rest, decoration)) != ""):
	case l.separated || len(l.Citations) == 0:
		l.Citations = append(l.Citations, extract.Citation{Target: t, Line: line, Spelling: l.spelling.key})
		l.separated, l.described, l.open = true, false, false
	default:
		l.Faults = append(l.Faults, finding.At(codes.UnreadableMarker, "", line, t.String(),
			finding.KeyUnclearTarget.Say("cannot tell whether %s is a target of %q or only mentioned", t, l.spelling.written),
			"put it in the list of targets, after a comma, or in a note in parentheses"))
	}
}

func (l *list) word(line int, word, rest string) string {
	switch strings.ToLower(word) {
	case "and", "or":
		l.separated, l.open = true, !l.described
		return rest
	case "requirement", "requirements", "req", "reqs", "ac":
		if l.numbers && !l.described {
			l.separated = true
			return strings.TrimLeft(rest, ":.")
		}
	}
	if broken := l.brokenID(word, rest); broken != "" && !l.described {
		l.Faults = append(l.Faults, malformed(line, broken))
		l.open = false
		return (word + rest)[len(broken):]
	}
	l.worded, l.separated, l.open = true, false, false
	return rest
}

// brokenID returns the text that stands where a target belongs and fails to be one, or "".
func (l *list) brokenID(word, rest string) string {
	switch {
	case l.Akin(word):
		return word
	case (l.separated || l.worded) && l.ids.Slip(word+rest) != "":
		return l.ids.Slip(word + rest)
	case l.spelling.paths && strings.HasPrefix(rest, "::"):
		return word
	case !l.separated:
		return ""
	case ident.Resembles(word) && (!l.worded || unicode.IsUpper(rune(word[0]))):
		return word
	case l.worded:
		return ""
	case len(l.Citations) > 0 && strings.Trim(word, "0123456789.") == "":
		return word
	case word == strings.ToUpper(word) && l.Akin(word+"-1"):
		spaced := strings.TrimLeft(rest, "-_ \uFFFD")
		return word + rest[:len(rest)-len(spaced)] + ident.Word(spaced)
	}
	return ""
}

// afterNote skips to the bracket that closes opener.
func afterNote(opener rune, text string) (after string, closed bool) {
	closer := rune(")]}>"[strings.IndexRune("([{<", opener)])
	depth := 1
	for i, r := range text {
		switch r {
		case opener:
			depth++
		case closer:
			if depth--; depth == 0 {
				return text[i+1:], true
			}
		}
	}
	return text, false
}

// result returns what was read. With nothing read it is a fault, unless the
// list says "none" or, where that is allowed, is left blank.
func (l *list) result(line int, blankAllowed bool) extract.Markers {
	if l.Empty() && !l.declined && (l.worded || !blankAllowed) {
		l.Faults = append(l.Faults, finding.At(codes.UnreadableMarker, "", line, "",
			finding.KeyNoID.Say("%q names no ID", l.spelling.written),
			"write the IDs that it links to, or reword the line if it is prose"))
	}
	return l.Markers
}
