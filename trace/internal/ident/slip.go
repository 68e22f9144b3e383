package ident

import (
	"slices"
	"strings"
	"unicode"
)

// Slip returns the start of text if that is no ID, but one slip of the hand away from one: a character
// dropped, doubled, swapped or changed, the wrong case, or a space within. Otherwise it returns "".
// Beside FR-1, an added letter (NFR-1) makes another family, and so does a change to one of two letters (CR-1).
//
// Implements: DSN-SLIPS
func (s Set) Slip(text string) string {
	if _, _, whole := s.Cut(text); whole || text == "" {
		return ""
	}
	// Two dots start a range.
	text, _, _ = strings.Cut(text[:min(len(text), maxLength)], "..")
	first := idCharacters(text)
	tries := []string{strings.TrimRight(first, joiners), first}
	if after, spaced := strings.CutPrefix(text[len(first):], " "); spaced && idCharacters(after) != "" {
		tries = append([]string{first + " " + strings.TrimRight(idCharacters(after), joiners)}, tries...)
	}
	for _, typed := range slices.Compact(tries) {
		if first == "" || !strings.ContainsAny(typed, "0123456789"+joiners) {
			continue
		}
		lower := strings.ToLower(typed)
		if slices.ContainsFunc(s, func(p *Pattern) bool { return p.mayBeNear(lower) && p.isNear(typed, lower) }) {
			return typed
		}
	}
	return ""
}

// idCharacters returns the letters, digits and joiners that text starts with.
func idCharacters(text string) string {
	return Leading(text, func(r rune) bool { return IsWordRune(r) || strings.ContainsRune(joiners, r) })
}

// mayBeNear rules out most words quickly. One slip takes at most one character from a stem, and moves the others
// by at most one place.
func (p *Pattern) mayBeNear(lower string) bool {
	return slices.ContainsFunc(p.stems, func(stem string) bool {
		start := lower[:min(len(lower), len(stem)+1)]
		missing := 0
		for i := range len(stem) {
			if strings.IndexByte(start, stem[i]) < 0 {
				missing++
			}
		}
		return missing <= 1 || !IsASCII(stem) || !IsASCII(lower)
	})
}

// isNear is false for a pattern without a fixed beginning, to which too much is near.
func (p *Pattern) isNear(typed, lower string) bool {
	for _, stem := range p.stems {
		// One slip leaves one of the first two characters in one of the first three places.
		if len(stem) < 2 || !strings.ContainsAny(lower[:min(len(lower), 3)], stem[:2]) || isOtherFamily(lower, stem) {
			continue
		}
		if p.Matches(lower) || p.Matches(strings.ToUpper(typed)) || p.isOneEditFrom([]rune(typed), []rune(stem)) {
			return true
		}
	}
	return false
}

func isOtherFamily(typed, stem string) bool {
	got, want := Leading(typed, unicode.IsLetter), Leading(stem, unicode.IsLetter)
	return len(got) == 2 && len(want) == 2 && (got[0] == want[0]) != (got[1] == want[1])
}

// isOneEditFrom tries each edit where typed leaves the stem or, if it keeps to it, everywhere.
func (p *Pattern) isOneEditFrom(typed, stem []rune) bool {
	first, last, alphabet := 0, len(typed), string(stem)+joiners+"1a"
	for i, r := range stem {
		if i == len(typed) || unicode.ToLower(typed[i]) != r {
			first, last, alphabet = i, min(i+1, len(typed)), string(r)
			break
		}
	}
	alphabet += strings.ToUpper(alphabet)
	for i := first; i <= last; i++ {
		before, from := string(typed[:i]), string(typed[i:])
		after := string(typed[min(i+1, len(typed)):])
		for _, r := range alphabet {
			if p.Matches(before+string(r)+from) || p.Matches(before+string(r)+after) {
				return true
			}
		}
		if i == 0 || i == len(typed) {
			continue
		}
		isSurplus := typed[i] == typed[i-1] || unicode.IsSpace(typed[i])
		swapped := string(typed[:i-1]) + string(typed[i]) + string(typed[i-1]) + after
		if (isSurplus && p.Matches(before+after)) || p.Matches(swapped) {
			return true
		}
	}
	return false
}
