package sitedata

import (
	"net/url"
	"path"
	"sync"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/read/convert"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// Originals reads nothing until it is asked.
func Originals(p *product.Product) report.Originals {
	return &originals{product: p, pages: map[string]*convert.Page{}}
}

type originals struct {
	product *product.Product
	mutex   sync.Mutex
	// pages holds the documents that were read, by their shown paths.
	pages map[string]*convert.Page
}

// home returns the checkout that declares an item, or nil, and the document's path in it.
func (o *originals) home(item *trace.Item) (*product.Member, string) {
	for _, m := range o.product.Checkouts() {
		if own, isOwn := m.OwnPath(item.Path); isOwn && m.Name == item.Repo && !item.External && !item.IsCode() {
			return m, own
		}
	}
	return nil, ""
}

// page is empty if the document cannot be read.
func (o *originals) page(item *trace.Item) *convert.Page {
	m, own := o.home(item)
	if m == nil {
		return &convert.Page{}
	}
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.pages[item.Path] == nil {
		text, _ := m.Repo.Files.ReadPath(own) // The page then names each figure as not included.
		page := m.Repo.Scanned.Documents().Shown(own, text)
		if page == nil {
			page = &convert.Page{Text: text}
		}
		o.pages[item.Path] = page
	}
	return o.pages[item.Path]
}

func (o *originals) Document(item *trace.Item) string {
	return words.Valid(o.page(item).Text)
}

func (o *originals) Figure(item *trace.Item, address string) (name string, content []byte) {
	if packed := o.page(item).Images[address]; packed != nil {
		return address, packed
	}
	m, own := o.home(item)
	if m == nil {
		return "", nil
	}
	name = linkedPath(own, address)
	content, err := readBytes(o.product, m.Shown(name))
	if err != nil {
		return "", nil
	}
	return name, content
}

// linkedPath returns the path from the root that an address in a file names, or "" if it names none.
func linkedPath(from, address string) string {
	u, err := url.Parse(address)
	switch {
	case err != nil || u.Scheme != "" || u.Host != "" || u.Path == "":
		return ""
	case path.IsAbs(u.Path):
		return path.Clean(u.Path)[1:]
	}
	return path.Join(path.Dir(from), u.Path)
}
