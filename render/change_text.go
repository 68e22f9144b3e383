package render

import (
	"io"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
)

// ChangeText writes a change report for a terminal. Long lists are cut; the Impacts line is whole.
func ChangeText(w io.Writer, r *report.Change, style Style) error {
	p := textPage{page: newPage(w, style)}
	p.line("change — %s, %s", Sides(r.Compared), scope)
	p.limits(r.Notices)
	for _, s := range changeSections(r) {
		p.section(s)
	}
	p.basis(r)
	p.heading("review tier: " + string(r.Tier))
	for _, condition := range r.Conditions {
		p.line("  %s: %s", condition.Tier, condition.Message)
	}
	if len(r.Reviewers) > 0 {
		p.line("  reviewers: %s", strings.Join(r.Reviewers, ", "))
	}
	p.line("  labels: %s", strings.Join(r.Labels, ", "))
	if c := r.Request; c != nil {
		p.heading("request " + c.ID + " (" + requestState(c) + "): " + c.Title)
	}
	for _, s := range requestSections(r.Request) {
		p.section(s)
	}
	p.changeCandidate(r)
	p.blank()
	for _, failure := range r.Failures {
		p.tinted(red, "FAILED: %s", failure)
	}
	p.line("%s", changeTotals(r))
	return p.flush()
}

// basis says what the answer rests on.
func (p textPage) basis(r *report.Change) {
	p.heading("evidence:")
	p.line("  %s", historyLine(r.History))
	p.codeInBrief(r.Code)
}

func (p textPage) changeCandidate(r *report.Change) {
	switch {
	case !r.Traced:
		p.heading(untracedRepository)
	case len(r.Candidate) == 0:
		p.heading("no candidate line: " + r.NoCandidate)
	default:
		p.heading("candidate for a change request (listed does not mean edited or frozen):")
		p.tinted(green, "%s", r.Line())
	}
	if len(r.LeftOut) > 0 {
		p.line("  left out because its type is unknown: %s", strings.Join(r.LeftOut, ", "))
	}
}

func (p textPage) section(s section) {
	const mostEntries, mostDetails, mostWords = 25, 6, 400
	if len(s.entries) == 0 {
		if s.ifEmpty != "" {
			p.heading(s.title + ": " + s.ifEmpty)
		}
		return
	}
	p.blank()
	p.tinted(bold, "%s (%d):", s.title, len(s.entries))
	entries, more := firstOf(s.entries, mostEntries)
	for _, e := range entries {
		p.line("  %s", strings.TrimSuffix(e.name+" — "+e.about, " — "))
		details, moreDetails := firstOf(e.details, mostDetails)
		for _, detail := range details {
			p.line("    %s", detail)
		}
		if moreDetails > 0 {
			p.line("    and %d more", moreDetails)
		}
		for _, line := range e.closing {
			p.line("    %s", line)
		}
		if e.redline != nil {
			p.line("    %s", marked(abridged(e.redline, mostWords), strings.Clone, [2]string{"[-", "-]"}, [2]string{"{+", "+}"}))
		}
	}
	if more > 0 {
		p.line("  and %d more, which --format json lists", more)
	}
}
