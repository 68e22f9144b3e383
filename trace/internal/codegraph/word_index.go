package codegraph

import (
	"hash/fnv"
	"iter"
	"slices"
	"sync"

	"github.com/tracemark/tracemark/trace/internal/tree"
)

// wordIndex holds the words of the files that were searched, so that a later search need not read them all.
// It is safe for concurrent use.
type wordIndex struct {
	mutex  sync.RWMutex
	byPath map[string]indexedFile
}

type indexedFile struct {
	content tree.Hash
	words   wordSet
}

// wordSet holds the hashes of some words, sorted. Two words may have one hash, so it can only rule a word out.
type wordSet []uint32

func newWordSet(words iter.Seq[string]) wordSet {
	var set wordSet
	hash := fnv.New32a()
	for word := range words {
		hash.Reset()
		hash.Write([]byte(word))
		set = append(set, hash.Sum32())
	}
	slices.Sort(set)
	return slices.Clone(slices.Compact(set))
}

func (s wordSet) mayShareAny(other wordSet) bool {
	if len(s) > len(other) {
		return other.mayShareAny(s)
	}
	return slices.ContainsFunc(s, func(hash uint32) bool {
		_, found := slices.BinarySearch(other, hash)
		return found
	})
}

func (x *wordIndex) find(file string, content tree.Hash) (words wordSet, found bool) {
	x.mutex.RLock()
	defer x.mutex.RUnlock()
	indexed, found := x.byPath[file]
	return indexed.words, found && indexed.content == content
}

func (x *wordIndex) put(file string, indexed indexedFile) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if x.byPath == nil {
		x.byPath = map[string]indexedFile{}
	}
	x.byPath[file] = indexed
}
