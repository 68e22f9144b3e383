package tree

import (
	"maps"
	"slices"
	"sync"

	"github.com/tracemark/tracemark/trace/parallel"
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
	trees []*Marks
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

func (r *Record) noteTree(marks *Marks) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.trees = append(r.trees, marks)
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
	// The lists come first, since one of them takes as long as many marks.
	var looks []func() (differing []string)
	for key, l := range r.lists {
		looks = append(looks, func() []string { return l.differing(key.folder) })
	}
	for _, marks := range r.trees {
		looks = append(looks, marks.looks()...)
	}
	for path, m := range r.marks {
		looks = append(looks, func() []string {
			if m.holds(path) {
				return nil
			}
			return []string{path}
		})
	}
	found := make([][]string, len(looks))
	parallel.Each(len(looks), func(i int) { found[i] = looks[i]() })
	differing := slices.Concat(found...)
	if len(differing) == 0 {
		return "", false
	}
	return ShownPath(r.root, slices.Min(differing)), true
}

// HasChanged is Changed without the path. It first looks at the file that was written last, which is
// the likeliest to be saved again.
func (r *Record) HasChanged() bool {
	r.mutex.Lock()
	isSavedAgain := slices.ContainsFunc(r.trees, (*Marks).hasNewestChanged)
	r.mutex.Unlock()
	if isSavedAgain {
		return true
	}
	_, changed := r.Changed()
	return changed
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
