package results

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/lang"
)

// python reads pytest's "tests.test_dose.TestBolus" and "test_rate[1.5]". A test's home is its module.
type python struct{ testTable }

func (p python) add(test *trace.Item, name string) {
	// A stub is never run, and would be a namesake of the test that is.
	if !strings.HasSuffix(fileOf(test), ".pyi") {
		names := lang.MethodNames(name, nil)
		for _, alias := range namingOf(test).Aliases {
			names = append(names, inherited+alias)
		}
		p.testTable.add(test, pythonModule(fileOf(test)), names...)
	}
}

// inherited marks the name that the test of a mixin has in a class that inherits it.
const inherited = "\x00inherited "

func pythonModule(file string) string { return dotsToSlashes(withoutExtension(file)) }

func (p python) reader(*Report) matcher { return p }

// match cuts off the parameters, and the group that pytest-xdist adds after "@".
// An inherited test is matched only by a pass, since any other run must count against the heir's own tests too.
func (p python) match(c testCase) []*trace.Item {
	tests := p.named("", c)
	if len(tests) == 0 && c.verdict == trace.Passed {
		return p.named(inherited, c)
	}
	return tests
}

func (p python) named(mark string, c testCase) []*trace.Item {
	function := strings.TrimSpace(cut.Before(c.name, "[(@"))
	for module, classes := range pythonPlaces(c.class, c.file) {
		name := strings.Join(slices.Concat(classes, []string{function}), "::")
		if tests := p.find(p.locate(module), mark+name); len(tests) > 0 && function != "" {
			return tests
		}
	}
	return nil
}

func (p python) around(c testCase, _ []*trace.Item) []*trace.Item {
	return slices.Concat(p.inClassOf(c), p.named(inherited, c))
}

// inClassOf also reads a module or a class that could not be collected, which is in the name of its case.
func (p python) inClassOf(c testCase) []*trace.Item {
	if strings.Contains(c.class, "/") {
		return nil
	}
	for module, classes := range pythonPlaces(c.class+"."+cut.Before(c.name, "[(@"), c.file) {
		at := p.locate(module)
		// What follows a package is another module, and no class.
		isModule := len(classes) == 0 || c.class != ""
		if module == "" || !isModule || !p.has(at) {
			continue
		}
		for _, name := range append(lang.ClassNames(strings.Join(classes, "::")), everyName) {
			if tests := p.find(at, name); len(tests) > 0 {
				return tests
			}
		}
	}
	return nil
}

// pythonPlaces yields each way to split a dotted name into a module and classes, since nothing marks where one ends.
func pythonPlaces(dotted, file string) iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		parts := strings.FieldsFunc(dotted, func(r rune) bool { return r == '.' })
		for split := len(parts); split >= 0; split-- {
			module := path.Join(parts[:split]...)
			if split == 0 || strings.HasSuffix(pythonModule(file), "/"+module) {
				module = pythonModule(file)
			}
			if !yield(module, parts[split:]) {
				return
			}
		}
	}
}
