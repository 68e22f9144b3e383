package product

import (
	"maps"
	"sync/atomic"

	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/internal/resolve"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// Memory is what the last opening made of a repository's files. It never changes an answer.
// The zero value is empty, and a nil Memory keeps nothing.
type Memory struct{ last atomic.Pointer[opening] }

type opening struct {
	root     string
	record   *tree.Record
	unsaved  map[string]string
	scanned  *read.Result
	resolved *resolve.Result
	// isRewritten is set if git's attributes bear on the text of a file, so that its stamp does not say all.
	isRewritten bool
}

// scan opens only the files that have changed.
func (m *Memory) scan(folder repo.Folder, version repo.Version) (*repo.Scan, error) {
	options := read.Options{Reusable: true}
	last := m.last.Load()
	if last == nil || last.root != folder.Root {
		return folder.Scan(version, options)
	}
	options.Earlier = last.scanned
	isRewritten := last.isRewritten || version.Files.MayBeRewritten()
	options.Unchanged = func(path string) bool {
		path = folder.OnDisk(path)
		text, isUnsaved := folder.Disk.Unsaved[path]
		lastText, wasUnsaved := last.unsaved[path]
		switch {
		case isRewritten:
			return false
		case isUnsaved || wasUnsaved:
			return isUnsaved == wasUnsaved && text == lastText
		}
		return folder.Disk.Record.IsAsIn(last.record, path)
	}
	scan, err := folder.Scan(version, options)
	scan.Resolved = last.resolved
	return scan, err
}

func (m *Memory) keep(own *repo.Repo) {
	if m != nil {
		m.last.Store(&opening{
			root: own.Root, record: own.Disk.Record, unsaved: maps.Clone(own.Disk.Unsaved), scanned: own.Scanned,
			resolved: own.Resolution(), isRewritten: own.Files.MayBeRewritten(),
		})
	}
}
