// Package automaton matches a regular expression with one look-up for each character.
// A scan tries patterns on nearly every line and word, where package regexp would take a quarter of its time.
package automaton

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"unicode/utf8"
)

// Automaton works out each of its steps when a text first needs it. It is safe for concurrent use.
// It is not sure of text that needs more steps than it may keep. Package regexp must then answer.
type Automaton struct {
	program *syntax.Prog
	// isAnchored is set if a match can only begin where the text does.
	isAnchored bool
	start      *state

	mutex  sync.Mutex
	states map[string]*state
	// size is about the bytes that the states and their steps take.
	size int
}

// state is where all attempts to match stand, between two characters.
type state struct {
	// waiting holds the instructions that come next. With none, no further match is possible.
	waiting []uint32
	// previous stands for the last character, as far as "^" and `\b` can tell. It is -1 at the start.
	previous rune
	// followsMatch is set if a match ended before the last character, and matchesAtEnd if one would with the text.
	followsMatch, matchesAtEnd bool
	// next holds the state after each character of ASCII, and nextWide that after other runes.
	next     [utf8.RuneSelf]atomic.Pointer[state]
	nextWide sync.Map
}

const (
	mostSize     = 2 << 20
	stateSize    = 1200
	wideStepSize = 100
)

// New takes an expression in the syntax of package regexp.
func New(expression string) (*Automaton, error) {
	tree, err := syntax.Parse(expression, syntax.Perl)
	if err != nil {
		return nil, err
	}
	program, err := syntax.Compile(tree.Simplify())
	if err != nil {
		return nil, err
	}
	a := &Automaton{
		program:    program,
		isAnchored: program.StartCond()&syntax.EmptyBeginText != 0,
		states:     map[string]*state{},
	}
	a.start = a.stateOf(nil, -1, false)
	return a, nil
}

// Matches reports whether text holds a match.
func (a *Automaton) Matches(text string) (matches, isSure bool) {
	s := a.start
	for _, c := range text {
		s = a.step(s, c)
		if s == nil {
			return false, false
		}
		if s.followsMatch || len(s.waiting) == 0 {
			return s.followsMatch, true
		}
	}
	return s.matchesAtEnd, true
}

// Longest returns where the last match in text ends, or 0. After "^", that is the length of the longest.
// It is not sure either if it has to read beyond ASCII.
func (a *Automaton) Longest(text string) (end int, isSure bool) {
	s := a.start
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return 0, false
		}
		from := s
		s = from.next[text[i]].Load()
		if s == nil {
			s = a.addStep(from, rune(text[i]))
		}
		if s == nil {
			return 0, false
		}
		if s.followsMatch {
			end = i
		}
		if len(s.waiting) == 0 {
			return end, true
		}
	}
	if s.matchesAtEnd {
		return len(text), true
	}
	return end, true
}

// step returns the state after a character, or nil if that cannot be told.
func (a *Automaton) step(from *state, c rune) *state {
	if c < utf8.RuneSelf {
		if known := from.next[c].Load(); known != nil {
			return known
		}
	} else if known, isKnown := from.nextWide.Load(c); isKnown {
		return known.(*state)
	}
	return a.addStep(from, c)
}

func (a *Automaton) addStep(from *state, c rune) *state {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.size >= mostSize {
		return nil
	}
	reached := a.reach(from, c)
	var waiting []uint32
	for _, at := range reached {
		if i := &a.program.Inst[at]; len(i.Rune) > 0 && i.MatchRune(c) {
			waiting = append(waiting, i.Out)
		}
	}
	to := a.stateOf(waiting, alike(c), slices.ContainsFunc(reached, a.isMatch))
	if c < utf8.RuneSelf {
		from.next[c].Store(to)
	} else {
		from.nextWide.Store(c, to)
		a.size += wideStepSize
	}
	return to
}

// alike returns one character for all those that "^" and `\b` cannot tell apart.
func alike(c rune) rune {
	switch {
	case c == '\n':
		return c
	case syntax.IsWordChar(c):
		return 'a'
	}
	return ' '
}

func (a *Automaton) stateOf(waiting []uint32, previous rune, followsMatch bool) *state {
	if previous < 0 || !a.isAnchored {
		waiting = append(waiting, uint32(a.program.Start))
	}
	slices.Sort(waiting)
	waiting = slices.Compact(waiting)
	key := keyOf(waiting, previous, followsMatch)
	if a.states[key] == nil {
		s := &state{waiting: waiting, previous: previous, followsMatch: followsMatch}
		s.matchesAtEnd = slices.ContainsFunc(a.reach(s, -1), a.isMatch)
		a.states[key] = s
		a.size += stateSize
	}
	return a.states[key]
}

func keyOf(waiting []uint32, previous rune, followsMatch bool) string {
	key := strconv.AppendBool([]byte{byte(previous)}, followsMatch)
	for _, at := range waiting {
		key = binary.BigEndian.AppendUint32(key, at)
	}
	return string(key)
}

func (a *Automaton) isMatch(at uint32) bool { return a.program.Inst[at].Op == syntax.InstMatch }

// reach returns the instructions that a state leads to without reading the next character, which is -1 at the end.
func (a *Automaton) reach(from *state, next rune) []uint32 {
	var reached []uint32
	isReached := make([]bool, len(a.program.Inst))
	for open := slices.Clone(from.waiting); len(open) > 0; {
		at := open[len(open)-1]
		open = open[:len(open)-1]
		if isReached[at] {
			continue
		}
		isReached[at] = true
		switch i := &a.program.Inst[at]; i.Op {
		case syntax.InstAlt, syntax.InstAltMatch:
			open = append(open, i.Out, i.Arg)
		case syntax.InstCapture, syntax.InstNop:
			open = append(open, i.Out)
		case syntax.InstEmptyWidth:
			if i.MatchEmptyWidth(from.previous, next) {
				open = append(open, i.Out)
			}
		default:
			reached = append(reached, at)
		}
	}
	return reached
}
