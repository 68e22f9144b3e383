package reqif

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/internal/read/compose"
	"github.com/tracemark/tracemark/trace/internal/read/record"
)

const hardBreak = "  \n"

// mark is the Markdown around emphasis, struck text, code or a link.
type mark struct{ start, end string }

const (
	bold   = "**"
	italic = "*"
	struck = "~~"
	code   = "`"
)

func styleOf(n *node) string {
	return strings.ToLower(strings.ReplaceAll(n.attribute("style"), " ", ""))
}

func strikes(n *node) bool {
	return isOneOf(n.name, "del", "s", "strike") || strings.Contains(styleOf(n), "line-through")
}

func isStruck(marks []mark) bool { return slices.Contains(marks, mark{struck, struck}) }

// withMarksOf returns the marks that hold inside an element. Markdown has no underline, so that is emphasis.
func withMarksOf(n *node, marks []mark) []mark {
	if n.name == "" {
		return marks
	}
	add := func(m mark) {
		if !slices.Contains(marks, m) {
			marks = append(slices.Clip(marks), m)
		}
	}
	style := styleOf(n)
	if isOneOf(n.name, "b", "strong") || strings.Contains(style, "font-weight:bold") {
		add(mark{bold, bold})
	}
	if isOneOf(n.name, "i", "em", "cite", "dfn", "var", "u", "ins") ||
		strings.Contains(style, "italic") || strings.Contains(style, "underline") {
		add(mark{italic, italic})
	}
	if strikes(n) {
		add(mark{struck, struck})
	}
	if isOneOf(n.name, "code", "tt", "kbd", "samp") {
		add(mark{code, code})
	}
	if address := n.attribute("href"); address != "" {
		add(mark{"[", "](" + destination(address) + ")"})
	}
	return marks
}

// signsAround keeps 10³ apart from 103.
func signsAround(name string) (before, after string) {
	switch name {
	case "sup":
		return "^(", ")"
	case "sub":
		return "_(", ")"
	case "q":
		return "“", "”"
	}
	return "", ""
}

// destination escapes what would end an address in Markdown.
func destination(address string) string {
	var escaped strings.Builder
	for _, c := range []byte(strings.TrimSpace(address)) {
		if c <= ' ' || strings.IndexByte("()<>\\|`", c) >= 0 {
			fmt.Fprintf(&escaped, "%%%02X", c)
		} else {
			escaped.WriteByte(c)
		}
	}
	return escaped.String()
}

// addEmbedded shows an image. For any other file it shows what the element holds in its place, often a picture of it.
func (f *flow) addEmbedded(n *node, marks []mark) {
	file := f.attachments.embed(n)
	label := record.Escape(cmp.Or(oneLine(n.attribute("type")), "file"))
	switch {
	case file.isImage:
		inside := plainText(&node{children: n.children}, f.attachments)
		f.budget.spend(len(inside))
		alt := record.Escape(oneLine(n.attribute("alt") + " " + inside))
		f.paragraph.addMarkup("!["+alt+"]("+destination(file.address)+")", marks)
		return
	case file.isPacked:
		f.paragraph.addMarkup("(attached "+label+" "+file.address+")", marks)
	case file.address != "":
		f.paragraph.addMarkup("[attached "+label+"]("+destination(file.address)+")", marks)
	}
	f.paragraph.addText(" ", marks)
	f.addChildren(n, marks)
}

// paragraph writes text with marks. How the XHTML cuts a text into elements and lines makes no difference.
type paragraph struct {
	out []byte
	// open holds the marks that have started in out and not ended.
	open []mark
	// gap is the space or the line break that is due before any more text.
	gap string
	// run is the text that waits to be written, and runMarks its marks.
	run      []byte
	runMarks []mark
}

func (p *paragraph) addText(text string, marks []mark) {
	if text == "" {
		return
	}
	if !slices.Equal(marks, p.runMarks) {
		p.writeRun()
		p.runMarks = marks
	}
	p.run = append(p.run, text...)
}

func (p *paragraph) addMarkup(markup string, marks []mark) {
	p.writeRun()
	p.write(markup, marks)
}

func (p *paragraph) breakLine() {
	p.writeRun()
	p.gap = hardBreak
}

// end returns the paragraph, and starts another.
func (p *paragraph) end() string {
	p.writeRun()
	p.endMarks(0)
	text := string(p.out)
	*p = paragraph{}
	return text
}

func (p *paragraph) writeRun() {
	run := string(p.run)
	p.run = p.run[:0]
	if strings.TrimLeftFunc(run, unicode.IsSpace) != run {
		p.gap = cmp.Or(p.gap, " ")
	}
	words := oneLine(run)
	switch {
	case words == "":
		return
	case !slices.Contains(p.runMarks, mark{code, code}):
		p.write(record.Escape(words), p.runMarks)
	case strings.Contains(words, code):
		fence := compose.BackticksAround(words, 1)
		p.write(fence+" "+words+" "+fence, p.runMarks)
	default:
		p.write(code+words+code, p.runMarks)
	}
	if strings.TrimRightFunc(run, unicode.IsSpace) != run {
		p.gap = " "
	}
}

// write puts the gap outside the marks that end or start here, since Markdown wants no space inside them.
func (p *paragraph) write(markup string, marks []mark) {
	// Code is no mark around other markup: each run has its own backticks.
	marks = slices.DeleteFunc(slices.Clone(marks), func(m mark) bool { return m.start == code })
	kept := 0
	for kept < len(p.open) && slices.Contains(marks, p.open[kept]) {
		kept++
	}
	p.endMarks(kept)
	if len(p.out) > 0 {
		p.out = append(p.out, p.gap...)
	}
	p.gap = ""
	for _, m := range marks {
		if !slices.Contains(p.open, m) {
			p.out = append(p.out, m.start...)
			p.open = append(p.open, m)
		}
	}
	p.out = append(p.out, markup...)
}

func (p *paragraph) endMarks(kept int) {
	for _, m := range slices.Backward(p.open[kept:]) {
		p.out = append(p.out, m.end...)
	}
	p.open = p.open[:kept]
}
