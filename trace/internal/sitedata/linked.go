package sitedata

import (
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

// withLinkedPages adds the pages that a member's documents link to, directly or through one another, such as
// a glossary. Only a file that was scanned and holds no item is added, so what is excluded is never published.
func withLinkedPages(m *product.Member, documents []report.Document, entries []*report.Entry) []report.Document {
	unlisted := map[string]bool{}
	for _, file := range m.Repo.Scanned.Files {
		unlisted[m.Shown(file.Path)] = config.IsMarkdown(file.Path) || convert.Of(file.Path).Exists()
	}
	for _, entry := range entries {
		if !entry.External {
			delete(unlisted, entry.Path)
		}
	}
	for i := 0; i < len(documents); i++ {
		from, _ := m.OwnPath(documents[i].Path)
		for _, address := range addressesIn(documents[i].Text) {
			path := linkedPath(from, address)
			if !unlisted[m.Shown(path)] {
				continue
			}
			delete(unlisted, m.Shown(path))
			if page, isRead := linkedPage(m, path); isRead {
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

func linkedPage(m *product.Member, path string) (report.Document, bool) {
	text, err := m.Repo.Files.ReadPath(path)
	document := report.Document{Path: m.Shown(path), Repo: m.Name}
	if page := m.Repo.Scanned.Documents().Shown(path, text); page != nil {
		text = page.Text
		document.Converted = converted(page, nil)
	}
	document.Text = strings.ToValidUTF8(text, "\uFFFD")
	return document, err == nil && (document.Converted != nil || config.IsMarkdown(path))
}
