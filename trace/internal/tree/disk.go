package tree

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// Disk is the one way to read the file system, so that unsaved text can be laid
// over it and no read goes unrecorded. Its paths are absolute. The zero Disk
// does neither. It is safe for concurrent use.
type Disk struct {
	// Unsaved holds texts that are read in place of the files at their paths, which need not exist.
	Unsaved map[string]string
	// Gone holds files that no folder lists, as if they had been moved away.
	Gone map[string]bool
	// Record, unless it is nil, is told of every read.
	Record *Record
	// Opened, unless it is nil, counts the files that are opened for their text.
	Opened *atomic.Int64

	// meant is the repository that git's variables are meant for. It is zero unless StartIn has found one.
	meant  layout
	mutex  sync.Mutex
	opened []*Repo
}

// Close releases every git repository that was opened.
func (d *Disk) Close() error {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	var errs []error
	for _, repo := range d.opened {
		errs = append(errs, repo.close())
	}
	return errors.Join(errs...)
}

var errNotRegular = errors.New("it is not a regular file")

// ReadFile returns the text of a regular file, as [Tree.ReadText] does.
func (d *Disk) ReadFile(path string) (string, error) { return d.ReadUpTo(path, limit.File) }

// ReadUpTo is ReadFile with another limit.
func (d *Disk) ReadUpTo(path string, most limit.Size) (string, error) {
	d.Record.mark(path)
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", errNotRegular
	}
	content, size, err := d.open(path)
	if err != nil {
		return "", cause(err)
	}
	defer content.Close()
	return new(scratch).readText(path, content, size, most)
}

// ReadBytes returns the saved content of a file that the user names. That may be a pipe that something writes to.
func (d *Disk) ReadBytes(path string, most limit.Size) ([]byte, error) {
	d.Record.mark(path)
	return readBytes(path, most)
}

func readBytes(path string, most limit.Size) ([]byte, error) {
	file, size, err := openFile(path)
	if err != nil {
		return nil, cause(err)
	}
	defer file.Close()
	if err := errors.Join(most.Check(size), waitOnReads(file)); err != nil {
		return nil, err
	}
	raw, err := io.ReadAll(io.LimitReader(file, int64(most)+1))
	if err != nil {
		return nil, cause(err)
	}
	if info, err := file.Stat(); err == nil && len(raw) == 0 && info.Mode()&fs.ModeNamedPipe != 0 {
		return nil, errors.New("it is a pipe that nothing wrote to; start its writer first, or give a file")
	}
	return raw, most.Check(int64(len(raw)))
}

// readRegular returns the bytes of a regular file, and what it was like before they were read.
func readRegular(path string, most limit.Size) ([]byte, fs.FileInfo, error) {
	file, size, err := openFile(path)
	if err != nil {
		return nil, nil, cause(err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil, nil, errNotRegular
	}
	err = most.Check(size)
	if err != nil {
		return nil, nil, err
	}
	raw := make([]byte, size)
	_, err = io.ReadFull(file, raw)
	return raw, info, cause(err)
}

func (d *Disk) open(path string) (io.ReadCloser, int64, error) {
	if text, ok := d.Unsaved[path]; ok {
		return io.NopCloser(strings.NewReader(text)), int64(len(text)), nil
	}
	if d.Opened != nil {
		d.Opened.Add(1)
	}
	return openFile(path)
}

func openFile(path string) (*os.File, int64, error) {
	// A file that has become a pipe does not wait for a writer, and a plain one is opened with fewer calls.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, 0, errors.Join(err, file.Close())
	}
	return file, info.Size(), nil
}

// Exists reports whether a path leads to anything.
func (d *Disk) Exists(path string) bool {
	d.Record.mark(path)
	_, err := os.Stat(path)
	return err == nil
}

// Lacks reports whether there is surely nothing at a path, not even a broken symlink.
func (d *Disk) Lacks(path string) bool {
	d.Record.mark(path)
	_, isUnsaved := d.Unsaved[path]
	_, err := os.Lstat(path)
	return !isUnsaved && errors.Is(err, fs.ErrNotExist)
}

// ListFolder returns the names in a folder.
func (d *Disk) ListFolder(folder string) ([]string, error) {
	d.Record.mark(folder)
	return d.list("names", folder, func() ([]string, error) {
		entries, err := d.readDir(folder)
		names := make([]string, len(entries))
		for i, entry := range entries {
			names[i] = entry.name
		}
		return names, cause(err)
	})
}

// HoldsAnything reports whether a path leads to a folder that is not empty.
func (d *Disk) HoldsAnything(folder string) bool {
	d.Record.mark(folder)
	itself, _ := d.list("anything", folder, func() ([]string, error) {
		if entries, _ := d.readDir(folder); len(entries) > 0 {
			return []string{"."}, nil
		}
		return nil, nil
	})
	return itself != nil
}

// Glob is a pattern that can list the files that it matches.
type Glob interface {
	Expand(files fs.FS) ([]string, error)
	String() string
}

// Expand returns the saved files below a folder that a glob matches, ignored by git or not.
func (d *Disk) Expand(folder string, glob Glob) ([]string, error) {
	return d.list("glob "+glob.String(), folder, func() ([]string, error) { return glob.Expand(os.DirFS(folder)) })
}

// list makes a list of paths from a folder, and records how to make it again.
func (d *Disk) list(kind, folder string, makeList func() ([]string, error)) ([]string, error) {
	paths, err := makeList()
	d.Record.noteList(kind, folder, paths, func() []string {
		again, _ := makeList()
		return again
	})
	return paths, err
}

// dirEntry is a name in a folder, and the type bits of its mode.
type dirEntry struct {
	name string
	mode fs.FileMode
}

// readDir lists a folder together with the unsaved files below it.
func (d *Disk) readDir(folder string) ([]dirEntry, error) {
	saved, err := os.ReadDir(folder)
	entries := make([]dirEntry, 0, len(saved))
	for _, entry := range saved {
		if len(d.Gone) == 0 || !d.Gone[filepath.Join(folder, entry.Name())] {
			entries = append(entries, dirEntry{entry.Name(), entry.Type()})
		}
	}
	const separator = string(filepath.Separator)
	for path := range d.Unsaved {
		rest, isBelow := strings.CutPrefix(path, withSeparator(folder))
		name, _, isDeeper := strings.Cut(rest, separator)
		if !isBelow || slices.ContainsFunc(entries, func(e dirEntry) bool { return e.name == name }) {
			continue
		}
		entry := dirEntry{name: name}
		if isDeeper {
			entry.mode = fs.ModeDir
		}
		entries = append(entries, entry)
	}
	if errors.Is(err, fs.ErrNotExist) && len(entries) > 0 {
		return entries, nil
	}
	return entries, err
}
