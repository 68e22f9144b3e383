package sitedata

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/parallel"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// files accounts for every path: it was scanned, or there is a reason why not.
// One that two members have is the later one's.
func files(p *product.Product) []report.File {
	byPath := map[string]report.File{}
	for _, m := range p.Checkouts() {
		for path, reason := range skipReasons(m.Repo) {
			byPath[m.Shown(path)] = report.File{Path: m.Shown(path), Skipped: reason, Repo: m.Name}
		}
	}
	return slices.SortedFunc(maps.Values(byPath), func(a, b report.File) int { return strings.Compare(a.Path, b.Path) })
}

// skipReasons gives "" for each path that was scanned.
func skipReasons(r *repo.Repo) map[string]string {
	skipped := map[string]string{}
	for _, file := range r.Files.Files {
		switch {
		case r.Config.Exclude.Match(file.Path):
			skipped[file.Path] = "the configuration excludes it"
		case r.Config.IsExport(file.Path):
			skipped[file.Path] = "it is a sibling's export"
		case r.Config.Skips(file.Path):
			skipped[file.Path] = "it is configuration or a record of change control, which declares no item"
		default:
			skipped[file.Path] = "it is not text"
		}
	}
	for _, skip := range r.Files.Skipped {
		skipped[skip.Path] = "the configuration excludes it, or names it as a sibling"
	}
	for _, unread := range r.Scanned.Unread {
		skipped[unread.Path] = unread.Cause
	}
	for _, file := range r.Scanned.Files {
		skipped[file.Path] = ""
	}
	return skipped
}

// readBytes goes through a member's tree, which holds no symlink and nothing outside its root.
func readBytes(p *product.Product, shown string) ([]byte, error) {
	for _, m := range slices.Backward(p.Checkouts()) {
		if path, isOwn := m.OwnPath(shown); isOwn {
			if file, found := m.Repo.Files.Find(path); found {
				return m.Repo.Files.ReadBytes(file)
			}
		}
	}
	return nil, fs.ErrNotExist
}

// readItems gives tests and components their excerpts, and returns the documents to show.
// An export's items get neither: the paths in it lead to nothing that may be read.
func readItems(p *product.Product, entries []*report.Entry) ([]report.Document, error) {
	var documents []report.Document
	for _, m := range p.Checkouts() {
		own, err := readItemsOf(p.Graph, m, entries)
		if err != nil {
			return nil, err
		}
		documents = append(documents, withLinkedPages(m, own, entries)...)
	}
	slices.SortStableFunc(documents, func(a, b report.Document) int { return strings.Compare(a.Path, b.Path) })
	return documents, nil
}

func readItemsOf(g *trace.Graph, m *product.Member, entries []*report.Entry) ([]report.Document, error) {
	inFile := map[string][]*report.Entry{}
	for _, entry := range entries {
		if entry.Repo == m.Name && !entry.External && entry.Path != "" {
			inFile[entry.Path] = append(inFile[entry.Path], entry)
		}
	}
	paths := slices.Sorted(maps.Keys(inFile))
	documents := make([]report.Document, len(paths))
	err := parallel.Try(len(paths), func(i int) error {
		path, _ := m.OwnPath(paths[i])
		text, err := m.Repo.Files.ReadPath(path)
		if err != nil {
			return fmt.Errorf("cannot read %s again: %w", paths[i], err)
		}
		page := m.Repo.Scanned.Documents().Shown(path, text)
		text = strings.ToValidUTF8(text, "\uFFFD")
		lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
		for _, entry := range inFile[paths[i]] {
			if !entry.IsCode() {
				documents[i] = report.Document{Path: paths[i], Text: text, Repo: m.Name}
			} else if !tree.IsPacked(path) {
				entry.Excerpt = excerpt(g, entry, lines)
			}
		}
		if page != nil {
			documents[i].Text = strings.ToValidUTF8(page.Text, "\uFFFD")
			documents[i].Converted = converted(page, inFile[paths[i]])
		}
		return nil
	})
	return slices.DeleteFunc(documents, func(d report.Document) bool { return d.Path == "" }), err
}

// excerpt picks the lines around an item's markers, and all the lines of a test.
func excerpt(g *trace.Graph, entry *report.Entry, lines []string) []report.Line {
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
	if entry.FirstLine > 0 {
		show(entry.FirstLine, entry.LastLine)
	}
	for link := range g.LinksFrom(entry.Ref()) {
		if link.Path != entry.Path || link.Line < 1 || link.Line > len(lines) {
			continue
		}
		if entry.FirstLine > 0 {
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
