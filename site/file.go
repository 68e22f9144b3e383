package site

import (
	"html/template"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// tracedFile is a source file that is a component, or holds tests, or both.
type tracedFile struct {
	// name is its path from its own root, after the name of any sibling that holds it.
	name, path, url string
	// items ends up with the file's own item first, if it is one, and then the tests in line order.
	items []*item
	parts [][]stretch
}

// stretch is an item with some of its lines. Only a very long test has more than one.
type stretch struct {
	*item
	lines []report.Line
	// index counts from 0, and total is how many the item has.
	index, total int
}

func stretchesOf(it *item) []stretch {
	const mostLines = 500
	if isWholeFile(it) || len(it.Excerpt) <= mostLines {
		return []stretch{{it, it.Excerpt, 0, 1}}
	}
	runs := slices.Collect(slices.Chunk(it.Excerpt, mostLines))
	stretches := make([]stretch, len(runs))
	for i, lines := range runs {
		stretches[i] = stretch{it, lines, i, len(runs)}
	}
	return stretches
}

// testReach is how many links and ancestors are listed for each test.
const testReach = 25

func isWholeFile(it *item) bool { return !strings.Contains(it.ID, "::") }

// divide settles which part of the file's page each item is on.
func (f *tracedFile) divide() {
	inLineOrder(f.items)
	at := slices.IndexFunc(f.items, isWholeFile)
	if at > 0 {
		whole := f.items[at]
		f.items = slices.Insert(slices.Delete(f.items, at, at+1), 0, whole)
	}
	f.parts = divide(slices.Concat(each(f.items, stretchesOf)...), func(it stretch) int {
		weight := 500 + 2*len(it.name) + 600*len(it.Findings)
		weight += 300 * (min(len(it.Upstream), testReach) + min(it.Above, testReach))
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

// filePage shows a traced file: its markers in context, its tests, and what they reach.
type filePage struct {
	Name, Path, Kind template.HTML
	Hosted           string
	// Whole is the file as an item of its own, or nil.
	Whole *wholeFile
	Tests []testSection
	Pager pager
}

type wholeFile struct {
	Badges, Excerpt template.HTML
	Links           some[template.HTML]
	Control         *control
	Trace           itemTrace
}

type testSection struct {
	Anchor                string
	Name, Badges, Excerpt template.HTML
	// Links holds what the test cites, and Reaches the ancestors beyond those.
	Links, Reaches some[template.HTML]
	// Split is "" unless the source is cut into stretches.
	Split           string
	Line            string
	Hosted, Builder string
	Control         *control
}

func (b *builder) filePages() []step {
	files := byPath(b.files)
	return append(each(files, func(f *tracedFile) step {
		return func() error {
			return publishParts(b, page{"file", f.url, "", f.name}, len(f.parts), func(n int, others pager) *filePage {
				return b.viewFrom(f.url).filePage(f, f.parts[n], others)
			})
		}
	}), func() error { return b.codeIndex(files) })
}

func (v view) filePage(f *tracedFile, stretches []stretch, others pager) *filePage {
	p := &filePage{Name: escaped(path.Base(f.path)), Path: escaped(f.name), Kind: escaped(f.contents()), Pager: others}
	p.Hosted = v.hosted(f.path, 1)
	for _, s := range stretches {
		it := s.item
		if isWholeFile(it) {
			links := firstOf(it.Upstream, partRows/2, v.cited)
			p.Whole = &wholeFile{badges(it.Row), excerpt(it.Excerpt), links, v.controlOf(it), v.traceOf(it)}
		} else {
			p.Tests = append(p.Tests, v.stretchSection(s))
		}
	}
	return p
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

func (v view) cited(link *trace.Link) template.HTML {
	return escaped(link.Kind) + " " + v.listed(v.byRef[link.Upstream()].Item) + caveat(link)
}

// stretchSection gives a test's links and findings with its first stretch.
func (v view) stretchSection(s stretch) testSection {
	section := testSection{Name: breakable(testName(s.item))}
	if s.index == 0 {
		section = v.testSection(s.item)
	}
	section.Excerpt = excerpt(s.lines)
	if s.total > 1 {
		section.Split = "This test has " + count(len(s.Excerpt), "line") + ", and is shown in " +
			count(s.total, "piece") + ". This is piece " + number(s.index+1) + "."
	}
	return section
}

func (v view) testSection(it *item) testSection {
	isCited := map[trace.Ref]bool{}
	for _, link := range it.Upstream {
		isCited[link.Upstream()] = true
	}
	ancestors := slices.Concat(it.Impact.Upstream, it.Impact.Origins)
	unlisted := it.Above - len(ancestors)
	ancestors = where(ancestors, func(a *trace.Item) bool { return !isCited[a.Ref()] })
	s := testSection{
		Anchor: address.Anchor(testName(it)), Name: breakable(testName(it)), Badges: badges(it.Row),
		Links: firstOf(it.Upstream, testReach, v.cited), Reaches: firstOf(ancestors, testReach, v.listed),
		Line: it.Impact.Line(), Hosted: v.hosted(it.Path, it.Line),
		Control: v.controlOf(it),
	}
	s.Reaches.More += unlisted
	if s.Links.More+s.Reaches.More > 0 {
		s.Builder = v.builderURL(it)
	}
	return s
}

// indexRow is a document or a traced file, with the states of its items.
type indexRow struct{ Link, Detail, Contents, States template.HTML }

func (b *builder) publishIndex(url, title, lead string, rows []indexRow) error {
	parts := divide(rows, func(r indexRow) int { return len(r.Link + r.Detail + r.Contents + r.States) })
	return publishList(b, page{"index", url, url, title}, parts, &listPage[indexRow]{Heading: title, Lead: lead})
}

func (b *builder) codeIndex(files []*tracedFile) error {
	rows := each(files, func(f *tracedFile) indexRow {
		return indexRow{Link: anchor(f.url, escaped(f.name)), Contents: escaped(f.contents()), States: tally(f.items)}
	})
	return b.publishIndex(address.Code, "Code", "The components and tests, in "+count(len(files), "file")+".", rows)
}
