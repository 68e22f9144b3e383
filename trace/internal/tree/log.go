package tree

import (
	"cmp"
	"errors"
	"io/fs"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/object"
)

// Step is what one commit changed below the root, against its first parent. Modes do not count.
type Step struct {
	Committed time.Time
	Deltas    []Delta
}

// Mainline yields the steps from a commit back along first parents, so that a
// merged branch is one step. It ends with an error where an object is missing,
// as at the edge of a shallow clone.
func (r *Repo) Mainline(from Hash) iter.Seq2[Step, error] {
	return func(yield func(Step, error) bool) {
		w := &mainline{Repo: r, folders: map[string]*object.Tree{}}
		for w.next = from; !w.next.IsZero(); {
			if step, err := w.step(); !yield(step, err) || err != nil {
				return
			}
		}
	}
}

type mainline struct {
	*Repo
	next Hash
	// parent is the commit that next names, once it has been read.
	parent *object.Commit
	// folders holds the listing read last for each path: one step's old side is the next one's new side.
	folders map[string]*object.Tree
	// filesOnly takes symlinks and submodules as absent.
	filesOnly bool
}

func (w *mainline) step() (step Step, err error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	commit := w.parent
	if commit == nil {
		if commit, err = w.commit(w.next); err != nil {
			return step, err
		}
	}
	step.Committed = commit.Committer.When
	var old Hash
	w.next = Hash{}
	if len(commit.ParentHashes) > 0 {
		w.next = commit.ParentHashes[0]
		if w.parent, err = w.commit(w.next); err != nil {
			return step, err
		}
		old = w.parent.TreeHash
	}
	step.Deltas, err = w.appendDeltas(nil, "", old, commit.TreeHash)
	return step, err
}

// commit reads a commit. The caller holds the mutex.
func (r *Repo) commit(hash Hash) (*object.Commit, error) {
	commit, err := object.GetCommit(r.storage, hash)
	if err != nil {
		return nil, missing("commit "+hash.String(), err)
	}
	return commit, nil
}

func (w *mainline) list(folder string, hash Hash) ([]object.TreeEntry, error) {
	if hash.IsZero() {
		return nil, nil
	}
	if last := w.folders[folder]; last == nil || last.Hash != hash {
		listing, err := object.GetTree(w.storage, hash)
		if err != nil {
			return nil, missing("the folder /"+folder, err)
		}
		w.folders[folder] = listing
	}
	return w.folders[folder].Entries, nil
}

// appendDeltas compares two listings of a folder, whose path is from the top of the repository.
func (w *mainline) appendDeltas(deltas []Delta, folder string, oldHash, newHash Hash) ([]Delta, error) {
	if !strings.HasPrefix(folder, w.prefix) && !strings.HasPrefix(w.prefix, folder) {
		return deltas, nil
	}
	now, err := w.list(folder, newHash)
	if err != nil {
		return nil, err
	}
	old, err := w.list(folder, oldHash)
	for err == nil && len(old)+len(now) > 0 {
		var was, is object.TreeEntry
		order := compareFirst(old, now)
		if order <= 0 {
			was, old = old[0], old[1:]
		}
		if order >= 0 {
			is, now = now[0], now[1:]
		}
		switch name := max(was.Name, is.Name); {
		case was.Hash == is.Hash:
		case was.Mode == filemode.Dir || is.Mode == filemode.Dir:
			deltas, err = w.appendDeltas(deltas, folder+name+"/", was.Hash, is.Hash)
		case strings.HasPrefix(folder, w.prefix):
			if delta := (Delta{w.file(folder, was), w.file(folder, is)}); delta.Path() != "" {
				deltas = append(deltas, delta)
			}
		}
	}
	return deltas, err
}

func (w *mainline) file(folder string, e object.TreeEntry) File {
	if e.Name == "" || (w.filesOnly && (e.Mode == filemode.Symlink || e.Mode == filemode.Submodule)) {
		return File{}
	}
	return File{folder[len(w.prefix):] + e.Name, e.Hash}
}

// compareFirst orders the first entries of two listings as git does: a folder's name ends in a slash. An empty listing comes last.
func compareFirst(a, b []object.TreeEntry) int {
	name := func(e object.TreeEntry) string {
		if e.Mode == filemode.Dir {
			return e.Name + "/"
		}
		return e.Name
	}
	switch {
	case len(a) == 0 || len(b) == 0:
		return len(b) - len(a)
	case a[0] == b[0]:
		return 0
	}
	return strings.Compare(name(a[0]), name(b[0]))
}

// MergeBase returns the best common ancestor of two commits. Of several, it takes the newest.
func (r *Repo) MergeBase(a, b Hash) (Hash, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	first, errFirst := r.commit(a)
	second, errSecond := r.commit(b)
	if err := errors.Join(errFirst, errSecond); err != nil {
		return Hash{}, err
	}
	bases, err := first.MergeBase(second)
	if err != nil {
		return Hash{}, missing("the history that leads to the merge base", err)
	}
	if len(bases) == 0 {
		return Hash{}, errors.New("the two revisions have no common ancestor")
	}
	return slices.MaxFunc(bases, func(x, y *object.Commit) int {
		if order := x.Committer.When.Compare(y.Committer.When); order != 0 {
			return order
		}
		return slices.Compare(x.Hash[:], y.Hash[:])
	}).Hash, nil
}

// FileFromTop finds a regular file of a commit by its path from the top of the repository. It is zero if there is none.
func (r *Repo) FileFromTop(commit Hash, path string) (File, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	entry, err := r.entryFromTop(commit, path)
	if err != nil || !entry.Mode.IsFile() || entry.Mode == filemode.Symlink {
		return File{}, err
	}
	return File{path, entry.Hash}, nil
}

// ReadFromTop reads a file of a commit by its path from the top of the repository. A zero commit has none.
func (r *Repo) ReadFromTop(commit Hash, path string) (string, error) {
	if commit.IsZero() {
		return "", fs.ErrNotExist
	}
	file, err := r.FileFromTop(commit, path)
	if err != nil || file.Path == "" {
		return "", cmp.Or(err, fs.ErrNotExist)
	}
	return r.ReadText(file)
}

// NamesFromTop returns the names of the files in a folder of a commit, given from the top of the git repository.
func (r *Repo) NamesFromTop(commit Hash, folder string) ([]string, error) {
	entries, err := r.entriesBelow(commit, strings.TrimPrefix(folder+"/", "./"))
	var names []string
	for _, e := range entries {
		if !strings.Contains(e.path, "/") {
			names = append(names, e.path)
		}
	}
	return names, err
}

// entryFromTop is zero for a path that a commit lacks. "." is the top itself. The caller holds the mutex.
func (r *Repo) entryFromTop(hash Hash, path string) (object.TreeEntry, error) {
	commit, err := r.commit(hash)
	if err != nil {
		return object.TreeEntry{}, err
	}
	entry, err := r.entryIn(commit.TreeHash, path)
	if err != nil {
		return object.TreeEntry{}, missing("a folder of commit "+hash.String(), err)
	}
	return entry, nil
}

// entryIn is entryFromTop for the listing of a commit's top.
func (r *Repo) entryIn(top Hash, path string) (object.TreeEntry, error) {
	at := object.TreeEntry{Mode: filemode.Dir, Hash: top}
	if path == "." {
		return at, nil
	}
	for name := range strings.SplitSeq(path, "/") {
		if at.Mode != filemode.Dir {
			return object.TreeEntry{}, nil
		}
		listing, err := object.GetTree(r.storage, at.Hash)
		if err != nil {
			return object.TreeEntry{}, err
		}
		at = object.TreeEntry{}
		if i := slices.IndexFunc(listing.Entries, func(e object.TreeEntry) bool { return e.Name == name }); i >= 0 {
			at = listing.Entries[i]
		}
	}
	return at, nil
}
