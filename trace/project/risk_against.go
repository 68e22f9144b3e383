package project

import (
	"github.com/tracemark/tracemark/trace/internal/change"
	"github.com/tracemark/tracemark/trace/internal/risk"
	"github.com/tracemark/tracemark/trace/report"
)

// changeSince returns what a risk query counts of the change since a revision, and the project as it was then.
func (p *Project) changeSince(revision string) (*risk.Change, *Project, error) {
	c, err := p.compare(ChangeQuery{Against: revision})
	if err != nil {
		return nil, nil, err
	}
	contracts, err := c.contracts()
	if err != nil {
		return nil, nil, err
	}
	after, err := c.after.side()
	if err != nil {
		return nil, nil, err
	}
	before, err := c.before.side()
	if err != nil {
		return nil, nil, err
	}
	stranded := change.NewDiff(before, after, c.deltas, false).Stranded()
	return &risk.Change{Contracts: append([]report.Contract{}, contracts...), Stranded: stranded}, c.before.alone(), nil
}
