package product

import (
	"cmp"
	"slices"

	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/report"
)

// Sources lists the externals of every member, then the siblings.
func (p *Product) Sources() []report.Source {
	var sources []report.Source
	for _, m := range p.Checkouts() {
		for i, external := range m.Config.Externals {
			source := report.Source{Name: external.Name, Path: m.Shown(external.Source)}
			source.Read = m.Repo.Externals[i].Catalog != nil
			if p.Provenance && source.Read {
				source.Stamp = m.Repo.StampOf(external)
			}
			if !slices.ContainsFunc(sources, source.IsSame) {
				sources = append(sources, source)
			}
		}
	}
	for _, r := range p.siblings() {
		source := report.Source{
			Name: r.Name, Path: cmp.Or(r.shownExport(), r.path), Sibling: true, Read: r.isRead, Pin: r.Pin,
			Problems: r.faults,
		}
		if p.Provenance && r.isRead {
			source.Stamp, source.Uncommitted = r.provenance()
		}
		sources = append(sources, source)
	}
	return sources
}

// provenance says which texts of a sibling were read, and which of its files differ from its commit.
func (r *reading) provenance() (stamp report.Stamp, uncommitted []string) {
	stamp.Commit, stamp.Dirty = r.State()
	switch medium := r.medium.(type) {
	case *repo.Scan:
		stamp.Digest = medium.Digest()
		uncommitted = medium.Uncommitted()
	case *export:
		stamp.Digest = medium.digest
	}
	return stamp, uncommitted
}

// IsRead is false for a sibling of which nothing could be read.
func (m *Member) IsRead() bool { return m.isRead }
