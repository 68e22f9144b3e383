package render

import (
	"fmt"
	"io"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
)

// ChangeText writes a change report for a terminal. Long lists are cut; the Impacts line is whole.
func ChangeText(w io.Writer, r *report.Change, style Style) error {
	p := newTextPage(w, style)
	p.line("change — %s, %s", Sides(r.Compared), scope)
	p.sections(limitsSection(r.Notices))
	p.cutSections(ChangeSections(r))
	history := plainRow(historyLine(r.History))
	p.sections(Section{Title: "evidence", Rows: append([]Row{history}, codeInBrief(r.Code)...)})
	p.heading("review tier: " + string(r.Tier))
	for _, condition := range r.Conditions {
		p.line("  %s: %s", condition.Tier, condition.Message)
	}
	if len(r.Reviewers) > 0 {
		p.line("  reviewers: %s", strings.Join(r.Reviewers, ", "))
	}
	p.line("  labels: %s", strings.Join(r.Labels, ", "))
	if r.Request != nil {
		p.heading("request " + r.Request.ID + " (" + requestState(r.Request) + "): " + r.Request.Title)
	}
	p.cutSections(RequestSections(r.Request))
	p.changeCandidate(r)
	p.blank()
	for _, failure := range r.Failures {
		p.tinted(red, "FAILED: "+failure)
	}
	p.line("%s", changeTotals(r))
	return p.flush()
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

// cutSections counts the rows of each section, and prints the first of them.
func (p textPage) cutSections(sections []Section) {
	const mostRows, mostDetails = 25, 6
	for _, s := range p.pen.Shown(sections) {
		if s.IsEmpty() {
			p.heading(s.Title + ": " + s.IfEmpty)
			continue
		}
		s.Title += fmt.Sprintf(" (%d)", len(s.Rows))
		p.title(s)
		rows, more := firstOf(s.Rows, mostRows)
		p.cutRows(rows, mostDetails)
		if more > 0 {
			p.line("  and %d more, which --format json lists", more)
		}
	}
}
