package tree

import (
	"crypto/sha256"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/parallel"
)

// Record is all that a Disk has read, so that a server can tell when its answers
// are out of date. Each file is marked before it is read: if nothing has changed
// afterwards, all the reads saw one state of the disk. It is safe for concurrent
// use, and a nil Record records nothing.
type Record struct {
	// root is where the paths that Changed returns start.
	root  string
	mutex sync.RWMutex
	marks map[string]mark
	lists map[listKey]list
}

type listKey struct{ kind, folder string }

// list is a list of paths from a folder, and the way to make it again.
type list struct {
	paths []string
	again func() []string
}

// NewRecord returns an empty record for the project at a root.
func NewRecord(root string) *Record {
	return &Record{root: root, marks: map[string]mark{}, lists: map[listKey]list{}}
}

func (r *Record) mark(path string) {
	if r == nil {
		return
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if _, known := r.marks[path]; !known {
		r.marks[path] = markOf(path)
	}
}

// markAll is mark for the files of a working tree, on every core.
func (r *Record) markAll(root string, files []File) {
	paths, marks := make([]string, len(files)), make([]mark, len(files))
	parallel.Each(len(files), func(i int) {
		paths[i] = Join(root, files[i].Path)
		marks[i] = markOf(paths[i])
	})
	r.mutex.Lock()
	defer r.mutex.Unlock()
	all := make(map[string]mark, len(files)+len(r.marks))
	for i, path := range paths {
		all[path] = marks[i]
	}
	maps.Copy(all, r.marks) // The first mark of a path stays.
	r.marks = all
}

// IsAsIn reports whether a file is surely what it was when an earlier record marked it.
func (r *Record) IsAsIn(earlier *Record, path string) bool {
	now, then := r.find(path), earlier.find(path)
	return then.isRegular && then.content == nil && now.stamp == then.stamp
}

func (r *Record) find(path string) mark {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	return r.marks[path]
}

func (r *Record) noteList(kind, folder string, paths []string, again func() []string) {
	if r == nil {
		return
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	key := listKey{kind, folder}
	if _, known := r.lists[key]; !known {
		r.lists[key] = list{slices.Clone(paths), again}
	}
}

// Changed returns a path that was written, made or removed since it was read or listed.
// It costs a small part of reading again.
func (r *Record) Changed() (path string, changed bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	paths, lists := slices.Collect(maps.Keys(r.marks)), slices.Collect(maps.Keys(r.lists))
	// The lists come first, since one of them takes as long as many marks.
	found := make([][]string, len(lists)+len(paths))
	parallel.Each(len(found), func(i int) {
		if i < len(lists) {
			found[i] = r.lists[lists[i]].differing(lists[i].folder)
		} else if path := paths[i-len(lists)]; !r.marks[path].holds(path) {
			found[i] = []string{path}
		}
	})
	differing := slices.Concat(found...)
	if len(differing) == 0 {
		return "", false
	}
	return ShownPath(r.root, slices.Min(differing)), true
}

// HasChanged is Changed without the path. It first looks at the file that was written last, which is
// the likeliest to be saved again.
func (r *Record) HasChanged() bool {
	path, m := r.newest()
	if m.isRegular && !m.holds(path) {
		return true
	}
	_, changed := r.Changed()
	return changed
}

func (r *Record) newest() (path string, newest mark) {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	for other, m := range r.marks {
		if m.isRegular && m.modified > newest.modified {
			path, newest = other, m
		}
	}
	return path, newest
}

func (l list) differing(folder string) (paths []string) {
	for _, path := range inOneOnly(l.paths, l.again()) {
		paths = append(paths, Join(folder, path))
	}
	return paths
}

func inOneOnly(a, b []string) []string {
	if slices.Equal(a, b) {
		return nil
	}
	balance := map[string]int{}
	for _, path := range a {
		balance[path]++
	}
	for _, path := range b {
		balance[path]--
	}
	maps.DeleteFunc(balance, func(_ string, count int) bool { return count == 0 })
	return slices.Collect(maps.Keys(balance))
}

// stamp is what the system says of a path. What a folder holds is no part of it.
// The zero stamp is that of a path with nothing at it.
type stamp struct {
	exists, isRegular bool
	mode, inode       uint64
	// The times are in nanoseconds. touched is 0 where the system does not keep it.
	size, modified, touched int64
}

// mark tells whether a path is still what it was.
type mark struct {
	stamp
	// content is nil unless the file was so new that a further write might leave its times the same.
	content *[sha256.Size]byte
}

func markOf(path string) mark {
	// The coarsest file times in use, those of FAT, go in steps of two seconds.
	const tick = 3 * time.Second
	m := mark{stamp: stampOf(path)}
	if m.isRegular && time.Since(time.Unix(0, m.modified)).Abs() < tick {
		m.content = contentOf(path)
	}
	return m
}

// holds reports whether the path is as it was marked.
func (m mark) holds(path string) bool {
	return stampOf(path) == m.stamp && (m.content == nil || *m.content == *contentOf(path))
}

func contentOf(path string) *[sha256.Size]byte {
	raw, _ := readBytes(path, limit.File) // What cannot be read here cannot be read by a scan either.
	return new(sha256.Sum256(raw))
}
