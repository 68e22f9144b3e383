// Package output does all of tracemark's writing. A write is whole or absent,
// and never destroys a file that tracemark was not told to replace.
package output

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// Replace writes a file, and the folders above it, in place of any that is there.
//
// Implements: DSN-OUTPUT
func Replace(path string, content []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return viaTemporary(path, content, nil, os.Rename)
	case err != nil:
		return cause(err)
	case info.IsDir():
		return errors.New("it is a folder")
	case !info.Mode().IsRegular():
		return writeInto(path, content)
	}
	return viaTemporary(path, content, info, os.Rename)
}

// ErrTaken is Create's error when a file is there, even by a race.
var ErrTaken = errors.New("it exists already")

// Create writes a new file, and the folders above it.
func Create(path string, content []byte) error {
	return viaTemporary(path, content, nil, func(from, to string) error {
		err := os.Link(from, to)
		if errors.Is(err, fs.ErrExist) {
			return ErrTaken
		}
		return err
	})
}

// Update replaces a file with what change makes of its content, which is nil
// if there is no such file. Two updates at once take turns.
func Update(path string, change func(old []byte) ([]byte, error)) (err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return cause(err)
	}
	// Locking the folder leaves no file behind, but Windows can lock only files.
	lock := flock.New(filepath.Dir(path), flock.SetFlag(os.O_RDONLY))
	if runtime.GOOS == "windows" {
		lock = flock.New(path + ".lock")
	}
	if err := lock.Lock(); err != nil {
		return cause(err)
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()
	old, err := readRegular(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return cause(err)
	}
	content, err := change(old)
	if err != nil {
		return err
	}
	return Replace(path, content)
}

// temporaryName is the pattern of a file that is being written. A scan passes over such files.
const temporaryName = ".tracemark-*.tmp"

// viaTemporary writes content beside path and has install put it there in one step.
func viaTemporary(path string, content []byte, replaced fs.FileInfo, install func(from, to string) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return cause(err)
	}
	clearLeftovers(filepath.Dir(path))
	temporary := filepath.Join(filepath.Dir(path), strings.Replace(temporaryName, "*", rand.Text(), 1))
	defer os.Remove(temporary)
	if err := writeSynced(temporary, content, replaced); err != nil {
		return cause(err)
	}
	return cause(install(temporary, path))
}

// writeSynced makes a temporary file afresh, with the mode of any file that it is to replace.
func writeSynced(temporary string, content []byte, replaced fs.FileInfo) error {
	_ = os.Remove(temporary) // If one is there and stays, the next step fails.
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if _, err = file.Write(content); err == nil && replaced != nil {
		err = file.Chmod(replaced.Mode().Perm())
	}
	if err == nil {
		err = file.Sync()
	}
	return cmp.Or(err, file.Close())
}

// clearLeftovers removes what runs that were killed left behind. No run that is still writing has a file so old.
func clearLeftovers(folder string) {
	const abandonedAfter = 10 * time.Minute
	entries, _ := os.ReadDir(folder) // What cannot be cleared does no harm.
	for _, entry := range entries {
		if isOurs, _ := filepath.Match(temporaryName, entry.Name()); !isOurs {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}

// cause strips the paths from an error, since they may be those of temporary files.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}
