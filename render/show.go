package render

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// showSections lists the sections of show, for text and Markdown.
func showSections(r *report.Show) []Section {
	sure, ambiguous := r.SplitFindings()
	return slices.Concat(
		itemSections(r),
		sectionsByKind(sure),
		historySections(r.History),
		[]Section{{Title: "change requests that list it", Rows: each(r.Requests, nameRow)}},
		occurrenceSections(r),
		[]Section{
			countedSection("findings that may concern another item", each(ambiguous, findingRow)),
			leftOutSection(r.Search),
			limitsSection(r.Notices),
		},
	)
}

// countedSection is a section whose title counts its rows.
func countedSection(title string, rows []Row) Section {
	return Section{Title: fmt.Sprintf("%s (%d)", title, len(rows)), Rows: rows}
}

// ShowText writes an item and its occurrences for a terminal.
func ShowText(w io.Writer, r *report.Show, style Style) error {
	p := newTextPage(w, style)
	p.line("%s%s", report.ShowTextOpening, Reach(r.Scope))
	heading, facts := showAnswer(r)
	p.heading(p.pen.Line(heading))
	for _, text := range p.pen.Lines(facts) {
		p.line("  %s", text)
	}
	p.sections(showSections(r)...)
	p.paragraph("%s", showTotals(r))
	return p.flush()
}

// ShowMarkdown writes an item and its occurrences for a review or a ticket.
func ShowMarkdown(w io.Writer, r *report.Show) error {
	p := newMarkdownPage(w)
	p.line("%s", report.ShowMarkdownOpening)
	heading, facts := showAnswer(r)
	p.line("# %s", p.pen.Line(heading))
	for _, text := range p.pen.Lines(facts) {
		p.paragraph("%s", text)
	}
	p.sections(showSections(r)...)
	p.footer(r.Header, showTotals(r))
	return p.flush()
}

// showAnswer says what the ID is, and then its kind, place and verdict, or what may be meant instead.
func showAnswer(r *report.Show) (heading, facts Line) {
	row := r.Declared()
	if row == nil {
		if len(r.Nearest) > 0 {
			facts = line("nearest: %s", plain(strings.Join(r.Nearest, ", "))).inMarkdown("Nearest: %s.")
		}
		return line("%s is declared nowhere", code(r.ID)), facts
	}
	heading = line("%s", code(r.ID))
	if row.Title != "" {
		heading = line("%s — %s", code(r.ID), plain(row.Title))
	}
	spans := []Span{plain(Kind(row.Item))}
	if row.Path != "" {
		spans = append(spans, code(row.Place().String()))
	}
	if row.Verdict != trace.NoVerdict {
		spans = append(spans, plain("verdict: "+verdictWords(report.Verdict{Verdict: row.Verdict, Typed: row.Typed})))
	}
	return heading, line(pattern("%s"+strings.Repeat(" · %s", len(spans)-1)), spans...)
}

// itemSections has none for an ID that is declared nowhere.
func itemSections(r *report.Show) []Section {
	row := r.Declared()
	if row == nil {
		return nil
	}
	fields := each(row.OwnFields(), func(f trace.Field) Row {
		return Row{Head: line("%s: %s", code(f.Name), plain(f.Value))}
	})
	added := each(r.AddedFields, func(f report.AddedField) Row {
		return Row{Head: line("%s: %s · added in %s", code(f.Name), plain(f.Value), code(f.String()))}
	})
	ends := linkedItems(r)
	verdicts := VerdictsOf(r.Verdicts)
	upstream := each(row.Upstream, func(link *trace.Link) Row {
		return Row{Head: line("%s → %s", plain(linkWords(link)), verdicts.item(ends[link.Upstream()]))}
	})
	downstream := each(row.Downstream, func(link *trace.Link) Row {
		return Row{Head: line("%s ← %s", plain(linkWords(link)), verdicts.item(ends[link.Downstream()]))}
	})
	return []Section{
		{Title: "text", verbatim: strings.TrimSpace(r.Text)},
		{Title: "fields", Rows: append(fields, added...)},
		{Title: "links upstream", Rows: upstream, IfEmpty: noneObserved},
		{Title: "links from downstream", Rows: downstream, IfEmpty: noneObserved},
	}
}

func linkedItems(r *report.Show) map[trace.Ref]*trace.Item {
	items := make(map[trace.Ref]*trace.Item, len(r.Linked))
	for _, item := range r.Linked {
		items[item.Ref()] = item
	}
	return items
}

// linkWords gives a link's kind, and why it gives no coverage if it gives none.
func linkWords(link *trace.Link) string {
	if caveat := Caveat(link); caveat != "" {
		return link.Kind + " (" + caveat + ")"
	}
	return link.Kind
}

// sectionsByKind has a section for each kind of finding, and one for those that are waived.
func sectionsByKind(findings []trace.Finding) []Section {
	sections := each(codes.FindingKinds(), func(kind codes.Kind) Section {
		ofKind := where(findings, func(f trace.Finding) bool { return f.Kind == kind && f.Waiver == nil })
		s := countedSection(words.Plural(string(kind)), each(ofKind, findingRow))
		s.tint = yellow
		return s
	})
	waived := where(findings, func(f trace.Finding) bool { return f.Waiver != nil })
	return append(sections, countedSection("waived gaps", each(waived, waivedRow)))
}

func waivedRow(f trace.Finding) Row {
	row := findingRow(f)
	w := f.Waiver
	row.Details = []Line{line("waived by %s on %s: %s", plain(w.By), plain(w.Date), plain(w.Reason))}
	return row
}

func showTotals(r *report.Show) string {
	files := report.Runs(r.Occurrences, func(o report.Occurrence) string { return o.Path })
	return fmt.Sprintf("%s in %s · findings: %d — %s",
		words.Count(len(r.Occurrences), "place"), words.Count(len(files), "file"), len(r.Findings), Reach(r.Scope))
}
