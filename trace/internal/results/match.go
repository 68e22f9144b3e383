package results

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/lang"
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
	x := &index{files: newWholeFiles()}
	// Languages share a dialect, except that each has keys of its own.
	type dialectID struct {
		dialect lang.Dialect
		keys    *lang.ReportRules
	}
	dialects := map[dialectID]dialect{}
	for _, item := range tests {
		x.files.add(item)
		language := lang.Of(fileOf(item))
		name, named := strings.CutPrefix(item.ID, fileOf(item)+"::")
		if !named || !language.IsParsed() {
			continue
		}
		id := dialectID{dialect: language.Reports.Dialect}
		if id.dialect == lang.ByKeys {
			id.keys = &language.Reports
		}
		if dialects[id] == nil {
			dialects[id] = newDialect(language)
			x.dialects = append(x.dialects, dialects[id])
		}
		dialects[id].add(item, name)
	}
	return x
}

func newDialect(language *lang.Language) dialect {
	switch language.Reports.Dialect {
	case lang.ByKeys:
		return keyed{&language.Reports, map[string][]*trace.Item{}}
	case lang.ByImportPath:
		return golang{testTable{}}
	case lang.ByModule:
		return python{testTable{}}
	case lang.ByTitles:
		return newJavaScript()
	case lang.ByNamespace:
		return csharp{testTable{}}
	case lang.ByCrate:
		return rust{testTable{}}
	case lang.ByMacro:
		return cFamily{testTable{}}
	}
	panic(language.Name + " has no dialect")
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
		tests = fitting(tests, c)
		if len(tests) > 0 {
			return tests, false
		}
		// That a group passed says nothing of which tests in it ran.
		members = fitting(members, c)
		if len(members) > 0 && c.verdict != trace.Passed {
			return members, true
		}
		return fitting(x.files.withoutTests(c), c), false
	}
}

// fitting drops repeats, and the tests that the case's file rules out.
func fitting(tests []*trace.Item, c testCase) []*trace.Item {
	tests = slices.DeleteFunc(tests, func(test *trace.Item) bool {
		return c.file != "" && !strings.HasSuffix("/"+c.file, "/"+fileOf(test)) &&
			!strings.HasSuffix(fileOf(test), "/"+c.file)
	})
	slices.SortFunc(tests, func(a, b *trace.Item) int { return trace.CompareIDs(a.ID, b.ID) })
	return slices.Compact(tests)
}
