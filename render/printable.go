package render

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// isUnsafe reports whether a character would control a terminal or reorder a line.
func isUnsafe(r rune) bool {
	return unicode.IsControl(r) || (r >= utf8.RuneSelf && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp))
}

// Printable spells out the characters that would control a terminal or reorder a line.
func Printable(text string) string { return PrintableBut(text, "") }

// directionMarks are part of ordinary Arabic and Hebrew text, and open nothing that could reach past it.
const directionMarks = "\u061c\u200e\u200f"

// PrintableBut leaves the characters in kept as they are.
func PrintableBut(text, kept string) string {
	isUnusual := func(r rune) bool { return r > '~' || (r < ' ' && !strings.ContainsRune(kept, r)) }
	if !strings.ContainsFunc(text, isUnusual) {
		return text // Nearly all text is plain ASCII.
	}
	text = strings.ToValidUTF8(text, "\uFFFD")
	if !strings.ContainsFunc(text, isUnsafe) {
		return text
	}
	var safe strings.Builder
	for _, r := range text {
		if isUnsafe(r) && !strings.ContainsRune(kept, r) {
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// PrintableJSON writes as \u escapes the characters of Printable that JSON allows in a string as they are.
// The value that is encoded stays the same.
func PrintableJSON(encoded []byte) []byte {
	var safe []byte
	for {
		at := bytes.IndexFunc(encoded, func(r rune) bool { return r > '~' && isUnsafe(r) })
		if at < 0 && safe == nil {
			return encoded
		} else if at < 0 {
			return append(safe, encoded...)
		}
		r, size := utf8.DecodeRune(encoded[at:])
		safe, encoded = fmt.Appendf(append(safe, encoded[:at]...), `\u%04x`, r), encoded[at+size:]
	}
}
