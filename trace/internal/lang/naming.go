package lang

import (
	"cmp"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// This file holds how reports name the methods of classes.

// SplitMethod returns the namespace of a report's case as a path, its "Outer::Inner", and its method.
func SplitMethod(class, name string) (namespace, nested, method string) {
	qualifier, method := cut.Last(strings.TrimSpace(cut.Before(name, "([<{")), ".")
	namespace, nested = cut.Last(cmp.Or(cut.Before(class, "(<`"), qualifier), ".")
	namespace = strings.ReplaceAll(namespace, ".", "/")
	nested = strings.ReplaceAll(strings.ReplaceAll(nested, "$", "::"), "+", "::")
	if method == "" || name == class {
		// The case is about the class itself, and must not be taken for its tests.
		method = noMethod
	}
	return namespace, nested, method
}

// No method can have these names. anyRow and anyRepetition are the aliases of a test whose runs are only numbered.
const (
	noMethod      = "\x00none"
	anyRow        = "\x00row"
	anyRepetition = "\x00repetition"
)

// ClassNames returns "A::B::" and "A::" for "A::B". All the tests in a class answer to such a name.
func ClassNames(class string) (names []string) {
	for ; class != ""; class, _ = cut.Last(class, "::") {
		names = append(names, class+"::")
	}
	return names
}

// MethodNames returns the names that a test such as "A::B::c" answers to: its own, its aliases and its classes'.
func MethodNames(name string, aliases []string) []string {
	class, _ := cut.Last(name, "::")
	names := append(ClassNames(class), name)
	for _, alias := range aliases {
		names = append(names, class+"::"+alias)
	}
	return names
}

var (
	// parameters matches from the name of a method that has some.
	parameters = lazy.Regexp(`^[^(]*\(\s*[^\s)]`)

	junitDisplayName = lazy.Regexp(`^@(?:\w+\.)*DisplayName\s*\(\s*(?:value\s*=\s*)?("(?:[^"\\]|\\.)+")\s*\)`)
	junitNumbered    = lazy.Regexp(`^@(?:\w+\.)*(ParameterizedTest|RepeatedTest)\b`)
	junitOwnPattern  = lazy.Regexp(`\bname\s*=\s*"[^\[]`)
	gradleRow        = lazy.Regexp(`^\[\d+\]`)
	gradleRepetition = lazy.Regexp(`^repetition \d+ of \d+`)

	dotnetTestName = lazy.Regexp(`\b(?:TestName|DisplayName)\s*=\s*("(?:[^"\\]|\\.)+")`)
)

// methodNaming takes for an alias each string that a pattern finds in a method's decorators.
func methodNaming(o *syntax.Outline, s *syntax.Scope, alias *lazy.Pattern) trace.Naming {
	naming := trace.Naming{TakesArguments: parameters().MatchString(o.Text[s.At:s.End])}
	for _, decorator := range o.DecoratorsOf(s) {
		for _, match := range alias.FindAllStringSubmatch(decorator, -1) {
			naming.Aliases = append(naming.Aliases, syntax.Unquote(match[1]))
		}
	}
	return naming
}

// junitNaming knows that Gradle writes display names in place of methods.
func junitNaming(o *syntax.Outline, s *syntax.Scope) trace.Naming {
	naming := methodNaming(o, s, junitDisplayName())
	for _, decorator := range o.DecoratorsOf(s) {
		numbered := junitNumbered().FindStringSubmatch(decorator)
		switch {
		case numbered == nil || junitOwnPattern().MatchString(decorator):
		case numbered[1] == "ParameterizedTest":
			naming.Aliases = append(naming.Aliases, anyRow)
		default:
			naming.Aliases = append(naming.Aliases, anyRepetition)
		}
	}
	return naming
}

// junitMethods returns the names to look for: the one that was reported, the methods that it may be, and its kind.
func junitMethods(reported string, methods ...string) []string {
	names := append([]string{cmp.Or(reported, noMethod)}, methods...)
	switch {
	case gradleRow().MatchString(reported):
		return []string{reported, anyRow}
	case gradleRepetition().MatchString(reported):
		return append(names, anyRepetition)
	}
	return names
}

func dotnetNaming(o *syntax.Outline, s *syntax.Scope) trace.Naming {
	naming := methodNaming(o, s, dotnetTestName())
	naming.Namespace = o.NamespaceAt(s.At)
	return naming
}

// parsedNaming gives the names that were worked out with the outline.
func parsedNaming(o *syntax.Outline, s *syntax.Scope) trace.Naming {
	return trace.Naming{Namespace: o.Title, Aliases: s.Aliases}
}

// junitKeys returns the keys of a case and of its classes, in each of some packages.
func junitKeys(packages []string, class string, methods []string) (keys, classes []string) {
	for _, inside := range packages {
		for _, method := range methods {
			keys = append(keys, inside+" "+class+"::"+method)
		}
		for _, name := range ClassNames(class) {
			classes = append(classes, inside+" "+name)
		}
	}
	return keys, classes
}
