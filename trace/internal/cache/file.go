package cache

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// A shelf's file holds its seal, and then a stream of named entries.

type namedEntry struct {
	Name  string
	Entry entry
}

var (
	errUnsealed = errors.New("the seal does not fit")
	errTooLarge = errors.New("the shelf is too large")
)

// seal fits the digest of a body only if that is whole, and this build wrote it.
func (f Folder) seal(digest []byte) []byte {
	sum := keyOf(f.Tool, fmt.Sprintf("%x", digest))
	return sum[:]
}

func (s *Shelf[T]) read() error {
	content, err := os.ReadFile(s.file)
	if err != nil {
		return err
	}
	seal, body := content[:min(len(content), sha256.Size)], content[min(len(content), sha256.Size):]
	if digest := sha256.Sum256(body); !bytes.Equal(seal, s.seal(digest[:])) {
		return errUnsealed
	}
	rest := bytes.NewReader(body)
	for decoder := gob.NewDecoder(rest); rest.Len() > 0; {
		var named namedEntry
		if err := decoder.Decode(&named); err != nil {
			return err
		}
		s.entries[named.Name] = named.Entry
	}
	return nil
}

func (s *Shelf[T]) replaceFile() error {
	if err := os.MkdirAll(s.Path, 0o700); err != nil {
		return err
	}
	temporary, err := os.CreateTemp(s.Path, "*"+extension)
	if err != nil {
		return err
	}
	err = errors.Join(s.write(temporary), temporary.Close())
	if err == nil {
		err = os.Rename(temporary.Name(), s.file)
	}
	if err != nil {
		_ = os.Remove(temporary.Name()) // Trimming removes it otherwise.
	}
	return err
}

// write goes entry by entry, so that no second copy of them all is in memory.
func (s *Shelf[T]) write(file *os.File) error {
	digest := sha256.New()
	body := io.NewOffsetWriter(file, sha256.Size)
	const bufferSize = 256 << 10
	buffered := bufio.NewWriterSize(io.MultiWriter(body, digest), bufferSize)
	encoder := gob.NewEncoder(buffered)
	for name, stored := range s.entries {
		if err := encoder.Encode(namedEntry{name, stored}); err != nil {
			return err
		}
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	if size, _ := body.Seek(0, io.SeekCurrent); size > MaxSize-sha256.Size {
		return errTooLarge
	}
	_, err := file.WriteAt(s.seal(digest.Sum(nil)), 0)
	return err
}

// trim removes the shelves that were used longest ago, until the rest fit some room.
func (f Folder) trim(room int64) {
	entries, _ := os.ReadDir(f.Path)
	var shelves []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(info.Name()) == extension {
			shelves = append(shelves, info)
		}
	}
	slices.SortFunc(shelves, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, shelf := range shelves {
		if room -= shelf.Size(); room < 0 {
			_ = os.Remove(filepath.Join(f.Path, shelf.Name()))
		}
	}
}
