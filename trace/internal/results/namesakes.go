package results

import (
	"cmp"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// This file deals with a case that fits several tests of one file.

var (
	// arguments is in "rate(int)", "rate(1.5)" and "rate[2]", but not in "rate()" or "rate()[jvm]".
	arguments = lazy.Regexp(`\([^)]|\[\d`)
	// rowNumber is in "[2] 1.5" and "rate(int)[2]".
	rowNumber = lazy.Regexp(`\[\d+\]`)
)

func inOneFile(tests []*trace.Item) bool {
	return len(tests) > 0 &&
		!slices.ContainsFunc(tests, func(test *trace.Item) bool { return fileOf(test) != fileOf(tests[0]) })
}

// amongNamesakes tells tests apart by the line that a case gives, and overloads by whether it has arguments.
func amongNamesakes(tests []*trace.Item, c testCase) []*trace.Item {
	if len(tests) < 2 || !inOneFile(tests) {
		return tests
	}
	tests = prefer(tests, func(test *trace.Item) bool {
		return cmp.Or(test.FirstLine, test.Line) <= c.sourceLine && c.sourceLine <= cmp.Or(test.LastLine, test.Line)
	})
	hasArguments := arguments().MatchString(c.name + " " + c.label)
	return prefer(tests, func(test *trace.Item) bool { return namingOf(test).TakesArguments == hasArguments })
}

// prefer returns the tests that fit, or all of them if none does.
func prefer(tests []*trace.Item, fits func(*trace.Item) bool) []*trace.Item {
	if fit := only(tests, fits); len(fit) > 0 {
		return fit
	}
	return tests
}

// only leaves its argument as it is.
func only(tests []*trace.Item, fits func(*trace.Item) bool) (fit []*trace.Item) {
	for _, test := range tests {
		if fits(test) {
			fit = append(fit, test)
		}
	}
	return fit
}

// tie stands for the tests that a case fits equally well, in one group of a report.
type tie struct {
	group       int
	first, last *trace.Item
}

// completeTies returns the ties in which every test ran. That is so if a name or a row number,
// which each of the tests gives once, is there as many times as there are tests.
func completeTies(cases []testCase, matches [][]*trace.Item) map[tie]bool {
	type repeat struct {
		tie
		name string
	}
	counts := map[repeat]int{}
	sizes := map[repeat]int{}
	for i, tests := range matches {
		if len(tests) < 2 || !inOneFile(tests) {
			continue
		}
		r := repeat{tieOf(cases[i], tests), cases[i].name}
		switch lang.Of(fileOf(tests[0])).Reports.Dialect {
		case lang.ByKeys:
			r.name = cmp.Or(rowNumber().FindString(r.name), r.name)
		case lang.ByTitles:
		case lang.ByImportPath, lang.ByModule, lang.ByNamespace, lang.ByCrate, lang.ByMacro:
			// Such namesakes may be in different builds, so a repeat may be one of them twice.
			continue
		}
		counts[r]++
		sizes[r] = len(tests)
	}
	complete := map[tie]bool{}
	for r, count := range counts {
		complete[r.tie] = complete[r.tie] || count == sizes[r]
	}
	return complete
}

func tieOf(c testCase, tests []*trace.Item) tie { return tie{c.group, tests[0], tests[len(tests)-1]} }
