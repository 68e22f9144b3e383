package tree

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/parallel"
)

// Working lists the files below root that a commit could carry: tracked, or
// untracked and not ignored. repo is nil in a plain folder.
func (d *Disk) Working(root string, repo *Repo) (*Tree, error) {
	var working *Tree
	var err error
	parallel.Do(func() { working, err = d.walk(root, repo) }, repo.readIndexAhead)
	if d.Record == nil {
		return working, err
	}
	d.Record.noteList("working", root, working.paths(), func() []string {
		// Git's settings may have changed too, and repo may be closed by now.
		fresh := &Disk{Unsaved: d.Unsaved, meant: d.meant}
		defer fresh.Close()
		repo, _ := fresh.OpenRepo(root)
		again, _ := fresh.walk(root, repo)
		return again.paths()
	})
	// Comparing with a commit looks at every file, also at those that are never opened.
	if err == nil {
		working.Marks = markAll(root, working.Files)
		d.Record.noteTree(working.Marks)
	}
	return working, err
}

// paths lists the files and, with a final slash to tell them apart, the skipped paths. A nil Tree has none.
func (t *Tree) paths() []string {
	if t == nil {
		return nil
	}
	paths := make([]string, 0, len(t.Files))
	for _, file := range t.Files {
		paths = append(paths, file.Path)
	}
	for _, skip := range t.Skipped {
		paths = append(paths, skip.Path+"/")
	}
	return paths
}

func (d *Disk) walk(root string, repo *Repo) (*Tree, error) {
	open := func(file File) (io.ReadCloser, int64, error) { return d.open(Join(root, file.Path)) }
	w := &walker{disk: d, root: root, writtenLinks: map[string]string{}}
	w.Tree = &Tree{open: open, repo: repo, symlinks: map[string]bool{}}
	w.readLink = func(file string) string {
		d.Record.mark(w.osPath(file))
		target, _ := os.Readlink(w.osPath(file)) // It is "" for what is no symlink.
		return cmp.Or(filepath.ToSlash(target), w.writtenLinks[file])
	}
	if _, err := os.ReadDir(root); err != nil {
		return nil, fmt.Errorf("cannot list the root folder: %w", cause(err))
	}
	var rules ignoreRules
	if repo != nil {
		w.prefix = repo.prefix
		w.open = repo.openRewritten
		rules = repo.inheritedIgnoreRules()
	}
	w.walk(rules)
	if w.needsIndex() {
		err := w.applyIndex()
		if err != nil {
			return nil, err
		}
	}
	w.sort()
	w.skipSymlinks()
	w.sort()
	if repo != nil {
		repo.working.Store(w.Tree)
	}
	return w.Tree, nil
}

type walker struct {
	*Tree
	disk *Disk
	root string
	// prefix is the root's path from the top of the repository.
	prefix  string
	ignored []string
	// writtenLinks holds the targets of the symlinks that git had to write as files.
	writtenLinks map[string]string
}

func (w *walker) osPath(file string) string { return filepath.Join(w.root, filepath.FromSlash(file)) }

// openFolder is a folder that the walk has come to, with the rules of those above it.
type openFolder struct {
	// path is "" or ends in a slash.
	path  string
	rules ignoreRules
}

// walk lists the folders level by level, those of one level on every core.
func (w *walker) walk(rules ignoreRules) {
	for level := []openFolder{{"", rules}}; len(level) > 0; {
		entries, errs := make([][]dirEntry, len(level)), make([]error, len(level))
		parallel.Each(len(level), func(i int) { entries[i], errs[i] = w.disk.readDir(w.osPath(level[i].path)) })
		var next []openFolder
		for i, folder := range level {
			if errs[i] == nil {
				next = append(next, w.addEntries(folder.path, folder.rules, entries[i])...)
			} else {
				w.Skipped = append(w.Skipped, Skip{path.Clean(folder.path), Unreadable, cause(errs[i]).Error()})
			}
		}
		level = next
	}
}

// addEntries takes in the files of one folder, and returns the folders to go on with.
func (w *walker) addEntries(folder string, rules ignoreRules, entries []dirEntry) (below []openFolder) {
	for _, entry := range entries {
		switch name := entry.name; {
		case name == ".gitignore" && entry.mode.IsRegular():
			rules = rules.withFile(w.osPath(folder+name), w.prefix+folder)
		case name == ".git" && folder != "":
			w.Skipped = append(w.Skipped, Skip{Path: path.Clean(folder), Reason: Repository})
			return nil
		case name == trace.SiteMarker && folder != "":
			w.sites = append(w.sites, folder)
			return nil
		}
	}
	for _, entry := range entries {
		switch file := folder + entry.name; {
		case entry.name == ".git" || isTemporary(entry.name):
		case rules.ignores(w.prefix+file, entry.mode.IsDir()):
			w.ignored = append(w.ignored, file)
		case entry.mode.IsDir():
			below = append(below, openFolder{file + "/", rules})
		default:
			w.add(file, entry.mode)
		}
	}
	return below
}

// isTemporary reports whether a file is one that tracemark is writing, or was when it was killed.
func isTemporary(name string) bool {
	return strings.HasPrefix(name, ".tracemark-") && strings.HasSuffix(name, ".tmp")
}

func (w *walker) add(file string, mode fs.FileMode) {
	switch {
	case mode.IsRegular():
		w.Files = append(w.Files, File{Path: file})
	case mode&fs.ModeSymlink != 0:
		w.symlinks[file] = true
	default:
		w.Skipped = append(w.Skipped, Skip{Path: file, Reason: Special})
	}
}

// resolve returns the path from the root that file leads to, or "" if it leads outside or nowhere.
func (w *walker) resolve(file string) string {
	if len(w.writtenLinks) > 0 {
		return followLinks(file, w.readLink)
	}
	target, err := filepath.EvalSymlinks(w.osPath(file))
	if err != nil {
		return ""
	}
	inside, err := filepath.Rel(w.root, target)
	if err != nil || !filepath.IsLocal(inside) {
		return ""
	}
	return filepath.ToSlash(inside)
}

// skipSymlinks follows none. One whose target is read under its own name loses nothing.
func (w *walker) skipSymlinks() {
	for link := range w.symlinks {
		if _, err := os.Stat(w.osPath(link)); errors.Is(err, syscall.ELOOP) {
			w.Skipped = append(w.Skipped, Skip{Path: link, Reason: Loop})
		} else if target := w.resolve(link); target == "" || !w.holds(target) {
			w.Skipped = append(w.Skipped, Skip{Path: link, Reason: Symlink})
		}
	}
}
