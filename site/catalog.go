package site

import (
	"cmp"
	"html/template"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// item is an entry of the report, and where the site shows it.
type item struct {
	*report.Entry
	// position is its index in the report, and in the scripts' data.
	position int
	url      string
	// name and title are escaped once, since they appear on many pages.
	name, title template.HTML
	// document is nil unless the item is declared in one here, and then inDocument is its place in it.
	document   *document
	inDocument string
	// shownLine is its line in the Markdown of that document.
	shownLine int
	reviews   []report.Review
	changes   []report.JudgedChange
}

// catalog finds the address of anything. It is complete before the first page is made.
type catalog struct {
	items []*item
	byRef map[trace.Ref]*item
	// byWord holds the items by each way of naming one in a text.
	byWord    map[string]*item
	documents map[string]*document
	// files holds the traced files by name, and filesAt by path.
	files, filesAt map[string]*tracedFile
	repositories   map[string]report.Repository
	// requests holds the items that each change request lists.
	requests map[string][]*item
	// wholeRequests goes by a request's ID in the site, and requestsByName by that in a repository, in lower case.
	wholeRequests  map[string]*report.WholeRequest
	requestsByName map[trace.Ref]*report.WholeRequest
}

func newCatalog(r *report.Site) *catalog {
	c := &catalog{
		byRef: make(map[trace.Ref]*item, len(r.Entries)), byWord: map[string]*item{},
		documents: map[string]*document{}, files: map[string]*tracedFile{}, requests: map[string][]*item{},
		filesAt: map[string]*tracedFile{}, repositories: map[string]report.Repository{},
	}
	for _, repository := range r.Repositories {
		c.repositories[repository.Name] = repository
	}
	for _, d := range r.Documents {
		c.documents[d.Path] = &document{Document: d, url: address.Document(c.within(d.Repo, d.Path))}
	}
	c.addRequests(r.WholeRequests)
	taken := map[string]bool{}
	for i, entry := range r.Entries {
		it := &item{Entry: entry, position: i, name: breakable(entry.Name()), title: escaped(entry.Title)}
		c.items, c.byRef[it.Ref()] = append(c.items, it), it
		for _, id := range it.Requests {
			c.requests[id] = append(c.requests[id], it)
		}
		if it.IsCode() {
			c.fileOf(it).items = append(c.fileOf(it).items, it)
			continue
		}
		// Two revisions of one item can both be cited from a source that was not read.
		if it.url = address.Item(it.Repo, it.StableID()); taken[it.url] {
			it.url = address.Item(it.Repo, it.ID+" ")
		}
		taken[it.url] = true
		c.addWords(it)
		if d := c.documents[it.Path]; d != nil && d.Repo == it.Repo && !it.External {
			it.document = d
			it.document.items = append(it.document.items, it)
		}
	}
	for _, d := range c.documents {
		d.divide()
	}
	for _, f := range c.files {
		f.divide()
	}
	c.attachControl(r)
	return c
}

// own returns the path of a repository's file from its own root.
func (c *catalog) own(repo, file string) string {
	return strings.TrimPrefix(file, c.repositories[repo].Prefix)
}

// within names a file so that its address does not depend on where its repository is checked out.
func (c *catalog) within(repo, file string) string { return address.Within(repo, c.own(repo, file)) }

func (c *catalog) fileOf(it *item) *tracedFile {
	name := trace.Ref{Repo: it.Repo, ID: c.own(it.Repo, it.Path)}.String()
	if c.files[name] == nil {
		c.files[name] = &tracedFile{name: name, path: it.Path, url: address.File(c.within(it.Repo, it.Path))}
		c.filesAt[it.Path] = c.files[name]
	}
	return c.files[name]
}

// addWords lets an item of this repository win over a sibling's with the same ID. An ID that only siblings share means none of them.
func (c *catalog) addWords(it *item) {
	words := []string{it.Ref().String(), trace.Ref{Repo: it.Repo, ID: it.StableID()}.String()}
	if !it.Shared {
		words = append(words, it.ID, it.Key)
	}
	for _, word := range words {
		if strings.ContainsFunc(word, unicode.IsLetter) && (c.byWord[word] == nil || it.Repo == "") {
			c.byWord[word] = it
		}
	}
}

// attachControl gives each item its reviews, whether it was the suspect or the cause, and its change.
func (c *catalog) attachControl(r *report.Site) {
	for _, review := range r.Reviews {
		for _, id := range slices.Compact([]string{review.Item, review.Cause}) {
			if it := c.named(id); it != nil {
				it.reviews = append(it.reviews, review)
			}
		}
	}
	for _, change := range r.Changes.Items {
		if change.After != nil && c.of(change.After) != nil {
			it := c.of(change.After)
			it.changes = append(it.changes, change)
		}
	}
}

// named returns the item that a finding, a review or a request names, or nil.
func (c *catalog) named(id string) *item {
	if it := c.byRef[trace.Ref{ID: id}]; it != nil {
		return it
	}
	if repo, rest, _ := strings.Cut(id, ":"); c.byRef[trace.Ref{Repo: repo, ID: rest}] != nil {
		return c.byRef[trace.Ref{Repo: repo, ID: rest}]
	}
	return c.byWord[id]
}

func (c *catalog) of(i *trace.Item) *item { return c.byRef[i.Ref()] }

func inLineOrder(items []*item) {
	slices.SortStableFunc(items, func(a, b *item) int { return cmp.Compare(a.Line, b.Line) })
}

// byPath returns documents or files in the order of their paths, with numbers by value.
func byPath[File any](files map[string]*File) []*File {
	sorted := make([]*File, 0, len(files))
	for _, path := range slices.SortedFunc(maps.Keys(files), trace.CompareIDs) {
		sorted = append(sorted, files[path])
	}
	return sorted
}
