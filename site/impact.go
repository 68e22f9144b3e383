package site

import (
	"html/template"
	"io"
	"slices"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// impactPage is an impact report as one file that needs no other. Nothing in it is cut but long paths.
type impactPage struct {
	*report.Impact
	Title    string
	Sections []render.Section
	verdicts render.Verdicts
	embedder *embedder
}

// Impact writes an impact report as one self-contained HTML file.
func Impact(w io.Writer, r *report.Impact) error {
	names := firstOf(r.Starts, 3, func(start *trace.Item) string { return clip(start.Name()) })
	sections := htmlPen().Shown(render.ImpactSections(r))
	title := "Impact of " + andMore(names, " and ")
	page := impactPage{r, title, sections, render.VerdictsOf(r.Verdicts), newEmbedder(r.Originals, nil)}
	return writeStandalone(w, "impact", page)
}

func anchorOf(it *trace.Item) string { return address.Anchor(it.Ref().String()) }

// Chain draws what the starts reach.
func (r impactPage) Chain() template.HTML {
	p := newPicture(func(it *trace.Item) (href, class string) {
		if slices.Contains(r.Starts, it) {
			class = "focus"
		} else if r.verdicts[it.Ref()].Verdict == trace.Failed {
			class = string(trace.Failed)
		}
		return "#" + anchorOf(it), class
	})
	starts := each(r.Starts, func(start *trace.Item) trace.Reached { return trace.Reached{Item: start} })
	p.addSide(starts, 0, "#starts")
	p.addSide(r.Downstream, 0, "#downstream")
	for _, reached := range r.Downstream {
		p.join(reached.Via)
		p.join(reached.Also...)
	}
	var m markup
	if p.hasLine() {
		m.picture(p)
	}
	return template.HTML(m.buffer.String())
}

// CardsOf shows items with their text, figures and fields.
func (r impactPage) CardsOf(items []*trace.Item) []embedded {
	return each(items, func(it *trace.Item) embedded {
		card := r.embedder.embed(it)
		card.Head = target(it) + aboutItem(it, r.verdicts)
		return card
	})
}

// Reached shows how each item downstream was reached, with links that lead within the file.
func (r impactPage) Reached() []reachedGroup {
	paths := r.Paths()
	link := func(it *trace.Item) template.HTML { return anchor("#"+anchorOf(it), escaped(it.Name())) }
	verdictOf := func(reached trace.Reached) trace.Verdict { return r.verdicts[reached.Ref()].Verdict }
	return reachedGroups(r.Impact, verdictOf, func(reached trace.Reached) reachedRow {
		path := pathOf(reached, paths, link)
		for _, also := range reached.Also {
			path += "<br>also " + escaped(also.Kind) + " " + link(paths[also.Upstream()].Item) + caveat(also)
		}
		return reachedRow{target(reached.Item), aboutItem(reached.Item, r.verdicts), path}
	})
}

// target is where the links to an item lead.
func target(it *trace.Item) template.HTML {
	return `<strong id="` + template.HTML(anchorOf(it)) + `">` + escaped(it.Name()) + "</strong> " + escaped(it.Title)
}
