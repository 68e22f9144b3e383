package tree

import (
	"bytes"
	"crypto/sha1"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/limit"
)

// entry is a path that a commit or the index holds, relative to the root.
type entry struct {
	path string
	mode filemode.FileMode
	blob Hash
}

// Revision lists the files below the root in a commit.
func (r *Repo) Revision(commit Hash) (*Tree, error) {
	entries, err := r.entriesAt(commit)
	if err != nil {
		return nil, err
	}
	return r.treeOf(entries), nil
}

func (r *Repo) treeOf(entries []entry) *Tree {
	links := map[string]Hash{}
	t := &Tree{open: r.openBlob, repo: r}
	for _, e := range entries {
		t.sites = appendSite(t.sites, e.path)
	}
	t.readLink = func(path string) string { return r.linkTarget(links[path]) }
	for _, e := range entries {
		switch {
		case t.inSite(e.path):
		case e.mode == filemode.Submodule:
			t.Skipped = append(t.Skipped, Skip{Path: e.path, Reason: Repository})
		case e.mode == filemode.Symlink:
			links[e.path] = e.blob
			t.Skipped = append(t.Skipped, Skip{Path: e.path, Reason: Symlink})
		default:
			t.Files = append(t.Files, File{Path: e.path, Blob: e.blob})
		}
	}
	t.sort()
	return t
}

// FileAt returns one file below the root, in a commit. It reports false if there is none.
func (r *Repo) FileAt(hash Hash, name string) (file File, found bool, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	entry, err := r.entryFromTop(hash, r.prefix+name)
	if err != nil || !entry.mode.IsFile() {
		return file, false, err
	}
	return File{Path: name, Blob: entry.hash}, true, nil
}

// GoneSince returns the files of some name, anywhere in the repository, that a
// commit has and the disk has not. Their paths are from the top of the repository.
func (r *Repo) GoneSince(commit Hash, name string) ([]File, error) {
	entries, err := r.entriesBelow(commit, "")
	var gone []File
	for _, e := range entries {
		if path.Base(e.path) != name {
			continue
		}
		if _, err := os.Lstat(filepath.Join(r.top, filepath.FromSlash(e.path))); err != nil {
			gone = append(gone, File{Path: e.path, Blob: e.blob})
		}
	}
	return gone, err
}

// ReadText reads a file that FileAt found.
func (r *Repo) ReadText(file File) (string, error) { return (&Tree{open: r.openBlob}).ReadText(file) }

// ReadUpTo is ReadText with another limit.
func (r *Repo) ReadUpTo(file File, most limit.Size) (string, error) {
	content, size, err := r.openBlob(file)
	if err != nil {
		return "", err
	}
	defer content.Close()
	return new(scratch).readText(file.Path, content, size, most)
}

// appendSite adds a file's folder, if the file marks that as a site.
func appendSite(folders []string, file string) []string {
	folder, name := path.Split(file)
	if name == trace.SiteMarker && folder != "" {
		return append(folders, folder)
	}
	return folders
}

func (r *Repo) entriesAt(hash Hash) ([]entry, error) { return r.entriesBelow(hash, r.prefix) }

// baseEntries is entriesAt for the base of a comparison, which is zero before the first commit.
func (r *Repo) baseEntries(base Hash) ([]entry, error) {
	if base.IsZero() {
		return nil, nil
	}
	return r.entriesAt(base)
}

func (r *Repo) entriesBelow(hash Hash, prefix string) ([]entry, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	commit, err := r.commitHeader(hash)
	if err != nil {
		return nil, err
	}
	return r.appendEntries(nil, commit.tree, "", prefix)
}

// appendEntries adds what is below prefix in one folder. Both are paths from the top of the repository.
func (r *Repo) appendEntries(entries []entry, hash Hash, folder, prefix string) ([]entry, error) {
	listing, err := r.entriesIn(hash)
	if err != nil {
		return nil, missing("the folder /"+folder, err)
	}
	for _, e := range listing {
		full := folder + e.name
		inside, below := strings.CutPrefix(full, prefix)
		switch {
		case e.mode == filemode.Dir && (below || strings.HasPrefix(prefix, full+"/")):
			if entries, err = r.appendEntries(entries, e.hash, full+"/", prefix); err != nil {
				return nil, err
			}
		case below:
			entries = append(entries, entry{path: inside, mode: e.mode, blob: e.hash})
		}
	}
	return entries, nil
}

// ErrObject marks a file of a revision that git's object store could not give.
var ErrObject = errors.New("cannot read from git")

func (r *Repo) openBlob(file File) (io.ReadCloser, int64, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	blob, err := r.storage.read(plumbing.BlobObject, file.Blob)
	if err != nil {
		return nil, 0, fmt.Errorf("%w: %w", ErrObject, missing(file.Path, err))
	}
	return io.NopCloser(bytes.NewReader(blob.Content)), blob.Size, nil
}

// BlobOf returns the name that git gives a file with this content.
func BlobOf[Content string | []byte](content Content) Hash {
	hash := sha1.New()
	fmt.Fprintf(hash, "blob %d\x00", len(content))
	var chunk [2048]byte
	for len(content) > 0 {
		n := copy(chunk[:], content)
		hash.Write(chunk[:n])
		content = content[n:]
	}
	return Hash(hash.Sum(nil))
}
