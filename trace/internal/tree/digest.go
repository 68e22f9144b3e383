package tree

import (
	"bufio"
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"io"
	"path"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/limit"
)

// What stands for the digest of a file that has none.
const (
	absent     = "absent"
	unreadable = "unreadable"
)

// Digest identifies the content of a file, whatever its line ends, and whether or not Git LFS has fetched it.
// It follows symlinks within the root, and reads a file once. It is safe for concurrent use.
func (t *Tree) Digest(path string) string {
	once, found := t.digests.Load(path)
	if !found {
		once, _ = t.digests.LoadOrStore(path, sync.OnceValue(func() string { return t.digest(path) }))
	}
	return once.(func() string)()
}

func (t *Tree) digest(path string) string {
	file, found := t.Find(path)
	if !found {
		file, found = t.Find(followLinks(path, t.readLink))
	}
	switch {
	case !found:
		return absent
	case !file.Blob.IsZero():
		return t.repo.DigestOf(file)
	}
	names, err := nameContent(t.open, file)
	if err != nil {
		return unreadable
	}
	if t.repo != nil {
		t.repo.digests.Store(names.blob, names.digest)
		t.repo.digests.Store(names.stored, names.digest)
	}
	return names.digest
}

// DigestOf is [Tree.Digest] for a file of a commit. The zero File is one that is not there.
func (r *Repo) DigestOf(file File) string {
	if file.Blob.IsZero() {
		return absent
	}
	// The working file is quicker to read, and is mostly the same.
	if working := r.working.Load(); working != nil {
		working.Digest(file.Path)
	}
	if digest, found := r.digests.Load(file.Blob); found {
		return digest.(string)
	}
	names, err := nameContent(r.openBlob, file)
	if err != nil {
		return unreadable + " " + file.Blob.String()
	}
	// A pointer names content with the line ends that it was stored with.
	if digest, found := r.digests.Load(names.digest); found {
		names.digest = digest.(string)
	}
	r.digests.Store(file.Blob, names.digest)
	return names.digest
}

// contentNames is the names of one content: git's, that of Git LFS, and the digest.
type contentNames struct {
	blob           Hash
	stored, digest string
}

var lfsPointer = lazy.Regexp(`^version https://(?:git-lfs|hawser)\.github\.com/spec/v1\n(?:.+\n)*?` +
	`oid (sha256:[0-9a-f]{64})\n(?:.+\n)*$`)

// nameContent holds only text in memory, so a file of any size has a digest. Past the limit, line ends count.
func nameContent(open func(File) (io.ReadCloser, int64, error), file File) (contentNames, error) {
	const sniffed = 8000
	content, size, err := open(file)
	if err != nil {
		return contentNames{}, err
	}
	defer content.Close()
	blob, stored := sha1.New(), sha256.New()
	fmt.Fprintf(blob, "blob %d\x00", size)
	to := []io.Writer{blob, stored}
	from := bufio.NewReaderSize(content, sniffed)
	start, _ := from.Peek(sniffed) // It is short for a short file. The copy meets any other error again.
	var text bytes.Buffer
	if bytes.IndexByte(start, 0) < 0 && limit.File.Check(size) == nil {
		to = append(to, &text)
	}
	if _, err := io.CopyN(io.MultiWriter(to...), from, size); err != nil {
		return contentNames{}, err
	}
	names := contentNames{blob: Hash(blob.Sum(nil)), stored: fmt.Sprintf("sha256:%x", stored.Sum(nil))}
	names.digest = names.stored
	evened := bytes.ReplaceAll(text.Bytes(), []byte("\r\n"), []byte("\n"))
	if pointer := lfsPointer().FindSubmatch(evened); pointer != nil {
		names.digest = string(pointer[1])
	} else if len(evened) < text.Len() {
		names.digest = fmt.Sprintf("sha256:%x", sha256.Sum256(evened))
	}
	return names, nil
}

// followLinks returns the path that a path leads to, or "" if it leads out of the root or in a circle.
func followLinks(file string, readLink func(path string) string) string {
	const mostLinks, longestPath = 40, 4096
	reached := ""
	for links := 0; file != ""; {
		var name string
		name, file, _ = strings.Cut(file, "/")
		next := path.Join(reached, name)
		if next == ".." || len(next)+len(file) > longestPath {
			return ""
		}
		switch target := readLink(next); {
		case target == "":
			reached = next
		case links == mostLinks || path.IsAbs(target):
			return ""
		default:
			links++
			file = target + "/" + file
		}
	}
	return reached
}

// linkTarget returns where a symlink of a commit leads, or "" for a zero blob.
func (r *Repo) linkTarget(blob Hash) string {
	if blob.IsZero() {
		return ""
	}
	target, _ := r.ReadText(File{Blob: blob}) // One that cannot be read leads nowhere.
	return target
}

// FilesOf gives the digests of a commit's files, without listing them all.
func (r *Repo) FilesOf(commit Commit) trace.Files { return commitFiles{r, commit} }

type commitFiles struct {
	repo   *Repo
	commit Commit
}

func (f commitFiles) Digest(path string) string {
	path = followLinks(path, func(path string) string {
		return f.repo.linkTarget(f.blobAt(path, filemode.Symlink))
	})
	return f.repo.DigestOf(File{Path: path, Blob: f.blobAt(path, filemode.Regular)})
}

// blobAt returns zero if there is nothing of that kind at a path. An executable file counts as a regular one.
func (f commitFiles) blobAt(path string, kind filemode.FileMode) Hash {
	f.repo.mutex.Lock()
	defer f.repo.mutex.Unlock()
	found, err := f.repo.entryIn(f.commit.tree, f.repo.prefix+path)
	if err != nil || !found.mode.IsFile() || (found.mode == filemode.Symlink) != (kind == filemode.Symlink) {
		return Hash{}
	}
	return found.hash
}
