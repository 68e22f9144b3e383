package tree

import (
	"crypto/sha256"
	"path/filepath"
	"slices"
	"time"

	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/parallel"
)

// Marks holds what each file of a working tree was like before any was read.
type Marks struct {
	// prefix is the root with a final separator.
	prefix string
	files  []File
	marks  []mark
}

// filesAtOnce is how many files one core looks at before it takes more.
const filesAtOnce = 128

func markAll(root string, files []File) *Marks {
	m := &Marks{prefix: withSeparator(root), files: files, marks: make([]mark, len(files))}
	batches := parallel.Batches(len(files), filesAtOnce)
	parallel.Each(len(batches), func(b int) {
		for i := batches[b].First; i < batches[b].End; i++ {
			m.marks[i] = markOf(m.onDisk(i))
		}
	})
	return m
}

func (m *Marks) onDisk(i int) string { return m.prefix + filepath.FromSlash(m.files[i].Path) }

// looks returns tasks that together find the files which are no longer as they were marked.
func (m *Marks) looks() (tasks []func() (differing []string)) {
	for _, batch := range parallel.Batches(len(m.files), filesAtOnce) {
		tasks = append(tasks, func() (differing []string) {
			for i := batch.First; i < batch.End; i++ {
				if path := m.onDisk(i); !m.marks[i].holds(path) {
					differing = append(differing, path)
				}
			}
			return differing
		})
	}
	return tasks
}

// IsAsIn reports whether the file at a path from the root is surely what it was when earlier marks were made.
func (m *Marks) IsAsIn(earlier *Marks, path string) bool {
	now, then := m.find(path), earlier.find(path)
	return then.isRegular && then.content == nil && now.stamp == then.stamp
}

func (m *Marks) find(path string) mark {
	if i, found := slices.BinarySearchFunc(m.files, path, comparePath); found {
		return m.marks[i]
	}
	return mark{}
}

// newest returns the position of the file that was written last. A nil Marks has none.
func (m *Marks) newest() (newest int, found bool) {
	if m == nil || len(m.marks) == 0 {
		return 0, false
	}
	for i := range m.marks {
		if m.marks[i].modified > m.marks[newest].modified {
			newest = i
		}
	}
	return newest, true
}

func (m *Marks) hasNewestChanged() bool {
	i, found := m.newest()
	return found && !m.marks[i].holds(m.onDisk(i))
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
