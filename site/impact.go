package site

import (
	"html/template"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/site/internal/prose"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// impactPage is an impact report as one file that needs no other. Nothing in it is cut but long paths.
type impactPage struct {
	*report.Impact
	inlineAssets
	Title             string
	Chain             template.HTML
	Started           []startCard
	Reached           []reachedGroup
	Ancestors, Rooted []template.HTML
}

func (impactPage) template() string { return "impact" }

type startCard struct{ Item, Text template.HTML }

// Impact writes an impact report as one self-contained HTML file.
func Impact(w io.Writer, r *report.Impact) error {
	pages, inline, err := loadStandalone()
	if err != nil {
		return err
	}
	v := newImpactView(r.Verdicts, r.Paths())
	markdown := prose.NewConverter()
	return pages.writeStandalone(w, &impactPage{
		Impact: r, Title: impactTitle(r), inlineAssets: inline, Chain: impactChain(r),
		Started: each(r.Starts, func(start *trace.Item) startCard {
			text, _ := markdown.HTML(prose.Text{Source: start.Text, Limit: itemTextBytes})
			return startCard{v.target(start) + v.about(start), text}
		}),
		Reached: each(r.Groups(), func(group []trace.Reached) reachedGroup {
			return reachedGroup{heading(group[0].Label), each(group, v.row)}
		}),
		Ancestors: each(r.Upstream, v.listed), Rooted: each(r.Origins, v.listed),
	})
}

func impactTitle(r *report.Impact) string {
	names := firstOf(r.Starts, 3, func(start *trace.Item) string { return clip(start.Name()) })
	if names.More > 0 {
		return "Impact of " + strings.Join(names.Rows, ", ") + " and " + number(names.More) + " more"
	}
	return "Impact of " + strings.Join(names.Rows, ", ")
}

func anchorOf(it *trace.Item) string { return address.Anchor(it.Ref().String()) }

func impactChain(r *report.Impact) template.HTML {
	p := newPicture(func(it *trace.Item) (href, class string) {
		if slices.Contains(r.Starts, it) {
			class = "focus"
		}
		return "#" + anchorOf(it), class
	})
	p.addSide(each(r.Starts, func(start *trace.Item) trace.Reached { return trace.Reached{Item: start} }), 0, "#starts")
	p.addSide(r.Downstream, 0, "#downstream")
	for _, reached := range r.Downstream {
		p.join(reached.Via)
		p.join(reached.Also...)
	}
	return p.svg()
}

// impactView makes the fragments of an impact report, whose links lead within the file.
type impactView struct {
	verdicts map[trace.Ref]report.Verdict
	paths    report.Paths
}

func newImpactView(verdicts []report.Verdict, paths report.Paths) impactView {
	v := impactView{verdicts: map[trace.Ref]report.Verdict{}, paths: paths}
	for _, verdict := range verdicts {
		v.verdicts[verdict.Ref()] = verdict
	}
	return v
}

func (impactView) link(it *trace.Item) template.HTML {
	return anchor("#"+anchorOf(it), escaped(it.Name()))
}

// target is where the links to an item lead.
func (impactView) target(it *trace.Item) template.HTML {
	return `<strong id="` + template.HTML(anchorOf(it)) + `">` + escaped(it.Name()) + "</strong> " + escaped(it.Title)
}

func (v impactView) listed(it *trace.Item) template.HTML {
	return "<strong>" + escaped(it.Name()) + "</strong> " + escaped(it.Title) + v.about(it)
}

// about says what an item is, where it is, and how its tests went.
func (v impactView) about(it *trace.Item) template.HTML {
	text := render.Kind(it)
	if !it.IsCode() && it.Path != "" {
		text += " · " + it.Path + ":" + strconv.Itoa(it.Line)
	}
	if verdict, judged := v.verdicts[it.Ref()]; judged {
		return aside(text) + " " + verdictBadge(string(verdict.Verdict), verdict.Typed)
	}
	return aside(text)
}

func (v impactView) row(reached trace.Reached) reachedRow {
	row := reachedRow{v.target(reached.Item), v.about(reached.Item), pathOf(reached, v.paths, v.link)}
	for _, link := range reached.Also {
		row.Path += "<br>also " + escaped(link.Kind) + " " + v.link(v.paths[link.Upstream()].Item) + aside(caveat(link))
	}
	return row
}
