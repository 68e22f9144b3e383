package tree

import (
	"crypto/sha256"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// Record is all that a Disk has read, so that a server can tell when its answers
// are out of date. Each file is marked before it is read: if nothing has changed
// afterwards, all the reads saw one state of the disk. It is safe for concurrent
// use, and a nil Record records nothing.
type Record struct {
	// root is where the paths that Changed returns start.
	root  string
	mutex sync.Mutex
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
	var differing []string
	for path, mark := range r.marks {
		if !mark.holds(path) {
			differing = append(differing, path)
		}
	}
	for key, list := range r.lists {
		for _, path := range inOneOnly(list.paths, list.again()) {
			differing = append(differing, Join(key.folder, path))
		}
	}
	if len(differing) == 0 {
		return "", false
	}
	return ShownPath(r.root, slices.Min(differing)), true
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

// mark tells whether a path is still what it was. The zero mark is that of a path with nothing at it.
type mark struct {
	info    fs.FileInfo
	touched time.Time
	// content is nil unless the file was so new that a further write might leave its time the same.
	content *[sha256.Size]byte
}

// markOf follows symlinks.
func markOf(path string) mark {
	// The coarsest file times in use, those of FAT, go in steps of two seconds.
	const tick = 3 * time.Second
	info, err := os.Stat(path)
	if err != nil {
		return mark{}
	}
	m := mark{info: info, touched: touchedAt(path)}
	if info.Mode().IsRegular() && time.Since(info.ModTime()).Abs() < tick {
		m.content = contentOf(path)
	}
	return m
}

// holds reports whether the path is as it was marked. What a folder holds does not count.
func (m mark) holds(path string) bool {
	now, err := os.Stat(path)
	switch {
	case err != nil || m.info == nil:
		return err != nil && m.info == nil
	case now.Mode() != m.info.Mode() || !os.SameFile(now, m.info):
		return false
	case !now.Mode().IsRegular():
		return true
	}
	return now.Size() == m.info.Size() && now.ModTime().Equal(m.info.ModTime()) &&
		touchedAt(path).Equal(m.touched) && (m.content == nil || *m.content == *contentOf(path))
}

func contentOf(path string) *[sha256.Size]byte {
	raw, _, _ := readRegular(path, limit.File) // What cannot be read here cannot be read by a scan either.
	return new(sha256.Sum256(raw))
}
