package rst

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/compose"
)

var (
	gridBorder   = lazy.Regexp(`^\+(?:[-=]+\+)+$`)
	simpleBorder = lazy.Regexp(`^=+(?: +=+)+$`)
	needSigns    = lazy.Regexp(`(?:^|[\s|]):id:\s`)
)

// row holds the lines of each cell.
type row [][]line

// add gives each cell its piece of a line.
func (r row) add(number int, pieces []string) row {
	for i, piece := range pieces {
		if i == len(r) {
			r = append(r, nil)
		}
		r[i] = append(r[i], newLine(number, piece))
	}
	return r
}

func (p *parser) table(rows []row, hasHeader bool) string {
	shown := make([][]string, len(rows))
	for i, cells := range rows {
		for _, cell := range cells {
			shown[i] = append(shown[i], p.blocks(cell))
		}
	}
	return compose.Table(shown, hasHeader)
}

// drawnTable shows a table whose cells cannot be told apart as it is drawn.
func (p *parser) drawnTable(lines []line) string {
	for _, l := range lines {
		if needSigns().MatchString(l.text) {
			p.Fault(l.number, "a need in a table with joined or uneven cells is not read", "move it out of the table")
		}
	}
	return compose.Fence("", verbatim(lines))
}

func (p *parser) gridTable(lines []line) (markdown string, rest []line) {
	end := 1
	for end < len(lines) && lines[end].text != "" && strings.ContainsAny(lines[end].text[:1], "+|") {
		end++
	}
	var rows []row
	var current row
	border, hasHeader := lines[0].text, false
	columns := strings.Count(border, "+") - 1
	for _, l := range lines[1:end] {
		if gridBorder().MatchString(l.text) {
			rows = append(rows, current)
			current = nil
			hasHeader = hasHeader || l.text[1] == '='
			continue
		}
		pieces := gridPieces(l.text, border, columns)
		if len(pieces) != columns || strings.Contains(l.text, "-+-") {
			return p.drawnTable(lines[:end]), lines[end:]
		}
		current = current.add(l.number, pieces)
	}
	if current != nil {
		rows = append(rows, current)
	}
	return p.table(rows, hasHeader), lines[end:]
}

// gridPieces cuts a line at its bars. If a cell holds bars too, only those below a corner of the border count.
func gridPieces(text, border string, columns int) []string {
	pieces := strings.Split(strings.TrimSuffix(strings.TrimPrefix(text, "|"), "|"), "|")
	runes := []rune(text)
	if len(pieces) == columns || len(runes) != len(border) {
		return pieces
	}
	pieces = nil
	start := 1
	for i := 1; i < len(runes); i++ {
		if border[i] == '+' && (runes[i] == '|' || i == len(runes)-1) {
			pieces = append(pieces, strings.TrimSuffix(string(runes[start:i+1]), "|"))
			start = i + 1
		}
	}
	return pieces
}

func (p *parser) simpleTable(lines []line) (markdown string, rest []line) {
	end, borders := simpleTableEnd(lines)
	var rows []row
	for _, l := range lines[1:end] {
		if l.text != "" && (simpleBorder().MatchString(l.text) || strings.Trim(l.text, "- ") == "") {
			continue
		}
		pieces := simplePieces(l.from(lines[0].indent), lines[0].text)
		if len(rows) == 0 || strings.TrimSpace(pieces[0]) != "" {
			rows = append(rows, nil)
		}
		last := &rows[len(rows)-1]
		if l.text == "" && p.MayCopy(l.number, compose.CellCost*len(*last)) {
			pieces = make([]string, len(*last))
		}
		*last = last.add(l.number, pieces)
	}
	return p.table(rows, borders > 2), lines[end:]
}

// simpleTableEnd counts the lines and the borders of a table. One that is never closed ends at its first border.
func simpleTableEnd(lines []line) (end, borders int) {
	end, borders = 1, 1
	for i := 1; i < len(lines) && borders < 3; i++ {
		if !simpleBorder().MatchString(lines[i].text) {
			continue
		}
		if len(lines[i].text) != len(lines[0].text) {
			break
		}
		end = i + 1
		borders++
		if end == len(lines) || lines[end].text == "" {
			break
		}
	}
	return end, borders
}

// simplePieces cuts a line where the columns of the border start, but never within a word.
func simplePieces(text, border string) []string {
	var pieces []string
	runes := []rune(text)
	start := 0
	for i := 1; i < min(len(runes), len(border)); i++ {
		if border[i-1:i+1] == " =" && runes[i-1] == ' ' {
			pieces = append(pieces, string(runes[start:i]))
			start = i
		}
	}
	return append(pieces, string(runes[start:]))
}

// listTable reads a list of rows, each of which is a list of cells. Any other content shows as it is.
func (p *parser) listTable(d directive) string {
	entries, isList := bulletEntries(d.content)
	rows := make([]row, len(entries))
	for i, entry := range entries {
		cells, isRow := bulletEntries(entry)
		rows[i] = cells
		isList = isList && isRow
	}
	if !isList {
		return p.blocks(d.content)
	}
	return p.table(rows, d.hasHeaderRows())
}

func bulletEntries(lines []line) (entries [][]line, isList bool) {
	for lines = skipBlank(lines); len(lines) > 0; {
		marker := bullet().FindString(lines[0].text)
		if marker == "" {
			return nil, false
		}
		entry, rest := cutEntry(lines, marker)
		entries = append(entries, entry)
		lines = skipBlank(rest)
	}
	return entries, true
}

func (p *parser) csvTable(d directive) string {
	if slices.ContainsFunc(d.content, func(l line) bool { return needSigns().MatchString(l.text) }) {
		return p.drawnTable(d.content)
	}
	header := d.value("header")
	show := func(cell string) string { return p.inline(cell, d.line).Markdown }
	return compose.SeparatedTable(header+"\n"+verbatim(d.content), ',', header != "" || d.hasHeaderRows(), show)
}

func (d directive) hasHeaderRows() bool { return strings.Trim(d.value("header-rows"), "0") != "" }
