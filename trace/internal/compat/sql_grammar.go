package compat

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// This file holds tokens against the rules of sql_grammar.txt, which explains their notation.

//go:embed sql_grammar.txt
var sqlGrammarText string

// sqlRule consumes the tokens that it fits. If it does not fit, its caller puts them back.
type sqlRule func(m *sqlMatcher) bool

var sqlGrammar = sync.OnceValue(func() map[string]sqlRule {
	var n sqlNotation
	for _, symbol := range regexp.MustCompile(`(?m)^#.*|'[^']+'|@?\w+|\S`).FindAllString(sqlGrammarText, -1) {
		if symbol[0] != '#' {
			n = append(n, symbol)
		}
	}
	rules := map[string]sqlRule{}
	for len(n) > 0 {
		name := n.next()
		n.next()
		rules[name] = n.choices()
	}
	return rules
})

// sqlNotation is the symbols of the grammar that are still to be made into rules.
type sqlNotation []string

func (n *sqlNotation) next() string {
	symbol := (*n)[0]
	*n = (*n)[1:]
	return symbol
}

// choices consumes up to the end of a rule or a bracket, and that end too.
func (n *sqlNotation) choices() sqlRule {
	var choices []sqlRule
	for more := true; more; more = n.next() == "|" {
		choices = append(choices, n.sequence())
	}
	return func(m *sqlMatcher) bool {
		start := m.rest
		for _, choice := range choices {
			if choice(m) {
				return true
			}
			m.rest = start
		}
		return false
	}
}

func (n *sqlNotation) sequence() sqlRule {
	var steps []sqlRule
	for !slices.Contains([]string{"|", ")", "]", "}", ";"}, (*n)[0]) {
		steps = append(steps, n.step())
	}
	return func(m *sqlMatcher) bool {
		for _, step := range steps {
			if !step(m) {
				return false
			}
		}
		return true
	}
}

func (n *sqlNotation) step() sqlRule {
	symbol := n.next()
	switch {
	case symbol == "(":
		return n.choices()
	case symbol == "[":
		optional := n.choices()
		return func(m *sqlMatcher) bool {
			optional(m)
			return true
		}
	case symbol == "{":
		repeated := n.choices()
		return func(m *sqlMatcher) bool {
			for more := true; more; {
				more = repeated(m)
			}
			return true
		}
	case symbol == "!":
		refused := n.step()
		return func(m *sqlMatcher) bool { return !m.sees(refused) }
	case symbol[0] == '@':
		return func(m *sqlMatcher) bool { return len(m.rest) > 0 && m.terminal(symbol) }
	case symbol == strings.ToUpper(symbol):
		word := strings.Trim(symbol, "'")
		return func(m *sqlMatcher) bool { return m.advanceIf(len(m.rest) > 0 && m.rest[0].word == word) }
	}
	return func(m *sqlMatcher) bool { return m.rule(symbol) }
}

type sqlMatcher struct {
	rules map[string]sqlRule
	rest  tokens
	// stored is set if the functions that the tokens name are not run now.
	stored bool
	// depth counts the rules that are open, and steps those that may still be tried.
	depth, steps int
}

func (m *sqlMatcher) rule(name string) bool {
	m.steps--
	if m.depth > limit.Syntax {
		m.steps = -1
	}
	m.depth++
	fits := m.steps >= 0 && m.rules[name](m)
	m.depth--
	return fits
}

// sees reports whether a rule fits, and consumes nothing.
func (m *sqlMatcher) sees(rule sqlRule) bool {
	start := m.rest
	fits := rule(m)
	m.rest = start
	return fits
}

func (m *sqlMatcher) advanceIf(fits bool) bool {
	if fits {
		m.rest = m.rest[1:]
	}
	return fits
}

func (m *sqlMatcher) terminal(symbol string) bool {
	t := m.rest[0]
	isWord := t.kind == wordToken || t.kind == quotedToken
	switch symbol {
	case "@string":
		return m.advanceIf(t.kind == stringToken)
	case "@number":
		return m.advanceIf(t.kind == numberToken)
	case "@subscript":
		return m.advanceIf(t.kind == quotedToken && t.text[0] == '[')
	case "@word":
		return m.advanceIf(isWord)
	case "@name":
		return m.advanceIf(isWord && !m.sees(m.rules["reserved"]))
	case "@function":
		if len(m.rest) < 2 || !m.rest[1:].starts("(", ".") {
			return false
		}
		return m.rule("builtin") || (m.stored && !m.sees(m.rules["reserved"]) && m.rule("path"))
	}
	panic("the SQL grammar has no " + symbol)
}

// read consumes what a rule fits, and returns it. It returns nothing if the rule does not fit.
func (t *tokens) read(rule string, stored bool) tokens {
	all := *t
	m := sqlMatcher{rules: sqlGrammar(), rest: all, stored: stored, steps: limit.SQLSteps * (len(all) + 1)}
	if !m.rule(rule) || m.steps < 0 {
		return nil
	}
	*t = m.rest
	return all[:len(all)-len(m.rest)]
}

// fits reports whether a rule reads every token, whatever functions they name.
func (t tokens) fits(rule string) bool { return len(t.read(rule, true)) > 0 && len(t) == 0 }

// isRead reports whether every token of a statement is read, and it runs no function that may do anything.
func (t tokens) isRead() bool {
	t.read("statement", t.onlyStores())
	return len(t) == 0
}

// onlyStores reports whether a statement keeps its expressions for later, or may only compute with them.
func (t tokens) onlyStores() bool {
	if t.starts(tableCreations()...) {
		return len(t.after("AS")) == 0
	}
	if t.starts("ALTER TABLE") {
		// A default is run for the rows that are there.
		return !t.has("USING") && (!t.has("ADD") || !t.has("DEFAULT"))
	}
	return t.starts("CREATE") && !t.starts("CREATE MATERIALIZED")
}
