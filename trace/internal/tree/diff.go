package tree

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// Delta is a path whose content or mode differs between two versions. Symlinks
// and submodules count. Old is zero for an added path, and New for a deleted one.
type Delta struct {
	Old, New File
}

// Path returns the new path, or the old one of a deleted file.
func (d Delta) Path() string { return cmp.Or(d.New.Path, d.Old.Path) }

// DiffCommits compares two commits below the root. Here and below, a zero base
// stands for no files at all, and the result is sorted by path.
func (r *Repo) DiffCommits(base, target Hash) ([]Delta, error) {
	return r.diffFrom(base, func([]entry) ([]entry, error) { return r.entriesAt(target) })
}

// DiffStaged compares a commit with the index.
func (r *Repo) DiffStaged(base Hash) ([]Delta, error) {
	return r.diffFrom(base, func([]entry) ([]entry, error) { return r.staged() })
}

// DiffWorking compares a commit with the working tree, untracked files included. Line ends do not count.
func (r *Repo) DiffWorking(base Hash, working *Tree) ([]Delta, error) {
	return r.diffFrom(base, func(old []entry) ([]entry, error) { return r.workingEntries(old, working) })
}

func (r *Repo) diffFrom(base Hash, target func(old []entry) ([]entry, error)) (deltas []Delta, err error) {
	var old []entry
	if !base.IsZero() {
		if old, err = r.entriesAt(base); err != nil {
			return nil, err
		}
	}
	now, err := target(old)
	if err != nil {
		return nil, err
	}
	left := entriesByPath(old)
	for _, e := range now {
		if was := left[e.path]; was.blob != e.blob || was.mode != e.mode {
			deltas = append(deltas, Delta{File{was.path, was.blob}, File{e.path, e.blob}})
		}
		delete(left, e.path)
	}
	for _, was := range left {
		deltas = append(deltas, Delta{Old: File{was.path, was.blob}})
	}
	slices.SortFunc(deltas, func(a, b Delta) int { return strings.Compare(a.Path(), b.Path()) })
	return deltas, nil
}

func entriesByPath(entries []entry) map[string]entry {
	byPath := make(map[string]entry, len(entries))
	for _, e := range entries {
		byPath[e.path] = e
	}
	return byPath
}

// workingEntries returns what a commit of everything would hold.
func (r *Repo) workingEntries(base []entry, working *Tree) ([]entry, error) {
	tracked, err := r.tracked()
	if err != nil {
		return nil, err
	}
	all, old, unchanged := entriesByPath(tracked), entriesByPath(base), r.unchangedByStat()
	untracked := func(path string) {
		if _, known := all[path]; !known {
			all[path] = entry{path: path}
		}
	}
	for _, file := range working.Files {
		untracked(file.Path)
	}
	for _, skip := range working.Skipped {
		untracked(skip.Path)
	}
	var entries []entry
	for _, e := range all {
		if e, present := r.onDisk(e, old[e.path], !e.blob.IsZero() && unchanged(e)); present {
			entries = append(entries, e)
		}
	}
	return entries, nil
}

// onDisk brings an entry of the index up to date. What cannot be read gets a blob that equals no other.
func (r *Repo) onDisk(e, base entry, trusted bool) (_ entry, present bool) {
	path := r.osPath(e.path)
	info, err := os.Lstat(path)
	unsaved, isUnsaved := r.disk.Unsaved[path]
	switch {
	case isUnsaved:
		e.mode = cmp.Or(e.mode, filemode.Regular)
		e.blob = BlobOf(unsaved)
		if r.sameContent(base) {
			e.blob = base.blob
		}
		return e, true
	case errors.Is(err, fs.ErrPermission):
		e.blob = BlobOf("\x00unreadable " + e.path)
		return e, true
	case err != nil:
		return e, e.sparse
	case info.IsDir() && (e.mode == filemode.Submodule || !r.checkedOut(path).IsZero()):
		e.mode = filemode.Submodule
		e.blob = cmp.Or(r.checkedOut(path), e.blob)
		return e, true
	case info.Mode()&fs.ModeSymlink != 0:
		target, _ := os.Readlink(path) // It then differs from any link that was committed.
		e.mode = filemode.Symlink
		e.blob = BlobOf(filepath.ToSlash(target))
		return e, true
	case !info.Mode().IsRegular():
		return e, false
	}
	if r.settings.value("core", "filemode") != "false" {
		e.mode, _ = filemode.NewFromOSFileMode(info.Mode()) // A regular file has one.
	}
	e.mode = cmp.Or(e.mode, filemode.Regular)
	if trusted {
		return e, true
	}
	if !base.blob.IsZero() && r.sameContent(base) {
		e.blob = base.blob
	} else if raw, err := readWithin(path, info); err == nil {
		e.blob = BlobOf(string(raw))
	} else {
		e.blob = BlobOf("\x00unreadable " + e.path)
	}
	return e, true
}

func readWithin(path string, info fs.FileInfo) ([]byte, error) {
	if err := limit.File.Check(info.Size()); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// checkedOut returns the commit that a submodule stands at, or zero if it is not checked out.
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

// Staged lists the files below the root that the next commit would hold.
func (r *Repo) Staged() (*Tree, error) {
	entries, err := r.staged()
	if err != nil {
		return nil, err
	}
	return r.treeOf(entries), nil
}

// staged returns the index's entries below the root, less those that "git add -N" only announced.
func (r *Repo) staged() ([]entry, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	index, err := r.readIndex()
	if err != nil {
		return nil, err
	}
	var entries []entry
	for _, e := range index.Entries {
		switch inside, below := strings.CutPrefix(e.Name, r.prefix); {
		case !below || e.IntentToAdd:
		case e.Stage != 0:
			return nil, fmt.Errorf(`%s has a merge conflict; resolve it and run "git add"`, inside)
		default:
			entries = append(entries, entry{path: inside, mode: e.Mode, blob: e.Hash})
		}
	}
	return entries, nil
}
