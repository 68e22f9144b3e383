package symbols

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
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
		isDirective := func(start string) bool { return strings.HasPrefix(c.In(r.Text), start) }
		syntax.Fill(isComment, c.Span, !slices.ContainsFunc(r.language.Text.Directives, isDirective))
	}
	// cuts holds, for each symbol with overloads, where in its code each of them begins.
	cuts := map[int32][]int{}
	starts := r.overloadStarts()
	spaced := false
	for at := range len(r.Text) {
		for ; len(starts) > 0 && starts[0].offset == at; starts = starts[1:] {
			cuts[starts[0].symbol] = append(cuts[starts[0].symbol], len(code[starts[0].symbol]))
		}
		c := r.Text[at]
		own := &code[r.symbolAt[at]]
		switch {
		case isComment[at], !r.Inert[at] && (c <= ' ' || r.isLayout(at)):
			spaced = true
		case r.Inert[at] && c == '\'' && r.language.Text.EitherQuote && (at == 0 || !r.Inert[at-1] || !r.Inert[at+1]):
			*own = append(*own, '"')
		default:
			if spaced && len(*own) > 0 && syntax.IsWordByte((*own)[len(*own)-1]) && (syntax.IsWordByte(c) || r.isAfterMacroName(at)) {
				*own = append(*own, ' ')
			}
			if spaced && r.startsNextStatement(at, *own) {
				*own = append(*own, ';')
			}
			*own = append(*own, c)
			spaced = false
		}
		*own = append(*own, strings.Repeat("\n", marks[at+1])...)
	}
	r.Rest = sum(code[0])
	for i, symbol := range r.Symbols {
		symbol.Digest = sum(append(code[i+1], r.implied[symbol]...))
		r.addOverloads(symbol, code[i+1], cuts[int32(i+1)])
	}
}

var macroName = lazy.Regexp(`^\s*#\s*define\s+\w+\s+$`)

// isAfterMacroName finds the bracket that a space makes a part of a macro's text, and not of its parameters.
func (r *unitReader) isAfterMacroName(at int) bool {
	if !r.language.Text.Macros || r.Text[at] != '(' {
		return false
	}
	const longest = 200
	before := r.Text[max(at-longest, 0):at]
	return macroName().MatchString(before[strings.LastIndexByte(before, '\n')+1:])
}

// startsNextStatement reports whether a line's end has cut a token off from a word such as "return" before it.
func (r *unitReader) startsNextStatement(at int, code []byte) bool {
	if !r.language.Text.OptionalSemicolons || r.Text[at] == '}' {
		return false
	}
	code = bytes.TrimSuffix(code, []byte(" "))
	endsWith := func(word string) bool { return bytes.HasSuffix(code, []byte(word)) }
	return slices.ContainsFunc([]string{"return", "yield", "break", "continue"}, endsWith) && r.OpensLine(at)
}

func sum(tokens []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(bytes.TrimRight(tokens, "\n")))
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
