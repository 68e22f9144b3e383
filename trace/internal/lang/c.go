//go:build cgo

package lang

import (
	"slices"
	"strings"

	"github.com/smacker/go-tree-sitter/cpp"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

func cFamily() Family { return Family{ID: "c", Linker: Includes, NamesImports: true} }

func cAndCPlusPlus() *Language {
	return &Language{
		Name:       "C and C++",
		Extensions: []string{".c", ".cc", ".cpp", ".cxx", ".c++", ".h", ".hh", ".hpp", ".hxx", ".ino"},
		Family:     cFamily(),
		Parser:     syntax.NewGrammar(cpp.GetLanguage(), cOutline, cSurvey, findCTests),
		Glimpse:    glimpseIncludes,
		Text:       TextRules{BlockComments: true, Macros: true},
		Tests: TestRules{
			Files: []string{
				"**/*_test.{c,cc,cpp}", "**/*_unittest.{cc,cpp}", "**/test_*.{c,cc,cpp}", "**/*Test.{c,cc,cpp}",
			},
			Opening:    `TEST(_F|_CASE|_FUNCTION)?\(|void test\w*\(`,
			Signs:      []string{"\nTEST(", "\nTEST_"},
			Lookalikes: functionHeads,
		},
		Reports:     ReportRules{Dialect: ByMacro},
		Runners:     []Runner{},
		ReadImports: readIncludes,
		Symbols:     SymbolRules{Headers: true},
	}
}

const cOutline = `
; Serves C too: the C++ grammar reads its comments and calls, and copes better with macros.
(comment) @comment

; The grammar takes a line comment after #define for part of the value.
(preproc_arg) @directive

(preproc_if condition: (number_literal) @name alternative: (_)? @body) @conditional
(raw_string_literal) @string
(call_expression function: (_) @callee arguments: (_) @arguments) @call

; Tests are macros, which no grammar can parse, so findCTests finds them between these.
`

const cSurvey = `
(class_specifier name: (type_identifier) @name body: (_)) @class
(struct_specifier name: (type_identifier) @name body: (_)) @class
(enum_specifier name: (type_identifier) @name body: (_)) @typedef
(type_definition declarator: (type_identifier) @name) @typedef
(function_definition declarator: [
  (function_declarator declarator: (_) @name)
  (pointer_declarator declarator: (function_declarator declarator: (_) @name))
  (reference_declarator (function_declarator declarator: (_) @name))
]) @function

(preproc_include) @import

[(string_literal) (raw_string_literal) (char_literal)] @literal
`

// cTestHead matches, up to its bracket, a test macro such as TEST_F or
// TEST_CASE, but not TEST_SETUP; or a Unity test function.
var cTestHead = lazy.Regexp(`(?m)(?:^|[{}])[ \t]*(?:` +
	`((?:[A-Z]+_)*Z?TEST(?:_(?:F|P|FUNCTION|CASE(?:_METHOD|(?:_PERSISTENT)?_FIXTURE)?(?:_SIG)?))?|` +
	`(?:CATCH_)?SCENARIO(?:_METHOD)?)|` +
	`((?:static\s+)?void\s+((?:test|spec_|should)\w*)))\s*\(`)

// registersFunction matches Catch2's macros that make a test of a function which is written elsewhere.
var registersFunction = lazy.Regexp(`^(CATCH_)?(METHOD_AS|REGISTER)_TEST_CASE\b`)

// findCTests finds the tests of GoogleTest, Catch2, Unity and their like: a head, and a block right after it.
func findCTests(o *syntax.Outline) {
	heads := cTestHead().FindAllStringSubmatchIndex(o.Text, -1)
	heads = slices.DeleteFunc(heads, func(head []int) bool { return o.IsText(head[1] - 1) })
	for i, head := range heads {
		// Braces need not balance across #if and #else, so no test runs into the next.
		limit := len(o.Text)
		if i+1 < len(heads) {
			limit = heads[i+1][0] + 1
		}
		start := max(head[2], head[4])
		arguments := syntax.Span{Start: head[1] - 1, End: o.PastCloser(head[1]-1, limit)}
		body := o.SkipBlank(arguments.End)
		s := syntax.Scope{Kind: syntax.Test, At: max(head[2], head[6]), Body: body}
		switch {
		case body < limit && o.Text[body] == '{':
			s.Span = syntax.Span{Start: start, End: o.PastCloser(body, limit)}
		case registersFunction().MatchString(o.Text[start:arguments.Start]):
			s.Span = syntax.Span{Start: start, End: arguments.End}
			s.Body = arguments.End
		default:
			continue
		}
		if isFunction := head[6] >= 0; isFunction {
			s.Name = o.Text[head[6]:head[7]]
		} else {
			nameByArguments(o, &s, arguments)
		}
		if s.Name != "" {
			o.Scopes = append(o.Scopes, s)
		}
	}
	o.Arrange()
}

// nameByArguments takes the first string as a title, or else joins the names.
func nameByArguments(o *syntax.Outline, s *syntax.Scope, arguments syntax.Span) {
	var names []string
	for t := range o.Tokens(arguments) {
		if t.Quoted {
			s.Titles = append(s.Titles, t.Text)
		} else {
			names = append(names, t.Text)
		}
	}
	s.Name = strings.Join(names, "::")
	if len(s.Titles) > 0 {
		s.Name = s.Titles[0]
	}
}

// functionHead matches up to its bracket what may start a function or a test in C.
var functionHead = lazy.Regexp(`^[ \t]*[\w .*-]*?(\w+)[ \t]*\(`)

// functionHeads returns what has a head and a block outside every test, such as a misspelt macro.
func functionHeads(o *syntax.Outline) (found []syntax.Scope) {
	const longestHead = 1000
	for at := 0; at < len(o.Text); at = syntax.LineEnd(o.Text, at) + 1 {
		if i := o.ScopeAt(at); i >= 0 {
			at = o.Scopes[i].End - 1
			continue
		}
		head := functionHead().FindStringSubmatchIndex(o.Text[at:syntax.LineEnd(o.Text, at)])
		if head == nil || o.IsText(at+head[2]) {
			continue
		}
		arguments := syntax.Span{Start: at + head[1] - 1}
		arguments.End = o.PastCloser(arguments.Start, min(len(o.Text), at+head[1]+longestHead))
		if body := o.SkipBlank(arguments.End); body < len(o.Text) && o.Text[body] == '{' {
			s := syntax.Scope{At: at + head[2]}
			s.Span = syntax.Span{Start: s.At, End: o.PastCloser(body, len(o.Text))}
			nameByArguments(o, &s, arguments)
			s.Name = o.Text[s.At : at+head[3]]
			found = append(found, s)
			at = s.End - 1
		}
	}
	return found
}

var includedPath = lazy.Regexp(`"([^"]+)"|<[^>]+>`)

// readIncludes keeps the angle brackets of a system header.
func readIncludes(s *syntax.Survey) {
	for _, statement := range s.ImportStatements {
		if path := includedPath().FindString(s.Code(statement)); path != "" {
			addImport(s, statement.Start, syntax.Import{Module: strings.Trim(path, `"`)})
		} else {
			addComputed(s, statement.Start, statement)
		}
	}
}
