package rst

import (
	"strings"
	"unicode"
)

// line is a line of the file, with no white space around its text.
type line struct {
	number, indent int
	text           string
}

// How far apart the tab stops are.
const (
	rstTab      = 8
	markdownTab = 4
)

func splitLines(text string, tab int) []line {
	var lines []line
	for written := range strings.SplitSeq(text, "\n") {
		lines = append(lines, newLine(len(lines)+1, expandTabs(written, tab)))
	}
	return lines
}

func newLine(number int, written string) line {
	written = strings.TrimRightFunc(written, unicode.IsSpace)
	text := strings.TrimLeft(written, " ")
	return line{number, len(written) - len(text), text}
}

func expandTabs(text string, tab int) string {
	if !strings.Contains(text, "\t") {
		return text
	}
	var expanded []rune
	for _, r := range text {
		if r != '\t' {
			expanded = append(expanded, r)
			continue
		}
		for range tab - len(expanded)%tab {
			expanded = append(expanded, ' ')
		}
	}
	return string(expanded)
}

func skipBlank(lines []line) []line {
	for len(lines) > 0 && lines[0].text == "" {
		lines = lines[1:]
	}
	return lines
}

// cutIndented cuts off the first lines that are indented beyond a margin. Blank lines after them go to the rest.
func cutIndented(lines []line, margin int) (indented, rest []line) {
	end := 0
	for i, l := range lines {
		if l.text == "" {
			continue
		}
		if l.indent <= margin {
			break
		}
		end = i + 1
	}
	return lines[:end], lines[end:]
}

// cutHanging cuts off the first line with what is indented below it.
func cutHanging(lines []line) (block, rest []line) {
	below, rest := cutIndented(lines[1:], lines[0].indent)
	return lines[:1+len(below)], rest
}

// marginOf returns the least indentation of some lines.
func marginOf(lines []line) int {
	margin := -1
	for _, l := range lines {
		if l.text != "" && (margin < 0 || l.indent < margin) {
			margin = l.indent
		}
	}
	return max(margin, 0)
}

// withFirst returns a block whose first line holds another text, and is in line with the others.
func withFirst(block []line, text string) []line {
	return append([]line{{block[0].number, marginOf(block[1:]), text}}, block[1:]...)
}

// verbatim returns lines as they are written, less their common indentation.
func verbatim(lines []line) string {
	margin := marginOf(lines)
	written := make([]string, len(lines))
	for i, l := range lines {
		written[i] = l.from(margin)
	}
	return strings.Join(written, "\n")
}

// from returns a line as it is written from a margin on.
func (l line) from(margin int) string {
	return strings.Repeat(" ", max(l.indent-margin, 0)) + l.text
}

// lastNumber returns the number of the last line that is not blank.
func lastNumber(lines []line) int {
	for len(lines) > 1 && lines[len(lines)-1].text == "" {
		lines = lines[:len(lines)-1]
	}
	return lines[len(lines)-1].number
}
