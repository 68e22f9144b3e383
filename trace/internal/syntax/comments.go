package syntax

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/ident"
)

// This file finds the comments of a file that is not parsed.

// commentFinder goes through one text.
type commentFinder struct {
	text string
	// own holds the language's signs, as groups in the order in which they are tried.
	own [][]string
	// closers holds the sign that ends each kind of block, and unclosed those that the rest of the text lacks.
	closers  map[string]string
	unclosed map[string]bool
	// lineEnd is that of the line in hand.
	lineEnd int
}

func newCommentFinder(text, signs string) *commentFinder {
	f := &commentFinder{text: text, closers: map[string]string{"{": "}", "#=": "=#"}, unclosed: map[string]bool{}}
	f.lineEnd = -1
	for _, block := range BlockComments() {
		f.closers[block[0]] = block[1]
	}
	for group := range strings.SplitSeq(signs, " or ") {
		f.own = append(f.own, strings.Fields(group))
	}
	return f
}

// next returns the first comment that starts between an offset and the end of its line, and where to go on.
func (f *commentFinder) next(at int) (found Span, next int, ok bool) {
	opensLine := at > f.lineEnd
	if opensLine {
		f.lineEnd = LineEnd(f.text, at)
	}
	line := strings.TrimLeft(f.text[at:f.lineEnd], " \t")
	offset, sign := 0, ""
	if opensLine {
		sign = f.leadingSign(line)
	}
	if sign == "" {
		offset, sign = f.trailingSign(line, opensLine)
	}
	if sign == "" {
		return Span{}, f.lineEnd + 1, false
	}
	found, next = f.commentAt(f.lineEnd-len(line)+offset, sign)
	if next > f.lineEnd {
		f.lineEnd = LineEnd(f.text, next)
	}
	return found, next, true
}

// leadingSign returns the sign of this or any language that makes a comment of a whole line, or "".
func (f *commentFinder) leadingSign(line string) string {
	for _, block := range BlockComments() {
		if strings.HasPrefix(line, block[0]) {
			return block[0]
		}
	}
	for _, sign := range f.own[0] {
		if strings.HasPrefix(line, sign) && f.closers[sign] != "" {
			return sign
		}
	}
	for _, sign := range LineComments() {
		// In most languages a line that starts and ends with a quote is a string.
		if strings.HasPrefix(line, sign) && LiteralEnd(line) == 0 {
			return sign
		}
	}
	return ""
}

// trailingSign finds a sign of the language after code or, failing that, one that is common in others.
// A line is searched for each of those in turn only once, which keeps the time linear.
func (f *commentFinder) trailingSign(line string, isWholeLine bool) (offset int, sign string) {
	if !isWholeLine {
		return firstSign(line, slices.Concat(f.own[0], []string{"<!--", "/*", "//", "#", "--"}), isCommonSignAt)
	}
	for _, group := range f.own {
		offset, sign = firstSign(line, group, isOwnSignAt)
		if sign != "" {
			return offset, sign
		}
	}
	for _, group := range [][]string{{"<!--", "/*", "{#", "(*", "#", "//"}, {"--"}, {";"}, {"%"}} {
		offset, sign = firstSign(line, group, isCommonSignAt)
		if sign != "" {
			return offset, sign
		}
	}
	return 0, ""
}

// commentAt returns the comment that a sign opens, and where it ends. A block that is never closed ends with its line.
// Signs that are not of BlockComments or LineComments are left out of it, since no reader of comments knows them.
func (f *commentFinder) commentAt(start int, sign string) (found Span, end int) {
	body := start + len(sign)
	whole := Span{Start: start, End: f.lineEnd}
	inner := Span{Start: body, End: f.lineEnd}
	if closer := f.closers[sign]; closer != "" && !f.unclosed[closer] {
		length := strings.Index(f.text[body:], closer)
		f.unclosed[closer] = length < 0
		if length >= 0 {
			inner.End = body + length
			whole.End = inner.End + len(closer)
		}
	}
	if slices.Contains([]string{"{", "#=", "@", "REM", "Rem", "rem"}, sign) {
		return inner, whole.End
	}
	return whole, whole.End
}

// firstSign returns the first of some signs that stands outside the strings of a line, where it fits.
func firstSign(line string, signs []string, fits func(before, sign, after string) bool) (offset int, sign string) {
	var starts [256]bool
	for _, sign := range signs {
		starts[sign[0]] = true
	}
	for at := 0; at < len(line) && len(signs) > 0; at++ {
		for i := 0; starts[line[at]] && i < len(signs); i++ {
			after, found := strings.CutPrefix(line[at:], signs[i])
			if found && fits(line[:at], signs[i], after) {
				return at, signs[i]
			}
		}
		if opensString(line, at) {
			at += max(LiteralEnd(line[at:])-1, 0)
		}
	}
	return 0, ""
}

// opensString passes over an apostrophe in a word, as in "it's", Ada's A'Length or Verilog's 8'hFF.
// The prefix of a string, as in SQL's N'a', is no word.
func opensString(line string, at int) bool {
	switch line[at] {
	case '"', '`':
		return at == 0 || line[at-1] != '\\'
	case '\'':
		before := line[:at]
		if endsIn(before, "NEr") {
			before = before[:at-1]
		}
		return !endsInWord(before) && !endsIn(before, `)]\`)
	}
	return false
}

// isOwnSignAt rules out the other uses that a language has for its own sign.
func isOwnSignAt(before, sign, after string) bool {
	switch sign {
	case "//":
		return !endsIn(before, ":")
	case "#", "@":
		isSpaced := before == "" || endsIn(before, " \t;)") || startsWith(after, " \t")
		return isSpaced && !endsIn(before, `$\`) && (sign == "#" || startsWith(after, " \t"))
	case "REM", "Rem", "rem":
		return !endsInWord(before) && startsWith(after, " \t")
	case "::":
		return before == "" || endsIn(strings.TrimRight(before, " \t"), "&")
	case "(*":
		return !startsWith(after, ")")
	}
	return !endsIn(before, `$\`)
}

// isCommonSignAt asks more of a sign that the file's language may not have.
func isCommonSignAt(before, sign, after string) bool {
	isSpaced := before == "" || endsIn(before, " \t")
	switch sign {
	case "<!--":
		return true
	case "/*", "(*", "{#":
		// A glob, such as "/*.log", opens no block.
		return (isSpaced || endsIn(before, ";{}),")) && !startsWith(after, "./)")
	case "%":
		return isSpaced && startsWith(after, " ")
	}
	return isSpaced || endsIn(before, ";{}),")
}

func endsIn(text, characters string) bool {
	return text != "" && strings.IndexByte(characters, text[len(text)-1]) >= 0
}

func endsInWord(text string) bool { return text != "" && ident.IsWordRune(rune(text[len(text)-1])) }

func startsWith(text, characters string) bool {
	return text != "" && strings.IndexByte(characters, text[0]) >= 0
}
