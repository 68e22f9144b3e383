package render

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
)

// ChangeText writes a change report for a terminal: the answer, and a count of the rest unless all is asked for.
// The Impacts line and the limits of the run are always whole.
func ChangeText(w io.Writer, r *report.Change, style Style) error {
	p := newTextPage(w, style)
	p.line("change — %s, %s", Sides(r.Compared), scope)
	p.changeOutcome(r)
	p.changeCandidate(r)
	list := p.briefSections
	if r.ListAll {
		list = p.wholeSections
	}
	if r.Request != nil {
		p.heading("request " + r.Request.ID + " (" + requestState(r.Request) + "): " + r.Request.Title)
		list(RequestSections(r.Request))
	}
	list(ChangeSections(r))
	p.sections(limitsSection(r.Notices))
	if r.ListAll {
		history := plainRow(historyLine(r.History))
		p.sections(Section{Title: "evidence", Rows: append([]Row{history}, codeInBrief(r.Code)...)})
	} else {
		p.countedSections(ChangeSections(r), r.Code)
	}
	p.paragraph("%s", changeTotals(r))
	return p.flush()
}

func (p textPage) changeOutcome(r *report.Change) {
	if len(r.Failures) > 0 {
		p.blank()
	}
	for _, failure := range r.Failures {
		p.tinted(red, "FAILED: "+failure)
	}
	p.heading("review tier: " + string(r.Tier))
	for _, condition := range r.Conditions {
		p.line("  %s: %s", condition.Tier, condition.Message)
	}
	if len(r.Reviewers) > 0 {
		p.line("  reviewers: %s", strings.Join(r.Reviewers, ", "))
	}
	p.line("  labels: %s", strings.Join(r.Labels, ", "))
}

func (p textPage) changeCandidate(r *report.Change) {
	switch {
	case !r.Traced:
		p.heading(untracedRepository)
	case len(r.Candidate) == 0:
		p.heading("no candidate line: " + r.NoCandidate)
	default:
		p.heading("candidate for a change request (listed does not mean edited or frozen):")
		p.tinted(green, r.Line())
	}
	if len(r.LeftOut) > 0 {
		p.line("  left out because its type is unknown: %s", strings.Join(r.LeftOut, ", "))
	}
}

func (p textPage) wholeSections(sections []Section) {
	for _, s := range p.pen.Shown(sections) {
		p.countedTitle(s)
		p.rows(s.Rows)
	}
}

func (p textPage) briefSections(sections []Section) {
	for _, s := range slices.DeleteFunc(p.pen.Shown(sections), Section.isCounted) {
		p.countedTitle(s)
		p.rows(s.Brief)
	}
}

func (p textPage) countedTitle(s Section) {
	if s.IsEmpty() {
		p.heading(s.Title + ": " + s.IfEmpty)
	} else {
		p.heading(fmt.Sprintf("%s (%d):", s.Title, len(s.Rows)))
	}
}

// countedSections says what the short form has left out.
func (p textPage) countedSections(sections []Section, code report.CodeSummary) {
	counts := each(where(p.pen.Shown(sections), Section.isCounted), func(s Section) string {
		return fmt.Sprintf("%s (%d)", s.Title, len(s.Rows))
	})
	if len(code.Limitations) > 0 {
		counts = append(counts, fmt.Sprintf("limits of the code graph (%d)", len(code.Limitations)))
	}
	if len(counts) > 0 {
		p.heading("--all gives every list whole, and also:")
		p.line("  %s", strings.Join(counts, " · "))
	}
}
