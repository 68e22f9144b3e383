package repo

import (
	"path"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/resolve"
)

// Source is an external or a sibling, of which only the declarations are read.
type Source struct {
	resolve.Source
	// Notices is what a reader must know about it. If it is unread or stale, the first says so.
	Notices []trace.Notice
	// Doubts holds a gap if its declarations cannot all be trusted.
	Doubts []trace.Finding
	// Stale is set if it was read, but may not be of the right commit.
	Stale bool
	// Unverified is set if it could not be read, and is cited.
	Unverified bool
	// Uncomparable says why the wording of its items is not known.
	Uncomparable error
}

// ReadSiblings returns a source for each sibling that a configuration names.
type ReadSiblings func(entries []config.Sibling) []Source

// NoteFaults says when the source's declarations cannot all be trusted.
func (s *Source) NoteFaults(kind string, entry config.Entry, folder string, faults []trace.Finding) {
	for _, fault := range finding.Sorted(slices.Clone(faults)) {
		if fault.Code.Has(codes.TaintsSource) || (kind == "external" && fault.Code == codes.FamilyUntyped) {
			fault.Path = path.Join(folder, fault.Path)
			text := finding.Say("%s %s: partly NOT VERIFIED — %s: %s", kind, entry.Name, fault.Place, fault.Message)
			s.Doubts = []trace.Finding{finding.At(codes.SourceFaulty, config.FileName, entry.Line, entry.Name, text,
				"have it mended there, or waive this if nothing here rests on that part")}
			return
		}
	}
}

// Declarations returns the document items, for a repository that cites them, and the faults among them.
// relabel makes each item, a copy, fit for that repository's graph.
func (s *Scan) Declarations(relabel func(*trace.Item)) (*resolve.Catalog, []trace.Finding) {
	documents := slices.DeleteFunc(slices.Clone(s.Scanned.Files), func(f *extract.File) bool {
		return !read.HoldsItems(s.Config, f.Path)
	})
	catalog, faults := resolve.Declared(s.Config, documents, func(item *trace.Item) {
		item.Files = s.Files
		relabel(item)
	})
	return catalog, append(faults, s.Scanned.Findings()...)
}
