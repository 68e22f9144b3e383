package results

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
)

// dialect knows how the runners of one language name its tests.
type dialect interface {
	// add takes a test and the part of its ID after the path.
	add(test *trace.Item, name string)
	// reader returns the matcher for one report's cases, which may shed light on each other.
	reader(r *Report) matcher
}

// matcher returns the tests that a case may be. If the case is not a test but
// a file, class or package, it returns the tests in that, with group set.
type matcher func(c testCase) (tests []*trace.Item, group bool)

// index finds the tests of one repository that a case speaks of.
type index struct {
	dialects []dialect
	files    wholeFiles
}

func newIndex(tests []*trace.Item) *index {
	var (
		goTests, pythonTests, scriptTests = golang{shelf{}}, python{shelf{}}, newJavaScript()
		javaTests, csharpTests            = java{shelf{}}, csharp{shelf{}}
		rustTests, cTests                 = rust{shelf{}}, cFamily{shelf{}}
	)
	x := &index{
		dialects: []dialect{goTests, pythonTests, scriptTests, javaTests, csharpTests, rustTests, cTests},
		files:    newWholeFiles(),
	}
	for _, item := range tests {
		x.files.add(item)
		name, named := strings.CutPrefix(item.ID, fileOf(item)+"::")
		switch extension := strings.ToLower(path.Ext(fileOf(item))); {
		case !named:
		case extension == ".go":
			goTests.add(item, name)
		case extension == ".py":
			pythonTests.add(item, name)
		case isScript(fileOf(item)):
			scriptTests.add(item, name)
		case extension == ".java":
			javaTests.add(item, name)
		case extension == ".cs":
			csharpTests.add(item, name)
		case extension == ".rs":
			rustTests.add(item, name)
		default:
			cTests.add(item, name)
		}
	}
	return x
}

// fileOf returns a test's file from the root of its own repository, which is how its runner knows it.
func fileOf(test *trace.Item) string {
	file, _, _ := strings.Cut(test.ID, "::")
	return file
}

// reader asks every dialect, since a report does not say what language it is about.
// Its matcher returns each test once, sorted by ID.
func (x *index) reader(r *Report) matcher {
	matchers := make([]matcher, len(x.dialects))
	for i, d := range x.dialects {
		matchers[i] = d.reader(r)
	}
	return func(c testCase) ([]*trace.Item, bool) {
		c.file = cleanPath(c.file)
		var tests, members []*trace.Item
		for _, match := range matchers {
			if found, group := match(c); group {
				members = append(members, found...)
			} else {
				tests = append(tests, found...)
			}
		}
		if tests = fitting(tests, c); len(tests) > 0 {
			return tests, false
		}
		// That a group passed says nothing of which tests in it ran.
		if members = fitting(members, c); len(members) > 0 && c.verdict != trace.Passed {
			return members, true
		}
		return fitting(x.files.withoutTests(c), c), false
	}
}

// fitting drops repeats, and the tests that the case's file rules out.
func fitting(tests []*trace.Item, c testCase) []*trace.Item {
	tests = slices.DeleteFunc(tests, func(test *trace.Item) bool {
		return c.file != "" && !strings.HasSuffix("/"+c.file, "/"+fileOf(test)) && !strings.HasSuffix(fileOf(test), "/"+c.file)
	})
	slices.SortFunc(tests, func(a, b *trace.Item) int { return trace.CompareIDs(a.ID, b.ID) })
	return slices.Compact(tests)
}
