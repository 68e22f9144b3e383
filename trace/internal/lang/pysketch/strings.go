package pysketch

import (
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// readString reads the string whose opening quote is next, and whose prefix runs from start.
func (p *parser) readString(start int) {
	prefix := strings.ToLower(p.text[start:p.at])
	switch prefix {
	case "", "r", "b", "u", "f", "rb", "br", "rf", "fr":
	default:
		p.decline()
		return
	}
	quote := p.text[p.at : p.at+1]
	if p.peek(1) == quote[0] && p.peek(2) == quote[0] {
		quote = p.text[p.at : p.at+3]
	}
	p.at += len(quote)
	content := p.at
	for !strings.HasPrefix(p.text[p.at:], quote) && !p.declined {
		c := p.peek(0)
		switch {
		case c == '\\':
			p.require(p.at+2 < len(p.text) && p.peek(1) != 0 && !isOddEscape(prefix, p.peek(1)))
			p.at = min(p.at+2, len(p.text))
		case c == 0 || (c == '\n' && len(quote) == 1):
			p.decline()
		default:
			p.at += 1 + plainLength(p.text[p.at+1:])
		}
	}
	if strings.Contains(prefix, "f") && !p.declined {
		p.readFields(syntax.Span{Start: content, End: p.at})
	}
	if !p.declined {
		p.token = token{kind: quoted, start: start}
		p.at += len(quote)
		p.note(&p.Literals, syntax.Span{Start: start, End: p.at})
	}
}

// plainLength counts the bytes at the start of a text that can neither end a string nor escape anything.
func plainLength(text string) int {
	for i := range len(text) {
		switch text[i] {
		case '"', '\'', '\\', '\n', 0:
			return i
		}
	}
	return len(text)
}

// isOddEscape reports whether tree-sitter has its own idea of a backslash before c, in a string with a prefix.
func isOddEscape(prefix string, c byte) bool {
	switch c {
	case '{', '}':
		return strings.Contains(prefix, "f")
	case 'N':
		return prefix == "f" || prefix == "b"
	case 'u', 'U':
		return prefix == "b"
	}
	return false
}

var fieldEnd = lazy.Regexp(`^=?(![rsa])?(:[^{}\n=\\'"#][^{}\n\\'"]*)?\}`)

// readFields reads the expressions in the content of an f-string.
func (p *parser) readFields(content syntax.Span) {
	for at := content.Start; at < content.End && !p.declined; {
		c := p.text[at]
		switch {
		case c != '{' && c != '}':
			at++
		case at+1 < content.End && p.text[at+1] == c:
			at += 2
		default:
			field := &parser{Survey: p.Survey, surveys: p.surveys, text: p.text[:content.End], at: at + 1}
			field.depth = p.depth + 1
			comments := len(p.Comments)
			field.next()
			field.require(c == '{' && !field.is("lambda"))
			field.expression()
			end := fieldEnd().FindString(field.text[field.token.start:])
			p.require(!field.declined && end != "" && len(p.Comments) == comments &&
				!strings.ContainsAny(p.text[at:max(at, field.token.start)], "\n\\"))
			at = field.token.start + len(end)
		}
	}
}
