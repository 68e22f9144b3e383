package render

import (
	"fmt"
	"io"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
)

// RiskText writes a risk report for a terminal. Each result shows the last step of its path.
func RiskText(w io.Writer, r *report.Risk, style Style) error {
	p := textPage{page: newPage(w, style)}
	p.line("risk — working tree, %s", Reach(r.Scope))
	p.heading("target:")
	p.line("  %s%s", r.Target.ID, aboutNode(r.Target))
	p.blank()
	p.tinted(tintOfLevel(r.Level), "%s", riskVerdict(r))
	for _, doubt := range r.UnknownBecause {
		p.line("  %s", doubt.Message)
		p.line("    to know: %s", doubt.Fix)
	}
	if len(r.Factors) > 0 {
		p.heading(factorsHeading(r) + ":")
	}
	for _, factor := range r.Factors {
		p.line("  %5g  %s · %s", factor.Points, spaced(factor.Name), factor.Evidence)
	}
	if r.Contracts != nil {
		p.heading("changed contracts that bear on it: " + contractVerdicts(r.Contracts))
	}
	p.limits(r.Notices)
	var status report.ReachStatus
	for _, a := range r.Affected {
		if a.Status != status {
			status = a.Status
			p.heading(spaced(status) + ":")
		}
		last := a.Via[len(a.Via)-1]
		p.line("  %s%s", a.ID, aboutNode(a.RiskNode))
		p.line("    from %s · %s", last.From, aboutStep(last))
	}
	p.codeGraph(r.CodeGraph)
	p.heading("owners: " + listOrNone(r.Owners))
	if len(r.Tests) > 0 {
		p.heading("tests to run (shown, never run):")
	}
	for _, test := range r.Tests {
		p.line("  %s · %s", test.ID, aboutTest(test))
		if test.Command != "" {
			p.line("    %s", test.Command)
		}
	}
	p.heading("evidence:")
	p.codeInBrief(r.Code)
	for _, adapter := range r.Code.Adapters {
		for _, limitation := range adapter.Limitations {
			p.line("  limit of %s: %s", adapter.ID, limitation)
		}
	}
	p.blank()
	p.line("%s", riskTotals(r))
	return p.flush()
}

// RiskMarkdown writes a risk report for a change request, with each result's whole path.
func RiskMarkdown(w io.Writer, r *report.Risk) error {
	p := markdownPage{page: newPage(w, Style{})}
	p.line("**%s** for %s%s", riskVerdict(r), code(r.Target.ID), escape(aboutNode(r.Target)))
	if len(r.UnknownBecause) > 0 {
		p.heading("Why it is unknown")
	}
	for _, doubt := range r.UnknownBecause {
		p.line("- %s. To know: %s.", escape(doubt.Message), escape(doubt.Fix))
	}
	if len(r.Factors) > 0 {
		p.heading(capitalised(factorsHeading(r)))
		p.line("| Factor | Points | Evidence |")
		p.line("|---|--:|---|")
	}
	for _, factor := range r.Factors {
		p.line("| %s | %g | %s |", spaced(factor.Name), factor.Points, escapeCell(factor.Evidence))
	}
	if r.Contracts != nil {
		p.heading("Changed contracts that bear on it")
		p.line("%s", escape(contractVerdicts(r.Contracts)))
	}
	var status report.ReachStatus
	for _, a := range r.Affected {
		if a.Status != status {
			status = a.Status
			p.heading(capitalised(spaced(status)))
		}
		p.line("- %s%s", code(a.ID), escape(aboutNode(a.RiskNode)))
		for _, step := range a.Via {
			p.line("  - from %s · %s", code(step.From), escape(aboutStep(step)))
		}
	}
	p.codeGraph(r.CodeGraph)
	p.heading("Owners")
	p.line("%s", escape(listOrNone(r.Owners)))
	if len(r.Tests) > 0 {
		p.heading("Tests to run")
	}
	for _, test := range r.Tests {
		if p.line("- %s · %s", code(test.ID), escape(aboutTest(test))); test.Command != "" {
			p.line("  - %s", code(test.Command))
		}
	}
	p.heading("Code graph")
	p.codeSummary(r.Code)
	p.footer(r.Header, riskTotals(r))
	return p.flush()
}

func riskVerdict(r *report.Risk) string {
	if r.Score == nil {
		return fmt.Sprintf("%s, with no score (model %s, %s)", r.Level, r.Model, r.Direction)
	}
	return fmt.Sprintf("%s, %g of 100 (model %s, %s)", r.Level, *r.Score, r.Model, r.Direction)
}

func tintOfLevel(level report.RiskLevel) tint {
	switch level {
	case report.RiskLow:
		return green
	case report.RiskMedium:
		return yellow
	default:
		return red
	}
}

func factorsHeading(r *report.Risk) string {
	heading := "factors"
	if r.Score == nil {
		heading += " so far, from what is surely reached"
	}
	if r.Direction != report.Incoming {
		heading += " (what the target depends on counts as its dependants would)"
	}
	return heading
}

func spaced[Slug ~string](slug Slug) string { return strings.ReplaceAll(string(slug), "_", " ") }

func listOrNone(names []string) string {
	if len(names) == 0 {
		return noneObserved
	}
	return strings.Join(names, ", ")
}

func contractVerdicts(contracts []report.Contract) string {
	verdicts := make([]string, len(contracts))
	for i, c := range contracts {
		verdicts[i] = fmt.Sprintf("%s (%s)", c.Path, spaced(c.Verdict))
	}
	return listOrNone(verdicts)
}

// aboutNode is what follows a node's ID.
func aboutNode(n report.RiskNode) string {
	about := " · " + n.Label
	if n.Title != "" && !strings.HasSuffix(n.ID, n.Title) {
		about = " — " + n.Title + about
	}
	if n.Line > 0 && !strings.Contains(n.ID, n.Path) {
		about += fmt.Sprintf(" · %s:%d", n.Path, n.Line)
	}
	return about
}

func aboutStep(step report.Step) string {
	about := fmt.Sprintf("%s %s, %s: %s", step.Direction, step.Kind, step.Confidence, step.Evidence)
	if step.Line > 0 {
		about += fmt.Sprintf(" · %s:%d", step.Path, step.Line)
	}
	return about
}

func aboutTest(test report.RiskTest) string {
	about := test.Because
	if test.Linked {
		about = "linked: " + about
	}
	return strings.TrimSuffix(about+" · "+string(test.Verdict), " · ")
}

func riskTotals(r *report.Risk) string {
	parts := []string{string(r.Level)}
	for _, reach := range r.Reach {
		parts = append(parts, fmt.Sprintf("%s: %d", spaced(reach.Name), reach.Count))
	}
	parts = append(parts, fmt.Sprintf("tests: %d", r.Page.Tests))
	if len(r.Affected) < r.Page.Affected || len(r.Tests) < r.Page.Tests {
		parts = append(parts, fmt.Sprintf("listed: %s and %s", count(len(r.Affected), "result"), count(len(r.Tests), "test")))
	}
	if r.Page.NextOffset != nil {
		parts = append(parts, fmt.Sprintf("more with --offset %d", *r.Page.NextOffset))
	}
	return strings.Join(parts, " · ")
}
