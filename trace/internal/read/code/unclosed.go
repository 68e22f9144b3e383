package code

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// checkLeftOpen reports a string or a comment that swallows code, in a file that may hold markers.
func (f *file) checkLeftOpen() {
	if !f.language.IsParsed() {
		return
	}
	report := func(at int, text finding.Text) {
		f.addFault(codes.UnclosedBlock, f.LineAt(at), "", text, "close it where it should end")
	}
	if f.Damaged && f.vocabulary.MayCite(f.Text) {
		if _, open := f.longStrings(); open >= 0 {
			report(open, finding.KeyOpenString.Say(
				"a string or a comment, here or above, is not closed, and may hide markers or tests"))
		}
	}
	for _, c := range f.Comments {
		if text := c.In(f.Text); strings.HasPrefix(text, "/*") && f.isOverrun(text) && f.vocabulary.MayCite(text) {
			report(c.Start, finding.KeyOpenComment.Say("this comment is not closed, and may hide markers or tests"))
		}
	}
}

// codeThenComment matches a line that ends as code does, and after it the start of a comment.
var codeThenComment = lazy.Regexp(`(?s)[;{}][ \t]*(\n(.*\s)?)?/\*[\s*]`)

// isOverrun reports whether a block comment runs to the end of the file, or over code to the end of a later comment.
func (f *file) isOverrun(comment string) bool {
	return !strings.HasSuffix(comment, "*/") || (!f.language.Text.NestedComments &&
		strings.Contains(comment[2:], "/*") && codeThenComment().MatchString(comment))
}

func (f *file) inString(offset int) bool {
	if f.cachedStrings == nil {
		f.cachedStrings, _ = f.longStrings()
	}
	return slices.ContainsFunc(f.cachedStrings, func(s syntax.Span) bool { return s.Contains(offset) })
}

// longStrings finds by their quotes alone the strings that run over several lines.
// open is where one starts that never ends, or a comment that does not, and otherwise -1.
func (f *file) longStrings() (found []syntax.Span, open int) {
	found = []syntax.Span{}
	for at := 0; at < len(f.Text); at++ {
		next := strings.IndexAny(f.Text[at:], "\"'`/")
		if next < 0 {
			break
		}
		at += next
		if i := f.CommentAt(at); i >= 0 {
			at = f.Comments[i].End - 1
			continue
		}
		opener, closer := f.signsAt(at)
		if opener == "" {
			at += max(syntax.LiteralEnd(f.Text[at:syntax.LineEnd(f.Text, at)])-1, 0)
			continue
		}
		length := strings.Index(f.Text[at+len(opener):], closer)
		endsWithLine := opener == `"` && f.language.Text.OneLineStrings && f.Text[syntax.LineEnd(f.Text, at)-1] != '\\'
		if length < 0 || endsWithLine {
			return append(found, syntax.Span{Start: at, End: len(f.Text)}), at
		}
		found = append(found, syntax.Span{Start: at, End: at + len(opener) + length + len(closer)})
		at = found[len(found)-1].End - 1
	}
	return found, -1
}

// signsAt returns the signs of what starts at an offset and may run over several lines, if anything does.
func (f *file) signsAt(at int) (opener, closer string) {
	line := f.Text[at:syntax.LineEnd(f.Text, at)]
	switch {
	case strings.HasPrefix(line, `"""`), strings.HasPrefix(line, "'''"):
		return line[:3], line[:3]
	case strings.HasPrefix(line, "/*") && f.language.Text.BlockComments:
		return "/*", "*/"
	case line[0] == '`' && f.language.Text.BacktickStrings, line[0] == '"' && syntax.LiteralEnd(line) == 0:
		return line[:1], line[:1]
	}
	return "", ""
}
