package site

import (
	"html/template"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// This file sets the items and the tests of a release record.

// recordType is the document items of one type.
type recordType struct {
	Anchor, Heading string
	Items           []recordItem
}

type recordItem struct {
	Anchor                     string
	Name, Title, Badges, Place template.HTML
	Card                       embedded
	// Runs holds the results that were typed for it.
	Runs, Upstream, Downstream []template.HTML
	Findings                   []findingRow
	// History is nil unless the item has changed, or its past is not known.
	History *history
}

// codeRow is a test or a component. Anchor is "" for a manual test, which has an entry among the items.
type codeRow struct {
	Anchor         string
	Name, Badges   template.HTML
	Upstream, Runs []template.HTML
}

func (v view) addItems(p *recordPage) {
	for _, ofType := range report.Runs(p.Items, func(it report.RecordItem) string { return it.Type }) {
		first := ofType[0]
		items := each(ofType, func(it report.RecordItem) *item { return v.of(it.Item) })
		title := heading(first.Label)
		p.Counts = append(p.Counts, typeCount{title, len(items), tally(items), verdictTally(items)})
		switch {
		case first.Type == trace.TypeComponent:
			p.Components = append(p.Components, each(items, v.codeRow)...)
		case !first.IsCode():
			anchor := "type-" + address.Anchor(first.Type)
			p.Types = append(p.Types, recordType{anchor, title, each(items, v.recordItem)})
		}
	}
	tests := where(p.Items, func(it report.RecordItem) bool { return it.IsTest })
	order := trace.Verdicts()
	slices.SortStableFunc(tests, func(a, b report.RecordItem) int {
		return slices.Index(order, a.Verdict) - slices.Index(order, b.Verdict)
	})
	p.Tests = each(tests, func(it report.RecordItem) codeRow { return v.codeRow(v.of(it.Item)) })
}

func verdictTally(items []*item) template.HTML {
	names := func(verdict trace.Verdict) string { return string(verdict) }
	verdicts := each(items, func(it *item) string { return names(it.Verdict) })
	return countedBadges(verdicts, each(trace.Verdicts(), names), nil)
}

func (v view) codeRow(it *item) codeRow {
	row := codeRow{Name: v.titled(it), Badges: it.badges, Upstream: v.upstreamOf(it), Runs: runsOf(it)}
	if it.IsCode() {
		row.Anchor, row.Name = entryAnchor(it.Item), it.name
	}
	return row
}

func (v view) recordItem(it *item) recordItem {
	shown := recordItem{
		Anchor: entryAnchor(it.Item), Name: it.name, Title: it.title, Badges: it.badges,
		Card: v.record.embed(it.Item), Runs: runsOf(it),
		Upstream: v.upstreamOf(it), Findings: each(it.Findings, v.findingRow),
		Downstream: each(it.Downstream, func(link *trace.Link) template.HTML {
			from := v.byRef(link.Downstream())
			return v.link(from) + verdictBadge(from.Verdict, from.Typed) + " " + linkWords(link)
		}),
	}
	if it.TitleFromText {
		shown.Title = ""
	}
	if it.Path != "" {
		shown.Place = v.place(it.Place())
	}
	h := v.Histories[it.Item]
	if h != nil && (len(h.Stages) != 1 || h.Stages[0].Event != report.First || h.Unknown != "") {
		shown.History = historyOf(h, v.describerFor(it.Repo))
	}
	return shown
}

func (v view) upstreamOf(it *item) []template.HTML {
	return each(it.Upstream, func(link *trace.Link) template.HTML {
		return v.link(v.byRef(link.Upstream())) + " " + linkWords(link)
	})
}

// linkWords gives a link's kind, and why it gives no coverage if it gives none.
func linkWords(link *trace.Link) template.HTML {
	text := link.Kind
	if caveat := render.Caveat(link); caveat != "" {
		text += ", " + caveat
	}
	return "<small>" + escaped(text) + "</small>"
}

func runsOf(it *item) []template.HTML {
	return each(it.Tables().Runs, func(run trace.Run) template.HTML {
		said := slices.Concat([]string{run.Result, run.Date, run.Tester}, run.Builds)
		for _, cell := range slices.Concat(run.Parts, run.Others) {
			said = append(said, cell.Name+": "+cell.Value)
		}
		said = slices.DeleteFunc(said, func(text string) bool { return text == "" })
		return escaped(strings.Join(said, ", ")) + " <small>" + escaped(run.String()) + "</small>"
	})
}
