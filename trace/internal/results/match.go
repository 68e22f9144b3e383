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

// matcher finds the tests that the cases of one report speak of.
type matcher interface {
	// match returns the tests that a case may be.
	match(c testCase) []*trace.Item
	// around returns the tests of the innermost class, suite or file that a case is known to be in.
	// beside holds the tests that the other cases of its group are.
	around(c testCase, beside []*trace.Item) []*trace.Item
}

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
	ids := make(map[string]bool, len(tests))
	for _, item := range tests {
		ids[item.ID] = true
	}
	for _, item := range tests {
		x.files.add(item)
		language := lang.Of(fileOf(item))
		name, named := strings.CutPrefix(item.ID, fileOf(item)+"::")
		if first := trace.FirstNamesake(item.ID); ids[first] {
			name = strings.TrimPrefix(first, fileOf(item)+"::")
		}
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
		return golang{testTable: testTable{}}
	case lang.ByModule:
		return python{testTable{}}
	case lang.ByTitles:
		return newJavaScript()
	case lang.ByNamespace:
		return csharp{testTable{}}
	case lang.ByCrate:
		return rust{testTable: testTable{}}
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

// namingOf returns the zero value for a test that came from an export, or has nothing to add to its ID.
func namingOf(test *trace.Item) trace.Naming {
	if test.Naming == nil {
		return trace.Naming{}
	}
	return *test.Naming
}

// anyDialect asks every dialect, since a report does not say what language it is about.
// It returns each test once, sorted by ID.
type anyDialect struct {
	matchers []matcher
	files    wholeFiles
}

func (x *index) reader(r *Report) matcher {
	all := anyDialect{files: x.files}
	for _, d := range x.dialects {
		all.matchers = append(all.matchers, d.reader(r))
	}
	return all
}

func (a anyDialect) match(c testCase) (tests []*trace.Item) {
	c.file = cleanPath(c.file)
	for _, m := range a.matchers {
		tests = append(tests, m.match(c)...)
	}
	tests = fitting(tests, c)
	if len(tests) == 0 {
		return fitting(a.files.withoutTests(c), c)
	}
	return amongNamesakes(tests, c)
}

func (a anyDialect) around(c testCase, beside []*trace.Item) (tests []*trace.Item) {
	c.file = cleanPath(c.file)
	for _, m := range a.matchers {
		tests = append(tests, m.around(c, beside)...)
	}
	tests = ofOneRunner(fitting(tests, c), beside)
	if len(tests) == 0 {
		return ofOneRunner(fitting(a.files.testsNamedBy(c), c), beside)
	}
	return tests
}

// ofOneRunner keeps the tests that can have run with those beside a case. A name that
// is a class in one language may be a suite in another; if nothing decides between them, it keeps none.
func ofOneRunner(tests, beside []*trace.Item) []*trace.Item {
	if ran := familiesOf(beside); len(ran) > 0 {
		tests = slices.DeleteFunc(tests, func(test *trace.Item) bool { return !ran[languageFamilyOf(test)] })
	}
	if len(familiesOf(tests)) > 1 {
		return nil
	}
	return tests
}

func languageFamilyOf(test *trace.Item) string { return lang.Of(fileOf(test)).Family.ID }

func familiesOf(tests []*trace.Item) map[string]bool {
	families := map[string]bool{}
	for _, test := range tests {
		families[languageFamilyOf(test)] = true
	}
	return families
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
