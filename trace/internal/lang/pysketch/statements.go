package pysketch

import (
	"strings"

	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// statements reads those of one block.
func (p *parser) statements(indent int, statement func()) {
	for p.indent >= indent {
		p.require(p.indent == indent)
		statement()
	}
}

func (p *parser) statement() {
	start, indent := p.token.start, p.indent
	follows := func(word string) bool { return p.indent == indent && p.accept(word) }
	isAsync := p.accept("async")
	word := p.token.text
	switch {
	case word == "def" || (word == "class" && !isAsync):
		p.definition(start)
	case p.accept("for"):
		p.loopTargets()
		p.expect("in")
		p.expressions()
		p.loopBody(follows)
	case p.accept("with"):
		if !p.is("(") || !p.attempt(p.bracketedContexts) {
			p.contexts("\n")
		}
		p.block()
	case isAsync:
		p.decline()
	case word == "@":
		p.decorator()
		p.require(p.indent == indent && (p.is("@") || p.is("def") || p.is("class") || p.is("async")))
	case p.accept("while"):
		p.condition()
		p.loopBody(follows)
	case p.accept("if"):
		for more := true; more; more = follows("elif") {
			p.condition()
			p.block()
		}
		p.lastBlock(follows, "else")
	case p.accept("try"):
		p.handlers(follows)
	case word == "match" && p.attempt(p.matchHeader):
		p.indentedBlock(p.caseClause)
	default:
		p.simpleLine()
	}
}

// contexts reads the items of a with statement. A comma may follow the last, if end is a bracket.
func (p *parser) contexts(end string) {
	for more := true; more; more = p.accept(",") && !p.is(end) {
		p.aliased()
	}
}

// aliased reads a value, and what "as" binds it to.
func (p *parser) aliased() {
	start := p.token.start
	p.operation()
	callee, isCall := p.calleeOf(p.since(start))
	if !p.accept("as") {
		return
	}
	first := p.token
	p.require(p.primary() >= several)
	if p.isOnly(first) {
		p.note(&p.Locals, p.since(first.start))
	}
	if isCall {
		p.noteTyping(syntax.Typing{Name: p.since(first.start), Of: callee})
	}
}

func (p *parser) bracketedContexts() {
	p.next()
	p.contexts(")")
	p.expect(")")
	p.require(p.is(":"))
}

func (p *parser) loopBody(follows func(string) bool) {
	p.block()
	p.lastBlock(follows, "else")
}

func (p *parser) lastBlock(follows func(string) bool, word string) (found bool) {
	found = follows(word)
	if found {
		p.block()
	}
	return found
}

func (p *parser) handlers(follows func(string) bool) {
	p.block()
	handled := false
	for follows("except") {
		handled = true
		if !p.is(":") {
			p.aliased()
		}
		p.block()
	}
	if handled {
		p.lastBlock(follows, "else")
	}
	p.require(p.lastBlock(follows, "finally") || handled)
}

func (p *parser) decorator() {
	start := p.token.start
	p.next()
	p.expression()
	p.endLine()
	p.Decorators = append(p.Decorators, syntax.Span{Start: start, End: p.ended})
}

func (p *parser) definition(start int) {
	var s syntax.Scope
	d := syntax.Definition{Kind: syntax.Function}
	if p.is("class") {
		s.Kind = syntax.Suite
		d.Kind = syntax.Class
	}
	p.next()
	name := p.name()
	if p.accept("[") {
		p.typeParameters()
	}
	switch {
	case s.Kind != syntax.Suite:
		p.expect("(")
		p.parameters(")")
		p.expect(")")
		if p.accept("->") {
			p.annotation()
		}
	case p.is("("):
		opening := p.token.start
		p.require(p.arguments())
		d.Types = p.since(opening)
	}
	s.Body = p.block()
	s.Span = syntax.Span{Start: start, End: p.ended}
	// Once the text is declined, the name may be no span of it.
	if !p.declined {
		s.Name = name.In(p.text)
		s.At = name.Start
		p.Scopes = append(p.Scopes, s)
		d.Span = s.Span
		d.NameAt = name
		p.noteDefinition(d)
	}
}

// typeParameters reads the rest of those in square brackets.
func (p *parser) typeParameters() {
	for more := true; more; more = p.accept(",") && !p.is("]") {
		starred := p.accept("*") || p.accept("**")
		p.name()
		if !starred && p.accept(":") {
			p.annotation()
		}
	}
	p.expect("]")
}

// parameters reads up to the sign that ends them. Those of a lambda have no annotations.
func (p *parser) parameters(end string) {
	for more := true; more && !p.is(end); more = p.accept(",") {
		first := p.token.text
		starred := p.accept("*") || p.accept("**")
		if (first == "*" && p.is(",")) || (!starred && p.accept("/")) {
			continue
		}
		name := p.name()
		p.note(&p.Locals, name)
		if end == ")" && p.accept(":") {
			annotation := p.annotation()
			if !starred {
				p.noteTyping(syntax.Typing{Name: name, Of: annotation})
			}
		}
		if !starred && p.accept("=") {
			p.expression()
		}
	}
}

// block reads a colon and the statements after it, and returns where they start.
func (p *parser) block() (start int) {
	p.expect(":")
	if p.token.kind == endOfLine {
		return p.indentedBlock(p.statement)
	}
	start = p.token.start
	p.require(!strings.Contains(p.text[min(p.done, start):start], "\n"))
	p.simpleLine()
	p.note(&p.Indented, syntax.Span{Start: start, End: p.ended})
	return start
}

// indentedBlock reads the end of a line and the block below it, and returns where that starts.
func (p *parser) indentedBlock(statement func()) (start int) {
	outer, depth := p.blockIndent, p.nested()
	p.endLine()
	p.require(p.indent > outer)
	start = p.token.start
	p.blockIndent = p.indent
	if !p.declined {
		p.statements(p.blockIndent, statement)
	}
	// The comments that follow belong to the block while they are indented as far.
	for len(p.trailing) > 0 && p.column(p.trailing[0].Start) >= p.blockIndent {
		p.ended = p.trailing[0].End
		p.trailing = p.trailing[1:]
	}
	p.note(&p.Indented, syntax.Span{Start: start, End: p.ended})
	p.blockIndent = outer
	p.depth = depth
	return start
}

func (p *parser) endLine() {
	p.require(p.token.kind == endOfLine)
	p.ended = p.done
	if len(p.Comments) > 0 {
		p.ended = max(p.ended, p.Comments[len(p.Comments)-1].End)
	}
	p.startLine()
}

func (p *parser) simpleLine() {
	for more := true; more; more = p.accept(";") && p.token.kind != endOfLine {
		p.simpleStatement()
	}
	p.endLine()
}

func (p *parser) simpleStatement() {
	start := p.token.start
	hasValue := func() bool { return p.token.kind != endOfLine && !p.is(";") }
	switch {
	case p.is("type") && p.attempt(p.typeAlias):
	case p.token.kind != keyword:
		p.assignment()
	case p.accept("pass"), p.accept("break"), p.accept("continue"):
	case p.accept("return"):
		if hasValue() {
			p.expressions()
		}
	case p.accept("raise"):
		if hasValue() {
			p.expression()
			if p.accept("from") {
				p.expression()
			}
		}
	case p.accept("assert"):
		p.expression()
		if p.accept(",") {
			p.expression()
		}
	case p.accept("del"):
		p.targets()
	case p.accept("global"), p.accept("nonlocal"):
		for more := true; more; more = p.accept(",") {
			p.name()
		}
	case p.accept("import"):
		p.importedNames(false)
		p.ImportStatements = append(p.ImportStatements, p.since(start))
	case p.accept("from"):
		p.importFrom(start)
	default:
		p.assignment()
	}
}

// typeAlias also reads "type(a).b = c", which tree-sitter takes for one.
func (p *parser) typeAlias() {
	p.next()
	if p.is("(") {
		p.require(p.primary() == single)
	} else {
		p.name()
		if p.accept("[") {
			p.typeParameters()
		}
	}
	p.expect("=")
	p.annotation()
	p.require(p.token.kind == endOfLine)
}

func (p *parser) importFrom(start int) {
	relative := false
	for p.accept(".") || p.accept("...") {
		relative = true
	}
	isFuture := !relative && p.accept("__future__")
	if !isFuture && (!relative || !p.is("import")) {
		p.dottedName()
	}
	p.expect("import")
	switch {
	case !isFuture && p.accept("*"):
	case p.accept("("):
		p.importedNames(true)
		p.expect(")")
	default:
		p.importedNames(false)
	}
	if !isFuture {
		p.ImportStatements = append(p.ImportStatements, p.since(start))
	}
}

func (p *parser) importedNames(bracketed bool) {
	for more := true; more; more = p.accept(",") && (!bracketed || !p.is(")")) {
		p.dottedName()
		if p.accept("as") {
			p.name()
		}
	}
}

func (p *parser) dottedName() {
	for more := true; more; more = p.accept(".") {
		p.name()
	}
}
