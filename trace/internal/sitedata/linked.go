package sitedata

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/read/convert"
	"github.com/tracemark/tracemark/trace/report"
)

// linkAddress matches the address of an inline link, of a link's definition and of a link in HTML.
var linkAddress = lazy.Regexp(`(?:\]\(|\]:|href=|HREF=)\s*` +
	`(?:<([^<>\n]+)>|"([^"\n]+)"|'([^'\n]+)'|((?:[^\s()<>]|\([^\s()]*\))+))`)

// isPage reports whether a file can be shown as a document.
func isPage(path string) bool { return config.IsMarkdown(path) || convert.Of(path).Exists() }

// linkedPages returns the pages that documents link to, directly or through one another, such as a
// glossary. Only a file that was scanned and holds no item is added, so what is excluded is never published.
func (s shownFiles) linkedPages(documents []report.Document) (pages []report.Document) {
	for _, m := range s.Checkouts() {
		own := slices.DeleteFunc(slices.Clone(documents), func(d report.Document) bool { return d.Repo != m.Name })
		pages = append(pages, s.withLinkedPages(m, own)[len(own):]...)
	}
	return pages
}

func (s shownFiles) withLinkedPages(m *product.Member, documents []report.Document) []report.Document {
	unlisted := map[string]bool{}
	for _, file := range m.Repo.Scanned.Files {
		if isPage(file.Path) {
			unlisted[m.Shown(file.Path)] = true
		}
	}
	for _, item := range s.Graph.Items() {
		if !item.External {
			delete(unlisted, item.Path)
		}
	}
	for i := 0; i < len(documents) && len(unlisted) > 0; i++ {
		from, _ := m.OwnPath(documents[i].Path)
		for _, address := range addressesIn(documents[i].Text) {
			path := linkedPath(from, address)
			if !unlisted[m.Shown(path)] {
				continue
			}
			delete(unlisted, m.Shown(path))
			page, err := s.documentAt(m, path, nil)
			if err == nil && (page.Converted != nil || config.IsMarkdown(path)) {
				documents = append(documents, page)
			}
		}
	}
	return documents
}

func addressesIn(text string) []string {
	var addresses []string
	for line := range strings.Lines(text) {
		if !strings.ContainsAny(line, "]=") {
			continue
		}
		for _, found := range linkAddress().FindAllStringSubmatch(line, -1) {
			addresses = append(addresses, strings.Join(found[1:], ""))
		}
	}
	return addresses
}
