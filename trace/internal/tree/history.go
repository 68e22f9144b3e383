package tree

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/object"
	"github.com/go-git/go-git/v5/plumbing/storer"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// Head returns the commit that is checked out. It reports false before the first commit.
func (r *Repo) Head() (commit Hash, found bool, err error) {
	if err := r.Unsupported(); err != nil {
		return Hash{}, false, err
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	ref, err := storer.ResolveReference(r.storage, plumbing.HEAD)
	if errors.Is(err, plumbing.ErrReferenceNotFound) {
		return Hash{}, false, nil
	}
	if err != nil {
		return Hash{}, false, missing("HEAD", err)
	}
	return ref.Hash(), true, nil
}

// Tag is a tag and the commit that it marks.
type Tag struct {
	Name   string
	Commit Hash
	// When is the time of an annotated tag, and else that of its commit.
	When time.Time
}

// Tags returns the tags of commits whose names are wanted, sorted by name.
func (r *Repo) Tags(wanted func(name string) bool) ([]Tag, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	refs, err := r.storage.IterReferences()
	if err != nil {
		return nil, missing("the list of tags", err)
	}
	var tags []Tag
	err = refs.ForEach(func(ref *plumbing.Reference) error {
		name, isTag := strings.CutPrefix(ref.Name().String(), "refs/tags/")
		if !isTag || !wanted(name) {
			return nil
		}
		commit, isCommit, err := r.peel(ref.Hash())
		if err != nil {
			return missing("the tag "+name, err)
		}
		if isCommit {
			tags = append(tags, Tag{name, commit, r.timeOf(ref.Hash())})
		}
		return nil
	})
	slices.SortFunc(tags, func(a, b Tag) int { return strings.Compare(a.Name, b.Name) })
	return tags, err
}

// timeOf returns the time of a tag or a commit that is known to be there.
func (r *Repo) timeOf(hash Hash) time.Time {
	switch found, _ := object.GetObject(r.storage, hash); found := found.(type) {
	case *object.Tag:
		return found.Tagger.When
	case *object.Commit:
		return found.Committer.When
	}
	return time.Time{}
}

// Tip is a branch, a tag, the stash or a detached HEAD, with its commit.
type Tip struct {
	Name   string
	Commit Hash
}

// Tips returns all that the clone has, sorted by name.
func (r *Repo) Tips() ([]Tip, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	refs, err := r.storage.IterReferences()
	if err != nil {
		return nil, missing("the list of branches", err)
	}
	var tips []Tip
	err = refs.ForEach(func(ref *plumbing.Reference) error {
		// A reference that leads to no commit holds no file.
		if commit, isCommit, _ := r.peel(ref.Hash()); isCommit {
			tips = append(tips, Tip{ref.Name().Short(), commit})
		}
		return nil
	})
	slices.SortFunc(tips, func(a, b Tip) int { return strings.Compare(a.Name, b.Name) })
	return tips, err
}

// HasTags reports whether there is any tag. It reads no object.
func (r *Repo) HasTags() bool {
	found := false
	_, err := r.Tags(func(string) bool { found = true; return false })
	return found && err == nil
}

// peel follows annotated tags to what they mark.
func (r *Repo) peel(hash Hash) (target Hash, isCommit bool, err error) {
	for {
		found, err := object.GetObject(r.storage, hash)
		if err != nil {
			return Hash{}, false, err
		}
		tag, isTag := found.(*object.Tag)
		if !isTag {
			return hash, found.Type() == plumbing.CommitObject, nil
		}
		hash = tag.Target
	}
}

// Parents returns the parents of a commit, first parent first.
func (r *Repo) Parents(hash Hash) ([]Hash, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	commit, err := object.GetCommit(r.storage, hash)
	if err != nil {
		return nil, missing("commit "+hash.String(), err)
	}
	return commit.ParentHashes, nil
}

var (
	revisionForm = lazy.Regexp(`^([^~^:{}\s]+)((?:[~^]\d*)*)(?:\^\{(?:commit)?\})?$`)
	revisionStep = lazy.Regexp(`([~^])(\d*)`)
)

// Resolve returns the commit that a branch, tag or hash names, with any ~N and ^N after it.
// It refuses the rest of git's syntax, which go-git would silently read as something else.
func (r *Repo) Resolve(revision string) (Hash, error) {
	if err := r.Unsupported(); err != nil {
		return Hash{}, err
	}
	form := revisionForm().FindStringSubmatch(revision)
	if form == nil || strings.Contains(revision, "..") {
		return Hash{}, fmt.Errorf("the revision %q is not understood; give a branch, a tag or a hash, with ~N or ^N if needed", revision)
	}
	commit, err := r.resolveName(form[1])
	if err != nil {
		return Hash{}, err
	}
	for _, step := range revisionStep().FindAllStringSubmatch(form[2], -1) {
		number, parent, times := 1, 1, 1
		if step[2] != "" {
			number, _ = strconv.Atoi(step[2])
		}
		if step[1] == "^" && number > 0 {
			parent = number
		} else {
			times = number
		}
		for range times {
			parents, err := r.Parents(commit)
			if err != nil {
				return Hash{}, err
			}
			if parent > len(parents) {
				return Hash{}, fmt.Errorf("the revision %q goes beyond the commits that exist", revision)
			}
			commit = parents[parent-1]
		}
	}
	return commit, nil
}

func (r *Repo) resolveName(name string) (Hash, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if name == "@" {
		name = "HEAD"
	}
	var commits []Hash
	for _, hash := range r.objectsNamed(name) {
		commit, isCommit, err := r.peel(hash)
		if err != nil {
			return Hash{}, missing("the revision "+name, err)
		}
		if isCommit && !slices.Contains(commits, commit) {
			commits = append(commits, commit)
		}
	}
	if len(commits) > 1 {
		return Hash{}, fmt.Errorf("the hash %s names several commits; give more of it", name)
	}
	if len(commits) == 0 {
		return Hash{}, fmt.Errorf(`no branch, tag or commit is named %q here; check the name, or run "git fetch"`, name)
	}
	return commits[0], nil
}

// objectsNamed follows gitrevisions(7): references first, then the start of a hash.
func (r *Repo) objectsNamed(name string) []Hash {
	for _, rule := range plumbing.RefRevParseRules {
		full := fmt.Sprintf(rule, name)
		if !strings.HasPrefix(full, "refs/") && !strings.HasSuffix(full, "HEAD") {
			continue
		}
		if ref, err := storer.ResolveReference(r.storage, plumbing.ReferenceName(full)); err == nil {
			return []Hash{ref.Hash()}
		}
	}
	const shortestHash = 4
	digits := strings.ToLower(name)
	if len(digits) < shortestHash || strings.Trim(digits, "0123456789abcdef") != "" {
		return nil
	}
	return r.storage.objects.WithPrefix(digits)
}
