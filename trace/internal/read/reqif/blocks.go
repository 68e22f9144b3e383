package reqif

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/read/compose"
)

// converter turns XHTML into Markdown. An element that it does not know keeps its text.
type converter struct {
	attachments attachments
	budget      *budget
}

// flow gathers the blocks of a text, a list item, a quote or a cell.
type flow struct {
	converter
	blocks    []string
	paragraph paragraph
	// isOneLine is set in a cell or a heading, where Markdown has no blocks.
	isOneLine bool
}

func (c converter) markdown(n *node) string { return (&flow{converter: c}).inside(n, nil, false) }

func markdownOfString(text string) string {
	var f flow
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == "" {
			f.endParagraph()
		}
		f.paragraph.addText(line, nil)
		f.paragraph.breakLine()
	}
	return f.joined()
}

// inside returns the Markdown of a node's children.
func (f *flow) inside(n *node, marks []mark, isOneLine bool) string {
	inner := flow{converter: f.converter, isOneLine: f.isOneLine || isOneLine}
	inner.addChildren(n, marks)
	return inner.joined()
}

func (f *flow) joined() string {
	f.endParagraph()
	if f.isOneLine {
		return strings.ReplaceAll(strings.Join(f.blocks, "<br>"), hardBreak, "<br>")
	}
	return strings.Join(f.blocks, "\n\n")
}

func (f *flow) endParagraph() {
	if text := f.paragraph.end(); text != "" {
		f.blocks = append(f.blocks, text)
	}
}

func (f *flow) addBlock(text string) {
	f.endParagraph()
	if text != "" {
		f.blocks = append(f.blocks, text)
	}
}

func (f *flow) addChildren(n *node, marks []mark) {
	for _, child := range n.children {
		f.add(child, marks)
	}
}

func (f *flow) add(n *node, marks []mark) {
	marks = withMarksOf(n, marks)
	// A link's address is written again in each line and block that it spans.
	for _, m := range marks {
		if !f.budget.spend(len(m.end)) {
			return
		}
	}
	switch {
	case n.name == "":
		f.paragraph.addText(n.text, marks)
	case n.name == "br":
		f.paragraph.breakLine()
	case n.name == "object" || n.name == "img":
		f.addEmbedded(n, marks)
	case n.name == "ul" || n.name == "ol":
		f.addBlock(f.list(n, marks))
	case isBlock(n.name):
		f.endParagraph()
		f.addContainer(n, marks)
		f.endParagraph()
	default:
		before, after := signsAround(n.name)
		f.paragraph.addText(before, marks)
		f.addChildren(n, marks)
		f.paragraph.addText(after, marks)
	}
}

func (f *flow) addContainer(n *node, marks []mark) {
	switch {
	case f.isOneLine && n.name == "tr":
		f.addBlock(strings.Join(f.cells(n, marks, new([]int)), " | "))
	case f.isOneLine:
		f.addChildren(n, marks)
	case n.name == "table":
		f.addTable(n, marks)
	case n.name == "blockquote":
		f.addBlock(f.indent(f.inside(n, marks, false), "> ", "> "))
	case n.name == "hr":
		f.addBlock("***")
		f.addChildren(n, marks)
	case n.name == "pre" && !isStruck(marks) && isOnlyText(n):
		f.addBlock(codeBlock(n.allText()))
	case isHeading(n.name):
		f.addBlock(f.indent(f.inside(n, marks, true), strings.Repeat("#", int(n.name[1]-'0'))+" ", ""))
	default:
		f.addChildren(n, marks)
	}
}

func isHeading(name string) bool { return isOneOf(name, "h1", "h2", "h3", "h4", "h5", "h6") }

func isBlock(name string) bool {
	return isHeading(name) || isOneOf(name, "div", "p", "pre", "blockquote", "address", "hr", "ul", "ol", "li", "dl",
		"dt", "dd", "table", "caption", "tr", "td", "th")
}

// isOnlyText reports whether a block of code can show all that an element says.
func isOnlyText(n *node) bool {
	return !slices.ContainsFunc(n.children, func(child *node) bool {
		return isOneOf(child.name, "a", "object", "img", "sub", "sup") || strikes(child) || !isOnlyText(child)
	})
}

func codeBlock(text string) string {
	if strings.TrimSpace(text) == "" {
		return ""
	}
	fence := compose.BackticksAround(text, 3)
	return fence + "\n" + strings.TrimLeft(strings.TrimRight(text, " \t\n"), "\n") + "\n" + fence
}

// indent puts one thing before the first line of a text, and another before the rest.
func (f *flow) indent(text, first, rest string) string {
	if text == "" || !f.budget.spend(strings.Count(text, "\n")*len(rest)) {
		return ""
	}
	return first + strings.ReplaceAll(text, "\n", "\n"+rest)
}

func (f *flow) list(n *node, marks []mark) string {
	number, err := strconv.Atoi(n.attribute("start"))
	if err != nil {
		number = 1
	}
	var items []string
	for _, child := range n.children {
		text := f.inside(&node{children: []*node{child}}, marks, false)
		bullet := "- "
		if n.name == "ol" {
			bullet = strconv.Itoa(number) + ". "
		}
		margin := strings.Repeat(" ", len(bullet))
		if child.name == "li" {
			number++
		} else if len(items) > 0 {
			// Editors put a nested list beside its item rather than in it.
			bullet = margin
		}
		if text != "" {
			items = append(items, f.indent(text, bullet, margin))
		}
	}
	if f.isOneLine {
		return strings.Join(items, "<br>")
	}
	return strings.Join(items, "\n")
}

// addTable takes the first row for the header, which Markdown must have. A caption goes before the table.
func (f *flow) addTable(table *node, marks []mark) {
	var rows [][]string
	var covered []int
	var addRows func(*node, []mark)
	addRows = func(parent *node, marks []mark) {
		for _, n := range parent.children {
			switch n.name {
			case "thead", "tbody", "tfoot":
				addRows(n, withMarksOf(n, marks))
			case "tr":
				rows = append(rows, f.cells(n, withMarksOf(n, marks), &covered))
			default:
				f.add(n, marks)
			}
		}
	}
	addRows(table, marks)
	width := len(covered)
	if width == 0 {
		return
	}
	header := slices.Concat(rows[0], make([]string, width-len(rows[0])))
	var lines []string
	for _, row := range slices.Concat([][]string{header, slices.Repeat([]string{"---"}, width)}, rows[1:]) {
		lines = append(lines, "| "+strings.Join(row, " | ")+" |")
	}
	f.addBlock(strings.Join(lines, "\n"))
}

// cells returns a row, with an empty cell wherever a merged one reaches.
// covered holds, for each column so far, how many more rows a cell from above takes.
func (f *flow) cells(row *node, marks []mark, covered *[]int) []string {
	if !f.budget.spend(cellCost * len(*covered)) {
		return nil
	}
	var cells []string
	for _, n := range row.children {
		text := f.inside(&node{children: []*node{n}}, marks, true)
		if n.name == "" && text == "" {
			continue
		}
		for len(cells) < len(*covered) && (*covered)[len(cells)] > 0 {
			cells = append(cells, "")
		}
		rows := span(n, "rowspan")
		for range span(n, "colspan") {
			if !f.budget.spend(cellCost) {
				return nil
			}
			if len(cells) == len(*covered) {
				*covered = append(*covered, 0)
			}
			(*covered)[len(cells)] = rows
			cells = append(cells, escapePipes(text))
			text = ""
		}
	}
	for i := range *covered {
		(*covered)[i]--
	}
	return cells
}

func span(cell *node, name string) int {
	count, _ := strconv.Atoi(cell.attribute(name))
	return max(count, 1)
}

// escapePipes escapes those that are not yet, as in code or between the cells of a nested table.
func escapePipes(cell string) string {
	return strings.ReplaceAll(strings.ReplaceAll(cell, `\|`, "|"), "|", `\|`)
}
