package markdown

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/words"
)

// Remainder also leaves out the head of a table that has lost all its rows, and a column that only cites requests.
func (e *Extractor) Remainder(path, text string, isTaken func(line int) bool) extract.Remainder {
	d := e.parse(path, words.Valid(text))
	if d.limitErr != nil {
		return extract.Remainder{Text: text, Prose: text}
	}
	kept := strings.Split(d.text, "\n")
	for i := range kept {
		if i < d.front.lastLine || isTaken(i+1) {
			kept[i] = ""
		}
	}
	for _, table := range d.tables() {
		trimTable(table, kept, isTaken)
	}
	left := strings.Join(slices.DeleteFunc(kept, func(l string) bool { return l == cutOut }), "\n")
	rest := extract.Remainder{Metadata: d.looseFrontMatter(isTaken), Text: e.WithoutRuns(left)}
	rest.Prose = e.withoutHeadings(rest.Text)
	for _, figure := range d.figures {
		isOfRun := strings.Contains(left, figure.Written) && !strings.Contains(rest.Text, figure.Written)
		if !isTaken(figure.Line) && !isOfRun {
			rest.Figures = append(rest.Figures, figure)
		}
	}
	return rest
}

// looseFrontMatter returns the front matter as it is written, unless an item has taken it.
func (d *document) looseFrontMatter(isTaken func(line int) bool) string {
	if slices.ContainsFunc(d.front.keys, func(key frontKey) bool { return isTaken(key.line) }) {
		return ""
	}
	var lines []string
	for written := range strings.Lines(d.span(1, d.front.lastLine)) {
		name, value, _ := strings.Cut(written, ":")
		cites := isChange(name) && requestList().MatchString(strings.Trim(value, " []\n"))
		if !cites && strings.Trim(written, "-. \t\n") != "" {
			lines = append(lines, strings.TrimRight(written, " \t\n"))
		}
	}
	return strings.Join(lines, "\n")
}

// tables returns the lines of each table, its head first.
func (d *document) tables() [][]*line {
	var tables [][]*line
	for i := range d.lines {
		switch l := &d.lines[i]; {
		case l.kind != rowLine:
		case l.columns == nil:
			tables = append(tables, []*line{l})
		default:
			tables[len(tables)-1] = append(tables[len(tables)-1], l)
		}
	}
	return tables
}

// trimTable closes the gaps that taken rows leave in kept, which holds the lines of the document.
func trimTable(table []*line, kept []string, isTaken func(line int) bool) {
	head := table[0]
	if isTaken(head.Number) {
		return
	}
	var rows []*line
	for _, l := range table[1:] {
		if isTaken(l.Number) {
			kept[l.Number-1] = cutOut
		} else {
			rows = append(rows, l)
		}
	}
	heldItems := len(table) > 1 || isIDColumn(head.cells[0])
	// The head of a log is left to WithoutRuns, which takes the heading above it too.
	if len(rows) == 0 && heldItems && !isLog(head.cells) {
		kept[head.Number-1] = ""
		kept[head.Number] = ""
		return
	}
	column := slices.IndexFunc(head.written, func(name string) bool { return isChange(strings.Trim(name, "*_")) })
	saysMore := func(l *line) bool { return !requestList().MatchString(l.cells[column]) }
	if column < 1 || (column == 1 && head.isNumbered) || slices.ContainsFunc(rows, saysMore) {
		return
	}
	margin := func(l *line) string { return strings.TrimSuffix(l.raw, strings.TrimLeft(l.raw, " \t>")) }
	for _, l := range append(rows, head) {
		cells := slices.Delete(slices.Clone(l.written), column, column+1)
		kept[l.Number-1] = margin(l) + "| " + strings.Join(cells, " | ") + " |"
	}
	kept[head.Number] = margin(head) + "|" + strings.Repeat("---|", len(head.cells)-1)
}

func (e *Extractor) withoutHeadings(text string) string {
	// The comment keeps a rule at the top from being read as front matter.
	d := e.parse("", "<!---->\n\n"+text)
	if d.limitErr != nil {
		return text
	}
	kept := strings.Split(d.text, "\n")
	for _, l := range d.lines {
		if l.kind == headingLine {
			clear(kept[l.Number-1 : min(l.lastLine, len(kept))])
		}
	}
	return strings.Join(kept[2:], "\n")
}
