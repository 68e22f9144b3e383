package sheet

import (
	"fmt"
	"strings"
	"unicode"
)

// scanner reads the rows of a text file. Package csv either refuses a stray quote, or lets it swallow rows in silence.
type scanner struct {
	rest, separator string
	line            int
	// err tells of the first quote that is not closed. The scanner takes that quote as text, and can go on.
	err error
}

// readRow stops early once the row alone is past the limit on cells.
func (s *scanner) readRow() (cells []string) {
	for more := true; more && len(cells) <= maxCells; {
		cells = append(cells, strings.TrimSpace(s.readCell(cells)))
		s.rest, more = strings.CutPrefix(s.rest, s.separator)
	}
	s.rest = strings.TrimPrefix(s.rest, "\n")
	s.line++
	return cells
}

// readCell takes the cells to its left, and reads up to a separator or the end of the row.
func (s *scanner) readCell(before []string) string {
	if text, isQuoted := strings.CutPrefix(s.skipPadding(s.rest), `"`); isQuoted {
		end, isOpen := s.closingQuote(text)
		if isOpen || (end >= 0 && s.holdsRow(text[:end], before)) {
			s.failAtQuote()
		} else if end >= 0 {
			s.rest = s.skipPadding(text[end+1:])
			s.line += strings.Count(text[:end], "\n")
			return strings.ReplaceAll(text[:end], `""`, `"`)
		}
	}
	end := 0
	for !s.endsCell(s.rest[end:]) {
		end++
	}
	cell := s.rest[:end]
	s.rest = s.rest[end:]
	return cell
}

func (s *scanner) failAtQuote() {
	if s.err == nil {
		s.err = fmt.Errorf("the quote that opens a cell at line %d is not closed, and would take in the rows below; "+
			"close it, and write each quote inside the cell twice", s.line)
	}
}

func (s *scanner) padding() string { return strings.ReplaceAll(" \t", s.separator, "") }

func (s *scanner) skipPadding(text string) string {
	for text != "" && (text[0] == ' ' || text[0] == '\t') && text[0] != s.separator[0] {
		text = text[1:]
	}
	return text
}

func (s *scanner) endsCell(text string) bool {
	return text == "" || text[0] == '\n' || (text[0] == s.separator[0] && strings.HasPrefix(text, s.separator))
}

// closingQuote finds the quote that ends a cell, in the text after the opening one. The end is -1 if there is none:
// either the cell is left open, or it only starts with a quotation, as in: "Off" is the default.
func (s *scanner) closingQuote(text string) (end int, isOpen bool) {
	hasBreak, hasStray := false, false
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\n' && hasStray:
			return -1, false
		case text[i] == '\n':
			hasBreak = true
		case text[i] != '"':
		case hasStray && strings.HasSuffix(strings.TrimRight(text[:i], s.padding()), s.separator):
			return -1, false
		case !hasStray && strings.HasPrefix(text[i+1:], `"`):
			i++
		case s.endsCell(s.skipPadding(text[i+1:])):
			return i, false
		case hasBreak:
			return -1, true
		case strings.HasSuffix(strings.TrimRight(text[:i], s.padding()), s.separator):
			return -1, true
		default:
			hasStray = true
		}
	}
	return -1, !hasStray
}

// holdsRow reports whether a line in a quoted cell starts as the cell's own row does, but for its digits.
// Two lone quotes, such as ditto marks, have then been taken for a pair.
func (s *scanner) holdsRow(quoted string, before []string) bool {
	_, later, hasBreak := strings.Cut(quoted, "\n")
	if !hasBreak || len(before) == 0 || len(before[0]) > longestID || withoutDigits(before[0]) == before[0] {
		return false
	}
	shape := withoutDigits(before[0])
	for line := range strings.Lines(later) {
		first, rest, _ := strings.Cut(line, s.separator)
		isWide := strings.Count(line, s.separator) >= len(before)
		if isWide && !strings.HasPrefix(rest, " ") && first != shape && withoutDigits(first) == shape && shape != "" {
			return true
		}
	}
	return false
}

// longestID is the length above which a row's first cell is taken for prose.
const longestID = 64

func withoutDigits(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsDigit), "")
}
