package compose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/read/record"
)

// Builder collects the parts of a document. Its zero value is ready.
type Builder struct {
	document record.Document
	// open holds the items that have not ended, the innermost last.
	open   []openItem
	depth  int
	copied limit.Size
	err    error
}

type openItem struct {
	part   int
	blocks []string
}

// Open starts an item, within the one that is open.
func (b *Builder) Open(item *record.Item, line, lastLine int) {
	b.open = append(b.open, openItem{part: len(b.document.Parts)})
	b.document.Parts = append(b.document.Parts, record.Part{Line: line, LastLine: lastLine, Item: item})
}

// Item returns the innermost open item, or nil.
func (b *Builder) Item() *record.Item {
	if len(b.open) == 0 {
		return nil
	}
	return b.document.Parts[b.open[len(b.open)-1].part].Item
}

// Add gives some Markdown to the innermost open item, or else makes prose of it.
func (b *Builder) Add(markdown string, line, lastLine int) {
	if len(b.open) > 0 {
		inner := &b.open[len(b.open)-1]
		inner.blocks = append(inner.blocks, markdown)
		b.extend(lastLine)
	} else if markdown != "" {
		b.document.Parts = append(b.document.Parts, record.Part{Line: line, LastLine: lastLine, Text: markdown})
	}
}

func (b *Builder) extend(lastLine int) {
	part := &b.document.Parts[b.open[len(b.open)-1].part]
	part.LastLine = max(part.LastLine, lastLine)
}

// Close ends the innermost open item.
func (b *Builder) Close() {
	inner := b.open[len(b.open)-1]
	b.open = b.open[:len(b.open)-1]
	part := b.document.Parts[inner.part]
	part.Item.Text = Join(inner.blocks...)
	if len(b.open) > 0 {
		b.extend(part.LastLine)
	}
}

// Heading adds a heading. Within an item it is a line of the item's text.
func (b *Builder) Heading(text string, level, line, lastLine int) {
	if len(b.open) > 0 {
		b.Add(Strong(text), line, lastLine)
		return
	}
	b.document.Parts = append(b.document.Parts, record.Part{Line: line, LastLine: lastLine, Level: level, Text: text})
}

// MentionHeading is Heading for a title that opens with a cross-reference.
func (b *Builder) MentionHeading(text string, level, line, lastLine int) {
	if len(b.open) > 0 {
		b.Add(Text(text).LinkedTo("#").Within("**").Markdown, line, lastLine)
		return
	}
	b.Heading(text, level, line, lastLine)
	b.document.Parts[len(b.document.Parts)-1].IsMention = true
}

// Unseen keeps what a renderer does not show as a comment, so that an edit to it changes the item.
// Outside an item it returns nothing.
func (b *Builder) Unseen(text string) string {
	if text = Squeeze(text); text == "" || len(b.open) == 0 {
		return ""
	}
	return "<!-- " + strings.ReplaceAll(text, "->", "-&gt;") + " -->"
}

// Fault notes something that was not understood.
func (b *Builder) Fault(line int, cause, fix string) {
	b.document.Faults = append(b.document.Faults, record.Fault{Line: line, Cause: cause, Fix: fix})
}

// Document ends every item, and returns all in the order of the file.
func (b *Builder) Document() (*record.Document, error) {
	if b.err != nil {
		return nil, b.err
	}
	for len(b.open) > 0 {
		b.Close()
	}
	slices.SortStableFunc(b.document.Parts, func(x, y record.Part) int { return cmp.Compare(x.Line, y.Line) })
	slices.SortStableFunc(b.document.Faults, func(x, y record.Fault) int { return cmp.Compare(x.Line, y.Line) })
	b.document.Faults = slices.Compact(b.document.Faults)
	return &b.document, nil
}
