package syntax

import (
	"errors"
	"strings"
)

// PlainText outlines a file in any other language by the look of its comments.
type PlainText struct{}

// BlockComments returns the signs that open and close a comment of several lines.
func BlockComments() [][2]string {
	return [][2]string{
		{"/*", "*/"}, {"<!--", "-->"}, {"(*", "*)"}, {"{-", "-}"}, {"{#", "#}"}, {"<#", "#>"}, {"--[[", "]]"},
		{"%{", "%}"}, {`"""`, `"""`}, {`@moduledoc """`, `"""`}, {`@doc """`, `"""`}, {"=begin", "\n=end"},
		{"=pod", "\n=cut"},
	}
}

// LineComments returns the signs that make the rest of a line a comment.
func LineComments() []string {
	return []string{"#", "//", "--", ";", "%", "'", "!", "::", ".. ", "REM ", "rem ", "@REM ", "@rem "}
}

// Outline finds only comments.
func (PlainText) Outline(text string, _ bool) (*Outline, error) {
	o := &Outline{Text: text}
	for at := 0; at < len(text); at++ {
		end := LineEnd(text, at)
		start := end - len(strings.TrimLeft(text[at:end], " \t"))
		if found, ok := commentFrom(text, start, end); ok {
			o.Comments = append(o.Comments, Comment{Span: found})
			end = LineEnd(text, found.End)
		}
		at = end
	}
	return o, nil
}

// Survey always fails.
func (PlainText) Survey(string, bool) (*Survey, error) { return nil, errors.ErrUnsupported }

// commentFrom finds the comment that opens the line from start to end, or that trails it.
func commentFrom(text string, start, end int) (Span, bool) {
	line := text[start:end]
	for _, signs := range BlockComments() {
		if !strings.HasPrefix(line, signs[0]) {
			continue
		}
		body := start + len(signs[0])
		if length := strings.Index(text[body:], signs[1]); length >= 0 {
			return Span{Start: start, End: body + length + len(signs[1])}, true
		}
		return Span{Start: start, End: end}, true
	}
	for _, sign := range LineComments() {
		// In most languages a line that starts and ends with a quote is a string.
		if strings.HasPrefix(line, sign) && LiteralEnd(line) == 0 {
			return Span{Start: start, End: end}, true
		}
	}
	for _, sign := range []string{" #", " //", " --", " /*", " <!--", " ;", " % "} {
		if at := unquotedIndex(line, sign); at >= 0 {
			return Span{Start: start + at + 1, End: end}, true
		}
	}
	return Span{}, false
}
