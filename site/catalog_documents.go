package site

import (
	"maps"
	"sync"

	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/parallel"
	"github.com/tracemark/tracemark/trace/report"
)

// findDocuments reads none of them yet. A path that two repositories have is the later one's.
func (c *catalog) findDocuments() {
	declared := map[string][]int{}
	for _, checkout := range where(c.Repositories, func(r report.Repository) bool { return r.IsCheckout }) {
		own := map[string][]int{}
		for position, it := range c.Graph.Items() {
			if it.Repo == checkout.Name && !it.IsCode() && !it.External && it.Path != "" {
				own[it.Path] = append(own[it.Path], position)
			}
		}
		maps.Copy(declared, own)
	}
	c.declaring = make(map[string]func() *document, len(declared))
	for file, positions := range declared {
		c.declaring[file] = sync.OnceValue(func() *document {
			items := each(positions, c.at)
			read, err := c.Document(each(items, func(it *item) *trace.Item { return it.Item }))
			c.fail(err)
			return c.newDocument(read, items)
		})
	}
}

func (c *catalog) declaringDocuments() []*document {
	unread := byPath(c.declaring)
	documents := make([]*document, len(unread))
	parallel.Each(len(unread), func(i int) { documents[i] = unread[i]() })
	return documents
}

func (c *catalog) readLinkedPages() map[string]*document {
	pages := map[string]*document{}
	declaring := each(c.declaringDocuments(), func(d *document) report.Document { return d.Document })
	for _, page := range c.LinkedPages(declaring) {
		pages[page.Path] = c.newDocument(page, nil)
	}
	return pages
}

// documents reads them all, and returns them in the order of their paths.
func (c *catalog) documents() []*document {
	all := maps.Clone(c.linked())
	for file, read := range c.declaring {
		all[file] = read()
	}
	return byPath(all)
}

// documentAt returns nil unless the site shows the file as a document.
func (c *catalog) documentAt(file string) *document {
	switch {
	case c.declaring[file] != nil:
		return c.declaring[file]()
	case file == "" || c.filesAt[file] != nil:
		return nil
	}
	return c.linked()[file]
}

// documentOf returns nil unless the item is declared in a document here.
func (c *catalog) documentOf(it *item) *document {
	read := c.declaring[it.Path]
	if read == nil || it.External || read().Repo != it.Repo {
		return nil
	}
	return read()
}

func (c *catalog) newDocument(read report.Document, items []*item) *document {
	d := &document{Document: read, url: address.Document(c.within(read.Repo, read.Path)), items: items}
	d.divide()
	return d
}
