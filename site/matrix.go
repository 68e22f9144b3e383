package site

import (
	"bytes"
	"html/template"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// matrix is the items of one type against what they are linked to in one direction.
type matrix struct {
	report.Type
	direction
	Totals  matrixTotals
	items   []*item
	columns []report.Type
}

// direction says which links of an item a matrix follows.
type direction struct {
	way      string
	links    func(*item) []*trace.Link
	otherEnd func(*trace.Link) trace.Ref
}

func directions() []direction {
	return []direction{
		{"forward", func(it *item) []*trace.Link { return it.Downstream }, (*trace.Link).Downstream},
		{"backward", func(it *item) []*trace.Link { return it.Upstream }, (*trace.Link).Upstream},
	}
}

func (d direction) IsForward() bool { return d.way == "forward" }

// cellItems is how many items one cell shows.
const cellItems = 30

func (m *matrix) URL() string     { return address.List(m.way, m.Name) }
func (m *matrix) Heading() string { return heading(m.Label) }

// Against names the columns.
func (m *matrix) Against() string {
	return strings.Join(each(m.columns, func(t report.Type) string { return words.Plural(t.Label) }), ", ")
}

// findMatrices returns those that have a link, and for each type the one that it is usually read in.
func (b *builder) findMatrices() []*matrix {
	ofType := map[string][]*item{}
	for _, row := range b.Matrix().Rows {
		ofType[row.Type] = append(ofType[row.Type], b.of(row.Item))
	}
	var all []*matrix
	for _, t := range b.Types() {
		for _, d := range directions() {
			m := &matrix{Type: t, direction: d, items: ofType[t.Name]}
			linked := map[string]bool{}
			for _, it := range m.items {
				m.Totals.add(it, b.isLinked(d, it))
				for _, link := range m.links(it) {
					linked[b.byRef(m.otherEnd(link)).Type] = true
				}
			}
			m.columns = where(b.Types(), func(t report.Type) bool { return linked[t.Name] })
			if len(m.items) > 0 && (len(m.columns) > 0 || m.items[0].IsCode() != d.IsForward()) {
				all = append(all, m)
			}
		}
	}
	return all
}

// isLinked reports whether an item has a link in a direction that is not marked as giving no coverage.
func (b *builder) isLinked(d direction, it *item) bool {
	return slices.ContainsFunc(d.links(it), func(link *trace.Link) bool {
		return render.CaveatTo(link, b.byRef(d.otherEnd(link)).Item) == ""
	})
}

// matrixTotals counts the rows of a matrix. Linked and Unlinked are about its direction alone.
type matrixTotals struct{ Rows, Linked, Unlinked, Gaps int }

func (t *matrixTotals) add(it *item, isLinked bool) {
	t.Rows++
	if isLinked {
		t.Linked++
	} else {
		t.Unlinked++
	}
	if it.Has(codes.Gap) {
		t.Gaps++
	}
}

// matricesPage lists the matrices with their totals, and offers the exports.
type matricesPage struct {
	Forward, Backward []*matrix
	Chains            []chainsEntry
	// Ruled is set if there is any coverage rule. Without one, having no gap says nothing.
	Ruled bool
}

// matrixPage is one part of a matrix. Its script filters the rows of all parts, which it loads from Data.
type matrixPage struct {
	*matrix
	Ruled bool
	// Directions leads to this matrix and to its opposite.
	Directions     []tab
	Columns        []matrixColumn
	Data           string
	VerdictChoices []verdictChoice
	part[matrixRow]
}

// matrixColumn counts the rows, of all parts, that have a link in it which gives coverage.
type matrixColumn struct {
	Heading string
	Filled  int
}

type matrixRow struct {
	Item, State template.HTML
	Cells       []template.HTML
}

func (b *builder) matrixPages() []step {
	return each(b.matrices(), func(m *matrix) step {
		return step{m.URL(), []string{m.dataURL()}, func() error { return b.publishMatrix(m) }}
	})
}

func (b *builder) matrixIndex() error {
	index := matricesPage{
		Forward:  where(b.matrices(), (*matrix).IsForward),
		Backward: where(b.matrices(), func(m *matrix) bool { return !m.IsForward() }),
		Chains:   each(b.Chains(), chainsEntryOf), Ruled: len(b.Matrix().Coverage) > 0,
	}
	return publish(b, page{"matrices", address.Matrices, address.Matrices, "Matrices"}, index)
}

func (m *matrix) dataURL() string {
	return "data/" + m.way + "-" + strings.TrimSuffix(path.Base(m.URL()), ".html") + ".js"
}

func (b *builder) publishMatrix(m *matrix) error {
	v := b.viewFrom(m.URL())
	whole := matrixPage{
		matrix: m, Ruled: len(b.Matrix().Coverage) > 0, Data: m.dataURL(), VerdictChoices: m.verdictChoices(),
	}
	for _, other := range b.matrices() {
		if other.Type == m.Type {
			direction := tab{words.Capitalised(other.way), v.href(other.URL()), other == m}
			whole.Directions = append(whole.Directions, direction)
		}
	}
	whole.Columns = each(m.columns, func(t report.Type) matrixColumn { return matrixColumn{Heading: heading(t.Label)} })
	records := each(m.items, func(it *item) rowRecord { return b.rowRecord(m, it) })
	for _, record := range records {
		for i, cell := range record.Cells {
			if slices.ContainsFunc(cell, func(entry linkRecord) bool { return entry.Caveat == "" }) {
				whole.Columns[i].Filled++
			}
		}
	}
	rows := each(records, v.matrixRow)
	parts := divide(rows, func(r matrixRow) int {
		weight := len(r.Item) + len(r.State)
		for _, cell := range r.Cells {
			weight += len(cell) + 40
		}
		return weight
	})
	l := page{"matrix", m.URL(), address.Matrices, m.Heading() + ", " + m.way}
	err := publishList(b, l, parts, &whole)
	if err != nil || !b.wants(whole.Data) {
		return err
	}
	return b.provide(whole.Data, func(out *markup) {
		writeRecords(out, len(rows), func(i int) filterRecord { return filterRecordOf(records[i], rows[i]) })
	})
}

// rowRecord is a row of a matrix, for the page and for its script. Items are given by position.
type rowRecord struct {
	Item int `json:"item"`
	// Gaps names the rules that the item does not meet, and the codes of its other gaps.
	Gaps  []string       `json:"gaps,omitempty"`
	Cells [][]linkRecord `json:"cells"`
}

type linkRecord struct {
	Item   int    `json:"item"`
	Caveat string `json:"caveat,omitempty"`
	// Judged is set if the item's verdict is shown beside it: it is a test, or a failed test reaches it.
	Judged bool `json:"-"`
}

func (b *builder) rowRecord(m *matrix, it *item) rowRecord {
	record := rowRecord{Item: it.position, Cells: slices.Repeat([][]linkRecord{{}}, len(m.columns))}
	for _, link := range m.links(it) {
		other := b.byRef(m.otherEnd(link))
		entry := linkRecord{other.position, render.CaveatTo(link, other.Item), other.IsTest || other.Verdict == trace.Failed}
		column := slices.IndexFunc(m.columns, func(t report.Type) bool { return t.Name == other.Type })
		record.Cells[column] = append(record.Cells[column], entry)
	}
	for _, cell := range record.Cells {
		failuresFirst(cell, func(entry linkRecord) trace.Verdict { return b.at(entry.Item).Verdict })
	}
	for _, f := range it.Findings {
		switch {
		case f.Kind != codes.Gap || f.Waiver != nil:
		case f.Rule != "":
			record.Gaps = append(record.Gaps, "fails rule "+f.Rule)
		default:
			record.Gaps = append(record.Gaps, string(f.Code))
		}
	}
	return record
}

func (v view) matrixRow(record rowRecord) matrixRow {
	it := v.at(record.Item)
	state := it.badges + aside(strings.Join(record.Gaps, ", "))
	return matrixRow{v.titled(it), state, each(record.Cells, func(cell []linkRecord) template.HTML {
		m := v.buffers.take()
		defer v.buffers.Put(m)
		for i, entry := range cell {
			if i > 0 {
				m.add("<br>")
			}
			if i == cellItems {
				m.add(anchor(v.href(it.url), escaped("and "+number(len(cell)-i)+" more")))
				break
			}
			other := v.at(entry.Item)
			m.add(v.link(other))
			if entry.Judged {
				m.add(verdictBadge(other.Verdict, other.Typed))
			}
			m.add(aside(entry.Caveat))
		}
		return template.HTML(m.buffer.String())
	})}
}

func (b *builder) downloads() []step {
	download := func(name string, write func(io.Writer, *report.Matrix) error) step {
		return stepFor(name, func() error {
			var content bytes.Buffer
			if err := write(&content, b.Matrix()); err != nil {
				return err
			}
			return b.out.Put(name, content.Bytes())
		})
	}
	return []step{download("matrix.xlsx", render.MatrixXLSX), download("matrix.csv", render.MatrixCSV)}
}
