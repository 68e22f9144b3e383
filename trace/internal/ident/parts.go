package ident

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

var namePart = lazy.Regexp(`\p{Lu}+\p{Ll}*|[\p{Ll}\p{Lo}]+|\d+`)

// NameParts splits an ID or an identifier at punctuation, changes of case and digits.
func NameParts(name string) []string {
	var parts []string
	for _, part := range namePart().FindAllString(name, -1) {
		// In "REQRefuses" the last capital starts a word.
		lower := strings.IndexFunc(part, unicode.IsLower)
		if lower > 1 && part[lower-1] < unicode.MaxASCII && part[lower-2] < unicode.MaxASCII {
			parts = append(parts, part[:lower-1])
			part = part[lower-1:]
		}
		parts = append(parts, part)
	}
	return parts
}

// First returns the ID numbered 1, with the fewest zeros that the pattern allows. It is "" if IDs hold more than
// a fixed beginning and a number.
func (p *Pattern) First() string {
	const widest = 12
	for _, stem := range p.writtenStems {
		for width := 1; width <= widest; width++ {
			id := fmt.Sprintf("%s%0*d", stem, width, 1)
			if p.Matches(id) {
				return id
			}
		}
	}
	return ""
}
