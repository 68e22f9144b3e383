package resolve

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

// Targets is all that can be cited in one version of a repository.
type Targets struct {
	declarations
	sources    []Source
	hasSeconds bool
}

// Part is some files of another version, resolved.
type Part struct {
	// Items holds all that the files declare. Each is right if every file that declares its ID was given.
	Items []*trace.Item
	Links []*trace.Link
}

// Resolve declares the items of some files, and links the citations of the wanted ones to the targets.
// It returns nil where the targets cannot stand in for those of the files' own version: they lack a
// document item that it has, or make a citation ambiguous.
func (t *Targets) Resolve(files []*extract.File, isWanted func(path string) bool) *Part {
	d := declare(t.config, files, nil)
	l := newLinker(t.config, &t.declarations, t.sources)
	for _, item := range d.catalog.documents {
		if isWanted(item.Path) && len(t.catalog.find(item.ID)) == 0 {
			return nil
		}
	}
	for _, owner := range d.owners {
		if isWanted(owner.file.Path) {
			l.linkAll(owner)
		}
	}
	// Whether a second place adds a link depends on all the others.
	if len(d.seconds) > 0 || t.hasSeconds ||
		slices.ContainsFunc(l.findings, func(f trace.Finding) bool { return f.Code == codes.AmbiguousID }) {
		return nil
	}
	return &Part{Items: d.catalog.all, Links: l.links}
}
