package render

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// ImpactSections lists the sections of an impact report, for text, Markdown and HTML.
func ImpactSections(r *report.Impact) []Section {
	verdicts := VerdictsOf(r.Verdicts)
	return []Section{
		{
			Title: "starting items", Rows: itemRows(r.Starts, verdicts), IfEmpty: noneObserved,
			Anchor: "starts", Cards: r.Starts,
		},
		limitsSection(r.Notices),
		{
			Title: "downstream", TextTitle: "downstream, by item type", Downstream: r, IfEmpty: noneObserved,
			Anchor: "downstream",
		},
		{Title: "to be assessed again", Rows: itemRows(r.Reassessed, verdicts)},
		{Title: "upstream, on the way to the origins", Rows: itemRows(r.Upstream, verdicts)},
		{
			Title: "origins", TextTitle: "upstream origins of the starting items",
			Rows: itemRows(r.Origins, verdicts), IfEmpty: noneObserved,
		},
	}
}

// ImpactText writes an impact report for a terminal. Text carries no provenance.
//
// Implements: DSN-REPORT
func ImpactText(w io.Writer, r *report.Impact, style Style) error {
	p := newTextPage(w, style)
	p.line("impact — working tree, %s", Reach(r.Scope))
	p.sections(ImpactSections(r)...)
	p.heading("candidate for review (types that a baseline covers; listed does not mean edited or frozen):")
	if len(r.LeftOut) > 0 {
		p.line("  left out because its type is unknown: %s", strings.Join(r.LeftOut, ", "))
	}
	if len(r.Candidate) == 0 {
		p.line("  no candidate line: %s", r.NoCandidate)
	} else {
		p.tinted(green, r.Line())
	}
	p.paragraph("%s", impactTotals(r))
	return p.flush()
}

// ImpactMarkdown writes an impact report to paste into a change request. Its
// Impacts line comes before any heading, which is where a request must have it.
func ImpactMarkdown(w io.Writer, r *report.Impact) error {
	p := newMarkdownPage(w)
	if len(r.Candidate) > 0 {
		p.line("Impacts: %s", impactsList(r))
	} else {
		p.line("No candidate line, because %s.", r.NoCandidate)
	}
	p.paragraph("The candidate holds the types that a baseline covers; listed does not mean edited or frozen.")
	if len(r.LeftOut) > 0 {
		p.line("Left out because their type is unknown are %s.", codeList(r.LeftOut))
	}
	p.sections(ImpactSections(r)...)
	p.footer(r.Header, impactTotals(r))
	return p.flush()
}

// downstreamByType is how text shows what was reached: a row for each type.
func downstreamByType(r *report.Impact) []Row {
	verdicts := VerdictsOf(r.Verdicts)
	paths := r.Paths()
	describe := func(reached trace.Reached) Line {
		spans := append([]Span{verdicts.item(reached.Item)}, linksUp(paths, reached.Also...)...)
		return line(pattern("%s"+strings.Repeat(" · also %s %s", len(reached.Also))), spans...)
	}
	return each(r.Groups(), func(group []trace.Reached) Row {
		return Row{Head: say(fmt.Sprintf("%s (%d):", group[0].Label, len(group))), Details: each(group, describe)}
	})
}

// withPaths is how Markdown shows what was reached: a row for each item, with its path.
func withPaths(items []trace.Reached, paths report.Paths, verdicts Verdicts) []Row {
	return each(items, func(reached trace.Reached) Row {
		row := itemRow(reached.Item, verdicts, pathOf(reached, paths))
		for _, link := range reached.Also {
			row.Details = append(row.Details, line("also by %s %s", linksUp(paths, link)...))
		}
		return row
	})
}

// pathOf spells out the links from an item up to a start. A long path is cut; it goes on at the item named last.
func pathOf(reached trace.Reached, paths report.Paths) Line {
	const longest = 8
	links, more := paths.Above(reached, longest)
	wording := pattern("reached by %s %s" + strings.Repeat(" → %s %s", len(links)-1))
	spans := linksUp(paths, links...)
	if more > 0 {
		wording += " → %s"
		spans = append(spans, plain(words.Count(more, "more link")))
	}
	return line(wording, spans...)
}

// linksUp gives two spans for each link: its kind, and the name of its upstream end.
func linksUp(paths report.Paths, links ...*trace.Link) []Span {
	spans := make([]Span, 0, 2*len(links))
	for _, link := range links {
		spans = append(spans, plain(link.Kind), code(paths[link.Upstream()].Name()))
	}
	return spans
}

var plainID = regexp.MustCompile(`^[\pL\pN]+([-_./:][\pL\pN]+)*$`)

// impactsList quotes only the IDs that Markdown would otherwise read as markup.
func impactsList(r *report.Impact) string {
	return strings.Join(each(r.Candidate, func(id string) string {
		if plainID.MatchString(id) {
			return id
		}
		return codeSpan(id)
	}), ", ")
}

func impactTotals(r *report.Impact) string {
	groups := each(r.Groups(), func(group []trace.Reached) string { return words.Count(len(group), group[0].Label) })
	return fmt.Sprintf("starts: %d · downstream: %s · upstream origins: %d — %s",
		len(r.Starts), cmp.Or(strings.Join(groups, ", "), "none"), len(r.Origins), Reach(r.Scope))
}
