package record

import "strings"

// markup holds the signs that may mean something to Markdown anywhere in a line.
const markup = "\\`*_[]<>|~&#!"

// Escape returns Markdown that shows one line of plain text as it is.
func Escape(text string) string {
	var escaped strings.Builder
	opener := blockOpener(text)
	for at := 0; at < len(text); {
		end := at + 1
		for text[at] == '_' && end < len(text) && text[end] == '_' {
			end++
		}
		isSign := at == opener || (strings.IndexByte(markup, text[at]) >= 0 && !isWithinWord(text, at, end))
		for ; at < end; at++ {
			if isSign {
				escaped.WriteByte('\\')
			}
			escaped.WriteByte(text[at])
		}
	}
	return escaped.String()
}

// isWithinWord reports whether text[start:end] is underscores or a tilde such as IDs hold, which are no markup there.
func isWithinWord(text string, start, end int) bool {
	return (text[start] == '_' || text[start] == '~') && start > 0 && end < len(text) &&
		isLetterOrDigit(text[start-1]) && isLetterOrDigit(text[end])
}

func isLetterOrDigit(c byte) bool {
	return ('0' <= c && c <= '9') || ('a' <= c|0x20 && c|0x20 <= 'z')
}

// blockOpener returns the offset of the sign that would make a list, a rule or a heading of the line, or -1.
func blockOpener(text string) int {
	start := strings.TrimLeft(text, " ")
	rest := strings.TrimLeft(start, "0123456789")
	switch {
	case rest == "":
		return -1
	case rest == start && strings.IndexByte("-+=", rest[0]) >= 0,
		rest != start && (rest[0] == '.' || rest[0] == ')') && (len(rest) == 1 || rest[1] == ' '):
		return len(text) - len(rest)
	}
	return -1
}
