//go:build cgo

package lang

import (
	"github.com/smacker/go-tree-sitter/csharp"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

func dotnetFamily() Family { return Family{ID: "csharp", Linker: QualifiedNames} }

func cSharp() *Language {
	findTests := func(o *syntax.Outline) { findAnnotatedTests(o, dotnetTest()) }
	grammar := syntax.NewGrammar(csharp.GetLanguage(), cSharpOutline, cSharpSurvey, findTests)
	return &Language{
		Name:       "C#",
		Extensions: []string{".cs"},
		Family:     dotnetFamily(),
		Parser:     grammar.Mending(cSharpKeywords()),
		Text:       TextRules{BlockComments: true},
		Tests: TestRules{
			Files:   []string{"**/*Tests.cs", "**/*Test.cs"},
			Opening: `\[(Fact|Test)\]`,
			Signs:   []string{"[Fact", "[Test"},
		},
		Reports:     ReportRules{Dialect: ByNamespace, Naming: dotnetNaming},
		Runners:     []Runner{},
		ReadImports: readCSharpImports,
		Symbols:     SymbolRules{NestedPackages: true, PartialTypes: true},
	}
}

func cSharpKeywords() syntax.Keywords {
	return syntax.NewKeywords(
		"namespace class struct interface enum record delegate",
		"using global",
		dotnetAttributes,
	)
}

const cSharpOutline = `
(comment) @comment

(namespace_declaration name: (_) @name) @namespace
(file_scoped_namespace_declaration name: (_) @name) @namespace
(class_declaration name: (identifier) @name body: (_) @body) @class
(record_declaration name: (identifier) @name body: (_) @body) @class
(struct_declaration name: (identifier) @name body: (_) @body) @class
(interface_declaration name: (identifier) @name body: (_) @body) @class
(method_declaration name: (identifier) @name parameters: (_) @body) @function

(attribute_list) @decorator
(attribute name: [
  (identifier) @callee
  (generic_name (identifier) @callee)
  (qualified_name name: [(identifier) @callee (generic_name (identifier) @callee)])
  (alias_qualified_name name: (_) @callee)
] (attribute_argument_list) @arguments) @call
(invocation_expression function: (_) @callee arguments: (_) @arguments) @call
`

const cSharpSurvey = `
(class_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @class
(struct_declaration name: (_) @name) @class
(record_declaration name: (_) @name) @class
(enum_declaration name: (_) @name) @typedef
(delegate_declaration name: (_) @name) @typedef
(method_declaration name: (_) @name) @function
(constructor_declaration name: (_) @name) @function
(property_declaration name: (_) @name) @function

(namespace_declaration name: (_) @package)
(file_scoped_namespace_declaration name: (_) @package)
(using_directive) @import
(identifier) @word

[(string_literal) (verbatim_string_literal) (raw_string_literal)
 (interpolated_string_expression) (character_literal)] @literal
`

const dotnetAttributes = `(\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|\w*TestMethod)(Attribute)?`

var dotnetTest = lazy.Regexp(`(?:\[(?:\s*method\s*:)?|,)\s*(\w+(\.|::))*` + dotnetAttributes + `\s*[\](,<]`)

var usingDirective = lazy.Regexp(`^(global )?using (static |\w+ ?= ?)?(?:global::)?([\w.]+)`)

// readCSharpImports gives "using N" as all the names of N, and a global one as a re-export.
func readCSharpImports(s *syntax.Survey) {
	for _, statement := range s.ImportStatements {
		if using := usingDirective().FindStringSubmatch(s.Code(statement)); using != nil {
			i := syntax.Import{Module: using[3], Name: starIf(using[2] == ""), Reexport: using[1] != ""}
			addImport(s, statement.Start, i)
		}
	}
	keepCapitalised(s)
}
