package tree

import (
	"bytes"
	"crypto/sha1"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/go-git/go-billy/v5"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/index"
	"github.com/go-git/go-git/v5/storage/filesystem"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// verified is an object whose content has the hash that it was asked for by.
type verified struct {
	plumbing.EncodedObject
	hash    Hash
	content []byte
}

func (v verified) Hash() Hash { return v.hash }

func (v verified) Reader() (io.ReadCloser, error) {
	return io.NopCloser(bytes.NewReader(v.content)), nil
}

// readVerified makes up for go-git, which hands over a damaged object as if it were whole, and panics on some damaged packs.
func readVerified(store *filesystem.ObjectStorage, kind plumbing.ObjectType, hash Hash) (_ plumbing.EncodedObject, err error) {
	defer asDamage(&err)
	object, err := store.EncodedObject(kind, hash)
	if err != nil {
		return nil, err
	}
	reader, err := object.Reader()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	sum := sha1.New()
	fmt.Fprintf(sum, "%s %d\x00", object.Type(), object.Size())
	// What lies past the limit is never read, and only hashed.
	content := make([]byte, min(object.Size(), int64(limit.File)))
	if _, err := io.ReadFull(io.TeeReader(reader, sum), content); err != nil {
		return nil, err
	}
	if int64(len(content)) < object.Size() {
		if _, err := io.Copy(sum, reader); err != nil {
			return nil, err
		}
	}
	if Hash(sum.Sum(nil)) != hash {
		return nil, errors.New("its content does not match its hash")
	}
	return verified{object, hash, content}, nil
}

// asDamage is deferred, and turns a panic into an error.
func asDamage(err *error) {
	if recover() != nil {
		*err = errors.New("it cannot be decoded")
	}
}

var errIndexDamaged = errors.New(`git's index is damaged; remove the file "index" in git's folder, and run "git reset"`)

// readIndex tells an index that is damaged from one in a form that go-git does not know. The caller holds the mutex.
func (r *Repo) readIndex() (*index.Index, error) {
	decoded, err := r.decodeIndex()
	if err == nil {
		return decoded, nil
	}
	raw, readErr := readBytes(filepath.Join(r.gitDir, "index"), limit.Export)
	if errors.Is(readErr, os.ErrPermission) {
		return nil, fmt.Errorf("git's index cannot be read: %w", readErr)
	}
	// With index.skipHash, git writes zeros for the checksum.
	if end := len(raw) - sha1.Size; end < 0 || (Hash(raw[end:]) != sha1.Sum(raw[:end]) && !Hash(raw[end:]).IsZero()) {
		return nil, errIndexDamaged
	}
	return nil, fmt.Errorf(`%w (%w); if it is split or sparse, run "git update-index --no-split-index" or "git sparse-checkout reapply --no-sparse-index"`, errIndexForm, cause(err))
}

var errIndexForm = errors.New("the index cannot be read")

func (r *Repo) decodeIndex() (_ *index.Index, err error) {
	defer asDamage(&err)
	return r.storage.Index()
}

// noPipes keeps go-git from opening a pipe or a device, on which it would wait for ever.
type noPipes struct{ billy.Filesystem }

func (f noPipes) Open(path string) (billy.File, error) {
	if info, err := f.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil, errNotRegular
	}
	return f.Filesystem.Open(path)
}
