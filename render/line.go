package render

import (
	"fmt"

	"github.com/tracemark/tracemark/trace"
)

// Format is one of the formats that print sections, or several of them joined with |.
type Format uint8

// The formats.
const (
	Text Format = 1 << iota
	Markdown
	HTML
)

// Span is a piece of a line, as it was read. Each format's printer escapes it.
type Span struct {
	Kind SpanKind
	Text string
	// Class gives a badge its colour and its sign in HTML.
	Class string
	// Item and Verdicts are set in an ItemSpan alone.
	Item     *trace.Item
	Verdicts Verdicts
}

// SpanKind says what a span holds.
type SpanKind uint8

// The kinds of span.
const (
	PlainSpan SpanKind = iota
	// CodeSpan is a path, an ID or a command.
	CodeSpan
	// BadgeSpan is a state in a word or two.
	BadgeSpan
	// ItemSpan is an item's name with its title, kind, place and verdict.
	ItemSpan
)

func plain[S ~string](text S) Span { return Span{Kind: PlainSpan, Text: string(text)} }

func code(text string) Span { return Span{Kind: CodeSpan, Text: text} }

func badge[S ~string](class string, text S) Span {
	return Span{Kind: BadgeSpan, Class: class, Text: string(text)}
}

// pattern is tracemark's own wording, with a %s for each span, or a %[2]s where it takes only some of them.
// It is not escaped. It has a type of its own so that scanned text does not compile in its place.
type pattern string

// Line is spans in a pattern. A format that has no pattern leaves the line out.
type Line struct {
	text, markdown, html pattern
	spans                []Span
}

// line is worded alike in every format. Its methods state any difference.
func line(p pattern, spans ...Span) Line { return Line{p, p, p, spans} }

// say is a line of plain text.
func say(text string) Line { return line("%s", plain(text)) }

func (l Line) inMarkdown(p pattern) Line { return Line{l.text, p, l.html, l.spans} }

func (l Line) inHTML(p pattern) Line { return Line{l.text, l.markdown, p, l.spans} }

// only leaves the line out of the other formats.
func (l Line) only(formats Format) Line {
	return Line{l.pattern(formats & Text), l.pattern(formats & Markdown), l.pattern(formats & HTML), l.spans}
}

func (l Line) pattern(format Format) pattern {
	switch format {
	case Text:
		return l.text
	case Markdown:
		return l.markdown
	case HTML:
		return l.html
	}
	return ""
}

// Pen turns lines into one format.
type Pen struct {
	Format Format
	// Span marks a span up and escapes it.
	Span func(Span) string
}

// Line returns "" for a line that the format leaves out.
func (p Pen) Line(l Line) string {
	switch l.pattern(p.Format) {
	case "":
		return ""
	case "%s":
		return p.Span(l.spans[0])
	}
	return fmt.Sprintf(string(l.pattern(p.Format)), each(l.spans, func(s Span) any { return p.Span(s) })...)
}

// Lines returns those that the format shows.
func (p Pen) Lines(lines ...Line) []string {
	var shown []string
	for _, l := range lines {
		if p.shows(l) {
			shown = append(shown, p.Line(l))
		}
	}
	return shown
}

func (p Pen) shows(l Line) bool { return l.pattern(p.Format) != "" }
