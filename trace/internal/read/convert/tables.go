package convert

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/internal/read/sheet"
	"github.com/tracemark/tracemark/trace/words"
)

// This file finds the tables of a sheet: their heads, and the column of their IDs. It knows no configuration.

// table is some rows below one head.
type table struct {
	// above holds the rows before the head, such as a title.
	above []sheet.Row
	// head has no cells if the sheet has no such row.
	head sheet.Row
	rows []sheet.Row
	// idColumn is where the IDs seem to stand.
	idColumn int
}

// tablesOf starts another table wherever a row names the column of the IDs again.
func tablesOf(rows []sheet.Row) []table {
	if len(rows) == 0 {
		return nil
	}
	first := firstTable(rows)
	tables := []table{first}
	tables[0].rows = nil
	label := cellAt(first.head, first.idColumn)
	for _, row := range first.rows {
		column := slices.IndexFunc(row.Cells, func(cell string) bool {
			return isIDLabel(cell) || (label != "" && cell == label)
		})
		if column >= 0 && filled(row) > 1 && !slices.ContainsFunc(row.Cells, looksLikeID) &&
			!slices.Contains(row.Merged, true) {
			tables = append(tables, table{head: row, idColumn: column})
			continue
		}
		last := &tables[len(tables)-1]
		last.rows = append(last.rows, row)
	}
	return tables
}

// firstTable takes for its head the fullest row above the first ID.
func firstTable(rows []sheet.Row) table {
	column, start := findIDs(rows)
	if start == 0 {
		return table{head: sheet.Row{Line: rows[0].Line}, rows: rows, idColumn: column}
	}
	rank := func(row sheet.Row) []int {
		return []int{oneIf(isIDLabel(cellAt(row, column))), filled(row)}
	}
	head := 0
	for i, row := range rows[:start] {
		if order := slices.Compare(rank(row), rank(rows[head])); order > 0 || (order == 0 && filled(rows[head]) < 3) {
			head = i
		}
	}
	return table{above: rows[:head], head: rows[head], rows: rows[head+1:], idColumn: column}
}

// findIDs returns the column with most IDs that start alike, and the first row that has one of them.
// Where there is none, all but the first few rows count as a table's.
func findIDs(rows []sheet.Row) (column, start int) {
	type series struct {
		column int
		prefix string
	}
	counts, starts := map[series]int{}, map[series]int{}
	seen := map[series]bool{}
	var best series
	for i, row := range rows {
		for at, cell := range row.Cells {
			if !looksLikeID(cell) || seen[series{at, cell}] {
				continue
			}
			seen[series{at, cell}] = true
			s := series{at, cell[:strings.IndexFunc(cell, func(r rune) bool { return !unicode.IsLetter(r) })]}
			if counts[s] == 0 {
				starts[s] = i
			}
			counts[s]++
			if cmp.Or(counts[s]-counts[best], best.column-at, starts[s]-starts[best]) > 0 {
				best = s
			}
		}
	}
	if counts[best] == 0 {
		const longestTitle = 10
		return 0, min(len(rows), longestTitle)
	}
	return best.column, starts[best]
}

// looksLikeID holds for one word that starts with a letter and has a digit, or is capitals that a hyphen joins.
func looksLikeID(cell string) bool {
	const longest = 80
	cell = strings.Trim(cell, "~")
	return len(cell) <= longest && strings.IndexFunc(cell, unicode.IsLetter) == 0 &&
		!strings.ContainsAny(cell, " \n") && mayBeID(cell)
}

func isIDLabel(cell string) bool {
	const longest = 30
	return len(cell) <= longest && (strings.HasSuffix(" "+words.Key(cell), " id") || words.Same(cell, "uid"))
}

func cellAt(row sheet.Row, column int) string {
	if column < len(row.Cells) {
		return row.Cells[column]
	}
	return ""
}

func filled(row sheet.Row) (count int) {
	for _, cell := range row.Cells {
		count += oneIf(cell != "")
	}
	return count
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// onlyNumbers reports whether a column is named for it and counts the rows from 1, so that it changes with their order.
func (t table) onlyNumbers(column int) bool {
	label := strings.TrimSuffix(strings.ToLower(cellAt(t.head, column)), ".")
	if !slices.Contains([]string{"#", "no", "nr", "n°", "nº", "pos", "row", "lfd. nr"}, label) || column == t.idColumn {
		return false
	}
	count := 0
	for _, row := range t.rows {
		if cell := cellAt(row, column); cell != "" && !t.isNote(row) {
			count++
			if cell != strconv.Itoa(count) {
				return false
			}
		}
	}
	return true
}

// columns returns those that say anything.
func (t table) columns() []int {
	var isUsed []bool
	for _, row := range append([]sheet.Row{t.head}, t.rows...) {
		isUsed = append(isUsed, make([]bool, max(len(row.Cells)-len(isUsed), 0))...)
		for column, cell := range row.Cells {
			isUsed[column] = isUsed[column] || cell != ""
		}
	}
	var columns []int
	for column, used := range isUsed {
		if used && !t.onlyNumbers(column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// isNote reports whether a row is a title or a remark between the items: one cell, which holds no ID.
func (t table) isNote(row sheet.Row) bool {
	if filled(row) != 1 || filled(t.head) < 2 || slices.Contains(row.Merged, true) {
		return false
	}
	return !slices.ContainsFunc(strings.FieldsFunc(row.Cells[len(row.Cells)-1], isListSign), looksLikeID)
}

func isListSign(r rune) bool { return r == ',' || r == ';' || r == '\n' }

// ownCells leaves out the merged cells of a row whose ID is merged with that above, so that it carries that row on.
func (t table) ownCells(row sheet.Row) []string {
	if t.idColumn >= len(row.Merged) || !row.Merged[t.idColumn] {
		return row.Cells
	}
	cells := slices.Clone(row.Cells)
	for column, isMerged := range row.Merged {
		if isMerged {
			cells[column] = ""
		}
	}
	return cells
}
