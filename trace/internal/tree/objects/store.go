// Package objects reads git's objects, loose or packed, as gitformat-pack(5) describes them.
// Unlike go-git, it holds each against its hash, and finds one that "git gc" has moved meanwhile.
package objects

import (
	"cmp"
	"crypto/sha1"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/go-git/go-git/v5/plumbing"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// Object is a commit, a tree, a blob or a tag.
type Object struct {
	Type plumbing.ObjectType
	Size int64
	// Content is shared, and must not be changed. It ends at limit.File.
	Content []byte
	// hash is zero until the content has been held against it.
	hash plumbing.Hash
}

func (o Object) isVerifiedAs(hash plumbing.Hash) bool { return o.hash == hash && !hash.IsZero() }

// Store is the objects of a repository and its alternates. It is not safe for concurrent use.
type Store struct {
	folders []string
	readDir func(folder string) ([]fs.DirEntry, error)
	// listed holds the files that the folders of packs had when they were last listed.
	listed []string
	// packs stay open, so they can be read after git has removed them.
	packs []*pack
	// broken holds why a pack could not be opened, by its path.
	broken   map[string]error
	cache    cache
	inflater inflater
}

// NewStore reads from some folders such as .git/objects. It opens nothing yet.
func NewStore(folders []string) *Store {
	return &Store{folders: folders, readDir: os.ReadDir, broken: map[string]error{}}
}

// Close releases the packs. A later read opens them again.
func (s *Store) Close() error {
	var errs []error
	for _, p := range s.packs {
		errs = append(errs, p.file.Close())
	}
	s.packs = nil
	s.listed = nil
	s.cache = cache{}
	return errors.Join(errs...)
}

// Read returns an object, or plumbing.ErrObjectNotFound. Any other error means damage.
func (s *Store) Read(hash plumbing.Hash) (Object, error) {
	// Git writes an object's new pack before it removes the old copy. So an object is missing only if
	// the packs are still the same after it was looked for.
	for {
		object, err := s.find(hash)
		if !errors.Is(err, plumbing.ErrObjectNotFound) {
			object.Content = object.Content[:min(len(object.Content), int(limit.File))]
			return object, err
		}
		if !s.openNewPacks() {
			return Object{}, cmp.Or(s.firstBroken(), err)
		}
	}
}

func (s *Store) firstBroken() error {
	if len(s.broken) == 0 {
		return nil
	}
	return s.broken[slices.Min(slices.Collect(maps.Keys(s.broken)))]
}

func (s *Store) find(hash plumbing.Hash) (Object, error) {
	for _, p := range s.packs {
		offset, found := p.index.find(hash)
		if found {
			return s.readPacked(p, offset, hash)
		}
	}
	known, isKnown := s.cache.get(cacheKey{hash: hash})
	if isKnown {
		return known, nil
	}
	for _, folder := range s.folders {
		object, err := s.readLoose(folder, hash)
		if err == nil {
			s.cache.put(cacheKey{hash: hash}, object)
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return object, err
		}
	}
	return Object{}, plumbing.ErrObjectNotFound
}

// openNewPacks reports whether the packs on disk have changed since the last call.
func (s *Store) openNewPacks() bool {
	var listed []string
	for _, folder := range s.folders {
		entries, _ := s.readDir(filepath.Join(folder, "pack")) // There need be no such folder.
		for _, entry := range entries {
			listed = append(listed, filepath.Join(folder, "pack", entry.Name()))
		}
	}
	if slices.Equal(listed, s.listed) {
		return false
	}
	s.listed = listed
	clear(s.broken)
	for _, file := range listed {
		path, isIndex := strings.CutSuffix(file, ".idx")
		if !isIndex || slices.ContainsFunc(s.packs, func(p *pack) bool { return p.path == path }) {
			continue
		}
		opened, err := openPack(path)
		switch {
		case err == nil:
			s.packs = append(s.packs, opened)
		case !errors.Is(err, fs.ErrNotExist):
			s.broken[path] = err
		}
	}
	return true
}

// WithPrefix returns the objects whose hashes start with two or more hexadecimal digits, in lower case.
func (s *Store) WithPrefix(digits string) []plumbing.Hash {
	var found []plumbing.Hash
	for _, folder := range s.folders {
		entries, _ := s.readDir(filepath.Join(folder, digits[:2])) // There need be no such folder.
		for _, entry := range entries {
			name := digits[:2] + entry.Name()
			if plumbing.IsHash(name) && strings.HasPrefix(name, digits) {
				found = append(found, plumbing.NewHash(name))
			}
		}
	}
	for isMoving := true; isMoving; {
		isMoving = s.openNewPacks()
	}
	for _, p := range s.packs {
		found = append(found, p.index.withPrefix(digits)...)
	}
	return found
}

func (s *Store) readLoose(folder string, hash plumbing.Hash) (Object, error) {
	name := hash.String()
	file, _, err := openRegular(filepath.Join(folder, name[:2], name[2:]))
	if err != nil {
		return Object{}, err
	}
	defer file.Close()
	content, err := s.inflater.start(file)
	if err != nil {
		return Object{}, err
	}
	header, err := readLooseHeader(content)
	if err != nil {
		return Object{}, err
	}
	typeName, digits, _ := strings.Cut(header, " ")
	kind, kindErr := plumbing.ParseObjectType(typeName)
	size, sizeErr := strconv.ParseInt(digits, 10, 64)
	if kindErr != nil || sizeErr != nil || size < 0 {
		return Object{}, errUndecodable
	}
	return stream(Object{Type: kind, Size: size}, content, hash)
}

// readLooseHeader returns a text such as "blob 12".
func readLooseHeader(content io.Reader) (string, error) {
	var header [32]byte
	for i := range header {
		_, err := io.ReadFull(content, header[i:i+1])
		if err != nil || header[i] == 0 {
			return string(header[:i]), err
		}
	}
	return "", errUndecodable
}

// stream reads the content of an object whose type and size are known. What lies past the limit is only hashed.
func stream(object Object, content io.Reader, hash plumbing.Hash) (Object, error) {
	var err error
	object.Content, err = readExactly(content, min(object.Size, int64(limit.File)))
	if err != nil {
		return Object{}, err
	}
	return verify(object, content, hash)
}

// verify holds an object against its hash. rest gives what object.Content lacks of its size.
func verify(object Object, rest io.Reader, hash plumbing.Hash) (Object, error) {
	sum := sha1.New()
	fmt.Fprintf(sum, "%s %d\x00", object.Type, object.Size)
	sum.Write(object.Content)
	lacking := object.Size - int64(len(object.Content))
	if lacking > 0 && rest != nil {
		_, err := io.CopyN(sum, rest, lacking)
		if err != nil {
			return Object{}, err
		}
	}
	if plumbing.Hash(sum.Sum(nil)) != hash {
		return Object{}, errors.New("its content does not match its hash")
	}
	object.hash = hash
	return object, nil
}

var errUndecodable = errors.New("it cannot be decoded")

// openRegular does not wait on a pipe, and refuses one.
func openRegular(path string) (*os.File, int64, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		file.Close()
		return nil, 0, cmp.Or(err, errors.New("it is not a regular file"))
	}
	return file, info.Size(), nil
}
