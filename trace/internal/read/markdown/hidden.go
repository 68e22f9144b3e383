package markdown

import (
	"errors"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
)

// This file finds what a block of code or HTML hides by accident.

// hiddenBlock is a block whose content is not read as Markdown, though its author may not have meant that.
type hiddenBlock struct {
	first, last int
	kind        blockKind
}

type blockKind int

const (
	// closedFence is in doubt only when a later fence is left over, since fences pair up in order.
	closedFence blockKind = iota
	openFence
	openHTML
	runOnHTML
	indented
)

// explain words the finding. Indenting is only a gap, since it is also a proper way to write an example.
func (k blockKind) explain() (code codes.Code, cause finding.Text, fix string) {
	switch k {
	case openHTML:
		return codes.UnclosedBlock, finding.KeyOpenHTML.Say("this HTML comment or element is not closed"),
			"close it where it should end"
	case runOnHTML:
		return codes.UnclosedBlock, finding.KeyRunOnHTML.Say("this HTML runs on to the next blank line"),
			"put a blank line after the HTML"
	case indented:
		return codes.IndentedBlock, finding.KeyIndented.Say("this is indented so far that it is a block of code"),
			"indent it less, or put it in a fence if it is an example"
	default:
		return codes.UnclosedBlock, finding.KeyOpenFence.Say("this code fence is not closed"),
			"close the fence where the code ends"
	}
}

var fence = lazy.Regexp("^[\\s>*+-]*(`{3,}|~{3,})(.*)")

// noteHidden reports whether a block may have been opened by accident.
func (f *flattener) noteHidden(node ast.Node, block hiddenBlock) (isDoubtful bool) {
	switch node := node.(type) {
	case *ast.FencedCodeBlock:
		if !f.fenceIsClosed(block) {
			block.kind = openFence
		}
	case *ast.HTMLBlock:
		// The first five types of HTML block, comments and <pre> among them, run to a closing sign.
		switch {
		case node.HTMLBlockType > ast.HTMLBlockType5:
			block.kind = runOnHTML
		case f.htmlIsClosed(node, block):
			return false
		default:
			block.kind = openHTML
		}
	default:
		block.kind = indented
		if f.introducesExample() {
			// Indenting may have made code of bracketed items, as in a quoted standard.
			for number := block.first; number <= block.last; number++ {
				f.noteBrackets(f.rawLine(number), number)
			}
			return false
		}
	}
	f.hidden = append(f.hidden, block)
	return block.kind != closedFence
}

// introducesExample reports whether the last line announces a block, other than as the value of a link.
func (f *flattener) introducesExample() bool {
	text := f.lastText()
	key, _, _ := marker.CutField(text)
	isProse := len(f.lines) > 0 && f.lines[len(f.lines)-1].kind == textLine
	announces := strings.HasSuffix(text, ":") || strings.Contains(strings.ToLower(text), "example")
	return isProse && announces && !f.vocabulary.IsLink(key)
}

// fenceIsClosed is also false for a fence that was closed by the end of a later block of code.
func (f *flattener) fenceIsClosed(block hiddenBlock) bool {
	opening := fence().FindStringSubmatch(f.rawLine(block.first))
	if opening == nil {
		return true
	}
	for number := block.first + 1; number <= block.last; number++ {
		if strings.HasPrefix(f.rawLine(number), opening[1]) {
			return false
		}
	}
	return fence().MatchString(f.rawLine(block.last + 1))
}

var htmlCloser = lazy.Regexp(`(?i)</(pre|script|style|textarea)>|\?>|\]\]>|^\s*<![a-z].*>`)

// htmlIsClosed is also false for a comment that was closed by the end of a later one.
func (f *flattener) htmlIsClosed(node *ast.HTMLBlock, block hiddenBlock) bool {
	if node.HasClosure() {
		block.last = f.lineAt(node.ClosureLine.Start)
	}
	text := f.span(block.first, block.last)
	if node.HTMLBlockType != ast.HTMLBlockType2 {
		return node.HasClosure() || htmlCloser().MatchString(text)
	}
	inside, _, closed := strings.Cut(text, "-->")
	return closed && strings.Count(inside, "<!--") <= 1
}

// checkHiddenBlocks reads the document again without the signs that make such
// blocks, and reports those in which that finds something.
//
// Implements: DSN-SLIPS
func (d *document) checkHiddenBlocks() {
	blocks := d.doubtfulBlocks()
	if len(blocks) == 0 || d.config.IsSurvey {
		return
	}
	text, numbers := d.uncoveredText(blocks)
	uncovered := d.parse(d.file.Path, text)
	if past, isPast := errors.AsType[*limit.Error](uncovered.limitErr); isPast {
		d.limitErr = past
		if past.Line > 0 {
			past.Line = numbers[past.Line-1]
		}
		return
	}
	uncovered.readSections()
	isRead := map[int]bool{}
	for _, f := range d.itemsAndLinks(nil) {
		isRead[f.line] = true
	}
	lost := slices.DeleteFunc(uncovered.itemsAndLinks(numbers), func(f itemOrLink) bool { return isRead[f.line] })
	for i, block := range blocks {
		// A block that holds the head of a list or a table also hides the lines below it.
		const below = 3
		at, _ := slices.BinarySearchFunc(lost, block.first, func(f itemOrLink, line int) int { return f.line - line })
		if at < len(lost) && lost[at].line <= block.last+below &&
			(i+1 == len(blocks) || lost[at].line < blocks[i+1].first) {
			code, cause, fix := block.kind.explain()
			d.report(code, block.first, lost[at].what,
				finding.KeyHides.Say("%s, and hides %s on line %d", cause, lost[at].what, lost[at].line), fix)
		}
	}
}

func (d *document) doubtfulBlocks() []hiddenBlock {
	leftOver := ""
	if last := len(d.hidden) - 1; last >= 0 && d.hidden[last].kind == openFence {
		leftOver = d.rawLine(d.hidden[last].first)
	}
	isRead := d.traced || d.isPlan
	return slices.DeleteFunc(d.hidden, func(block hiddenBlock) bool {
		return (block.kind == closedFence && d.rawLine(block.last+1) != leftOver) ||
			(block.kind == indented && !isRead)
	})
}

// uncoveredText returns the text less the signs of some blocks, and for each of its lines the number that it had.
func (d *document) uncoveredText(blocks []hiddenBlock) (text string, numbers []int) {
	var kept strings.Builder
	for number := 1; number <= d.lineCount(); number++ {
		if len(blocks) > 1 && number == blocks[1].first {
			blocks = blocks[1:]
		}
		line, isKept := d.rawLine(number), true
		if blocks[0].first <= number && number <= blocks[0].last+1 {
			line, isKept = blocks[0].uncover(line, number)
		}
		if isKept {
			kept.WriteString(line + "\n")
			numbers = append(numbers, number)
		}
	}
	return kept.String(), append(numbers, d.lineCount())
}

// uncover takes the block's signs from one of its lines, or from the line that closes it.
func (b hiddenBlock) uncover(line string, number int) (uncovered string, isKept bool) {
	trimmed := strings.TrimSpace(line)
	switch {
	case b.kind <= openFence:
		return line, !fence().MatchString(line)
	case number > b.last:
		return line, true
	case b.kind == indented:
		return trimmed, true
	case number == b.first && strings.HasPrefix(trimmed, "<!--"):
		return strings.TrimPrefix(strings.Replace(line, "<!--", "", 1), " "), trimmed != "<!--"
	}
	return line, !strings.HasPrefix(trimmed, "<")
}

// itemOrLink is an item or a link that a document holds, worded for a message.
type itemOrLink struct {
	what string
	line int
}

// itemsAndLinks returns what the document holds in the order of its lines, which are renumbered unless numbers is nil.
func (d *document) itemsAndLinks(numbers []int) []itemOrLink {
	var itemsAndLinks []itemOrLink
	add := func(what string, line int) {
		if numbers != nil {
			line = numbers[line-1]
		}
		itemsAndLinks = append(itemsAndLinks, itemOrLink{what, line})
	}
	for _, declaration := range d.file.Declarations {
		if declaration.Form != extract.Code && !declaration.Tentative {
			add(declaration.Item.ID, declaration.Item.Line)
		}
		for _, citation := range declaration.Citations {
			add("a link to "+citation.String(), citation.Line)
		}
	}
	for _, loose := range d.file.Loose {
		add("a link to "+loose.String(), loose.Line)
	}
	slices.SortStableFunc(itemsAndLinks, func(a, b itemOrLink) int { return a.line - b.line })
	return itemsAndLinks
}
