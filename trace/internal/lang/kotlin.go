//go:build cgo

package lang

import (
	"path"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	kotlingrammar "github.com/smacker/go-tree-sitter/kotlin"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

func kotlin() *Language {
	grammar := syntax.NewGrammar(kotlingrammar.GetLanguage(), kotlinOutline, kotlinSurvey, nil)
	return &Language{
		Name:       "Kotlin",
		Extensions: []string{".kt", ".kts"},
		Family:     jvmFamily(),
		Parser:     kotlinParser{grammar.Mending(kotlinKeywords())},
		Text:       TextRules{BlockComments: true, NestedComments: true, OneLineStrings: true},
		Tests: TestRules{
			Files:   []string{"**/src/*Test/**/*.kt", "**/*Test.kt", "**/*Tests.kt"},
			Opening: `@Test\b`,
			Signs:   []string{"@Test"},
		},
		Reports: ReportRules{
			Dialect: ByKeys, Naming: junitNaming, KeysOfTest: kotlinTestKeys, KeysOfCase: kotlinCaseKeys,
		},
		Runners:     []Runner{{"gradlew", gradleTest}, {"pom.xml", mavenTest}},
		ReadImports: readKotlinImports,
		// An imported function may have overloads in the file's own package.
		Symbols: SymbolRules{ImportsHide: false},
	}
}

func kotlinKeywords() syntax.Keywords {
	return syntax.NewKeywords("package class interface object typealias fun val var", "import", junitAnnotations)
}

const kotlinOutline = `
[(line_comment) (multiline_comment)] @comment
(string_literal) @string

(class_declaration (type_identifier) @name [(class_body) (enum_class_body)] @body) @class
(object_declaration (type_identifier) @name (class_body) @body) @class
(function_declaration (simple_identifier) @name (function_body) @body) @function

(annotation) @decorator
(annotation (constructor_invocation (user_type) @callee (value_arguments) @arguments) @call)
(file_annotation) @marks
(file_annotation (constructor_invocation (user_type) @callee (value_arguments) @arguments) @call)
(call_expression . (_) @callee (call_suffix (value_arguments) @arguments)) @call

; At the top of a file, the grammar may take an annotation's arguments for an expression that it annotates.
(prefix_expression (annotation (user_type) @callee) . (parenthesized_expression) @arguments) @call
(prefix_expression (annotation) . (parenthesized_expression)) @decorator
`

const kotlinSurvey = `
(class_declaration (type_identifier) @name) @class
(object_declaration (type_identifier) @name) @class
(type_alias . (modifiers)? . (type_identifier) @name) @typedef
(function_declaration (simple_identifier) @name) @function
(source_file (property_declaration (variable_declaration (simple_identifier) @name)) @variable)

(package_header (identifier) @package)
(import_header) @import
(user_type . (type_identifier) @typename)
(call_expression . (simple_identifier) @typename)
(navigation_expression . (simple_identifier) @typename)
(simple_identifier) @word

[(string_literal) (character_literal)] @literal
`

// kotlinParser works round a fault of the grammar. At the top of a file it may take an annotation, and the
// class after it, for an expression, and see no error. Such a file is parsed again without those annotations.
type kotlinParser struct{ grammar *syntax.Grammar }

func (p kotlinParser) Outline(text string, wantTests bool) (*syntax.Outline, error) {
	o, err := p.grammar.Outline(text, false)
	if err != nil {
		return nil, err
	}
	if loose := looseAnnotations(o); loose != nil {
		first := o
		if o, err = p.grammar.Outline(blankedOut(text, loose), false); err != nil {
			return nil, err
		}
		putBack(o, first, loose)
	}
	finishKotlin(o, wantTests)
	return o, nil
}

func (p kotlinParser) Survey(text string, wantTests bool) (*syntax.Survey, error) {
	s, err := p.grammar.Survey(text, false)
	if err != nil {
		return nil, err
	}
	if loose := looseAnnotations(s.Outline); loose != nil {
		first := s
		if s, err = p.grammar.Survey(blankedOut(text, loose), false); err != nil {
			return nil, err
		}
		putBack(s.Outline, first.Outline, loose)
		start := func(span syntax.Span) int { return span.Start }
		s.Literals = append(s.Literals, within(loose, first.Literals, start)...)
		s.TypeNames = append(s.TypeNames, within(loose, first.TypeNames, start)...)
		s.BareNames = append(s.BareNames, within(loose, first.BareNames, start)...)
	}
	finishKotlin(s.Outline, wantTests)
	return s, nil
}

// looseAnnotations returns those that are part of no class and no function.
func looseAnnotations(o *syntax.Outline) (loose []syntax.Span) {
	for _, annotation := range o.Decorators {
		if i := o.ScopeAt(annotation.Start); i < 0 || (o.Scopes[i].Parent < 0 && annotation.Start < o.Scopes[i].Start) {
			loose = append(loose, annotation)
		}
	}
	return loose
}

func blankedOut(text string, spans []syntax.Span) string {
	blanked := []byte(text)
	for _, span := range spans {
		syntax.Fill(blanked, span, ' ')
	}
	return string(blanked)
}

// putBack gives an outline what the first one found in the annotations that were blanked out.
func putBack(o, first *syntax.Outline, annotations []syntax.Span) {
	o.Text = first.Text
	o.Decorators = append(o.Decorators, annotations...)
	o.Calls = append(o.Calls, within(annotations, first.Calls, func(c syntax.Call) int { return c.Start })...)
	comments := within(annotations, first.Comments, func(c syntax.Comment) int { return c.Start })
	o.Comments = append(o.Comments, comments...)
	o.Arrange()
}

// within returns the things that start inside one of some spans, which are sorted and apart.
func within[T any](spans []syntax.Span, things []T, start func(T) int) (kept []T) {
	for _, thing := range things {
		i := sort.Search(len(spans), func(i int) bool { return spans[i].End > start(thing) })
		if i < len(spans) && spans[i].Contains(start(thing)) {
			kept = append(kept, thing)
		}
	}
	return kept
}

// finishKotlin takes a name in backticks for a title, since it is written as one, and finds the tests.
func finishKotlin(o *syntax.Outline, wantTests bool) {
	for i := range o.Scopes {
		if s := &o.Scopes[i]; strings.HasPrefix(s.Name, "`") {
			s.Name = strings.Trim(s.Name, "`")
			s.Titles = []string{s.Name}
		}
	}
	if wantTests {
		findAnnotatedTests(o, junitTest())
	}
}

// fileClass returns the class that holds the functions at the top of a file.
func fileClass(file string) string {
	stem, _ := cut.Last(path.Base(file), ".")
	first, size := utf8.DecodeRuneInString(stem)
	return string(unicode.ToUpper(first)) + strings.ReplaceAll(stem[size:], ".", "_") + "Kt"
}

// kotlinTestKeys takes a test's package from its folder. Kotlin's convention lets the folders leave out
// the start of the package, so the part below the source root is also filed as an ending.
func kotlinTestKeys(file, name string, naming trace.Naming) []string {
	if !strings.Contains(name, "::") {
		name = fileClass(file) + "::" + name
	}
	keys := javaTestKeys(file, name, naming)
	folder := "/" + path.Dir(file) + "/"
	for _, root := range []string{"/kotlin/", "/java/"} {
		if _, below, found := strings.Cut(folder, root); found {
			return append(keys, methodKeys([]string{"*" + strings.TrimSuffix(below, "/")}, name, naming.Aliases)...)
		}
	}
	return keys
}

// kotlinCaseKeys tries the whole package before its endings. Those also pass over
// the task that Gradle puts first off the JVM, as in "linuxX64Test.a.DoseTest".
func kotlinCaseKeys(class, name string) (keys, classes []string) {
	namespace, nested := cut.Last(class, ".")
	namespace = strings.ReplaceAll(namespace, ".", "/")
	nested = strings.ReplaceAll(nested, "$", "::")
	packages := []string{namespace}
	for ending := range cut.Tails(namespace) {
		packages = append(packages, "*"+ending)
	}
	methods := junitMethods(name, kotlinFunctions(name)[1:]...)
	return junitKeys(append(packages, "*", anyPackage), nested, methods)
}

// kotlinSuffix matches the last thing that was added to a function's name: a run or a target in square brackets,
// the parameters, or the module of an internal function. Brackets after a space are part of the name.
var kotlinSuffix = lazy.Regexp(`^(.*[^ ])(\[[^][]*\]|\([^()]*\)|\{[^{}]*\}|\$[\w-]+)$`)

// kotlinFunctions returns the names that may have given one such as "takes a rate(int)[2][jvm]", the longest first.
// A name in backticks may itself end as a suffix does.
func kotlinFunctions(reported string) []string {
	names := []string{reported}
	for {
		match := kotlinSuffix().FindStringSubmatch(names[len(names)-1])
		if match == nil {
			return names
		}
		names = append(names, match[1])
	}
}

// gradleTest knows the tasks of the JVM's source sets and of the common one.
// A file may hold any classes, so all the tests of its module stand for it.
func gradleTest(file string, names []string) []string {
	module, below, _ := strings.Cut("/"+file, "/src/")
	command := []string{"./gradlew"}
	if module != "" {
		command = append(command, "-p", AsPath(module[1:]))
	}
	task := cut.Before(below, "/")
	switch {
	case task == "commonTest":
		return append(command, "allTests")
	case task != "test" && task != "jvmTest":
		return nil
	case len(names) < 2:
		return append(command, task)
	}
	class, function := cut.Last(strings.Join(names, "::"), "::")
	return append(command, task, "--tests", "*"+strings.ReplaceAll(class, "::", "$")+"."+function+"*")
}

// mavenTest runs a test's whole class, since a name in backticks may hold what Surefire's filter takes for a sign.
func mavenTest(_ string, names []string) []string {
	if len(names) < 2 {
		return []string{"mvn", "test"}
	}
	return []string{"mvn", "test", "-Dtest=" + names[0] + "*"}
}

var (
	kotlinImport = lazy.Regexp(`^import ([^ ;]+?)(\.\*)?(?: as (\w+))? ?;?$`)
	jvmName      = lazy.Regexp(`(?m)^@file:\s*JvmName\("(\w+)"\)`)
	isPrivate    = lazy.Regexp(`(^|\s)private\s`)
)

func readKotlinImports(s *syntax.Survey) {
	for _, statement := range s.ImportStatements {
		if match := kotlinImport().FindStringSubmatch(strings.ReplaceAll(s.Code(statement), "`", "")); match != nil {
			addImport(s, statement.Start, syntax.Import{Module: match[1], Name: starIf(match[2] != ""), As: match[3]})
		}
	}
	keepCapitalisedTypes(s)
	for i := range s.Definitions {
		s.Definitions[i].Name = strings.Trim(s.Definitions[i].Name, "`")
	}
	// What a script defines is its own.
	if path.Ext(s.Path) != ".kts" {
		exportTopLevel(s)
	}
}

// exportTopLevel exports the functions and values at the top of a file, and the class by which Java knows them.
func exportTopLevel(s *syntax.Survey) {
	slices.SortStableFunc(s.Definitions, func(a, b syntax.Definition) int { return syntax.ByStart(a.Span, b.Span) })
	end := 0
	for _, d := range s.Definitions {
		if d.Start < end {
			continue
		}
		end = d.End
		isMember := d.Kind == syntax.Function || d.Kind == syntax.Variable
		if isMember && !isPrivate().MatchString(s.Text[d.Start:d.NameAt.Start]) {
			s.Exported[d.Name] = d.Name
		}
	}
	if len(s.Exported) == 0 {
		return
	}
	class := fileClass(s.Path)
	if match := jvmName().FindStringSubmatch(s.Text); match != nil {
		class = match[1]
	}
	s.Exported[class] = ""
}
