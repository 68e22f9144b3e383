package markdown

import (
	"strings"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

var frontMatterText = lazy.Regexp(`^--- *\n(?s:.*?)\n(?:---|\.\.\.) *\n`)

// Pieces cuts a document, without parsing it, before each heading of an outermost item and around each row
// of a table outside items. A document with a part that bears on the rest stays whole.
func (e *Extractor) Pieces(text string) []extract.Piece {
	front := frontMatterText().FindString(text)
	// Link definitions and OpenFastTrace's switches reach across headings, and front matter may declare an item.
	if strings.Contains(text, "]:") || strings.Contains(text, "oft:") || e.ids.First(front) != "" {
		return []extract.Piece{{Body: text}}
	}
	c := &cutter{ids: e.ids, whole: text[len(front):]}
	at := 0
	for written := range strings.Lines(c.whole) {
		c.take(written, at)
		at += len(written)
	}
	c.cut(at, "")
	if front != "" && c.headed == 1 {
		// The front matter belongs to that one item.
		return []extract.Piece{{Body: text}}
	}
	return c.pieces
}

// cutter is a document while it is being cut.
type cutter struct {
	ids ident.Set
	// whole is the document after its front matter.
	whole  string
	pieces []extract.Piece
	// start is the offset of the open piece, and head is that of its table, or "".
	start int
	head  string
	// index is the heading of the open contents list or matrix, or "", and indexLevel is its level.
	index      string
	indexLevel int
	// previous is the line before.
	previous string
	// level is that of the heading of the open item, or 0.
	level int
	// headed counts the outermost items that have a heading.
	headed int
	// closer ends the open fence or comment, or is "".
	closer string
}

func (c *cutter) cut(at int, nextHead string) {
	if at > c.start {
		c.pieces = append(c.pieces, extract.Piece{Head: c.index + c.head, Body: c.whole[c.start:at]})
	}
	c.start = at
	c.head = nextHead
}

func (c *cutter) take(written string, at int) {
	text := strings.TrimLeft(written, " ")
	switch {
	case c.closer != "":
		if strings.HasPrefix(text, c.closer) || (c.closer == "-->" && strings.Contains(text, c.closer)) {
			c.closer = ""
		}
	case c.head != "" && strings.HasPrefix(written, "|"):
		// A row without a first cell carries on the one above.
		if !strings.HasPrefix(strings.TrimLeft(written[1:], " "), "|") {
			c.cut(at, c.head)
		}
	case strings.HasPrefix(written, "#"):
		c.takeHeading(written, at)
	case strings.HasPrefix(text, "```"), strings.HasPrefix(text, "~~~"):
		c.closer = text[:len(text)-len(strings.TrimLeft(text, text[:1]))]
	case strings.HasPrefix(text, "<!--") && !strings.Contains(text, "-->"):
		c.closer = "-->"
	case c.level == 0 && c.isTableOfIDs(written, at):
		c.cut(at+len(written), c.whole[at-len(c.previous):at+len(written)])
	case c.head != "" && strings.TrimSpace(text) == "":
		c.cut(at, "")
	}
	c.previous = written
}

func (c *cutter) takeHeading(written string, at int) {
	title := strings.TrimLeft(written, "#")
	level := len(written) - len(title)
	if !strings.HasPrefix(title, " ") || (c.level > 0 && level > c.level) {
		return
	}
	c.cut(at, "")
	c.level = 0
	if level <= c.indexLevel {
		c.index = ""
		c.indexLevel = 0
	}
	if c.ids.First(title) != "" {
		c.level = level
		c.headed++
	} else if c.index == "" && indexTitle().MatchString(title) {
		c.index = strings.TrimSuffix(written, "\n") + "\n"
		c.indexLevel = level
	}
}

// isTableOfIDs reports whether a line is the rule below a table's head, and the first row holds an ID.
func (c *cutter) isTableOfIDs(written string, at int) bool {
	if !strings.HasPrefix(written, "|") || !strings.HasPrefix(c.previous, "|") || strings.Trim(written, "|-: \n") != "" {
		return false
	}
	firstRow, _, _ := strings.Cut(c.whole[at+len(written):], "\n")
	return c.ids.First(firstRow) != ""
}
