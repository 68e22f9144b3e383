package site

import (
	"bytes"
	"html/template"
	"io"
	"path"
	"strings"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// chainsEntry leads to an end-to-end matrix.
type chainsEntry struct{ Title, URL, Summary string }

func chainsURL(c *report.Chains) string { return address.List("chains", c.From().Type) }

func chainsEntryOf(c *report.Chains) chainsEntry {
	return chainsEntry{render.ChainsTitle(c), chainsURL(c), render.ChainsSummary(c)}
}

// chainsPage is one part of an end-to-end matrix.
type chainsPage struct {
	chainsEntry
	Type    string
	Refused bool
	// Download is the address of its files, less their extension.
	Download string
	Columns  []string
	part[[]template.HTML]
}

func (b *builder) chainsPages() []step {
	return each(b.Chains(), func(c *report.Chains) step {
		url := chainsURL(c)
		stem := strings.TrimSuffix(url, ".html")
		return step{url, []string{stem + ".csv", stem + ".xlsx"}, func() error { return b.publishChains(c) }}
	})
}

func (b *builder) publishChains(c *report.Chains) error {
	p := &chainsPage{chainsEntry: chainsEntryOf(c), Type: c.From().Type, Refused: c.Refused != ""}
	stem := strings.TrimSuffix(p.URL, ".html")
	p.Download = path.Base(stem)
	p.Columns = each(c.Columns, func(column report.ChainColumn) string { return words.Capitalised(column.Label) })
	v := b.viewFrom(p.URL)
	rows := each(c.Rows, func(row report.Chain) []template.HTML { return v.chainRow(c, row) })
	parts := divide(rows, func(cells []template.HTML) (weight int) {
		for _, cell := range cells {
			weight += len(cell) + 10
		}
		return weight
	})
	err := publishList(b, page{"chains", p.URL, address.Matrices, p.Title}, parts, p)
	if err != nil || p.Refused {
		return err
	}
	download := func(extension string, write func(io.Writer, *report.Chains) error) error {
		if !b.wants(stem + extension) {
			return nil
		}
		var content bytes.Buffer
		if err := write(&content, c); err != nil {
			return err
		}
		return b.out.Put(stem+extension, content.Bytes())
	}
	if err := download(".csv", render.ChainsCSV); err != nil {
		return err
	}
	return download(".xlsx", render.ChainsXLSX)
}

// chainRow has a cell for each column, one for the test, and one for the verdict.
func (v view) chainRow(c *report.Chains, row report.Chain) []template.HTML {
	cells := each(c.Columns, func(column report.ChainColumn) (cell template.HTML) {
		for _, it := range row.Under(column) {
			cell += v.chainItem(it, column.Fields)
		}
		return cell
	})
	var test template.HTML
	if row.Test() != nil {
		test = v.chainItem(row.Test(), c.TestFields)
	}
	outcome := verdictBadge(row.Verdict, row.Typed)
	if row.End == report.EndBroken || row.End == report.EndCycle {
		outcome = badge("gap", "broken")
	}
	remarks := firstOf(render.ChainRemarks(row), cellItems, func(remark string) template.HTML {
		return aside(strings.TrimPrefix(remark, "broken: "))
	})
	for _, remark := range remarks.Rows {
		outcome += remark
	}
	if remarks.More > 0 {
		outcome += aside("and " + number(remarks.More) + " more")
	}
	return append(cells, test, outcome)
}

func (v view) chainItem(it *report.ChainItem, fields []string) template.HTML {
	out := "<div>" + v.link(v.of(it.Item))
	if it.Type != trace.TypeComponent {
		out += " " + escaped(strings.ReplaceAll(render.ChainText(it), "`", ""))
	}
	for _, name := range fields {
		if it.Values[name] != "" {
			out += aside(name + ": " + it.Values[name])
		}
	}
	return out + "</div>"
}
