package ident

import (
	"strings"
	"unicode"
)

// RunTogether returns the word that text starts with, if an ID in it has run into the word after it or before it,
// as in "REQ-12sounds" or "alarmREQ-12". Otherwise it returns "".
func (s Set) RunTogether(text string) string {
	word := Word(text)
	// An ID that starts with a digit cannot be told from a quantity, such as "1.5ms".
	id, rest := s.Prefix(text)
	if strings.IndexFunc(id, unicode.IsLetter) == 0 && strings.ContainsFunc(id, isDigit) && !Ends(rest) {
		return word
	}
	// A capital before an ID makes another family, so only a change of case shows where one starts.
	previous := ' '
	for i, r := range word {
		if unicode.IsLower(previous) && unicode.IsUpper(r) {
			if _, _, whole := s.Cut(text[i:]); whole {
				return word
			}
		}
		previous = r
	}
	return ""
}
