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
	report.Sibling
	Source         string
	States, Faults template.HTML
}

// repositoryRows leaves this repository out if it only lists the others.
func (b *builder) repositoryRows(lists *countedLists) []repositoryRow {
	if !b.Header.AcrossRepos {
		return nil
	}
	own := report.Sibling{Name: cmp.Or(b.Header.Name, "this repository")}
	if b.Header.Provenance != nil {
		own.Commit = b.Header.Provenance.Commit
		own.Dirty = b.Header.Provenance.Dirty
	}
	rows := []repositoryRow{b.repositoryRow(lists, "", own, "This working tree")}
	if rows[0].States+rows[0].Faults == "" {
		rows = nil
	}
	for _, s := range b.Header.Siblings {
		rows = append(rows, b.repositoryRow(lists, s.Name, s, words.Capitalised(s.Reading())))
	}
	return rows
}

func (b *builder) repositoryRow(lists *countedLists, repo string, read report.Sibling, source string) repositoryRow {
	items := where(b.items(), func(it *item) bool { return it.Repo == repo && !it.External })
	name := "repo." + read.Name
	row := repositoryRow{Sibling: read, Source: source, States: lists.tally(name, "Items of "+read.Name, items)}
	for _, kind := range codes.FindingKinds() {
		found := where(b.findingsOf(kind), func(f trace.Finding) bool { return f.Repo == repo })
		if len(found) > 0 {
			f := lists.addFindings(name+"."+string(kind)+"s", heading(string(kind))+" of "+read.Name, found)
			row.Faults += anchor(f.URL, escaped(count(len(found), string(kind)))) + "<br>"
		}
	}
	return row
}
