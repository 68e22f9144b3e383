package site

import (
	"html/template"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/parallel"
	"github.com/tracemark/tracemark/trace/report"
)

// item is a row of the report, and where the site shows it.
type item struct {
	*report.Row
	// position is its index in the graph, and in the scripts' data.
	position int
	url      string
	// name, title and badges are set once, since they appear on many pages.
	name, title, badges template.HTML
}

// catalog finds the address of anything. It makes each item, document and traced file
// when that is first asked for, and is safe for concurrent use.
type catalog struct {
	*report.Site
	names
	// made goes by position. An entry is nil until it is asked for.
	made []atomic.Pointer[item]
	// items makes them all.
	items func() []*item
	// declaring holds the documents that declare items, and linked the pages that those lead to, by path.
	declaring map[string]func() *document
	linked    func() map[string]*document
	// files holds the traced files in the order of their first items.
	files []*tracedFile
	// filesNamed holds them by name, and filesAt by path.
	filesNamed, filesAt map[string]*tracedFile
	repositories        map[string]report.Repository
	// reviews and changes go by the position of an item.
	reviews map[int][]report.Review
	changes map[int][]report.JudgedChange
	// listedBy holds the items that each change request lists.
	listedBy func() map[string][]*item
	// wholeRequests goes by a request's ID in the site, and requestsByName by that in a repository, in lower case.
	wholeRequests  map[string]*report.WholeRequest
	requestsByName map[trace.Ref]*report.WholeRequest
	// unread is the first failure to read a file.
	unread atomic.Pointer[error]
}

func newCatalog(r *report.Site) *catalog {
	c := &catalog{
		Site: r, made: make([]atomic.Pointer[item], len(r.Graph.Items())), repositories: map[string]report.Repository{},
	}
	for _, repository := range r.Repositories {
		c.repositories[repository.Name] = repository
	}
	c.items = sync.OnceValue(c.makeItems)
	c.linked = sync.OnceValue(c.readLinkedPages)
	c.listedBy = sync.OnceValue(c.findListed)
	parallel.Do(func() { c.names = namesIn(r.Graph) }, c.findFiles, c.findDocuments)
	c.addRequests(r.WholeRequests)
	c.attachControl()
	return c
}

// fail notes that a file could not be read, unless err is nil. No page that is made after that may be used.
func (c *catalog) fail(err error) {
	if err != nil {
		c.unread.CompareAndSwap(nil, &err)
	}
}

func (c *catalog) failure() error {
	if c.unread.Load() == nil {
		return nil
	}
	return *c.unread.Load()
}

// at returns the item at a position in the graph.
func (c *catalog) at(position int) *item {
	if c.made[position].Load() != nil {
		return c.made[position].Load()
	}
	source := c.Graph.Items()[position]
	if source.IsCode() {
		// Its address depends on the other items of its file, so they are made together.
		c.divided(c.filesNamed[c.fileName(source)])
	} else {
		c.made[position].CompareAndSwap(nil, c.newItem(position))
	}
	return c.made[position].Load()
}

func (c *catalog) newItem(position int) *item {
	row := c.Row(position)
	return &item{
		Row: row, position: position, url: c.urls[position],
		name: breakable(row.Name()), title: escaped(row.Title), badges: badges(row),
	}
}

func (c *catalog) makeItems() []*item {
	const run = 256 // So that two cores seldom wait for the same file.
	items := make([]*item, len(c.made))
	parallel.Each(len(items)/run+1, func(n int) {
		for position := n * run; position < min((n+1)*run, len(items)); position++ {
			items[position] = c.at(position)
		}
	})
	return items
}

// byRef returns nil if there is no such item.
func (c *catalog) byRef(ref trace.Ref) *item {
	position, found := c.Graph.Position(ref)
	if !found {
		return nil
	}
	return c.at(position)
}

func (c *catalog) of(i *trace.Item) *item { return c.byRef(i.Ref()) }

// byWord returns the item that a word in a text names, or nil.
func (c *catalog) byWord(word string) *item {
	position, found := c.words[word]
	if !found {
		return nil
	}
	return c.at(position)
}

// named returns the item that a finding, a review or a request names, or nil.
func (c *catalog) named(id string) *item {
	position, found := c.positionNamed(id)
	if !found {
		return nil
	}
	return c.at(position)
}

func (c *catalog) positionNamed(id string) (position int, found bool) {
	repo, rest, _ := strings.Cut(id, ":")
	for _, ref := range []trace.Ref{{ID: id}, {Repo: repo, ID: rest}} {
		position, found = c.Graph.Position(ref)
		if found {
			return position, true
		}
	}
	position, found = c.words[id]
	return position, found
}

// own returns the path of a repository's file from its own root.
func (c *catalog) own(repo, file string) string {
	return strings.TrimPrefix(file, c.repositories[repo].Prefix)
}

// within names a file so that its address does not depend on where its repository is checked out.
func (c *catalog) within(repo, file string) string { return address.Within(repo, c.own(repo, file)) }

// attachControl gives each item its reviews, whether it was the suspect or the cause, and its changes.
func (c *catalog) attachControl() {
	c.reviews, c.changes = map[int][]report.Review{}, map[int][]report.JudgedChange{}
	for _, review := range c.Reviews {
		for _, id := range slices.Compact([]string{review.Item, review.Cause}) {
			position, found := c.positionNamed(id)
			if found {
				c.reviews[position] = append(c.reviews[position], review)
			}
		}
	}
	for _, change := range c.Changes.Items {
		position, found := c.Graph.Position(change.Item().Ref())
		if found && change.After != nil {
			c.changes[position] = append(c.changes[position], change)
		}
	}
}

func (c *catalog) findListed() map[string][]*item {
	listed := map[string][]*item{}
	for position, source := range c.Graph.Items() {
		for _, id := range c.Listing(source) {
			listed[id] = append(listed[id], c.at(position))
		}
	}
	return listed
}

// byPath returns documents or files in the order of their paths, with numbers by value.
func byPath[File any](files map[string]File) []File {
	sorted := make([]File, 0, len(files))
	for _, path := range slices.SortedFunc(maps.Keys(files), trace.CompareIDs) {
		sorted = append(sorted, files[path])
	}
	return sorted
}
