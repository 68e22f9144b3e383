package tree

import (
	"io/fs"
	"os"
	"testing"

	"github.com/go-git/go-billy/v5"
	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/storage/filesystem"
)

// interrupted calls a function before each look at a file.
type interrupted struct {
	billy.Filesystem
	before func()
}

func (f interrupted) Open(path string) (billy.File, error) {
	f.before()
	return f.Filesystem.Open(path)
}

func (f interrupted) Stat(path string) (fs.FileInfo, error) {
	f.before()
	return f.Filesystem.Stat(path)
}

func (f interrupted) ReadDir(path string) ([]fs.FileInfo, error) {
	f.before()
	return f.Filesystem.ReadDir(path)
}

func (m machine) expectTags(repo *Repo, want string) {
	m.t.Helper()
	tags, err := repo.Tags(func(string) bool { return true })
	m.must(err)
	var names []string
	for _, tag := range tags {
		names = append(names, tag.Name)
	}
	m.expectPaths("tags", names, want)
}

// Verifies: REQ-FAULTS
func TestGitMayCollectGarbageAtAnyMoment(t *testing.T) {
	m := newMachine(t)
	m.write(pump+"/docs/a", "one\n")
	m.commit(pump)
	m.git(pump, "tag -a -m v1 v1")
	for moment, looks := 0, 1; moment < looks; moment++ {
		m.must(os.RemoveAll(m.path("copy")))
		m.must(os.CopyFS(m.path("copy"), os.DirFS(m.path(pump))))
		repo := m.open("copy")
		looks = 0
		files := interrupted{referenceFiles{osfs.New(repo.gitDir)}, func() {
			if looks == moment {
				m.git("copy", "gc -q")
			}
			looks++
		}}
		repo.storage.Storage = filesystem.NewStorage(files, cache.NewObjectLRU(0))
		head := m.head(repo)
		m.expectTags(repo, "v1")
		text, err := repo.ReadFromTop(head, "docs/a")
		if text != "one\n" || err != nil {
			t.Errorf("with a gc at look %d, the file reads as %q: %v", moment, text, err)
		}
	}
}

// Verifies: REQ-FAULTS
func TestTheLocksOfARunningGitAreNoReferences(t *testing.T) {
	m := newMachine(t)
	m.commit(pump)
	m.git(pump, "tag v1")
	m.write(pump+"/.git/refs/tags/v1.lock", "")
	m.write(pump+"/.git/refs/tags/v2.lock", m.git(pump, "rev-parse HEAD"))
	m.write(pump+"/.git/refs/.DS_Store", "")
	m.expectTags(m.open(pump), "v1")
}
