package trace

import (
	"slices"
	"strings"
)

// WithoutFieldLines takes off the end of an item's text the lines that say a short field and
// nothing more. It returns the rest, and the fields that are not in it.
func (it *Item) WithoutFieldLines() (text string, fields []Field) {
	const longest = 200
	bare := func(line string) string {
		return strings.Map(func(r rune) rune {
			if r == '*' || r == '`' || r == ' ' {
				return -1
			}
			return r
		}, strings.TrimLeft(line, "-+"))
	}
	fields = slices.Clone(it.Fields)
	for text = it.Text; ; {
		text = strings.TrimRight(text, " \t\n")
		start := strings.LastIndexByte(text, '\n') + 1
		if len(text)-start > longest || strings.HasPrefix(text[start:], " ") {
			break
		}
		line := bare(text[start:])
		at := slices.IndexFunc(fields, func(f Field) bool { return f.InText && !f.isSentence() && line == bare(f.Name+":"+f.Value) })
		if at < 0 {
			break
		}
		text = text[:start]
		fields[at].InText = false
	}
	return text, slices.DeleteFunc(fields, func(f Field) bool { return f.InText })
}

// isSentence tells prose with a colon, as in "The parser shall check: the length", by its many words before that.
func (f Field) isSentence() bool { return len(strings.Fields(f.Name)) > 2 }
