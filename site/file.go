package site

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// tracedFile is a source file that is a component, or holds tests, or both.
type tracedFile struct {
	// name is its path from its own root, after the name of any sibling that holds it.
	name, path, repo string
	// positions holds those of its items in the graph.
	positions []int

	// once guards the rest.
	once sync.Once
	url  string
	// items has the file's own item first, if it is one, and then the tests in line order.
	items []*item
	parts [][]stretch
}

// stretch is an item with some of its lines. Only a very long test has more than one.
type stretch struct {
	*item
	lines []report.Line
	// index counts from 0, and total is how many the item has. allLines counts the lines of them all.
	index, total, allLines int
}

func stretchesOf(it *item, excerpt []report.Line) []stretch {
	const mostLines = 500
	if isWholeFile(it) || len(excerpt) <= mostLines {
		return []stretch{{it, excerpt, 0, 1, len(excerpt)}}
	}
	runs := slices.Collect(slices.Chunk(excerpt, mostLines))
	stretches := make([]stretch, len(runs))
	for i, lines := range runs {
		stretches[i] = stretch{it, lines, i, len(runs), len(excerpt)}
	}
	return stretches
}

// testReach is how many links and ancestors are listed for each test.
const testReach = 25

func isWholeFile(it *item) bool { return !strings.Contains(it.ID, "::") }

// findFiles reads none of them yet.
func (c *catalog) findFiles() {
	var f *tracedFile
	c.filesNamed = make(map[string]*tracedFile, len(c.made)/4)
	for position, it := range c.Graph.Items() {
		if !it.IsCode() {
			continue
		}
		name := c.fileName(it)
		if f == nil || f.name != name {
			f = c.filesNamed[name]
		}
		if f == nil {
			f = &tracedFile{name: name, path: it.Path, repo: it.Repo}
			c.files, c.filesNamed[name] = append(c.files, f), f
		}
		f.positions = append(f.positions, position)
	}
	c.filesAt = make(map[string]*tracedFile, len(c.files))
	for _, f := range c.files {
		c.filesAt[f.path] = f
	}
}

func (c *catalog) fileName(it *trace.Item) string {
	return trace.Ref{Repo: it.Repo, ID: c.own(it.Repo, it.Path)}.String()
}

func (c *catalog) fileURL(f *tracedFile) string { return address.File(c.within(f.repo, f.path)) }

// divided returns a file once it has been read, and its items have been made.
func (c *catalog) divided(f *tracedFile) *tracedFile {
	f.once.Do(func() {
		f.url, f.items = c.fileURL(f), each(f.positions, c.newItem)
		c.divide(f)
		for _, it := range f.items {
			c.made[it.position].Store(it)
		}
	})
	return f
}

// divide settles which part of the file's page each item is on.
func (c *catalog) divide(f *tracedFile) {
	slices.SortStableFunc(f.items, func(a, b *item) int { return cmp.Compare(a.Line, b.Line) })
	at := slices.IndexFunc(f.items, isWholeFile)
	if at > 0 {
		whole := f.items[at]
		f.items = slices.Insert(slices.Delete(f.items, at, at+1), 0, whole)
	}
	excerpts, err := c.Excerpts(each(f.items, func(it *item) *trace.Item { return it.Item }))
	c.fail(err)
	stretches := make([]stretch, 0, len(f.items))
	for i, it := range f.items {
		stretches = append(stretches, stretchesOf(it, excerpts[i])...)
	}
	f.parts = divide(stretches, func(it stretch) int {
		_, ancestors := c.Graph.Nearest(it.Ref(), 0, testReach)
		weight := 500 + 2*len(it.name) + 600*len(it.Findings)
		weight += 300 * (min(len(it.Upstream), testReach) + len(ancestors))
		for _, line := range it.lines {
			weight += 30 + 2*len(line.Text)
		}
		return weight
	})
	for n, part := range f.parts {
		for _, it := range part {
			if it.index > 0 {
				continue
			}
			it.url = address.Part(f.url, n)
			if !isWholeFile(it.item) {
				it.url += "#" + address.Anchor(testName(it.item))
			}
		}
	}
}

// urlOf leads to the test that holds a line, or else to the file.
func (f *tracedFile) urlOf(line int) string {
	next := sort.Search(len(f.items), func(i int) bool { return f.items[i].FirstLine > line })
	if next > 0 && line <= f.items[next-1].LastLine {
		return f.items[next-1].url
	}
	return f.url
}

func testName(it *item) string {
	_, name, _ := strings.Cut(it.ID, "::")
	return name
}

// contents says what a file holds: "component", or "4 automated tests, unit".
func (f *tracedFile) contents() string {
	var parts []string
	tests := f.items
	if isWholeFile(tests[0]) {
		parts = append(parts, render.Kind(tests[0].Item))
		tests = tests[1:]
	}
	if len(tests) > 0 {
		parts = append(parts, strings.TrimSuffix(count(len(tests), tests[0].Label)+", "+tests[0].Level, ", "))
	}
	return strings.Join(parts, " · ")
}
