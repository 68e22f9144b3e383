// Package cache keeps what was worked out from files between runs. It can only save time: whatever goes wrong
// with it is a miss, and is not reported.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"maps"
	"os"
	"path/filepath"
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
// and a nil Shelf holds nothing for Get, Find and Save.
//
// Implements: DSN-CACHE
type Shelf[T any] struct {
	Folder
	file string

	mutex   sync.Mutex
	entries map[string]entry
	// unsaved counts the entries that the file lacks.
	unsaved   int
	isWritten bool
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
	if s.read() != nil {
		clear(s.entries)
	}
	return s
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
	if s == nil {
		return value, false
	}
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
		s.unsaved++
	}
}

// IsWorthStoring reports whether so many values are new that storing all costs less than working those out again.
func IsWorthStoring(fresh, all int) bool {
	const share = 20
	return fresh*share > all
}

// Save writes the values whose names are still in use, and removes the shelves that were used longest ago.
// A server saves after each question, so a shelf is written a second time only if that is worth it.
func (s *Shelf[T]) Save(isInUse func(name string) bool) {
	if s == nil {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.unsaved == 0 || (s.isWritten && !IsWorthStoring(s.unsaved, len(s.entries))) {
		_ = os.Chtimes(s.file, time.Time{}, time.Now()) // It is then only removed sooner.
		return
	}
	s.unsaved = 0
	s.isWritten = true
	maps.DeleteFunc(s.entries, func(name string, _ entry) bool { return !isInUse(name) })
	if s.replaceFile() == nil {
		s.trim(MaxSize)
	}
}
