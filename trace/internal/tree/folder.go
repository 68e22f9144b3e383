package tree

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// Holding returns the repository that holds a path on disk, with its top as the root, and the path from there.
// It returns nil if there is none that can be read. The path need not exist.
func (d *Disk) Holding(onDisk string) (repo *Repo, fromTop string) {
	onDisk = RealPath(onDisk)
	top := d.FindTop(onDisk)
	if top == "" {
		return nil, ""
	}
	repo, err := d.OpenRepo(top)
	if err != nil || repo.Unsupported() != nil {
		return nil, ""
	}
	fromTop, _ = filepath.Rel(top, onDisk) // Both are absolute.
	return repo, filepath.ToSlash(fromTop)
}

// ListInWorktrees returns the names in a folder, given from the top, in every checkout of the repository.
// A checkout that is gone, or lacks the folder, gives none.
func (r *Repo) ListInWorktrees(folder string) []string {
	tops := []string{filepath.Dir(r.commonDir)}
	linked, _ := os.ReadDir(filepath.Join(r.commonDir, "worktrees"))
	for _, worktree := range linked {
		home := filepath.Join(r.commonDir, "worktrees", worktree.Name())
		if pointer, err := readGitFile(filepath.Join(home, "gitdir")); err == nil {
			tops = append(tops, filepath.Dir(Join(home, strings.TrimSpace(pointer))))
		}
	}
	var names []string
	for _, top := range tops {
		some, _ := r.disk.ListFolder(Join(top, folder))
		names = append(names, some...)
	}
	return names
}

// FolderHistory follows the files of one folder through commits, and through moves of the folder.
// Its repository's root must be the top. It is not safe for concurrent use.
type FolderHistory struct {
	ancestry *Ancestry
	versions map[folderAt]*FolderVersion
}

// folderAt is a folder's path from the top, in a commit.
type folderAt struct {
	commit Hash
	path   string
}

// FolderVersion is a folder as one commit left it.
type FolderVersion struct {
	// Commit gave the folder this content.
	Commit Commit
	// Files holds those directly in the folder. Their paths are their names.
	Files []File
	at    folderAt
	// before is nil until it is asked for.
	before []*FolderVersion
}

// FolderHistory starts an empty history, which reads commits as it is asked.
func (r *Repo) FolderHistory() *FolderHistory {
	return &FolderHistory{ancestry: r.Ancestry(), versions: map[folderAt]*FolderVersion{}}
}

// At returns a folder as a commit has it. One that is not there has no files.
func (h *FolderHistory) At(commit Hash, folder string) (*FolderVersion, error) {
	at := folderAt{commit, folder}
	listing, err := h.listingAt(at)
	var passed []folderAt
	for err == nil && h.versions[at] == nil {
		passed = append(passed, at)
		var found Commit
		if found, err = h.ancestry.Commit(at.commit); err != nil {
			break
		}
		if parent := h.parentWith(found, folder, listing); !parent.IsZero() {
			at.commit = parent
			continue
		}
		version := &FolderVersion{Commit: found, at: at}
		version.Files, err = h.filesIn(listing)
		h.versions[at] = version
	}
	if err != nil {
		delete(h.versions, at)
		return nil, err
	}
	for _, same := range passed {
		h.versions[same] = h.versions[at]
	}
	return h.versions[at], nil
}

// FilesAt is the Files of [FolderHistory.At], at the cost of one commit.
func (h *FolderHistory) FilesAt(commit Hash, folder string) ([]File, error) {
	listing, err := h.listingAt(folderAt{commit, folder})
	if err != nil {
		return nil, err
	}
	return h.filesIn(listing)
}

// parentWith returns the first parent in which a folder has the same listing, or zero.
func (h *FolderHistory) parentWith(commit Commit, folder string, listing Hash) Hash {
	for _, parent := range commit.Parents {
		// A parent that the clone lacks is met again by Before.
		if other, err := h.listingAt(folderAt{parent, folder}); err == nil && other == listing {
			return parent
		}
	}
	return Hash{}
}

// Before returns the folder as each parent of a version's commit has it. It fails at the edge of a shallow clone.
func (h *FolderHistory) Before(v *FolderVersion) ([]*FolderVersion, error) {
	if v.before != nil {
		return v.before, nil
	}
	earlier := []*FolderVersion{}
	for _, parent := range v.Commit.Parents {
		folder, err := h.placeIn(parent, v)
		if err != nil {
			return nil, err
		}
		version, err := h.At(parent, folder)
		if err != nil {
			return nil, err
		}
		earlier = append(earlier, version)
	}
	v.before = earlier
	return earlier, nil
}

// placeIn returns the path that a version's folder has in a parent: where its files were moved from, if it is new.
func (h *FolderHistory) placeIn(parent Hash, v *FolderVersion) (string, error) {
	listing, err := h.listingAt(folderAt{parent, v.at.path})
	if err != nil || !listing.IsZero() {
		return v.at.path, err
	}
	from, err := h.ancestry.Commit(parent)
	if err != nil {
		return "", err
	}
	deltas, err := h.ancestry.Between(from, v.Commit)
	for _, delta := range deltas {
		isMoved := func(file File) bool { return file.Path == path.Base(delta.Old.Path) }
		if delta.New.Path == "" && slices.ContainsFunc(v.Files, isMoved) {
			return path.Dir(delta.Old.Path), nil
		}
	}
	return v.at.path, err
}

// listingAt is zero for a folder that is not there.
func (h *FolderHistory) listingAt(at folderAt) (Hash, error) {
	repo := h.ancestry.walk.Repo
	repo.mutex.Lock()
	defer repo.mutex.Unlock()
	entry, err := repo.entryFromTop(at.commit, at.path)
	if entry.mode != filemode.Dir {
		return Hash{}, err
	}
	return entry.hash, nil
}

func (h *FolderHistory) filesIn(listing Hash) ([]File, error) {
	if listing.IsZero() {
		return nil, nil
	}
	repo := h.ancestry.walk.Repo
	repo.mutex.Lock()
	defer repo.mutex.Unlock()
	folder, err := repo.entriesIn(listing)
	if err != nil {
		return nil, missing("a folder", err)
	}
	var files []File
	for _, e := range folder {
		if e.mode.IsFile() && e.mode != filemode.Symlink {
			files = append(files, File{Path: e.name, Blob: e.hash})
		}
	}
	return files, nil
}
