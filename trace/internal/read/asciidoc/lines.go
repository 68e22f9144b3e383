package asciidoc

import (
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

var conditional = lazy.Regexp(`^(ifdef|ifndef|ifeval|endif)::[^\s\[]*\[(.*)\]$`)

// line is a line of the file, with no white space at its end.
type line struct {
	number int
	text   string
	// condition is the line of the ifdef, ifndef or ifeval on which this one depends, or 0.
	condition int
}

// splitLines keeps every branch of a condition, since only the command line of a build decides between them.
func splitLines(text string) []line {
	var lines []line
	conditions := []int{0}
	number, commentEnd := 0, ""
	for written := range strings.SplitSeq(text, "\n") {
		number++
		l := line{number, strings.TrimRightFunc(written, unicode.IsSpace), conditions[len(conditions)-1]}
		match := conditional().FindStringSubmatch(l.text)
		switch {
		case commentEnd != "":
			if l.text == commentEnd {
				commentEnd = ""
			}
		case isCommentDelimiter(l.text):
			commentEnd = l.text
		case match == nil:
		case match[1] == "endif":
			conditions = conditions[:max(len(conditions)-1, 1)]
		case match[1] == "ifeval" || match[2] == "":
			conditions = append(conditions, number)
		default:
			// The brackets hold the one line that depends on the condition.
			lines = append(lines, line{number: number, text: strings.TrimSuffix(l.text, match[2]+"]") + "]"})
			l = line{number, strings.TrimSpace(match[2]), number}
		}
		lines = append(lines, l)
	}
	return lines
}

func isCommentDelimiter(text string) bool { return len(text) >= 4 && strings.Trim(text, "/") == "" }

// isUnseen reports whether a line is a comment, or starts or ends a condition.
func isUnseen(text string) bool {
	return (strings.HasPrefix(text, "//") && !strings.HasPrefix(text, "///")) || conditional().MatchString(text)
}

func isIndented(text string) bool {
	return strings.HasPrefix(text, " ") || strings.HasPrefix(text, "\t")
}

func skipBlank(lines []line) []line {
	for len(lines) > 0 && lines[0].text == "" {
		lines = lines[1:]
	}
	return lines
}

func verbatim(lines []line) string {
	written := make([]string, len(lines))
	for i, l := range lines {
		written[i] = l.text
	}
	return strings.Join(written, "\n")
}

// lastNumber returns the number of the last line that is not blank.
func lastNumber(lines []line) int {
	last := 0
	for _, l := range lines {
		if l.text != "" || last == 0 {
			last = l.number
		}
	}
	return last
}
