package project

import (
	"maps"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/rules"
	"github.com/tracemark/tracemark/trace/report"
)

// Matrix returns each item with its direct links, its findings and its verdict.
func (p *Project) Matrix() *report.Matrix {
	m := p.withRows(p.emptyMatrix(), p.rows())
	if p.product.FilesOnly {
		m.Gate = nil
	}
	return m
}

// emptyMatrix has all that a matrix says about the run.
func (p *Project) emptyMatrix() report.Matrix {
	m := report.Matrix{
		Header: p.product.Header("matrix"), Gate: p.product.Gate(), Findings: p.product.Findings(),
		Coverage: []report.Coverage{}, Rows: []*report.Row{},
		Requests: p.product.Requests().All, Reviews: p.product.Reviews(), Waivers: p.product.Waivers(),
	}
	m.Notices = append(m.Notices, p.product.LostLinks(nil)...)
	return m
}

// withRows adds the coverage and the rows to an empty matrix.
func (p *Project) withRows(m report.Matrix, rows *rows) *report.Matrix {
	for _, member := range p.product.Members {
		for _, c := range rules.Measure(p.product.Subject(member)) {
			m.Coverage = append(m.Coverage, report.Coverage{
				Rule: member.Qualify(c.Rule), Demand: c.Demand, Met: c.Items - len(c.Gaps), Items: c.Items,
				Meeting: inProduct(member, c.Meeting), Failing: inProduct(member, c.Failing),
			})
		}
	}
	ofType := map[string][]*report.Row{}
	for position := range p.product.Graph.Items() {
		row := rows.at(position)
		if row.Repo == "" || p.product.AcrossRepos || len(row.Upstream)+len(row.Downstream) > 0 {
			ofType[row.Type] = append(ofType[row.Type], row)
		}
	}
	for _, name := range slices.SortedFunc(maps.Keys(ofType), p.product.CompareTypes()) {
		m.Rows = append(m.Rows, ofType[name]...)
	}
	return &m
}

// inProduct returns the identities that a member's items have in the product.
func inProduct(member *product.Member, items []*trace.Item) []trace.Ref {
	joined := make([]trace.Ref, len(items))
	for i, item := range items {
		joined[i] = member.Joined.RefOf(item.Ref())
	}
	return joined
}
