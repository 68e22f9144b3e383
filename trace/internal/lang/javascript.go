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

var (
	moduleStatement = lazy.Regexp(`^(import|export)\s*(type\b\s*)?(.*?)\s*` +
		`(?:\bfrom|=\s*require\s*\()?\s*["']([^"']*)["']`)
	moduleClause = lazy.Regexp(`\{[^}]*\}|\*\s*as\s+[\w$]+|\*|[\w$]+`)
	// requireBinding matches the text before require() or import().
	requireBinding = lazy.Regexp(`\b(?:const|let|var)\s+([\w$]+|\{[^{}]*\})\s*(?::[^=;]*)?=\s*\(?(?:await\s+)?$` +
		`|,\s*([\w$]+)\s*=\s*$`)
	memberAfter = lazy.Regexp(`^\)?\.([\w$]+)`)
)

func readScriptImports(s *syntax.Survey) {
	for _, statement := range s.ImportStatements {
		text := s.Code(statement)
		if match := moduleStatement().FindStringSubmatch(text); match != nil {
			base := syntax.Import{Module: match[4], Reexport: match[1] == "export", TypeOnly: match[2] != ""}
			readClause(s, statement.Start, base, match[3], strings.Contains(text, "require("))
		}
	}
	for _, c := range s.Calls {
		if callee := c.Callee.In(s.Text); callee == "require" || callee == "import" {
			readRequire(s, c)
		}
	}
	for _, statement := range s.ExportStatements {
		readExport(s, statement)
	}
	defineAssigned(s)
	promoteClosures(s)
}

func readClause(s *syntax.Survey, at int, base syntax.Import, clause string, isRequire bool) {
	before := len(s.Imported)
	for _, part := range moduleClause().FindAllString(clause, -1) {
		i := base
		switch {
		case part[0] == '{':
			readNamedImports(s, at, base, part, " as ")
			continue
		case part == "*":
			i.Name = "*"
		case part[0] == '*' || isRequire:
			i.As = syntax.LastName(part)
		default:
			i.Name = "default"
			i.As = part
		}
		addImport(s, at, i)
	}
	if len(s.Imported) == before {
		addImport(s, at, base)
	}
}

func readNamedImports(s *syntax.Survey, at int, base syntax.Import, list, separator string) {
	for _, entry := range entries(list) {
		i := base
		entry, _, _ = strings.Cut(entry, "=")
		entry, isType := strings.CutPrefix(entry, "type ")
		i.Name, i.As = aliased(entry, separator)
		i.TypeOnly = i.TypeOnly || isType
		addImport(s, at, i)
	}
}

// readRequire reads require() and import() with a literal, and the names that they are assigned to.
func readRequire(s *syntax.Survey, c syntax.Call) {
	argument := strings.TrimSpace(strings.TrimPrefix(s.Code(c.Arguments), "("))
	end := syntax.LiteralEnd(argument)
	isJoined := strings.HasPrefix(strings.TrimSpace(argument[end:]), "+")
	if end == 0 || isJoined || strings.Contains(argument[:end], "${") {
		addComputed(s, c.Start, c.Arguments)
		return
	}
	const longestPattern = 600
	i := syntax.Import{Module: syntax.Unquote(argument[:end])}
	before := s.Code(syntax.Span{Start: max(c.Start-longestPattern, 0), End: c.Start}) + " "
	member := memberAfter().FindStringSubmatch(s.Text[c.End:])
	bound := requireBinding().FindStringSubmatch(before)
	switch {
	case strings.HasSuffix(before, "module.exports = ") && member == nil:
		i.Name = "*"
		i.Reexport = true
	case bound == nil:
		// A bare require() is there for what the module does as it loads.
		i.Opaque = member != nil || c.Callee.In(s.Text) == "import"
	case strings.HasPrefix(bound[1], "{") && member == nil && len(entries(bound[1])) > 0:
		readNamedImports(s, c.Start, i, bound[1], ":")
		return
	case member != nil:
		i.Name = member[1]
		i.As = bound[1] + bound[2]
	default:
		i.As = bound[1] + bound[2]
	}
	addImport(s, c.Start, i)
}

var (
	exportList    = lazy.Regexp(`^export (?:type )?(\{[^}]*\})|^module\.exports ?= ?(\{[^{}()]*\})`)
	exportDefault = lazy.Regexp(`^(?:export default|export ?=|module\.exports ?=) ?` +
		`(?:async )?(?:abstract )?(?:function ?\*? ?|class )?([\w$]+)`)
	exportAlias = lazy.Regexp(`^(?:module\.)?exports\.([\w$]+) ?= ?([\w$]+) ?;?$`)
	// assigned matches a function or value that is defined by an assignment, or is exported without a name.
	assigned = lazy.Regexp(`^(?:(?:module\.)?exports\.([\w$]+)|([\w$]+)(?:\.prototype)?\.([\w$]+))\s*=\s*`)
	nameless = lazy.Regexp(`^(?:export\s+default|module\.exports\s*=)\s*(?:async\s*)?` +
		`(?:function\s*\*?\s*\(|\(|class\s*(?:\{|extends\b))`)
)

func readExport(s *syntax.Survey, statement syntax.Span) {
	const longestHead = 4000
	text := s.Code(syntax.Span{Start: statement.Start, End: min(statement.End, statement.Start+longestHead)})
	if list := exportList().FindStringSubmatch(text); list != nil {
		for _, entry := range entries(list[1]) {
			local, exported := aliased(strings.TrimPrefix(entry, "type "), " as ")
			s.Exported[exported] = local
		}
		for _, entry := range entries(list[2]) {
			exported, local := aliased(entry, ":")
			s.Exported[exported] = local
		}
	} else if alias := exportAlias().FindStringSubmatch(text); alias != nil {
		s.Exported[alias[1]] = alias[2]
	} else if name := exportDefault().FindStringSubmatch(text); name != nil && !nameless().MatchString(text) {
		s.Exported["default"] = name[1]
	}
}

// defineAssigned adds the definitions of CommonJS and of prototypes, and a default export that has no name.
func defineAssigned(s *syntax.Survey) {
	for _, statement := range s.ExportStatements {
		text := statement.In(s.Text)
		d := syntax.Definition{Span: statement, Kind: syntax.Variable}
		d.NameAt = syntax.Span{Start: statement.Start, End: statement.Start}
		match := assigned().FindStringSubmatch(text)
		switch {
		case nameless().MatchString(text):
			d.Name = "default"
			d.Kind = syntax.Function
			d.IsAssigned = true
		case match == nil || match[2] == "module" || exportAlias().MatchString(text):
			continue
		case match[1] != "":
			d.Name = match[1]
		default:
			d.Name = match[2] + "::" + match[3]
		}
		s.Definitions = append(s.Definitions, d)
	}
}

// promoteClosures makes a function of each variable whose value is one.
func promoteClosures(s *syntax.Survey) {
	ends := map[int]bool{}
	for _, closure := range s.Closures {
		ends[closure.End] = true
	}
	for i := range s.Definitions {
		d := &s.Definitions[i]
		if d.Kind == syntax.Variable && ends[d.Start+len(strings.TrimSuffix(d.In(s.Text), ";"))] {
			d.Kind = syntax.Function
			d.IsAssigned = true
		}
	}
}
