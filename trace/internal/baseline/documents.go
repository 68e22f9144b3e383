package baseline

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/snapshot"
	"github.com/tracemark/tracemark/trace/internal/wording"
)

// suspectDocuments makes a suspect of each frozen file whose text outside items has changed.
// One that comes or goes counts only if it says more than headings, and was not just renamed.
func (s *step) suspectDocuments() {
	type changedRest struct {
		path     string
		since    *release
		old, now wording.Rest
	}
	var changed []changedRest
	// came and went hold, by their text, the files that only one side has.
	came, went := map[string]string{}, map[string]string{}
	for _, path := range s.changedFiles() {
		lines := s.linesOf(func(a, b *snapshot.Snapshot) bool { return a.Rest(path) == b.Rest(path) })
		r := changedRest{path, lines[0], lines[0].Rest(path), s.to.Rest(path)}
		if r.old == r.now || slices.ContainsFunc(lines[1:], func(other *release) bool { return other.Rest(path) == r.now }) {
			continue
		}
		changed = append(changed, r)
		if r.old.Digest == "" {
			came[r.now.Digest] = path
		}
		if r.now.Digest == "" {
			went[r.old.Digest] = path
		}
	}
	for _, r := range changed {
		renamed := came[r.old.Digest]
		switch how, isOpen := s.to.suspects[documentPair(r.path)]; {
		case r.now.Digest == "" && renamed != "" && isOpen:
			delete(s.to.suspects, documentPair(r.path))
			s.suspect(documentPair(renamed), how)
		case r.now.Digest == "" && (renamed != "" || !r.old.HasProse):
		case r.old.Digest == "" && (went[r.now.Digest] != "" || !r.now.HasProse):
		default:
			s.hasChangedText = true
			s.suspect(documentPair(r.path), suspicion{ownText, r.since})
		}
	}
}

func documentPair(path string) pair { return pair{path, trace.Ref{ID: path}} }

// changedFiles returns the frozen documents, and the files of frozen tests, that differ from a release before.
func (s *step) changedFiles() []string {
	var paths []string
	for _, parent := range s.to.parents {
		for _, path := range snapshot.ChangedFiles(parent.Snapshot, s.to.Snapshot, slices.Contains(s.covers, trace.TypeTest)) {
			if !s.to.IsDocument(path) || s.freezesDocument(path) {
				paths = append(paths, path)
			}
		}
	}
	return distinct(paths)
}

// freezesDocument holds for one that has a frozen item, or has no item and is among the files of a frozen type.
func (s *step) freezesDocument(path string) bool {
	items := slices.Concat(s.to.parents[0].ItemsIn(path), s.to.ItemsIn(path))
	isPart := func(item *trace.Item) bool {
		isThere := func(row trace.Row) bool { return row.Path == path }
		return item.Path == path || slices.ContainsFunc(item.Tables().Rows, isThere)
	}
	if items = slices.DeleteFunc(items, func(item *trace.Item) bool { return !isPart(item) }); len(items) > 0 {
		return slices.ContainsFunc(items, s.freezes)
	}
	return isAmongFiles(s.to.parents[0].stored, s.covers, path)
}

func isAmongFiles(c *config.Config, types []string, path string) bool {
	return slices.ContainsFunc(c.Types, func(t config.Type) bool {
		return slices.Contains(types, t.Name) && t.Files.Match(path)
	})
}
