//go:build cgo

package lang

import (
	"path"
	"slices"
	"strings"

	javagrammar "github.com/smacker/go-tree-sitter/java"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

func jvmFamily() Family { return Family{ID: "java", Linker: QualifiedNames} }

func java() *Language {
	findTests := func(o *syntax.Outline) { findAnnotatedTests(o, junitTest()) }
	grammar := syntax.NewGrammar(javagrammar.GetLanguage(), javaOutline, javaSurvey, findTests)
	return &Language{
		Name:       "Java",
		Extensions: []string{".java"},
		Family:     jvmFamily(),
		Parser:     grammar.Mending(javaKeywords()),
		Text:       TextRules{BlockComments: true, OneLineStrings: true},
		Tests: TestRules{
			Files:   []string{"**/*Test.java", "**/*Tests.java"},
			Opening: `@Test\b`,
			Signs:   []string{"@Test"},
		},
		Reports: ReportRules{
			Dialect: ByKeys, Naming: junitNaming, KeysOfTest: javaTestKeys, KeysOfCase: javaCaseKeys,
		},
		Runners:     []Runner{},
		ReadImports: readJavaImports,
		Symbols:     SymbolRules{ImportsHide: true},
	}
}

func javaKeywords() syntax.Keywords {
	return syntax.NewKeywords("package class interface enum record", "import", junitAnnotations)
}

const javaOutline = `
[(line_comment) (block_comment)] @comment

; The grammar sees comments inside text blocks.
(string_literal (multiline_string_fragment)) @string

(class_declaration name: (identifier) @name body: (_) @body) @class
(interface_declaration name: (identifier) @name body: (_) @body) @class
(method_declaration name: (identifier) @name body: (_) @body) @function

[(annotation) (marker_annotation)] @decorator
(annotation name: (_) @callee arguments: (_) @arguments) @call
(method_invocation name: (identifier) @callee arguments: (_) @arguments) @call
`

const javaSurvey = `
(class_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @class
(enum_declaration name: (_) @name) @class
(record_declaration name: (_) @name) @class
(annotation_type_declaration name: (_) @name) @class
(method_declaration name: (_) @name) @function
(constructor_declaration name: (_) @name) @function

(package_declaration [(identifier) (scoped_identifier)] @package)
(import_declaration) @import
(identifier) @word
(type_identifier) @typename
(marker_annotation name: (identifier) @typename)
(annotation name: (identifier) @typename)
(method_invocation object: (identifier) @typename)
(field_access object: (identifier) @typename)
(method_reference . (identifier) @typename)

[(string_literal) (character_literal)] @literal
`

const junitAnnotations = `(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory|Property)`

var junitTest = lazy.Regexp(`^@(\w+\.)*` + junitAnnotations + `\b`)

// anyPackage stands for the package of a test whose folder names none.
const anyPackage = "."

// javaTestKeys takes each end of a test's folder for its package.
func javaTestKeys(file, name string, naming trace.Naming) []string {
	folder := path.Dir(file)
	packages := append(slices.Collect(cut.Tails(folder)), "")
	if slices.Contains([]string{"java", "src", "test", "tests"}, path.Base(folder)) {
		packages = append(packages, anyPackage)
	}
	return methodKeys(packages, name, naming.Aliases)
}

// methodKeys returns the keys of a method, and of its classes, in each of some packages.
func methodKeys(packages []string, name string, aliases []string) (keys []string) {
	for _, known := range MethodNames(name, aliases) {
		for _, inside := range packages {
			keys = append(keys, inside+" "+known)
		}
	}
	return keys
}

// javaCaseKeys reads "com.example.DoseTest$Bolus" and "rate(int)[2]".
func javaCaseKeys(class, name string) (keys, classes []string) {
	namespace, nested, method := SplitMethod(class, name)
	return junitKeys([]string{namespace, anyPackage}, nested, junitMethods(name, method))
}

func readJavaImports(s *syntax.Survey) {
	for _, statement := range s.ImportStatements {
		module := strings.TrimPrefix(strings.TrimPrefix(s.Code(statement), "import "), "static ")
		module, all := strings.CutSuffix(strings.ReplaceAll(strings.TrimSuffix(module, ";"), " ", ""), ".*")
		addImport(s, statement.Start, syntax.Import{Module: module, Name: starIf(all)})
	}
	keepCapitalised(s)
}
