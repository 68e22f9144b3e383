package snapshot

import (
	"maps"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/wording"
)

// SameItem reports whether an item says the same in two snapshots, or is in neither.
func SameItem(a, b *Snapshot, id string) bool {
	old, now := a.Local(id), b.Local(id)
	switch {
	case old == now:
		return true
	case old == nil || now == nil:
		return false
	case !old.IsCode():
		return wording.Same(old, now)
	}
	return a.sameFile(b, old.Path) || wording.Of(old, a) == wording.Of(now, b)
}

// sameFile is a shortcut: two scans share what they found in a file whose text is the same.
func (s *Snapshot) sameFile(other *Snapshot, path string) bool {
	return s.scan.File(path) == other.scan.File(path)
}

// ChangedItems returns the IDs of the items that differ between two snapshots, in no order.
func ChangedItems(before, after *Snapshot, withCode bool) []string {
	var ids []string
	consider := func(id string, isCode bool) {
		if (withCode || !isCode) && !SameItem(before, after, id) {
			ids = append(ids, id)
		}
	}
	if before.patch != nil && before.patch.later == after {
		for id, item := range before.patch.items {
			if item == nil {
				item = after.Local(id)
			}
			consider(id, item != nil && item.IsCode())
		}
		return ids
	}
	for item := range before.Locals() {
		consider(item.StableID(), item.IsCode())
	}
	for item := range after.Locals() {
		if (withCode || !item.IsCode()) && before.Local(item.StableID()) == nil {
			ids = append(ids, item.StableID())
		}
	}
	return ids
}

// ChangedFiles returns the sorted paths of the documents whose Rest may differ between two snapshots
// and, if asked, those of such files that list tests in both.
func ChangedFiles(before, after *Snapshot, withTests bool) []string {
	isWanted := func(path string) bool {
		return after.IsDocument(path) || (withTests && before.testsIn(path) != nil && after.testsIn(path) != nil)
	}
	paths := map[string]bool{}
	if before.patch != nil && before.patch.later == after {
		paths = before.patch.reread
	} else {
		for _, file := range slices.Concat(before.scan.Files, after.scan.Files) {
			if len(file.Figures) > 0 ||
				((withTests || after.IsDocument(file.Path)) && !before.sameFile(after, file.Path)) {
				paths[file.Path] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(paths)), func(path string) bool {
		return !isWanted(path) || isAlikeOutsideItems(before, after, path)
	})
}

// TextOutsideItems returns, as Markdown, what Rest is the digest of. It is "" if the document is not there.
func (s *Snapshot) TextOutsideItems(path string) string {
	text, err := s.ReadText(path)
	if err != nil {
		return ""
	}
	left := wording.Outside(s.Documents(), path, text, s.ItemsIn(path))
	return blankLines().ReplaceAllString(strings.TrimSpace(left.Metadata+"\n\n"+left.Text), "\n\n")
}

var blankLines = lazy.Regexp(`\n{3,}`)

// testsIn returns the tests of a source file. It is nil if the file is an item as a whole.
func (s *Snapshot) testsIn(path string) []*trace.Item {
	file := s.scan.File(path)
	if file == nil || s.Local(path) != nil {
		return nil
	}
	var tests []*trace.Item
	for i := range file.Declarations {
		if item := &file.Declarations[i].Item; item.Type == trace.TypeTest && item.LastLine > 0 {
			tests = append(tests, item)
		}
	}
	return tests
}

// isAlikeOutsideItems is a shortcut, which parses nothing.
func isAlikeOutsideItems(a, b *Snapshot, path string) bool {
	old, now := a.scan.File(path), b.scan.File(path)
	if old == nil && now == nil {
		return true
	}
	if old != nil &&
		slices.ContainsFunc(old.Figures, func(figure string) bool { return a.Digest(figure) != b.Digest(figure) }) {
		return false
	}
	if old == now {
		return true
	}
	oldText, oldErr := a.ReadText(path)
	text, err := b.ReadText(path)
	if oldErr != nil || err != nil {
		return false
	}
	return oldText == text || (config.IsMarkdown(path) &&
		wording.LinesOutside(path, oldText, a.ItemsIn(path)) == wording.LinesOutside(path, text, b.ItemsIn(path)))
}

// Rest returns what a document says outside its items, or a source file outside its tests. It is zero for any other
// path.
func (s *Snapshot) Rest(path string) wording.Rest {
	isDocument := s.IsDocument(path)
	if !isDocument && s.testsIn(path) == nil {
		return wording.Rest{}
	}
	text, err := s.ReadText(path)
	switch {
	case err != nil:
		return wording.Rest{}
	case isDocument:
		return wording.RestOf(s.Documents(), path, text, s.ItemsIn(path), s)
	}
	return wording.RestOfCode(path, text, s.testsIn(path))
}
