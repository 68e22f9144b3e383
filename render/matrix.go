package render

import (
	"encoding/csv"
	"fmt"
	"io"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// matrixTable is a matrix as the cells that every format shows.
type matrixTable struct {
	*report.Matrix
	items map[trace.Ref]*trace.Item
}

// matrixCells is one row. Lists have an entry for each link or finding.
type matrixCells struct {
	id, kind, title, place, state, verdict string
	upstream, downstream, code, tests      []string
	findings                               []string
	// values has an entry for each field that was asked for.
	values []string
}

func (t matrixTable) columns() []column {
	columns := []column{
		{"ID", 28}, {"Type", 20}, {"Title", 44}, {"State", 12}, {"Verdict", 14}, {"Upstream", 30},
		{"Downstream", 30}, {"Components", 40}, {"Tests", 64}, {"Findings", 56}, {"Location", 36},
	}
	return append(columns, each(t.Fields, func(name string) column { return column{Printable(name), 22} })...)
}

// column has its width in characters.
type column struct {
	name  string
	width float64
}

func namesOf(columns []column) []string {
	return each(columns, func(c column) string { return c.name })
}

// record follows the table's columns.
func (c *matrixCells) record() []string {
	lines := func(list ...string) string { return strings.Join(printable(list...), "\n") }
	record := append(printable(c.id, c.kind, c.title, c.state, c.verdict),
		lines(c.upstream...), lines(c.downstream...), lines(c.code...), lines(c.tests...),
		lines(c.findings...), lines(c.place))
	return append(record, printable(c.values...)...)
}

func printable(cells ...string) []string { return each(cells, Printable) }

func newMatrixTable(m *report.Matrix) matrixTable {
	t := matrixTable{m, make(map[trace.Ref]*trace.Item, len(m.Rows))}
	for _, row := range m.Rows {
		t.items[row.Ref()] = row.Item
	}
	return t
}

// cells passes the name of each linked item through quote.
func (t matrixTable) cells(row *report.Row, quote func(string) string) *matrixCells {
	c := &matrixCells{id: row.Name(), kind: Kind(row.Item), title: row.Title, state: string(row.State)}
	c.verdict = verdictWords(report.Verdict{Verdict: row.Verdict, Typed: row.Typed})
	c.values = each(t.Fields, func(name string) string { return row.Values[name] })
	if row.Path != "" {
		c.place = row.Place().String()
	}
	for _, link := range row.Upstream {
		c.upstream = append(c.upstream, linked(link, t.items[link.Upstream()], quote))
	}
	for _, link := range row.Downstream {
		from := t.items[link.Downstream()]
		list := &c.downstream
		switch from.Type {
		case trace.TypeComponent:
			list = &c.code
		case trace.TypeTest:
			list = &c.tests
		}
		*list = append(*list, linked(link, from, quote))
	}
	for _, f := range row.Findings {
		c.findings = append(c.findings, KindOf(f)+": "+f.Message)
	}
	return c
}

// linked names the other end of a link, and says so if the link gives no coverage.
func linked(link *trace.Link, other *trace.Item, quote func(string) string) string {
	caveat := CaveatTo(link, other)
	if caveat == "" {
		return quote(other.Name())
	}
	return quote(other.Name()) + " (" + caveat + ")"
}

func unquoted(name string) string { return name }

// fact is something about the run rather than about an item.
type fact struct{ kind, name, value string }

func (t matrixTable) facts() []fact {
	var facts []fact
	if t.Gate != nil {
		facts = append(facts, fact{"gate", string(t.Gate.Outcome), t.Gate.Summary})
	}
	provenance := func(name, value string) { facts = append(facts, fact{"provenance", name, value}) }
	if t.Name != "" {
		provenance("repository", t.Name)
	}
	p := t.Provenance
	if p != nil {
		state := "clean"
		if p.Dirty {
			state = "has uncommitted changes"
		}
		provenance("commit", p.Commit)
		provenance("working tree", state)
		provenance("tracemark", p.Version)
		provenance("configuration", p.ConfigDigest)
		for _, file := range p.Results {
			provenance("test results", file.Path+" "+file.Digest)
		}
	}
	for _, s := range t.Siblings {
		if s.Commit != "" && s.Dirty {
			s.Commit += ", with uncommitted changes"
		}
		if s.Commit != "" {
			provenance("commit of "+s.Name, s.Commit)
		}
	}
	for _, c := range t.Coverage {
		facts = append(facts, fact{"coverage", c.Rule, fmt.Sprintf("%d of %d: %s", c.Met, c.Items, c.Demand)})
	}
	for _, notice := range t.Notices {
		facts = append(facts, fact{"notice", string(notice.Code), notice.Message})
	}
	return facts
}

// findingsInNoRow returns findings such as a file that could not be read.
func (t matrixTable) findingsInNoRow() []trace.Finding {
	inRow := map[string]bool{}
	for _, row := range t.Rows {
		for _, f := range row.Findings {
			inRow[f.Fingerprint] = true
		}
	}
	return where(t.Findings, func(f trace.Finding) bool { return !inRow[f.Fingerprint] })
}

// MatrixCSV writes a row for each item. Then come rows about the run, whose Type is in
// brackets: findings that belong to no item, the gate, provenance, coverage and notices.
func MatrixCSV(w io.Writer, m *report.Matrix) error {
	t := newMatrixTable(m)
	noValues := make([]string, len(m.Fields))
	return writeCSV(w, func(write func([]string)) {
		write(namesOf(t.columns()))
		for _, row := range t.Rows {
			write(t.cells(row, unquoted).record())
		}
		for _, f := range t.findingsInNoRow() {
			c := matrixCells{id: string(f.Code), kind: "(finding)", title: f.Message, state: KindOf(f), values: noValues}
			c.place = fmt.Sprint(f.Place)
			write(c.record())
		}
		for _, f := range t.facts() {
			write((&matrixCells{id: f.name, kind: "(" + f.kind + ")", title: f.value, values: noValues}).record())
		}
	})
}

// writeCSV starts with a byte order mark, without which Excel misreads UTF-8.
func writeCSV(w io.Writer, records func(write func([]string))) error {
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	records(func(record []string) {
		cells := each(record, func(cell string) string { return PrintableBut(inert(cell), "\n\t"+directionMarks) })
		_ = out.Write(cells) // The first error sticks.
	})
	out.Flush()
	return out.Error()
}

// inert puts an apostrophe before text that a spreadsheet would run as a formula.
func inert(cell string) string {
	if strings.IndexAny(strings.TrimSpace(cell), "=+-@＝＋－＠") == 0 {
		return "'" + cell
	}
	return cell
}
