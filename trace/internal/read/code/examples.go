package code

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
)

// This file finds the lines of comments that only show a marker, and so link nothing.

var (
	exampleOpener = lazy.Regexp("^(```|~~~|[@\\\\](code|verbatim)\\b|<pre>)")
	exampleCloser = lazy.Regexp("^(```|~~~)|[@\\\\]end(code|verbatim)\\b|</pre>")
)

// withoutExamples drops the blocks of code in a comment, and what a line such as "Example:" or "TODO:" heads.
func (f *file) withoutExamples(lines []marker.Line) []marker.Line {
	kept := make([]marker.Line, 0, len(lines))
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		switch length := blockLength(lines[i:]); {
		case length > 0:
			i += length - 1
		case !strings.HasPrefix(line.Text, ">>> ") && !extract.Within(f.ignored, line.Number):
			kept = append(kept, line)
		}
	}
	return kept
}

// blockLength counts the lines of the example that starts on the first of lines. One that is not closed is none.
func blockLength(lines []marker.Line) int {
	first := lines[0]
	if marker.Announces(first) {
		isAfter := func(l marker.Line) bool { return l.Indent <= first.Indent && !l.Bullet }
		after := slices.IndexFunc(lines[1:], isAfter)
		switch {
		case after < 0:
			return len(lines)
		case after == 0 && !lines[1].Break && strings.HasSuffix(first.Text, ":"):
			return 2
		}
		return after + 1
	}
	if !strings.ContainsAny(first.Text[:1], "`~@\\<") || !exampleOpener().MatchString(first.Text) {
		return 0
	}
	closes := func(l marker.Line) bool { return exampleCloser().MatchString(l.Text) }
	if at := slices.IndexFunc(lines[1:], closes); at >= 0 {
		return at + 2
	}
	return 0
}

// findIgnored reads tracey's directives. A block that is not closed hides nothing.
func (f *file) findIgnored() {
	if !strings.Contains(f.Text, "@tracey:ignore-") {
		return
	}
	start := 0
	for _, c := range f.Comments {
		for i, text := range strings.Split(c.In(f.Text), "\n") {
			switch number := f.LineAt(c.Start) + i; {
			case strings.Contains(text, "@tracey:ignore-start") && start == 0:
				start = number
			case strings.Contains(text, "@tracey:ignore-end") && start > 0:
				f.ignored = append(f.ignored, extract.Lines{First: start, Last: number})
				start = 0
			case strings.Contains(text, "@tracey:ignore-next-line") && start == 0:
				f.ignored = append(f.ignored, extract.Lines{First: number + 1, Last: number + 1})
			}
		}
	}
}
