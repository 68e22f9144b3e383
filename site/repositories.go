package site

import (
	"cmp"
	"html/template"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// repositoryRow is one repository of a product: what it was read from, and how its items stand.
type repositoryRow struct {
	Name, Reading string
	// Commit is "" without provenance.
	Commit         string
	Dirty          bool
	Problems       []report.Problem
	States, Faults template.HTML
}

// repositoryRows leaves this repository out if it only lists the others.
func (b *builder) repositoryRows() []repositoryRow {
	if !b.Matrix.AcrossRepos {
		return nil
	}
	own := repositoryRow{Name: cmp.Or(b.Matrix.Name, "this repository"), Reading: "This working tree"}
	if made := b.Matrix.Provenance; made != nil {
		own.Commit, own.Dirty = made.Commit, made.Dirty
	}
	var rows []repositoryRow
	own = b.counted("", own)
	if own.States != "" || own.Faults != "" {
		rows = append(rows, own)
	}
	for _, s := range b.Matrix.Siblings {
		row := repositoryRow{Name: s.Name, Commit: s.Commit, Dirty: s.Dirty, Problems: s.Problems}
		row.Reading = words.Capitalised(s.Reading())
		rows = append(rows, b.counted(s.Name, row))
	}
	return rows
}

func (b *builder) counted(repo string, row repositoryRow) repositoryRow {
	const shortHash = 12
	items := where(b.items, func(it *item) bool { return it.Repo == repo && !it.External })
	row.States = tally(items)
	row.Commit = row.Commit[:min(len(row.Commit), shortHash)]
	for _, kind := range codes.FindingKinds() {
		found := where(b.findingsOf(kind), func(f trace.Finding) bool { return f.Repo == repo })
		if len(found) > 0 {
			row.Faults += anchor(kindURL(kind), escaped(count(len(found), string(kind)))) + "<br>"
		}
	}
	return row
}
