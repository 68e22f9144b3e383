package site

import (
	"cmp"
	"html/template"
	"path"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/yuin/goldmark/parser"

	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/site/internal/prose"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// document is a file that declares items, or a page that such a file links to.
type document struct {
	report.Document
	url string
	// items is in the order of their lines in the Markdown.
	items []*item
	parts []prose.Part

	outlineOnce sync.Once
	outlined    outline
}

// outline is what other texts need to know of a document. Few need it, so it is made on demand.
type outline struct {
	// partOf holds the part of the page that has each heading's anchor.
	partOf     map[string]int
	references []parser.Reference
	footnotes  prose.Footnotes
}

// documentBytes is the most HTML for one part. The estimate that divides a document aims well below it.
const documentBytes = 850_000

// lineOf returns the line of the Markdown at which one of the document's items stands.
func (d *document) lineOf(it *item) int {
	if d.Converted != nil {
		return d.Converted.Items[it.ID]
	}
	return it.Line
}

// addressOf leads to one of the document's items within it.
func (d *document) addressOf(it *item) string {
	return address.Part(d.url, d.partAt(d.lineOf(it))) + "#" + address.Anchor(it.StableID())
}

// divide settles which part of the document's page each item is on.
func (d *document) divide() {
	slices.SortStableFunc(d.items, func(a, b *item) int { return cmp.Compare(d.lineOf(a), d.lineOf(b)) })
	waiting := d.items
	d.parts = prose.Split(d.Text, partBytes, func(number int, line string) int {
		// Bars become cells, and a word with a hyphen may become a link.
		weight := 20 + 2*len(line) + 20*strings.Count(line, "|") + 40*strings.Count(line, "-")
		for ; len(waiting) > 0 && d.lineOf(waiting[0]) <= number; waiting = waiting[1:] {
			weight += 400 + 4*len(waiting[0].name)
		}
		return weight
	})
}

func (d *document) partAt(line int) int {
	next := sort.Search(len(d.parts), func(i int) bool { return d.parts[i].FirstLine > line })
	return max(next-1, 0)
}

// urlOf leads to the item that holds a place, or else to the part that does.
func (d *document) urlOf(at trace.Place) string {
	line := at.Line
	if d.Converted != nil {
		line = d.Converted.Places[trace.Place{Sheet: at.Sheet, Line: at.Line}]
	}
	next := sort.Search(len(d.items), func(i int) bool { return d.lineOf(d.items[i]) > line })
	if next > 0 && d.items[next-1].Holds(at) {
		return d.addressOf(d.items[next-1])
	}
	return address.Part(d.url, d.partAt(line))
}

func (d *document) outline(markdown *prose.Converter) outline {
	d.outlineOnce.Do(func() {
		d.outlined.partOf = map[string]int{}
		d.outlined.footnotes = prose.FootnotesIn(d.Text)
		for n, part := range slices.Backward(d.parts) {
			headings, references := markdown.Outline(part.Source)
			for _, h := range headings {
				d.outlined.partOf[h.Anchor] = n
			}
			d.outlined.references = append(references, d.outlined.references...)
		}
	})
	return d.outlined
}

// title is the document's opening heading, or else its file's name.
func (d *document) title() string {
	for line := range strings.Lines(d.Text) {
		if title, isTop := strings.CutPrefix(line, "# "); isTop && strings.Trim(title, " #*`\n") != "" {
			return strings.Trim(title, " #*`\n")
		}
		if strings.HasPrefix(line, "##") || strings.HasPrefix(line, "```") {
			break
		}
	}
	return path.Base(d.Path)
}

// documentPage shows a document from top to bottom, with each item's state beside it.
type documentPage struct {
	Path, States template.HTML
	Hosted       string
	// Title is "" if Text has a top heading of its own.
	Title    string
	Contents []tab
	Text     template.HTML
	// Split is "" unless the document has several parts.
	Split string
	Pager pager
}

func (b *builder) documentPages() []step {
	return each(b.documents(), func(d *document) step {
		return stepFor(d.url, func() error {
			l := page{"document", d.url, address.Documents, d.title()}
			return publishParts(b, l, len(d.parts), func(n int, p pager) *documentPage {
				return b.viewFrom(d.url).documentPage(d, n, p)
			})
		})
	})
}

func (v view) documentPage(d *document, n int, others pager) *documentPage {
	part := d.parts[n]
	r := resolver{view: v, repo: d.Repo, file: d.Path}
	text := prose.Text{Source: part.Source, Resolver: r, Whole: true, Limit: documentBytes}
	if len(d.parts) > 1 {
		text.References = d.outline(v.markdown).references
		text.Footnotes = d.outline(v.markdown).footnotes
	}
	for _, it := range d.items {
		if d.partAt(d.lineOf(it)) == n {
			mark := `<span class="state" id="` + template.HTML(address.Anchor(it.StableID())) + `">` +
				anchor(v.href(it.url), escaped(path.Base(it.ID))) + " " + it.badges + "</span>"
			text.Marks = append(text.Marks, prose.Mark{Line: d.lineOf(it) + part.Shift, HTML: mark})
		}
	}
	p := &documentPage{Path: escaped(d.Path), States: tally(d.items), Pager: others}
	p.Hosted = v.hosted(d.Path, part.FirstLine)
	if d.Converted != nil {
		p.Hosted = v.hosted(d.Path, 1)
	}
	if len(d.parts) > 1 {
		p.Split = "This is part " + number(n+1) + " of " + number(len(d.parts)) + " of this document."
	}
	var headings []prose.Heading
	p.Text, headings = v.markdown.HTML(text)
	if !slices.ContainsFunc(headings, func(h prose.Heading) bool { return h.Level == 1 }) {
		p.Title = clip(d.title())
	}
	p.Contents = contentsOf(headings)
	return p
}

// contentsOf lists the second level of headings, if there are enough of them to need it.
func contentsOf(headings []prose.Heading) []tab {
	const fewest, most = 4, 200
	var contents []tab
	for _, h := range headings {
		if h.Level == 2 && strings.TrimSpace(h.Text) != "" {
			contents = append(contents, tab{Text: clip(h.Text), URL: "#" + h.Anchor})
		}
	}
	if len(contents) < fewest || len(contents) > most {
		return nil
	}
	return contents
}

func (b *builder) documentIndex() error {
	documents := b.documents()
	rows := each(documents, func(d *document) indexRow {
		contents := escaped(count(len(d.items), "item"))
		return indexRow{anchor(d.url, escaped(d.title())), escaped(d.Path), contents, tally(d.items)}
	})
	linked := len(where(documents, func(d *document) bool { return len(d.items) == 0 }))
	lead := "Items are declared in " + count(len(documents)-linked, "document") + "."
	if linked > 0 {
		lead += " Their links lead to " + count(linked, "page") + " with no item."
	}
	return b.publishIndex(address.Documents, "Documents", lead, rows)
}
