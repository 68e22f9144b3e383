package results

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/cut"
)

// python reads pytest's "tests.test_dose.TestBolus" and "test_rate[1.5]". A test's home is its module.
type python struct{ testTable }

func (p python) add(test *trace.Item, name string) {
	// A stub is never run, and would be a namesake of the test that is.
	if !strings.HasSuffix(fileOf(test), ".pyi") {
		p.testTable.add(test, pythonModule(fileOf(test)), name)
	}
}

func pythonModule(file string) string { return dotsToSlashes(withoutExtension(file)) }

func (p python) reader(*Report) matcher { return p.match }

func (p python) match(c testCase) ([]*trace.Item, bool) {
	// A module that could not be collected is a case without a class.
	if c.class == "" && c.name != "" && len(p.find(location{}, c.name)) == 0 {
		if tests := p.find(p.locate(dotsToSlashes(c.name)), everyName); len(tests) > 0 {
			return tests, true
		}
	}
	// Nothing marks where the module ends and the classes start.
	parts := strings.FieldsFunc(c.class, func(r rune) bool { return r == '.' })
	function := strings.TrimSpace(cut.Before(c.name, "[("))
	for split := len(parts); split >= 0; split-- {
		module := path.Join(parts[:split]...)
		if split == 0 || strings.HasSuffix(pythonModule(c.file), "/"+module) {
			module = pythonModule(c.file)
		}
		name := strings.Join(slices.Concat(parts[split:], []string{function}), "::")
		if tests := p.find(p.locate(module), name); len(tests) > 0 {
			return tests, false
		}
	}
	return nil, false
}
