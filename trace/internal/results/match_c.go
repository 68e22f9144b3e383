package results

import (
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/cut"
)

// cFamily reads GoogleTest, Catch2 and Unity. A test's home is its file, less the extension.
type cFamily struct{ testTable }

func (f cFamily) add(test *trace.Item, name string) {
	f.testTable.add(test, withoutExtension(fileOf(test)), name)
}

func (f cFamily) reader(*Report) matcher { return f.match }

func (f cFamily) match(c testCase) ([]*trace.Item, bool) {
	file := f.locate(withoutExtension(c.file))
	if c.class == c.name {
		// CTest repeats the name as the class.
		suite, name := cut.Last(cut.Before(c.name, " "), ".")
		if tests := f.inSuite(file, suite, name); len(tests) > 0 {
			return tests, false
		}
		return f.titled(file, c.name), false
	}
	if tests := f.inSuite(file, c.class, c.name); len(tests) > 0 {
		return tests, false
	}
	// Catch2's class is the program and then a fixture, or "global".
	if _, fixture := cut.Last(c.class, "."); c.class == "" || fixture == "global" || c.class == c.suite+"."+fixture {
		return f.titled(file, c.name), false
	}
	// Unity's class is the file.
	for _, stem := range []string{c.class, strings.TrimSuffix(c.class, ".c")} {
		if at := f.locate(cleanPath(stem)); at.path != "" && f.has(at) {
			return f.find(at, cut.Before(c.name, "(")), false
		}
	}
	return nil, false
}

// inSuite reads GoogleTest's "Adult/Rate" and "IsSafe/0". An instantiation may come before the suite, and a type after.
func (f cFamily) inSuite(file location, suite, name string) (tests []*trace.Item) {
	for part := range strings.SplitSeq(suite, "/") {
		tests = append(tests, f.find(file, part+"::"+cut.Before(name, "/"))...)
	}
	return tests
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
