package asciidoc

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/compose"
)

// cellSpec stands before a cell's bar: how many columns and rows it spans or how often it repeats, and its style.
var cellSpec = lazy.Regexp(`^(?:(\d{1,4})?(?:\.(\d{1,4}))?([*+]))?[<^>]?(?:\.[<^>])?([adehlmsv])?$`)

type cell struct {
	lines                 []line
	style                 string
	columns, rows, copies int
}

func (p *parser) table(h header, sign string, lines []line) string {
	for _, l := range lines {
		p.checkInclude(l)
	}
	hasImplicitHeader := len(lines) > 1 && lines[0].text != "" && lines[1].text == ""
	if lines = skipBlank(lines); len(lines) == 0 {
		return ""
	}
	number := lines[0].number
	hasHeader := slices.Contains(h.options, "header") || (hasImplicitHeader && !slices.Contains(h.options, "noheader"))
	switch h.value("format") {
	case "csv":
		sign = ","
	case "tsv":
		sign = "\t"
	case "dsv":
		sign = ":"
	}
	sign = cmp.Or(h.value("separator"), sign)
	if sign == "," || sign == ":" || sign == "\t" || h.value("format") == "csv" {
		show := func(text string) string { return p.inline(text, number).Markdown }
		return compose.SeparatedTable(verbatim(lines), []rune(sign)[0], hasHeader, show)
	}
	cells, comments := splitCells(lines, sign)
	styles := p.columnStyles(h.value("cols"), cells, number)
	return compose.Join(compose.Table(p.rows(cells, styles, number), hasHeader), p.Unseen(comments))
}

// splitCells cuts lines at each separator that has no backslash before it.
func splitCells(lines []line, separator string) (cells []cell, comments string) {
	var unseen []string
	// What stands before the first separator is a cell too, if there is anything.
	cells = []cell{newCell("")}
	for _, l := range lines {
		if isUnseen(l.text) {
			unseen = append(unseen, l.text)
			continue
		}
		pieces := strings.Split(strings.ReplaceAll(l.text, `\`+separator, "\n"), separator)
		for i, piece := range pieces {
			spec, isLast := "", i == len(pieces)-1
			if at := strings.LastIndexAny(piece, " \t"); !isLast && (at >= 0 || i == 0) &&
				cellSpec().MatchString(piece[at+1:]) {
				piece, spec = piece[:at+1], piece[at+1:]
			}
			if i > 0 {
				piece = strings.TrimSpace(piece)
			}
			piece = strings.TrimRight(strings.ReplaceAll(piece, "\n", separator), " \t")
			current := &cells[len(cells)-1]
			current.lines = append(current.lines, line{l.number, piece, l.condition})
			if !isLast {
				cells = append(cells, newCell(spec))
			}
		}
	}
	if len(skipBlank(cells[0].lines)) == 0 {
		cells = cells[1:]
	}
	return cells, strings.Join(unseen, " ")
}

func newCell(spec string) cell {
	match := cellSpec().FindStringSubmatch(spec)
	if match[3] == "*" {
		return cell{style: match[4], columns: 1, rows: 1, copies: countIn(match[1])}
	}
	return cell{style: match[4], columns: countIn(match[1]), rows: countIn(match[2]), copies: 1}
}

// countIn reads a number that is at least 1.
func countIn(digits string) int {
	count, _ := strconv.ParseInt(strings.TrimSpace(digits), 10, 16)
	return max(int(count), 1)
}

// columnStyles returns the last sign of each column's entry in cols. Without cols, the first line gives the columns.
func (p *parser) columnStyles(cols string, cells []cell, number int) []string {
	var styles []string
	add := func(style string, count int) {
		if p.MayCopy(number, compose.CellCost*count) {
			styles = append(styles, slices.Repeat([]string{style}, count)...)
		}
	}
	if cols != "" && strings.Trim(cols, "0123456789") == "" {
		cols += "*"
	}
	for spec := range strings.SplitSeq(strings.ReplaceAll(cols, ";", ","), ",") {
		count, _, repeats := strings.Cut(spec, "*")
		if !repeats {
			count = "1"
		}
		if spec = strings.TrimSpace(spec); cols != "" {
			add(spec[max(len(spec)-1, 0):], countIn(count))
		}
	}
	for _, c := range cells {
		if cols == "" && c.lines[0].number == cells[0].lines[0].number {
			add("", c.columns*c.copies)
		}
	}
	return styles
}

// rows lays the cells out. One that spans stands in its first place, and leaves the others empty.
func (p *parser) rows(cells []cell, styles []string, number int) [][]string {
	width := len(styles)
	if width == 0 {
		return nil
	}
	var places []string
	// takenUntil holds, for each column, the first row that no cell above reaches.
	takenUntil := make([]int, width)
	skipTaken := func() {
		for takenUntil[len(places)%width] > len(places)/width && p.MayCopy(number, compose.CellCost) {
			places = append(places, "")
		}
	}
	for _, c := range cells {
		skipTaken()
		markdown := p.cell(c, cmp.Or(c.style, styles[len(places)%width]))
		if !p.MayCopy(number, (c.copies-1)*len(markdown)+(c.copies*c.columns-1)*compose.CellCost) {
			return nil
		}
		for i := range c.copies * c.columns {
			takenUntil[len(places)%width] = len(places)/width + c.rows
			places = append(places, markdown)
			if i+1 < c.columns {
				markdown = ""
			}
		}
	}
	return slices.Collect(slices.Chunk(places, width))
}

func (p *parser) cell(c cell, style string) string {
	written := strings.TrimSpace(verbatim(c.lines))
	if style == "a" && leadingAnchor().FindString(written) != written {
		return p.blocks(c.lines)
	}
	var paragraphs []string
	for lines := skipBlank(c.lines); len(lines) > 0; {
		end := 0
		for ; end < len(lines) && lines[end].text != ""; end++ {
			p.checkAttributeText(lines[end])
		}
		paragraphs = append(paragraphs, p.text(lines[:end]))
		lines = skipBlank(lines[end:])
	}
	return compose.Join(paragraphs...)
}
