package robot

import (
	"strings"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// This file cuts a file into statements, and those into cells.

// statement is a line of data, with the lines that carry it on after "...".
type statement struct {
	// cells holds those that are not empty.
	cells []syntax.Span
	// indented is set if the first cell of its first line is empty.
	indented bool
}

// line is the data of one line, and the comment after that.
type line struct {
	statement
	comment syntax.Span
}

var (
	spaces = lazy.Regexp(`[\s\p{Zs}]{2,}|\t`)
	// pipe leaves the space after it, which may also be the one before the next.
	pipe       = lazy.Regexp(`(?:^|\s)\|`)
	spacedPipe = lazy.Regexp(`\p{Zs}*\|\p{Zs}*`)
)

// plainSpaces makes ordinary spaces of the others beside a pipe, and keeps every offset as it was.
func plainSpaces(text string) string {
	if ident.IsASCII(text) {
		return text
	}
	return spacedPipe().ReplaceAllStringFunc(text, func(written string) string {
		before, after, _ := strings.Cut(written, "|")
		return strings.Repeat(" ", len(before)) + "|" + strings.Repeat(" ", len(after))
	})
}

// split returns a file's statements and comments, and its text with spaces for the signs that only lay it out.
func split(text string) (statements []statement, comments []syntax.Span, plain string) {
	text = plainSpaces(text)
	blanked := []byte(text)
	for at := 0; at < len(text); at = syntax.LineEnd(text, at) + 1 {
		l := readLine(text, at, blanked)
		if l.comment != (syntax.Span{}) {
			comments = append(comments, l.comment)
		}
		switch {
		case len(l.cells) == 0:
		case l.cells[0].In(text) == "..." && len(statements) > 0:
			syntax.Fill(blanked, l.cells[0], ' ')
			last := &statements[len(statements)-1]
			last.cells = append(last.cells, l.cells[1:]...)
		default:
			statements = append(statements, l.statement)
		}
	}
	return statements, comments, string(blanked)
}

func readLine(text string, start int, blanked []byte) (l line) {
	end := start + len(strings.TrimRight(text[start:syntax.LineEnd(text, start)], " \t"))
	at := start
	for i, separator := range separators(text[start:end]) {
		written := text[at : start+separator.Start]
		cell := syntax.Span{Start: start + separator.Start - len(strings.TrimLeft(written, " \t"))}
		cell.End = cell.Start + len(strings.Trim(written, " \t"))
		at = start + separator.End
		switch {
		case cell.Start == cell.End:
			// What stands before the first pipe is no cell.
			l.indented = l.indented || (len(l.cells) == 0 && (i > 0 || text[start] != '|'))
		case text[cell.Start] == '#':
			l.comment = syntax.Span{Start: cell.Start, End: end}
			return l
		default:
			l.cells = append(l.cells, cell)
		}
		if separator.End > separator.Start && text[at-1] == '|' {
			blanked[at-1] = ' '
		}
	}
	return l
}

// separators returns what parts the cells of a line, and then an empty span at its end.
func separators(line string) (found []syntax.Span) {
	if line == "" {
		return nil
	}
	endsCell := func(at int) bool { return at == len(line) || line[at] == ' ' || line[at] == '\t' }
	hasPipes := line[0] == '|' && endsCell(1)
	pattern := spaces()
	if hasPipes {
		pattern = pipe()
	}
	for _, match := range pattern.FindAllStringIndex(line, -1) {
		if !hasPipes || endsCell(match[1]) {
			found = append(found, syntax.Span{Start: match[0], End: match[1]})
		}
	}
	return append(found, syntax.Span{Start: len(line), End: len(line)})
}
