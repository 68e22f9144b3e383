package index

import (
	"bytes"
	"cmp"
	"crypto/sha1"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// joinSplit lays the entries of a split index over the shared ones.
// Its first entries replace some, and the rest are new.
func joinSplit(own []Entry, link *cursor, readShared func(name string) ([]byte, error)) ([]Entry, error) {
	hash := plumbing.Hash(link.take(sha1.Size))
	if link.isDamaged {
		return nil, ErrDamaged
	}
	shared, err := decodeShared(hash, readShared)
	if err != nil {
		return nil, err
	}
	deleted := link.bitmap(len(shared))
	replaced := link.bitmap(len(shared))
	var entries []Entry
	for i, entry := range shared {
		if replaced[i] {
			if len(own) == 0 || own[0].Path != "" {
				return nil, ErrDamaged
			}
			own[0].Path = entry.Path
			entry = own[0]
			own = own[1:]
		}
		if !deleted[i] {
			entries = append(entries, entry)
		}
	}
	if link.isDamaged || slices.ContainsFunc(own, func(e Entry) bool { return e.Path == "" }) {
		return nil, ErrDamaged
	}
	// A new entry comes first, and so stays in place of a shared one of the same path and stage.
	entries = slices.Concat(own, entries)
	order := func(a, b Entry) int { return cmp.Or(strings.Compare(a.Path, b.Path), a.Stage-b.Stage) }
	slices.SortStableFunc(entries, order)
	return slices.CompactFunc(entries, func(a, b Entry) bool { return order(a, b) == 0 }), nil
}

func decodeShared(hash plumbing.Hash, readShared func(name string) ([]byte, error)) ([]Entry, error) {
	if hash.IsZero() {
		return nil, nil
	}
	name := "sharedindex." + hash.String()
	raw, err := readShared(name)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read (%w), so %w", name, err, ErrDamaged)
	}
	if !bytes.HasSuffix(raw, hash[:]) {
		return nil, ErrDamaged
	}
	entries, _, err := decodeFile(raw)
	return entries, err
}

// bitmap reads a set of positions below size, in the EWAH form of git's bitmap-format. With no bytes left, it is empty.
func (c *cursor) bitmap(size int) []bool {
	bits := make([]bool, size)
	if len(c.rest) == 0 {
		return bits
	}
	c.uint32() // The number of bits.
	words := &cursor{rest: c.block(8 * uint64(c.uint32()))}
	c.uint32() // The position of the last marker.
	var at uint64
	set := func(position uint64) {
		if position >= uint64(size) {
			words.fail()
			return
		}
		bits[position] = true
	}
	for len(words.rest) > 0 {
		// A marker gives a bit, how many words are filled with it, and how many words follow as they are.
		marker := binary.BigEndian.Uint64(words.take(8))
		filled := 64 * (marker >> 1 & 0xffffffff)
		for i := uint64(0); marker&1 != 0 && i < filled && !words.isDamaged; i++ {
			set(at + i)
		}
		at += filled
		for literals := marker >> 33; literals > 0 && !words.isDamaged; literals-- {
			word := binary.BigEndian.Uint64(words.take(8))
			for bit := range uint64(64) {
				if word>>bit&1 != 0 {
					set(at + bit)
				}
			}
			at += 64
		}
	}
	if words.isDamaged {
		c.fail()
	}
	return bits
}
