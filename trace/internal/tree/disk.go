package tree

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

var errNotRegular = errors.New("it is not a regular file")

// ReadFile is ReadText for a regular file anywhere on disk.
func ReadFile(path string) (string, error) { return ReadUpTo(path, limit.File) }

// ReadUpTo is ReadFile with another limit.
func ReadUpTo(path string, most limit.Size) (string, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", errNotRegular
	}
	content, size, err := openFile(path)
	if err != nil {
		return "", cause(err)
	}
	defer content.Close()
	return new(scratch).readText(content, size, most)
}

// ReadBytes returns the content of a file that the user names. That may be a pipe, if something has it open for writing.
func ReadBytes(path string, most limit.Size) ([]byte, error) {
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

// ListFolder returns the names in a folder anywhere on disk.
func ListFolder(path string) ([]string, error) {
	entries, err := os.ReadDir(path)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, cause(err)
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
