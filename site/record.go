package site

import (
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/site/internal/prose"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// uncut is the length that a list in a record may have.
const uncut = math.MaxInt

// recordPage is a release record. Nothing in it is folded or cut.
type recordPage struct {
	*report.Record
	Name    string
	Summary summary
	// Contents leads to the chapters, in order.
	Contents []chapter
	// Counts has a line for each type of item.
	Counts                 []typeCount
	Origin                 *provenancePage
	FindingRows            []findingRow
	ChangeSummary          *changesPage
	ChangeRows             []changeRow
	Unread                 []template.HTML
	Bodies                 []recordRequest
	ReviewRows, WaiverRows []reviewRow
	Tables                 []recordMatrix
	Tests, Components      []codeRow
	Types                  []recordType
	// OffPath holds the document items that no matrix shows.
	OffPath []template.HTML
	// Texts holds what the documents say outside their items.
	Texts []embedded
	// Footer is the style that names the release on each printed page.
	Footer template.CSS
}

// chapter is an entry of the contents, with those below it.
type chapter struct {
	Anchor, Title string
	Parts         []chapter
}

type typeCount struct {
	Heading          string
	Count            int
	States, Verdicts template.HTML
}

type recordRequest struct {
	Anchor string
	requestBody
}

type recordMatrix struct {
	chainsEntry
	Anchor, Type string
	Refused      bool
	Columns      []string
	Rows         [][]template.HTML
}

// recorder is what makes one page of a site.
type recorder struct {
	*embedder
	// fragments holds the place in the record for each address of the site that has one.
	fragments map[string]string
}

// Record writes a release record as one HTML file that needs no other.
func Record(w io.Writer, r *report.Record) error {
	b := &builder{catalog: newCatalog(r.Site), markdown: prose.NewConverter()}
	v := view{builder: b, record: &recorder{fragments: map[string]string{}}}
	v.record.embedder = newEmbedder(r.Originals, func(from *trace.Item, word string) string {
		return resolver{view: v, repo: from.Repo, file: from.Path, self: v.of(from)}.ID(word)
	})
	for _, it := range r.Items {
		v.record.fragments[v.of(it.Item).url] = "#" + entryAnchor(it.Item)
	}
	for _, request := range r.Requests {
		v.record.fragments[address.Request(request.ID)] = "#" + requestAnchor(request.ID)
	}
	whole := v.recordPage(r)
	if b.failure() != nil {
		return b.failure()
	}
	return writeStandalone(w, "record", whole)
}

func entryAnchor(it *trace.Item) string { return address.Anchor(it.Ref().String()) }

func requestAnchor(id string) string { return "request-" + address.Anchor(id) }

func (v view) recordPage(r *report.Record) *recordPage {
	review := func(one report.Review) reviewRow { return reviewRow{one, v.linkID(one.Item), v.linkID(one.Cause)} }
	p := &recordPage{
		Record: r, Name: v.name(), Summary: summarise(r.Gate),
		Origin:        &provenancePage{Header: r.Header, Sources: r.Sources, Checkouts: r.Checkouts},
		FindingRows:   each(violationsFirst(r.Findings), v.findingRow),
		ChangeSummary: v.changesPage(uncut),
		ChangeRows:    each(r.Changes.Items, func(c report.JudgedChange) changeRow { return v.changeRow(c, uncut) }),
		Unread:        each(r.UnreadRequests, omission),
		Bodies: each(r.Requests, func(request *report.WholeRequest) recordRequest {
			return recordRequest{requestAnchor(request.ID), v.requestBody(request, uncut)}
		}),
		ReviewRows: each(r.Reviews, review), WaiverRows: each(r.Waivers, review),
		Tables: each(v.Chains(), v.recordMatrix), OffPath: v.offPath(r), Texts: each(r.OtherTexts, v.otherText),
		Footer: footerStyle(v.name(), r),
	}
	v.addItems(p)
	p.Contents = p.contents()
	return p
}

func (p *recordPage) contents() []chapter {
	matrices := each(p.Tables, func(m recordMatrix) chapter { return chapter{Anchor: m.Anchor, Title: m.Title} })
	types := each(p.Types, func(t recordType) chapter { return chapter{Anchor: t.Anchor, Title: t.Heading} })
	requests := each(p.Requests, func(r *report.WholeRequest) chapter {
		return chapter{Anchor: requestAnchor(r.ID), Title: clip(r.ID + " " + r.Title)}
	})
	return []chapter{
		{Anchor: "outcome", Title: "Outcome"},
		{Anchor: "provenance", Title: "Provenance"},
		{Anchor: "changes", Title: "Changes"},
		{"requests", "Change requests", requests},
		{Anchor: "reviews", Title: "Reviews and waivers"},
		{"matrices", "End-to-end matrices", matrices},
		{Anchor: "results", Title: "Tests and results"},
		{"items", "Items", types},
		{Anchor: "texts", Title: "Other text"},
	}
}

// recordMatrix gives an item's text only where it differs from the row above, and its ID in every row.
func (v view) recordMatrix(c *report.Chains) recordMatrix {
	m := recordMatrix{
		chainsEntry: chainsEntryOf(c), Type: c.From().Type, Refused: c.Refused != "",
		Anchor:  "matrix-" + address.Anchor(c.From().Type),
		Columns: each(c.Columns, func(column report.ChainColumn) string { return words.Capitalised(column.Label) }),
	}
	for i, row := range c.Rows {
		cells := v.chainRow(c, row)
		for n, column := range c.Columns {
			if items := row.Under(column); i > 0 && slices.Equal(items, c.Rows[i-1].Under(column)) {
				cells[n] = ""
				for _, it := range items {
					cells[n] += "<div>" + v.link(v.of(it.Item)) + "</div>"
				}
			}
		}
		if remarks := render.ChainRemarks(row); len(remarks) > cellItems {
			cells[len(cells)-1] += aside("Its entry under Items has them all.")
		}
		m.Rows = append(m.Rows, cells)
	}
	return m
}

// offPath is nil if a matrix was left out, since that may hold any item.
func (v view) offPath(r *report.Record) (items []template.HTML) {
	isOnPath := map[*trace.Item]bool{}
	for _, chains := range v.Chains() {
		if chains.Refused != "" {
			return nil
		}
		for _, it := range chains.Items {
			isOnPath[it.Item] = true
		}
	}
	for _, it := range r.Items {
		if !it.IsCode() && !isOnPath[it.Item] {
			items = append(items, v.link(v.of(it.Item)))
		}
	}
	return items
}

func (v view) otherText(other report.OtherText) embedded {
	text := v.record.embed(&trace.Item{Repo: other.Repo, Path: other.Path, Text: other.Text})
	text.Head = escaped(other.Path)
	return text
}

func footerStyle(name string, r *report.Record) template.CSS {
	parts := slices.Concat([]string{"Release record of " + clip(name)}, r.Tags)
	if origin := r.Provenance; origin != nil && origin.Commit != "" {
		parts = append(parts, fmt.Sprintf("commit %.12s", origin.Commit))
		if origin.Dirty {
			parts = append(parts, "with uncommitted changes")
		}
	}
	// Each character is written as its number, so that none can end the string.
	var text strings.Builder
	for _, character := range strings.Join(parts, ", ") {
		fmt.Fprintf(&text, `\%06x`, character)
	}
	return template.CSS(`@page { @bottom-left { content: "` + text.String() + `"; } }`)
}
