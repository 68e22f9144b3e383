package risk

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace/internal/cut"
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
	for before, after := range cut.Around(text, word) {
		last, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(after)
		if !isOfWord(last) && !isOfWord(next) {
			return true
		}
	}
	return false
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
