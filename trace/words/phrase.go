package words

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Count words a number of things: "1 file", "2 analyses".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %s", n, Plural(noun))
}

// Plural returns the plural of a noun or of a type's label: "design elements", "analyses".
func Plural(noun string) string {
	endsIn := func(ending string) bool { return strings.HasSuffix(noun, ending) }
	stem := strings.TrimSuffix(noun, "y")
	switch {
	case endsIn("sis"):
		return strings.TrimSuffix(noun, "is") + "es"
	case endsIn("criterion"):
		return strings.TrimSuffix(noun, "on") + "a"
	case endsIn("y") && stem != "" && !strings.ContainsAny(stem[len(stem)-1:], "aeiou"):
		return stem + "ies"
	case endsIn("ss"), endsIn("x"), endsIn("ch"), endsIn("sh"):
		return noun + "es"
	case endsIn("s"):
		return noun
	}
	return noun + "s"
}

// Capitalised puts the first letter in upper case.
func Capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// Few is how many things Some names.
const Few = 5

// Some lists the first few of many things, and says how many are left out.
func Some(things []string) string { return AtMost(Few, things) }

// AtMost is Some with another bound.
func AtMost(most int, things []string) string {
	return SomeOf(things[:min(len(things), most)], len(things))
}

// SomeOf is Some for a caller that has kept only the first few.
func SomeOf(first []string, count int) string {
	if count <= len(first) {
		return strings.Join(first, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(first, ", "), count-len(first))
}

// Either lists alternatives: "a, b or c".
func Either(options []string) string {
	if len(options) < 2 {
		return strings.Join(options, "")
	}
	last := len(options) - 1
	return strings.Join(options[:last], ", ") + " or " + options[last]
}

// Shorten cuts text to about limit bytes, between words, and marks the cut.
func Shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	cut := text[:limit]
	space := strings.LastIndexByte(cut, ' ')
	if space > limit/2 {
		cut = cut[:space]
	}
	return strings.TrimRight(strings.ToValidUTF8(cut, ""), " ,;:") + "…"
}

// Clip cuts text to at most limit bytes, between characters, and marks the cut.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}
