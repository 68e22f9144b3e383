package compose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/record"
)

// Span is a piece of a line, both as plain text and as Markdown.
type Span struct{ Plain, Markdown string }

// Text is a span without markup.
func Text(text string) Span { return Span{text, record.Escape(text)} }

// Code is a span of code.
func Code(code string) Span {
	ticks := BackticksAround(code, 1)
	if len(ticks) > 1 {
		return Span{code, ticks + " " + code + " " + ticks}
	}
	return Span{code, ticks + code + ticks}
}

// Within puts Markdown's signs for emphasis around a span.
func (s Span) Within(signs string) Span { return Span{s.Plain, signs + s.Markdown + signs} }

// LinkedTo makes a span the text of a link.
func (s Span) LinkedTo(target string) Span {
	if strings.ContainsAny(target, ` ()<>\`) {
		target = "<" + strings.NewReplacer("<", "%3C", ">", "%3E", `\`, "%5C").Replace(target) + ">"
	}
	return Span{s.Plain, "[" + s.Markdown + "](" + target + ")"}
}

// Image is a span that shows a picture.
func Image(alt, path string) Span { return Span{alt, "!" + Text(alt).LinkedTo(path).Markdown} }

// Match is what may be inline markup, with the text on both sides of it.
type Match struct{ Before, Text, After string }

// StandsAlone reports whether a match is no part of a word.
func (m Match) StandsAlone() bool {
	before, _ := utf8.DecodeLastRuneInString(m.Before)
	after, _ := utf8.DecodeRuneInString(m.After)
	return !IsWordRune(before) && !IsWordRune(after)
}

// Inner returns the text between so many signs on each side, and whether it touches them both.
func (m Match) Inner(signs int) (string, bool) {
	inner := m.Text[signs : len(m.Text)-signs]
	return inner, inner == strings.TrimSpace(inner)
}

// IsWordRune reports whether r is a letter, a digit or an underscore.
func IsWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// Inline converts each match of a pattern in a line. The rest, and what convert declines, is plain text.
func Inline(text string, pattern *lazy.Pattern, convert func(Match) (Span, bool)) Span {
	var plain, markdown strings.Builder
	write := func(span Span) {
		plain.WriteString(span.Plain)
		markdown.WriteString(span.Markdown)
	}
	written, from := 0, 0
	for {
		at := pattern.FindStringIndex(text[from:])
		if at == nil {
			break
		}
		start, end := from+at[0], from+at[1]
		span, isMarkup := convert(Match{text[:start], text[start:end], text[end:]})
		if !isMarkup {
			from = start + 1
			continue
		}
		write(Text(text[written:start]))
		write(span)
		written, from = end, end
	}
	write(Text(text[written:]))
	return Span{plain.String(), markdown.String()}
}
