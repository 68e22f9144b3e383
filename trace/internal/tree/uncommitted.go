package tree

import (
	"slices"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// Uncommitted returns, sorted, the paths for which [Repo.Dirty] holds: those changed, deleted or added.
func (r *Repo) Uncommitted(working *Tree, commit Hash) ([]string, error) {
	committed, err := r.entriesAt(commit)
	if err != nil {
		return nil, err
	}
	var paths []string
	unchanged := r.unchangedByStat()
	isCommitted := make(map[string]bool, len(committed))
	for _, e := range committed {
		if working.inSite(e.path) || e.mode == filemode.Submodule {
			continue
		}
		isCommitted[e.path] = true
		if !unchanged(e) && !r.sameContent(e) {
			paths = append(paths, e.path)
		}
	}
	for _, file := range working.Files {
		if !isCommitted[file.Path] {
			paths = append(paths, file.Path)
		}
	}
	slices.Sort(paths)
	return paths, nil
}

// IsCommitted reports whether a commit holds a file below the root as it is on disk. Line ends do not count.
func (r *Repo) IsCommitted(commit Hash, path string) bool {
	file, found, err := r.FileAt(commit, path)
	return err == nil && found && r.sameContent(entry{path: path, blob: file.Blob})
}
