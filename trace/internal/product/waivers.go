package product

import (
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/report"
)

// Waivers returns those of every member, lapsed or not, with qualified IDs and paths from the own root.
func (p *Product) Waivers() []report.Review {
	waivers := []report.Review{}
	for _, m := range p.Members {
		for _, w := range m.Waivers() {
			if w.Item != "" {
				w.Item = m.Qualify(w.Item)
			}
			if w.Path != "" {
				w.Path = m.Shown(w.Path)
			}
			waivers = append(waivers, w)
		}
	}
	return waivers
}

// applyWaivers marks each gap that its member has waived, and says so of one whose waiver has lapsed.
func (p *Product) applyWaivers(findings []trace.Finding) {
	type gap struct {
		repo, id, rule string
		code           codes.Code
	}
	waivers := map[gap]report.Review{}
	for _, m := range p.Members {
		for _, w := range m.Waivers() {
			key := gap{m.Name, w.Item, m.Joined.Qualify(w.Rule), w.Finding}
			// They are sorted by date, so the latest that holds is kept.
			if earlier, found := waivers[key]; !found || earlier.Lapsed || !w.Lapsed {
				waivers[key] = w
			}
		}
	}
	for i := range findings {
		f := &findings[i]
		w, found := waivers[gap{f.Repo, baseline.WaivedAs(*f), f.Rule, f.Code}]
		switch {
		case !found || f.Kind != codes.Gap:
		case !w.Lapsed:
			f.Waiver = &trace.Waiver{By: w.By, Date: w.Date, Reason: w.Reason}
		case !strings.HasSuffix(f.Message, lapsedWaiver):
			f.Message += lapsedWaiver
		}
	}
}

const lapsedWaiver = "; its waiver has lapsed"
