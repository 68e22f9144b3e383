package site

import (
	"html/template"
	"strings"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/site/internal/prose"
	"github.com/tracemark/tracemark/trace"
)

type field struct{ Name, Value template.HTML }

// itemTextBytes leaves room in a page for the lists below the text.
const itemTextBytes = 200_000

func (b *builder) itemPages() []step {
	var steps []step
	for position, url := range b.urls {
		if url != "" && b.wants(url) {
			steps = append(steps, stepFor(url, func() error {
				it := b.at(position)
				p := page{url: url, title: strings.TrimSpace(it.Name() + " " + it.Title)}
				return b.write(p, "", func(m *markup) { b.viewFrom(url).writeItem(m, it) })
			}))
		}
	}
	return steps
}

// writeItem shows one document item: what it says, and its place in the trace.
func (v view) writeItem(m *markup, it *item) {
	m.add("<h1><code>", it.name, "</code> ")
	if !it.TitleFromText {
		m.add(it.title)
	}
	m.add("</h1>\n", `<p class="about">`, it.badges, " ", escaped(render.Kind(it.Item)))
	d := v.documentOf(it)
	if d != nil {
		m.add(" · ", anchor(v.href(d.addressOf(it)), escaped(it.Place().String())))
		v.writeHosted(m, "hosted", it.Path, it.Line)
	} else if it.Path != "" {
		m.add(" · ", v.place(it.Place()))
	}
	m.add("</p>\n")
	v.writeCard(m, it, d)
	v.writeTraceAndControl(m, it)
	history := historyOf(v.Histories[it.Item], v.describerFor(it.Repo))
	if history != nil {
		m.add(`<h2 id="history">History</h2>`, "\n")
		execute(v.builder, m, "stages", history)
	}
}

// writeCard shows an item's text, and the fields that the text does not. d is nil unless it is declared in one here.
func (v view) writeCard(m *markup, it *item, d *document) {
	r := resolver{view: v, repo: it.Repo, self: it}
	source, fields := it.WithoutFieldLines()
	body := prose.Text{Source: source, Limit: itemTextBytes}
	if d != nil {
		r.file = it.Path
		if strings.Contains(source, "]") {
			body.References = d.outline(v.markdown).references
			body.Footnotes = d.outline(v.markdown).footnotes
		}
	}
	body.Resolver = r
	text, _ := v.markdown.HTML(body)
	if text == "" && len(fields) == 0 {
		return
	}
	m.add(`<div class="card">`, "\n", `<div class="prose">`, text, "</div>\n")
	m.fields(fieldsOf(fields, r))
	m.add("</div>\n")
}

func fieldsOf(fields []trace.Field, r resolver) some[field] {
	const most, longest = 40, 4000
	return firstOf(fields, most, func(f trace.Field) field {
		value := prose.Text{Source: clipTo(longest, f.Value), Resolver: r, Limit: itemTextBytes / most * 4}
		return field{escaped(f.Name), r.markdown.Value(value)}
	})
}
