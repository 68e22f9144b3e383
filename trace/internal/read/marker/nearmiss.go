package marker

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/ident"
)

// This file finds what would be a marker, but for a slip.

// longestName bounds the text that is taken for the name of a link.
const longestName = 40

// nearMiss finds a line that starts as a marker would, but for a slip in its name or its colon.
func (v *Vocabulary) nearMiss(line Line) (trace.Finding, bool) {
	text := strings.TrimLeft(line.Text, decoration+`\|`)
	if name, value, found := strings.Cut(text, ":"); found && len(name) < longestName {
		name = strings.Trim(name, decoration)
		if s := v.misspelt(name); s != nil {
			id := v.leadingTarget(value)
			return misspelling(line.Number, id, name, s.written), id != ""
		}
	}
	name, id := v.nameBeforeTarget(text)
	if id == "" || strings.HasPrefix(line.Text, "`") {
		return trace.Finding{}, false
	}
	s, slip := v.spelled(name), v.misspelt(name)
	first, _ := utf8.DecodeRuneInString(name)
	switch {
	case s != nil && s.form == colon:
		// A wrapped sentence may happen to put "satisfies REQ-1" at the start of a line.
		return missingColon(line.Number, id, s), line.Break || unicode.IsUpper(first) || text != line.Text
	case s != nil && s.form != bare:
		return misspelling(line.Number, id, name, s.written), true
	case slip != nil && (slip.form == glued || slip.form == sigil):
		return misspelling(line.Number, id, name, slip.written), true
	}
	return trace.Finding{}, false
}

// nameBeforeTarget splits text that starts with a few words and then a target.
func (v *Vocabulary) nameBeforeTarget(text string) (name, id string) {
	previous := ' '
	for i, r := range text[:min(len(text), longestName)] {
		// The space may be lost, as in "@llrREQ-1".
		if i > 0 && (!unicode.IsLetter(r) || (unicode.IsUpper(r) && unicode.IsLower(previous))) {
			if id = v.leadingTarget(strings.TrimLeft(text[i:], decoration+":=;-–—>|")); id != "" {
				return text[:i], id
			}
		}
		if previous = r; !unicode.IsLetter(r) && r != ' ' && r != '-' {
			break
		}
	}
	return "", ""
}

// misspeltHead finds a name that is nearly a link's, and heads the targets on the next line.
func (v *Vocabulary) misspeltHead(line, next Line) (trace.Finding, bool) {
	if len(line.Text) > longestName || strings.Count(line.Text, " ") > 2 || strings.HasSuffix(line.Text, ".") || !v.MayCite(next.Text) && !v.numbers {
		return trace.Finding{}, false
	}
	name, id := strings.Trim(line.Text, decoration+":"), v.leadingTarget(next.Text)
	if id == "" {
		return trace.Finding{}, false
	}
	if s := v.misspelt(name); s != nil && s.form == colon && v.isList(s, next.Text) {
		return misspelling(line.Number, id, name, s.written), true
	}
	return trace.Finding{}, false
}

// slipsIn reports the words of a title or a tag that are nearly IDs.
func (v *Vocabulary) slipsIn(line Line) []trace.Finding {
	var faults []trace.Finding
	for text := line.Text; text != ""; {
		text = strings.TrimLeftFunc(text, func(r rune) bool { return !ident.IsWordRune(r) })
		if _, rest, isTarget := v.target(text); isTarget {
			text = rest
			continue
		}
		slip := v.ids.Slip(text)
		if slip != "" {
			faults = append(faults, malformed(line.Number, slip))
		}
		text = text[max(len(slip), len(ident.Word(text))):]
	}
	return faults
}
