package render

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

const noSafetyRating = "how far a change reaches, and is no safety rating"

// riskSections lists the sections of a risk report, for text and Markdown.
func riskSections(r *report.Risk) []Section {
	return slices.Concat([]Section{
		{Title: "why it is unknown", Rows: each(r.UnknownBecause, doubtRow), Untitled: Text},
		{Title: "it serves, which the score does not weigh", Rows: servedRows(r.Serves)},
		{
			Title: factorsTitle(r), Rows: each(r.Factors, factorRow),
			tableHead: []pattern{"| Factor | Points | Evidence |", "|---|--:|---|"},
		},
		{
			Title:   "changed contracts that bear on it",
			Summary: say(listOrNone(each(r.Contracts, contractVerdict))), Hidden: r.Contracts == nil,
		},
		limitsSection(r.Notices),
	}, affectedSections(r.Affected), []Section{
		codeGraphSection(r.CodeGraph),
		{Title: "owners", Summary: say(listOrNone(r.Owners))},
		{Title: "tests to run", TextTitle: "tests to run (shown, never run)", Rows: each(r.Tests, testRow)},
		{Title: "evidence", Rows: append(codeInBrief(r.Code), adapterLimits(r.Code)...), Only: Text},
		{Title: "code graph", Rows: codeRows(r.Code), Only: Markdown},
	})
}

// RiskText writes a risk report for a terminal.
func RiskText(w io.Writer, r *report.Risk, style Style) error {
	tints := map[report.RiskLevel]tint{report.RiskLow: green, report.RiskMedium: yellow}
	p := newTextPage(w, style)
	p.line("risk — scores %s · working tree, %s", noSafetyRating, Reach(r.Scope))
	p.sections(Section{Title: "target", Rows: []Row{{Head: nodeLine(r.Target)}}})
	p.banner(cmp.Or(tints[r.Level], red), riskVerdict(r))
	p.sections(riskSections(r)...)
	p.paragraph("%s", riskTotals(r))
	return p.flush()
}

// RiskMarkdown writes a risk report for a change request.
func RiskMarkdown(w io.Writer, r *report.Risk) error {
	p := newMarkdownPage(w)
	p.line("**%s** for %s. This scores %s.", riskVerdict(r), p.pen.Line(nodeLine(r.Target)), noSafetyRating)
	p.sections(riskSections(r)...)
	p.footer(r.Header, riskTotals(r))
	return p.flush()
}

func riskVerdict(r *report.Risk) string {
	if r.Score == nil {
		return fmt.Sprintf("%s, with no score (model %s, %s)", r.Level, r.Model, r.Direction)
	}
	return fmt.Sprintf("%s, %g of 100 (model %s, %s)", r.Level, *r.Score, r.Model, r.Direction)
}

func factorsTitle(r *report.Risk) string {
	title := "factors"
	if r.Score == nil {
		title += " so far, from what is surely reached"
	}
	if r.Direction != report.Incoming {
		title += " (what the target depends on counts as its dependants would)"
	}
	return title
}

func doubtRow(d report.Doubt) Row {
	return Row{
		Head:    line("%[1]s", plain(d.Message), plain(d.Fix)).inMarkdown("%s. To know: %s."),
		Details: []Line{line("to know: %s", plain(d.Fix)).only(Text)},
	}
}

func factorRow(f report.Factor) Row {
	head := line("%5s  %s · %s", plain(fmt.Sprint(f.Points)), plain(spaced(f.Name)), plain(f.Evidence))
	return Row{Head: head.inMarkdown("| %[2]s | %[1]s | %[3]s |")}
}

func listOrNone(names []string) string {
	if len(names) == 0 {
		return noneObserved
	}
	return strings.Join(names, ", ")
}

func contractVerdict(c report.Contract) string {
	return fmt.Sprintf("%s (%s)", c.Path, spaced(c.Verdict))
}

// affectedSections has a section for each status.
func affectedSections(all []report.Affected) []Section {
	status := func(a report.Affected) string { return spaced(a.Status) }
	return each(report.Runs(all, status), func(alike []report.Affected) Section {
		return Section{Title: status(alike[0]), Rows: each(alike, affectedRow)}
	})
}

// affectedRow shows the whole path in Markdown, and its last step in text.
func affectedRow(a report.Affected) Row {
	steps := each(a.Via, stepLine)
	for i := range len(steps) - 1 {
		steps[i] = steps[i].only(Markdown)
	}
	return Row{Head: nodeLine(a.RiskNode), Details: steps}
}

func nodeLine(n report.RiskNode) Line {
	about := "· " + n.Label
	if n.Title != "" && !strings.HasSuffix(n.ID, n.Title) {
		about = "— " + n.Title + " " + about
	}
	if n.Line > 0 && !strings.Contains(n.ID, n.Path) {
		about += " · " + place(n.Path, n.Line)
	}
	return line("%s %s", code(n.ID), plain(about))
}

func stepLine(step report.Step) Line {
	about := fmt.Sprintf("%s %s, %s: %s", step.Direction, step.Kind, step.Confidence, step.Evidence)
	if step.Line > 0 {
		about += " · " + place(step.Path, step.Line)
	}
	return line("from %s · %s", code(step.From), plain(about))
}

func testRow(test report.RiskTest) Row {
	about := strings.TrimSuffix(test.Because+" · "+string(test.Verdict), " · ")
	if test.Linked {
		about = "linked: " + about
	}
	row := Row{Head: line("%s · %s", code(test.ID), plain(about))}
	if test.Command != "" {
		row.Details = []Line{line("%s", code(test.Command))}
	}
	return row
}

// codeGraphSection is empty unless CodeGraph was asked something. Why it was not is among the doubts or the limits.
func codeGraphSection(answer *report.CodeGraphAnswer) Section {
	if answer == nil || len(answer.Anchors) == 0 {
		return Section{Hidden: true}
	}
	anchors := strings.Join(answer.Anchors, ", ")
	title := fmt.Sprintf("CodeGraph %s on %s (heuristic, no points)", answer.Version, anchors)
	totals := fmt.Sprintf("dependent files: %d · test files: %s", len(answer.Dependants), listOrNone(answer.Tests))
	rows := append(each(answer.Dependants, dependantRow), plainRow(totals))
	// The printer escapes the title again, as it does in the released output.
	return Section{Title: escape(title), TextTitle: title, Rows: rows}
}

func dependantRow(d report.CodeGraphDependant) Row {
	about := words.Count(d.Distance, "step")
	if d.Symbol != "" {
		about = d.Symbol + " · " + about
	}
	if !d.Reached {
		about += " · reached only by CodeGraph"
	}
	return Row{Head: line("%s · %s", code(place(d.Path, d.Line)), plain(about))}
}

func adapterLimits(s report.CodeSummary) (rows []Row) {
	for _, adapter := range s.Adapters {
		for _, limitation := range adapter.Limitations {
			rows = append(rows, Row{Head: line("limit of %s: %s", plain(adapter.ID), plain(limitation))})
		}
	}
	return rows
}

func riskTotals(r *report.Risk) string {
	parts := []string{string(r.Level)}
	for _, reach := range r.Reach {
		parts = append(parts, fmt.Sprintf("%s: %d", spaced(reach.Name), reach.Count))
	}
	parts = append(parts, fmt.Sprintf("tests: %d", r.Page.Tests))
	if len(r.Affected) < r.Page.Affected || len(r.Tests) < r.Page.Tests {
		parts = append(parts, fmt.Sprintf("listed: %s and %s",
			words.Count(len(r.Affected), "result"), words.Count(len(r.Tests), "test")))
	}
	if r.Page.NextOffset != nil {
		parts = append(parts, fmt.Sprintf("more with --offset %d", *r.Page.NextOffset))
	}
	return strings.Join(parts, " · ")
}
