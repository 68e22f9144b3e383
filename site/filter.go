package site

import (
	"html/template"
	"slices"

	"github.com/tracemark/tracemark/trace"
)

// This file gives a matrix's filter its choices and its rows.

// filterRecord is a row as the filter needs it.
type filterRecord struct {
	rowRecord
	// Markup holds the cells as the page has them, so that a row looks the same when it is filtered.
	Markup []template.HTML `json:"markup"`
}

func filterRecordOf(record rowRecord, row matrixRow) filterRecord {
	return filterRecord{record, slices.Concat([]template.HTML{row.Item}, row.Cells, []template.HTML{row.State})}
}

// verdictChoice is a verdict to filter by, and how many rows have it.
type verdictChoice struct {
	Verdict trace.Verdict
	Rows    int
}

// verdictChoices lists the verdicts that some row has, worst first.
func (m *matrix) verdictChoices() []verdictChoice {
	rows := map[trace.Verdict]int{}
	for _, it := range m.items {
		rows[it.Verdict]++
	}
	all := each(trace.Verdicts(), func(v trace.Verdict) verdictChoice { return verdictChoice{v, rows[v]} })
	return where(all, func(choice verdictChoice) bool { return choice.Rows > 0 })
}
