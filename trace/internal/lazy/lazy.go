// Package lazy puts off work that a short run may never need.
package lazy

import (
	"regexp"
	"sync"

	"github.com/tracemark/tracemark/trace/internal/automaton"
)

// Regexp compiles a pattern on first use. Those with Unicode classes take long enough to show in every start.
func Regexp(pattern string) func() *Pattern {
	return sync.OnceValue(func() *Pattern {
		quick, err := automaton.New(pattern)
		if err != nil {
			panic(err)
		}
		return &Pattern{Regexp: regexp.MustCompile(pattern), quick: quick}
	})
}

// Pattern gives the answers of its Regexp. Most texts hold no match, which it finds out far sooner.
type Pattern struct {
	*regexp.Regexp
	quick *automaton.Automaton
}

func (p *Pattern) rulesOut(text string) bool {
	matches, isSure := p.quick.Matches(text)
	return isSure && !matches
}

// MatchString is [regexp.Regexp.MatchString].
func (p *Pattern) MatchString(text string) bool {
	if matches, isSure := p.quick.Matches(text); isSure {
		return matches
	}
	return p.Regexp.MatchString(text)
}

// FindString is [regexp.Regexp.FindString].
func (p *Pattern) FindString(text string) string {
	if p.rulesOut(text) {
		return ""
	}
	return p.Regexp.FindString(text)
}

// FindStringIndex is [regexp.Regexp.FindStringIndex].
func (p *Pattern) FindStringIndex(text string) []int {
	if p.rulesOut(text) {
		return nil
	}
	return p.Regexp.FindStringIndex(text)
}

// FindStringSubmatch is [regexp.Regexp.FindStringSubmatch].
func (p *Pattern) FindStringSubmatch(text string) []string {
	if p.rulesOut(text) {
		return nil
	}
	return p.Regexp.FindStringSubmatch(text)
}

// ReplaceAllString is [regexp.Regexp.ReplaceAllString].
func (p *Pattern) ReplaceAllString(text, replacement string) string {
	if p.rulesOut(text) {
		return text
	}
	return p.Regexp.ReplaceAllString(text, replacement)
}
