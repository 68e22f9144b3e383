package tree

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// indexed returns the index's entries below the root.
func (r *Repo) indexed() ([]entry, error) {
	if err := r.Unsupported(); err != nil {
		return nil, err
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	index, err := r.readIndex()
	if err != nil {
		return nil, err
	}
	var entries []entry
	for _, e := range index.Entries {
		if inside, below := strings.CutPrefix(e.Name, r.prefix); below {
			entries = append(entries, entry{
				path: inside, mode: e.Mode, blob: e.Hash, sparse: e.SkipWorktree, size: e.Size, modified: e.ModifiedAt, touched: e.CreatedAt,
			})
		}
	}
	return entries, nil
}

// tracked returns what git tracks. go-git cannot read a split or sparse index, so HEAD stands in for those.
func (r *Repo) tracked() ([]entry, error) {
	if entries, err := r.indexed(); !errors.Is(err, errIndexForm) {
		return entries, err
	}
	head, found, err := r.Head()
	if err != nil || !found {
		return nil, err
	}
	entries, err := r.entriesAt(head)
	for i := range entries {
		entries[i].sparse = r.sparse()
	}
	return entries, err
}

// Dirty reports whether the working tree below the root differs from a commit. Line ends do not count.
func (r *Repo) Dirty(working *Tree, commit Hash) (bool, error) {
	committed, err := r.entriesAt(commit)
	if err != nil {
		return false, err
	}
	unchanged := r.unchangedByStat()
	present := 0
	for _, e := range committed {
		if working.inSite(e.path) || e.mode == filemode.Submodule {
			continue
		}
		if _, listed := working.Find(e.path); listed {
			present++
		}
		if !unchanged(e) && !r.sameContent(e) {
			return true, nil
		}
	}
	return present != len(working.Files), nil
}

// unchangedByStat trusts the index, as git does, for a file whose size and times are as it recorded them.
func (r *Repo) unchangedByStat() func(entry) bool {
	entries, err := r.indexed()
	written, statErr := os.Stat(filepath.Join(r.gitDir, "index"))
	if err != nil || statErr != nil {
		return func(e entry) bool {
			_, err := os.Lstat(r.osPath(e.path))
			return err != nil && r.sparse()
		}
	}
	byPath := make(map[string]entry, len(entries))
	for _, e := range entries {
		byPath[e.path] = e
	}
	return func(committed entry) bool {
		e := byPath[committed.path]
		_, isUnsaved := r.disk.Unsaved[r.osPath(committed.path)]
		if isUnsaved || e.blob != committed.blob {
			return false
		}
		info, err := os.Lstat(r.osPath(e.path))
		if err != nil {
			return e.sparse
		}
		touched := touchedAt(r.osPath(e.path))
		return info.Size() == int64(e.size) && info.ModTime().Equal(e.modified) && e.modified.Before(written.ModTime()) &&
			(touched.IsZero() || touched.Equal(e.touched))
	}
}

func (r *Repo) osPath(file string) string {
	return filepath.Join(r.top, filepath.FromSlash(r.prefix+file))
}

func (r *Repo) sameContent(e entry) bool {
	isSame := func(content string) bool {
		return BlobOf(content) == e.blob || BlobOf(strings.ReplaceAll(content, "\r\n", "\n")) == e.blob
	}
	if unsaved, ok := r.disk.Unsaved[r.osPath(e.path)]; ok {
		return isSame(unsaved)
	}
	if target, err := os.Readlink(r.osPath(e.path)); err == nil {
		return BlobOf(filepath.ToSlash(target)) == e.blob
	}
	if info, err := os.Stat(r.osPath(e.path)); err != nil || !info.Mode().IsRegular() {
		return false
	}
	raw, err := os.ReadFile(r.osPath(e.path))
	return err == nil && isSame(string(raw))
}
