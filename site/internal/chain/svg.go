package chain

import (
	"bytes"
	"html"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// WriteSVG draws at least one node. It may shrink by a quarter to fit, and scrolls beyond that.
func WriteSVG(to *bytes.Buffer, nodes []Node, edges []Edge) {
	const margin = 2
	l, out := arrange(nodes, edges), drawing{to}
	width, height := l.width+2*margin, l.height+2*margin
	out.put(`<svg viewBox="-# -# # #" width="#" style="min-width:#px">`, margin, margin, width, height, width, width*3/4)
	for _, class := range []string{"faint", "", "assumed"} {
		out.edges(l.strokes, class)
	}
	for _, column := range l.columns {
		for _, s := range column {
			if s.node != nil {
				out.box(s)
			}
		}
	}
	out.put("</svg>")
}

type drawing struct{ buffer *bytes.Buffer }

// put writes markup with a number in place of each "#". A large site draws millions of them, too many for fmt.
func (d drawing) put(markup string, numbers ...int) {
	for _, n := range numbers {
		var before string
		before, markup, _ = strings.Cut(markup, "#")
		d.buffer.Write(strconv.AppendInt(append(d.buffer.AvailableBuffer(), before...), int64(n), 10))
	}
	d.buffer.WriteString(markup)
}

// text writes a text between two pieces of markup.
func (d drawing) text(before, text, after string) {
	d.buffer.WriteString(before)
	d.buffer.WriteString(html.EscapeString(text))
	d.buffer.WriteString(after)
}

func (s stroke) class() string {
	switch {
	case s.dashed:
		return "assumed"
	case (s.from.node != nil && s.from.node.Folded) || (s.to.node != nil && s.to.node.Folded):
		return "faint"
	}
	return ""
}

func (d drawing) class(class string) {
	if class != "" {
		d.text(` class="`, class, `"`)
	}
}

// edges draws all those of one class as one path.
func (d drawing) edges(strokes []stroke, class string) {
	if !slices.ContainsFunc(strokes, func(s stroke) bool { return s.class() == class }) {
		return
	}
	d.put("<path")
	d.class(class)
	d.put(` d="`)
	for _, s := range strokes {
		if s.class() != class {
			continue
		}
		drop := s.to.middle() - s.from.middle()
		d.put("M# #c# 0 # # # #", s.from.x+s.from.width, s.from.middle(), columnGap/2, columnGap/2, drop, columnGap, drop)
		if s.to.node == nil {
			d.put("h#", s.to.width)
		}
	}
	d.put(`"/>`)
}

func (d drawing) box(s *slot) {
	n, chars := s.node, (s.width-2*padding)*10/charWidth
	d.text("\n"+`<a href="`, n.Href, `"`)
	d.class(n.Class)
	d.put(">")
	name := fit(n.Name, chars)
	if name != n.Name {
		d.text("<title>", n.Name+" · "+n.Detail, "</title>")
	}
	d.put(`<rect x="#" y="#" width="#" height="#"/>`, s.x, s.y, s.width, boxHeight)
	d.put(`<text x="#" y="#"`, s.x+padding, s.y+19)
	d.text(">", name, "")
	d.put(`<tspan x="#" dy="17"`, s.x+padding)
	d.text(">", fit(n.Detail, chars*11/10), "</tspan></text></a>")
}

// fit cuts text to a number of columns, of which an East Asian character takes two.
func fit(text string, columns int) string {
	lastFit := 0
	for i, r := range text {
		if columns > 0 {
			lastFit = i
		}
		if columns--; r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul) {
			columns--
		}
		if columns < 0 {
			return strings.TrimRight(text[:lastFit], " ") + "…"
		}
	}
	return text
}
