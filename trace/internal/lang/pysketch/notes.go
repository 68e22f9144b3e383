package pysketch

import "github.com/tracemark/tracemark/trace/internal/syntax"

// This file notes what the survey's query would capture.

// since returns the text from an offset to the end of the last token that was read.
func (p *parser) since(start int) syntax.Span { return syntax.Span{Start: start, End: p.done} }

// isOnly reports whether a token is a name, and nothing was read after it.
func (p *parser) isOnly(first token) bool {
	return first.kind == identifier && p.done == first.start+len(first.text)
}

// calleeOf takes an expression that was just read, and reports whether it is a call.
func (p *parser) calleeOf(expression syntax.Span) (callee syntax.Span, isCall bool) {
	return p.lastCall.Callee, p.lastCall.Span == expression
}

func (p *parser) note(list *[]syntax.Span, found ...syntax.Span) {
	if p.surveys {
		*list = append(*list, found...)
	}
}

func (p *parser) noteTyping(t syntax.Typing) {
	if p.surveys {
		p.Typings = append(p.Typings, t)
	}
}

func (p *parser) noteDefinition(d syntax.Definition) {
	if p.surveys {
		p.Define(d.Kind, d.Span, d.NameAt).Types = d.Types
	}
}

// noteInTuple takes the first token of an element that was just read.
func (p *parser) noteInTuple(first token) {
	if p.isOnly(first) {
		p.note(&p.inTuples, p.since(first.start))
	}
}
