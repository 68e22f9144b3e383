package code

import (
	"slices"

	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// shareWithExtensions gives the markers of a type to the tests in its extensions, which are of the same suite.
func (f *file) shareWithExtensions() {
	if !slices.ContainsFunc(f.Scopes, func(s syntax.Scope) bool { return s.Extends }) {
		return
	}
	types := map[string]int{}
	holdsTests := make([]bool, len(f.Scopes))
	for i := range f.Scopes {
		s := &f.Scopes[i]
		if s.Kind == syntax.Suite && !s.Extends {
			types[f.QualifiedName(s)] = i
		}
		for at := i; at >= 0 && s.Kind == syntax.Test; at = f.Scopes[at].Parent {
			holdsTests[at] = true
		}
	}
	var shared []int
	for i := range f.Scopes {
		if !f.Scopes[i].Extends || !holdsTests[i] {
			continue
		}
		for name := f.Scopes[i].Name; name != ""; name, _ = cut.Last(name, "::") {
			if declared, found := types[name]; found {
				f.ofScope[i].Add(f.ofScope[declared])
				shared = append(shared, declared)
			}
		}
	}
	// The markers of a type without tests of its own would otherwise link the whole file too.
	for _, declared := range shared {
		if !holdsTests[declared] {
			f.ofScope[declared] = extract.Markers{}
		}
	}
}
