package detect

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/internal/ident"
)

// pattern returns a regular expression for the family's IDs and their likely successors.
func (f *family) pattern() string {
	switch {
	case f.style != "":
		return ""
	case strings.HasSuffix(f.prefix, "~"):
		return f.word() + revisionedTail
	}
	// A few IDs without a number among many with one are placeholders.
	isNamed := 4*f.count(func(d *declaration) bool { return stemOf(d.Item.ID) == d.Item.ID }) > len(f.members)
	// Several that are written as the others are, with a word after a number, are meant.
	const several = 3
	isNamed = isNamed || several <= f.count(func(d *declaration) bool {
		return stemOf(d.Item.ID) == d.Item.ID && isNumbered(d.Item.ID) && habitOf(d) == f.habit && !d.Tentative
	})
	var stems, numbers []string
	for _, d := range f.members {
		if stem := stemOf(d.Item.ID); isNamed || stem != d.Item.ID {
			stems = appendNew(stems, strings.TrimPrefix(stem, f.prefix))
			numbers = append(numbers, d.Item.ID[len(stem):])
		}
	}
	middles := strings.Join(stems, "")
	joiner := class("", middles+f.prefix, "-_.")
	switch {
	case isNamed:
		word := letterClass(middles+"0") + "+"
		return regexp.QuoteMeta(f.prefix) + word + "(" + joiner + word + ")*"
	case len(stems) == 1:
		return regexp.QuoteMeta(f.prefix+stems[0]) + numberPattern(numbers)
	}
	return regexp.QuoteMeta(f.prefix) + middlePattern(stems, joiner) + numberPattern(numbers)
}

// middlePattern describes what stands between the prefix and the number: words, and letters right before the number.
func middlePattern(middles []string, joiner string) (pattern string) {
	var words, letters string
	longest := 0
	for _, middle := range middles {
		last := middle[len(strings.TrimRightFunc(middle, unicode.IsLetter)):]
		words += strings.TrimSuffix(middle, last)
		letters += last
		longest = max(longest, len(last))
	}
	if words != "" {
		pattern = "(" + letterClass(words) + "+" + joiner + ")*"
	}
	switch {
	case longest == 1:
		pattern += letterClass(letters) + "?"
	case longest > 1:
		pattern += letterClass(letters) + "*"
	}
	return pattern
}

func numberPattern(numbers []string) string {
	pattern := `\d+`
	// Where numbers are padded, a shorter one is of something else.
	width := func(number string) int { return len(ident.Leading(number, unicode.IsDigit)) }
	shortest := slices.MinFunc(numbers, func(a, b string) int { return width(a) - width(b) })
	if len(numbers) >= 10 && width(shortest) > 2 && slices.Min(numbers)[0] == '0' {
		pattern = fmt.Sprintf(`\d{%d,}`, width(shortest))
	}
	if slices.ContainsFunc(numbers, func(number string) bool { return strings.Contains(number, ".") }) {
		pattern += `(\.\d+)*`
	}
	hasLetter := func(number string) bool { return strings.ContainsFunc(number, unicode.IsLetter) }
	goesOn := func(number string) bool { return hasLetter(number[:len(number)-1]) }
	switch {
	case slices.ContainsFunc(numbers, goesOn):
		return pattern + `([a-z]\d*)*`
	case slices.ContainsFunc(numbers, hasLetter):
		return pattern + `[a-z]?`
	}
	return pattern
}

// class returns a character class of start and those options that occur in text.
func class(start, text, options string) string {
	for _, option := range options {
		if strings.ContainsRune(text, option) {
			start += string(option)
		}
	}
	if len(start) == 1 {
		return regexp.QuoteMeta(start)
	}
	return "[" + start + "]"
}

// letterClass returns a class for the kinds of letter, and the digits, that text has.
func letterClass(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return `[\pL\d]`
	}
	ranges := ""
	if strings.ContainsFunc(text, unicode.IsUpper) {
		ranges += "A-Z"
	}
	if strings.ContainsFunc(text, unicode.IsLower) {
		ranges += "a-z"
	}
	if strings.ContainsFunc(text, unicode.IsDigit) {
		ranges += "0-9"
	}
	return "[" + ranges + "]"
}

// joinPatterns writes A-\d+ and B-\d+ as (A|B)-\d+.
func joinPatterns(patterns []string) string {
	// Among many families that go on as in 5d2h, the rest may come to.
	const goesOn = `\d+([a-z]\d*)*`
	var tails []string
	heads := map[string][]string{}
	for _, pattern := range patterns {
		head, tail := "", pattern
		if word := ident.Leading(pattern, unicode.IsLetter); len(patterns) > 1 {
			head, tail = word, pattern[len(word):]
		}
		if (tail == `\d+` || tail == `\d+[a-z]?`) && strings.Contains(strings.Join(patterns, "|"), goesOn) {
			tail = goesOn
		}
		tails, heads[tail] = appendNew(tails, tail), append(heads[tail], head)
	}
	for i, tail := range tails {
		if tails[i] = strings.Join(heads[tail], "|") + tail; len(heads[tail]) > 1 {
			tails[i] = "(" + strings.Join(heads[tail], "|") + ")" + tail
		}
	}
	return strings.Join(tails, "|")
}
