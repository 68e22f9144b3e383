package project

import (
	"cmp"
	"iter"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/rules"
	"github.com/tracemark/tracemark/trace/report"
)

// Matrix returns each item with its direct links, its findings and its verdict.
func (p *Project) Matrix() *report.Matrix {
	m, _ := p.matrix()
	if p.product.FilesOnly {
		m.Gate = nil
	}
	return m
}

// matrix also returns a row for every item, in the order of the graph.
func (p *Project) matrix() (*report.Matrix, []*report.Row) {
	m := &report.Matrix{
		Header: p.product.Header("matrix"), Gate: p.product.Gate(), Findings: p.product.Findings(),
		Coverage: []report.Coverage{}, Rows: []*report.Row{},
		Requests: p.product.Requests().All, Reviews: p.product.Reviews(), Waivers: p.product.Waivers(),
	}
	m.Notices = append(m.Notices, p.product.LostLinks(nil)...)
	for _, member := range p.product.Members {
		for _, c := range rules.Measure(p.product.Subject(member)) {
			m.Coverage = append(m.Coverage, report.Coverage{
				Rule: member.Qualify(c.Rule), Demand: c.Demand, Met: c.Items - len(c.Gaps), Items: c.Items,
				Meeting: inProduct(member, c.Meeting), Failing: inProduct(member, c.Failing),
			})
		}
	}
	rows := p.rowsOf(m.Findings)
	for _, row := range rows {
		if row.Repo == "" || p.product.AcrossRepos || len(row.Upstream)+len(row.Downstream) > 0 {
			m.Rows = append(m.Rows, row)
		}
	}
	byType := p.product.CompareTypes()
	slices.SortStableFunc(m.Rows, func(a, b *report.Row) int { return byType(a.Type, b.Type) })
	return m, rows
}

func (p *Project) rowsOf(findings []trace.Finding) []*report.Row {
	g := p.product.Graph
	rows := make([]*report.Row, len(g.Items()))
	index := rowIndex{make(map[trace.Ref]*report.Row, len(rows)), map[trace.Place][]*report.Row{}}
	for i, item := range g.Items() {
		ref := item.Ref()
		rows[i] = &report.Row{
			Item: item, Upstream: distinct(g.LinksFrom(ref)), Downstream: distinct(g.LinksTo(ref)), Findings: []trace.Finding{},
		}
		index.byRef[ref] = rows[i]
		if p.product.Follows(item) {
			file := trace.Place{Path: item.Path, Sheet: item.Sheet}
			index.byPath[file] = append(index.byPath[file], rows[i])
		}
	}
	for _, inFile := range index.byPath {
		slices.SortStableFunc(inFile, func(a, b *report.Row) int { return cmp.Compare(a.FirstLine, b.FirstLine) })
	}
	for _, f := range findings {
		for _, row := range index.concerned(f) {
			row.Findings = append(row.Findings, f)
		}
	}
	for _, v := range p.product.Evidence.Verdicts {
		if row := index.byRef[v.Ref()]; row != nil {
			row.Verdict, row.Typed = v.Verdict, v.Typed
		}
	}
	for _, row := range rows {
		row.State = stateOf(row, p.hasCoverage(row.Item))
		row.IsTest = p.isTestRow(row)
	}
	return rows
}

// inProduct returns the identities that a member's items have in the product.
func inProduct(member *product.Member, refs []trace.Ref) []trace.Ref {
	joined := make([]trace.Ref, len(refs))
	for i, ref := range refs {
		joined[i] = member.Joined.RefOf(ref)
	}
	return joined
}

// hasCoverage reports whether an item covers another, or is covered by one.
func (p *Project) hasCoverage(item *trace.Item) bool {
	for link, above := range p.product.Graph.LinksFrom(item.Ref()) {
		if link.Covers(item, above) {
			return true
		}
	}
	for link, below := range p.product.Graph.LinksTo(item.Ref()) {
		if link.Covers(below, item) {
			return true
		}
	}
	return false
}

// verifies reports whether a link is that of a test, automated or manual.
func (p *Project) verifies(link *trace.Link, from *trace.Item) bool {
	if from.IsCode() {
		return from.Type == trace.TypeTest
	}
	return !link.Assumption && p.product.HomeOf(from).Config.Verifies(link.Kind, from.Type)
}

func (p *Project) isTestRow(row *report.Row) bool {
	if row.IsCode() {
		return row.Type == trace.TypeTest
	}
	verifies := func(link *trace.Link) bool { return p.verifies(link, row.Item) }
	// With nothing below it, an item can have a verdict only from its own result.
	judgesItself := len(row.Downstream) == 0 && row.Verdict != trace.NoVerdict && row.Verdict != trace.Untested
	return judgesItself || row.HasTypedResult() || slices.ContainsFunc(row.Upstream, verifies)
}

// distinct keeps one of the sorted links for each end and kind: the first that is not outdated, if there is one.
func distinct(links iter.Seq2[*trace.Link, *trace.Item]) []*trace.Link {
	kept := []*trace.Link{}
	var last *trace.Item
	for link, other := range links {
		if other != last || kept[len(kept)-1].Kind != link.Kind {
			kept = append(kept, link)
			last = other
		} else if kept[len(kept)-1].Outdated {
			kept[len(kept)-1] = link
		}
	}
	return kept
}

type rowIndex struct {
	byRef map[trace.Ref]*report.Row
	// byPath holds the rows of each file or sheet, sorted by first line.
	byPath map[trace.Place][]*report.Row
}

// concerned returns the rows that a finding names or may mean and, for a violation, the row that it lies in.
func (x rowIndex) concerned(f trace.Finding) []*report.Row {
	var rows []*report.Row
	add := func(row *report.Row) {
		if row != nil && !slices.Contains(rows, row) {
			rows = append(rows, row)
		}
	}
	add(x.byRef[f.Ref()])
	// A sibling's rule may be about an item of an external document, which is not the sibling's own.
	if shared := x.byRef[trace.Ref{ID: f.ID}]; x.byRef[f.Ref()] == nil && shared != nil && shared.Origin {
		add(shared)
	}
	for _, candidate := range f.Candidates {
		for _, ref := range trace.RefsNamed(candidate) {
			add(x.byRef[ref])
		}
	}
	if f.Kind == codes.Violation {
		add(x.at(f.Place))
	}
	return rows
}

// at returns the innermost row that holds a line, or nil.
func (x rowIndex) at(place trace.Place) *report.Row {
	line := place.Line
	rows := x.byPath[trace.Place{Path: place.Path, Sheet: place.Sheet}]
	end, _ := slices.BinarySearchFunc(rows, line+1, func(row *report.Row, line int) int { return cmp.Compare(row.FirstLine, line) })
	for _, row := range slices.Backward(rows[:end]) {
		if line <= row.LastLine || row.LastLine == 0 {
			return row
		}
	}
	return nil
}

func stateOf(row *report.Row, hasCoverage bool) report.State {
	switch {
	case row.Has(codes.Violation):
		return report.StateViolation
	case row.Has(codes.Suspect):
		return report.StateSuspect
	case row.Has(codes.Gap):
		return report.StateGap
	case len(row.Findings) > 0:
		return report.StateWaived
	case row.Type == trace.TypeUnknown:
		return report.StateUnverified
	case row.Withdrawn:
		return report.StateWithdrawn
	case !hasCoverage:
		return report.StateUnlinked
	}
	return report.StateLinked
}
