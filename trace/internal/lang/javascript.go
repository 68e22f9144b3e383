//go:build cgo

package lang

import (
	"strings"

	"github.com/smacker/go-tree-sitter/typescript/tsx"
	"github.com/smacker/go-tree-sitter/typescript/typescript"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

func javaScriptFamily() Family {
	return Family{
		ID: "javascript", Linker: ScriptModules, Ecosystem: "npm",
		FollowsUses: true, NamesImports: true, QuotesImports: true, IndexFile: "index",
	}
}

// javaScript is read with the TSX grammar, so that one pair of queries serves TypeScript too.
func javaScript() *Language {
	grammar := syntax.NewGrammar(tsx.GetLanguage(), scriptOutline, scriptSurvey, findJavaScriptTests)
	return &Language{
		Name:       "JavaScript",
		Extensions: []string{".js", ".jsx", ".mjs", ".cjs", ".tsx"},
		Family:     javaScriptFamily(),
		Parser:     grammar.Mending(scriptKeywords()),
		Glimpse:    glimpseScript,
		Text:       TextRules{BlockComments: true, BacktickStrings: true, EitherQuote: true, OptionalSemicolons: true},
		Tests: TestRules{
			Files:          []string{"**/*.test.*", "**/*.spec.*", "**/*_test.js"},
			Opening:        `(it|test)\(['"\x60]`,
			Signs:          []string{"\ndescribe(", "\nit(", "\ntest("},
			SuitesAreCalls: true,
			Lookalikes:     titledCalls,
		},
		Reports:     ReportRules{Dialect: ByTitles, Naming: scriptNaming},
		Runners:     []Runner{{"package.json", npmTest}},
		ReadImports: readScriptImports,
		Symbols: SymbolRules{
			Self: []string{"this"}, Tags: true, RouteDecorators: true, RouteCalls: true, DefaultExports: true,
		},
	}
}

func typeScript() *Language {
	l := javaScript()
	l.Name = "TypeScript"
	l.Extensions = []string{".ts", ".mts", ".cts"}
	grammar := syntax.NewGrammar(typescript.GetLanguage(), scriptOutline, scriptSurvey, findJavaScriptTests)
	l.Parser = grammar.Mending(scriptKeywords())
	return l
}

func scriptKeywords() syntax.Keywords {
	return syntax.NewKeywords(
		"class interface enum namespace function",
		"import from require export exports",
		`[xf]?it [xf]?describe suite x?context specify x?test \w+Test`,
	)
}

const scriptOutline = `
; Also serves TypeScript and TSX. Tests and suites are picked out of the calls.
(comment) @comment

(decorator) @decorator
(call_expression function: (_) @callee arguments: (arguments) @arguments) @call
`

const scriptSurvey = `
(class_declaration name: (_) @name (class_heritage (extends_clause) @type)?) @class
(abstract_class_declaration name: (_) @name (class_heritage (extends_clause) @type)?) @class
(internal_module name: (identifier) @name) @class
(function_declaration name: (_) @name) @function
(generator_function_declaration name: (_) @name) @function
(method_definition name: (_) @name) @function
(public_field_definition name: (_) @name value: [(arrow_function) (function_expression)]) @function
(interface_declaration name: (_) @name) @typedef
(type_alias_declaration name: (_) @name) @typedef
(enum_declaration name: (_) @name) @typedef
(variable_declarator name: (identifier) @name) @variable
[(arrow_function) (function_expression) (generator_function)] @scope

(required_parameter pattern: (identifier) @local)
(optional_parameter pattern: (identifier) @local)
(arrow_function parameter: (identifier) @local)
(shorthand_property_identifier_pattern) @local
(pair_pattern value: (identifier) @local)
(array_pattern (identifier) @local)
(rest_pattern (identifier) @local)
(for_in_statement left: (identifier) @local)
(catch_clause parameter: (identifier) @local)

(variable_declarator name: (identifier) @name value: (new_expression constructor: (_) @type)) @typed
(variable_declarator name: (identifier) @name type: (type_annotation (_) @type)) @typed
(assignment_expression left: (_) @name right: (new_expression constructor: (_) @type)) @typed
(assignment_expression left: (member_expression) @name right: (identifier) @type) @copied
(required_parameter pattern: (identifier) @name type: (type_annotation (_) @type)) @typed
(required_parameter (accessibility_modifier) pattern: (identifier) @name type: (type_annotation (_) @type)) @field
(public_field_definition name: (_) @name type: (type_annotation (_) @type)) @field
(public_field_definition name: (_) @name value: (new_expression constructor: (_) @type)) @field

(import_statement) @import
(export_statement source: (_)) @import
(export_statement !source) @export
(program (expression_statement (assignment_expression left: (member_expression)) @export))
[(identifier) (type_identifier) (shorthand_property_identifier) (this)] @use
(call_expression function: (member_expression property: (_) @method))

[(string) (template_string) (regex)] @literal
`

// tagOption matches the options after a title, as in test("a", {tag: "@A-1"}, ...).
var tagOption = lazy.Regexp(`^\(\s*(?:"[^"]*"|'[^']*')\s*,\s*\{[^{}]*?` +
	`(\btags?\s*:\s*(?:\[[^\]]*\]|"[^"]*"|'[^']*')|\[\s*["']@[^\]]*\]|"@[^"]*"|'@[^']*')`)

// findJavaScriptTests makes scopes of the calls to describe and it, named by their titles.
func findJavaScriptTests(o *syntax.Outline) {
	definers := findDefiners(o)
	for _, c := range o.Calls {
		kind := definers.kindOf(c.Callee.In(o.Text), c.Arguments.In(o.Text))
		if kind == syntax.Helper {
			continue
		}
		title, ok := firstArgument(c.Arguments.In(o.Text))
		if !ok {
			continue
		}
		s := syntax.Scope{Span: c.Span, Kind: kind, Name: title, At: c.Start, Body: c.Arguments.Start}
		s.Titles = []string{title}
		if tags := tagOption().FindStringSubmatch(c.Arguments.In(o.Text)); tags != nil {
			s.Titles = append(s.Titles, tags[1][strings.IndexAny(tags[1], `["'`):])
		}
		o.Scopes = append(o.Scopes, s)
	}
	o.Arrange()
	for i := range o.Scopes {
		// Playwright's test.skip(condition, "reason") stands inside a test.
		if s := &o.Scopes[i]; o.InFunction(s) {
			s.Kind = syntax.Helper
		}
	}
}

// failingCallee matches the modifiers of Playwright, Vitest and Jest by which a test passes if it fails.
var failingCallee = lazy.Regexp(`^[\w$.\s]*\.(fail|fails|failing)\b`)

// scriptNaming notes a title that is no string literal, and a test that is meant to fail.
func scriptNaming(o *syntax.Outline, test *syntax.Scope) trace.Naming {
	arguments := strings.TrimSpace(strings.TrimPrefix(o.Text[test.Body:test.End], "("))
	end := syntax.LiteralEnd(arguments)
	return trace.Naming{
		Computed:       end == 0 || syntax.Unquote(arguments[:end]) != test.Name,
		ExpectsFailure: failingCallee().MatchString(o.Text[test.At:test.Body]),
	}
}

// firstArgument returns a title: the content of a string literal, or else the source of the expression that builds it.
func firstArgument(arguments string) (title string, ok bool) {
	text := strings.TrimSpace(strings.TrimPrefix(arguments, "("))
	if end := syntax.LiteralEnd(text); end > 0 {
		if after := strings.TrimSpace(text[end:]); after == "" || after[0] == ',' || after[0] == ')' {
			return syntax.Unquote(text[:end]), true
		}
	}
	depth := 0
	for i := 0; i < len(text) && depth >= 0; i += max(1, syntax.LiteralEnd(text[i:])) {
		switch text[i] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case ',':
			if depth == 0 {
				return strings.Join(strings.Fields(text[:i]), " "), true
			}
		}
	}
	return "", false
}

// titledCalls returns the calls that take a title and a function, as those that define tests do.
func titledCalls(o *syntax.Outline) (found []syntax.Scope) {
	for _, c := range o.Calls {
		callee, arguments := c.Callee.In(o.Text), c.Arguments.In(o.Text)
		if syntax.LastName(callee) != callee || syntax.LiteralEnd(strings.TrimLeft(arguments, "( \t\n")) == 0 {
			continue
		}
		title, ok := firstArgument(arguments)
		head, _, hasArrow := strings.Cut(arguments, "=>")
		if ok && (hasArrow || strings.Contains(arguments, "function")) {
			titles := []string{title, strings.Replace(head, title, "", 1)}
			found = append(found, syntax.Scope{Span: c.Span, Name: callee, At: c.Start, Titles: titles})
		}
	}
	return found
}

// npmTest runs the whole file, since each runner has its own flag for one test.
func npmTest(file string, _ []string) []string { return []string{"npm", "test", "--", AsPath(file)} }
