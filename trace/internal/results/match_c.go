package results

import (
	"cmp"
	"iter"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/lang"
)

// cFamily reads GoogleTest, Catch2 and Unity. A test's home is its file, less the extension.
type cFamily struct{ testTable }

func (f cFamily) add(test *trace.Item, name string) {
	f.testTable.add(test, withoutExtension(fileOf(test)), lang.MethodNames(name, nil)...)
}

func (f cFamily) reader(*Report) matcher { return f }

func (f cFamily) match(c testCase) []*trace.Item {
	file := f.locate(withoutExtension(c.file))
	if c.name == "" {
		return nil
	}
	for suite, name := range suitesOf(c) {
		if tests := f.inSuite(file, suite, cut.Before(name, "/")); len(tests) > 0 && cut.Before(name, "/") != "" {
			return tests
		}
	}
	// Catch2's class is the program and then a fixture, or "global".
	_, fixture := cut.Last(c.class, ".")
	if c.class == "" || c.class == c.name || fixture == "global" || c.class == c.suite+"."+fixture {
		return f.titled(file, c.name)
	}
	return f.inUnityFile(c.class, cut.Before(c.name, "("))
}

func (f cFamily) around(c testCase, _ []*trace.Item) []*trace.Item {
	for suite := range suitesOf(c) {
		if tests := f.inSuite(f.locate(withoutExtension(c.file)), suite, ""); len(tests) > 0 {
			return tests
		}
	}
	return f.inUnityFile(c.class, everyName)
}

// suitesOf yields each GoogleTest suite and name that a case may have. CTest repeats its name as
// the class. That may start with a prefix, and end in a type or a value: "unit.Box.Holds<a.b>".
func suitesOf(c testCase) iter.Seq2[string, string] {
	return func(yield func(suite, name string) bool) {
		if c.class != c.name || c.name == "" {
			yield(cmp.Or(c.class, c.suite), c.name)
			return
		}
		parts := strings.Split(cut.Before(c.name, " <"), ".")
		for i := 1; i < len(parts); i++ {
			if !yield(parts[i-1], parts[i]) {
				return
			}
		}
	}
}

// inSuite reads GoogleTest's "Adult/Rate". An instantiation may come before the suite, and a type after.
// Without a name, it returns all the tests of the suite.
func (f cFamily) inSuite(file location, suite, name string) (tests []*trace.Item) {
	for part := range strings.SplitSeq(suite, "/") {
		tests = append(tests, f.find(file, part+"::"+name)...)
	}
	return tests
}

// inUnityFile reads Unity's class, which is the file.
func (f cFamily) inUnityFile(class, name string) []*trace.Item {
	for _, stem := range []string{class, strings.TrimSuffix(class, ".c")} {
		if at := f.locate(cleanPath(stem)); at.path != "" && f.has(at) {
			return f.find(at, name)
		}
	}
	return nil
}

// titled reads Catch2's "title/section" and "title - type". A title may hold
// those separators itself, so the longest one that fits is the test.
func (f cFamily) titled(file location, name string) []*trace.Item {
	for ; name != ""; name = name[:max(0, strings.LastIndex(name, "/"), strings.LastIndex(name, " - "))] {
		for _, title := range []string{name, strings.TrimPrefix(name, "Scenario: ")} {
			if tests := f.find(file, title); len(tests) > 0 {
				return tests
			}
		}
	}
	return nil
}
