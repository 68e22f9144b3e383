package codegraph

import (
	"sync"
	"sync/atomic"

	"github.com/tracemark/tracemark/trace/internal/cache"
	"github.com/tracemark/tracemark/trace/internal/symbols"
)

// Memory keeps what was worked out from the source files of one folder, for a later version of them. Each part is held
// against the files before it is used, so it never changes an answer. It is safe for concurrent use, and the zero
// value is empty.
//
// Implements: DSN-FOCUS
type Memory struct {
	listing  atomic.Pointer[listing]
	glimpses atomic.Pointer[glimpses]
	leads    atomic.Pointer[foundLeads]
	words    wordIndex

	openUnits sync.Once
	units     *cache.Shelf[symbols.Packed]
}

// unitShelf opens the cache of parsed files when the first is needed. It is nil without a cache.
func (s *Sources) unitShelf() *cache.Shelf[symbols.Packed] {
	m := s.memory
	m.openUnits.Do(func() { m.units = cache.Open[symbols.Packed](s.earlier.Cache, s.earlier.Root) })
	return m.units
}
