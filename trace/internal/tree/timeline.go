package tree

import (
	"path/filepath"
	"time"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// Timeline tells which commit of a repository went with a commit of another. It is not safe for concurrent use.
type Timeline struct {
	repo *Repo
	// commits holds those along first parents that have been read, the latest first.
	commits []datedCommit
	next    Hash
}

type datedCommit struct {
	hash Hash
	when time.Time
}

// Timeline starts at the tip of a branch, which is zero before the first commit.
func (r *Repo) Timeline(tip Hash) *Timeline { return &Timeline{repo: r, next: tip} }

// Beside returns the commits that the repository may have been at when a tag of another was made, the oldest first.
// That is exact if the two are one, or this is a submodule of the other. Otherwise they share only the time.
// There is none if its history starts later, or is cut off.
func (t *Timeline) Beside(other *Repo, tag Tag) []Hash {
	if t.repo.top == other.top {
		return []Hash{tag.Commit}
	}
	if pinned := other.submoduleAt(tag.Commit, t.repo.top); !pinned.IsZero() {
		return []Hash{pinned}
	}
	return t.At(tag.When)
}

// At returns the last commit before a time. Times are in whole seconds, so any of that very second follow it.
func (t *Timeline) At(when time.Time) []Hash {
	var found []Hash
	for i := 0; i < len(t.commits) || t.readNext(); i++ {
		commit := t.commits[i]
		if !commit.when.After(when) {
			found = append([]Hash{commit.hash}, found...)
		}
		if commit.when.Before(when) {
			break
		}
	}
	return found
}

func (t *Timeline) readNext() bool {
	if t.next.IsZero() {
		return false
	}
	t.repo.mutex.Lock()
	defer t.repo.mutex.Unlock()
	commit, err := t.repo.commitHeader(t.next)
	if err != nil {
		return false
	}
	t.commits = append(t.commits, datedCommit{t.next, commit.committed})
	t.next = commit.firstParent
	return true
}

// submoduleAt returns the commit at which a commit has the submodule in a folder on disk, or zero.
func (r *Repo) submoduleAt(commit Hash, folder string) Hash {
	path, err := filepath.Rel(r.top, folder)
	if err != nil || !filepath.IsLocal(path) {
		return Hash{}
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if entry, _ := r.entryFromTop(commit, filepath.ToSlash(path)); entry.mode == filemode.Submodule {
		return entry.hash
	}
	return Hash{}
}
