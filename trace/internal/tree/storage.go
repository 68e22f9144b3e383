package tree

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-git/go-billy/v5"
	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-billy/v5/util"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/storage/filesystem"
	"github.com/go-git/go-git/v5/storage/filesystem/dotgit"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// storage reads references and the index as go-git does, and objects from the
// repository and its alternates. go-git's own support for alternates misreads
// relative paths, and loads every pack index again for each object.
type storage struct {
	*filesystem.Storage
	stores []*filesystem.ObjectStorage
}

var looseReference = lazy.Regexp(`^(ref: \S+|[0-9a-fA-F]{40}(\s[\s\S]*)?)\s*$`)

// Reference refuses a damaged reference, which go-git takes for one that is not there, or for an older one that was packed.
func (s *storage) Reference(name plumbing.ReferenceName) (*plumbing.Reference, error) {
	if info, err := s.Filesystem().Stat(name.String()); errors.Is(err, fs.ErrPermission) {
		return nil, err
	} else if err == nil && !info.IsDir() {
		content, err := util.ReadFile(s.Filesystem(), name.String())
		if err != nil {
			return nil, err
		}
		if !looseReference().Match(content) {
			return nil, fmt.Errorf("%s holds no hash", name)
		}
	}
	reference, err := s.Storage.Reference(name)
	if err == nil && reference.Type() == plumbing.HashReference && reference.Hash().IsZero() {
		return nil, fmt.Errorf("%s holds no hash", name)
	}
	return reference, err
}

func (s *storage) EncodedObject(kind plumbing.ObjectType, hash Hash) (plumbing.EncodedObject, error) {
	for _, store := range s.stores {
		if object, err := readVerified(store, kind, hash); !errors.Is(err, plumbing.ErrObjectNotFound) {
			return object, err
		}
	}
	return nil, plumbing.ErrObjectNotFound
}

func openObjectStores(objects string, seen map[string]bool) []*filesystem.ObjectStorage {
	if seen[objects] {
		return nil
	}
	seen[objects] = true
	const cacheSize = 32 * cache.MiByte
	files := dotgit.NewWithOptions(objectFiles{noPipes{osfs.New(filepath.Dir(objects))}}, dotgit.Options{KeepDescriptors: true})
	stores := []*filesystem.ObjectStorage{
		filesystem.NewObjectStorageWithOptions(files, cache.NewObjectLRU(cacheSize), filesystem.Options{KeepDescriptors: true}),
	}
	alternates, _ := readGitFile(filepath.Join(objects, "info", "alternates")) // Most repositories have none.
	for line := range strings.SplitSeq(alternates, "\n") {
		if line != "" && !strings.HasPrefix(line, "#") {
			stores = append(stores, openObjectStores(Join(objects, line), seen)...)
		}
	}
	return stores
}

// objectFiles shows go-git the loose-*.pack files of "git maintenance" under
// the only name that it looks for, and hides the alternates from it.
type objectFiles struct{ billy.Filesystem }

func (f objectFiles) ReadDir(path string) ([]fs.FileInfo, error) {
	entries, err := f.Filesystem.ReadDir(path)
	for i, entry := range entries {
		if rest, found := strings.CutPrefix(entry.Name(), "loose-"); found {
			entries[i] = renamed{entry, "pack-" + rest}
		}
	}
	return entries, err
}

func (f objectFiles) Open(path string) (billy.File, error) {
	folder, name := filepath.Split(path)
	if name == "alternates" {
		return nil, os.ErrNotExist
	}
	file, err := f.Filesystem.Open(path)
	if rest, found := strings.CutPrefix(name, "pack-"); found && errors.Is(err, fs.ErrNotExist) {
		return f.Filesystem.Open(folder + "loose-" + rest)
	}
	return file, err
}

type renamed struct {
	fs.FileInfo
	name string
}

func (r renamed) Name() string { return r.name }
