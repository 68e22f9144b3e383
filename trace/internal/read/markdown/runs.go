package markdown

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/internal/typed"
	"github.com/tracemark/tracemark/trace/words"
)

// resultColumn returns the position of the results in a table's head, or -1.
func resultColumn(head []string) int {
	return slices.IndexFunc(head, func(name string) bool { return typed.IsResultColumn(plain(name)) })
}

// isOwnLog reports whether a table without IDs lists the runs of the item that it stands in, and
// none of its protocol. With a column that is not understood, it must start with the date to be taken for one.
func isOwnLog(head []string) bool {
	roles := rolesOf(head)
	result := slices.Index(roles, typed.Result)
	switch {
	case result < 0, !isStamped(roles), slices.Contains(roles, typed.Step), slices.Contains(roles, typed.Expected):
		return false
	case slices.Contains(roles, typed.Other), slices.Contains(roles, typed.Status):
		return roles[0] == typed.Date && typed.IsResultField(plain(head[result]))
	}
	return true
}

func rolesOf(head []string) []typed.Role {
	roles := make([]typed.Role, len(head))
	for i, name := range head {
		roles[i] = typed.RoleOf(plain(name))
	}
	return roles
}

// cutOut stands for a line that is left out. No line holds a line end.
const cutOut = "\n"

// WithoutRuns returns an item's text without its results, the details beside them, and its execution logs.
func (e *Extractor) WithoutRuns(text string) string {
	// The comment keeps a rule at the top from being read as front matter.
	d := e.parse("", "<!---->\n\n"+text)
	if d.limitErr != nil {
		return text
	}
	kept := strings.Split(d.text, "\n")
	body := make([]*line, len(d.lines))
	for i := range d.lines {
		body[i] = &d.lines[i]
	}
	for i, l := range body {
		switch {
		case l.kind == rowLine && l.columns == nil && isLog(l.cells):
			kept[l.Number-1] = cutOut
			kept[min(l.Number, len(kept)-1)] = cutOut // The rule below the head.
		case l.kind == rowLine && l.columns != nil:
			kept[l.Number-1] = rowWithoutRun(l, kept[l.Number-1])
		case l.kind == headingLine && i+1 < len(body) && body[i+1].kind == rowLine && isLog(body[i+1].cells):
			kept[l.Number-1] = cutOut
		case l.kind == headingLine || l.kind == textLine:
			cutRunField(body[i:], kept)
		}
	}
	return strings.Join(slices.DeleteFunc(kept[2:], func(l string) bool { return l == cutOut }), "\n")
}

// isLog reports whether a table holds nothing but runs, of the item that it stands in or of those that it names.
func isLog(head []string) bool {
	if slices.ContainsFunc(head, isIDColumn) {
		head = append(slices.DeleteFunc(slices.Clone(head), isIDColumn), "Run")
	}
	return isOwnLog(head)
}

// rowWithoutRun returns what is left of a row, which is written as given.
func rowWithoutRun(l *line, written string) string {
	head := l.columns
	switch {
	case isLog(head) && isRun(l), len(l.cells) == 2 && isRunField(plain(l.cells[0]), l.cells[1]):
		return cutOut
	case resultColumn(head) < 0:
		return written
	}
	cells := slices.Clone(l.rawCells)
	for column, name := range head {
		if typed.IsRunDetail(plain(name)) || (column == resultColumn(head) && typed.IsResult(plain(l.cells[column]))) {
			cells[column] = ""
		}
	}
	return "| " + strings.Join(cells, " | ") + " |"
}

// anyID has the shape of an ID, since no configuration may bear on a digest.
var anyID = lazy.Regexp(`^\pL\S*\d\S*(?:, \S+)*$`)

// isRun reports whether a row under the head of a log is a run, rather than a step or an expected result.
func isRun(l *line) bool {
	id := slices.IndexFunc(l.columns, isIDColumn)
	return typed.IsResult(plain(l.cells[resultColumn(l.columns)])) && (id < 0 || anyID().MatchString(plain(l.cells[id])))
}

func isIDColumn(name string) bool {
	return slices.Contains([]string{"id", "test", "test id", "test case"}, words.Key(plain(name)))
}

func isRunField(name, value string) bool {
	return typed.IsRunDetail(name) || (typed.IsResultField(name) && typed.IsResult(plain(value)))
}

// cutRunField takes out of kept the result or the detail that starts on the first of lines, if one does.
func cutRunField(lines []*line, kept []string) {
	first := lines[0]
	var others []string
	fields := strings.Split(first.Text, " | ")
	for _, field := range fields {
		if first.kind == headingLine && !marker.IsFieldLine(field) {
			field += ":"
		}
		name, value, isField := marker.CutField(field)
		if !isField || (!typed.IsResultField(name) && !typed.IsRunDetail(name)) {
			others = append(others, field)
			continue
		}
		taken := 0
		if len(fields) == 1 {
			value, taken = runValue(name, value, lines)
		}
		if !isRunField(name, value) {
			others = append(others, field)
			continue
		}
		for _, l := range lines[1 : 1+taken] {
			kept[l.Number-1] = cutOut
		}
	}
	if len(others) == 0 {
		kept[first.Number-1] = cutOut
	} else if len(others) < len(fields) {
		kept[first.Number-1] = strings.Replace(kept[first.Number-1], first.raw, strings.Join(others, " | "), 1)
	}
}

// runValue returns a field's whole value, and how many further lines it takes.
// Only a result goes on: prose below a detail is the item's own.
func runValue(name, value string, lines []*line) (whole string, taken int) {
	if !typed.IsResultField(name) {
		return value, 0
	}
	var rest []marker.Line
	for _, l := range lines[1:] {
		if l.kind != textLine {
			break
		}
		rest = append(rest, l.Line)
	}
	return wrappedValue(value, lines[0].Line, rest)
}
