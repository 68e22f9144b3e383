package markdown

import (
	"sort"
	"strings"
)

// source is a document's text with the offsets at which its lines start.
type source struct {
	text   string
	starts []int
}

func newSource(text string) source {
	starts := make([]int, 1, strings.Count(text, "\n")+1)
	at := 0
	for line := range strings.Lines(text) {
		at += len(line)
		if strings.HasSuffix(line, "\n") {
			starts = append(starts, at)
		}
	}
	return source{text, starts}
}

func (s source) lineCount() int { return len(s.starts) }

// lineAt returns the line, counted from 1, that holds an offset.
func (s source) lineAt(offset int) int { return sort.SearchInts(s.starts, offset+1) }

// span returns the lines from first to last, without the final line end.
func (s source) span(first, last int) string {
	if first > last || first > s.lineCount() {
		return ""
	}
	if last >= s.lineCount() {
		return s.text[s.starts[first-1]:]
	}
	return s.text[s.starts[first-1] : s.starts[last]-1]
}

func (s source) rawLine(number int) string { return s.span(number, number) }
