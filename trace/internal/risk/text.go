package risk

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file picks words out of source code that is not parsed.

func isOfWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r) || r == '_' || r == '$'
}

func wordsOf(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(r rune) bool { return !isOfWord(r) })
}

// moduleWordsOf leaves hyphens in, as the names of files have them.
func moduleWordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !isOfWord(r) && r != '-' })
}

// holdsWord reports whether a word stands in a text, and not only as part of a longer one.
func holdsWord(text, word string) bool {
	for end := 0; ; {
		found := strings.Index(text[end:], word)
		if found < 0 {
			return false
		}
		start := end + found
		end = start + len(word)
		before, _ := utf8.DecodeLastRuneInString(text[:start])
		after, _ := utf8.DecodeRuneInString(text[end:])
		if !isOfWord(before) && !isOfWord(after) {
			return true
		}
	}
}

func holdsAnyWord(text string, words map[string]bool) bool {
	if len(words) == 0 {
		return false
	}
	for word := range wordsOf(text) {
		if words[word] {
			return true
		}
	}
	return false
}

// importLines returns the lines that may import something. One that ends with a bracket goes on until that is closed.
func importLines(text string) string {
	keywords := []string{"import", "from", "require", "include", "use", "mod"}
	var kept strings.Builder
	isOpen := false
	for line := range strings.Lines(text) {
		if isOpen || slices.ContainsFunc(keywords, func(keyword string) bool { return holdsWord(line, keyword) }) {
			kept.WriteString(line)
			isOpen = (isOpen && !strings.Contains(line, ")")) || strings.HasSuffix(strings.TrimSpace(line), "(")
		}
	}
	return kept.String()
}
