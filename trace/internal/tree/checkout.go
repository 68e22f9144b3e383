package tree

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"github.com/tracemark/tracemark/trace/internal/tree/index"
)

// checkout tells what git would store for each path on disk. All that compares the disk with a commit goes through it.
// It is safe for concurrent use.
type checkout struct {
	*Repo
	state                   indexState
	hasSymlinks, hasExecBit bool
	// unfiltered holds the paths that may only seem to differ, because their filter was not run. noting guards it.
	unfiltered []string
	noting     sync.Mutex
}

// checkout also works with an index that cannot be read, by reading every file. It returns that error.
func (r *Repo) checkout() (*checkout, error) {
	state, err := r.index()
	c := &checkout{Repo: r, state: state, hasSymlinks: r.hasSymlinks(), hasExecBit: r.settings.isOn("filemode", true)}
	return c, err
}

func (r *Repo) osPath(file string) string {
	return filepath.Join(r.top, filepath.FromSlash(r.prefix+file))
}

// stored returns the entry that "git add" would make of a path, which is zero if there is nothing to add.
// Its blob is base if the file holds that content. What cannot be read gets a blob that equals no other.
func (c *checkout) stored(path string, base Hash) entry {
	staged := c.state.find(c.prefix + path)
	onDisk := c.osPath(path)
	info, err := os.Lstat(onDisk)
	unsaved, isUnsaved := c.disk.Unsaved[onDisk]
	switch {
	case isUnsaved:
		blobs := c.conversionOfCurrent(path).blobs([]byte(unsaved))
		return entry{path, c.modeOf(staged, staged.Mode == filemode.Executable), preferring(base, blobs)}
	case errors.Is(err, fs.ErrPermission):
		return entry{path, staged.Mode, unreadableBlob(path)}
	case err != nil && staged.SkipWorktree:
		return entry{path, staged.Mode, staged.Hash}
	case err != nil:
		return entry{}
	case info.IsDir():
		return c.submodule(path, staged)
	case info.Mode()&fs.ModeSymlink != 0:
		target, _ := os.Readlink(onDisk) // It then differs from any link that was committed.
		return entry{path, filemode.Symlink, BlobOf(filepath.ToSlash(target))}
	case !info.Mode().IsRegular():
		return entry{}
	}
	const ownerMayRun = 0o100
	return entry{path, c.modeOf(staged, info.Mode()&ownerMayRun != 0), c.blobOf(path, info, staged, base)}
}

// modeOf returns the mode of a regular file. What the file system cannot express stays as it is staged.
func (c *checkout) modeOf(staged index.Entry, isExecutable bool) filemode.FileMode {
	if !c.hasExecBit {
		isExecutable = staged.Mode == filemode.Executable
	}
	switch {
	case !c.hasSymlinks && staged.Mode == filemode.Symlink:
		return filemode.Symlink
	case isExecutable:
		return filemode.Executable
	}
	return filemode.Regular
}

func (c *checkout) blobOf(path string, info fs.FileInfo, staged index.Entry, base Hash) Hash {
	if c.isUntouched(path, info, staged) {
		return staged.Hash
	}
	conversion := c.conversionOf(path)
	if conversion.program != "" && c.gitTrusts(path, info, staged) {
		return staged.Hash
	}
	blobs, err := conversion.blobsOnDisk(c.osPath(path))
	if err != nil {
		return unreadableBlob(path)
	}
	blob := preferring(base, blobs)
	if conversion.program != "" && blob != base && !base.IsZero() && hasSize(info, staged) {
		c.noting.Lock()
		defer c.noting.Unlock()
		c.unfiltered = append(c.unfiltered, path)
	}
	return blob
}

// preferring returns wanted if it is among some blobs, and else the first of them.
func preferring(wanted Hash, blobs []Hash) Hash {
	if slices.Contains(blobs, wanted) {
		return wanted
	}
	return blobs[0]
}

func unreadableBlob(path string) Hash { return BlobOf("\x00unreadable " + path) }

// isUntouched reports whether a file has just the size and times that git saw when it last read it.
// A file as new as the index may have been written again within the same tick of the clock.
func (c *checkout) isUntouched(path string, info fs.FileInfo, staged index.Entry) bool {
	if !hasSize(info, staged) || !info.ModTime().Equal(staged.Modified) || !staged.Modified.Before(c.state.written) {
		return false
	}
	touched := touchedAt(c.osPath(path))
	return touched.IsZero() || touched.Equal(staged.Touched)
}

// gitTrusts is git's own, looser form of isUntouched. It decides only where reading the file could not.
func (c *checkout) gitTrusts(path string, info fs.FileInfo, staged index.Entry) bool {
	modified := staged.Modified.Unix()
	if !hasSize(info, staged) || info.ModTime().Unix() != modified || modified >= c.state.written.Unix() {
		return false
	}
	touched := touchedAt(c.osPath(path))
	isMinimal := strings.EqualFold(c.settings.value("core", "checkstat"), "minimal")
	checksTouched := !touched.IsZero() && !isMinimal && c.settings.isOn("trustctime", true)
	return !checksTouched || touched.Unix() == staged.Touched.Unix()
}

// hasSize knows that git sets the size to 0 in an entry that it no longer trusts.
func hasSize(info fs.FileInfo, staged index.Entry) bool {
	return uint32(info.Size()) == staged.Size && (staged.Size != 0 || staged.Hash == BlobOf(""))
}

// submodule returns the commit that a folder stands at, or the staged one if it is not checked out.
// It is zero for any other folder.
func (c *checkout) submodule(path string, staged index.Entry) entry {
	head := c.checkedOut(c.osPath(path))
	switch {
	case !head.IsZero():
		return entry{path, filemode.Submodule, head}
	case staged.Mode == filemode.Submodule:
		return entry{path, filemode.Submodule, staged.Hash}
	}
	return entry{}
}

// checkedOut returns the commit of the repository whose top is a folder, or zero.
func (r *Repo) checkedOut(folder string) Hash {
	if FindTop(folder) != folder {
		return Hash{}
	}
	repo, err := r.disk.OpenRepo(folder)
	if err != nil {
		return Hash{}
	}
	head, _, _ := repo.Head() // Zero on any failure.
	return head
}
