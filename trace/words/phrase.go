package words

import (
	"fmt"
	"strings"
)

// Count words a number of things whose plural ends in "s": "1 file", "2 files".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Few is how many things Some names.
const Few = 5

// Some lists the first few of many things, and says how many are left out.
func Some(things []string) string { return SomeOf(things[:min(len(things), Few)], len(things)) }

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
	if space := strings.LastIndexByte(cut, ' '); space > limit/2 {
		cut = cut[:space]
	}
	return strings.TrimRight(strings.ToValidUTF8(cut, ""), " ,;:") + "…"
}
