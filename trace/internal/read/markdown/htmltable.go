package markdown

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

var (
	tableTag = lazy.Regexp(`(?i)<table[\s>]`)
	// markdownInside matches the Markdown that a blank line starts within HTML.
	markdownInside = lazy.Regexp(`\n[ \t]*\n {0,3}[^<\s].*`)
)

// addHTMLTables adds the rows of the tables that start in a block of HTML, if a cell of theirs starts with an ID.
func (f *flattener) addHTMLTables(block extract.Lines, in nesting) (added bool) {
	at := f.starts[block.First-1]
	end := at + len(f.span(block.First, block.Last))
	for at < end && len(f.ids) > 0 {
		found := tableTag().FindStringIndex(f.text[at:end])
		if found == nil {
			break
		}
		start := at + found[0]
		t := f.readHTMLTable(start)
		at = t.at
		if f.limitErr == nil && t.holdsID() && !f.declaresInMarkdown(f.text[start:at]) {
			if last := f.lineAt(at - 1); last > block.Last {
				f.noteHTMLFigures(f.span(block.Last+1, last), block.Last+1)
			}
			f.addTable(t.evenRows(), start+1, in)
			f.readTo = at
			added = true
		}
	}
	return added
}

// declaresInMarkdown reports whether a table only lays out Markdown that has IDs, which is then read as that.
func (f *flattener) declaresInMarkdown(table string) bool {
	for _, line := range markdownInside().FindAllString(table, -1) {
		if f.leadingID(line).id != "" {
			return true
		}
	}
	return false
}

// htmlTable is a table while it is being read. One inside a cell is part of that cell's text.
type htmlTable struct {
	*flattener
	rows []gridRow
	// at is the offset of the next token.
	at int
	// cell is the open cell, or nil.
	cell *htmlCell
	// spanning holds, by column, the cells that reach into rows below.
	spanning map[int]htmlCell
	depth    int
	size     int
}

type htmlCell struct {
	text          []byte
	start, line   int
	columns, rows int
}

func (f *flattener) readHTMLTable(start int) *htmlTable {
	t := &htmlTable{flattener: f, at: start, spanning: map[int]htmlCell{}}
	tokens := html.NewTokenizer(strings.NewReader(f.text[start:]))
	for tokens.Next() != html.ErrorToken && f.limitErr == nil {
		length := len(tokens.Raw())
		t.take(tokens.Token(), length)
		t.at += length
		if t.depth == 0 {
			break
		}
	}
	t.closeRow()
	return t
}

func (t *htmlTable) take(token html.Token, length int) {
	opens := token.Type == html.StartTagToken || token.Type == html.SelfClosingTagToken
	switch name := token.Data; {
	case token.Type == html.TextToken:
		t.write(token.Data)
	case token.Type == html.CommentToken:
		t.noteComment(length)
	case !opens && token.Type != html.EndTagToken:
	case name == "table" && opens:
		t.depth++
	case name == "table":
		t.depth--
		if t.depth == 0 {
			t.closeRow()
		}
	case name == "tr" && t.depth == 1:
		t.closeRow()
		if opens {
			t.rows = append(t.rows, gridRow{line: line{row: &row{}, firstLine: t.lineAt(t.at)}})
		}
	case (name == "td" || name == "th") && t.depth == 1:
		t.closeCell()
		if opens && len(t.rows) > 0 {
			t.openCell(token, t.at+length)
		}
	default:
		t.write(textOfTag(name, opens))
	}
}

// noteComment counts a comment that has its lines to itself among the examples.
func (t *htmlTable) noteComment(length int) {
	lines := extract.Lines{First: t.lineAt(t.at), Last: t.lineAt(t.at + length - 1)}
	if len(strings.TrimSpace(t.span(lines.First, lines.Last))) == length {
		t.file.Examples = append(t.file.Examples, lines)
	}
}

// textOfTag returns what stands for a tag in a cell's text.
func textOfTag(name string, opens bool) string {
	switch name {
	case "sup", "sub":
		if !opens {
			return ")"
		}
		if name == "sup" {
			return "^("
		}
		return "_("
	case "s", "del", "strike":
		return "~~"
	case "br", "p", "div", "li", "td", "th", "tr":
		return " "
	}
	return ""
}

func (t *htmlTable) write(text string) {
	if t.cell == nil {
		return
	}
	if word := strings.TrimLeft(text, " \t\n"); word != "" && t.cell.line == 0 {
		t.cell.line = t.lineAt(t.at + len(text) - len(word))
	}
	t.cell.text = append(t.cell.text, text...)
}

func (t *htmlTable) openCell(token html.Token, start int) {
	t.cell = &htmlCell{start: start, columns: 1, rows: 1}
	for _, attribute := range token.Attr {
		// What is no number spans one.
		count, _ := strconv.Atoi(attribute.Val)
		switch attribute.Key {
		case "colspan":
			t.cell.columns = min(max(count, 1), mostColumns)
		case "rowspan":
			t.cell.rows = max(count, 1)
		}
	}
}

// mostColumns is how far HTML lets a cell span.
const mostColumns = 1000

func (t *htmlTable) closeCell() {
	if t.cell == nil {
		return
	}
	t.fillSpanned()
	cell := *t.cell
	t.cell = nil
	t.spanning[len(t.last().cells)] = cell
	t.appendCell(cell, strings.TrimSpace(t.text[cell.start:t.at]))
}

func (t *htmlTable) last() *gridRow { return &t.rows[len(t.rows)-1] }

func (t *htmlTable) appendCell(cell htmlCell, written string) {
	r := t.last()
	text := strings.Join(strings.Fields(ident.Clean(string(cell.text))), " ")
	for range cell.columns {
		r.cells = append(r.cells, text)
		r.rawCells = append(r.rawCells, strings.Join(strings.Fields(written), " "))
		r.written = append(r.written, written)
		r.cellLines = append(r.cellLines, max(cell.line, r.firstLine))
		text, written = "", ""
	}
	t.count(cell.columns)
}

func (t *htmlTable) count(cells int) {
	t.size += cells
	if t.size > limit.TableCells {
		t.limitErr = &limit.Error{Line: t.lineAt(t.at), Cause: "a table has too many cells", Remedy: "split it"}
	}
}

// fillSpanned adds the cells from above that come next in the row. An ID is left out, so that the row carries it on.
func (t *htmlTable) fillSpanned() {
	for t.limitErr == nil {
		column := len(t.last().cells)
		above := t.spanning[column]
		if above.rows <= 1 {
			return
		}
		above.rows--
		if column == 0 && t.leadingID(string(above.text)).id != "" && !t.vocabulary.IsLink(t.rows[0].firstCell()) {
			above.text = nil
		}
		t.spanning[column] = above
		t.appendCell(above, string(above.text))
	}
}

func (t *htmlTable) closeRow() {
	t.closeCell()
	if len(t.rows) > 0 && t.last().lastLine == 0 {
		t.fillSpanned()
		t.last().lastLine = t.lineAt(t.at)
	}
}

func (t *htmlTable) holdsID() bool {
	width := 0
	found := false
	for _, r := range t.rows {
		width = max(width, len(r.cells))
		for _, cell := range r.cells {
			found = found || t.vocabulary.LeadsWithID(cell)
		}
	}
	t.size = 0
	t.count(width * len(t.rows))
	return found && t.limitErr == nil
}

// evenRows gives all rows as many cells, and a head to a table that has none.
func (t *htmlTable) evenRows() []gridRow {
	startsWithID := func(r gridRow) bool { return len(r.cells) > 1 && t.ids.Matches(r.cells[0]) && r.cells[1] != "" }
	if startsWithID(t.rows[0]) && (len(t.rows) == 1 || startsWithID(t.rows[1])) {
		head := line{row: &row{}, firstLine: t.rows[0].firstLine, lastLine: t.rows[0].firstLine}
		t.rows = append([]gridRow{{line: head}}, t.rows...)
	}
	width := 0
	for _, r := range t.rows {
		width = max(width, len(r.cells))
	}
	for i := range t.rows {
		for r := &t.rows[i]; len(r.cells) < width; {
			r.cells = append(r.cells, "")
			r.rawCells = append(r.rawCells, "")
			r.written = append(r.written, "")
			r.cellLines = append(r.cellLines, r.firstLine)
		}
	}
	return t.rows
}

func (r *gridRow) firstCell() string { return strings.Join(r.cells[:min(len(r.cells), 1)], "") }
