package site

import (
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/site/internal/prose"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/words"
)

type findingRow struct{ Kind, Code, Message, Fix, Place template.HTML }

func (v view) findingRow(f trace.Finding) findingRow {
	return findingRow{
		badge(render.KindOf(f), render.KindOf(f)), escaped(string(f.Code)),
		prose.LinkIDs(clip(f.Message), resolver{view: v, repo: f.Repo}), escaped(fixOrWaiver(f)), v.place(f.Place),
	}
}

func (r findingRow) weight() int { return 200 + len(r.Message) + len(r.Fix) + len(r.Place) }

func fixOrWaiver(f trace.Finding) string {
	if w := f.Waiver; w != nil {
		return fmt.Sprintf("none is asked for, since %s waived this on %.10s: %s", w.By, w.Date, clip(w.Reason))
	}
	return f.Fix
}

func kindURL(kind codes.Kind) string { return address.List("findings", string(kind)+"s") }

func ruleURL(rule string) string { return address.List("rules", rule) }

func (b *builder) findingsOf(kind codes.Kind) []trace.Finding {
	return where(b.Matrix().Findings, func(f trace.Finding) bool { return f.Kind == kind && f.Waiver == nil })
}

func (b *builder) findingFigures() []figure {
	return each(codes.FindingKinds(), func(kind codes.Kind) figure {
		return figure{len(b.findingsOf(kind)), string(kind), kindURL(kind), heading(string(kind))}
	})
}

// findingPages lists all the findings, those of each kind, and the gaps of each rule.
func (b *builder) findingPages() []step {
	type list struct {
		url, heading, lead, empty string
		findings                  []trace.Finding
	}
	const none = "None was found in what this run read."
	const lead = "All that is wrong in the scanned files, each with its place and its fix."
	lists := []list{{address.Findings, "Findings", lead, none, b.Matrix().Findings}}
	for _, kind := range codes.FindingKinds() {
		lists = append(lists, list{kindURL(kind), heading(string(kind)), meaningOf(kind), none, b.findingsOf(kind)})
	}
	all := figure{Count: len(b.Matrix().Findings), URL: address.Findings, Label: "All"}
	tabs := append([]figure{all}, b.findingFigures()...)
	for _, c := range b.Matrix().Coverage {
		lead := words.Capitalised(c.Demand) + ". Met by " + number(c.Met) + " of " + number(c.Items) + "."
		gaps := where(b.Matrix().Findings, func(f trace.Finding) bool { return f.Rule == c.Rule })
		if !slices.ContainsFunc(lists, func(other list) bool { return other.url == ruleURL(c.Rule) }) {
			lists = append(lists, list{ruleURL(c.Rule), "Rule: " + c.Rule, lead, "No item fails this rule.", gaps})
		}
	}
	return each(lists, func(l list) step {
		return stepFor(l.url, func() error {
			v := b.viewFrom(l.url)
			p := &listPage[findingRow]{Heading: l.heading, Lead: l.lead, Empty: l.empty, Tabs: v.tabs(tabs, l.url)}
			parts := divide(each(l.findings, v.findingRow), findingRow.weight)
			return publishList(b, page{"findings", l.url, address.Findings, l.heading}, parts, p)
		})
	})
}

func (v view) tabs(lists []figure, current string) []tab {
	return each(lists, func(f figure) tab {
		return tab{f.Label + " (" + number(f.Count) + ")", v.href(f.URL), f.URL == current}
	})
}

func meaningOf(kind codes.Kind) string {
	return map[codes.Kind]string{
		codes.Violation: "Faults in the scanned files.",
		codes.Gap:       "Coverage or evidence that is asked for and missing.",
		codes.Suspect:   "What a change may have made wrong, and nobody has reviewed.",
	}[kind]
}

// listedRow is an item in a table.
type listedRow struct{ Item, Kind, Badges template.HTML }

func (r listedRow) weight() int { return 50 + len(r.Item) + len(r.Kind) + len(r.Badges) }

func (v view) listedRow(it *item) listedRow {
	return listedRow{v.titled(it), escaped(it.Label), it.badges}
}

func (v view) listedRows(items []*item) [][]listedRow {
	return divide(each(items, v.listedRow), listedRow.weight)
}

func verdictName(verdict trace.Verdict) string { return strings.ReplaceAll(string(verdict), "-", " ") }

func (b *builder) judged(verdict trace.Verdict) []*item {
	return where(b.items(), func(it *item) bool { return it.Verdict == verdict })
}

// verdictFigures is nil unless test results were given or typed.
func (b *builder) verdictFigures() []figure {
	if !b.Judged {
		return nil
	}
	// Passed comes last here, so that a reader first meets all that is not proven.
	order := append(where(trace.Verdicts(), func(v trace.Verdict) bool { return v != trace.Passed }), trace.Passed)
	return each(order, func(v trace.Verdict) figure {
		url := address.List("verdicts", string(v))
		return figure{len(b.judged(v)), string(v), url, words.Capitalised(verdictName(v))}
	})
}

// verdictPages lists the items with each verdict.
func (b *builder) verdictPages() []step {
	figures := b.verdictFigures()
	return each(figures, func(f figure) step {
		return stepFor(f.URL, func() error {
			l := page{"verdicts", f.URL, "", "Verdict: " + f.State}
			v := b.viewFrom(f.URL)
			p := &listPage[listedRow]{Heading: l.title, Tabs: v.tabs(figures, f.URL)}
			return publishList(b, l, v.listedRows(b.judged(trace.Verdict(f.State))), p)
		})
	})
}
