// Package pysketch reads ordinary Python many times faster than a full parse. It knows the common part of the
// language, and declines any file that strays from it,
// so that what it accepts is valid and reads as tree-sitter has it.
package pysketch

import "github.com/tracemark/tracemark/trace/internal/syntax"

// Read returns the outline of a text whose lines end in "\n", and its import statements. It reports false if it
// declines the text.
func Read(text string) (*syntax.Survey, bool) { return read(text, false) }

// Survey is Read with all the definitions and names.
func Survey(text string) (*syntax.Survey, bool) { return read(text, true) }

func read(text string, surveys bool) (*syntax.Survey, bool) {
	p := &parser{Survey: &syntax.Survey{Outline: &syntax.Outline{Text: text}}, text: text, surveys: surveys}
	p.startLine()
	p.statements(0, p.statement)
	if p.declined {
		return nil, false
	}
	p.Comments = append(p.Comments, p.docstrings...)
	p.Arrange()
	return p.Survey, true
}

// deepest bounds nesting, and so the stack.
const deepest = 60

type parser struct {
	*syntax.Survey
	// surveys is set if definitions and names are wanted.
	surveys    bool
	docstrings []syntax.Comment
	text       string
	// at is where the token after this one is looked for, and done is where the one before ended.
	token    token
	at, done int
	// indent is that of the token's statement, and blockIndent that of the innermost open block.
	indent, blockIndent int
	// trailing holds the comments between the last statement and the token's.
	trailing []syntax.Span
	// ended is where the last statement ended, with the comments that its blocks take in.
	ended           int
	brackets, depth int
	declined        bool
	// lastCall is the call that ended last, whatever its callee.
	lastCall syntax.Call
	// inTuples holds the names that stand alone in the tuples just read. They are bound if those are assigned to.
	inTuples []syntax.Span
}

// decline ends every loop, since no token follows.
func (p *parser) decline() {
	p.declined = true
	p.token = token{kind: endOfFile}
	p.at = len(p.text)
	p.indent = -1
}

// attempt reads one of two forms that start alike, and goes back if the text is not of that form.
func (p *parser) attempt(read func()) bool {
	before, survey, outline := *p, *p.Survey, *p.Outline
	read()
	if !p.declined {
		return true
	}
	*p = before
	*p.Survey = survey
	*p.Outline = outline
	return false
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

func (p *parser) name() syntax.Span {
	name := syntax.Span{Start: p.token.start, End: p.at}
	p.require(p.token.kind == identifier)
	p.note(&p.UsedNames, name)
	p.next()
	return name
}

// nested counts one more level, until the returned depth is put back.
func (p *parser) nested() (before int) {
	p.depth++
	p.require(p.depth <= deepest)
	return p.depth - 1
}
