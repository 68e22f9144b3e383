package marker

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/words"
)

// keyword is a spelling found in a line. Its targets start at value.
type keyword struct {
	*spelling
	start, value int
	// isOnlyName is set on a name without a colon on a line of its own, which is a marker only if targets follow.
	isOnlyName bool
}

var qualifierThenColon = lazy.Regexp(
	`(?i)^( *\([^)]*\)| +(the |these )?(requirement|req|design|item|element|id)s?)[*_ ]*:`)

// keywords returns the markers in a line, in order. At the start of the line a
// spelling is enough; elsewhere it must be followed by something like an ID.
func (v *Vocabulary) keywords(text string) []keyword {
	var found []keyword
	folded := words.Fold(text)
	for i := range v.spellings {
		s := &v.spellings[i]
		for from := 0; ; {
			at := strings.Index(folded[from:], s.key)
			if at < 0 {
				break
			}
			from += at + len(s.key)
			if k, ok := v.keywordAt(text, s, from-len(s.key)); ok {
				found = append(found, k)
			}
		}
	}
	if len(found) < 2 {
		return found
	}
	// Of two spellings that overlap, as "Verified by" and "by" do, the first and longer holds.
	slices.SortFunc(
		found,
		func(a, b keyword) int { return cmp.Or(a.start-b.start, b.value-a.value, len(b.key)-len(a.key)) },
	)
	kept := found[:1]
	for _, k := range found[1:] {
		if k.start >= kept[len(kept)-1].value {
			kept = append(kept, k)
		}
	}
	return kept
}

func (v *Vocabulary) keywordAt(text string, s *spelling, start int) (keyword, bool) {
	before, after := text[:start], text[start+len(s.key):]
	previous, _ := utf8.DecodeLastRuneInString(before)
	quoted := strings.Count(before, "`")%2 == 1 && !strings.HasPrefix(after, "`")
	if ident.IsWordRune(previous) || previous == '"' || quoted || endsWithinWord(before) {
		return keyword{}, false
	}
	value, hasColon := strings.CutPrefix(strings.TrimLeft(after, " *_`"), ":")
	opensLine := strings.Trim(before, decoration+`\[(`) == "" || before == "-"
	if !hasColon && s.form == colon && opensLine {
		// "Satisfies (in part): A" is a marker if A is an ID, and the name alone may head a list.
		qualifier := qualifierThenColon().FindString(after)
		k := keyword{s, start, start + len(s.key) + len(qualifier), after == qualifier}
		return k, (qualifier != "" && v.LeadsWithID(text[k.value:])) ||
			(k.isOnlyName && unicode.IsUpper(rune(text[start])))
	}
	certain := false
	switch s.form {
	case colon:
		if !hasColon {
			return keyword{}, false
		}
		certain = opensLine
	case glued:
		if !strings.HasPrefix(after, s.written[len(s.written)-1:]) {
			return keyword{}, false
		}
		value = after[1:]
	case atSign:
		if previous != rune(s.written[0]) || !ident.Ends(after) {
			return keyword{}, false
		}
		certain = opensLine
	case bare:
		// Within a sentence, as in "the unit tests REQ-1 asks for", the word is prose.
		last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(before, " "))
		if !ident.Ends(after) || (ident.IsWordRune(last) && !hasColon) {
			return keyword{}, false
		}
	}
	return keyword{
			s,
			start,
			len(text) - len(value),
			false,
		}, (certain && !s.isForeign) || v.LeadsWithID(value) ||
			(certain && value == "")
}

// endsWithinWord reports whether what follows text goes on with a word, as "origin" does after "cross-".
func endsWithinWord(text string) bool {
	if len(text) < 2 || text[len(text)-1] == '.' || text[len(text)-2] >= utf8.RuneSelf {
		return false
	}
	backwards := string([]byte{text[len(text)-1], text[len(text)-2]})
	return !ident.Ends(backwards)
}

// leadingTarget returns the target that text starts with, after any decoration, or "".
func (v *Vocabulary) leadingTarget(text string) string {
	text = strings.TrimLeft(text, decoration+"[(")
	t, _, ok := v.target(text)
	if !ok && v.numberIDs {
		if word := ident.Word(text); strings.HasPrefix(strings.ToLower(word), "req") {
			text = strings.TrimLeft(text[len(word):], " :")
		}
		t, _, ok = v.number(text)
	}
	if !ok {
		t, _, ok = v.named(text)
	}
	if !ok {
		return ""
	}
	return t.String()
}

// LeadsWithTarget reports whether text starts with an ID that can be cited.
func (v *Vocabulary) LeadsWithTarget(text string) bool { return v.leadingTarget(text) != "" }

// LeadsWithID also holds for an ID that is mistyped or shortened.
func (v *Vocabulary) LeadsWithID(text string) bool {
	return v.leadingTarget(text) != "" || v.leadsWithBrokenID(text) ||
		v.IsShortID(ident.Word(strings.TrimLeft(text, decoration+"[(")))
}

func (v *Vocabulary) leadsWithBrokenID(text string) bool {
	text = strings.TrimLeft(text, decoration+"[(")
	_, _, isCorrect := v.target(text)
	return !isCorrect && (v.StartsLikeID(ident.Word(text)) || v.ids.Slip(text) != "")
}
