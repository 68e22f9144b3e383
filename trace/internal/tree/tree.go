// Package tree makes every read: of the disk, of unsaved text laid over it, or of
// a revision. It can record what was read, and is the only package that knows git.
package tree

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// ErrBinary is ReadText's error for a file that is not text.
var ErrBinary = errors.New("it holds NUL bytes, as binary files and UTF-16 without a byte order mark do")

// Tree is the files that a commit carries or could carry, below one root.
type Tree struct {
	// Files is sorted by path.
	Files []File
	// Skipped holds what is there, or should be, and cannot be read as a file.
	Skipped []Skip
	// Marks is nil but for a working tree whose reads are recorded.
	Marks *Marks

	// sites holds the folders that tracemark wrote a site into, each with a final slash.
	sites     []string
	open      func(File) (io.ReadCloser, int64, error)
	scratches sync.Pool
	// symlinks holds those of a working tree, skipped or not.
	symlinks map[string]bool
	// readLink returns where the symlink at a path leads, or "" if there is none.
	readLink func(path string) string
	// repo is nil in a plain folder.
	repo *Repo
	// digests holds, by path, a function that works a digest out once.
	digests sync.Map
}

// File is a regular file. Its path is relative to the root, with slashes.
type File struct {
	Path string
	// Blob identifies the content in a revision, and is zero in a working tree.
	Blob Hash
}

// Skip is a path that is not read, and why.
type Skip struct {
	Path   string
	Reason SkipReason
	// Cause is the system's word for why a folder is unreadable.
	Cause string
}

// SkipReason says why a path is not read.
type SkipReason int

// The reasons for a Skip.
const (
	// Symlink leads out of the root, nowhere, or to something that is not read under its own name.
	Symlink SkipReason = iota
	// Loop is a symlink that leads back to itself.
	Loop
	// Repository is a submodule or another repository nested in this one.
	Repository
	// Special is a device, a pipe or a socket.
	Special
	// Unreadable is a folder that could not be listed.
	Unreadable
	// Sparse is tracked, but left out of a sparse checkout.
	Sparse
)

// Find returns the file at a path.
func (t *Tree) Find(path string) (File, bool) {
	if i, found := t.search(path); found {
		return t.Files[i], true
	}
	return File{}, false
}

func (t *Tree) search(path string) (int, bool) {
	return slices.BinarySearchFunc(t.Files, path, comparePath)
}

func comparePath(f File, path string) int { return strings.Compare(f.Path, path) }

// holds reports whether a path is a file of the tree, or a folder with one below it.
func (t *Tree) holds(path string) bool {
	_, found := t.search(path)
	i, _ := t.search(path + "/")
	return found || path == "." || (i < len(t.Files) && strings.HasPrefix(t.Files[i].Path, path+"/"))
}

func (t *Tree) inSite(path string) bool {
	return slices.ContainsFunc(t.sites, func(site string) bool { return strings.HasPrefix(path, site) })
}

func (t *Tree) sort() {
	slices.SortFunc(t.Files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	t.Files = slices.Compact(t.Files)
	slices.SortFunc(t.Skipped, func(a, b Skip) int { return strings.Compare(a.Path, b.Path) })
	t.Skipped = slices.Compact(t.Skipped)
}

// IsPacked reports whether a file is an archive or XML that holds a document. Its own reader decodes it.
func IsPacked(file string) bool {
	return slices.Contains([]string{".xlsx", ".xlsm", ".reqif", ".reqifz"}, strings.ToLower(path.Ext(file)))
}

// ReadText returns a file's text as UTF-8 with "\n" line ends, or a packed file as it is stored.
// It is safe for concurrent use.
func (t *Tree) ReadText(file File) (string, error) {
	content, size, err := t.open(file)
	if err != nil {
		return "", cause(err)
	}
	defer content.Close()
	s, isUsed := t.scratches.Get().(*scratch)
	if !isUsed {
		s = &scratch{}
	}
	defer t.scratches.Put(s)
	return s.readText(file.Path, content, size, limit.File)
}

// ReadPath is ReadText for the file at a path, if the tree has one.
func (t *Tree) ReadPath(path string) (string, error) {
	file, found := t.Find(path)
	if !found {
		return "", fs.ErrNotExist
	}
	return t.ReadText(file)
}

// ReadBytes returns a file's bytes as they are stored.
func (t *Tree) ReadBytes(file File) ([]byte, error) {
	content, _, err := t.open(file)
	if err != nil {
		return nil, cause(err)
	}
	defer content.Close()
	raw, err := io.ReadAll(io.LimitReader(content, int64(limit.File)+1))
	return raw, cmp.Or(err, limit.File.Check(int64(len(raw))))
}

// scratch is memory that reading one file after another can use again.
type scratch struct{ raw, text []byte }

// readText looks at the start of a large file first, as git does, so that a binary is not read through.
func (s *scratch) readText(file string, content io.Reader, size int64, most limit.Size) (string, error) {
	if IsPacked(file) {
		return readPacked(content, size, most)
	}
	const sniffed, small = 8000, 64 << 10
	start := int(min(size, small))
	s.raw = slices.Grow(s.raw[:0], start)[:start]
	if _, err := io.ReadFull(content, s.raw); err != nil {
		return "", cause(err)
	}
	text, err := s.decode()
	switch {
	case err != nil || strings.IndexByte(text[:min(len(text), sniffed)], 0) >= 0:
		return "", ErrBinary
	case size > int64(most):
		return "", most.Check(size)
	case size <= small:
		return text, nil
	}
	raw := append(make([]byte, 0, size), s.raw...)[:size]
	if _, err := io.ReadFull(content, raw[small:]); err != nil {
		return "", cause(err)
	}
	return Decode(raw)
}

func readPacked(content io.Reader, size int64, most limit.Size) (string, error) {
	if err := most.Check(size); err != nil {
		return "", err
	}
	var packed strings.Builder
	packed.Grow(int(size))
	_, err := io.CopyN(&packed, content, size)
	return packed.String(), cause(err)
}

// Decode turns bytes into text with "\n" line ends. Bytes that are not UTF-8 are left as they are.
func Decode(raw []byte) (string, error) { return (&scratch{raw: raw}).decode() }

func (s *scratch) decode() (text string, err error) {
	s.text, _, err = transform.Append(unicode.BOMOverride(transform.Nop), s.text[:0], s.raw)
	text = string(s.text)
	if strings.IndexByte(text, '\r') >= 0 {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	return text, err
}

// cause strips the path of this machine from an error.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// Because adds the cause of a failed read to a message, unless it is the plain one: the file is not there.
func Because(err error) string {
	if errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	return ": " + err.Error()
}
