package sitedata

import (
	"cmp"
	"fmt"
	"io/fs"
	"sync/atomic"

	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/parallel"
)

// reader returns the text of a member's file, by its path from the member's root.
type reader func(m *product.Member, path string) (string, error)

func readAgain(m *product.Member, path string) (string, error) {
	text, err := m.Repo.Files.ReadPath(path)
	if err != nil {
		return "", fmt.Errorf("cannot read %s again: %w", m.Shown(path), err)
	}
	return text, nil
}

// Texts holds the files that the last site could show, so that the next reads only those that differ.
// The zero value is empty.
type Texts struct {
	byContent atomic.Pointer[map[tree.Hash]string]
}

// heldText is a file as it was when a site was gathered.
type heldText struct {
	content tree.Hash
	text    string
	err     error
}

// readerFor reads all that a site may show, and returns a reader that no longer needs the disk.
// A nil Texts reads nothing yet.
func (t *Texts) readerFor(p *product.Product) (reader, error) {
	if t == nil {
		return readAgain, nil
	}
	known := *cmp.Or(t.byContent.Load(), &map[tree.Hash]string{})
	held, byContent := map[*product.Member]map[string]*heldText{}, make(map[tree.Hash]string, len(known))
	for _, m := range p.Checkouts() {
		files, err := hold(p, m, known)
		if err != nil {
			return nil, err
		}
		held[m] = files
		for _, file := range files {
			byContent[file.content] = file.text
		}
	}
	t.byContent.Store(&byContent)
	return func(m *product.Member, path string) (string, error) {
		file := held[m][path]
		if file == nil {
			return "", fs.ErrNotExist
		}
		return file.text, file.err
	}, nil
}

// hold returns the files of a member that a page may show, by path. It fails if one with items cannot be read.
func hold(p *product.Product, m *product.Member, known map[tree.Hash]string) (map[string]*heldText, error) {
	scanned, hasItems := m.Repo.Scanned, pathsWithItems(p, m)
	held := make(map[string]*heldText, len(hasItems))
	var unknown []string
	for i, file := range scanned.Files {
		if !hasItems[m.Shown(file.Path)] && !isPage(file.Path) {
			continue
		}
		text, isKnown := known[scanned.Content(i)]
		held[file.Path] = &heldText{content: scanned.Content(i), text: text}
		if !isKnown {
			unknown = append(unknown, file.Path)
		}
	}
	return held, parallel.Try(len(unknown), func(i int) error {
		text, err := readAgain(m, unknown[i])
		// The file may have changed since the scan, so it goes by what it holds now.
		*held[unknown[i]] = heldText{tree.BlobOf(text), text, err}
		if !hasItems[m.Shown(unknown[i])] {
			return nil
		}
		return err
	})
}

// pathsWithItems returns those of a member's files, as the product shows them.
func pathsWithItems(p *product.Product, m *product.Member) map[string]bool {
	paths, last := make(map[string]bool, len(m.Repo.Scanned.Files)), ""
	for _, item := range p.Graph.Items() {
		if item.Path != last && item.Repo == m.Name && !item.External {
			paths[item.Path] = true
			last = item.Path
		}
	}
	return paths
}
