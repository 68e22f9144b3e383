package tree

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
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
		w := &mainline{Repo: r}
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
	// filesOnly takes symlinks and submodules as absent.
	filesOnly bool
}

func (w *mainline) step() (step Step, err error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	commit, err := w.commitHeader(w.next)
	if err != nil {
		return step, err
	}
	step.Committed = commit.committed
	w.next = commit.firstParent
	var parent commitHeader
	if !w.next.IsZero() {
		parent, err = w.commitHeader(w.next)
		if err != nil {
			return step, err
		}
	}
	step.Deltas, err = w.appendDeltas(nil, "", parent.tree, commit.tree)
	return step, err
}

// commitHeader is the little of a commit that a walk along first parents needs.
type commitHeader struct {
	tree, firstParent Hash
	committed         time.Time
}

// commitHeader is several times as fast as commit. The caller holds the mutex.
func (r *Repo) commitHeader(hash Hash) (commitHeader, error) {
	commit, err := r.storage.read(plumbing.CommitObject, hash)
	if err != nil {
		return commitHeader{}, missing("commit "+hash.String(), err)
	}
	var header commitHeader
	lines, _, _ := bytes.Cut(commit.Content, []byte("\n\n"))
	for line := range bytes.SplitSeq(lines, []byte("\n")) {
		key, value, _ := bytes.Cut(line, []byte(" "))
		switch {
		case string(key) == "tree" && header.tree.IsZero():
			header.tree = plumbing.NewHash(string(value))
		case string(key) == "parent" && header.firstParent.IsZero():
			header.firstParent = plumbing.NewHash(string(value))
		case string(key) == "committer" && header.committed.IsZero():
			var committer object.Signature
			committer.Decode(value)
			header.committed = committer.When
		}
	}
	if header.tree.IsZero() {
		return commitHeader{}, missing("commit "+hash.String(), errUndecodable)
	}
	return header, nil
}

// commit reads a commit. The caller holds the mutex.
func (r *Repo) commit(hash Hash) (*object.Commit, error) {
	commit, err := object.GetCommit(r.storage, hash)
	if err != nil {
		return nil, missing("commit "+hash.String(), err)
	}
	return commit, nil
}

// appendDeltas compares two listings of a folder, whose path is from the top of the repository.
func (w *mainline) appendDeltas(deltas []Delta, folder string, oldHash, newHash Hash) ([]Delta, error) {
	if !strings.HasPrefix(folder, w.prefix) && !strings.HasPrefix(w.prefix, folder) {
		return deltas, nil
	}
	now, nowErr := w.listing(newHash)
	old, oldErr := w.listing(oldHash)
	pair := listingPair{old, now}
	for {
		was, is, err := pair.next()
		err = cmp.Or(nowErr, oldErr, err)
		if err != nil {
			return nil, missing("the folder /"+folder, err)
		}
		switch name := max(was.name, is.name); {
		case name == "":
			return deltas, nil
		case was.hash == is.hash:
		case was.mode == filemode.Dir || is.mode == filemode.Dir:
			deltas, err = w.appendDeltas(deltas, folder+name+"/", was.hash, is.hash)
			if err != nil {
				return nil, err
			}
		case strings.HasPrefix(folder, w.prefix):
			delta := Delta{w.file(folder, was), w.file(folder, is)}
			if delta.Path() != "" {
				deltas = append(deltas, delta)
			}
		}
	}
}

func (w *mainline) file(folder string, e listed) File {
	if e.name == "" || (w.filesOnly && (e.mode == filemode.Symlink || e.mode == filemode.Submodule)) {
		return File{}
	}
	return File{folder[len(w.prefix):] + e.name, e.hash}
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
	if err != nil || !entry.mode.IsFile() || entry.mode == filemode.Symlink {
		return File{}, err
	}
	return File{path, entry.hash}, nil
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
func (r *Repo) entryFromTop(hash Hash, path string) (listed, error) {
	commit, err := r.commitHeader(hash)
	if err != nil {
		return listed{}, err
	}
	entry, err := r.entryIn(commit.tree, path)
	if err != nil {
		return listed{}, missing("a folder of commit "+hash.String(), err)
	}
	return entry, nil
}

// entryIn is entryFromTop for the listing of a commit's top.
func (r *Repo) entryIn(top Hash, path string) (listed, error) {
	at := listed{mode: filemode.Dir, hash: top}
	if path == "." {
		return at, nil
	}
	for name := range strings.SplitSeq(path, "/") {
		if at.mode != filemode.Dir {
			return listed{}, nil
		}
		listing, err := r.listing(at.hash)
		if err != nil {
			return listed{}, err
		}
		at, err = listing.find(name)
		if err != nil {
			return listed{}, err
		}
	}
	return at, nil
}
