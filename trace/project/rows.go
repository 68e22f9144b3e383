package project

import (
	"cmp"
	"iter"
	"slices"
	"sync/atomic"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/report"
)

// rows makes the row of an item when it is first asked for. It is safe for concurrent use.
type rows struct {
	project  *Project
	findings map[*trace.Item][]trace.Finding
	verdicts map[trace.Ref]report.Verdict
	// made goes by position in the graph.
	made []atomic.Pointer[report.Row]
}

func (p *Project) rows() *rows {
	r := &rows{
		project: p, findings: p.findingsByItem(), verdicts: map[trace.Ref]report.Verdict{},
		made: make([]atomic.Pointer[report.Row], len(p.product.Graph.Items())),
	}
	for _, v := range p.product.Evidence.Verdicts {
		r.verdicts[v.Ref()] = v
	}
	return r
}

func (r *rows) at(position int) *report.Row {
	if r.made[position].Load() == nil {
		r.made[position].CompareAndSwap(nil, r.of(r.project.product.Graph.Items()[position]))
	}
	return r.made[position].Load()
}

func (r *rows) of(item *trace.Item) *report.Row {
	g, ref := r.project.product.Graph, item.Ref()
	row := &report.Row{
		Item: item, Upstream: distinct(g.LinksFrom(ref)), Downstream: distinct(g.LinksTo(ref)),
		Findings: append([]trace.Finding{}, r.findings[item]...),
		Verdict:  r.verdicts[ref].Verdict, Typed: r.verdicts[ref].Typed,
	}
	row.State = stateOf(row, r.project.hasCoverage(item))
	row.IsTest = r.project.isTestRow(row)
	return row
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

func (p *Project) findingsByItem() map[*trace.Item][]trace.Finding {
	findings := p.product.Findings()
	index := itemIndex{p.product.Graph, p.itemsBesideViolations(findings)}
	byItem := map[*trace.Item][]trace.Finding{}
	for _, f := range findings {
		for _, item := range index.concerned(f) {
			byItem[item] = append(byItem[item], f)
		}
	}
	return byItem
}

// itemsBesideViolations returns the items of each file or sheet that has a violation, sorted by first line.
func (p *Project) itemsBesideViolations(findings []trace.Finding) map[trace.Place][]*trace.Item {
	inFile := map[trace.Place][]*trace.Item{}
	for _, f := range findings {
		if f.Kind == codes.Violation {
			inFile[trace.Place{Path: f.Path, Sheet: f.Sheet}] = nil
		}
	}
	if len(inFile) == 0 {
		return nil
	}
	for _, item := range p.product.Graph.Items() {
		file := trace.Place{Path: item.Path, Sheet: item.Sheet}
		items, hasViolation := inFile[file]
		if hasViolation && p.product.Follows(item) {
			inFile[file] = append(items, item)
		}
	}
	for _, items := range inFile {
		slices.SortStableFunc(items, func(a, b *trace.Item) int { return cmp.Compare(a.FirstLine, b.FirstLine) })
	}
	return inFile
}

type itemIndex struct {
	*trace.Graph
	inFile map[trace.Place][]*trace.Item
}

// concerned returns the items that a finding names or may mean and, for a violation, the item that it lies in.
func (x itemIndex) concerned(f trace.Finding) []*trace.Item {
	var items []*trace.Item
	add := func(item *trace.Item) {
		if item != nil && !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	add(x.Item(f.Ref()))
	// A sibling's rule may be about an item of an external document, which is not the sibling's own.
	shared := x.Item(trace.Ref{ID: f.ID})
	if len(items) == 0 && shared != nil && shared.Origin {
		add(shared)
	}
	for _, candidate := range f.Candidates {
		for _, ref := range trace.RefsNamed(candidate) {
			add(x.Item(ref))
		}
	}
	if f.Kind == codes.Violation {
		add(x.at(f.Place))
	}
	return items
}

// at returns the innermost item that holds a line, or nil.
func (x itemIndex) at(place trace.Place) *trace.Item {
	items := x.inFile[trace.Place{Path: place.Path, Sheet: place.Sheet}]
	end, _ := slices.BinarySearchFunc(items, place.Line+1, func(item *trace.Item, line int) int {
		return cmp.Compare(item.FirstLine, line)
	})
	for _, item := range slices.Backward(items[:end]) {
		if place.Line <= item.LastLine || item.LastLine == 0 {
			return item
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
