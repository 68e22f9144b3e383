package site

import (
	"html/template"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/site/internal/prose"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
)

// findingsPage lists all the findings, those of one kind, or the gaps of one rule.
type findingsPage struct {
	Heading, Lead string
	Tabs          []tab
	Rows          []findingRow
	// Empty is what to say if there are no rows.
	Empty string
	Pager pager
}

func (findingsPage) template() string { return "findings" }

type findingRow struct{ Kind, Code, Message, Fix, Place template.HTML }

func (v view) findingRow(f trace.Finding) findingRow {
	return findingRow{
		badge(string(f.Kind), string(f.Kind)), escaped(string(f.Code)),
		prose.LinkIDs(clip(f.Message), resolver{view: v, repo: f.Repo}), escaped(f.Fix), v.place(f.Path, f.Line),
	}
}

func findingKinds() []codes.Kind {
	return []codes.Kind{codes.Violation, codes.Gap, codes.Suspect}
}

func kindURL(kind codes.Kind) string { return address.List("findings", string(kind)+"s") }

func ruleURL(rule string) string { return address.List("rules", rule) }

func (b *builder) findingsOf(kind codes.Kind) []trace.Finding {
	return where(b.Matrix.Findings, func(f trace.Finding) bool { return f.Kind == kind })
}

func where[Row any](rows []Row, wanted func(Row) bool) []Row {
	var kept []Row
	for _, row := range rows {
		if wanted(row) {
			kept = append(kept, row)
		}
	}
	return kept
}

func (b *builder) findingPages() error {
	type list struct {
		url      string
		page     findingsPage
		findings []trace.Finding
	}
	const none = "None was found in what this run read."
	lists := []list{{address.Findings, findingsPage{Heading: "Findings", Lead: "All that is wrong in the scanned files, each with its place and its fix.", Empty: none}, b.Matrix.Findings}}
	tabs := []tab{{Text: "All (" + number(len(b.Matrix.Findings)) + ")", URL: address.Findings}}
	for _, kind := range findingKinds() {
		l := list{kindURL(kind), findingsPage{Heading: heading(string(kind)), Lead: meaningOf(kind), Empty: none}, b.findingsOf(kind)}
		lists, tabs = append(lists, l), append(tabs, tab{Text: l.page.Heading + " (" + number(len(l.findings)) + ")", URL: l.url})
	}
	for _, c := range b.Matrix.Coverage {
		lead := capitalised(c.Demand) + ". Met by " + number(c.Met) + " of " + number(c.Items) + "."
		l := list{ruleURL(c.Rule), findingsPage{Heading: "Rule: " + c.Rule, Lead: lead, Empty: "No item fails this rule."}, nil}
		l.findings = where(b.Matrix.Findings, func(f trace.Finding) bool { return f.Rule == c.Rule })
		if !slices.ContainsFunc(lists, func(other list) bool { return other.url == l.url }) {
			lists = append(lists, l)
		}
	}
	for _, l := range lists {
		v := b.viewFrom(l.url)
		l.page.Tabs = v.tabs(tabs, l.url)
		parts := divide(each(l.findings, v.findingRow), func(r findingRow) int { return 200 + len(r.Message) + len(r.Fix) + len(r.Place) })
		err := publishParts(b, listing{l.url, address.Findings, l.page.Heading}, parts, func(rows []findingRow, p pager) page {
			l.page.Rows, l.page.Pager = rows, p
			return &l.page
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (v view) tabs(tabs []tab, current string) []tab {
	return each(tabs, func(t tab) tab { return tab{t.Text, v.href(t.URL), t.URL == current} })
}

func meaningOf(kind codes.Kind) string {
	switch kind {
	case codes.Violation:
		return "Faults in the scanned files."
	case codes.Gap:
		return "Coverage or evidence that is asked for and missing."
	default:
		return "Unreviewed items downstream of a frozen item that changed."
	}
}

// verdictsPage lists the items with one verdict.
type verdictsPage struct {
	Heading string
	Tabs    []tab
	Rows    []listedRow
	Pager   pager
}

func (verdictsPage) template() string { return "verdicts" }

// listedRow is an item in a table.
type listedRow struct{ Item, Kind, Badges template.HTML }

func (v view) listedRows(items []*item) [][]listedRow {
	rows := each(items, func(it *item) listedRow { return listedRow{v.titled(it), escaped(it.Label), badges(it.Row)} })
	return divide(rows, func(r listedRow) int { return 50 + len(r.Item) + len(r.Kind) + len(r.Badges) })
}

// verdicts is worst first.
func verdicts() []string { return []string{"failed", "not-run", "skipped", "untested", "passed"} }

func verdictName(verdict string) string { return capitalised(strings.ReplaceAll(verdict, "-", " ")) }

func verdictURL(verdict string) string { return address.List("verdicts", verdict) }

func (b *builder) judged(verdict string) []*item {
	return where(b.items, func(it *item) bool { return string(it.Verdict) == verdict })
}

func (b *builder) verdictPages() error {
	if !b.Judged {
		return nil
	}
	tabs := each(verdicts(), func(verdict string) tab {
		return tab{Text: verdictName(verdict) + " (" + number(len(b.judged(verdict))) + ")", URL: verdictURL(verdict)}
	})
	for _, verdict := range verdicts() {
		l := listing{url: verdictURL(verdict), title: "Verdict: " + verdict}
		v := b.viewFrom(l.url)
		err := publishParts(b, l, v.listedRows(b.judged(verdict)), func(rows []listedRow, p pager) page {
			return &verdictsPage{l.title, v.tabs(tabs, l.url), rows, p}
		})
		if err != nil {
			return err
		}
	}
	return nil
}
