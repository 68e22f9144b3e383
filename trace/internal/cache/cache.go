// Package cache keeps what was worked out from files between runs. It can only save time: whatever goes wrong
// with it is a miss, and is not reported.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

// MaxSize bounds all the shelves of one folder together.
const MaxSize = 256 << 20

const extension = ".shelf"

// Folder is where shelves are kept. The zero value keeps none.
type Folder struct {
	Path string
	// Tool tells this build of tracemark from any other.
	Tool string
}

type key [sha256.Size]byte

// entry is a value as it is stored, with the key of its inputs. It is decoded only if it is asked for.
type entry struct {
	Inputs key
	Value  []byte
}

// Shelf holds the values of one repository by their names, in one file. It is safe for concurrent use,
// and a nil Shelf holds nothing for Get and Save.
//
// Implements: DSN-CACHE
type Shelf[T any] struct {
	Folder
	file string

	mutex   sync.Mutex
	entries map[string]entry
	missed  bool
}

// Open returns the shelf that goes by a name, or nil for the zero Folder.
func Open[T any](f Folder, name string) *Shelf[T] {
	if f.Path == "" {
		return nil
	}
	s := &Shelf[T]{Folder: f, file: filepath.Join(f.Path, fmt.Sprintf("%.16x%s", keyOf(name), extension))}
	s.entries = map[string]entry{}
	if info, err := os.Stat(s.file); err != nil || !info.Mode().IsRegular() || info.Size() > MaxSize {
		return s
	}
	content, _ := os.ReadFile(s.file)
	sum, body := content[:min(len(content), sha256.Size)], content[min(len(content), sha256.Size):]
	if !bytes.Equal(sum, s.seal(body)) || gob.NewDecoder(bytes.NewReader(body)).Decode(&s.entries) != nil {
		clear(s.entries)
	}
	return s
}

// seal fits a body only if it is whole, and this build wrote it.
func (s *Shelf[T]) seal(body []byte) []byte {
	sum := keyOf(s.Tool, fmt.Sprintf("%x", sha256.Sum256(body)))
	return sum[:]
}

func keyOf(parts ...string) key {
	digest := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(digest, "%d:", len(part))
		digest.Write([]byte(part))
	}
	return key(digest.Sum(nil))
}

// Get returns the value of a name if it was worked out from the same inputs, or else works it out.
// A failure is not kept.
func (s *Shelf[T]) Get(name string, workOut func() (T, error), inputs ...string) (value T, err error) {
	if s == nil {
		return workOut()
	}
	k := keyOf(inputs...)
	value, isKept := s.lookUp(name, k)
	if isKept {
		return value, nil
	}
	value, err = workOut()
	if err == nil {
		s.put(name, k, value)
	}
	return value, err
}

// Find returns the value of a name if it was worked out from the same inputs.
func (s *Shelf[T]) Find(name string, inputs ...string) (value T, isKept bool) {
	return s.lookUp(name, keyOf(inputs...))
}

// Put replaces the value of a name.
func (s *Shelf[T]) Put(name string, value T, inputs ...string) { s.put(name, keyOf(inputs...), value) }

func (s *Shelf[T]) lookUp(name string, inputs key) (value T, isKept bool) {
	s.mutex.Lock()
	stored := s.entries[name]
	s.mutex.Unlock()
	isKept = stored.Inputs == inputs && gob.NewDecoder(bytes.NewReader(stored.Value)).Decode(&value) == nil
	return value, isKept
}

func (s *Shelf[T]) put(name string, inputs key, value T) {
	var encoded bytes.Buffer
	if gob.NewEncoder(&encoded).Encode(value) == nil {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.entries[name] = entry{inputs, encoded.Bytes()}
		s.missed = true
	}
}

// Save writes the values whose names are still in use, and removes the shelves that were used longest ago.
func (s *Shelf[T]) Save(isInUse func(name string) bool) {
	if s == nil {
		return
	}
	if !s.missed {
		_ = os.Chtimes(s.file, time.Time{}, time.Now()) // It is then only removed sooner.
		return
	}
	s.missed = false
	maps.DeleteFunc(s.entries, func(name string, _ entry) bool { return !isInUse(name) })
	var body bytes.Buffer
	err := gob.NewEncoder(&body).Encode(s.entries)
	if err != nil || body.Len() > MaxSize-sha256.Size || os.MkdirAll(s.Path, 0o700) != nil {
		return
	}
	temporary, err := os.CreateTemp(s.Path, "*"+extension)
	if err != nil {
		return
	}
	// A short write breaks the seal, so it needs no care of its own.
	_, _ = temporary.Write(append(s.seal(body.Bytes()), body.Bytes()...))
	if temporary.Close() != nil || os.Rename(temporary.Name(), s.file) != nil {
		_ = os.Remove(temporary.Name())
	}
	s.trim(MaxSize)
}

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
