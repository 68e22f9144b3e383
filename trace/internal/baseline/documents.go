package baseline

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/snapshot"
	"github.com/tracemark/tracemark/trace/internal/wording"
)

// suspectDocuments makes a suspect of each frozen document whose text outside items has changed.
// One that comes or goes counts only if it says more than headings, and was not just renamed.
func (s *step) suspectDocuments() {
	parent := s.to.parents[0]
	type rests struct {
		path     string
		old, now wording.Rest
	}
	var changed []rests
	// came and went count the texts of the documents that only one side has.
	came, went := map[string]int{}, map[string]int{}
	for _, path := range snapshot.ChangedDocuments(parent.Snapshot, s.to.Snapshot) {
		if !s.freezesDocument(path) {
			continue
		}
		r := rests{path, parent.Rest(path), s.to.Rest(path)}
		if r.old == r.now || s.isFromOtherLine(path, r.now) {
			continue
		}
		changed = append(changed, r)
		if r.old.Digest == "" {
			came[r.now.Digest]++
		}
		if r.now.Digest == "" {
			went[r.old.Digest]++
		}
	}
	for _, r := range changed {
		isNew := r.old.Digest == "" && (!r.now.HasProse || went[r.now.Digest] > 0)
		isGone := r.now.Digest == "" && (!r.old.HasProse || came[r.old.Digest] > 0)
		if !isNew && !isGone {
			s.suspect(documentPair(r.path), suspicion{ownText, parent})
		}
	}
}

func documentPair(path string) pair { return pair{path, trace.Ref{ID: path}} }

// isFromOtherLine reports whether a document reads as a merge took it from another release line.
func (s *step) isFromOtherLine(path string, now wording.Rest) bool {
	return s.atMerge != nil && s.atMerge.Rest(path) == now &&
		slices.ContainsFunc(s.to.parents[1:], func(r *release) bool { return r.Rest(path) == now })
}

// freezesDocument holds for one that has a frozen item, or has no item and is among the files of a frozen type.
func (s *step) freezesDocument(path string) bool {
	items := slices.Concat(s.to.parents[0].ItemsIn(path), s.to.ItemsIn(path))
	isPart := func(item *trace.Item) bool {
		return item.Path == path || slices.ContainsFunc(item.Rows, func(row trace.Row) bool { return row.Path == path })
	}
	if items = slices.DeleteFunc(items, func(item *trace.Item) bool { return !isPart(item) }); len(items) > 0 {
		return slices.ContainsFunc(items, s.freezes)
	}
	return slices.ContainsFunc(s.to.parents[0].stored.Types, func(t config.Type) bool {
		return slices.Contains(s.covers, t.Name) && t.Files.Match(path)
	})
}
