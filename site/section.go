package site

import (
	"html/template"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace"
)

// This file prints the lines of a report's sections, which the templates lay out.

func htmlPen() render.Pen {
	return render.Pen{Format: render.HTML, Span: func(s render.Span) string { return string(spanOf(s)) }}
}

func lineOf(l render.Line) template.HTML { return template.HTML(htmlPen().Line(l)) }

// detailsOf gives a row's note a line of its own, and cuts nothing.
func detailsOf(row render.Row) []template.HTML {
	lines := htmlPen().Lines(slices.Concat([]render.Line{row.Note}, row.Details, row.Closing)...)
	return each(lines, func(line string) template.HTML { return template.HTML(line) })
}

func spanOf(s render.Span) template.HTML {
	switch s.Kind {
	case render.CodeSpan:
		return "<code>" + escaped(s.Text) + "</code>"
	case render.BadgeSpan:
		return badge(s.Class, s.Text)
	case render.ItemSpan:
		it := s.Item
		return "<strong>" + escaped(it.Name()) + "</strong> " + escaped(it.Title) + aboutItem(it, s.Verdicts)
	default:
		return escaped(s.Text)
	}
}

// aboutItem says what an item is, where it is, and how its tests went.
func aboutItem(it *trace.Item, verdicts render.Verdicts) template.HTML {
	v := verdicts[it.Ref()]
	about := strings.TrimSuffix(render.Kind(it)+" · "+render.PlaceOf(it), " · ")
	return aside(about) + verdictBadge(v.Verdict, v.Typed)
}
