//go:build cgo

package lang

import (
	"slices"
	"strings"

	swiftgrammar "github.com/smacker/go-tree-sitter/swift"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

func swift() *Language {
	grammar := syntax.NewGrammar(swiftgrammar.GetLanguage(), swiftOutline, swiftSurvey, nil)
	return &Language{
		Name:       "Swift",
		Extensions: []string{".swift"},
		Family:     Family{ID: "swift", Linker: QualifiedNames},
		Parser:     swiftParser{grammar.Mending(swiftKeywords())},
		Text:       TextRules{BlockComments: true, NestedComments: true, OneLineStrings: true},
		Tests: TestRules{
			Files:   []string{"**/*Tests/**/*.swift", "**/*Tests.swift", "**/*Test.swift"},
			Opening: `@Test\b|func test\w*\(\)`,
			Signs:   []string{"@Test", "XCTestCase"},
		},
		Reports: ReportRules{
			Dialect: ByKeys, Naming: swiftNaming, KeysOfTest: swiftTestKeys, KeysOfCase: swiftCaseKeys,
		},
		Runners:     []Runner{{"Package.swift", swiftTest}},
		ReadImports: readSwiftImports,
		// The files that are in no module's folder are in the package "", which is around every other.
		Symbols: SymbolRules{NestedPackages: true, PackagesByFolder: true},
	}
}

func swiftKeywords() syntax.Keywords {
	return syntax.NewKeywords(
		"class struct enum actor protocol extension typealias func let var",
		"import",
		"Test Suite XCTestCase",
	)
}

const swiftOutline = `
[(comment) (multiline_comment)] @comment

; This is also a struct, an enum, an actor or an extension.
(class_declaration name: (_) @name body: (_) @body) @class

; These two leave the kind of node open. With it, this grammar takes many seconds to compile the query.
(_ "func" name: (simple_identifier) @name body: (function_body) @body) @function
(_ . (_) @callee . (call_suffix (value_arguments) @arguments)) @call

(attribute) @decorator
`

const swiftSurvey = `
(class_declaration declaration_kind: ["class" "struct" "enum" "actor"] name: (_) @name) @class
(protocol_declaration name: (_) @name) @class
(typealias_declaration "typealias" . (type_identifier) @name) @typedef
(_ "func" name: (simple_identifier) @name) @function
(init_declaration "init" @name) @function
(property_declaration name: (pattern bound_identifier: (simple_identifier) @name)) @variable
[(lambda_literal) (computed_property) (deinit_declaration)] @scope

(import_declaration) @import
(user_type . (type_identifier) @typename)
(call_expression . (simple_identifier) @typename)
(navigation_expression . (simple_identifier) @typename)
(simple_identifier) @word

[(line_string_literal) (multi_line_string_literal) (raw_string_literal)] @literal
`

// swiftParser gives the grammar a text of the same length without the syntax that is newer than it.
type swiftParser struct{ grammar *syntax.Grammar }

func (p swiftParser) Outline(text string, wantTests bool) (*syntax.Outline, error) {
	o, err := p.grammar.Outline(inOlderSwift(text), false)
	if err != nil {
		return nil, err
	}
	finishSwift(o, text, wantTests)
	return o, nil
}

func (p swiftParser) Survey(text string, wantTests bool) (*syntax.Survey, error) {
	s, err := p.grammar.Survey(inOlderSwift(text), false)
	if err != nil {
		return nil, err
	}
	finishSwift(s.Outline, text, wantTests)
	return s, nil
}

// finishSwift puts the real text back, takes names from it, and reads the attributes.
func finishSwift(o *syntax.Outline, text string, wantTests bool) {
	o.Text = text
	for i := range o.Scopes {
		s := &o.Scopes[i]
		written := text[s.At : s.At+len(s.Name)]
		s.Extends = s.Kind == syntax.Suite && strings.HasSuffix(strings.TrimSpace(text[s.Start:s.At]), "extension")
		s.Name = strings.Join(swiftNames(written), "::")
		// A name in backticks is written as a title is.
		if strings.HasPrefix(written, "`") && !s.Extends {
			s.Titles = []string{s.Name}
		}
	}
	readSwiftAttributes(o)
	if wantTests {
		findSwiftTests(o)
		findSwiftSkips(o)
	}
}

var swiftName = lazy.Regexp("`[^`]*`|<.*>|\\w+::|[^.`<]+")

// swiftNames splits "Module::A.`b c`<D>" into "A" and "b c".
func swiftNames(dotted string) (names []string) {
	for _, name := range swiftName().FindAllString(dotted, -1) {
		if name[0] != '<' && !strings.HasSuffix(name, "::") {
			names = append(names, strings.Trim(name, "`"))
		}
	}
	return names
}

var (
	swiftImport = lazy.Regexp(`\bimport (typealias |struct |class |enum |protocol |let |var |func )?([\w.]+)`)
	// swiftModuleFolder matches where the package manager looks for the files of a target.
	swiftModuleFolder = lazy.Regexp(`(?:^|/)(?:Sources|Tests)/([^/]+)/`)
	swiftPrivate      = lazy.Regexp(`\b(file)?private\s`)
	notInModuleName   = lazy.Regexp(`[^\pL\pN_]`)
)

// swiftModule returns the module that a folder's name gives.
func swiftModule(folder string) string { return notInModuleName().ReplaceAllString(folder, "_") }

func readSwiftImports(s *syntax.Survey) {
	if folder := swiftModuleFolder().FindStringSubmatch(s.Path); folder != nil {
		s.ImpliedPackage = swiftModule(folder[1])
	}
	for _, statement := range s.ImportStatements {
		if match := swiftImport().FindStringSubmatch(s.Code(statement)); match != nil {
			module, _, _ := strings.Cut(match[2], ".")
			addImport(s, statement.Start, syntax.Import{Module: module, Name: "*"})
		}
	}
	keepCapitalisedTypes(s)
	exportSwiftMembers(s)
}

// exportSwiftMembers exports the functions and values at the top of a file, and the members of its extensions.
// Those are known by their own names, since a file that names String does not use every extension of it.
func exportSwiftMembers(s *syntax.Survey) {
	slices.SortStableFunc(s.Definitions, func(a, b syntax.Definition) int { return syntax.ByStart(a.Span, b.Span) })
	end := 0
	for i := range s.Definitions {
		d := &s.Definitions[i]
		d.Name = strings.Trim(d.NameAt.In(s.Text), "`")
		if d.Start < end {
			continue
		}
		end = d.End
		name := d.Name
		outer := s.ScopeAt(d.NameAt.Start)
		for outer >= 0 && !s.Scopes[outer].Extends {
			outer = s.Scopes[outer].Parent
		}
		if outer >= 0 {
			d.Name = s.Scopes[outer].Name + "::" + name
		}
		isMember := outer >= 0 || d.Kind == syntax.Function || d.Kind == syntax.Variable
		if isMember && name != "init" && !swiftPrivate().MatchString(s.Text[d.Start:d.NameAt.Start]) {
			s.Exported[name] = d.Name
		}
	}
}
