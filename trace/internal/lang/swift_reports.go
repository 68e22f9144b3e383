//go:build cgo

package lang

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// This file holds how "swift test" names a test, in its reports and on its command line.

var (
	swiftSkip            = lazy.Regexp(`\bXCTSkip(If|Unless)?\b`)
	swiftExpectedFailure = lazy.Regexp(`\b(XCTExpectFailure|withKnownIssue)\b`)
	swiftWord            = lazy.Regexp(`[\pL\pN_]+`)
	// swiftLabel matches the start of a parameter, and captures the name by which callers know it.
	swiftLabel = lazy.Regexp("^\\s*(`[^`]+`|[\\pL\\pN_]+)[^:]*:")
)

// swiftNaming gives a test of Swift Testing its name with the labels of its parameters, as in "rate(_:unit:)".
func swiftNaming(o *syntax.Outline, s *syntax.Scope) trace.Naming {
	naming := trace.Naming{Aliases: []string{s.Name}, ExpectsFailure: holdsCode(o, s.Span, swiftExpectedFailure())}
	if !slices.ContainsFunc(o.DecoratorsOf(s), swiftTestAttribute().MatchString) {
		naming.MaySkip = s.MaySkip
		return naming
	}
	labels := swiftLabels(o.Text[s.At+len(s.Name) : s.Body])
	naming.Aliases = []string{s.Name + "(" + labels + ")"}
	naming.TakesArguments = labels != ""
	return naming
}

// holdsCode reports whether a pattern matches in a span, outside the comments.
func holdsCode(o *syntax.Outline, span syntax.Span, pattern *lazy.Pattern) bool {
	return slices.ContainsFunc(pattern.FindAllStringIndex(span.In(o.Text), -1), func(match []int) bool {
		return !o.IsText(span.Start + match[0])
	})
}

// findSwiftSkips marks each test that has a skip in it, in a function that it calls, or in a setUp that runs before it.
func findSwiftSkips(o *syntax.Outline) {
	if !strings.Contains(o.Text, "XCTSkip") {
		return
	}
	// skipping holds the names of functions, and those of the classes whose setUp skips.
	skipping := map[string]bool{}
	for _, s := range o.Scopes {
		switch {
		case s.Kind != syntax.Helper || !holdsCode(o, s.Span, swiftSkip()):
		case strings.HasPrefix(s.Name, "setUp") && s.Parent >= 0:
			skipping[o.Scopes[s.Parent].Name] = true
		default:
			skipping[s.Name] = true
		}
	}
	bases := swiftBases(o)
	for i := range o.Scopes {
		s := &o.Scopes[i]
		if s.Kind != syntax.Test || s.Parent < 0 {
			continue
		}
		names := append(swiftWord().FindAllString(s.In(o.Text), -1), lineage(o.Scopes[s.Parent].Name, bases)...)
		namesSkip := slices.ContainsFunc(names, func(name string) bool { return skipping[name] })
		s.MaySkip = namesSkip || holdsCode(o, s.Span, swiftSkip())
	}
}

// swiftLabels returns "_:unit:" for "(_ rate: Int, unit: [A: B] = f(1, 2)) throws".
func swiftLabels(header string) string {
	var labels strings.Builder
	_, list, _ := strings.Cut(header, "(")
	list = "," + strings.ReplaceAll(list, "->", "")
	depth := 0
	for i := 0; i < len(list) && depth >= 0; i++ {
		switch c := list[i]; {
		case strings.IndexByte("([<", c) >= 0:
			depth++
		case strings.IndexByte(")]>", c) >= 0:
			depth--
		case c == ',' && depth == 0:
			if label := swiftLabel().FindStringSubmatch(list[i+1:]); label != nil {
				labels.WriteString(strings.Trim(label[1], "`") + ":")
			}
		}
	}
	return labels.String()
}

// swiftTestKeys takes each folder of a test for its module. Where none is named as a module of tests is,
// such as "PumpTests", the test may be of any.
func swiftTestKeys(file, name string, naming trace.Naming) (keys []string) {
	var modules []string
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		modules = append(modules, swiftModule(folder))
	}
	if !slices.ContainsFunc(modules, func(module string) bool { return module != "Tests" && isTestModule(module) }) {
		modules = append(modules, anyPackage)
	}
	class, _ := cut.Last(name, "::")
	for _, module := range modules {
		for _, alias := range naming.Aliases {
			keys = append(keys, module+" "+class+"::"+alias)
		}
		for _, outer := range ClassNames(class) {
			keys = append(keys, module+" "+outer)
		}
	}
	return keys
}

func isTestModule(name string) bool { return strings.HasSuffix(name, "Tests") }

// swiftCaseKeys reads "PumpTests.Dose.Bolus" and "rate(_:)". The class of a function outside all types is its module.
func swiftCaseKeys(class, name string) (keys, classes []string) {
	names := swiftNames(class)
	if len(names) == 0 || name == "" {
		return nil, nil
	}
	modules := []string{names[0]}
	if strings.Contains(names[0], "Test") {
		modules = append(modules, anyPackage)
	}
	return junitKeys(modules, strings.Join(names[1:], "::"), []string{strings.ReplaceAll(name, "`", "")})
}

// swiftTest filters by a regular expression for an ID such as "PumpTests.Dose/Bolus/rate(_:)".
// A test outside the folder Tests is more likely Xcode's than the package manager's.
func swiftTest(file string, names []string) []string {
	if !strings.HasPrefix(file, "Tests/") {
		return nil
	}
	if len(names) == 0 {
		return []string{"swift", "test"}
	}
	parts := make([]string, len(names))
	for i, name := range names {
		parts[i] = regexp.QuoteMeta(name)
		if syntax.LastName(name) != name {
			parts[i] = "`" + parts[i] + "`"
		}
	}
	return []string{"swift", "test", "--filter", `\.` + strings.Join(parts, "/") + `(\(|$)`}
}
