package ident

import (
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// joiners hold the parts of an ID together when a letter or digit follows.
const joiners = "-_.~"

// Clean undoes what word processors do to IDs: look-alike hyphens, special
// spaces, invisible characters and decomposed accents.
func Clean(text string) string {
	if IsASCII(text) {
		return text
	}
	for _, r := range text {
		if r >= utf8.RuneSelf && (cleaned(r) != r || r == utf8.RuneError) {
			text = strings.Map(cleaned, text)
			break
		}
	}
	return norm.NFC.String(text)
}

// cleaned returns -1 for a character that is dropped.
func cleaned(r rune) rune {
	switch r {
	case '\u2010', '\u2011', '\u2012', '\u2212', '\ufe63', '\uff0d':
		return '-'
	case '\u00ad', '\u200b', '\u200e', '\u200f', '\u2060', '\ufeff':
		return -1
	case '\uff1a':
		return ':'
	}
	if r >= utf8.RuneSelf && unicode.Is(unicode.Zs, r) {
		return ' '
	}
	return r
}

// IsASCII reports whether text is all ASCII, and so needs no cleaning.
func IsASCII(text string) bool {
	for ; len(text) >= 8; text = text[8:] {
		if binary.LittleEndian.Uint64([]byte(text[:8]))&0x8080808080808080 != 0 {
			return false
		}
	}
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// IsWordRune reports whether r is a letter or a digit.
func IsWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// SkipSigns returns text from its first letter or digit on.
func SkipSigns(text string) string {
	return strings.TrimLeftFunc(text, func(r rune) bool { return !IsWordRune(r) })
}

// Leading returns the run of characters at the start of text for which holds is true.
func Leading(text string, holds func(rune) bool) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, holds))]
}

// Ends reports whether an ID that is followed by rest is whole. Scripts that
// are written without spaces may start right after it.
func Ends(rest string) bool {
	if rest != "" && strings.IndexByte(joiners, rest[0]) >= 0 {
		rest = rest[1:]
	}
	next, _ := utf8.DecodeRuneInString(rest)
	return !IsWordRune(next) || IsUnspaced(next)
}

// IsUnspaced reports whether r is of a script that puts no space between a word and an ID.
func IsUnspaced(r rune) bool {
	return r >= utf8.RuneSelf &&
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}

// AreOneWord reports whether the end of one text and the start of the next are parts of one word.
// A script without spaces is parted from ASCII by the change of script.
func AreOneWord(left, right string) bool {
	last, _ := utf8.DecodeLastRuneInString(left)
	first, _ := utf8.DecodeRuneInString(right)
	changesScript := (IsUnspaced(last) && first < utf8.RuneSelf) || (last < utf8.RuneSelf && IsUnspaced(first))
	return IsWordRune(last) && IsWordRune(first) && !changesScript
}

// Word returns the letters, digits and single joiners that text starts with.
func Word(text string) string {
	end := 0
	previous := ' '
	for i, r := range text {
		switch {
		case 'a' <= r && r <= 'z' && previous < utf8.RuneSelf:
			// Most characters are these.
			end = i + 1
		case r < utf8.RuneSelf && previous >= utf8.RuneSelf && unicode.IsLetter(r) && IsUnspaced(previous):
			return text[:end]
		case IsWordRune(r):
			end = i + utf8.RuneLen(r)
			previous = r
		case i != end || i == 0 || !strings.ContainsRune(joiners, r):
			return text[:end]
		}
	}
	return text[:end]
}

// Resembles reports whether a word has the look of an ID, of any family or none:
// it mixes letters with digits, or joins capitals to something.
func Resembles(word string) bool {
	if strings.ContainsFunc(word, unicode.IsDigit) {
		return strings.ContainsFunc(word, unicode.IsLetter) || strings.ContainsAny(word, "-_")
	}
	joint := strings.IndexAny(word, "-_~")
	return joint >= 2 && (word[joint] == '~' || word[:joint] == strings.ToUpper(word[:joint]))
}

// Numbered splits an ID before its last run of digits: "REQ-", "010", "a".
func Numbered(id string) (stem, digits, suffix string) {
	end := strings.LastIndexFunc(id, isDigit) + 1
	stem = strings.TrimRightFunc(id[:end], isDigit)
	return stem, id[len(stem):end], id[end:]
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
