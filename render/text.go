package render

import (
	"fmt"
	"io"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// ImpactText writes an impact report for a terminal. Text carries no provenance.
//
// Implements: DSN-REPORT
func ImpactText(w io.Writer, r *report.Impact, style Style) error {
	p := textPage{newPage(w, style), verdictsOf(r.Verdicts)}
	p.line("impact — working tree, %s", Reach(r.Scope))
	p.items("starting items:", r.Starts)
	p.limits(r.Notices)

	p.heading("downstream, by item type:")
	if len(r.Downstream) == 0 {
		p.line("  %s", noneObserved)
	}
	shown := r.Paths()
	for _, group := range r.Groups() {
		p.line("  %s (%d):", group[0].Label, len(group))
		for _, reached := range group {
			p.line("    %s%s", p.describe(reached.Item), otherLinks(reached, shown))
		}
	}
	if len(r.Upstream) > 0 {
		p.items("upstream, on the way to the origins:", r.Upstream)
	}
	p.items("upstream origins of the starting items:", r.Origins)

	p.heading("candidate for review (types that a baseline covers; listed does not mean edited or frozen):")
	if len(r.LeftOut) > 0 {
		p.line("  left out because its type is unknown: %s", strings.Join(r.LeftOut, ", "))
	}
	if len(r.Candidate) == 0 {
		p.line("  no candidate line: %s", r.NoCandidate)
	} else {
		p.tinted(green, "%s", r.Line())
	}
	p.blank()
	p.line("%s", impactTotals(r))
	return p.flush()
}

func otherLinks(reached trace.Reached, shown report.Paths) string {
	var text strings.Builder
	for _, link := range reached.Also {
		fmt.Fprintf(&text, " · also %s %s", link.Kind, shown[link.Upstream()].Name())
	}
	return text.String()
}

// CheckText writes a check for a terminal. Findings known from an earlier revision are only counted.
func CheckText(w io.Writer, r *report.Check, style Style) error {
	p := textPage{newPage(w, style), verdictsOf(r.Verdicts)}
	p.line("check — working tree, %s", Reach(r.Scope))
	p.limits(r.Notices)
	for _, kind := range findingKinds() {
		findings := newFindings(r, kind)
		if len(findings) == 0 {
			continue
		}
		p.blank()
		if r.Fails(findings[0]) {
			p.tinted(red, "%ss (%d):", kind, len(findings))
		} else {
			p.tinted(yellow, "%ss (%d), which do not fail this run:", kind, len(findings))
		}
		for _, f := range findings {
			p.line("  %s:%d: %s: %s", f.Path, f.Line, f.Code, f.Message)
			p.line("    fix: %s", f.Fix)
		}
	}
	p.evidence(r)
	p.blank()
	if r.Passed {
		p.tinted(green, "%s", checkTotals(r))
	} else {
		p.tinted(red, "%s", checkTotals(r))
	}
	return p.flush()
}

type textPage struct {
	page
	verdicts verdicts
}

func (p textPage) heading(text string) {
	p.blank()
	p.tinted(bold, "%s", text)
}

func (p textPage) limits(notices []trace.Notice) {
	if len(notices) > 0 {
		p.heading("limits of this run:")
	}
	for _, notice := range notices {
		p.line("  %s", notice.Message)
	}
}

func (p textPage) items(heading string, items []*trace.Item) {
	p.heading(heading)
	if len(items) == 0 {
		p.line("  %s", noneObserved)
	}
	for _, item := range items {
		p.line("  %s", p.describe(item))
	}
}

func (p textPage) describe(item *trace.Item) string {
	text := item.Name()
	if item.Title != "" {
		text += " — " + item.Title
	}
	for _, part := range []string{Kind(item), placeOf(item), p.verdicts[item.Ref()]} {
		if part != "" {
			text += " · " + part
		}
	}
	return text
}

// evidence lists the verdicts other than a measured pass, and the cases that could not be placed.
func (p textPage) evidence(r *report.Check) {
	if r.Verdicts != nil {
		p.heading("verdicts: " + verdictTotals(r.Verdicts))
	}
	for _, v := range r.Verdicts {
		if v.Verdict != "passed" || v.Typed {
			p.line("  %s · %s", v.Ref(), p.verdicts[v.Ref()])
		}
	}
	if len(r.Unmatched) > 0 {
		p.heading(fmt.Sprintf("cases that give no evidence (%d):", len(r.Unmatched)))
	}
	for _, c := range r.Unmatched {
		p.line("  %s · %s · %s · %s", c.Name, c.Verdict, c.Report, caseMatches(c))
	}
}
