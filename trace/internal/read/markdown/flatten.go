package markdown

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	tableast "github.com/yuin/goldmark/extension/ast"

	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
)

type lineKind int

const (
	textLine lineKind = iota
	headingLine
	rowLine
	ruleLine
	// opaqueLine stands for a whole block of code or HTML.
	opaqueLine
)

// line is one line of a document as a reader sees it. Styles work on lines
// rather than on the syntax tree, because people write one item or field to a line.
type line struct {
	marker.Line
	kind lineKind
	// raw is the Markdown of the line, after any list or quote signs.
	raw string
	// bold is the text of the bold run that opens the line.
	bold string
	// linked is set when the line opens with a Markdown link.
	linked bool
	// anchors holds its Markdown links that stand for an ID, and do not start with it.
	anchors []anchor
	// quoted counts the block quotes around the line, and quote identifies the outermost.
	quoted, quote int
	// isUnfolded is set on a line of code or HTML that is read because declared_by matches in its block.
	isUnfolded bool
	// ticked is set on a task that is done.
	ticked bool
	// level is a heading's.
	level int
	// lastLine is where an underlined heading, an opaque block or a row of HTML ends.
	lastLine int
	// firstLine is where a row of HTML starts, and 0 for any other line.
	firstLine int
	// group identifies the line's list or table.
	group int
	// intro is the text of the line before the line's list or table.
	intro string
	// isBelowHeading is set if that line is a heading.
	isBelowHeading bool
	// row is set on a line of a table.
	*row
}

// top returns the number of the first line of the file that belongs to this one.
func (l *line) top() int { return cmp.Or(l.firstLine, l.Number) }

// hasLostSign reports whether a line of text starts as a row or a heading does.
func (l *line) hasLostSign() bool {
	return strings.HasPrefix(l.raw, "|") || strings.HasPrefix(l.raw, "#")
}

// flattener walks goldmark's tree and appends to the document's lines.
type flattener struct {
	*document
	bytes []byte
	// readTo is the offset at which the last table of HTML ended. Blocks that start before it are parts of that.
	readTo int
	// inliner is used again for each block, with its memory.
	inliner inliner
}

// nesting is where in lists a block stands.
type nesting struct {
	depth, group   int
	quoted, quote  int
	ordered        bool
	intro          string
	isBelowHeading bool
	// opensEntry is set for the first block of a list entry.
	opensEntry bool
}

func (d *document) flatten() {
	f := &flattener{document: d, bytes: []byte(d.text)}
	// Blanking the front matter keeps every offset true.
	for i := range len(d.span(1, d.front.lastLine)) {
		if f.bytes[i] != '\n' {
			f.bytes[i] = ' '
		}
	}
	root, err := d.parser.Parse(f.bytes)
	d.limitErr = err
	if err == nil {
		d.lines = slices.Grow(*d.spareLines.Get().(*[]line), countLines(root))
		f.blocks(root, nesting{})
	}
}

// countLines tells about how many lines a block will give.
func countLines(block ast.Node) (count int) {
	switch block.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		return block.Lines().Len()
	case *tableast.Table:
		return block.ChildCount()
	case *ast.Document, *ast.List, *ast.ListItem, *ast.Blockquote:
		for child := block.FirstChild(); child != nil; child = child.NextSibling() {
			count += countLines(child)
		}
		return count
	}
	return 1
}

func (f *flattener) blocks(parent ast.Node, in nesting) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if f.readTo == 0 || node.Pos() >= f.readTo {
			f.block(node, in)
		}
		in.opensEntry = false
	}
}

func (f *flattener) block(node ast.Node, in nesting) {
	switch node := node.(type) {
	case *ast.Heading:
		f.heading(node, in)
	case *ast.Paragraph, *ast.TextBlock:
		f.paragraph(f.inlineLines(node), in)
	case *ast.List:
		f.list(node, in)
	case *ast.Blockquote:
		in.quoted++
		in.quote = cmp.Or(in.quote, node.Pos()+1)
		f.blocks(node, in)
	case *tableast.Table:
		f.addTable(f.markdownRows(node), node.Pos()+1, in)
	case *ast.ThematicBreak:
		f.add(line{kind: ruleLine, Line: marker.Line{Number: f.lineAt(node.Pos()), Break: true}}, in)
	case *ast.FencedCodeBlock, *ast.CodeBlock, *ast.HTMLBlock:
		f.opaqueBlock(node, in)
	}
}

func (f *flattener) list(list *ast.List, in nesting) {
	in.depth++
	in.group = list.Pos() + 1
	in.ordered = list.IsOrdered()
	in = f.introduced(in)
	in.opensEntry = true
	for entry := list.FirstChild(); entry != nil; entry = entry.NextSibling() {
		f.blocks(entry, in)
	}
}

// introduced notes the line that a list or a table follows.
func (f *flattener) introduced(in nesting) nesting {
	in.intro = f.lastText()
	in.isBelowHeading = len(f.lines) > 0 && f.lines[len(f.lines)-1].kind == headingLine
	return in
}

func (f *flattener) lastText() string {
	if len(f.lines) == 0 {
		return ""
	}
	return f.lines[len(f.lines)-1].Text
}

// opaqueBlock adds one line for a whole block of code or HTML.
func (f *flattener) opaqueBlock(node ast.Node, in nesting) {
	first := f.lineAt(node.Pos())
	l := line{kind: opaqueLine, lastLine: first, Line: marker.Line{Number: first, Break: true}}
	if lines := node.Lines(); lines.Len() > 0 {
		l.lastLine = f.lineAt(lines.At(lines.Len() - 1).Start)
	}
	block := extract.Lines{First: first, Last: l.lastLine}
	html, isHTML := node.(*ast.HTMLBlock)
	if isHTML && html.HasClosure() {
		block.Last = f.lineAt(html.ClosureLine.Start)
	}
	if f.unfoldIfDeclaring(block, isHTML, in) {
		return
	}
	isDoubtful := f.noteHidden(node, hiddenBlock{first: first, last: l.lastLine})
	if isHTML {
		l.raw = f.rawLine(first)
		f.noteHTMLFigures(f.span(first, l.lastLine), first)
		f.noteComments(f.span(first, block.Last), first)
	}
	isExample := !isHTML || html.HTMLBlockType <= ast.HTMLBlockType2
	switch {
	case isExample && isDoubtful:
		f.file.Doubtful = append(f.file.Doubtful, block)
	case isExample:
		f.file.Examples = append(f.file.Examples, block)
	case f.addHTMLTables(block, in):
		return
	}
	f.add(l, in)
}

func (f *flattener) add(l line, in nesting) {
	l.Indent = in.depth
	l.Bullet = in.opensEntry
	l.Numbered = in.opensEntry && in.ordered
	l.intro = in.intro
	l.isBelowHeading = in.isBelowHeading
	l.quoted = in.quoted
	l.quote = in.quote
	l.group = cmp.Or(l.group, in.group)
	if parts := f.splitAtBrackets(l); parts != nil {
		f.lines = append(f.lines, parts...)
		return
	}
	f.lines = append(f.lines, l)
}

func (f *flattener) paragraph(lines []line, in nesting) {
	for i, l := range lines {
		l.Break = i == 0
		if in.opensEntry {
			l.ticked = strings.HasPrefix(l.raw, "[x] ") || strings.HasPrefix(l.raw, "[X] ")
			l.Text, l.raw = withoutCheckbox(l.Text), withoutCheckbox(l.raw)
		}
		f.add(l, in)
		in.opensEntry = false
	}
}

func withoutCheckbox(text string) string {
	for _, box := range []string{"[ ] ", "[x] ", "[X] "} {
		text = strings.TrimPrefix(text, box)
	}
	return text
}

func (f *flattener) heading(node *ast.Heading, in nesting) {
	lines := f.inlineLines(node)
	first := f.lineAt(node.Pos())
	last := first
	if underlined := !strings.HasPrefix(f.text[node.Pos():], "#"); underlined && len(lines) > 0 {
		last = lines[len(lines)-1].Number + 1
		// "---" typed right below a field or a paragraph was meant as a rule.
		if node.Level == 2 && f.readsAsText(lines) {
			f.paragraph(lines, in)
			f.add(line{kind: ruleLine, Line: marker.Line{Number: last, Break: true}}, nesting{depth: in.depth})
			return
		}
	}
	heading := line{kind: headingLine, level: node.Level, lastLine: last, Line: marker.Line{Number: first, Break: true}}
	for i, l := range lines {
		if i == 0 {
			heading.linked, heading.raw = l.linked, l.raw
			heading.anchors = l.anchors
		}
		heading.Text = strings.TrimSpace(heading.Text + " " + l.Text)
	}
	f.add(heading, in)
}

func (f *flattener) readsAsText(lines []line) bool {
	hasField := slices.ContainsFunc(lines, func(l line) bool { return f.startsKnownField(l.Text) })
	return hasField || (len(lines) > 1 && f.leadingID(lines[0].Text).id == "")
}
