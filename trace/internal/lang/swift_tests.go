//go:build cgo

package lang

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// This file finds the tests of XCTest and Swift Testing.

var (
	swiftAttribute     = lazy.Regexp(`^@([\w.:]+)\s*\(`)
	swiftTestAttribute = lazy.Regexp(`^@(Testing(\.|::))?Test\b`)
	swiftDisplayName   = lazy.Regexp(`^\(\s*#*(?:"""((?s).*?)"""|("(?:[^"\\]|\\.)*"))`)
	swiftArguments     = lazy.Regexp(`[(,]\s*arguments\s*:`)
	swiftTagList       = lazy.Regexp(`\.tags\(([^()]*)\)`)
	swiftTagName       = lazy.Regexp("`[^`]+`|[\\pL_][\\pL\\pN_]*")
)

// readSwiftAttributes makes a call of each attribute with arguments, but for @Test and @Suite.
// Those give their scope a title and tags, and what a test is run with is data.
func readSwiftAttributes(o *syntax.Outline) {
	var data []syntax.Span
	for _, attribute := range o.Decorators {
		head := swiftAttribute().FindStringSubmatchIndex(attribute.In(o.Text))
		if head == nil {
			continue
		}
		call := syntax.Call{
			Span:      attribute,
			Callee:    syntax.Span{Start: attribute.Start + head[2], End: attribute.Start + head[3]},
			Arguments: syntax.Span{Start: attribute.Start + head[1] - 1, End: attribute.End},
		}
		name := syntax.LastName(call.Callee.In(o.Text))
		owner := o.ScopeAt(attribute.Start)
		if (name != "Test" && name != "Suite") || owner < 0 {
			o.Calls = append(o.Calls, call)
			continue
		}
		traits := call.Arguments
		if label := swiftArguments().FindStringIndex(traits.In(o.Text)); label != nil {
			traits.End = traits.Start + label[0]
			data = append(data, syntax.Span{Start: traits.End, End: attribute.End})
		}
		readSwiftTraits(o, &o.Scopes[owner], traits)
	}
	o.Calls = slices.DeleteFunc(o.Calls, func(c syntax.Call) bool {
		return within(data, []int{c.Start}, func(at int) int { return at }) != nil
	})
	o.Arrange()
}

func readSwiftTraits(o *syntax.Outline, s *syntax.Scope, traits syntax.Span) {
	text := traits.In(o.Text)
	switch name := swiftDisplayName().FindStringSubmatch(text); {
	case name == nil:
	case name[2] != "":
		s.Titles = append(s.Titles, syntax.Unquote(name[2]))
	default:
		s.Titles = append(s.Titles, strings.Join(strings.Fields(name[1]), " "))
	}
	for _, list := range swiftTagList().FindAllStringSubmatchIndex(text, -1) {
		start := traits.Start + list[2]
		for _, tag := range swiftTagName().FindAllStringIndex(text[list[2]:list[3]], -1) {
			name := syntax.Span{Start: start + tag[0], End: start + tag[1]}
			if !o.IsText(name.Start) {
				s.Tags = append(s.Tags, syntax.Tag{Span: name, IsName: o.Text[name.Start] != '`'})
			}
		}
	}
}

var (
	// xcTestHead matches from the name of a method that takes and returns nothing, up to its body.
	xcTestHead    = lazy.Regexp(`^test[\pL\pN_]*\s*\(\s*\)\s*(async\s*)?(throws\s*(\(.*\)\s*)?)?(->\s*(Void|\(\))\s*)?$`)
	notOfInstance = lazy.Regexp(`\b(static|class|private|fileprivate)\s+(\w+\s+)*func\s*$`)
	swiftBase     = lazy.Regexp(`^[^:<]*(?:<[^{]*?>)?\s*:\s*(?:\w+\.)*(\w+)`)
	namedForTests = lazy.Regexp(`(Tests?|TestCase)$`)
)

func findSwiftTests(o *syntax.Outline) {
	findAnnotatedTests(o, swiftTestAttribute())
	bases := swiftBases(o)
	for i := range o.Scopes {
		s := &o.Scopes[i]
		if s.Kind != syntax.Helper || s.Parent < 0 || o.InFunction(s) {
			continue
		}
		isRunnable := xcTestHead().MatchString(o.Text[s.At:s.Body]) && !notOfInstance().MatchString(o.Text[s.Start:s.At])
		_, class := cut.Last(o.Scopes[s.Parent].Name, "::")
		if isRunnable && isXCTestCase(class, bases) {
			s.Kind = syntax.Test
		}
	}
}

// swiftBases returns what each type of a file inherits from first. That is "" for one that is no class.
func swiftBases(o *syntax.Outline) map[string]string {
	bases := map[string]string{}
	for i := range o.Scopes {
		s := &o.Scopes[i]
		if s.Kind != syntax.Suite || s.Extends {
			continue
		}
		bases[s.Name] = ""
		base := swiftBase().FindStringSubmatch(o.Text[s.At:s.Body])
		if base != nil && strings.HasSuffix(strings.TrimSpace(o.Text[s.Start:s.At]), "class") {
			bases[s.Name] = base[1]
		}
	}
	return bases
}

// isXCTestCase follows a class's bases through its file. Where they leave it, the names must speak of tests.
func isXCTestCase(class string, bases map[string]string) bool {
	if _, isDeclared := bases[class]; !isDeclared {
		return class != "XCTestCase" && namedForTests().MatchString(class)
	}
	classes := lineage(class, bases)
	last := classes[len(classes)-1]
	isNamed := strings.Contains(last, "Test") || slices.ContainsFunc(classes, namedForTests().MatchString)
	return last != "" && last != "NSObject" && isNamed
}

// lineage returns a class and its bases, up to the first that is not declared in the file.
func lineage(class string, bases map[string]string) []string {
	const deepest = 32
	classes := []string{class}
	for range deepest {
		base, isDeclared := bases[classes[len(classes)-1]]
		if !isDeclared {
			break
		}
		classes = append(classes, base)
	}
	return classes
}
