package pysketch

import "github.com/tracemark/tracemark/trace/internal/syntax"

// shape is what a statement needs to know of an expression. From several on, it can be assigned to.
type shape uint8

const (
	other shape = iota
	text
	// textInTuple is a tuple without brackets that holds a string.
	textInTuple
	several
	single
)

// value reads what may stand on the right of an assignment.
func (p *parser) value() shape {
	if !p.accept("yield") {
		return p.expressions()
	}
	if p.accept("from") {
		p.expression()
	} else if p.token.kind != endOfLine && !p.is(")") {
		p.expressions()
	}
	return other
}

func (p *parser) expressions() shape {
	first := p.token
	s := p.expression()
	if p.is(",") {
		p.noteInTuple(first)
	}
	for p.accept(",") {
		// After a comma that ends a line, tree-sitter may read on into the next, so that is declined.
		if p.is("=") {
			return both(s, several)
		}
		first = p.token
		s = both(s, p.expression())
		p.noteInTuple(first)
	}
	return s
}

func both(a, b shape) shape {
	switch {
	case min(a, b) >= several:
		return several
	case a == text || a == textInTuple || b == text:
		return textInTuple
	}
	return other
}

func (p *parser) targets() {
	for more := true; more; more = p.accept(",") {
		first := p.token
		p.require(p.primary() >= several)
		p.noteInTuple(first)
	}
}

// loopTargets reads those that a for binds.
func (p *parser) loopTargets() {
	before := len(p.inTuples)
	p.targets()
	p.note(&p.Locals, p.inTuples[before:]...)
	p.inTuples = p.inTuples[:before]
}

// condition is an expression that may be given a name.
func (p *parser) condition() shape {
	first := p.token
	s := p.expression()
	if p.is(":=") {
		p.require(p.isOnly(first))
		p.note(&p.Locals, p.since(first.start))
		p.next()
		p.expression()
		return other
	}
	return s
}

// annotation takes only plain types, since tree-sitter reads types by rules of their own.
func (p *parser) annotation() syntax.Span {
	start, depth := p.token.start, p.nested()
	for more := true; more; more = p.accept("|") {
		switch {
		case p.token.kind == identifier:
			p.namedType()
		case p.accept("["):
			p.annotations(true)
		case p.accept("-"):
			p.require(p.token.kind == number)
			p.next()
		default:
			p.atom()
		}
	}
	p.depth = depth
	return p.since(start)
}

// namedType reads a dotted name, with its parameters or its arguments.
func (p *parser) namedType() {
	start := p.token.start
	p.name()
	var member syntax.Span
	for p.accept(".") {
		member = p.name()
	}
	if p.accept("[") {
		p.annotations(false)
	} else if p.is("(") {
		p.call(start, true, member)
	}
}

// annotations reads the rest of a list of types in square brackets.
func (p *parser) annotations(mayBeEmpty bool) {
	for more := !mayBeEmpty || !p.is("]"); more; more = p.accept(",") && !p.is("]") {
		p.annotation()
	}
	p.expect("]")
}

func (p *parser) expression() shape {
	s, start, depth := other, p.token.start, p.nested()
	if p.accept("lambda") {
		p.parameters(":")
		p.expect(":")
		p.expression()
		p.note(&p.Closures, p.since(start))
	} else {
		s = p.operation()
		if p.accept("if") {
			p.operation()
			p.expect("else")
			p.expression()
			s = other
		}
	}
	p.depth = depth
	return s
}

// operation reads operands and the operators between them, whose precedence does not matter here.
func (p *parser) operation() shape {
	plain, mayNegate := true, true
	for {
		for mayNegate && p.accept("not") {
			plain = false
		}
		for p.token.kind == sign && (p.accept("-") || p.accept("+") || p.accept("~")) {
			plain = false
		}
		plain = !p.accept("await") && plain
		s := p.primary()
		mayNegate = false
		switch p.token.text {
		case "and", "or":
			mayNegate = true
			p.next()
		case "+", "-", "*", "/", "//", "%", "**", "@", "&", "|", "^", "<<", ">>",
			"<", ">", "<=", ">=", "==", "!=", "in":
			p.next()
		case "is":
			p.next()
			p.accept("not")
		case "not":
			p.next()
			p.expect("in")
		default:
			if plain {
				return s
			}
			return other
		}
		plain = false
	}
}

// primary reads an atom with its attributes, subscripts and calls.
func (p *parser) primary() shape {
	start, isNamed, inTuples := p.token.start, p.token.kind == identifier, len(p.inTuples)
	s := p.atom()
	var member syntax.Span
	for p.token.kind == sign {
		switch p.token.text {
		case ".":
			p.next()
			member = p.name()
			s = single
			isNamed = true
		case "[":
			p.subscripts()
			s = single
			isNamed = false
		case "(":
			p.call(start, isNamed, member)
			s = other
			isNamed = false
		default:
			return s
		}
		// A tuple inside a target binds nothing.
		p.inTuples = p.inTuples[:inTuples]
	}
	return s
}

// call reads the arguments of the callee that starts at an offset. member is the last name after a dot in it, if any.
func (p *parser) call(start int, isNamed bool, member syntax.Span) {
	callee, opening := p.since(start), p.token.start
	if member.End == callee.End {
		p.note(&p.MethodNames, member)
	}
	isList := p.arguments()
	p.lastCall = syntax.Call{Span: p.since(start), Callee: callee, Arguments: p.since(opening)}
	if isList && isNamed {
		p.Calls = append(p.Calls, p.lastCall)
	}
}

func (p *parser) atom() shape {
	start := p.token.start
	switch {
	case p.token.kind == identifier:
		p.name()
		return single
	case p.token.kind == quoted:
		for p.token.kind == quoted {
			p.next()
		}
		return text
	case p.token.kind == number:
		p.next()
	case p.accept("("):
		if !p.is("yield") {
			return p.elements(start, ")")
		}
		p.value()
		p.expect(")")
	case p.accept("["):
		return p.elements(start, "]")
	case p.accept("{"):
		p.entries(start)
	case p.accept("None"), p.accept("True"), p.accept("False"), p.accept("..."):
	default:
		p.decline()
	}
	return other
}

// elements reads the rest of a tuple, a list, a comprehension or an expression in brackets.
func (p *parser) elements(start int, end string) shape {
	s, count := several, 0
	for more := true; more && !p.is(end); more = p.accept(",") {
		count++
		if p.is("*") {
			p.starred()
			// tree-sitter allows no "(*a)".
			p.require(count > 1 || end == "]" || p.is(","))
			s = other
			continue
		}
		first := p.token
		s = both(s, p.condition())
		if count == 1 && p.comprehension(start, end) {
			return other
		}
		if end == ")" {
			p.noteInTuple(first)
		}
	}
	isSequence := count > 1 || (count == 1 && p.text[p.done-1] == ',')
	p.expect(end)
	if !isSequence || s != several {
		return other
	}
	return s
}

// starred declines a call of a name after a star, since tree-sitter takes the star into the callee.
func (p *parser) starred() {
	p.next()
	if p.token.kind != identifier {
		p.operation()
		return
	}
	calls := len(p.Calls)
	p.primary()
	p.require(len(p.Calls) == calls)
}

// entries reads the rest of a dictionary or a set.
func (p *parser) entries(start int) {
	pairs, count := 0, 0
	for more := true; more && !p.is("}"); more = p.accept(",") {
		count++
		if p.accept("**") {
			pairs++
			p.primary()
			continue
		}
		p.expression()
		if p.accept(":") {
			pairs++
			p.expression()
		}
		if count == 1 && p.comprehension(start, "}") {
			return
		}
	}
	p.require(pairs == 0 || pairs == count)
	p.expect("}")
}

// comprehension reads the clauses that follow an element, if any do, and then the bracket that ends them.
func (p *parser) comprehension(start int, end string) (found bool) {
	for p.accept("async") || p.is("for") {
		found = true
		p.expect("for")
		p.loopTargets()
		p.expect("in")
		for more := true; more; more = p.accept("if") {
			p.operation()
		}
	}
	if found {
		p.expect(end)
		p.note(&p.Closures, p.since(start))
	}
	return found
}

func (p *parser) subscripts() {
	p.next()
	for more := true; more; more = p.accept(",") && !p.is("]") {
		if !p.is(":") {
			p.expression()
		}
		for colons := 0; colons < 2 && p.accept(":"); colons++ {
			if !p.is(":") && !p.is(",") && !p.is("]") {
				p.expression()
			}
		}
	}
	p.expect("]")
}

// arguments reads them with their brackets. It reports false for a generator that has no brackets of its own.
func (p *parser) arguments() (isList bool) {
	start := p.token.start
	p.next()
	for count, more := 1, true; more && !p.is(")"); count, more = count+1, p.accept(",") {
		if p.is("*") {
			p.starred()
			continue
		}
		if p.accept("**") {
			p.expression()
			continue
		}
		first := p.token
		p.condition()
		if p.is("=") {
			p.require(p.isOnly(first))
			p.note(&p.Labels, p.since(first.start))
			p.next()
			p.expression()
		} else if count == 1 && p.comprehension(start, ")") {
			return false
		}
	}
	p.expect(")")
	return true
}
