package doorstop

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

var headerLine = lazy.Regexp(`^\s*#[ \t]+(.*)`)

// splitMarkdown returns the parts of an item in Markdown. The attributes keep their line numbers.
func splitMarkdown(file string) (attributes, header, text string, err error) {
	lines := strings.Split(file, "\n")
	first := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" })
	if first >= 0 && isFence(strings.TrimSpace(lines[first])) {
		lines[first] = ""
		end := slices.IndexFunc(lines, isFence)
		if end < 0 {
			return "", "", "", fmt.Errorf("the attributes that open at line %d have no end; add a line of ---", first+1)
		}
		attributes = strings.Join(lines[:end], "\n")
		lines = lines[end+1:]
	}
	text = strings.Join(lines, "\n")
	if match := headerLine().FindStringSubmatch(text); match != nil {
		header = strings.Join(strings.Fields(match[1]), " ")
		text = text[len(match[0]):]
	}
	return attributes, header, tidy(text), nil
}

func isFence(line string) bool {
	return strings.HasPrefix(line, "---") && strings.TrimSpace(strings.TrimLeft(line, "-")) == ""
}

// tidy drops the spaces at the end of each line, and the empty lines around a text.
func tidy(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t")
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}
