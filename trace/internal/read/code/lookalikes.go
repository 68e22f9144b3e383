package code

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// This file finds what looks like a test, or a file of them, and is not read as one.

// isNamedAsTests tells a file of tests from the code and the helpers beside it.
func isNamedAsTests(file string) bool {
	stem := strings.TrimSuffix(path.Base(file), path.Ext(file))
	endsIn := func(ending string) bool { return strings.HasSuffix(stem, ending) }
	return strings.HasPrefix(stem, "test_") ||
		slices.ContainsFunc([]string{"_test", ".test", ".spec", "Test", "Tests"}, endsIn)
}

// looksLikeTests is a quick look for tests, without a parse.
func looksLikeTests(language *lang.Language, file, text string) bool {
	holds := func(sign string) bool { return strings.Contains(text, sign) }
	return isNamedAsTests(file) || slices.ContainsFunc(language.Tests.Signs, holds)
}

// lookalikes returns the functions outside every test, and then what else has the form of a test.
func (f *file) lookalikes() []syntax.Scope {
	if f.cachedLookalikes != nil {
		return f.cachedLookalikes
	}
	f.cachedLookalikes = []syntax.Scope{}
	for i := range f.Scopes {
		if s := &f.Scopes[i]; s.Kind == syntax.Helper && !f.InFunction(s) && (f.inTests || f.inTestModule(s)) {
			f.cachedLookalikes = append(f.cachedLookalikes, *s)
		}
	}
	if find := f.language.Tests.Lookalikes; find != nil && f.inTests {
		for _, s := range find(f.Outline) {
			f.addLookalike(s)
		}
	}
	return f.cachedLookalikes
}

func (f *file) inTestModule(s *syntax.Scope) bool {
	inline := f.language.Tests.Inline
	return inline != nil && s.Parent >= 0 && slices.Contains(f.DecoratorsOf(&f.Scopes[s.Parent]), inline.Decorator)
}

func (f *file) addLookalike(s syntax.Scope) {
	s.Parent = f.ScopeAt(s.Start)
	if s.Parent >= 0 && (f.Scopes[s.Parent].Kind != syntax.Suite || f.Scopes[s.Parent].Start == s.Start) {
		return
	}
	if last := len(f.cachedLookalikes) - 1; last >= 0 && f.cachedLookalikes[last].Contains(s.Start) {
		return
	}
	s.Lead = f.LeadOf(strings.LastIndexByte(f.Text[:s.Start], '\n')+1, 0)
	f.cachedLookalikes = append(f.cachedLookalikes, s)
}
