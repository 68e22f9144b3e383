package lang

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/syntax"
	"github.com/tracemark/tracemark/trace/words"
)

// This file holds what several languages use.

// findAnnotatedTests takes for a test each function that has a matching decorator.
func findAnnotatedTests(o *syntax.Outline, decorator *lazy.Pattern) {
	for i := range o.Scopes {
		s := &o.Scopes[i]
		if s.Kind != syntax.Helper || o.InFunction(s) {
			continue
		}
		if slices.ContainsFunc(o.DecoratorsOf(s), decorator.MatchString) || isJUnit3Test(o, s) {
			s.Kind = syntax.Test
		}
	}
}

func isJUnit3Test(o *syntax.Outline, s *syntax.Scope) bool {
	if s.Parent < 0 || !strings.HasPrefix(s.Name, "test") {
		return false
	}
	class := &o.Scopes[s.Parent]
	return strings.Contains(o.Text[class.At:class.Body], "extends TestCase")
}

func addImport(s *syntax.Survey, at int, i syntax.Import) {
	i.At = at
	s.Imported = append(s.Imported, i)
}

func addComputed(s *syntax.Survey, at int, expression syntax.Span) {
	const longest = 120
	addImport(s, at, syntax.Import{Module: words.Shorten(s.Code(expression), longest), Computed: true})
}

// keepCapitalised drops the bare names that cannot be those of types.
func keepCapitalised(s *syntax.Survey) {
	isOther := func(name syntax.Span) bool {
		first, _ := utf8.DecodeRuneInString(name.In(s.Text))
		return !unicode.IsUpper(first)
	}
	s.TypeNames = slices.DeleteFunc(s.TypeNames, isOther)
	s.BareNames = slices.DeleteFunc(s.BareNames, isOther)
}

// keepCapitalisedTypes drops a name in lower case that is called or has a member, which may as well be a local's.
func keepCapitalisedTypes(s *syntax.Survey) {
	s.TypeNames = slices.DeleteFunc(s.TypeNames, func(name syntax.Span) bool {
		return strings.IndexFunc(name.In(s.Text), unicode.IsUpper) != 0
	})
}

// aliased splits "a as b", and gives a plain name as its own alias.
func aliased(entry, separator string) (name, alias string) {
	name, alias, found := strings.Cut(entry, separator)
	if !found {
		alias = name
	}
	return strings.TrimSpace(name), strings.TrimSpace(alias)
}

func entries(list string) []string {
	var all []string
	for entry := range strings.SplitSeq(strings.Trim(list, "(){} ;"), ",") {
		entry = strings.TrimSpace(entry)
		if entry != "" {
			all = append(all, entry)
		}
	}
	return all
}

func starIf(all bool) string {
	if all {
		return "*"
	}
	return ""
}

// AsPath keeps a path from being read as an option, or as a file of options.
func AsPath(file string) string {
	if strings.HasPrefix(file, "-") || strings.HasPrefix(file, "@") {
		return "./" + file
	}
	return file
}
