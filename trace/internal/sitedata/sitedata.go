// Package sitedata gathers all that the pages of a site show.
package sitedata

import (
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/report"
)

// Gather returns data whose size grows in step with the graph, however deep or wide that is.
// rows holds one for every item, in the order of the graph. against is the revision
// to show changes since, or "" for the governing baseline.
func Gather(p *product.Product, matrix *report.Matrix, rows []*report.Row, against string) (_ *report.Site, err error) {
	requests := p.Requests()
	r := &report.Site{
		Matrix:       matrix,
		Entries:      entries(p, rows, requests),
		Types:        types(p),
		Judged:       p.Evidence.Verdicts != nil,
		Baselines:    baselines(p),
		Tags:         ownTags(p),
		Requests:     requests.All,
		Reviews:      p.Reviews(),
		NoCandidate:  p.Impact(nil).NoCandidate,
		Sources:      p.Sources(),
		Files:        files(p),
		Repositories: repositories(p),
		Read:         func(path string) ([]byte, error) { return readBytes(p, path) },
	}
	r.SourceURL = r.Repositories[0].SourceURL
	c := control{p, requests, p.Histories(requests), indexFindings(p)}
	addHistories(r.Entries, c.histories)
	r.WholeRequests = c.wholeRequests()
	r.UnreadRequests = c.unreadRequests()
	r.Checkouts = checkouts(p)
	if r.Changes, err = c.changes(against); err != nil {
		return nil, fmt.Errorf("cannot compare with %s: %w", against, err)
	}
	if r.Documents, err = readItems(p, r.Entries); err != nil {
		return nil, err
	}
	return r, nil
}

func types(p *product.Product) []report.Type {
	var types []report.Type
	for _, item := range p.Graph.Items() {
		if !slices.ContainsFunc(types, func(t report.Type) bool { return t.Name == item.Type }) {
			types = append(types, report.Type{Name: item.Type, Label: item.Label})
		}
	}
	byType := p.CompareTypes()
	slices.SortFunc(types, func(a, b report.Type) int { return byType(a.Name, b.Name) })
	return types
}

func repositories(p *product.Product) []report.Repository {
	repositories := make([]report.Repository, len(p.Members))
	for i, m := range p.Members {
		repositories[i] = report.Repository{Name: m.Name, Prefix: m.ShownPrefix()}
		if p.Provenance && m.Repo != nil {
			repositories[i].SourceURL = sourceURL(m.Repo)
		}
	}
	return repositories
}

func checkouts(p *product.Product) (checkouts []report.Checkout) {
	for _, m := range p.Checkouts() {
		checkout := report.Checkout{Name: m.Name, Configuration: m.Config.Portable(m.Root), Inferred: m.Repo.Inferred}
		if p.Provenance {
			checkout.Uncommitted = m.Repo.Uncommitted()
		}
		checkouts = append(checkouts, checkout)
	}
	return checkouts
}
