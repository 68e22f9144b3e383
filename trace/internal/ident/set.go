package ident

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// Set is the ID families that a run knows. Its methods take text that went through Clean.
type Set []*Pattern

// Prefix returns the longest ID that text starts with and what follows it,
// whether or not the ID ends there. A dash inside the ID is read as a hyphen.
func (s Set) Prefix(text string) (id, rest string) {
	window := text[:min(len(text), maxLength)]
	hyphenated := window
	for _, p := range s {
		// A dash matters only to a pattern that reads as far as that.
		length, sure := p.ascii.Longest(hyphenated)
		if !sure {
			hyphenated = strings.ReplaceAll(strings.ReplaceAll(window, "–", "-"), "—", "-")
			length = len(p.longest(hyphenated))
		}
		if length <= len(id) {
			continue
		}
		if found := p.trim(hyphenated[:length]); len(found) > len(id) {
			id = found
		}
	}
	if len(hyphenated) == len(window) {
		return id, text[len(id):]
	}
	rest = text
	for range id {
		_, size := utf8.DecodeRuneInString(rest)
		rest = rest[size:]
	}
	return id, rest
}

// Cut returns the whole ID that text starts with: REQ-1 is not in REQ-10 or REQ-1.2.
func (s Set) Cut(text string) (id, rest string, ok bool) {
	id, rest = s.Prefix(text)
	if id == "" || !Ends(rest) {
		return "", text, false
	}
	return id, rest, true
}

// All yields each whole ID in prose, after its byte offset.
func (s Set) All(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; at < len(text); {
			first, size := utf8.DecodeRuneInString(text[at:])
			if !IsWordRune(first) {
				at += size
				continue
			}
			id, rest, ok := s.Cut(text[at:])
			if !ok {
				at += len(Word(text[at:]))
				continue
			}
			if !yield(at, id) {
				return
			}
			at = len(text) - len(rest)
		}
	}
}

// First returns the first whole ID in prose, or "".
func (s Set) First(text string) string {
	for _, id := range s.All(text) {
		return id
	}
	return ""
}

// Matches reports whether id is of any family in the set.
func (s Set) Matches(id string) bool {
	return slices.ContainsFunc(s, func(p *Pattern) bool { return p.Matches(id) })
}

// Hints returns words in lower case of which text must hold one to hold an ID,
// however its joiners are typed. It reports false if some family has no such word.
func (s Set) Hints() (hints []string, ok bool) {
	for _, p := range s {
		if p.stems == nil {
			return nil, false
		}
		for _, stem := range p.stems {
			hints = append(hints, Leading(stem, IsWordRune))
		}
	}
	if slices.Contains(hints, "") {
		return nil, false
	}
	slices.Sort(hints)
	return slices.Compact(hints), true
}
