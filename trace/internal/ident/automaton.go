package ident

import (
	"regexp/syntax"
	"slices"
	"unicode/utf8"
)

// automaton matches a pattern against ASCII with one look-up for each byte. State 0 is dead, and 1 the start.
type automaton struct {
	next    [][utf8.RuneSelf]uint8
	accepts []bool
}

// newAutomaton returns nil for a pattern that looks at its surroundings, or needs too many states.
func newAutomaton(tree *syntax.Regexp) *automaton {
	const mostStates = 256
	program, err := syntax.Compile(tree.Simplify())
	if err != nil || slices.ContainsFunc(program.Inst, func(i syntax.Inst) bool { return i.Op == syntax.InstEmptyWidth }) {
		return nil
	}
	a := &automaton{}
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
				state, states = len(states), append(states, after)
			}
			if state >= mostStates {
				return nil
			}
			row[c] = uint8(state)
		}
		a.next = append(a.next, row)
		a.accepts = append(a.accepts, slices.ContainsFunc(states[n], func(at uint32) bool { return program.Inst[at].Op == syntax.InstMatch }))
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

// longest returns the length of the longest match at the start of text. It is not sure if it meets other text than ASCII first.
func (a *automaton) longest(text string) (length int, sure bool) {
	if a == nil {
		return 0, false
	}
	state := uint8(1)
	for i := 0; i < len(text) && state != 0; i++ {
		if text[i] >= utf8.RuneSelf {
			return 0, false
		}
		if state = a.next[state][text[i]]; a.accepts[state] {
			length = i + 1
		}
	}
	return length, true
}
