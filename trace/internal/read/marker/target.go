package marker

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

// target reads the ID or range that text starts with, with any sibling or folder before it.
func (v *Vocabulary) target(text string) (t extract.Target, rest string, ok bool) {
	for _, sibling := range v.siblings {
		if after, found := strings.CutPrefix(text, sibling); found && strings.HasPrefix(after, ":") {
			t, rest, ok = v.inFolder(after[1:], v.ids)
			t.Repo = sibling
			return t, rest, ok
		}
	}
	if v.readsTags {
		// An OpenFastTrace item may be cited by its key, without a revision.
		key := ident.Word(text)
		if strings.Count(key, "~") == 1 && !strings.HasPrefix(text[len(key):], "~") && v.ids.Matches(key+"~1") {
			return extract.Target{ID: key}, text[len(key):], true
		}
	}
	return v.inFolder(text, v.scoped)
}

func (v *Vocabulary) inFolder(text string, scoped ident.Set) (t extract.Target, rest string, ok bool) {
	t, rest, ok = idOrRange(text, v.ids.Prefix)
	if ok || (len(scoped) == 0 && !v.numberIDs) {
		return t, rest, ok
	}
	word := ident.Word(text)
	if after, found := strings.CutPrefix(text[len(word):], "/"); found && word != "" {
		t, rest, ok = idOrRange(after, scoped.Prefix)
		if !ok && v.numberIDs && ident.Resembles(word+"1") {
			t, rest, ok = idOrRange(after, numberPrefix)
		}
		t.Folder = word
		return t, rest, ok
	}
	for i := range len(word) {
		if word[i] != '-' {
			continue
		}
		// A prefix without a digit, as in "PERF-FR-1", is another family rather than a folder.
		t, rest, ok = idOrRange(text[i+1:], scoped.Prefix)
		if ok && strings.ContainsAny(word[:i], "0123456789") {
			t.Folder = word[:i]
			return t, rest, true
		}
	}
	return extract.Target{}, text, false
}

// number reads a Kiro ID or range. A whole number before a word, as in "2 GB", is a quantity.
func (v *Vocabulary) number(text string) (t extract.Target, rest string, ok bool) {
	t, rest, ok = idOrRange(text, numberPrefix)
	if !ok || !v.numberIDs {
		return t, text, false
	}
	next := ident.Word(strings.TrimLeft(rest, " "))
	return t, rest, strings.Contains(t.ID, ".") || next == "" || next == "and"
}

var (
	openSpecID = lazy.Regexp(`^([\pL\d][\pL\d_.-]*)/([\pL\d]+(?:-[\pL\d]+)*)`)
	traceyID   = lazy.Regexp(`^[\w-]{2,}(?:\.[\w-]+)+(?:\+\d+)?`)
)

// named reads an ID of OpenSpec or tracey. They look like paths and names in code, so only a marker can hold one.
func (v *Vocabulary) named(text string) (t extract.Target, rest string, ok bool) {
	length := 0
	if v.namedIDs {
		if match := openSpecID().FindStringSubmatch(text); match != nil {
			t = extract.Target{Folder: match[1], ID: match[2]}
			length = len(match[0])
		}
	}
	if v.readsTracey && length == 0 {
		t.ID = traceyID().FindString(text)
		length = len(t.ID)
	}
	rest = text[length:]
	return t, rest, length > 0 && ident.Ends(rest) && !strings.HasPrefix(rest, "/")
}

var dottedNumber = lazy.Regexp(`^\d+(\.\d+)*`)

func numberPrefix(text string) (id, rest string) {
	id = dottedNumber().FindString(text)
	return id, text[len(id):]
}

// prefixReader returns the ID that text starts with, whole or not, and what follows.
type prefixReader func(text string) (id, rest string)

func idOrRange(text string, prefix prefixReader) (t extract.Target, rest string, ok bool) {
	id, rest := prefix(text)
	if id == "" {
		return t, text, false
	}
	if through, after, isRange := rangeEnd(id, rest, prefix); isRange {
		return extract.Target{ID: id, Through: through}, after, true
	}
	return extract.Target{ID: id}, rest, ident.Ends(rest)
}

// rangeSign is what stands between the ends of a range: a word, dots or a dash.
type rangeSign struct {
	isWord bool
	// dash is "" for any other sign, and isSpacedDash is set if a space stands before it.
	dash         string
	isSpacedDash bool
}

// cutRangeSign reads the sign that text starts with, with any markup around it.
// It is no pattern, since one that captures is slow, and the ID of nearly every heading has a dash after it.
func cutRangeSign(text string) (sign rangeSign, rest string, found bool) {
	const spaces = " \t\n\f\r"
	after := func(rest string) string { return strings.TrimLeft(strings.TrimLeft(rest, spaces), "`[*") }
	unmarked := strings.TrimLeft(text, "`]*")
	text = strings.TrimLeft(unmarked, spaces)
	isSpaced := text != unmarked
	for _, dash := range []string{"-", "–", "—"} {
		if rest, found := strings.CutPrefix(text, dash); found {
			return rangeSign{dash: dash, isSpacedDash: isSpaced}, after(rest), true
		}
	}
	for _, dots := range []string{"...", "..", "…", "〜", "～", "至"} {
		if rest, found := strings.CutPrefix(text, dots); found {
			return rangeSign{}, after(rest), true
		}
	}
	end := strings.IndexAny(text, spaces)
	isWord := func(word string) bool { return strings.EqualFold(word, text[:end]) }
	rangeWords := []string{"to", "through", "thru", "bis", "à", "a", "até", "al", "до"}
	if isSpaced && end > 0 && slices.ContainsFunc(rangeWords, isWord) {
		return rangeSign{isWord: true}, after(text[end:]), true
	}
	return sign, "", false
}

// rangeEnd reads the rest of "A-1 to A-5", "A-001..005" or "A-001–005".
func rangeEnd(first, text string, prefix prefixReader) (last, rest string, ok bool) {
	if text == "" || text[0] == ',' {
		return "", text, false
	}
	sign, after, found := cutRangeSign(text)
	if !found {
		return "", text, false
	}
	text = after
	spelt, spacedDash, dash := sign.isWord, sign.isSpacedDash, sign.dash
	stem, digits, _ := ident.Numbered(first)

	last, rest = prefix(text)
	if last != "" && ident.Ends(rest) {
		lastStem, _, _ := ident.Numbered(last)
		if lastStem == stem || (dash == "" && lastStem != "") || (lastStem != "" && dottedNumber().MatchString(last)) {
			return last, rest, true
		}
	}
	// In "SRS-F001-F005" the letters before the number are repeated.
	letters := stem[len(strings.TrimRightFunc(stem, unicode.IsLetter)):]
	if letters != stem {
		text = strings.TrimPrefix(text, letters)
	}
	short := ident.Word(text)
	if short == "" || strings.Trim(short, "0123456789") != "" {
		return "", text, false
	}
	// "REQ-1 - 2 factors", "REQ-1 to 5 ms" and "REQ-1-2" are not ranges.
	rest = text[len(short):]
	padded := len(short) == len(digits) && len(digits) > 1
	beforeWord := ident.Word(strings.TrimLeft(rest, " ")) != ""
	isDoubtful := spacedDash || dash == "-" || dash == "—" || (spelt && beforeWord)
	if isDoubtful && (!padded || (spacedDash && beforeWord)) {
		return "", text, false
	}
	return stem + short, rest, true
}

// StartsWithRange reports whether text starts with a range of IDs, which declares nothing.
func (v *Vocabulary) StartsWithRange(text string) bool {
	t, _, ok := idOrRange(text, v.ids.Prefix)
	return ok && t.Through != ""
}

// Range returns the range that is the whole of text.
func (v *Vocabulary) Range(text string) (extract.Target, bool) {
	t, rest, ok := v.target(text)
	return t, ok && rest == "" && t.Through != "" && t.Repo == ""
}

var codePath = lazy.Regexp(`^[^\s,;\x60()\[\]]+\.\w+(?:::[^,;\x60]*[^\s,;\x60.])?`)

// path reads the ID of a component or a test.
func path(text string) (t extract.Target, rest string, ok bool) {
	id := codePath().FindString(text)
	if first, _, two := strings.Cut(id, " and "); two && codePath().MatchString(text[len(first)+len(" and "):]) {
		id = first
	}
	return extract.Target{ID: id}, text[len(id):], strings.Contains(id, "/") || strings.Contains(id, "::")
}

// IsShortID reports whether a word may be an ID less its first word, as p00001 is for REQ-p00001.
func (v *Vocabulary) IsShortID(word string) bool {
	return v.ids.Completes(word) && !v.StartsLikeID(word) && v.ids.Slip(word) == ""
}
