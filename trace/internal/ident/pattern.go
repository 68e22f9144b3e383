// Package ident reads IDs out of text, whole, by the patterns of a configuration.
package ident

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace/internal/automaton"
)

// maxLength bounds an ID, and so the text that a pattern is tried on.
const maxLength = 240

// Pattern recognises one family of IDs.
type Pattern struct {
	source string
	prefix *regexp.Regexp
	// ascii gives the same answers more quickly, where it can.
	ascii *automaton.Automaton
	// Every ID starts with one of the stems, which are in lower case. Nil means unknown.
	stems []string
	// writtenStems are the stems in their own letter case.
	writtenStems []string
}

// Compile takes a regular expression for a whole ID. Anchors are ignored, and
// wildcards such as "." and `\S` stand only for characters that IDs are made of,
// so that `REQ-.*` does not swallow a title.
func Compile(expr string) (*Pattern, error) {
	tree, err := syntax.Parse(expr, syntax.Perl)
	if err != nil {
		return nil, err
	}
	narrow(tree)
	prefix, err := regexp.Compile(`^(?:` + tree.String() + `)`)
	if err != nil {
		return nil, err
	}
	prefix.Longest()
	if prefix.MatchString("") {
		return nil, errors.New("it matches the empty string")
	}
	ascii, err := automaton.New(prefix.String())
	if err != nil {
		return nil, err
	}
	p := &Pattern{source: expr, prefix: prefix, ascii: ascii}
	if stems, _ := stemsOf(tree); len(stems) != 1 || stems[0] != "" {
		p.writtenStems = stems
	}
	for _, stem := range p.writtenStems {
		p.stems = append(p.stems, strings.ToLower(stem))
	}
	return p, nil
}

// String returns the expression as it was written.
func (p *Pattern) String() string { return p.source }

// Stems returns, in lower case, the fixed beginnings of the pattern's IDs, if it has any.
func (p *Pattern) Stems() []string { return p.stems }

// Matches reports whether the whole of id is of this family.
func (p *Pattern) Matches(id string) bool {
	return id != "" && p.longest(id) == id
}

func (p *Pattern) longest(text string) string {
	if length, sure := p.ascii.Longest(text); sure {
		return text[:length]
	}
	if !p.mayStart(text) {
		return ""
	}
	return p.prefix.FindString(text)
}

// trim takes from a match the signs at its end, if that leaves an ID.
func (p *Pattern) trim(id string) string {
	if id == "" || IsWordRune(rune(id[len(id)-1])) && id[len(id)-1] < utf8.RuneSelf {
		return id
	}
	if trimmed := strings.TrimRight(id, joiners+"/"); p.Matches(trimmed) {
		return trimmed
	}
	return id
}

func (p *Pattern) mayStart(text string) bool {
	for _, stem := range p.stems {
		if len(text) >= len(stem) && strings.EqualFold(text[:len(stem)], stem) {
			return true
		}
	}
	return p.stems == nil
}

func narrow(re *syntax.Regexp) {
	idCharacters := []rune{'-', '9', 'A', 'Z', '_', '_', 'a', 'z', '~', '~', 0xC0, 0x1FFF, 0x3040, 0xD7FF}
	switch re.Op {
	case syntax.OpBeginText, syntax.OpEndText, syntax.OpBeginLine, syntax.OpEndLine:
		*re = syntax.Regexp{Op: syntax.OpEmptyMatch}
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		*re = syntax.Regexp{Op: syntax.OpCharClass, Rune: idCharacters}
	case syntax.OpCharClass:
		if negated := len(re.Rune) > 0 && re.Rune[len(re.Rune)-1] == unicode.MaxRune; negated {
			re.Rune = intersect(re.Rune, idCharacters)
		}
	default:
		for _, sub := range re.Sub {
			narrow(sub)
		}
	}
}

// intersect takes and returns sorted pairs of first and last rune.
func intersect(a, b []rune) []rune {
	var both []rune
	for i := 0; i < len(a); i += 2 {
		for j := 0; j < len(b); j += 2 {
			if lo, hi := max(a[i], b[j]), min(a[i+1], b[j+1]); lo <= hi {
				both = append(both, lo, hi)
			}
		}
	}
	return both
}

// stemsOf returns strings of which every match of re starts with one, and
// whether they are all that re matches. The one stem "" says nothing.
func stemsOf(re *syntax.Regexp) (stems []string, complete bool) {
	const most = 64
	switch re.Op {
	case syntax.OpEmptyMatch, syntax.OpWordBoundary:
		return []string{""}, true
	case syntax.OpLiteral:
		literal := string(re.Rune)
		if lower := strings.ToLower(literal); len(lower) == len(literal) && utf8.ValidString(lower) {
			return []string{literal}, true
		}
	case syntax.OpCapture:
		return stemsOf(re.Sub[0])
	case syntax.OpAlternate:
		complete = true
		for _, sub := range re.Sub {
			some, whole := stemsOf(sub)
			if !whole && some[0] == "" {
				return some, false
			}
			stems, complete = append(stems, some...), complete && whole
		}
		return stems, complete
	case syntax.OpConcat:
		stems = []string{""}
		for _, sub := range re.Sub {
			tails, whole := stemsOf(sub)
			if len(stems)*len(tails) > most {
				return stems, false
			}
			if stems = product(stems, tails); !whole {
				return stems, false
			}
		}
		return stems, true
	default:
	}
	return []string{""}, false
}

func product(heads, tails []string) []string {
	var all []string
	for _, head := range heads {
		for _, tail := range tails {
			all = append(all, head+tail)
		}
	}
	return all
}
