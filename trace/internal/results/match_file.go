package results

import (
	"path"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/cut"
)

// wholeFiles finds the test files that are linked as a whole.
type wholeFiles struct {
	// byPath and byStem hold the first item of every test file, which is the file itself if that is an item.
	byPath, byStem testTable
	// tests holds the named tests of each file.
	tests map[string][]*trace.Item
}

func newWholeFiles() wholeFiles {
	return wholeFiles{testTable{}, testTable{}, map[string][]*trace.Item{}}
}

func isWholeFile(test *trace.Item) bool { return test.ID == fileOf(test) }

// add takes tests in the order of their IDs.
func (w wholeFiles) add(test *trace.Item) {
	if !w.byPath.has(location{fileOf(test), true}) {
		w.byPath.add(test, fileOf(test))
		w.byStem.add(test, withoutExtension(fileOf(test)))
	}
	if !isWholeFile(test) {
		w.tests[fileOf(test)] = append(w.tests[fileOf(test)], test)
	}
}

// namedBy returns an item for each file that a case may come from.
func (w wholeFiles) namedBy(c testCase) []*trace.Item {
	for _, file := range []string{c.file, c.class, c.suite} {
		if path.Ext(file) == "" {
			continue
		}
		if found := w.byPath.find(w.byPath.locate(cleanPath(file)), everyName); len(found) > 0 || file == c.file {
			return found
		}
	}
	class := cleanPath(dotsToSlashes(cut.Before(c.class, "$+")))
	if class == "" {
		return nil
	}
	if found := w.byStem.find(w.byStem.locate(class), everyName); len(found) > 0 {
		return found
	}
	// In Python a class follows the name of its module.
	return w.byPath.find(w.byPath.locate(path.Dir(class)+".py"), everyName)
}

// testsNamedBy returns the tests of the one file that a case comes from.
func (w wholeFiles) testsNamedBy(c testCase) []*trace.Item {
	files := w.namedBy(c)
	if len(files) != 1 {
		return nil
	}
	return slices.Clone(w.tests[fileOf(files[0])])
}

// withoutTests returns the files that a case may come from, if one of them has nothing finer to match.
func (w wholeFiles) withoutTests(c testCase) []*trace.Item {
	files := w.namedBy(c)
	if !slices.ContainsFunc(files, func(file *trace.Item) bool { return len(w.tests[fileOf(file)]) == 0 }) {
		return nil
	}
	return slices.Clone(files)
}
