package symbols

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// digest hashes each symbol's tokens. Spaces, the kind of quote, semicolons at
// line ends and commas that end a list of several lines are what formatters change.
func (r *unitReader) digest() {
	code := make([][]byte, len(r.Symbols)+1)
	marks := map[int]int{}
	for _, block := range r.Indented {
		marks[block.End]++
	}
	isComment := make([]bool, len(r.Text))
	for _, c := range r.Comments {
		syntax.Fill(isComment, c.Span, true)
	}
	spaced := false
	for at := range len(r.Text) {
		c := r.Text[at]
		own := &code[r.symbolAt[at]]
		switch {
		case isComment[at], !r.Inert[at] && (c <= ' ' || r.isLayout(at)):
			spaced = true
		case r.Inert[at] && c == '\'' && r.language.Text.EitherQuote && (at == 0 || !r.Inert[at-1] || !r.Inert[at+1]):
			*own = append(*own, '"')
		default:
			if spaced && syntax.IsWordByte(c) && len(*own) > 0 && syntax.IsWordByte((*own)[len(*own)-1]) {
				*own = append(*own, ' ')
			}
			*own = append(*own, c)
			spaced = false
		}
		*own = append(*own, strings.Repeat("\n", marks[at+1])...)
	}
	sum := func(tokens []byte) string {
		return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.TrimRight(string(tokens), "\n"))))
	}
	r.Rest = sum(code[0])
	for i, symbol := range r.Symbols {
		symbol.Digest = sum(code[i+1])
	}
}

func (r *unitReader) isLayout(at int) bool {
	c := r.Text[at]
	if c != ',' && c != '\\' && (c != ';' || !r.language.Text.OptionalSemicolons) {
		return false
	}
	next := r.SkipBlank(at + 1)
	endsLine := next == len(r.Text) || strings.Contains(r.Text[at:next], "\n")
	if c == ',' {
		return endsLine && next < len(r.Text) && strings.ContainsRune(")]}", rune(r.Text[next]))
	}
	return endsLine || r.Text[next] == '}'
}
