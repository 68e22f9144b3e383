package results

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/cut"
)

// golang reads an import path and "TestRate/too_fast". A test's home is its folder.
type golang struct {
	testTable
	modules goModules
}

// add files a method of a suite under "/TestStop": it runs as a subtest of a function with any name.
func (g golang) add(test *trace.Item, name string) {
	if suite, method := cut.Last(name, "::"); suite != "" {
		name = "/" + method
	}
	g.testTable.add(test, path.Dir(fileOf(test)), name)
}

func (g golang) reader(r *Report) matcher { return golang{g.testTable, g.modulesOf(r)} }

func (g golang) match(c testCase) (tests []*trace.Item) {
	if c.class == "" {
		return g.inFolder(location{}, c.name)
	}
	for _, folder := range g.modules.foldersOf(c.class) {
		tests = append(tests, g.inFolder(folder, c.name)...)
	}
	return tests
}

// around returns the tests of the package. gotestsum gives that only as the suite, if it failed outside its tests.
func (g golang) around(c testCase, _ []*trace.Item) (tests []*trace.Item) {
	for _, folder := range g.modules.foldersOf(cmp.Or(c.class, c.suite)) {
		tests = append(tests, g.find(folder, everyName)...)
	}
	return tests
}

func (g golang) inFolder(folder location, name string) []*trace.Item {
	function, subtests, _ := strings.Cut(name, "/")
	methods := g.find(folder, "/"+cut.Before(subtests, "/#"))
	runners := g.find(folder, function)
	// A function's name tells apart the suites that share a method's name.
	named := slices.DeleteFunc(slices.Clone(methods), func(method *trace.Item) bool {
		return suiteKey(suiteOf(method)) != suiteKey(function)
	})
	if len(named) > 0 {
		return named
	}
	// A subtest of a function in another file may share a method's name by chance.
	beside := slices.DeleteFunc(slices.Clone(methods), func(method *trace.Item) bool {
		return !slices.ContainsFunc(runners, func(runner *trace.Item) bool { return fileOf(runner) == fileOf(method) })
	})
	if len(beside) > 0 {
		return beside
	}
	return runners
}

func suiteOf(method *trace.Item) string {
	return cut.Before(strings.TrimPrefix(method.ID, fileOf(method)+"::"), ":")
}

// suiteKey is the same for TestBolus, TestBolusSuite and bolusTestSuite.
func suiteKey(name string) string {
	return strings.NewReplacer("test", "", "suite", "", "_", "").Replace(strings.ToLower(name))
}
