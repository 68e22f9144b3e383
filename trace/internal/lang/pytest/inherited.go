package pytest

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// This file names the runs of a test that other classes of its file inherit.

func basesOf(o *syntax.Outline, class *syntax.Scope) []string {
	return basesIn(baseList(o, class))
}

func baseList(o *syntax.Outline, class *syntax.Scope) string {
	_, list, _ := strings.Cut(o.Text[class.At:class.Body], "(")
	return cut.Before(list, ")")
}

// family holds the classes at the top of one file, and their methods.
type family struct {
	outline *syntax.Outline
	// classes holds the position of each class that has been defined so far.
	classes map[string]int
	// bases holds those of each class in their order, with -1 for one that is not in the file.
	bases, methods map[int][]int
}

// nameInherited gives each test of a mixin the alias "Heir::test" for every class that runs it as its own.
func nameInherited(o *syntax.Outline, mixins map[int]bool) {
	if len(mixins) == 0 {
		return
	}
	f := family{o, map[string]int{}, map[int][]int{}, map[int][]int{}}
	for i := range o.Scopes {
		s := &o.Scopes[i]
		switch {
		case s.Kind == syntax.Suite && s.Parent < 0:
			f.bases[i] = f.basesInFile(s)
			f.classes[s.Name] = i
		case s.Parent >= 0:
			f.methods[s.Parent] = append(f.methods[s.Parent], i)
		}
	}
	for i := range o.Scopes {
		if len(f.bases[i]) > 0 {
			f.nameRunsIn(i, mixins)
		}
	}
}

func (f family) basesInFile(class *syntax.Scope) (bases []int) {
	list := baseList(f.outline, class)
	if list == "" {
		return nil
	}
	for _, name := range basesIn(list) {
		base, inFile := f.classes[name]
		switch {
		case inFile && !strings.Contains(list, "."+name):
			bases = append(bases, base)
		case name != "TestCase":
			bases = append(bases, -1)
		}
	}
	return bases
}

func (f family) nameRunsIn(heir int, mixins map[int]bool) {
	scopes := f.outline.Scopes
	overridden := map[string]bool{}
	for _, class := range f.lookupOrder(heir) {
		for _, method := range slices.Backward(f.methods[class]) {
			s := &scopes[method]
			if s.Kind == syntax.Test && class != heir && mixins[class] && !overridden[s.Name] {
				s.Aliases = append(s.Aliases, scopes[heir].Name+"::"+s.Name)
			}
			overridden[s.Name] = true
		}
	}
}

// lookupOrder returns the classes in which Python looks for a method, as far as that is sure: up to the first
// that is not in the file. It returns none if two bases share a base, since the order is then another.
func (f family) lookupOrder(class int) (order []int) {
	const most = 32
	for stack := []int{class}; len(stack) > 0 && stack[0] >= 0; {
		next := stack[0]
		if slices.Contains(order, next) || len(order) == most {
			return nil
		}
		order = append(order, next)
		stack = slices.Concat(f.bases[next], stack[1:])
	}
	return order
}
