package project

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/parallel"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// siteFiles accounts for every path: it was scanned, or there is a reason why not. One that two members have is the later one's.
func (p *Project) siteFiles() []report.File {
	byPath := map[string]report.File{}
	for _, m := range p.scannedMembers() {
		for path, reason := range m.current.skipReasons() {
			byPath[m.shown(path)] = report.File{Path: m.shown(path), Skipped: reason, Repo: m.name}
		}
	}
	return slices.SortedFunc(maps.Values(byPath), func(a, b report.File) int { return strings.Compare(a.Path, b.Path) })
}

// skipReasons gives "" for each path that was scanned.
func (s *snapshot) skipReasons() map[string]string {
	skipped := map[string]string{}
	for _, file := range s.files.Files {
		switch {
		case s.config.Exclude.Match(file.Path):
			skipped[file.Path] = "the configuration excludes it"
		case s.config.IsExport(file.Path):
			skipped[file.Path] = "it is a sibling's export"
		case s.config.Skips(file.Path):
			skipped[file.Path] = "it is configuration or a record of change control, which declares no item"
		default:
			skipped[file.Path] = "it is not text"
		}
	}
	for _, skip := range s.files.Skipped {
		skipped[skip.Path] = "the configuration excludes it, or names it as a sibling"
	}
	for _, unread := range s.scanned.Unread {
		skipped[unread.Path] = unread.Cause
	}
	for _, file := range s.scanned.Files {
		skipped[file.Path] = ""
	}
	return skipped
}

// readBytes goes through a member's tree, which holds no symlink and nothing outside its root.
func (p *Project) readBytes(shown string) ([]byte, error) {
	for _, m := range slices.Backward(p.scannedMembers()) {
		if path, isOwn := m.own(shown); isOwn {
			if file, found := m.current.files.Find(path); found {
				return readWhole(m.current.files, file)
			}
		}
	}
	return nil, fs.ErrNotExist
}

func readWhole(files *tree.Tree, file tree.File) ([]byte, error) {
	content, err := files.Open(file)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	raw, err := io.ReadAll(io.LimitReader(content, int64(limit.File)+1))
	return raw, cmp.Or(err, limit.File.Check(int64(len(raw))))
}

// readItems gives tests and components their excerpts, and returns the documents that declare items.
// An export's items get neither: the paths in it lead to nothing that may be read.
func (p *Project) readItems(entries []*report.Entry) ([]report.Document, error) {
	var documents []report.Document
	for _, m := range p.scannedMembers() {
		own, err := p.readItemsOf(m, entries)
		if err != nil {
			return nil, err
		}
		documents = append(documents, own...)
	}
	slices.SortStableFunc(documents, func(a, b report.Document) int { return strings.Compare(a.Path, b.Path) })
	return documents, nil
}

func (p *Project) readItemsOf(m *member, entries []*report.Entry) ([]report.Document, error) {
	inFile := map[string][]*report.Entry{}
	for _, entry := range entries {
		if entry.Repo == m.name && !entry.External && entry.Path != "" {
			inFile[entry.Path] = append(inFile[entry.Path], entry)
		}
	}
	paths := slices.Sorted(maps.Keys(inFile))
	documents, failures := make([]report.Document, len(paths)), make([]error, len(paths))
	parallel.Each(len(paths), func(i int) {
		path, _ := m.own(paths[i])
		file, _ := m.current.files.Find(path)
		text, err := m.current.files.ReadText(file)
		if err != nil {
			failures[i] = fmt.Errorf("cannot read %s again: %w", paths[i], err)
			return
		}
		text = strings.ToValidUTF8(text, "\uFFFD")
		lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
		for _, entry := range inFile[paths[i]] {
			if entry.IsCode() {
				entry.Excerpt = p.excerpt(entry, lines)
			} else {
				documents[i] = report.Document{Path: paths[i], Text: text, Repo: m.name}
			}
		}
	})
	return slices.DeleteFunc(documents, func(d report.Document) bool { return d.Path == "" }), errors.Join(failures...)
}

// excerpt picks the lines around an item's markers, and the first lines of a test.
func (p *Project) excerpt(entry *report.Entry, lines []string) []report.Line {
	const before, after, ofTest, widest = 2, 3, 12, 200
	isMarker := map[int]bool{}
	show := func(first, last int) {
		first, last = max(first, 1), min(last, len(lines))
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
		show(entry.FirstLine, min(entry.LastLine, entry.Line+ofTest))
	}
	for link := range p.graph.LinksFrom(entry.Ref()) {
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
