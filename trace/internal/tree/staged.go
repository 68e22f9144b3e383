package tree

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/tree/index"
)

// indexState is git's index at one moment. The zero value is an empty one.
type indexState struct {
	// entries is sorted by path. Of the folders in a sparse index, only those outside the root are left.
	entries []index.Entry
	written time.Time
}

// find takes a path from the top of the repository. It returns the zero entry if there is none.
func (x indexState) find(path string) index.Entry {
	byPath := func(e index.Entry, path string) int { return strings.Compare(e.Path, path) }
	i, found := slices.BinarySearchFunc(x.entries, path, byPath)
	if !found {
		return index.Entry{}
	}
	return x.entries[i]
}

// readIndexAhead is for a spare core, since reading any working file needs the index. A nil Repo has none.
func (r *Repo) readIndexAhead() {
	if r != nil {
		_, _ = r.index() // Whoever needs the index reports its damage.
	}
}

func (r *Repo) readIndex() (indexState, error) {
	err := r.Unsupported()
	if err != nil {
		return indexState{}, err
	}
	raw, info, err := readRegular(r.indexFile, limit.GitData)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return indexState{}, nil
	case errors.Is(err, errNotRegular):
		return indexState{}, index.ErrDamaged
	case err != nil:
		return indexState{}, fmt.Errorf("git's index cannot be read: %w", err)
	}
	entries, err := index.Decode(raw, r.readSharedIndex)
	if err != nil {
		return indexState{}, err
	}
	entries, err = r.unfoldSparse(entries)
	return indexState{entries, info.ModTime()}, err
}

func (r *Repo) readSharedIndex(name string) ([]byte, error) {
	raw, _, err := readRegular(filepath.Join(r.gitDir, name), limit.GitData)
	return raw, err
}

// unfoldSparse puts its files below the root in the place of each folder that a sparse index lists as a whole.
func (r *Repo) unfoldSparse(entries []index.Entry) ([]index.Entry, error) {
	isFolded := func(e index.Entry) bool {
		return e.Mode == filemode.Dir && (strings.HasPrefix(e.Path, r.prefix) || strings.HasPrefix(r.prefix, e.Path))
	}
	if !slices.ContainsFunc(entries, isFolded) {
		return entries, nil
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	var unfolded []index.Entry
	for _, e := range entries {
		if !isFolded(e) {
			unfolded = append(unfolded, e)
			continue
		}
		files, err := r.appendEntries(nil, e.Hash, e.Path, r.prefix)
		if err != nil {
			return nil, err
		}
		for _, f := range files {
			file := index.Entry{Path: r.prefix + f.path, Mode: f.mode, Hash: f.blob, SkipWorktree: true}
			unfolded = append(unfolded, file)
		}
	}
	return unfolded, nil
}

// tracked returns the index's entries below the root, with their paths from there.
func (r *Repo) tracked() ([]index.Entry, error) {
	state, err := r.index()
	entries := make([]index.Entry, 0, len(state.entries))
	for _, e := range state.entries {
		inside, isBelow := strings.CutPrefix(e.Path, r.prefix)
		if isBelow {
			e.Path = inside
			entries = append(entries, e)
		}
	}
	return entries, err
}

func entryOf(e index.Entry) entry { return entry{e.Path, e.Mode, e.Hash} }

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
	tracked, err := r.tracked()
	var entries []entry
	for _, e := range tracked {
		if e.Stage != 0 {
			return nil, fmt.Errorf(`%s has a merge conflict; resolve it and run "git add"`, e.Path)
		}
		if !e.IntentToAdd {
			entries = append(entries, entryOf(e))
		}
	}
	return entries, err
}
