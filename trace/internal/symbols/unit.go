// Package symbols reads what one source file defines, imports and uses, for the code graph.
package symbols

import (
	"path"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/syntax"
	"github.com/tracemark/tracemark/trace/words"
)

// Unit is what one source file defines and refers to, before anything is known about other files.
type Unit struct {
	Path string
	// Damaged is set when the parser met errors that mending did not end, so that anything may be missing.
	Damaged bool
	// Packages holds the packages or namespaces that the file declares.
	Packages []string
	// Symbols is in the order of the file. Each name occurs once.
	Symbols []*Symbol
	// Rest is the digest of the code outside all symbols.
	Rest    string
	Imports []Import
	// Exports maps the names by which other files know its symbols to their own, where the symbols do not say so.
	Exports map[string]string
	Uses    []Use
	// Words holds the first use of each name that may be of something which the file sees without an import.
	Words  []Use
	Routes []Route
	// Dynamic holds the imports whose modules are worked out at run time. Module holds the expression.
	Dynamic []Import

	byName map[string]*Symbol
}

// IsRead reports false for a file that could not be read, or is past a limit.
func (u *Unit) IsRead() bool { return u.Rest != "" || !u.Damaged }

// Symbol is a function, a type, a method, a test or a variable that is not local to a function.
type Symbol struct {
	// Name holds those of the symbols around it, as a test's ID does: "Class::method".
	Name string
	Kind syntax.Kind
	syntax.Position
	// FirstLine and LastLine take in its decorators and the comments above it.
	FirstLine, LastLine int
	// Digest changes with its own code, but not with comments, layout or the symbols inside it.
	Digest string
	// Types holds what a class extends, or what a variable is an instance of.
	Types []Reference
	// Methods is as in a [syntax.Definition].
	Methods []string
	// Overloads holds each of its definitions, if it has several.
	Overloads []Overload
}

// Overload is one definition of a symbol.
type Overload struct {
	FirstLine, LastLine int
	Digest              string
}

// Definitions returns the overloads or, if it has none, the symbol as one. A nil symbol has none.
func (s *Symbol) Definitions() []Overload {
	if s == nil {
		return nil
	}
	if len(s.Overloads) > 0 {
		return s.Overloads
	}
	return []Overload{{FirstLine: s.FirstLine, LastLine: s.LastLine, Digest: s.Digest}}
}

// Import is an import with its place.
type Import struct {
	syntax.Import
	// Nested is set inside a function, where it gives the file's importers nothing.
	Nested bool
	// Within is the symbol that the import stands in, or nil.
	Within *Symbol
	syntax.Position
}

// Reference is a dotted name.
type Reference struct {
	Names []string
	// Imports holds the positions of the imports that bind the first name. With none, it is the file's own.
	Imports []int
}

// Use is a reference in code.
type Use struct {
	Reference
	// By is the symbol that holds it, or nil.
	By   *Symbol
	Call bool
	// AsType is set on a word that stands where the grammar takes a type, or a type's member.
	AsType bool
	// Basis says how the first names were found, if they are not written there.
	Basis Basis
	syntax.Position
}

// Basis says what is known about the receiver of a method.
type Basis int

// What a Use rests on.
const (
	// Written uses spell out their names, or go through self or this.
	Written Basis = iota
	// Instance uses go through a value whose type is declared or constructed nearby.
	Instance
	// UnknownReceiver uses have only the method's name.
	UnknownReceiver
)

// Route is an HTTP handler that is registered with a literal path.
type Route struct {
	Method, Path string
	// Handler is nil for a function without a name.
	Handler *Symbol
	// Written is the decorator or call, as in `router.post`.
	Written string
	// Certain is set when what it is registered on is constructed in this file by a known framework.
	Certain bool
	syntax.Position
}

// Language returns that of the file.
func (u *Unit) Language() *lang.Language { return lang.Of(u.Path) }

// Read reads a file of a language that is parsed, whose lines end in "\n". tests is the configuration's code.tests.
func Read(file, text string, tests config.Globs) (*Unit, error) {
	language := lang.Of(file)
	s, err := language.Survey(words.Valid(text), MayHoldTests(file, tests))
	if err != nil {
		return nil, err
	}
	s.Path = file
	s.FindInert()
	s.Exported = map[string]string{}
	language.ReadImports(s)

	unit := &Unit{Path: file, Exports: s.Exported}
	r := &unitReader{Survey: s, Unit: unit, language: language}
	unit.Damaged = !language.Text.Macros && (s.Damaged || r.hasConflict() || r.isImportInDoubt())
	r.readSymbols()
	r.bindImports()
	r.readUses()
	r.readRoutes()
	r.digest()
	return unit, nil
}

// MayHoldTests reports whether tests are looked for in a file. tests is the configuration's code.tests.
func MayHoldTests(file string, tests config.Globs) bool {
	name := strings.ToLower(path.Base(file))
	isNamedAsTests := strings.Contains(name, "test") || strings.Contains(name, "spec")
	return tests.Match(file) || (len(tests) == 0 && isNamedAsTests) || lang.Of(file).Tests.Inline != nil
}

// Symbol returns the symbol of that name, or nil.
func (u *Unit) Symbol(name string) *Symbol { return u.byName[name] }

// HasTests reports whether the file defines a test.
func (u *Unit) HasTests() bool {
	for _, symbol := range u.Symbols {
		if symbol.Kind == syntax.TestCase {
			return true
		}
	}
	return false
}
