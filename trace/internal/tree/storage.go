package tree

import (
	"bytes"
	"errors"
	"fmt"
	"io"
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
	"github.com/tracemark/tracemark/trace/internal/tree/objects"
)

// storage is what go-git reads from: references by its own code, and objects by ours.
type storage struct {
	*filesystem.Storage
	objects *objects.Store
}

func openStorage(l layout) *storage {
	files := dotgit.NewRepositoryFilesystem(referenceFiles{osfs.New(l.gitDir)}, referenceFiles{osfs.New(l.commonDir)})
	return &storage{
		Storage: filesystem.NewStorage(files, cache.NewObjectLRU(0)),
		objects: objects.NewStore(withAlternates(l.objectFolders)),
	}
}

var looseReference = lazy.Regexp(`^(ref: \S+|[0-9a-fA-F]{40}(\s[\s\S]*)?)\s*$`)

// Reference refuses a damaged reference, which go-git takes for one that is not there, or for an older one that was packed.
func (s *storage) Reference(name plumbing.ReferenceName) (*plumbing.Reference, error) {
	err := s.checkLoose(name.String())
	// "git gc" may pack the reference, and remove its file, at any moment.
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	reference, err := s.Storage.Reference(name)
	if err == nil && reference.Type() == plumbing.HashReference && reference.Hash().IsZero() {
		return nil, fmt.Errorf("%s holds no hash", name)
	}
	return reference, err
}

// checkLoose finds no fault with a reference that has no file of its own.
func (s *storage) checkLoose(name string) error {
	info, err := s.Filesystem().Stat(name)
	if errors.Is(err, fs.ErrPermission) {
		return err
	}
	isFile := err == nil && !info.IsDir()
	if !isFile {
		return nil
	}
	content, err := util.ReadFile(s.Filesystem(), name)
	if err == nil && !looseReference().Match(content) {
		return fmt.Errorf("%s holds no hash", name)
	}
	return err
}

func (s *storage) read(kind plumbing.ObjectType, hash Hash) (objects.Object, error) {
	object, err := s.objects.Read(hash)
	if err == nil && kind != plumbing.AnyObject && kind != object.Type {
		return objects.Object{}, plumbing.ErrObjectNotFound
	}
	return object, err
}

func (s *storage) EncodedObject(kind plumbing.ObjectType, hash Hash) (plumbing.EncodedObject, error) {
	object, err := s.read(kind, hash)
	if err != nil {
		return nil, err
	}
	header := &plumbing.MemoryObject{}
	header.SetType(object.Type)
	header.SetSize(object.Size)
	return encodedObject{header, hash, object.Content}, nil
}

// encodedObject spares go-git copying an object and hashing it again.
type encodedObject struct {
	*plumbing.MemoryObject
	hash    Hash
	content []byte
}

func (o encodedObject) Hash() Hash { return o.hash }

func (o encodedObject) Reader() (io.ReadCloser, error) {
	return io.NopCloser(bytes.NewReader(o.content)), nil
}

// referenceFiles shows go-git a git folder as git sees it.
type referenceFiles struct{ billy.Filesystem }

// Open refuses a pipe or a device, on which go-git would wait for ever.
func (f referenceFiles) Open(path string) (billy.File, error) {
	info, err := f.Stat(path)
	if err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil, errNotRegular
	}
	return f.Filesystem.Open(path)
}

// ReadDir leaves out what is no reference, such as the lock of a git that is running.
// It also leaves out a file that goes meanwhile, for which go-git would drop the whole folder.
func (f referenceFiles) ReadDir(path string) ([]fs.FileInfo, error) {
	entries, err := os.ReadDir(filepath.Join(f.Root(), path))
	if err != nil {
		return nil, err
	}
	var infos []fs.FileInfo
	for _, entry := range entries {
		info, err := entry.Info()
		switch {
		case strings.HasPrefix(entry.Name(), "."), strings.HasSuffix(entry.Name(), ".lock"):
		case err == nil:
			infos = append(infos, info)
		case !errors.Is(err, fs.ErrNotExist):
			return nil, err
		}
	}
	return infos, nil
}
