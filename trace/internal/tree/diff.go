package tree

import (
	"cmp"
	"slices"
	"strings"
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
	old, oldErr := r.baseEntries(base)
	now, err := r.entriesAt(target)
	if oldErr != nil || err != nil {
		return nil, cmp.Or(oldErr, err)
	}
	return deltasBetween(old, now), nil
}

// DiffStaged compares a commit with the index.
func (r *Repo) DiffStaged(base Hash) ([]Delta, error) {
	old, oldErr := r.baseEntries(base)
	now, err := r.staged()
	if oldErr != nil || err != nil {
		return nil, cmp.Or(oldErr, err)
	}
	return deltasBetween(old, now), nil
}

func deltasBetween(old, now []entry) []Delta {
	var deltas []Delta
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
	return deltas
}

func entriesByPath(entries []entry) map[string]entry {
	byPath := make(map[string]entry, len(entries))
	for _, e := range entries {
		byPath[e.path] = e
	}
	return byPath
}
