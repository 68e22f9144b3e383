package tree

import (
	"math"
	"path"
	"slices"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"github.com/tracemark/tracemark/trace/internal/tree/index"
	"github.com/tracemark/tracemark/trace/parallel"
)

// Status is how a commit of everything in the working tree would differ from another commit. Its lists are sorted.
type Status struct {
	Deltas []Delta
	// PassedOver holds the edited files that git is told to leave alone, by skip-worktree or assume-unchanged.
	// They count as they are staged.
	PassedOver []string
	// Unfiltered holds the paths of those deltas that may be none: only a filter, which is not run, could tell.
	Unfiltered []string
}

// Status compares as "git status" does, untracked files included. Line ends do not count in text.
func (r *Repo) Status(base Hash, working *Tree) (Status, error) {
	// In a sparse checkout, git drops skip-worktree from each file that is there after all.
	honoursSkip := !r.sparse() || isTrue(r.settings.value("sparse", "expectfilesoutsideofpatterns"))
	return r.compareWorking(base, working, func(e index.Entry) bool {
		return e.AssumeUnchanged || (e.SkipWorktree && honoursSkip)
	})
}

// DiffWorking is the deltas of Status, with the edits that git passes over too: a scan or a test has seen them.
func (r *Repo) DiffWorking(base Hash, working *Tree) ([]Delta, error) {
	status, err := r.compareWorking(base, working, func(index.Entry) bool { return false })
	return status.Deltas, err
}

func (r *Repo) compareWorking(base Hash, working *Tree, isPassedOver func(index.Entry) bool) (Status, error) {
	old, err := r.baseEntries(base)
	if err != nil {
		return Status{}, err
	}
	c, err := r.checkout()
	if err != nil {
		return Status{}, err
	}
	committed := entriesByPath(old)
	files := c.candidates(working)
	now := make([]entry, len(files))
	isEditHidden := make([]bool, len(files))
	parallel.Each(len(files), func(i int) {
		staged := c.state.find(r.prefix + files[i])
		isHeld := isPassedOver(staged)
		wanted := committed[files[i]].blob
		if isHeld {
			wanted = staged.Hash
		}
		if !working.isBehindSymlink(files[i]) {
			now[i] = c.stored(files[i], wanted)
		}
		if isHeld && (now[i].blob != staged.Hash || now[i].mode != staged.Mode) {
			isEditHidden[i] = true
			now[i] = entry{files[i], staged.Mode, staged.Hash}
		}
	})
	var status Status
	for i, file := range files {
		if isEditHidden[i] {
			status.PassedOver = append(status.PassedOver, file)
		}
	}
	now = slices.DeleteFunc(now, func(e entry) bool { return e.path == "" })
	slices.Sort(c.unfiltered)
	status.Deltas = deltasBetween(old, now)
	status.Unfiltered = slices.DeleteFunc(c.unfiltered, func(file string) bool {
		return slices.Contains(status.PassedOver, file)
	})
	return status, nil
}

// candidates returns, sorted, each path that is tracked or could be.
func (c *checkout) candidates(working *Tree) []string {
	tracked, _ := c.tracked() // The checkout was made of the same index.
	paths := make([]string, 0, len(tracked)+len(working.Files))
	for _, e := range tracked {
		paths = append(paths, e.Path)
	}
	for link := range working.symlinks {
		paths = append(paths, link)
	}
	for _, file := range working.Files {
		paths = append(paths, file.Path)
	}
	for _, skip := range working.Skipped {
		paths = append(paths, skip.Path)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// isBehindSymlink reports whether a symlink has replaced one of a file's folders. To git, the file is then gone.
func (t *Tree) isBehindSymlink(file string) bool {
	for folder := path.Dir(file); len(t.symlinks) > 0 && path.Dir(folder) != folder; folder = path.Dir(folder) {
		if t.symlinks[folder] {
			return true
		}
	}
	return false
}

// Uncommitted returns, sorted, the files below the root that a scan does not read as a commit has them: those changed,
// deleted or added. Line ends, modes and submodules do not count.
func (r *Repo) Uncommitted(working *Tree, commit Hash) ([]string, error) {
	return r.uncommitted(working, commit, math.MaxInt)
}

// uncommitted may stop once it has found so many.
func (r *Repo) uncommitted(working *Tree, commit Hash, enough int) ([]string, error) {
	committed, err := r.entriesAt(commit)
	if err != nil {
		return nil, err
	}
	c, _ := r.checkout() // The index only saves reading.
	var paths []string
	isCommitted := make(map[string]bool, len(committed))
	for _, e := range committed {
		if working.inSite(e.path) || e.mode == filemode.Submodule {
			continue
		}
		isCommitted[e.path] = true
		if working.isBehindSymlink(e.path) || c.stored(e.path, e.blob).blob != e.blob {
			paths = append(paths, e.path)
		}
		if len(paths) == enough {
			return paths, nil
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

// Dirty reports whether any file is [Repo.Uncommitted].
func (r *Repo) Dirty(working *Tree, commit Hash) (bool, error) {
	// The file that was saved last most often settles it.
	if i, found := working.Marks.newest(); found && !r.IsCommitted(commit, working.Files[i].Path) {
		return true, nil
	}
	paths, err := r.uncommitted(working, commit, 1)
	return len(paths) > 0, err
}

// IsCommitted reports whether a commit holds a file below the root as it is on disk. Line ends do not count.
func (r *Repo) IsCommitted(commit Hash, path string) bool {
	file, found, err := r.FileAt(commit, path)
	if err != nil || !found {
		return false
	}
	c, _ := r.checkout() // The index only saves reading.
	return c.stored(path, file.Blob).blob == file.Blob
}
