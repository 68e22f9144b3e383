package pysketch

// This file reads the match statement, whose patterns look like expressions but call nothing.

func (p *parser) matchHeader() {
	p.next()
	p.expressions()
	p.expect(":")
	p.require(p.token.kind == endOfLine)
}

func (p *parser) caseClause() {
	p.expect("case")
	p.require(!p.is(":"))
	p.patterns(":")
	if p.accept("if") {
		p.condition()
	}
	p.block()
}

// patterns reads up to the sign that ends them.
func (p *parser) patterns(end string) {
	for more := true; more && !p.is(end); more = p.accept(",") {
		p.alternatives()
		if p.accept("as") {
			p.name()
		}
	}
}

func (p *parser) alternatives() {
	depth := p.nested()
	for more := true; more; more = p.accept("|") {
		p.pattern()
	}
	p.depth = depth
}

func (p *parser) pattern() {
	switch {
	case p.accept("_"):
	case p.token.kind == identifier:
		p.namedPattern()
	case p.accept("("):
		p.patterns(")")
		p.expect(")")
	case p.accept("["):
		p.patterns("]")
		p.expect("]")
	case p.accept("{"):
		p.mappingPattern()
	case p.accept("*"):
		p.name()
	case p.accept("-"):
		p.require(p.token.kind == number)
		p.next()
	default:
		p.require(!p.is("..."))
		p.atom()
	}
}

// namedPattern reads a name, or a class with its arguments.
func (p *parser) namedPattern() {
	p.dottedName()
	if !p.accept("(") {
		return
	}
	for more := true; more && !p.is(")"); more = p.accept(",") {
		if p.token.kind == identifier && !p.is("_") && p.peek(0) == '=' {
			p.name()
			p.expect("=")
		}
		p.alternatives()
	}
	p.expect(")")
}

// mappingPattern reads the rest of one.
func (p *parser) mappingPattern() {
	for more := true; more && !p.is("}"); more = p.accept(",") {
		if p.accept("**") {
			p.name()
			continue
		}
		p.alternatives()
		p.expect(":")
		p.alternatives()
	}
	p.expect("}")
}
