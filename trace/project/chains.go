package project

import (
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/chains"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// ChainsQuery asks for the end-to-end matrix.
type ChainsQuery struct {
	// From is the name or the label of the type that the paths start at.
	From string
	// Fields names the fields to show.
	Fields []string
}

// Chains answers the query. It refuses a matrix that exceeds a limit, and never cuts one.
func (p *Project) Chains(query ChainsQuery) (*report.Chains, error) {
	m := p.Matrix()
	from, err := p.typeNamed(m, query.From)
	if err != nil {
		return nil, err
	}
	fields, err := p.fieldsNamed(query.Fields)
	if err != nil {
		return nil, err
	}
	c := p.chains(m, from, fields, limit.ChainRows)
	if c.Refused != "" {
		return nil, fmt.Errorf("the matrix from %s would have %s; start from a type further down, or leave out --from",
			from.Name, c.Refused)
	}
	return c, nil
}

func (p *Project) chains(m *report.Matrix, from report.Type, fields []string, mostRows int) *report.Chains {
	values := func(item *trace.Item) map[string]string { return p.valuesOf(item, fields) }
	subject := chains.Subject{Matrix: m, Values: values, Fields: fields, Verifies: p.verifies, MostRows: mostRows}
	c := chains.Find(subject, from)
	c.Schema = "tracemark.chains/1"
	return c
}

// topChains returns a matrix for each type at the top of a chain, with the fields that its configuration names.
func (p *Project) topChains(m *report.Matrix) []*report.Chains {
	var all []*report.Chains
	for _, rows := range report.Runs(m.Rows, func(row *report.Row) string { return row.Type }) {
		if !p.isTop(rows) {
			continue
		}
		first := rows[0]
		var fields []string
		config := p.product.HomeOf(first.Item).Config
		if config.Type(first.Type) != nil {
			fields = distinctNames(config.FieldNames(config.Type(first.Type)))
		}
		all = append(all, p.chains(m, report.Type{Name: first.Type, Label: first.Label}, fields, limit.SiteChainRows))
	}
	return all
}

// isTop reports whether the rows of one type are origins, or documents that are no tests and cover no other type.
func (p *Project) isTop(rows []*report.Row) bool {
	first := rows[0]
	if first.IsCode() || first.Type == trace.TypeUnknown {
		return false
	}
	if slices.ContainsFunc(rows, func(row *report.Row) bool { return row.Origin }) {
		return true
	}
	for _, row := range rows {
		for link, above := range p.product.Graph.LinksFrom(row.Ref()) {
			if link.Covers(row.Item, above) && above.Type != row.Type && above.Type != trace.TypeUnknown {
				return false
			}
		}
	}
	return !p.product.HomeOf(first.Item).Config.IsTestType(first.Type)
}

// typeNamed also finds a configured type that has no item yet.
func (p *Project) typeNamed(m *report.Matrix, typed string) (report.Type, error) {
	var types []report.Type
	for _, rows := range report.Runs(m.Rows, func(row *report.Row) string { return row.Type }) {
		types = append(types, report.Type{Name: rows[0].Type, Label: rows[0].Label})
	}
	for _, t := range p.own.Config.Types {
		types = append(types, report.Type{Name: t.Name, Label: t.Label})
	}
	var names []string
	for _, t := range types {
		if t.Name == typed {
			return t, nil
		}
		names = append(names, t.Name)
	}
	for _, t := range types {
		if words.Same(t.Name, typed) || words.Same(t.Label, typed) {
			return t, nil
		}
	}
	return report.Type{}, unknownName("type", typed, distinctNames(names))
}

func unknownName(noun, typed string, known []string) error {
	if len(known) == 0 {
		return fmt.Errorf("there is no %s %q, nor any other", noun, typed)
	}
	return fmt.Errorf("there is no %s %q; the nearest is %q", noun, typed, words.Nearest(typed, known, 1)[0])
}
