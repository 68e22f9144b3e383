package product

import (
	"maps"
	"sync"

	"github.com/tracemark/tracemark/trace/internal/detect"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// Memory is what the last opening made of a repository's files. It never changes an answer. The zero value is empty.
type Memory struct {
	// mutex has one opening wait for another, whose work it can then use.
	mutex sync.Mutex
	last  *opening
}

type opening struct {
	root    string
	marks   *tree.Marks
	unsaved map[string]string
	// isRewritten is set if git's attributes bear on the text of a file, so that its stamp does not say all.
	isRewritten bool

	// inference is nil where there is a configuration.
	inference *detect.Inference
	scanned   *read.Result
	kept      repo.Kept
}

// open reads only the files that have changed.
func (m *Memory) open(dir string, folder repo.Folder, files *tree.Tree, options Options) (*Product, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	last := m.last
	if last == nil || last.root != folder.Root {
		last = &opening{kept: repo.NewKept()}
	}
	now := &opening{
		root: folder.Root, marks: files.Marks, unsaved: maps.Clone(folder.Disk.Unsaved),
		isRewritten: files.MayBeRewritten(),
	}
	unchanged := func(path string) bool { return now.hasAsIn(last, path) }
	version, inference, err := folder.Working(files, last.inference, unchanged)
	if err != nil {
		return nil, err
	}
	scan, err := folder.Scan(version, read.Options{Reusable: true, Earlier: last.scanned, Unchanged: unchanged})
	if err != nil {
		return nil, err
	}
	scan.Kept = last.kept
	p, err := New(dir, scan, options)
	if err != nil {
		return nil, err
	}
	now.inference = inference
	now.scanned = scan.Scanned
	now.kept = p.Own.Keep()
	m.last = now
	return p, nil
}

// hasAsIn reports whether a file is surely the same as in an earlier opening.
func (o *opening) hasAsIn(earlier *opening, path string) bool {
	if earlier.marks == nil || earlier.isRewritten || o.isRewritten {
		return false
	}
	if len(o.unsaved)+len(earlier.unsaved) > 0 {
		text, isUnsaved := o.unsaved[tree.Join(o.root, path)]
		earlierText, wasUnsaved := earlier.unsaved[tree.Join(o.root, path)]
		if isUnsaved || wasUnsaved {
			return isUnsaved == wasUnsaved && text == earlierText
		}
	}
	return o.marks.IsAsIn(earlier.marks, path)
}
