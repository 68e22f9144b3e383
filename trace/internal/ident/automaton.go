package ident

import (
	"regexp/syntax"
	"slices"
	"unicode/utf8"
)

// automaton matches a pattern against ASCII with one look-up for each byte. State 0 is dead, and 1 the start.
// Patterns are tried at the start of nearly every word, where a call of regexp costs more
// than the match, so without this a whole check takes up to 12% more CPU time.
type automaton struct {
	next    [][utf8.RuneSelf]uint8
	accepts []bool
}

// newAutomaton returns nil for a pattern that looks at its surroundings, or needs too many states.
func newAutomaton(tree *syntax.Regexp) *automaton {
	const mostStates = 256
	program, err := syntax.Compile(tree.Simplify())
	looksAround := func(i syntax.Inst) bool { return i.Op == syntax.InstEmptyWidth }
	if err != nil || slices.ContainsFunc(program.Inst, looksAround) {
		return nil
	}
	a := &automaton{}
	isMatch := func(at uint32) bool { return program.Inst[at].Op == syntax.InstMatch }
	// A state is the instructions that may read the next character.
	states := [][]uint32{nil, follow(program, nil, uint32(program.Start))}
	for n := 0; n < len(states); n++ {
		var row [utf8.RuneSelf]uint8
		for c := range row {
			var after []uint32
			for _, at := range states[n] {
				if i := &program.Inst[at]; len(i.Rune) > 0 && i.MatchRune(rune(c)) {
					after = follow(program, after, i.Out)
				}
			}
			slices.Sort(after)
			state := slices.IndexFunc(states, func(known []uint32) bool { return slices.Equal(known, after) })
			if state < 0 {
				state = len(states)
				states = append(states, after)
			}
			if state >= mostStates {
				return nil
			}
			row[c] = uint8(state)
		}
		a.next = append(a.next, row)
		a.accepts = append(a.accepts, slices.ContainsFunc(states[n], isMatch))
	}
	return a
}

// follow adds an instruction, and those that it leads to without reading.
func follow(program *syntax.Prog, reached []uint32, at uint32) []uint32 {
	if slices.Contains(reached, at) {
		return reached
	}
	switch i := &program.Inst[at]; i.Op {
	case syntax.InstAlt, syntax.InstAltMatch:
		return follow(program, follow(program, append(reached, at), i.Out), i.Arg)
	case syntax.InstCapture, syntax.InstNop:
		return follow(program, append(reached, at), i.Out)
	default:
		return append(reached, at)
	}
}

// longest returns the length of the longest match at the start of text. It is not sure of text that leaves ASCII.
func (a *automaton) longest(text string) (length int, sure bool) {
	if a == nil {
		return 0, false
	}
	state := uint8(1)
	for i := 0; i < len(text) && state != 0; i++ {
		if text[i] >= utf8.RuneSelf {
			return 0, false
		}
		state = a.next[state][text[i]]
		if a.accepts[state] {
			length = i + 1
		}
	}
	return length, true
}
