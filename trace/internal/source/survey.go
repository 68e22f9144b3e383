package source

// survey is an outline with all that the code graph needs besides.
type survey struct {
	*outline
	definitions []definition
	// closures are the functions without a name, and whatever else gives names a scope.
	closures []span
	typings  []typing
	// locals bind a name. labels, such as those of keyword arguments, neither bind nor use one.
	locals, labels       []span
	uses, words, methods []span
	// typeNames holds the words that stand where the grammar takes a type.
	typeNames        []span
	imports, exports []span
	packages         []span
	literals         []span
	// indented holds the blocks whose extent only their indenting gives.
	indented []span
}

type definition struct {
	span
	kind SymbolKind
	// name is the text of nameAt, unless that alone does not name the definition.
	name          string
	nameAt, types span
	// isAssigned is set on a function that is the value of a name, rather than declared with it.
	isAssigned bool
}

// typing says that the value of a name is an instance of a type.
type typing struct {
	name, of span
	// ofField is set when the name is also a field of the class around it.
	ofField bool
	// copied is set when "of" is not a type but another name, whose type it takes.
	copied bool
}

// add takes one match of a language's code query.
func (s *survey) add(m match) {
	switch m.what {
	case "class":
		s.define(Class, m)
	case "function":
		s.define(Function, m)
	case "typedef":
		s.define(Type, m)
	case "variable":
		s.define(Variable, m)
	case "typed", "field", "copied":
		s.typings = append(s.typings, typing{name: m.name, of: m.types, ofField: m.what == "field", copied: m.what == "copied"})
	default:
		list := s.listOf(m.what)
		*list = append(*list, m.whole)
	}
}

func (s *survey) define(kind SymbolKind, m match) {
	s.definitions = append(s.definitions, definition{span: m.whole, kind: kind, name: m.name.in(s.text), nameAt: m.name, types: m.types})
}

func (s *survey) listOf(capture string) *[]span {
	switch capture {
	case "scope":
		return &s.closures
	case "local":
		return &s.locals
	case "label":
		return &s.labels
	case "use":
		return &s.uses
	case "word":
		return &s.words
	case "typename":
		return &s.typeNames
	case "method":
		return &s.methods
	case "import":
		return &s.imports
	case "export":
		return &s.exports
	case "package":
		return &s.packages
	case "literal":
		return &s.literals
	case "block":
		return &s.indented
	}
	panic("a query has the unknown capture @" + capture)
}
