// Package words compares names as people type them, and words lists and counts for messages.
package words

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/tracemark/tracemark/trace"
)

// Fold puts text in lower case and turns hyphens and underscores into spaces.
// Valid UTF-8 keeps its byte offsets.
func Fold(text string) string {
	folded := []byte(text)
	for i, c := range folded {
		if c >= utf8.RuneSelf {
			return foldUnicode(text)
		}
		folded[i] = foldedASCII[c]
	}
	return string(folded)
}

// FoldByte folds an ASCII character, and leaves any other byte.
func FoldByte(c byte) byte {
	if c >= utf8.RuneSelf {
		return c
	}
	return foldedASCII[c]
}

// HoldsAll reports whether each word that was typed stands somewhere in a text, once both are folded.
func HoldsAll(text, typed string) bool {
	text = Fold(text)
	for word := range strings.FieldsSeq(Fold(typed)) {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

// Valid replaces the bytes that are not UTF-8. It is quicker than strings.ToValidUTF8 on text that has none.
func Valid(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

// foldedASCII is a table because whole files are folded, and a branch for each byte shows in a scan's time.
const foldedASCII = "\x00\x01\x02\x03\x04\x05\x06\a\b\t\n\v\f\r\x0e\x0f" +
	"\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1a\x1b\x1c\x1d\x1e\x1f" +
	` !"#$%&'()*+, ./0123456789:;<=>?` +
	`@abcdefghijklmnopqrstuvwxyz[\]^ ` +
	"`abcdefghijklmnopqrstuvwxyz{|}~\x7f"

func foldUnicode(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' {
			return ' '
		}
		if lower := unicode.ToLower(r); utf8.RuneLen(lower) == utf8.RuneLen(r) {
			return lower
		}
		return r
	}, text)
}

// Key is the form in which the names of fields and links are compared:
// "Verified-by", "verified_by" and "@Verified By:" have one key.
func Key(name string) string { return strings.Trim(Fold(name), " @\\:") }

// Same reports whether two names have one key.
func Same(a, b string) bool { return a == b || (!startApart(a, b) && Key(a) == Key(b)) }

// startApart reports whether two names start with different ASCII letters, which spares making their keys.
func startApart(a, b string) bool {
	return startsWithLetter(a) && startsWithLetter(b) && FoldByte(a[0]) != FoldByte(b[0])
}

func startsWithLetter(name string) bool {
	return name != "" && FoldByte(name[0]) >= 'a' && FoldByte(name[0]) <= 'z'
}

// IsTypo reports whether got is probably a slip for want, and not want itself.
func IsTypo(got, want string) bool {
	if got == want || len(want) < 2 || len(got) > len(want)+2 || len(got) < len(want)-2 {
		return false
	}
	switch levenshtein.ComputeDistance(got, want) {
	case 1:
		return true
	case 2:
		return len(want) > 7 || sortedRunes(got) == sortedRunes(want)
	}
	return false
}

// IsSlip is IsTypo for names that people choose, where neighbours such as "SIL2" and "SIL3",
// "class A" and "class B" or "DAL-II" and "DAL-III" are meant to differ.
// So are opposites such as "acceptable" and "unacceptable". Both must be folded.
func IsSlip(got, want string) bool {
	isPrefixed := func(long, short string) bool { return len(long) > 2 && long[2:] == short }
	return len(want) > 2 && IsTypo(got, want) && withoutGrades(got) != withoutGrades(want) &&
		!isPrefixed(got, want) && !isPrefixed(want, got)
}

func withoutGrades(name string) string {
	parts := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	kept := slices.DeleteFunc(parts, func(part string) bool { return len(part) == 1 || strings.Trim(part, "ivx") == "" })
	return strings.Join(kept, " ")
}

func sortedRunes(s string) string {
	runes := []rune(s)
	slices.Sort(runes)
	return string(runes)
}

// Nearest returns the options that differ least from word, ignoring letter case:
// at most limit of them, closest first.
func Nearest(word string, options []string, limit int) []string {
	type scored struct {
		option   string
		distance int
	}
	word = strings.ToLower(word)
	all := make([]scored, len(options))
	for i, option := range options {
		all[i] = scored{option, levenshtein.ComputeDistance(word, strings.ToLower(option))}
	}
	slices.SortFunc(all, func(a, b scored) int {
		if a.distance != b.distance {
			return cmp.Compare(a.distance, b.distance)
		}
		return trace.CompareIDs(a.option, b.option)
	})
	nearest := make([]string, min(limit, len(all)))
	for i := range nearest {
		nearest[i] = all[i].option
	}
	return nearest
}

// Similar is Nearest without the options that share too little with word to be worth suggesting.
func Similar(word string, options []string, limit int) []string {
	return slices.DeleteFunc(Nearest(word, options, limit), func(option string) bool {
		return levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(option)) > max(2, len(word)/3)
	})
}
