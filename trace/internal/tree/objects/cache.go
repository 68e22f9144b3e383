package objects

import (
	"container/list"

	"github.com/go-git/go-git/v5/plumbing"
)

// cacheSize is that of git's core.deltaBaseCacheLimit.
const cacheSize = 96 << 20

// cacheKey is either the hash of a loose object, or the place of a packed one.
type cacheKey struct {
	hash   plumbing.Hash
	pack   *pack
	offset int64
}

type cached struct {
	key    cacheKey
	object Object
}

// cost counts the bookkeeping too.
func (c cached) cost() int { return len(c.object.Content) + 256 }

// cache keeps the objects that were used last. The zero cache is empty.
type cache struct {
	byKey map[cacheKey]*list.Element
	// byUse holds values of type cached, the latest first.
	byUse list.List
	size  int
}

func (c *cache) get(key cacheKey) (Object, bool) {
	element, found := c.byKey[key]
	if !found {
		return Object{}, false
	}
	c.byUse.MoveToFront(element)
	return element.Value.(cached).object, true
}

func (c *cache) put(key cacheKey, object Object) {
	if c.byKey == nil {
		c.byKey = map[cacheKey]*list.Element{}
	}
	earlier, found := c.byKey[key]
	if found {
		c.size -= c.byUse.Remove(earlier).(cached).cost()
	}
	entry := cached{key, object}
	c.byKey[key] = c.byUse.PushFront(entry)
	c.size += entry.cost()
	for c.size > cacheSize {
		oldest := c.byUse.Remove(c.byUse.Back()).(cached)
		delete(c.byKey, oldest.key)
		c.size -= oldest.cost()
	}
}
