package syntax

import (
	"iter"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/ident"
)

// LiteralEnd returns the length of the string literal that text starts with, or 0.
func LiteralEnd(text string) int {
	if text == "" || !strings.ContainsRune("\"'`", rune(text[0])) {
		return 0
	}
	quote := text[0]
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == quote:
			return i + 1
		case text[i] == '\n' && quote != '`':
			return 0
		}
	}
	return 0
}

// Unquote returns the content of a string literal, on one line.
func Unquote(literal string) string {
	content := literal[1 : len(literal)-1]
	if !strings.ContainsAny(content, "\\\n") {
		return content
	}
	return strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\'`, `'`, "\\`", "`", "\\\n", "", "\n", " ").Replace(content)
}

// unquotedIndex is strings.Index for text outside string literals.
func unquotedIndex(text, sought string) int {
	last := strings.LastIndex(text, sought)
	for i := 0; i <= last; i += max(1, LiteralEnd(text[i:])) {
		if strings.HasPrefix(text[i:], sought) {
			return i
		}
	}
	return -1
}

// Token is a string literal's content or a bare name, at an offset in the file.
type Token struct {
	Text   string
	At     int
	Quoted bool
}

// Tokens yields the literals and names in a call's arguments. It skips
// comments, and the arguments of calls inside, which are calls in their own right.
func (o *Outline) Tokens(arguments Span) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		depth := 0
		for at := arguments.Start + 1; at < arguments.End; {
			text := o.Text[at:arguments.End]
			next := Token{At: at}
			size := 1
			comment := o.CommentAt(at)
			literal := LiteralEnd(text)
			word := ident.Word(text)
			switch {
			case comment >= 0:
				size = o.Comments[comment].End - at
			case literal > 0:
				next = Token{Text: Unquote(text[:literal]), At: at, Quoted: true}
				size = literal
			case word != "":
				next.Text = word
				size = len(word)
			case text[0] == '(' && (depth > 0 || ident.IsWordRune(rune(o.Text[at-1]))):
				depth++
			case text[0] == ')' && depth > 0:
				depth--
			}
			if next.Text != "" && depth == 0 && !yield(next) {
				return
			}
			at += size
		}
	}
}

// LastName returns the final identifier of an expression such as pytest.mark.verifies.
func LastName(expression string) string {
	head := strings.TrimRightFunc(expression, func(r rune) bool { return r == '_' || ident.IsWordRune(r) })
	return expression[len(head):]
}

// PastCloser returns the offset after the bracket or brace that closes the one at opener, or limit.
func (o *Outline) PastCloser(opener, limit int) int {
	opens, closes := o.Text[opener], byte(')')
	if opens == '{' {
		closes = '}'
	}
	depth := 0
	for at := opener; at < limit; at++ {
		c := o.Text[at]
		switch {
		case c != opens && c != closes && c != '"' && c != '\'', o.IsText(at):
		case c == opens:
			depth++
		case c != closes:
			at += max(LiteralEnd(o.Text[at:limit])-1, 0)
		case depth == 1:
			return at + 1
		default:
			depth--
		}
	}
	return limit
}

// SkipBlank returns the first offset from at on that is in neither a space nor a comment.
func (o *Outline) SkipBlank(at int) int {
	for at < len(o.Text) && (o.Text[at] <= ' ' || o.CommentAt(at) >= 0) {
		at++
	}
	return at
}

// LineEnd returns the offset at which the line that holds an offset ends.
func LineEnd(text string, offset int) int {
	if end := strings.IndexByte(text[offset:], '\n'); end >= 0 {
		return offset + end
	}
	return len(text)
}
