// Package pysketch outlines ordinary Python many times faster than a full parse. It knows the common part of the
// language, and declines any file that strays from it, so that what it accepts is valid and reads as tree-sitter has it.
package pysketch

// Span is a range of bytes.
type Span struct{ Start, End int }

// Sketch is the parts of a file that can hold markers. Its lists are in no particular order.
type Sketch struct {
	// Docstrings holds each string that stands alone, and Marks each assignment to pytestmark.
	Comments, Docstrings, Decorators, Marks []Span
	Calls                                   []Call
	Definitions                             []Definition
}

// Call is a call of a name or an attribute. Arguments takes in its brackets.
type Call struct{ Callee, Arguments Span }

// Definition is a function or a class, without its decorators.
type Definition struct {
	Whole, Name Span
	// Body is where its first statement starts.
	Body    int
	IsClass bool
}

// Read reports false if it declines the text, whose lines end in "\n".
func Read(text string) (*Sketch, bool) {
	p := &parser{Sketch: &Sketch{}, text: text}
	p.startLine()
	p.statements(0)
	return p.Sketch, !p.declined
}

// deepest bounds nesting, and so the stack.
const deepest = 60

type parser struct {
	*Sketch
	text string
	// at is where the token after this one is looked for, and done is where the one before ended.
	token    token
	at, done int
	// indent is that of the token's statement, and blockIndent that of the innermost open block.
	indent, blockIndent int
	// trailing holds the comments between the last statement and the token's.
	trailing []Span
	// ended is where the last statement ended, with the comments that its blocks take in.
	ended           int
	brackets, depth int
	declined        bool
}

// decline ends every loop, since no token follows.
func (p *parser) decline() {
	p.declined, p.token, p.at, p.indent = true, token{kind: endOfFile}, len(p.text), -1
}

func (p *parser) is(text string) bool { return p.token.text == text }

func (p *parser) accept(text string) bool {
	if p.token.text != text {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.decline()
	}
}

func (p *parser) require(holds bool) {
	if !holds {
		p.decline()
	}
}

func (p *parser) name() Span {
	name := Span{p.token.start, p.at}
	p.require(p.token.kind == identifier)
	p.next()
	return name
}

// nested counts one more level, until the returned depth is put back.
func (p *parser) nested() (before int) {
	p.depth++
	p.require(p.depth <= deepest)
	return p.depth - 1
}
