//go:build cgo

package lang

import (
	"strings"

	rustgrammar "github.com/smacker/go-tree-sitter/rust"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

func rust() *Language {
	findTests := func(o *syntax.Outline) { findAnnotatedTests(o, rustTest()) }
	grammar := syntax.NewGrammar(rustgrammar.GetLanguage(), rustOutline, rustSurvey, findTests)
	return &Language{
		Name:       "Rust",
		Extensions: []string{".rs"},
		Family:     Family{ID: "rust", Linker: CargoModules, Ecosystem: "cargo", NamesImports: true, IndexFile: "mod"},
		Parser:     grammar.Mending(rustKeywords()),
		Text:       TextRules{BlockComments: true, NestedComments: true},
		Tests: TestRules{
			Files:   []string{"**/tests.rs"},
			Opening: `#\[test\]`,
			Inline:  &InlineTests{Sign: "test", Condition: "cfg(test)", Decorator: "#[cfg(test)]"},
		},
		Reports:     ReportRules{Dialect: ByCrate},
		Runners:     []Runner{{"Cargo.toml", cargoTest}},
		ReadImports: readRustImports,
	}
}

func rustKeywords() syntax.Keywords {
	return syntax.NewKeywords("struct enum trait type fn", "use mod", `\w*test test_case quickcheck`)
}

const rustOutline = `
[(line_comment !inner) (block_comment !inner)] @comment

; "//!" speaks of the module around it, not of what follows.
[(line_comment inner: (_)) (block_comment inner: (_))] @docstring

(mod_item name: (identifier) @name body: (_) @body) @class
(function_item name: (identifier) @name body: (_) @body) @function

(attribute_item) @decorator
(attribute [(identifier) (scoped_identifier)] @callee arguments: (_) @arguments) @call
(call_expression function: (_) @callee arguments: (_) @arguments) @call
(macro_invocation macro: (_) @callee (token_tree) @arguments) @call
`

const rustSurvey = `
(mod_item name: (_) @name body: (_)) @class
(trait_item name: (_) @name) @class
(struct_item name: (_) @name) @class
(enum_item name: (_) @name) @class
(impl_item type: [(type_identifier) @name (generic_type type: (type_identifier) @name)]) @class
(type_item name: (_) @name) @typedef
(function_item name: (_) @name) @function
(macro_definition name: (_) @name) @function
(const_item name: (_) @name) @variable
(static_item name: (_) @name) @variable

[(use_declaration) (mod_item !body)] @import

[(string_literal) (raw_string_literal) (char_literal)] @literal
`

var rustTest = lazy.Regexp(`^#\[\s*(\w+::)*(\w*test|test_case|quickcheck)\s*[\](]`)

var rustStatement = lazy.Regexp(`^(?:pub ?(?:\([^)]*\))? ?)?(use|mod) (.*);`)

// readRustImports gives "mod a;" as the module "a" itself, and each path of a "use" as all the names there.
func readRustImports(s *syntax.Survey) {
	for _, statement := range s.ImportStatements {
		match := rustStatement().FindStringSubmatch(s.Code(statement))
		switch {
		case match == nil:
		case match[1] == "mod":
			addImport(s, statement.Start, syntax.Import{Module: strings.TrimPrefix(match[2], "r#")})
		default:
			for _, path := range usePaths(match[2]) {
				addImport(s, statement.Start, syntax.Import{Module: path, Name: "*"})
			}
		}
	}
}

var useToken = lazy.Regexp(`\bas \w+|\w+|[{},]`)

// usePaths spells out a tree such as "a::{b, c::d}".
func usePaths(tree string) (paths []string) {
	var path []string
	depths := []int{0}
	finish := func() {
		if depth := depths[len(depths)-1]; len(path) > depth {
			paths = append(paths, strings.Join(path, "::"))
			path = path[:depth]
		}
	}
	for _, token := range useToken().FindAllString(strings.ReplaceAll(tree, "r#", ""), -1) {
		switch {
		case token == "{":
			depths = append(depths, len(path))
		case token == "," || (token == "}" && len(depths) == 1):
			finish()
		case token == "}":
			finish()
			depths = depths[:len(depths)-1]
			path = path[:depths[len(depths)-1]]
		case !strings.HasPrefix(token, "as "):
			path = append(path, token)
		}
	}
	finish()
	return paths
}

// cargoTest filters by the end of a test's path, which Cargo matches anywhere in it.
func cargoTest(file string, names []string) []string {
	command := []string{"cargo", "test"}
	target, isTarget := strings.CutPrefix(strings.TrimSuffix(file, ".rs"), "tests/")
	if isTarget && !strings.Contains(target, "/") {
		command = append(command, "--test="+target)
	}
	if len(names) > 0 {
		command = append(command, strings.Join(names, "::"))
	}
	return command
}
