// Package index decodes git's index as gitformat-index(5) describes it.
// Unlike go-git, it reads one that is split, sparse or written without a checksum.
package index

import (
	"bytes"
	"crypto/sha1"
	"encoding/binary"
	"errors"
	"fmt"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	gitbinary "github.com/go-git/go-git/v5/utils/binary"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// Entry is a staged file or, in a sparse index, a whole folder, whose path then ends in a slash.
type Entry struct {
	// Path starts at the top of the repository.
	Path string
	Mode filemode.FileMode
	Hash plumbing.Hash
	// Stage is 0 unless the file has a merge conflict.
	Stage int
	// Size, Modified and Touched are what the file had on disk when git last found it to match Hash.
	Size              uint32
	Modified, Touched time.Time

	SkipWorktree, AssumeUnchanged, IntentToAdd bool
}

// ErrDamaged is for bytes that no git has written.
var ErrDamaged = errors.New(`git's index is damaged; remove the file "index" in git's folder, and run "git reset"`)

// Decode returns the entries of an index, sorted by path and stage.
// readShared gives the file of some name that a split index keeps most of them in.
func Decode(raw []byte, readShared func(name string) ([]byte, error)) ([]Entry, error) {
	entries, link, err := decodeFile(raw)
	if err != nil || link == nil {
		return entries, err
	}
	return joinSplit(entries, link, readShared)
}

// decodeFile also returns the extension of a split index, or nil.
func decodeFile(raw []byte) (entries []Entry, link *cursor, err error) {
	end := len(raw) - sha1.Size
	if end < 0 {
		return nil, nil, ErrDamaged
	}
	// With index.skipHash, git writes zeros for the checksum.
	checksum := plumbing.Hash(raw[end:])
	if !checksum.IsZero() && checksum != sha1.Sum(raw[:end]) {
		return nil, nil, ErrDamaged
	}
	c := &cursor{rest: raw[:end]}
	signature := string(c.take(4))
	version := c.uint32()
	count := c.uint32()
	if signature != "DIRC" || c.isDamaged {
		return nil, nil, ErrDamaged
	}
	if version < 2 || version > 4 {
		return nil, nil, fmt.Errorf(`git's index has version %d; run "git update-index --index-version 4"`, version)
	}
	entries = c.entries(count, version)
	for len(c.rest) > 0 {
		name := string(c.take(4))
		content := c.block(uint64(c.uint32()))
		switch {
		case c.isDamaged || name == "sdir" || (name[0] >= 'A' && name[0] <= 'Z'):
		case name == "link":
			link = &cursor{rest: content}
		default:
			return nil, nil, fmt.Errorf(
				"git's index needs the extension %q, which cannot be read; turn off the setting of git that adds it",
				name)
		}
	}
	if c.isDamaged {
		return nil, nil, ErrDamaged
	}
	return entries, link, nil
}

func (c *cursor) entries(count, version uint32) []Entry {
	const smallest = 64
	entries := make([]Entry, 0, min(int64(count), int64(len(c.rest)/smallest)))
	previous := ""
	// In version 4 a short entry can stand for a long path.
	var pathBytes int64
	for ; count > 0 && !c.isDamaged; count-- {
		start := len(c.rest)
		entry := c.fixedPart()
		if version == 4 {
			entry.Path = c.pathAfter(previous)
		} else {
			entry.Path = c.text()
			c.take(-(start - len(c.rest)) & 7) // Each entry is padded to a multiple of eight bytes.
		}
		previous = entry.Path
		pathBytes += int64(len(previous))
		if pathBytes > int64(limit.GitData) {
			c.fail()
		}
		entries = append(entries, entry)
	}
	return entries
}

// fixedPart reads an entry up to its path.
func (c *cursor) fixedPart() Entry {
	const assumeValid, extended = 1 << 15, 1 << 14
	const skipWorktree, intentToAdd = 1 << 14, 1 << 13
	var e Entry
	e.Touched = c.time()
	e.Modified = c.time()
	c.take(8) // The device and the inode.
	e.Mode = filemode.FileMode(c.uint32())
	c.take(8) // The user and the group.
	e.Size = c.uint32()
	e.Hash = plumbing.Hash(c.take(sha1.Size))
	flags := binary.BigEndian.Uint16(c.take(2))
	e.AssumeUnchanged = flags&assumeValid != 0
	e.Stage = int(flags >> 12 & 3)
	if flags&extended != 0 {
		flags = binary.BigEndian.Uint16(c.take(2))
		e.SkipWorktree = flags&skipWorktree != 0
		e.IntentToAdd = flags&intentToAdd != 0
	}
	return e
}

// pathAfter reads a path of version 4: how much to drop from the end of the previous one, and what to add.
func (c *cursor) pathAfter(previous string) string {
	reader := bytes.NewReader(c.rest)
	dropped, err := gitbinary.ReadVariableWidthInt(reader)
	if err != nil || dropped < 0 || dropped > int64(len(previous)) {
		c.fail()
		return ""
	}
	c.take(len(c.rest) - reader.Len())
	return previous[:len(previous)-int(dropped)] + c.text()
}

// cursor reads from the start of some bytes. Past their end it is damaged, and gives zeros.
type cursor struct {
	rest      []byte
	isDamaged bool
}

func (c *cursor) fail() {
	c.rest = nil
	c.isDamaged = true
}

// block returns nil past the end, so its size may be a damaged one.
func (c *cursor) block(size uint64) []byte {
	if size > uint64(len(c.rest)) {
		c.fail()
		return nil
	}
	block := c.rest[:size]
	c.rest = c.rest[size:]
	return block
}

func (c *cursor) take(size int) []byte {
	block := c.block(uint64(size))
	if c.isDamaged {
		return make([]byte, size)
	}
	return block
}

func (c *cursor) uint32() uint32 { return binary.BigEndian.Uint32(c.take(4)) }

func (c *cursor) time() time.Time {
	seconds := c.uint32()
	return time.Unix(int64(seconds), int64(c.uint32()))
}

// text reads up to and past a NUL.
func (c *cursor) text() string {
	text, rest, found := bytes.Cut(c.rest, []byte{0})
	c.rest = rest
	if !found {
		c.fail()
	}
	return string(text)
}
