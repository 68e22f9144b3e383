package syntax

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// Survey is an outline with all that the code graph needs besides.
type Survey struct {
	*Outline
	Definitions []Definition
	// Closures are the functions without a name, and whatever else gives names a scope.
	Closures []Span
	Typings  []Typing
	// Locals bind a name. Labels, such as those of keyword arguments, neither bind nor use one.
	Locals, Labels []Span
	// UsedNames are followed to what binds them. BareNames may be of anything that the file can see without an import.
	UsedNames, BareNames, MethodNames []Span
	// TypeNames holds the words that stand where the grammar takes a type.
	TypeNames                          []Span
	ImportStatements, ExportStatements []Span
	PackageNames                       []Span
	Literals                           []Span
	// Indented holds the blocks whose extent only their indenting gives.
	Indented []Span

	// Path is the file's, which the caller sets.
	Path string
	// ImpliedPackage is the package that the file's folder puts it in, or "".
	ImpliedPackage string
	// Inert is set on the bytes of comments and literals, by FindInert.
	Inert []bool
	// Imported and Exported are what a language reads from the statements.
	Imported []Import
	Exported map[string]string
}

// Import is one name that is taken from a module, or the module itself.
type Import struct {
	// At is the offset of the statement.
	At int
	// Module is as written: "a.b", "..a", "./a.js", "crate::a" or "<a.h>".
	Module string
	// Name is "" for the module itself, and "*" for all its names.
	Name string
	// As is the name that it is bound to or, with Reexport, exported under. It is "" if there is none.
	As                 string
	Reexport, TypeOnly bool
	// Computed is set when the module is worked out at run time. Module then holds the expression.
	Computed bool
	// Opaque is set when the module is taken in a way that shows none of its uses, as by import("./a").then(use).
	Opaque bool
}

// Kind says what a definition is.
type Kind string

// The kinds of definition.
const (
	Function Kind = "function"
	Class    Kind = "class"
	Type     Kind = "type"
	Variable Kind = "variable"
	TestCase Kind = "test"
)

// Definition is a place that gives a name its meaning.
type Definition struct {
	Span
	Kind Kind
	// Name is the text of NameAt, unless that alone does not name the definition.
	Name          string
	NameAt, Types Span
	// IsAssigned is set on a function that is the value of a name, rather than declared with it.
	IsAssigned bool
	// Implied is what gives it its value without standing in it, as the constants before one in Go do.
	Implied string
	// Methods holds those that an interface of Go asks for, since any type that has them meets it unseen.
	Methods []string
}

// Typing says that the value of a name is an instance of a type.
type Typing struct {
	Name, Of Span
	// OfField is set when the name is also a field of the class around it.
	OfField bool
	// Copied is set when Of is not a type but another name, whose type it takes.
	Copied bool
}

// add takes one match of a language's survey query.
func (s *Survey) add(m match) {
	switch m.what {
	case "class", "function", "variable":
		s.Define(Kind(m.what), m.whole, m.name).Types = m.types
	case "typedef":
		s.Define(Type, m.whole, m.name)
	case "typed", "field", "copied":
		typing := Typing{Name: m.name, Of: m.types, OfField: m.what == "field", Copied: m.what == "copied"}
		s.Typings = append(s.Typings, typing)
	default:
		list := s.listOf(m.what)
		*list = append(*list, m.whole)
	}
}

// Define adds a definition, and returns it.
func (s *Survey) Define(kind Kind, whole, name Span) *Definition {
	s.Definitions = append(s.Definitions, Definition{Span: whole, Kind: kind, Name: name.In(s.Text), NameAt: name})
	return &s.Definitions[len(s.Definitions)-1]
}

func (s *Survey) listOf(capture string) *[]Span {
	switch capture {
	case "scope":
		return &s.Closures
	case "local":
		return &s.Locals
	case "label":
		return &s.Labels
	case "use":
		return &s.UsedNames
	case "word":
		return &s.BareNames
	case "typename":
		return &s.TypeNames
	case "method":
		return &s.MethodNames
	case "import":
		return &s.ImportStatements
	case "export":
		return &s.ExportStatements
	case "package":
		return &s.PackageNames
	case "literal":
		return &s.Literals
	case "block":
		return &s.Indented
	}
	panic("a query has the unknown capture @" + capture)
}

var codeWord = lazy.Regexp(`[\pL_$][\pL\pN_$]*`)

// addSkipped takes each word that the parser did not see for a use of that name.
// captures are those of the language's query, which say in which lists it keeps its uses.
func (s *Survey) addSkipped(mended Mended, captures []string) {
	s.Literals = append(s.Literals, mended.Literals...)
	isFiller := func(name Span) bool {
		_, found := spanAt(mended.Skipped, name.Start)
		return found
	}
	for _, names := range []*[]Span{&s.Locals, &s.UsedNames, &s.BareNames, &s.MethodNames, &s.TypeNames} {
		*names = slices.DeleteFunc(*names, isFiller)
	}
	s.Damaged = s.Damaged || slices.ContainsFunc(s.Definitions, func(d Definition) bool { return isFiller(d.NameAt) })
	var words []Span
	for _, token := range mended.Skipped {
		for _, word := range codeWord().FindAllStringIndex(token.In(s.Text), -1) {
			words = append(words, Span{Start: token.Start + word[0], End: token.Start + word[1]})
		}
	}
	for _, capture := range []string{"use", "word", "method"} {
		if slices.Contains(captures, capture) {
			list := s.listOf(capture)
			*list = append(*list, words...)
		}
	}
}

// FindInert fills in Inert.
func (s *Survey) FindInert() {
	s.Inert = make([]bool, len(s.Text)+1)
	for _, c := range s.Comments {
		Fill(s.Inert, c.Span, true)
	}
	for _, literal := range s.Literals {
		Fill(s.Inert, literal, true)
	}
}

// Fill sets a span of a table that has an entry for each byte.
func Fill[T any](bytes []T, s Span, value T) {
	for i := s.Start; i < s.End; i++ {
		bytes[i] = value
	}
}

// Code returns the text of a statement on one line, without its comments.
func (s *Survey) Code(statement Span) string {
	text := []byte(statement.In(s.Text))
	for i := range text {
		at := statement.Start + i
		if text[i] == '\n' || s.CommentAt(at) >= 0 || (text[i] == '\\' && !s.Inert[at]) {
			text[i] = ' '
		}
	}
	return strings.Join(strings.Fields(string(text)), " ")
}
