package sitedata

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/snapshot"
	"github.com/tracemark/tracemark/trace/report"
)

// This file gathers what documents say outside their items.

// documentChanges compares that text with each past. Two that give the same redline give one change.
func (c control) documentChanges(m *product.Member, pasts []past) (changes []report.DocumentChange) {
	now := snapshot.Of(m.Repo.Whole())
	for _, then := range pasts {
		paths := snapshot.ChangedFiles(then.Snapshot, now, false)
		for _, change := range baseline.CompareOutsideItems(then.Snapshot, now, paths, then.covers) {
			change.Findings = c.findings.suspectsIn(m, change.Path)
			change.Path = m.Shown(change.Path)
			at := slices.IndexFunc(changes, func(other report.DocumentChange) bool {
				return other.Path == change.Path && slices.Equal(other.Redline, change.Redline)
			})
			if at >= 0 {
				changes[at].Since += ", " + then.name
				continue
			}
			change.Since = then.name
			changes = append(changes, change)
		}
	}
	slices.SortStableFunc(changes, func(a, b report.DocumentChange) int { return strings.Compare(a.Path, b.Path) })
	return changes
}

// suspectsIn returns the findings that make a suspect of a member's document as a whole.
func (index *findingIndex) suspectsIn(m *product.Member, path string) []trace.Finding {
	found := slices.Clone(index.byItem[trace.Ref{Repo: m.Name, ID: ident.Stable(path)}])
	return slices.DeleteFunc(found, func(f trace.Finding) bool { return f.Code != codes.SuspectItem })
}

// OtherTexts returns what each traced document says outside its items, if that is more than headings.
func OtherTexts(p *product.Product) (texts []report.OtherText) {
	for _, m := range p.Checkouts() {
		var covers []string
		for _, freeze := range m.Repo.Control().Freezes {
			covers = append(covers, freeze.Covers...)
		}
		now := snapshot.Of(m.Repo.Whole())
		for _, file := range m.Repo.Scanned.Files {
			if !baseline.IsTracedDocument(now, file.Path, covers) || !now.Rest(file.Path).HasProse {
				continue
			}
			text := now.TextOutsideItems(file.Path)
			texts = append(texts, report.OtherText{Repo: m.Name, Path: m.Shown(file.Path), Text: text})
		}
	}
	return texts
}
