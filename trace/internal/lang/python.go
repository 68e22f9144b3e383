//go:build cgo

package lang

import (
	"slices"
	"strings"

	pythongrammar "github.com/smacker/go-tree-sitter/python"

	"github.com/tracemark/tracemark/trace/internal/lang/pysketch"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

func python() *Language {
	grammar := syntax.NewGrammar(pythongrammar.GetLanguage(), pythonOutline, pythonSurvey, findPythonTests)
	return &Language{
		Name:       "Python",
		Extensions: []string{".py", ".pyi"},
		Family: Family{
			ID: "python", Linker: PythonModules, Ecosystem: "pypi",
			FollowsUses: true, NamesImports: true, IndexFile: "__init__",
		},
		Parser:      grammar.Mending(pythonKeywords()),
		Shortcut:    outlinePython,
		QuickSurvey: surveyPython,
		Glimpse:     glimpsePython,
		Text:        TextRules{OneLineStrings: true, EitherQuote: true, IndentedBlocks: true},
		Tests: TestRules{
			Files:           []string{"**/test_*.py", "**/*_test.py"},
			Opening:         `(async )?def test\w*\(`,
			Redefines:       true,
			AreAlternatives: inOtherBranches,
			Pytest:          true,
		},
		Reports:     ReportRules{Dialect: ByModule, Naming: parsedNaming},
		Runners:     []Runner{{"pyproject.toml", pytest}},
		ReadImports: readPythonImports,
		Symbols: SymbolRules{
			Self: []string{"self", "cls"}, AttributesInClass: true, RouteDecorators: true, PackageFile: "__init__.py",
		},
	}
}

func pythonKeywords() syntax.Keywords {
	return syntax.NewKeywords("class def", "import from import_module __import__", "TestCase")
}

const pythonOutline = `
(comment) @comment

; A string that stands alone is a docstring, or is used as a comment.
(expression_statement . [(string) (concatenated_string)] @docstring .)

(class_definition name: (identifier) @name body: (block) @body) @class
(function_definition name: (identifier) @name body: (block) @body) @function

(decorator) @decorator
(call function: [(identifier) (attribute)] @callee arguments: (argument_list) @arguments) @call

; Only pytestmark is kept.
(assignment left: (identifier) @name) @marks
`

const pythonSurvey = `
(class_definition name: (identifier) @name superclasses: (_)? @type) @class
(function_definition name: (identifier) @name) @function
(assignment left: (identifier) @name) @variable
[(lambda) (list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope

(parameters (identifier) @local)
(lambda_parameters (identifier) @local)
(typed_parameter . (identifier) @local)
(default_parameter name: (identifier) @local)
(typed_default_parameter name: (identifier) @local)
(list_splat_pattern (identifier) @local)
(dictionary_splat_pattern (identifier) @local)
(pattern_list (identifier) @local)
(tuple_pattern (identifier) @local)
(for_statement left: (identifier) @local)
(for_in_clause left: (identifier) @local)
(as_pattern_target (identifier) @local)
(named_expression name: (identifier) @local)
(keyword_argument name: (identifier) @label)

(assignment left: (_) @name right: (call function: (_) @type)) @typed
(assignment left: (attribute) @name right: (identifier) @type) @copied
(assignment left: (_) @name type: (_) @type) @typed
(typed_parameter . (identifier) @name type: (_) @type) @typed
(typed_default_parameter name: (identifier) @name type: (_) @type) @typed
(as_pattern (call function: (_) @type) alias: (_) @name) @typed

[(import_statement) (import_from_statement)] @import
(identifier) @use
(call function: (attribute attribute: (identifier) @method))

(string) @literal
(block) @block
`

// findPythonTests follows pytest and unittest: functions named test*, at the
// top of a module or in a class that is named for tests or inherits.
func findPythonTests(o *syntax.Outline) {
	for i := range o.Scopes {
		s := &o.Scopes[i]
		if s.Kind != syntax.Helper || !strings.HasPrefix(s.Name, "test") || o.InFunction(s) {
			continue
		}
		isFixture := slices.ContainsFunc(o.DecoratorsOf(s), func(decorator string) bool {
			name, _, _ := strings.Cut(decorator, "(")
			return strings.HasSuffix(name, "fixture")
		})
		if !isFixture && (s.Parent < 0 || isPythonTestClass(o, &o.Scopes[s.Parent])) {
			s.Kind = syntax.Test
		}
	}
}

func isPythonTestClass(o *syntax.Outline, class *syntax.Scope) bool {
	header, _, _ := strings.Cut(o.Text[class.At:class.Body], ":")
	return strings.Contains(header, "Test") || strings.Contains(header, "Case")
}

// opensBranch also matches the end of a condition of several lines.
var opensBranch = lazy.Regexp(`^((if|elif|else|except|case)\b|\))`)

// inOtherBranches reports whether the least indented lines between two functions all open a branch.
func inOtherBranches(o *syntax.Outline, first, second *syntax.Scope) bool {
	least := min(o.PositionAt(first.Start).Column, o.PositionAt(second.Start).Column)
	branches := false
	for at := syntax.LineEnd(o.Text, first.End-1) + 1; at < second.Start; at = syntax.LineEnd(o.Text, at) + 1 {
		line := o.Text[at:syntax.LineEnd(o.Text, at)]
		code := strings.TrimLeft(line, " \t")
		indent := len(line) - len(code)
		switch {
		case code == "" || o.IsText(at+indent):
		case indent < least:
			least = indent
			branches = opensBranch().MatchString(code)
		case indent == least:
			branches = branches && opensBranch().MatchString(code)
		}
	}
	return branches
}

// outlinePython outlines a file without tree-sitter, or reports false.
func outlinePython(text string, wantTests bool, mayCite func(string) bool) (*syntax.Outline, bool) {
	if !wantTests {
		if o, plain := pythonComments(text, mayCite); plain {
			return o, true
		}
	}
	s, ordinary := pysketch.Read(text)
	if !ordinary {
		return nil, false
	}
	if wantTests {
		findPythonTests(s.Outline)
	}
	return s.Outline, true
}

// surveyPython leaves it to the parser to refuse a file that is past a limit.
func surveyPython(text string, wantTests bool) (*syntax.Survey, bool) {
	if _, err := syntax.Thinned(text); err != nil {
		return nil, false
	}
	s, ordinary := pysketch.Survey(text)
	if ordinary && wantTests {
		findPythonTests(s.Outline)
	}
	return s, ordinary
}

func glimpsePython(text string) ([]syntax.Import, bool) {
	s, ordinary := pysketch.Read(text)
	if !ordinary {
		return nil, false
	}
	s.FindInert()
	readPythonImports(s)
	return s.Imported, true
}

// pythonComments outlines a file without parsing it, when only its comments
// can matter and they are plain to see: no string spans lines, and no other
// line can cite. It reports false otherwise.
func pythonComments(text string, mayCite func(string) bool) (*syntax.Outline, bool) {
	if strings.Contains(text, `"""`) || strings.Contains(text, `'''`) || strings.Contains(text, "\\\n") {
		return nil, false
	}
	o := &syntax.Outline{Text: text, CodeCitesNothing: true}
	code := 0
	for at := 0; ; {
		hash := strings.IndexByte(text[at:], '#')
		if hash < 0 {
			return o, !mayCite(text[code:])
		}
		start := at + hash
		at = syntax.LineEnd(text, start)
		if !o.OpensLine(start) {
			continue
		}
		if mayCite(text[code:start]) {
			return nil, false
		}
		o.Comments = append(o.Comments, syntax.Comment{Span: syntax.Span{Start: start, End: at}})
		code = at
	}
}

var pythonFrom = lazy.Regexp(`^from\s*(.*?)\s*\bimport\b(.*)`)

var pythonModuleLiteral = lazy.Regexp(`^\(\s*["'](\w[\w.]*)["'],?\s*\)$`)

var (
	pytestPlugins = lazy.Regexp(`(?m)^pytest_plugins\b[^=\n]*=\s*(\[[^\]]*\]|\([^)]*\)|.*)`)
	quotedModule  = lazy.Regexp(`["'](\w[\w.]*)["']`)
)

// readPytestPlugins reads the modules that pytest is told to take fixtures from.
func readPytestPlugins(s *syntax.Survey) {
	if !strings.Contains(s.Text, "pytest_plugins") {
		return
	}
	for _, at := range pytestPlugins().FindAllStringSubmatchIndex(s.Text, -1) {
		for _, name := range quotedModule().FindAllStringSubmatch(s.Text[at[2]:at[3]], -1) {
			addImport(s, at[0], syntax.Import{Module: name[1], Opaque: true})
		}
	}
}

func readPythonImports(s *syntax.Survey) {
	readPytestPlugins(s)
	for _, statement := range s.ImportStatements {
		text := s.Code(statement)
		if from := pythonFrom().FindStringSubmatch(text); from != nil {
			for _, entry := range entries(from[2]) {
				name, alias := aliased(entry, " as ")
				module := strings.ReplaceAll(from[1], " ", "")
				addImport(s, statement.Start, syntax.Import{Module: module, Name: name, As: strings.Trim(alias, "*")})
			}
			continue
		}
		// "import a.b" binds a name of two parts.
		for _, entry := range entries(strings.TrimPrefix(text, "import")) {
			module, alias := aliased(entry, " as ")
			i := syntax.Import{Module: strings.ReplaceAll(module, " ", ""), As: strings.ReplaceAll(alias, " ", "")}
			addImport(s, statement.Start, i)
		}
	}
	for _, c := range s.Calls {
		if name := syntax.LastName(c.Callee.In(s.Text)); name == "import_module" || name == "__import__" {
			if literal := pythonModuleLiteral().FindStringSubmatch(s.Code(c.Arguments)); literal != nil {
				addImport(s, c.Start, syntax.Import{Module: literal[1], Opaque: true})
			} else {
				addComputed(s, c.Start, c.Arguments)
			}
		}
	}
}

func pytest(file string, names []string) []string {
	return []string{"pytest", strings.Join(append([]string{AsPath(file)}, names...), "::")}
}
