package site

import (
	"html/template"
	"strings"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/site/internal/prose"
	"github.com/tracemark/tracemark/trace"
)

// itemPage shows one document item: what it says, and its place in the trace.
type itemPage struct {
	Name, Title, Kind, Badges template.HTML
	// Place leads to the item in its document, and Hosted to the hosted source.
	Place  template.HTML
	Hosted string
	Text   template.HTML
	// Fields holds those that Text does not show.
	Fields  some[field]
	Control *control
	Trace   itemTrace
	History *history
}

type field struct{ Name, Value template.HTML }

// itemTextBytes leaves room in a page for the lists below the text.
const itemTextBytes = 200_000

func (b *builder) itemPages() []step {
	var steps []step
	for _, it := range b.items {
		if !it.IsCode() {
			steps = append(steps, func() error {
				title := strings.TrimSpace(it.Name() + " " + it.Title)
				return publish(b, page{"item", it.url, "", title}, b.viewFrom(it.url).itemPage(it))
			})
		}
	}
	return steps
}

func (v view) itemPage(it *item) *itemPage {
	p := &itemPage{
		Name: it.name, Title: it.title, Kind: escaped(render.Kind(it.Item)), Badges: badges(it.Row),
		Control: v.controlOf(it), Trace: v.traceOf(it), History: historyOf(it.History, v.describerFor(it.Repo)),
	}
	if it.TitleFromText {
		p.Title = ""
	}
	r := resolver{view: v, repo: it.Repo, self: it}
	text, fields := it.WithoutFieldLines()
	body := prose.Text{Source: text, Limit: itemTextBytes}
	if it.document != nil {
		r.file = it.Path
		p.Hosted = v.hosted(it.Path, it.Line)
		p.Place = anchor(v.href(it.inDocument), escaped(it.Place().String()))
		if strings.Contains(text, "]") {
			body.References = it.document.outline(v.markdown).references
			body.Footnotes = it.document.outline(v.markdown).footnotes
		}
	} else if it.Path != "" {
		p.Place = v.place(it.Place())
	}
	body.Resolver = r
	p.Text, _ = v.markdown.HTML(body)
	p.Fields = fieldsOf(fields, r)
	return p
}

func fieldsOf(fields []trace.Field, r resolver) some[field] {
	const most, longest = 40, 4000
	return firstOf(fields, most, func(f trace.Field) field {
		value := prose.Text{Source: clipTo(longest, f.Value), Resolver: r, Limit: itemTextBytes / most * 4}
		return field{escaped(f.Name), r.markdown.Value(value)}
	})
}
