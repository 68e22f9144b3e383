package project

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// waivers returns a record for one gap of each ID. It fails unless each has exactly one that the query means.
func (p *Project) waivers(query ReviewQuery) ([]report.Review, error) {
	code := codes.Code(query.Finding)
	switch {
	case code == "":
		return nil, errors.New("a waiver is for one gap; give its code with --finding, as check lists it")
	case code.Kind() == codes.Suspect:
		return nil, errors.New("a suspect is not waived but reviewed; give another decision, and no --finding")
	case code.Kind() == codes.Violation:
		return nil, fmt.Errorf("%s is a violation, which cannot be waived; correct it", code)
	case code.Kind() != codes.Gap:
		return nil, fmt.Errorf(`there is no gap with the code %q; "tracemark check" lists the gaps`, code)
	}
	gaps := slices.DeleteFunc(p.product.Findings(), func(f trace.Finding) bool {
		return f.Code != code || f.Repo != "" || (query.Rule != "" && f.Rule != query.Rule)
	})
	var waivers []report.Review
	var refused []error
	for _, id := range p.splitLists(query.IDs) {
		gap, err := p.gapOf(id, gaps, code)
		if err != nil {
			refused = append(refused, err)
			continue
		}
		waiver, err := p.own.Control().Waive(gap)
		waivers = append(waivers, waiver)
		refused = append(refused, err)
	}
	return waivers, errors.Join(refused...)
}

// gapOf picks the one open gap that a typed ID has.
func (p *Project) gapOf(id string, gaps []trace.Finding, code codes.Code) (trace.Finding, error) {
	if found := p.named(id); len(found) == 1 {
		id = found[0].Ref().String()
	}
	var open []trace.Finding
	var rules []string
	isWaived := false
	for _, gap := range gaps {
		switch {
		case baseline.WaivedAs(gap) != id:
		case gap.Waiver != nil:
			isWaived = true
		case !slices.Contains(rules, gap.Rule):
			open = append(open, gap)
			rules = append(rules, gap.Rule)
		}
	}
	slices.Sort(rules)
	switch {
	case len(open) == 1:
		return open[0], nil
	case len(open) > 1:
		return trace.Finding{}, fmt.Errorf("%s has the gap %s under several rules; give --rule %s", id, code, words.Either(rules))
	case isWaived:
		return trace.Finding{}, fmt.Errorf("the gap %s of %s is waived already", code, id)
	}
	return trace.Finding{}, fmt.Errorf("%s has no gap %s in this repository; "+
		"give the --results and --across-repos with which check lists it", id, code)
}
