package results

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/lang"
)

// javaScript reads Vitest, Jest, Mocha and Node, which join the titles of a test and
// its suites in their own ways. A test's home is its file.
type javaScript struct {
	testTable
	// suites holds each test under the full title and the own title of every suite around it.
	suites    testTable
	templates *templates
	// computed holds each test that has an expression for a title, under the titles before that.
	computed testTable
}

// scriptReader matches the cases of one report.
type scriptReader struct {
	javaScript
	// runs counts the cases of each name.
	runs map[string]int
	// homes holds, for each group of cases that name no file, the files of those whose titles are written out.
	homes map[int]map[string]bool
}

func newJavaScript() javaScript {
	return javaScript{testTable{}, testTable{}, newTemplates(), testTable{}}
}

func isScript(file string) bool { return lang.Of(file).Reports.Dialect == lang.ByTitles }

// fullTitle is the same however the titles in it were joined.
func fullTitle(joined string) string {
	words := strings.Fields(strings.ReplaceAll(joined, "::", " "))
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == ">" || word == "›" }), " ")
}

func (j javaScript) add(test *trace.Item, name string) {
	if namingOf(test).Computed {
		suite, _ := cut.Last(name, "::")
		j.computed.add(test, fileOf(test), fullTitle(suite))
		j.testTable.add(test, fileOf(test))
	} else {
		j.testTable.add(test, fileOf(test), fullTitle(name))
		j.templates.add(test, fullTitle(name))
	}
	for suite, _ := cut.Last(name, "::"); suite != ""; suite, _ = cut.Last(suite, "::") {
		_, own := cut.Last(suite, "::")
		j.suites.add(test, fileOf(test), fullTitle(suite), fullTitle(own))
	}
}

func (j javaScript) reader(r *Report) matcher {
	s := scriptReader{j, map[string]int{}, map[int]map[string]bool{}}
	for _, c := range r.cases {
		s.runs[c.String()]++
		file, titles := readScriptCase(c)
		if tests := j.find(location{}, titles[0]); file == "" && inOneFile(tests) {
			if s.homes[c.group] == nil {
				s.homes[c.group] = map[string]bool{}
			}
			s.homes[c.group][fileOf(tests[0])] = true
		}
	}
	return s
}

// match prefers a title that is written out to one that a template could
// give, unless the name is repeated, when both may have given it.
func (s scriptReader) match(c testCase) []*trace.Item {
	file, titles := readScriptCase(c)
	at := s.locate(file)
	if c.name == "" || cleanPath(c.name) == file {
		return nil
	}
	for _, title := range titles {
		tests := s.find(at, title)
		isWritten := len(tests) > 0
		if !isWritten || s.runs[c.String()] > 1 {
			tests = slices.Concat(tests, s.templated(c, at, title))
		}
		if len(tests) > 0 && !isWritten && c.verdict == trace.Failed {
			// What a template could give may also be the title of a suite that failed.
			return slices.Concat(tests, s.suites.find(at, title))
		}
		if len(tests) > 0 {
			return tests
		}
	}
	// Node writes a test that has subtests as their suite.
	for suite := c.suites; isNodeCase(c) && suite != ""; suite, _ = cut.Last(suite, "::") {
		if len(s.suites.find(at, fullTitle(suite))) > 0 {
			break
		}
		if tests := s.find(at, fullTitle(suite)); len(tests) > 0 {
			return tests
		}
	}
	return nil
}

// templated returns the tests whose templates give a title. If the case names no file, it is of the file that the
// rest of its suite is of. If that is not known, a test elsewhere whose title is an expression may have given it too.
func (s scriptReader) templated(c testCase, at location, title string) []*trace.Item {
	tests := s.templates.find(at, title)
	if len(tests) == 0 || at != (location{}) {
		return tests
	}
	if homes := s.homes[c.group]; len(homes) == 1 {
		return only(tests, func(test *trace.Item) bool { return homes[fileOf(test)] })
	}
	for _, start := range append(startsOf(title), "") {
		tests = append(tests, only(s.computed.find(at, start), func(rival *trace.Item) bool {
			return fileOf(rival) != fileOf(tests[0])
		})...)
	}
	return tests
}

// around returns the tests of the innermost suite that a case's title starts with, or else those of its file.
func (s scriptReader) around(c testCase, beside []*trace.Item) []*trace.Item {
	file, titles := readScriptCase(c)
	// jest-junit writes one suite for each file, and repeats the name as the class.
	if file == "" && c.class == c.name && inOneFile(beside) {
		file = fileOf(beside[0])
	}
	at := s.locate(file)
	for _, start := range startsOf(titles[0]) {
		if tests := s.suites.find(at, start); inOneFile(tests) && (file != "" || c.class != "") {
			return tests
		}
	}
	if tests := s.find(at, everyName); file != "" && inOneFile(tests) {
		return tests
	}
	return nil
}

// startsOf returns "a b c", "a b" and "a".
func startsOf(title string) (starts []string) {
	for ; title != ""; title, _ = cut.Last(title, " ") {
		starts = append(starts, title)
	}
	return starts
}

// isNodeCase reports whether a case may be of "node --test", which nests suites and gives all cases one class.
func isNodeCase(c testCase) bool { return c.class == "test" }

// readScriptCase returns a case's file, if it names one, and the full titles that it may have, likeliest first.
func readScriptCase(c testCase) (file string, titles []string) {
	file = c.file
	class, name := fullTitle(c.class), fullTitle(c.name)
	if file == "" && isScript(c.suite) && (c.suite == c.class || strings.ContainsAny(c.suite, `/\`)) {
		file = cleanPath(c.suite)
	}
	switch {
	case isNodeCase(c) && c.suites == "" && isScript(c.name) && strings.ContainsAny(c.name, `/\`):
		return cleanPath(c.name), []string{name}
	case isNodeCase(c):
		return file, []string{fullTitle(c.suites + "::" + c.name), class + " " + name}
	case class == "" || c.class == c.suite && isScript(c.class):
		return file, []string{name}
	case isScript(c.class) && !strings.Contains(c.class, " ") && class != name:
		return cleanPath(c.class), []string{name}
	case strings.HasSuffix(" "+name, " "+class):
		// jest-junit and mocha-junit-reporter give the full title as the name.
		return file, []string{name, class + " " + name}
	case strings.HasPrefix(name, class+" "):
		return file, []string{class + " " + name, name}
	}
	return file, []string{class + " " + name}
}
