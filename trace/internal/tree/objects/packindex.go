package objects

import (
	"bytes"
	"encoding/binary"
	"errors"
	"sort"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

const hashSize = len(plumbing.Hash{})

var errPackIndex = errors.New("the index of a pack cannot be decoded")

// packIndex is an .idx file of version 2, which git has written since 2008.
type packIndex struct {
	// fanout has four bytes for each value of a byte: how many hashes start with at most that.
	fanout []byte
	// hashes is sorted, and offsets has four bytes for each. One with its high bit set is a position in largeOffsets.
	hashes, offsets, largeOffsets []byte
}

func parsePackIndex(raw []byte) (packIndex, error) {
	const signature = "\xfftOc\x00\x00\x00\x02"
	const header = len(signature) + 256*4
	const trailer = 2 * hashSize
	if len(raw) < header+trailer || !bytes.HasPrefix(raw, []byte(signature)) {
		return packIndex{}, errPackIndex
	}
	count := int64(binary.BigEndian.Uint32(raw[header-4:]))
	tables := raw[header : len(raw)-trailer]
	checksumsAt := count * int64(hashSize)
	offsetsAt := checksumsAt + count*4
	largeAt := offsetsAt + count*4
	if largeAt > int64(len(tables)) {
		return packIndex{}, errPackIndex
	}
	return packIndex{raw[len(signature):header], tables[:checksumsAt], tables[offsetsAt:largeAt], tables[largeAt:]}, nil
}

func (x packIndex) count() int { return len(x.offsets) / 4 }

func (x packIndex) hashAt(i int) plumbing.Hash { return plumbing.Hash(x.hashes[i*hashSize:]) }

// search returns the position of the first hash that is not less than the given one.
func (x packIndex) search(hash plumbing.Hash) int {
	low, high := 0, x.countUpTo(hash[0])
	if hash[0] > 0 {
		low = x.countUpTo(hash[0] - 1)
	}
	return low + sort.Search(high-low, func(i int) bool {
		return bytes.Compare(x.hashes[(low+i)*hashSize:][:hashSize], hash[:]) >= 0
	})
}

func (x packIndex) countUpTo(firstByte byte) int {
	return int(min(binary.BigEndian.Uint32(x.fanout[int(firstByte)*4:]), uint32(x.count())))
}

// find returns where an object starts in the pack. A damaged index may give any number.
func (x packIndex) find(hash plumbing.Hash) (offset int64, found bool) {
	i := x.search(hash)
	if i == x.count() || x.hashAt(i) != hash {
		return 0, false
	}
	const isLarge = 1 << 31
	offset = int64(binary.BigEndian.Uint32(x.offsets[i*4:]))
	if offset < isLarge {
		return offset, true
	}
	at := (offset - isLarge) * 8
	if at+8 > int64(len(x.largeOffsets)) {
		return -1, true
	}
	return int64(binary.BigEndian.Uint64(x.largeOffsets[at:])), true
}

func (x packIndex) withPrefix(digits string) []plumbing.Hash {
	var found []plumbing.Hash
	lowest := plumbing.NewHash(digits + strings.Repeat("0", max(2*hashSize-len(digits), 0)))
	for i := x.search(lowest); i < x.count() && strings.HasPrefix(x.hashAt(i).String(), digits); i++ {
		found = append(found, x.hashAt(i))
	}
	return found
}
