package site

import (
	"html/template"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// section is a section of a report, with its lines as HTML.
type section struct {
	render.Section
	Lead template.HTML
	List []sectionRow
}

type sectionRow struct {
	Head, Status, Redline template.HTML
	Details               []template.HTML
}

// Shown and Folded divide a long list.
func (s section) Shown() []sectionRow  { return s.List[:min(len(s.List), 25)] }
func (s section) Folded() []sectionRow { return s.List[len(s.Shown()):] }

func sectionsOf(sections []render.Section) []section {
	pen := render.Pen{Format: render.HTML, Span: func(s render.Span) string { return string(spanOf(s)) }}
	rowOf := func(row render.Row) sectionRow {
		details := pen.Lines(slices.Concat([]render.Line{row.Note}, row.Details, row.Closing)...)
		return sectionRow{
			Head: template.HTML(pen.Line(row.Head)), Status: template.HTML(pen.Line(row.Status)),
			Redline: redlineOf(row.Redline),
			Details: each(details, func(detail string) template.HTML { return template.HTML(detail) }),
		}
	}
	return each(pen.Shown(sections), func(s render.Section) section {
		return section{s, template.HTML(pen.Line(s.Summary)), each(s.Rows, rowOf)}
	})
}

func spanOf(s render.Span) template.HTML {
	switch s.Kind {
	case render.CodeSpan:
		return "<code>" + escaped(s.Text) + "</code>"
	case render.BadgeSpan:
		return badge(s.Class, s.Text)
	case render.ItemSpan:
		return "<strong>" + escaped(s.Item.Name()) + "</strong> " + escaped(s.Item.Title) + aboutItem(s.Item, s.Verdict)
	default:
		return escaped(s.Text)
	}
}

// aboutItem says what an item is, where it is, and how its tests went.
func aboutItem(it *trace.Item, v report.Verdict) template.HTML {
	return aside(strings.TrimSuffix(render.Kind(it)+" · "+render.PlaceOf(it), " · ")) + verdictBadge(v.Verdict, v.Typed)
}
