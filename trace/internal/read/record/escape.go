package record

import "strings"

// markup holds the signs that may mean something to Markdown anywhere in a line.
const markup = "\\`*_[]<>|~&#!"

// Escape returns Markdown that shows one line of plain text as it is.
func Escape(text string) string {
	var escaped strings.Builder
	for i, r := range text {
		if (strings.ContainsRune(markup, r) && !isWithinWord(text, i)) || opensBlock(text, i) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

// isWithinWord reports whether text[i] is one of the underscores or tildes that IDs hold, which are no markup there.
func isWithinWord(text string, i int) bool {
	if text[i] != '_' && text[i] != '~' {
		return false
	}
	before := strings.TrimRight(text[:i], "_")
	after := strings.TrimLeft(text[i+1:], "_")
	return before != "" && after != "" && isLetterOrDigit(before[len(before)-1]) && isLetterOrDigit(after[0])
}

func isLetterOrDigit(c byte) bool {
	return ('0' <= c && c <= '9') || ('a' <= c|0x20 && c|0x20 <= 'z')
}

// opensBlock reports whether text[i] would make a list, a rule or a heading of the line.
func opensBlock(text string, i int) bool {
	switch text[i] {
	case '-', '+', '=':
		return strings.TrimLeft(text[:i], " ") == ""
	case '.', ')':
		number := strings.TrimLeft(text[:i], " ")
		endsWord := i+1 == len(text) || text[i+1] == ' '
		return endsWord && number != "" && strings.TrimLeft(number, "0123456789") == ""
	}
	return false
}
