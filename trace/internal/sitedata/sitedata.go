// Package sitedata gathers all that the pages of a site show.
package sitedata

import (
	"fmt"
	"slices"
	"sync"

	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/report"
)

// Gather returns data whose size grows in step with the graph, however deep or wide that is. It leaves the header,
// the rows and the matrices to the caller. against is the revision to show changes since, or "" for the governing
// baseline. texts may be nil.
//
// All that tags and history say is gathered at once, since git may have moved on by the time that a page is asked for.
func Gather(p *product.Product, against string, texts *Texts) (*report.Site, error) {
	read, err := texts.readerFor(p)
	if err != nil {
		return nil, err
	}
	requests, shown := p.Requests(), shownFiles{p, read}
	c := control{p, requests, p.Histories(requests), indexFindings(p)}
	r := &report.Site{
		Graph:          p.Graph,
		Reach:          newWalker(p).reachOf,
		IsCovered:      p.IsCovered,
		Listing:        requests.Listing,
		Histories:      c.allHistories(),
		Types:          sync.OnceValue(func() []report.Type { return types(p) }),
		Document:       shown.document,
		LinkedPages:    shown.linkedPages,
		Excerpts:       shown.excerpts,
		Judged:         p.Evidence.Verdicts != nil,
		Baselines:      baselines(p),
		Tags:           ownTags(p),
		Requests:       requests.All,
		Reviews:        p.Reviews(),
		WholeRequests:  c.wholeRequests(),
		UnreadRequests: c.unreadRequests(),
		NoCandidate:    p.Impact(nil).NoCandidate,
		Sources:        p.Sources(),
		Checkouts:      sync.OnceValue(func() []report.Checkout { return checkouts(p) }),
		Repositories:   repositories(p),
		Files:          sync.OnceValue(func() []report.File { return files(p) }),
		Read:           func(path string) ([]byte, error) { return readBytes(p, path) },
	}
	r.SourceURL = r.Repositories[0].SourceURL
	r.Changes, err = c.changes(against)
	if err != nil {
		return nil, fmt.Errorf("cannot compare with %s: %w", against, err)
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
		repositories[i] = report.Repository{Name: m.Name, IsCheckout: m.Repo != nil, Prefix: m.ShownPrefix()}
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
