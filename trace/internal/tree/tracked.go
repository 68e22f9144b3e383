package tree

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"
	"golang.org/x/text/unicode/norm"

	"github.com/tracemark/tracemark/trace/internal/tree/index"
)

// needsIndex reports whether the index may say of some path what the disk does not.
func (w *walker) needsIndex() bool {
	if w.repo == nil || w.repo.Unsupported() != nil {
		return false
	}
	return len(w.ignored) > 0 || w.repo.mayHideFiles() || w.repo.mayRespell() || !w.repo.hasSymlinks()
}

// applyIndex makes the list of files the one that git has, on whatever file system.
func (w *walker) applyIndex() error {
	tracked, err := w.repo.tracked()
	if err != nil {
		return err
	}
	w.sort()
	if w.repo.mayRespell() {
		w.respell(tracked)
		w.sort()
	}
	w.addUnlisted(tracked)
	if !w.repo.hasSymlinks() {
		w.sort()
		w.findWrittenLinks(tracked)
	}
	return nil
}

// respell gives each file its tracked name, where the file system lists it in another case or form of Unicode.
func (w *walker) respell(tracked []index.Entry) {
	fold := func(file string) string { return strings.ToLower(norm.NFC.String(file)) }
	unlisted := map[string]string{}
	for _, e := range tracked {
		_, isListed := w.Find(e.Path)
		if !isListed {
			unlisted[fold(e.Path)] = e.Path
		}
	}
	state, _ := w.repo.index() // tracked came from it.
	for i := 0; len(unlisted) > 0 && i < len(w.Files); i++ {
		file := w.Files[i].Path
		name, found := unlisted[fold(file)]
		if found && state.find(w.prefix+file).Path == "" && isSameFile(w.osPath(file), w.osPath(name)) {
			w.Files[i].Path = name
		}
	}
}

// addUnlisted adds what only the index knows of: tracked files that a pattern
// ignores, files outside a sparse checkout, and submodules that are not checked out.
func (w *walker) addUnlisted(tracked []index.Entry) {
	slices.Sort(w.ignored)
	for _, e := range tracked {
		w.sites = appendSite(w.sites, e.Path)
	}
	walked := Tree{Files: slices.Clip(w.Files)}
	for _, e := range tracked {
		_, isListed := walked.Find(e.Path)
		if isListed || w.inSite(e.Path) {
			continue
		}
		info, err := os.Lstat(w.osPath(e.Path))
		switch folder := path.Dir(e.Path); {
		case e.Mode == filemode.Submodule:
			w.Skipped = append(w.Skipped, Skip{Path: e.Path, Reason: Repository})
		case errors.Is(err, fs.ErrNotExist) && e.SkipWorktree:
			w.Skipped = append(w.Skipped, Skip{Path: e.Path, Reason: Sparse})
		case err == nil && !info.IsDir() && w.isIgnored(e.Path) && w.resolve(folder) == folder:
			w.add(e.Path, info.Mode())
		}
	}
}

func (w *walker) isIgnored(file string) bool {
	for ; path.Dir(file) != file; file = path.Dir(file) {
		_, found := slices.BinarySearch(w.ignored, file)
		if found {
			return true
		}
	}
	return false
}

// findWrittenLinks takes for symlinks the files that git wrote in their place, each of which holds its target.
func (w *walker) findWrittenLinks(tracked []index.Entry) {
	for _, e := range tracked {
		_, isListed := w.Find(e.Path)
		if isListed && e.Mode == filemode.Symlink {
			w.symlinks[e.Path] = true
			w.writtenLinks[e.Path], _ = w.disk.ReadFile(w.osPath(e.Path)) // One that cannot be read leads nowhere.
		}
	}
	w.Files = slices.DeleteFunc(w.Files, func(f File) bool { return w.symlinks[f.Path] })
}
