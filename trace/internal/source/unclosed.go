package source

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// checkLeftOpen reports a string or a comment that swallows code, in a file that may hold markers.
func (f *file) checkLeftOpen() {
	if f.name == "" {
		return
	}
	report := func(at int, text finding.Text) {
		f.own.Faults = append(f.own.Faults, finding.At(codes.UnclosedBlock, "", f.lineAt(at), "", text, "close it where it should end"))
	}
	if f.damaged && f.vocabulary.MayCite(f.text) {
		if _, open := f.longStrings(); open >= 0 {
			report(open, finding.KeyOpenString.Say(
				"a string or a comment, here or above, is not closed, and may hide markers or tests"))
		}
	}
	for _, c := range f.comments {
		if text := c.in(f.text); strings.HasPrefix(text, "/*") && f.isOverrun(text) && f.vocabulary.MayCite(text) {
			report(c.start, finding.KeyOpenComment.Say("this comment is not closed, and may hide markers or tests"))
		}
	}
}

// codeThenComment matches a line that ends as code does, and after it the start of a comment.
var codeThenComment = lazy.Regexp(`(?s)[;{}][ \t]*(\n(.*\s)?)?/\*[\s*]`)

// isOverrun reports whether a block comment runs to the end of the file, or over code to the end of a later comment.
func (f *file) isOverrun(comment string) bool {
	return !strings.HasSuffix(comment, "*/") || (f.name != Rust && strings.Contains(comment[2:], "/*") && codeThenComment().MatchString(comment))
}

func (f *file) inString(offset int) bool {
	if f.quoted == nil {
		f.quoted, _ = f.longStrings()
	}
	return slices.ContainsFunc(f.quoted, func(s span) bool { return s.contains(offset) })
}

// longStrings finds by their quotes alone the strings that run over several lines.
// open is where one starts that never ends, or a comment that does not, and otherwise -1.
func (f *file) longStrings() (found []span, open int) {
	found = []span{}
	for at := 0; at < len(f.text); at++ {
		next := strings.IndexAny(f.text[at:], "\"'`/")
		if next < 0 {
			break
		}
		at += next
		if i := f.commentAt(at); i >= 0 {
			at = f.comments[i].end - 1
			continue
		}
		opener, closer := f.signsAt(at)
		if opener == "" {
			at += max(literalEnd(f.text[at:lineEnd(f.text, at)])-1, 0)
			continue
		}
		length := strings.Index(f.text[at+len(opener):], closer)
		endsWithLine := opener == `"` && (f.name == Python || f.name == Go || f.name == Java) && f.text[lineEnd(f.text, at)-1] != '\\'
		if length < 0 || endsWithLine {
			return append(found, span{at, len(f.text)}), at
		}
		found = append(found, span{at, at + len(opener) + length + len(closer)})
		at = found[len(found)-1].end - 1
	}
	return found, -1
}

// signsAt returns the signs of what starts at an offset and may run over several lines, if anything does.
func (f *file) signsAt(at int) (opener, closer string) {
	line := f.text[at:lineEnd(f.text, at)]
	switch {
	case strings.HasPrefix(line, `"""`), strings.HasPrefix(line, "'''"):
		return line[:3], line[:3]
	case strings.HasPrefix(line, "/*") && f.name != Python && f.name != "":
		return "/*", "*/"
	case line[0] == '`' && (f.name == Go || f.name == JavaScript), line[0] == '"' && literalEnd(line) == 0:
		return line[:1], line[:1]
	}
	return "", ""
}
