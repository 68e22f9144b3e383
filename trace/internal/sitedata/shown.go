package sitedata

import (
	"maps"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// shownFiles gives what a site shows of the files that hold items.
type shownFiles struct {
	*product.Product
	read reader
}

// homeOf returns the checkout that declares an item, or nil, and the item's path in it.
// An export is none: the paths in it lead to nothing that may be read.
func homeOf(p *product.Product, item *trace.Item) (*product.Member, string) {
	m := p.Member(item.Repo)
	if m == nil || m.Repo == nil || item.External || item.Path == "" {
		return nil, ""
	}
	path, _ := m.OwnPath(item.Path)
	return m, path
}

func (s shownFiles) document(items []*trace.Item) (report.Document, error) {
	m, path := homeOf(s.Product, items[0])
	return s.documentAt(m, path, items)
}

func (s shownFiles) documentAt(m *product.Member, path string, items []*trace.Item) (report.Document, error) {
	text, err := s.read(m, path)
	document := report.Document{Path: m.Shown(path), Repo: m.Name}
	page := m.Repo.Scanned.Documents().Shown(path, text)
	if page != nil {
		text = page.Text
		document.Converted = converted(page, items)
	}
	document.Text = words.Valid(text)
	return document, err
}

func (s shownFiles) excerpts(items []*trace.Item) ([][]report.Line, error) {
	excerpts := make([][]report.Line, len(items))
	var lines []string
	for i, item := range items {
		m, path := homeOf(s.Product, item)
		if m == nil || tree.IsPacked(path) {
			continue
		}
		if lines == nil {
			text, err := s.read(m, path)
			if err != nil {
				return excerpts, err
			}
			lines = strings.Split(strings.TrimSuffix(words.Valid(text), "\n"), "\n")
		}
		excerpts[i] = excerpt(s.Graph, item, lines)
	}
	return excerpts, nil
}

// excerpt picks the lines around an item's markers, and all the lines of a test.
func excerpt(g *trace.Graph, item *trace.Item, lines []string) []report.Line {
	const before, after, widest = 2, 3, 400
	isMarker := map[int]bool{}
	show := func(first, last int) {
		first = max(first, 1)
		last = min(last, len(lines))
		for first <= last && strings.TrimSpace(lines[first-1]) == "" {
			first++
		}
		for first <= last && strings.TrimSpace(lines[last-1]) == "" {
			last--
		}
		for number := first; number <= last; number++ {
			if _, shown := isMarker[number]; !shown {
				isMarker[number] = false
			}
		}
	}
	if item.FirstLine > 0 {
		show(item.FirstLine, item.LastLine)
	}
	for link := range g.LinksFrom(item.Ref()) {
		if link.Path != item.Path || link.Line < 1 || link.Line > len(lines) {
			continue
		}
		if item.FirstLine > 0 {
			show(link.Line, link.Line)
		} else {
			show(link.Line-before, link.Line+after)
		}
		isMarker[link.Line] = true
	}
	excerpt := make([]report.Line, 0, len(isMarker))
	for _, number := range slices.Sorted(maps.Keys(isMarker)) {
		// The copy lets go of the rest of the file.
		text := strings.Clone(words.Shorten(lines[number-1], widest))
		excerpt = append(excerpt, report.Line{Number: number, Text: text, Marker: isMarker[number]})
	}
	return excerpt
}
