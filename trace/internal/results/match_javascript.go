package results

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// javaScript reads Vitest, Jest and Mocha, which join the titles of a test and
// its suites in their own ways. A test's home is its file.
type javaScript struct {
	testTable
	// suites holds each test under the full title and the own title of every suite around it.
	suites    testTable
	templates *templates
}

// mochaHook is the title under which Mocha reports a failed hook, after that of its suite.
var mochaHook = lazy.Regexp(`^(.+?) "(?:before|after) (?:all|each)" hook`)

func newJavaScript() javaScript { return javaScript{testTable{}, testTable{}, newTemplates()} }

func isScript(file string) bool { return lang.Of(file).Reports.Dialect == lang.ByTitles }

// fullTitle is the same however the titles in it were joined.
func fullTitle(joined string) string {
	words := strings.Fields(strings.ReplaceAll(joined, "::", " "))
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == ">" || word == "›" }), " ")
}

func (j javaScript) add(test *trace.Item, name string) {
	j.testTable.add(test, fileOf(test), fullTitle(name))
	j.templates.add(test, fullTitle(name))
	for suite, _ := cut.Last(name, "::"); suite != ""; suite, _ = cut.Last(suite, "::") {
		_, own := cut.Last(suite, "::")
		j.suites.add(test, fileOf(test), fullTitle(suite), fullTitle(own))
	}
}

func (j javaScript) reader(r *Report) matcher {
	runs := map[string]int{}
	for _, c := range r.cases {
		runs[c.String()]++
	}
	return func(c testCase) ([]*trace.Item, bool) { return j.match(c, runs[c.String()] > 1) }
}

// match prefers a title that is written out to one that a template could
// give, unless the name is repeated, when both may have given it.
func (j javaScript) match(c testCase, repeated bool) (tests []*trace.Item, group bool) {
	file, titles := readScriptCase(c)
	at := j.locate(file)
	if file != "" && (c.name == "" || cleanPath(c.name) == file) {
		return j.find(at, everyName), true
	}
	for _, title := range titles {
		if hook := mochaHook().FindStringSubmatch(title); hook != nil {
			return j.suites.find(at, hook[1]), true
		}
		tests = j.find(at, title)
		if members := j.suites.find(at, title); len(tests) == 0 && len(members) > 0 && c.verdict == trace.Failed {
			// Vitest reports a failed hook under the title of its suite, which a template may give too.
			return slices.Concat(members, j.templates.find(at, title)), true
		}
		if len(tests) == 0 || repeated {
			tests = slices.Concat(tests, j.templates.find(at, title))
		}
		if len(tests) > 0 {
			break
		}
	}
	return tests, false
}

// readScriptCase returns a case's file, if it names one, and the full titles that it may have, likeliest first.
func readScriptCase(c testCase) (file string, titles []string) {
	file = c.file
	class, name := fullTitle(c.class), fullTitle(c.name)
	if file == "" && isScript(c.suite) && (c.suite == c.class || strings.ContainsAny(c.suite, `/\`)) {
		file = cleanPath(c.suite)
	}
	switch {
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
