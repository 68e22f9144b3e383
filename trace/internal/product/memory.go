package product

import (
	"maps"
	"sync/atomic"

	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// Memory is what the last opening made of a repository's files. It never changes an answer.
// The zero value is empty, and a nil Memory keeps nothing.
type Memory struct{ last atomic.Pointer[opening] }

type opening struct {
	root    string
	marks   *tree.Marks
	unsaved map[string]string
	scanned *read.Result
	kept    repo.Kept
	// isRewritten is set if git's attributes bear on the text of a file, so that its stamp does not say all.
	isRewritten bool
}

// scan opens only the files that have changed.
func (m *Memory) scan(folder repo.Folder, version repo.Version) (*repo.Scan, error) {
	options := read.Options{Reusable: true}
	last := m.last.Load()
	if last == nil || last.root != folder.Root {
		scan, err := folder.Scan(version, options)
		scan.Kept = repo.NewKept()
		return scan, err
	}
	options.Earlier = last.scanned
	if !last.isRewritten && !version.Files.MayBeRewritten() {
		options.Unchanged = func(path string) bool { return last.isAsIn(folder, version.Files, path) }
	}
	scan, err := folder.Scan(version, options)
	scan.Kept = last.kept
	return scan, err
}

// isAsIn reports whether a file is surely the same in a later working tree.
func (o *opening) isAsIn(folder repo.Folder, later *tree.Tree, path string) bool {
	if len(folder.Disk.Unsaved)+len(o.unsaved) > 0 {
		text, isUnsaved := folder.Disk.Unsaved[folder.OnDisk(path)]
		lastText, wasUnsaved := o.unsaved[folder.OnDisk(path)]
		if isUnsaved || wasUnsaved {
			return isUnsaved == wasUnsaved && text == lastText
		}
	}
	return later.Marks.IsAsIn(o.marks, path)
}

func (m *Memory) keep(own *repo.Repo) {
	if m != nil {
		m.last.Store(&opening{
			root: own.Root, marks: own.Files.Marks, unsaved: maps.Clone(own.Disk.Unsaved), scanned: own.Scanned,
			kept: own.Keep(), isRewritten: own.Files.MayBeRewritten(),
		})
	}
}
