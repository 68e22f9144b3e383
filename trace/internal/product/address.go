package product

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// address is where a repository is said to be, and how its paths are shown.
type address struct {
	// Name is the Repo of its items in the product's graph, and "" for the own repository.
	Name string
	// Folder has no Root for an export that comes without a path.
	repo.Folder
	// entry is the configuration that led to it, and declarer the repository that has that. The own has neither.
	entry    config.Sibling
	declarer *reading
	// path leads to it from the own root, and throughSymlink is set if it does so by one.
	path           string
	throughSymlink bool
	// checkedOut is set if it has a working folder, from which the paths in its configuration lead somewhere.
	checkedOut bool
}

// locate finds a sibling that r names. It reads none of its files.
func (r *reading) locate(entry config.Sibling) address {
	a := address{Name: entry.Name, Folder: repo.Folder{Disk: r.Disk}, entry: entry, declarer: r}
	if entry.Path == "" || r.Root == "" {
		return a
	}
	written := r.OnDisk(entry.Path)
	a.Root = tree.RealPath(written)
	a.Git = r.Disk.OpenBare(a.Root)
	a.Cache = repo.CacheFor(a.Root, r.Cache.Path)
	a.path = r.Shown(entry.Path)
	a.throughSymlink = r.throughSymlink || a.Root != written
	a.checkedOut = r.Disk.HoldsAnything(written) && a.Git == nil
	return a
}

// isReachable reports whether anything is where the repository is said to be.
func (a address) isReachable() bool {
	if a.entry.Export == "" {
		return a.checkedOut || a.Git != nil
	}
	return a.exportFile() != "" && a.Disk.Exists(a.exportFile())
}

// exportFile returns the place on disk of the export that stands for it, or "".
func (a address) exportFile() string {
	if a.entry.Export == "" || a.declarer.Root == "" {
		return ""
	}
	return a.declarer.OnDisk(a.entry.Export)
}

// isAt reports whether another address has the same folder, or the same export.
func (a address) isAt(other address) bool {
	if a.Root != "" && a.Root == other.Root {
		return true
	}
	file, otherFile := a.exportFile(), other.exportFile()
	return file != "" && otherFile != "" && tree.RealPath(file) == tree.RealPath(otherFile)
}

// Shown turns a path from its root into one from the own root. Without a folder, its name stands for that.
func (a address) Shown(file string) string {
	switch {
	case a.Name == "" || file == "":
		return file
	case a.path == "":
		return a.Name + ":" + file
	case a.throughSymlink:
		// After a symlink, ".." does not lead back.
		return a.path + "/" + file
	}
	return path.Join(a.path, file)
}

// ShownPrefix is what Shown puts before a path that is below its root.
func (a address) ShownPrefix() string { return strings.TrimSuffix(a.Shown("x"), "x") }

// OwnPath undoes Shown for a file below its root.
func (a address) OwnPath(shown string) (file string, isOwn bool) {
	file, isOwn = strings.CutPrefix(shown, a.ShownPrefix())
	return file, isOwn && filepath.IsLocal(file)
}

func (a address) shownExport() string { return a.declarer.Shown(a.entry.Export) }

// Qualify puts its name before that of something of its own, such as a rule or a baseline.
func (a address) Qualify(name string) string { return trace.Ref{Repo: a.Name, ID: name}.String() }

func (a address) label() string { return cmp.Or(a.Name, "this repository") }

// identifier returns a function that names one of its documents by its real place, if it has one.
func (a address) identifier() func(string) string {
	known := map[string]string{"": ""}
	return func(file string) string {
		if _, done := known[file]; !done && a.checkedOut {
			known[file] = tree.RealPath(a.OnDisk(file))
		}
		return known[file]
	}
}
