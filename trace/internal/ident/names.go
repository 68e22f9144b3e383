package ident

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file finds IDs in the names of files and in addresses, where a title may be joined to them.

// JoinsTitle tells "REQ-1-Login works" from "REQ-1-A" and "REQ-1.2", which are other IDs. rest follows the ID.
func JoinsTitle(rest string) bool {
	first, _ := utf8.DecodeRuneInString(rest)
	if rest == "" || IsWordRune(first) || first == '~' {
		return false
	}
	letters := Leading(rest[1:], unicode.IsLetter)
	_, initial := utf8.DecodeRuneInString(letters)
	return utf8.RuneCountInString(letters) >= 3 && letters[initial:] != strings.ToUpper(letters[initial:])
}

// InName returns the first ID in a name such as "02-REQ-1-stop.md" and the text before it, or "".
func (s Set) InName(name string) (id, before string) { return s.inName(name, name) }

// InSlug is InName for an anchor such as "req-1-stop", whose letters may have been made small.
func (s Set) InSlug(slug string) string {
	id, _ := s.InName(slug)
	if id != "" || !IsASCII(slug) {
		return id
	}
	id, _ = s.inName(strings.ToUpper(slug), slug)
	for _, p := range s {
		// In StRS-1 or REQ-p1, only some letters are capitals.
		for _, stem := range p.writtenStems {
			if at := strings.Index(slug, strings.ToLower(stem)); id == "" && at >= 0 {
				id, _ = s.inName(slug[:at]+stem+slug[at+len(stem):], slug)
			}
		}
	}
	return id
}

// inName looks for the ID in name, and judges what follows it in written, which is as long.
func (s Set) inName(name, written string) (id, before string) {
	previous := ' '
	for at, r := range name {
		if IsWordRune(r) && !IsWordRune(previous) {
			id, rest := s.Prefix(name[at:])
			rest = written[len(name)-len(rest):]
			if id != "" && (Ends(rest) || JoinsTitle(rest) || strings.HasPrefix(rest, ".md")) {
				return id, name[:at]
			}
		}
		previous = r
	}
	return "", ""
}

// Completes reports whether a word is an ID that lacks its first word, as p00001 is for REQ-p00001.
func (s Set) Completes(word string) bool {
	// A bare number may be a quantity, and a word such as SAF-1 an ID of its own.
	number := strings.TrimLeftFunc(word, unicode.IsLetter)
	return number != word && number != "" && isDigit(rune(number[0])) && slices.ContainsFunc(s, func(p *Pattern) bool {
		return slices.ContainsFunc(p.writtenStems, func(stem string) bool {
			first := len(Leading(stem, IsWordRune))
			return first < len(stem) && p.Matches(stem[:first+1]+word)
		})
	})
}
