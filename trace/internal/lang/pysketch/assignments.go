package pysketch

import (
	"strings"

	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// mayOpenOtherStatement reports whether the token is a word that starts a statement of its own, in this version of
// Python or an older one, and what follows does not rule that out.
func (p *parser) mayOpenOtherStatement() bool {
	switch p.token.text {
	case "type", "match", "exec", "print":
		isName := strings.HasPrefix(p.text[p.at:], " = ") || strings.IndexByte(".,:", p.peek(0)) >= 0
		p.require(isName || p.peek(0) == '(' || p.peek(0) == '[')
		return !isName
	}
	return false
}

// operand is what stands on one side of an assignment.
type operand struct {
	syntax.Span
	shape  shape
	isName bool
}

func (p *parser) operand() operand {
	first := p.token
	p.inTuples = p.inTuples[:0]
	s := p.value()
	return operand{Span: p.since(first.start), shape: s, isName: p.isOnly(first)}
}

// assignment also reads an expression that stands alone.
func (p *parser) assignment() {
	first := p.token
	mayOpenOther := p.mayOpenOtherStatement()
	left := p.operand()
	operator := p.token.text
	p.require(!mayOpenOther || p.token.kind == endOfLine)
	switch {
	case operator == "=" || operator == ":":
		p.assignTo(left)
		if first.text == "pytestmark" && strings.HasPrefix(p.text[first.start:], "pytestmark = ") {
			p.Marks = append(p.Marks, p.since(first.start))
		} else {
			p.require(first.text != "pytestmark")
		}
	case p.token.kind == sign && len(operator) > 1 && operator[len(operator)-1] == '=' && operator != ":=" &&
		operator != "->=":
		p.require(left.shape == single)
		p.next()
		p.value()
	case left.shape == text:
		p.docstrings = append(p.docstrings, syntax.Comment{Span: left.Span, Docstring: true})
	default:
		// The full parse takes a string at either end of a tuple for a docstring.
		p.require(left.shape != textInTuple)
	}
}

// assignTo reads the rest of an assignment, which may have an annotation and several targets.
func (p *parser) assignTo(first operand) {
	operands := []operand{first}
	if p.accept(":") {
		p.require(first.shape == single)
		p.noteTyping(syntax.Typing{Name: first.Span, Of: p.annotation()})
		// A tuple in an annotation binds nothing.
		p.inTuples = p.inTuples[:0]
	}
	for p.accept("=") {
		p.require(operands[len(operands)-1].shape >= several && !p.is("pytestmark"))
		p.note(&p.Locals, p.inTuples...)
		operands = append(operands, p.operand())
	}
	if p.declined || !p.surveys {
		return
	}
	targets := operands[:max(len(operands)-1, 1)]
	for _, target := range targets {
		if target.isName {
			p.noteDefinition(syntax.Definition{Span: p.since(target.Start), Kind: syntax.Variable, NameAt: target.Span})
		}
	}
	if len(operands) > 1 {
		p.noteTypeOf(targets[len(targets)-1], operands[len(operands)-1])
	}
}

// noteTypeOf notes what a value tells of its target: it is constructed, or copied from a name into an attribute.
func (p *parser) noteTypeOf(target, value operand) {
	callee, isCall := p.calleeOf(value.Span)
	isAttribute := target.shape == single && !target.isName && p.text[target.End-1] != ']'
	switch {
	case isCall:
		p.noteTyping(syntax.Typing{Name: target.Span, Of: callee})
	case isAttribute && value.isName:
		p.noteTyping(syntax.Typing{Name: target.Span, Of: value.Span, Copied: true})
	}
}
