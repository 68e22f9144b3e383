package site

import (
	"html"
	"html/template"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace/words"
)

// longestName keeps a name, a title or a message from filling a page.
const longestName = 500

// clip cuts such a text, and makes it visible.
func clip(text string) string { return clipTo(longestName, text) }

func clipTo(longest int, text string) string { return visible(words.Clip(text, longest)) }

// visible spells out the characters that would hide or reorder text. Tabs and line ends stay.
func visible(text string) string {
	if !utf8.ValidString(text) {
		text = string([]rune(text)) // Each byte that is not UTF-8 gets a sign of its own.
	}
	return render.PrintableBut(text, "\t\n")
}

func escaped(text string) template.HTML { return escapedUncut(words.Clip(text, longestName)) }

// escapedUncut makes a text visible, and escapes it.
func escapedUncut(text string) template.HTML {
	for i := range len(text) {
		c := text[i]
		if c < ' ' || c > '~' || c == '<' || c == '>' || c == '&' || c == '"' || c == '\'' {
			return template.HTML(html.EscapeString(visible(text)))
		}
	}
	return template.HTML(text)
}

// breakable lets a test's long name wrap between its parts.
func breakable(name string) template.HTML {
	return template.HTML(strings.ReplaceAll(string(escaped(name)), "::", "::<wbr>"))
}

// number groups the digits of a count: "12,345".
func number(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// count is words.Count with the digits grouped: "1,200 analyses".
func count(n int, label string) string {
	if n == 1 {
		return "1 " + label
	}
	return number(n) + " " + words.Plural(label)
}

// heading is a type's label as the heading of a list: "Design elements".
func heading(label string) string { return words.Capitalised(words.Plural(label)) }

// andMore lists names, and counts those that are left out.
func andMore(names some[string], and string) string {
	if names.More > 0 {
		return strings.Join(names.Rows, ", ") + and + number(names.More) + " more"
	}
	return strings.Join(names.Rows, ", ")
}
