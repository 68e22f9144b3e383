package project

import (
	"slices"

	"github.com/tracemark/tracemark/trace/internal/sitedata"
	"github.com/tracemark/tracemark/trace/report"
)

// ImpactQuery asks what needs another look if some items change.
type ImpactQuery struct {
	// IDs names the starts. Their order and repeats change nothing.
	IDs []string
}

// Impact answers the query. It fails if any ID is not one that this run can see.
//
// Implements: DSN-REPORT
func (p *Project) Impact(query ImpactQuery) (*report.Impact, error) {
	starts, err := p.find(query.IDs)
	if err != nil {
		return nil, err
	}
	r := p.product.Impact(starts)
	r.Header = p.product.WalkHeader("impact", r.Paths())
	r.Verdicts = p.product.Evidence.VerdictsOf(slices.Concat(r.Affected(), r.Upstream, r.Origins))
	r.Originals = sitedata.Originals(p.product)
	return r, nil
}
