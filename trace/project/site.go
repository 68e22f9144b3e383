package project

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace/report"
)

// SiteQuery asks for all that a site shows.
type SiteQuery struct {
	// Against is the revision to show changes since, instead of the governing baseline.
	Against string
}

// Site answers the query. Its size grows in step with the graph, however deep or wide that is.
func (p *Project) Site(query SiteQuery) (_ *report.Site, err error) {
	matrix, rows := p.matrix()
	requests := p.requestBook()
	r := &report.Site{
		Matrix:       matrix,
		Entries:      p.entriesOf(rows, requests),
		Types:        p.typesOf(rows),
		Judged:       len(p.options.Results) > 0,
		Unread:       slices.Concat(p.unjudged(), p.unreadDependencies()),
		Baselines:    p.baselines(),
		Requests:     requests.all,
		Reviews:      p.reviews(),
		NoCandidate:  p.impactOf(nil).NoCandidate,
		Sources:      p.siteSources(),
		Files:        p.siteFiles(),
		Repositories: p.siteRepositories(),
		Read:         p.readBytes,
	}
	r.SourceURL = r.Repositories[0].SourceURL
	if err := p.control().Err; err != nil {
		r.Unread = append(r.Unread, "the baselines could not be judged")
	}
	if r.Changes, err = p.changesSince(query.Against, requests); err != nil {
		return nil, fmt.Errorf("cannot compare with %s: %w", query.Against, err)
	}
	r.ListingRemoved = listingRemoved(r.Changes, requests)
	if r.Documents, err = p.readItems(r.Entries); err != nil {
		return nil, err
	}
	return r, nil
}

func listingRemoved(changes *report.Changes, requests *requestBook) map[string][]string {
	if changes == nil {
		return nil
	}
	listing := map[string][]string{}
	for _, change := range changes.Items {
		if change.After == nil {
			listing[change.Before.Ref().String()] = requests.listing(change.Before)
		}
	}
	return listing
}

func (p *Project) typesOf(rows []*report.Row) []report.Type {
	var types []report.Type
	for _, row := range rows {
		if !slices.ContainsFunc(types, func(t report.Type) bool { return t.Name == row.Type }) {
			types = append(types, report.Type{Name: row.Type, Label: row.Label, Covered: p.isCovered(row.Item)})
		}
	}
	byType := p.compareTypes()
	slices.SortFunc(types, func(a, b report.Type) int { return byType(a.Name, b.Name) })
	return types
}

// siteSources lists the externals, then the siblings. It relies on the externals being read first.
func (p *Project) siteSources() []report.Source {
	var sources []report.Source
	for _, m := range p.scannedMembers() {
		for i, external := range m.config.Externals {
			source := report.Source{Name: external.Name, Path: m.shown(external.Source), Read: m.current.sources[i].Catalog != nil}
			if !slices.Contains(sources, source) {
				sources = append(sources, source)
			}
		}
	}
	for _, m := range p.siblingsRead() {
		sources = append(sources, report.Source{Name: m.name, Path: cmp.Or(m.exportPath(), m.path), Sibling: true, Read: m.isRead(), Pin: m.pin()})
	}
	return sources
}

func (p *Project) siteRepositories() []report.Repository {
	repositories := make([]report.Repository, len(p.members))
	for i, m := range p.members {
		repositories[i] = report.Repository{Name: m.name, Prefix: m.prefix()}
		if p.options.Provenance && m.current != nil {
			repositories[i].SourceURL = m.sourceURL()
		}
	}
	return repositories
}
