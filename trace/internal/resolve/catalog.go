package resolve

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/ident"
)

// Catalog finds the items of one repository or external document by the ways in which they are cited.
type Catalog struct {
	all, documents []*trace.Item
	byID, byKey    map[string]*trace.Item
	// byBareID holds the items whose IDs are unique only within a folder.
	byBareID map[string][]*trace.Item
	folderOf map[*trace.Item]string
	// series and identifiers are built when the first range or test name needs them.
	series      func() map[string][]*trace.Item
	identifiers func() *identifierIndex
	// short holds the document items by their IDs less the first word. It too is built on first use.
	short func() map[string][]*trace.Item
	// byDoorstopKey and byFile are built when the first relation of another format needs them.
	byDoorstopKey, byFile func() map[string][]*trace.Item
}

func newCatalog(size int) *Catalog {
	c := &Catalog{
		byID: make(map[string]*trace.Item, size), byKey: map[string]*trace.Item{},
		byBareID: map[string][]*trace.Item{}, folderOf: map[*trace.Item]string{},
	}
	c.series = sync.OnceValue(c.indexSeries)
	c.identifiers = sync.OnceValue(c.indexIdentifiers)
	c.short = sync.OnceValue(c.indexShort)
	c.byDoorstopKey = sync.OnceValue(c.indexDoorstopKeys)
	c.byFile = sync.OnceValue(c.indexCode)
	return c
}

// with returns a catalog in which some items take the place of those with their IDs, folders and keys.
func (c *Catalog) with(items []*trace.Item) *Catalog {
	next := newCatalog(0)
	next.identifiers = c.identifiers // It holds IDs alone.
	next.byID = maps.Clone(c.byID)
	successors := make(map[*trace.Item]*trace.Item, len(items))
	for _, item := range items {
		successors[c.byID[item.ID]] = item
		next.byID[item.ID] = item
	}
	current := func(item *trace.Item) *trace.Item { return cmp.Or(successors[item], item) }
	allCurrent := func(old []*trace.Item) []*trace.Item {
		list := make([]*trace.Item, len(old))
		for i, item := range old {
			list[i] = current(item)
		}
		return list
	}
	next.all = allCurrent(c.all)
	next.documents = allCurrent(c.documents)
	for key, item := range c.byKey {
		next.byKey[key] = current(item)
	}
	for id, namesakes := range c.byBareID {
		next.byBareID[id] = allCurrent(namesakes)
	}
	for item, folder := range c.folderOf {
		next.folderOf[current(item)] = folder
	}
	return next
}

func (c *Catalog) indexShort() map[string][]*trace.Item {
	short := map[string][]*trace.Item{}
	for _, item := range c.documents {
		rest := ident.SkipSigns(strings.TrimLeftFunc(c.bareID(item), ident.IsWordRune))
		short[rest] = append(short[rest], item)
	}
	return short
}

// Documents returns the document items. A nil Catalog has none.
func (c *Catalog) Documents() []*trace.Item {
	if c == nil {
		return nil
	}
	return c.documents
}

func (c *Catalog) add(item *trace.Item, folder string) {
	c.all = append(c.all, item)
	c.byID[item.ID] = item
	if item.IsCode() {
		return
	}
	c.documents = append(c.documents, item)
	if item.Key != "" {
		c.byKey[item.Key] = item
	}
	if folder != "" {
		c.folderOf[item] = folder
		c.byBareID[c.bareID(item)] = append(c.byBareID[c.bareID(item)], item)
	}
}

func (c *Catalog) bareID(item *trace.Item) string {
	if folder := c.folderOf[item]; folder != "" {
		return item.ID[len(folder)+1:]
	}
	return item.ID
}

// find returns the items that an ID without a folder may mean, in any revision.
func (c *Catalog) find(id string) []*trace.Item {
	if item := c.byID[id]; item != nil {
		return []*trace.Item{item}
	}
	if item := c.byKey[ident.Stable(id)]; item != nil {
		return []*trace.Item{item}
	}
	return c.byBareID[id]
}

// seriesOf names the IDs that can share a range: "REQ-" for REQ-7, and "checkout/#" for the criterion checkout/2.3.
func (c *Catalog) seriesOf(item *trace.Item) string {
	bare := c.bareID(item)
	stem, _, _ := ident.Numbered(bare)
	if !strings.ContainsFunc(bare, unicode.IsLetter) && !strings.Contains(bare, "-") {
		stem = strings.Repeat("#", strings.Count(bare, "."))
	}
	return c.folderOf[item] + "/" + stem
}

func (c *Catalog) indexSeries() map[string][]*trace.Item {
	series := map[string][]*trace.Item{}
	for _, item := range c.documents {
		series[c.seriesOf(item)] = append(series[c.seriesOf(item)], item)
	}
	for _, items := range series {
		slices.SortFunc(items, compareByID)
	}
	return series
}

func compareByID(a, b *trace.Item) int { return trace.CompareIDs(a.ID, b.ID) }

// between returns the declared items from first to last, or nil if they make no range.
func (c *Catalog) between(first, last *trace.Item) []*trace.Item {
	if c.seriesOf(first) != c.seriesOf(last) || compareByID(first, last) > 0 {
		return nil
	}
	items := c.series()[c.seriesOf(first)]
	from, _ := slices.BinarySearchFunc(items, first, compareByID)
	to, found := slices.BinarySearchFunc(items, last, compareByID)
	if !found {
		return nil
	}
	return items[from : to+1]
}
