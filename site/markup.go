package site

import (
	"bytes"
	"cmp"
	"html/template"
	"strconv"
	"sync"

	"github.com/tracemark/tracemark/trace/report"
)

// markup is HTML while it is being written. A template is many times slower,
// so what a site repeats for each item is set here instead.
type markup struct {
	buffer bytes.Buffer
	// err is the first failure of a template.
	err error
}

// markups keeps buffers for the next page. The zero value is ready to use.
type markups struct{ sync.Pool }

// take returns an empty one, which the caller puts back.
func (p *markups) take() *markup {
	m, isKept := p.Get().(*markup)
	if !isKept {
		return &markup{}
	}
	m.buffer.Reset()
	m.err = nil
	return m
}

// add takes no plain string but a constant, so scanned text must be escaped first.
func (m *markup) add(pieces ...template.HTML) {
	for _, piece := range pieces {
		m.buffer.WriteString(string(piece))
	}
}

// execute adds what a template makes of some content.
func execute[Content any](b *builder, m *markup, name string, content Content) {
	m.err = cmp.Or(m.err, b.templates.ExecuteTemplate(&m.buffer, name, content))
}

// forTemplates turns a method of markup into a function that a template can call.
func forTemplates[Content any](spare *markups, write func(*markup, Content)) func(Content) template.HTML {
	return func(content Content) template.HTML {
		m := spare.take()
		defer spare.Put(m)
		write(m, content)
		return template.HTML(m.buffer.String())
	}
}

func (m *markup) list(entries []template.HTML) {
	m.add(`<ul class="list">`, "\n")
	for _, entry := range entries {
		m.add("<li>", entry, "</li>\n")
	}
	m.add("</ul>\n")
}

func (m *markup) some(entries some[template.HTML]) {
	m.list(entries.Rows)
	m.more(entries.More)
}

func (m *markup) more(leftOut int) {
	if leftOut != 0 {
		m.add(`<p class="quiet">And `, escaped(number(leftOut)), " more.</p>\n")
	}
}

func (m *markup) fields(fields some[field]) {
	if len(fields.Rows) == 0 {
		return
	}
	m.add(`<dl class="facts">`, "\n")
	for _, f := range fields.Rows {
		m.add("<dt>", f.Name, "</dt><dd>", f.Value, "</dd>\n")
	}
	m.add("</dl>\n")
	m.more(fields.More)
}

func (m *markup) impactsLine(r *report.Impact) {
	m.add(`<pre class="copy">`, escapedUncut(r.Line()), "</pre>\n")
}

// excerpt sets lines of code with their numbers, and marks those that hold a marker.
func (m *markup) excerpt(lines []report.Line) {
	const most = 500
	if len(lines) == 0 {
		return
	}
	m.add(`<pre class="code" tabindex="0">`)
	for i, line := range lines[:min(len(lines), most)] {
		if i > 0 && line.Number > lines[i-1].Number+1 {
			m.add("<i>⋮</i>\n")
		}
		m.add("<i>", template.HTML(strconv.Itoa(line.Number)), "</i>")
		text := escapedUncut(line.Text)
		if line.Marker {
			m.add("<mark>", text, "</mark>\n")
		} else {
			m.add(text, "\n")
		}
	}
	if len(lines) > most {
		m.add("<i>⋮</i>and ", escaped(count(len(lines)-most, "more line")))
	}
	m.add("</pre>")
}

// row is a table's row without a heading.
func (m *markup) row(cells ...template.HTML) {
	m.add("<tr>")
	m.cells(cells...)
	m.add("</tr>\n")
}

func (m *markup) cells(cells ...template.HTML) {
	for _, cell := range cells {
		m.add("<td>", cell, "</td>")
	}
}

func (m *markup) cellRows(rows [][]template.HTML) {
	for _, cells := range rows {
		m.row(cells...)
	}
}

func (m *markup) reached(groups []reachedGroup) {
	m.add(`<table class="reached">`, "\n")
	for _, group := range groups {
		m.add(`<tr><th colspan="2">`, escapedUncut(group.Heading), "</th><th>Reached by</th></tr>\n")
		for _, r := range group.Rows {
			m.row(r.Item, r.Badges, r.Path)
		}
	}
	m.add("</table>\n")
}

func (m *markup) itemTable(rows []listedRow) {
	if len(rows) == 0 {
		m.add(`<p class="empty">No item.</p>`, "\n")
		return
	}
	m.add(`<table class="rows">`, "\n<thead><tr><th>Item</th><th>Type</th><th>State</th></tr></thead>\n")
	for _, r := range rows {
		m.row(r.Item, r.Kind, r.Badges)
	}
	m.add("</table>\n")
}

func (m *markup) indexRows(rows []indexRow) {
	for _, r := range rows {
		if r.Detail != "" {
			r.Link += "<br><small>" + r.Detail + "</small>"
		}
		m.row(r.Link, r.Contents, r.States)
	}
}

func (m *markup) matrixRows(rows []matrixRow) {
	for _, r := range rows {
		m.add("<tr><th>", r.Item, "</th>")
		m.cells(r.Cells...)
		m.cells(r.State)
		m.add("</tr>\n")
	}
}
