package markdown

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/lazy"
)

var (
	definitionLine = lazy.Regexp(`^ {0,3}(\[[^\[\]]+\]):`)
	label          = lazy.Regexp(`\[[^\[\]]+\]`)
)

// withDefinitions adds to an item's text the link definitions and footnotes that
// it uses from elsewhere in the document, since they are part of what it says.
func (d *document) withDefinitions(text string, item *trace.Item) string {
	if !strings.Contains(text, "[") {
		return text
	}
	if d.definitions == nil {
		d.findDefinitions()
	}
	if len(d.definitions) == 0 {
		return text
	}
	var added []int
	for _, used := range label().FindAllString(text, -1) {
		number := d.definitions[strings.ToLower(used)]
		if number != 0 && (number < item.FirstLine || number > item.LastLine) && !slices.Contains(added, number) {
			last := number
			for strings.HasPrefix(d.rawLine(last+1), "  ") {
				last++
			}
			text += "\n\n" + d.span(number, last)
			added = append(added, number)
		}
	}
	return text
}

func (d *document) findDefinitions() {
	d.definitions = map[string]int{}
	// The first definition of a label holds, so it is stored last.
	for number := d.lineCount(); number > 0; number-- {
		if text := d.rawLine(number); strings.Contains(text, "]:") {
			if match := definitionLine().FindStringSubmatch(text); match != nil {
				d.definitions[strings.ToLower(match[1])] = number
			}
		}
	}
}
