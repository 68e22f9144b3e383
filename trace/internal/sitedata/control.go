package sitedata

import (
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/report"
)

// This file gathers the change control of every member. A sibling's baselines and requests go by qualified names.

func baselines(p *product.Product) []report.Baseline {
	baselines := []report.Baseline{}
	for _, m := range p.Checkouts() {
		for _, freeze := range m.Repo.Control().Freezes {
			baselines = append(baselines, report.Baseline{Name: m.Qualify(freeze.Name), Tag: freeze.Tag, Covers: freeze.Covers})
		}
	}
	return baselines
}

// changesSince compares each member with its first governing tag, and the own repository
// with a revision if one is given. It returns nil if there is nothing to compare with.
func changesSince(p *product.Product, revision string, requests *product.Requests) (*report.Changes, error) {
	var since []string
	items := []report.ItemChange{}
	for _, m := range p.Checkouts() {
		var then *trace.Graph
		freezes := m.Repo.Control().Freezes
		switch {
		case m.Repo == p.Own && revision != "":
			named, err := p.Own.Named(revision)
			if err != nil {
				return nil, err
			}
			then = named.Graph
			since = append(since, revision)
		case len(freezes) > 0:
			var err error
			if then, err = freezes[0].Graph(); err != nil {
				return nil, err
			}
			since = append(since, m.Qualify(freezes[0].Tag))
		default:
			continue
		}
		for _, change := range baseline.Compare(then, m.Repo.Graph) {
			for i, id := range change.Requests {
				change.Requests[i] = requests.IDOf(m, id)
			}
			items = append(items, m.Joined.AdoptChange(change))
		}
	}
	if since == nil {
		return nil, nil
	}
	return &report.Changes{Since: strings.Join(since, ", "), Items: items}, nil
}

func listingRemoved(changes *report.Changes, requests *product.Requests) map[string][]string {
	if changes == nil {
		return nil
	}
	listing := map[string][]string{}
	for _, change := range changes.Items {
		if change.After == nil {
			listing[change.Before.Ref().String()] = requests.Listing(change.Before)
		}
	}
	return listing
}
