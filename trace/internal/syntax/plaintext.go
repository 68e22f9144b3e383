package syntax

import "errors"

// PlainText outlines a file in any other language by the look of its comments.
type PlainText struct {
	// Signs holds, between spaces, what opens a comment after code. The first of them on a line counts.
	// Those after an "or" are looked for only on a line that has none of those before it.
	Signs string
}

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
func (p PlainText) Outline(text string, _ bool) (*Outline, error) {
	o := &Outline{Text: text}
	finder := newCommentFinder(text, p.Signs)
	for at := 0; at < len(text); {
		found, next, ok := finder.next(at)
		if ok {
			o.Comments = append(o.Comments, Comment{Span: found})
		}
		at = next
	}
	return o, nil
}

// Survey always fails.
func (PlainText) Survey(string, bool) (*Survey, error) { return nil, errors.ErrUnsupported }
