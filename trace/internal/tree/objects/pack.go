package objects

import (
	"bufio"
	"encoding/binary"
	"io"
	"math"
	"os"
	"slices"

	"github.com/go-git/go-git/v5/plumbing"
	gitbinary "github.com/go-git/go-git/v5/utils/binary"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

type pack struct {
	// path lacks the extension.
	path  string
	file  *os.File
	index packIndex
}

func openPack(path string) (*pack, error) {
	indexFile, size, err := openRegular(path + ".idx")
	if err != nil {
		return nil, err
	}
	defer indexFile.Close()
	err = limit.GitData.Check(size)
	if err != nil {
		return nil, err
	}
	raw := make([]byte, size)
	_, err = io.ReadFull(indexFile, raw)
	if err != nil {
		return nil, err
	}
	p := &pack{path: path}
	p.index, err = parsePackIndex(raw)
	if err != nil {
		return nil, err
	}
	p.file, _, err = openRegular(path + ".pack")
	return p, err
}

// packEntry is the header of an object in a pack.
type packEntry struct {
	kind plumbing.ObjectType
	// size is that of the delta itself, for a delta.
	size int64
	// base is the offset of the object that a delta builds on.
	base int64
}

// openEntry returns the header at an offset, and what follows it unpacked.
func (s *Store) openEntry(p *pack, offset int64) (packEntry, io.Reader, error) {
	if offset <= 0 {
		return packEntry{}, nil, errUndecodable
	}
	from := s.inflater.buffer(io.NewSectionReader(p.file, offset, math.MaxInt64-offset))
	entry, err := readTypeAndSize(from)
	if err != nil {
		return packEntry{}, nil, err
	}
	switch entry.kind {
	case plumbing.OFSDeltaObject:
		var distance int64
		distance, err = gitbinary.ReadVariableWidthInt(from)
		entry.base = offset - distance
	case plumbing.REFDeltaObject:
		var base plumbing.Hash
		_, err = io.ReadFull(from, base[:])
		// A pack on disk holds its own bases. One that it lacks has the offset 0, which is refused.
		entry.base, _ = p.index.find(base)
	default:
	}
	if err != nil {
		return packEntry{}, nil, err
	}
	content, err := s.inflater.resume()
	return entry, content, err
}

func readTypeAndSize(from *bufio.Reader) (packEntry, error) {
	first, err := from.ReadByte()
	entry := packEntry{kind: plumbing.ObjectType(first >> 4 & 7), size: int64(first & 15)}
	if err != nil || first&0x80 == 0 {
		return entry, err
	}
	high, err := binary.ReadUvarint(from)
	if err != nil || high > math.MaxInt64>>4 {
		return entry, errUndecodable
	}
	entry.size |= int64(high) << 4
	return entry, nil
}

// pendingDelta is a delta whose base has yet to be built.
type pendingDelta struct {
	offset       int64
	instructions []byte
}

func (s *Store) readPacked(p *pack, offset int64, hash plumbing.Hash) (Object, error) {
	object, err := s.unpack(p, offset, hash)
	if err != nil || object.isVerifiedAs(hash) {
		return object, err
	}
	object, err = verify(object, nil, hash)
	// A walk comes back to commits and folders, and seldom to a file.
	if err == nil && object.Type != plumbing.BlobObject {
		s.cache.put(cacheKey{pack: p, offset: offset}, object)
	}
	return object, err
}

// unpack follows deltas back to a whole object or a cached one, and caches each base on the way forward.
// It verifies only a file that is too large to hold.
func (s *Store) unpack(p *pack, offset int64, hash plumbing.Hash) (Object, error) {
	var chain []pendingDelta
	var held int64
	object, isKnown := s.cache.get(cacheKey{pack: p, offset: offset})
	for !isKnown {
		entry, content, err := s.openEntry(p, offset)
		if err != nil {
			return Object{}, err
		}
		if chain == nil && entry.kind == plumbing.BlobObject && entry.size > int64(limit.File) {
			return stream(Object{Type: entry.kind, Size: entry.size}, content, hash)
		}
		if entry.size > int64(limit.GitData)-held || len(chain) > limit.DeltaChain {
			return Object{}, errUndecodable
		}
		held += entry.size
		raw, err := readExactly(content, entry.size)
		if err != nil {
			return Object{}, err
		}
		if !entry.kind.IsDelta() {
			object = Object{Type: entry.kind, Size: entry.size, Content: raw}
			break
		}
		chain = append(chain, pendingDelta{offset, raw})
		offset = entry.base
		object, isKnown = s.cache.get(cacheKey{pack: p, offset: offset})
	}
	for _, delta := range slices.Backward(chain) {
		s.cache.put(cacheKey{pack: p, offset: offset}, object)
		content, err := applyDelta(object.Content, delta.instructions)
		if err != nil {
			return Object{}, err
		}
		object = Object{Type: object.Type, Size: int64(len(content)), Content: content}
		offset = delta.offset
	}
	return object, nil
}
