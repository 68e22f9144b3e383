package source

import (
	"path"
	"strings"
)

// Unit is what one source file defines and refers to, before anything is known about other files.
type Unit struct {
	Path     string
	Language Language
	// Damaged is set when the parser met syntax errors, so that anything may be missing.
	Damaged bool
	// Packages holds the Java package or the C# namespaces that the file declares.
	Packages []string
	// Symbols is in the order of the file. Each name occurs once.
	Symbols []*Symbol
	// Rest is the digest of the code outside all symbols.
	Rest    string
	Imports []Import
	// Exports maps the names that a JavaScript module exports to the different names that they have in it.
	Exports map[string]string
	Uses    []Use
	// Words holds the first use of each capitalised name, in languages that use a type without importing it.
	Words  []Use
	Routes []Route
	// Dynamic holds the imports whose modules are worked out at run time. Module holds the expression.
	Dynamic []Import

	byName map[string]*Symbol
}

// IsRead reports false for a file that could not be read, or is past a limit.
func (u *Unit) IsRead() bool { return u.Rest != "" || !u.Damaged }

// Language is a language that has a parser here.
type Language string

// The languages. JavaScript takes in TypeScript, and C takes in C++.
const (
	Go         Language = "go"
	Python     Language = "python"
	JavaScript Language = "javascript"
	Java       Language = "java"
	CSharp     Language = "csharp"
	Rust       Language = "rust"
	C          Language = "c"
)

// Place is a line, counted from 1, and a column in bytes, counted from 0.
type Place struct{ Line, Column int }

// Symbol is a function, a type, a method, a test or a variable that is not local to a function.
type Symbol struct {
	// Name holds those of the symbols around it, as a test's ID does: "Class::method".
	Name string
	Kind SymbolKind
	Place
	// FirstLine and LastLine take in its decorators and the comments above it.
	FirstLine, LastLine int
	// Digest changes with its own code, but not with comments, layout or the symbols inside it.
	Digest string
	// Types holds what a class extends, or what a variable is an instance of.
	Types []Reference
}

// SymbolKind says what a symbol is.
type SymbolKind string

// The kinds of symbol.
const (
	Function SymbolKind = "function"
	Class    SymbolKind = "class"
	Type     SymbolKind = "type"
	Variable SymbolKind = "variable"
	Test     SymbolKind = "test"
)

// Import is one name that is taken from a module, or the module itself.
type Import struct {
	// Module is as written: "a.b", "..a", "./a.js", "crate::a" or "<a.h>".
	Module string
	// Name is "" for the module itself, and "*" for all its names.
	Name string
	// As is the name that it is bound to or, with Reexport, exported under. It is "" if there is none.
	As                 string
	Reexport, TypeOnly bool
	// Nested is set inside a function, where it gives the file's importers nothing.
	Nested bool
	// Within is the symbol that the import stands in, or nil.
	Within *Symbol
	Place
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
	Place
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
	Place
}

// LanguageOf returns the language of a file, or "" if there is no parser for it.
func (e *Extractor) LanguageOf(file string) Language {
	lang, _ := e.languageOf(file)
	return lang.name
}

// Unit reads a file of one of the languages, whose lines end in "\n".
func (e *Extractor) Unit(file, text string) (*Unit, error) {
	lang, _ := e.languageOf(file)
	name := strings.ToLower(path.Base(file))
	isTestFile := e.code.Tests.Match(file) || (len(e.code.Tests) == 0 && (strings.Contains(name, "test") || strings.Contains(name, "spec")))
	s, err := lang.survey(strings.ToValidUTF8(text, "\uFFFD"), isTestFile || lang.inlineTest != "")
	if err != nil {
		return nil, err
	}
	r := &unitReader{survey: s, Unit: &Unit{Path: file, Language: lang.name, Damaged: s.damaged && !lang.macros, Exports: map[string]string{}}}
	r.readSymbols()
	lang.readImports(r)
	r.readUses()
	r.readRoutes()
	r.digest()
	return r.Unit, nil
}

// Symbol returns the symbol of that name, or nil.
func (u *Unit) Symbol(name string) *Symbol { return u.byName[name] }

// HasTests reports whether the file defines a test.
func (u *Unit) HasTests() bool {
	for _, symbol := range u.Symbols {
		if symbol.Kind == Test {
			return true
		}
	}
	return false
}
