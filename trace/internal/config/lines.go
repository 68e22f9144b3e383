package config

import (
	"errors"
	"regexp"
	"strings"
)

// LinePattern matches a line that declares an item.
type LinePattern struct{ expression *regexp.Regexp }

// ParseLinePattern takes a regular expression with a group named id, and perhaps one named title.
func ParseLinePattern(text string) (LinePattern, error) {
	expression, err := regexp.Compile(text)
	if err == nil && expression.SubexpIndex("id") < 0 {
		err = errors.New("it has no group named id; put (?P<id>...) around the part that is the ID")
	}
	return LinePattern{expression}, err
}

// DeclaringLine is what a pattern finds in a line.
type DeclaringLine struct {
	ID, Title string
	// Rest is the line after the match.
	Rest string
}

// Declares returns what the first of a type's patterns that matches a line finds there.
func (t *Type) Declares(line string) (DeclaringLine, bool) {
	for _, pattern := range t.DeclaredBy {
		match := pattern.expression.FindStringSubmatchIndex(line)
		if match == nil {
			continue
		}
		group := func(name string) string {
			return strings.TrimSpace(string(pattern.expression.ExpandString(nil, name, line, match)))
		}
		found := DeclaringLine{ID: group("$id"), Title: group("$title"), Rest: line[match[1]:]}
		return found, found.ID != ""
	}
	return DeclaringLine{}, false
}
