package sheet

import (
	"slices"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// separatorLine is the first line by which a file tells Excel its separator.
var separatorLine = lazy.Regexp(`^"?(?i:sep)=([^"\n])"?[ \t,;|]*(?:\n|$)`)

// ParseText reads values that are parted by commas, semicolons, tabs or bars. It returns one sheet.
func ParseText(text string) ([]Sheet, error) {
	if err := maxSize.Check(int64(len(text))); err != nil {
		return nil, err
	}
	s := &scanner{rest: text, line: 1}
	if match := separatorLine().FindStringSubmatch(text); match != nil {
		s = &scanner{rest: text[len(match[0]):], line: 2, separator: match[1]}
	} else {
		s.separator = findSeparator(text)
	}
	var rows []Row
	var used budget
	for number := 1; s.rest != ""; number++ {
		row := Row{Number: number, Line: s.line}
		row.Cells = s.readRow()
		if s.err != nil {
			return nil, s.err
		}
		if err := used.addCells(len(row.Cells), 0); err != nil {
			return nil, err
		}
		row.Width = len(row.Cells)
		row.Cells = withoutEmptyEnd(row.Cells)
		if len(row.Cells) > 0 {
			rows = append(rows, row)
		}
	}
	return []Sheet{{Rows: rows}}, nil
}

func withoutEmptyEnd(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// findSeparator returns the one that makes the best table of the first rows. Of equals, it is the rarest in prose.
func findSeparator(text string) string {
	best, fewest := ",", []int(nil)
	for _, separator := range []string{"\t", ";", "|", ","} {
		flaws := flawsWith(separator, text)
		if flaws != nil && (fewest == nil || slices.Compare(flaws, fewest) < 0) {
			best, fewest = separator, flaws
		}
	}
	return best
}

// flawsWith counts what is wrong with the table that a separator gives, the gravest first: rows that it does not
// split, rows of an unusual width, and few columns. It returns nil if it splits no row.
func flawsWith(separator, text string) []int {
	const sampleRows, sampleSize = 200, 1 << 20
	s := &scanner{rest: text[:min(len(text), sampleSize)], separator: separator}
	rows, usual := 0, 0
	rowsOfWidth := map[int]int{}
	for s.rest != "" && rows < sampleRows {
		cells := s.readRow()
		if len(cells) == 1 && cells[0] == "" {
			continue
		}
		rows++
		rowsOfWidth[len(cells)]++
		if len(cells) > 1 && rowsOfWidth[len(cells)] > rowsOfWidth[usual] {
			usual = len(cells)
		}
	}
	if usual == 0 {
		return nil
	}
	return []int{rowsOfWidth[1], rows - rowsOfWidth[usual], -usual}
}
