package product

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/rules"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// Gate returns the one outcome that every report shows.
//
// Implements: DSN-GATE
func (p *Product) Gate() *report.Gate {
	g := &report.Gate{Unread: p.allUnread(), CoverageChecked: p.checksCoverage(), ResultsGiven: len(p.Results) > 0}
	for _, f := range p.findings() {
		switch {
		case f.Waiver != nil:
			g.Waived++
		case f.Kind == codes.Gap:
			g.Gaps++
		case f.Kind == codes.Suspect:
			g.Suspects++
		default:
			g.Violations++
		}
	}
	switch {
	case g.Violations+g.Gaps+g.Suspects > 0:
		g.Outcome = report.Unfit
		g.Summary = "not fit to release: " + strings.Join(counted(g), ", ")
	case len(g.Unread) > 0:
		g.Outcome = report.Unjudged
		g.Summary = "cannot tell whether fit to release: " + strings.Join(g.Unread, "; ")
	default:
		g.Outcome = report.Fit
		g.Reservations = reservations(g)
		g.Summary = strings.Join(append([]string{"fit to release"}, g.Reservations...), "; ")
	}
	return g
}

func counted(g *report.Gate) []string {
	var counts []string
	for i, count := range []int{g.Violations, g.Gaps, g.Suspects} {
		if count > 0 {
			counts = append(counts, words.Count(count, string(codes.FindingKinds()[i])))
		}
	}
	return counts
}

// reservations says what a fit outcome does not rest on.
func reservations(g *report.Gate) []string {
	var all []string
	if g.Waived > 0 {
		all = append(all, words.Count(g.Waived, "gap")+" waived")
	}
	if !g.CoverageChecked {
		all = append(all, "no rule checks coverage")
	}
	if !g.ResultsGiven {
		all = append(all, "no test report was given, so no automated test is shown to pass")
	}
	return all
}

// allUnread holds each reason for which "check --strict" refuses to judge. It is never nil.
func (p *Product) allUnread() []string {
	unread := append([]string{}, slices.Concat(p.Unjudged(), p.Unread(), p.Undated())...)
	if p.Own.Control().Err != nil {
		unread = append(unread, "the baselines could not be judged")
	}
	if p.IsEmpty() {
		unread = append(unread, "no item was found")
	}
	hasBaselines := slices.ContainsFunc(p.Members, func(m *Member) bool { return len(m.Config.Baselines) > 0 })
	if p.FilesOnly && (hasBaselines || p.Evidence.Verdicts != nil) {
		unread = append(unread, "a golden copy leaves out what git's tags and history say")
	}
	return unread
}

// Undated names the externals and siblings that may have changed unseen. They keep a strict check from passing.
func (p *Product) Undated() []string {
	var causes []string
	for _, m := range p.Members {
		for _, notice := range m.Notices() {
			if notice.Code == codes.SourceUndated {
				causes = append(causes, m.Joined.Say(notice.Message))
			}
		}
	}
	return causes
}

// IsEmpty reports whether so little was read that a pass would mean nothing.
func (p *Product) IsEmpty() bool {
	isOwnDocument := func(item *trace.Item) bool { return p.Follows(item) && !item.IsCode() }
	if !slices.ContainsFunc(p.Graph.Items(), p.Follows) {
		return true
	}
	return len(p.Graph.Links())+len(p.findings()) == 0 && !slices.ContainsFunc(p.Graph.Items(), isOwnDocument)
}

func (p *Product) checksCoverage() bool {
	return slices.ContainsFunc(p.Members, func(m *Member) bool { return rules.ChecksAnything(m.Subject()) })
}
