package markdown

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/typed"
	"github.com/tracemark/tracemark/trace/words"
)

// This file finds the rows that may hold results, and logrows.go reads each.

// logTable is any table, read for the results in it.
type logTable struct {
	*document
	// head is nil for rows that stand under none.
	head  []string
	roles []typed.Role
	// owner is the item that the table stands in, or nil.
	owner *trace.Item
	// startsWithCounter is set if the first column, as written, numbers the rows.
	startsWithCounter bool
	isOwnLog          bool
}

// logRow is a row, and the IDs that it gives or carries on from the row above.
type logRow struct {
	line  int
	cells []string
	ids   []string
	// idColumn and idLine say where the IDs are written.
	idColumn, idLine int
}

// mayOpenTable reports whether a line is the head of a table, or a row that stands under none.
func (l *line) mayOpenTable() bool { return (l.kind == rowLine && l.columns == nil) || isLooseRow(l) }

// noteRun notes the results in the table that a line may open. open holds the items around it.
func (d *document) noteRun(l *line, open []*section) {
	isHead := l.kind == rowLine
	at, _ := slices.BinarySearchFunc(d.lines, l.Number, func(l line, number int) int { return l.Number - number })
	if !isHead && at > 0 && (d.lines[at-1].kind == rowLine || isLooseRow(&d.lines[at-1])) {
		return
	}
	t := &logTable{document: d}
	if len(open) > 0 {
		t.owner = &open[len(open)-1].Item
	}
	if isHead {
		t.head = l.cells
		t.roles = rolesOf(t.head)
		t.startsWithCounter = typed.RoleOf(looseCells(l.raw)[0]) == typed.Counter
		t.isOwnLog = isOwnLog(t.head)
		at++
	}
	t.read(t.rowsFrom(at))
}

// isLooseRow reports whether a line is written as a row, though it is in no table, as after a blank line.
func isLooseRow(l *line) bool {
	return l.kind == textLine && strings.HasPrefix(l.Text, "|") && strings.Count(l.Text, "|") > 1
}

func looseCells(text string) []string {
	text = strings.TrimPrefix(strings.Trim(strings.ReplaceAll(text, `\|`, ""), " \t>"), "|")
	return strings.Split(strings.TrimSuffix(text, "|"), "|")
}

// rowsFrom returns the rows of the table, with those that blank lines have cut off it.
func (t *logTable) rowsFrom(at int) (rows []logRow) {
	for i := at; i < len(t.lines); i++ {
		l := &t.lines[i]
		var cells []string
		switch {
		case l.kind == rowLine && l.columns != nil:
			cells = slices.Clone(l.cells)
		case isLooseRow(l):
			cells = looseCells(l.Text)
			// The head has its ID before its counter, as all the rows of a table have.
			if len(cells) > 1 && t.startsWithCounter && t.roles[0] != typed.Counter {
				cells[0], cells[1] = cells[1], cells[0]
			}
		default:
			return rows
		}
		for n := range cells {
			cells[n] = plain(cells[n])
		}
		rows = append(rows, logRow{line: l.Number, cells: cells})
	}
	return rows
}

func (t *logTable) read(rows []logRow) {
	hasHint := func(r logRow) bool {
		return slices.ContainsFunc(r.cells, func(cell string) bool {
			v, _ := typed.Hint(cell)
			return v != trace.NoVerdict
		})
	}
	if !slices.Contains(t.roles, typed.Result) && !slices.ContainsFunc(rows, hasHint) {
		return
	}
	first := len(t.file.Runs)
	var above logRow
	for _, r := range rows {
		t.findIDs(&r, above)
		t.note(r)
		above = r
	}
	markNewestFirst(t.file.Runs[first:])
}

// findIDs takes those of the row above if their cell is blank. Otherwise
// it takes those in the column that is named for tests, or else in the first that has any.
func (t *logTable) findIDs(r *logRow, above logRow) {
	if len(above.ids) > 0 && above.idColumn < len(r.cells) && strings.Trim(r.cells[above.idColumn], `"〃^`) == "" {
		r.ids = above.ids
		r.idColumn = above.idColumn
		r.idLine = above.idLine
		return
	}
	r.idLine = r.line
	for column, cell := range r.cells {
		if ids := t.listedIDs(cell); len(ids) > 0 && (r.ids == nil || isTestColumn(t.name(*r, column))) {
			r.ids = ids
			r.idColumn = column
			if isTestColumn(t.name(*r, column)) {
				return
			}
		}
	}
}

func isTestColumn(name string) bool {
	names := []string{"test", "tests", "test id", "test case", "test case id", "protocol", "manual test"}
	return slices.Contains(names, words.Key(name))
}

// listedIDs returns the IDs that a text starts with, as in "MT-1, MT-2".
func (d *document) listedIDs(text string) []string {
	var ids []string
	for lead := d.leadingID(text); lead.id != ""; lead = d.cutID(strings.TrimLeft(lead.rest, ", ")) {
		ids = append(ids, lead.id)
	}
	return ids
}

// markNewestFirst marks the runs of a table whose dates go down more often than up.
func markNewestFirst(runs []extract.Run) {
	trend := 0
	var above typed.Stamp
	for _, run := range runs {
		stamp := typed.StampOf(run.Run)
		order, _ := stamp.ByDay(above)
		trend += order
		if len(stamp.Days) > 0 {
			above = stamp
		}
	}
	for i := range runs {
		runs[i].NewestFirst = trend < 0
	}
}
