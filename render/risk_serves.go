package render

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// servedRows gives a row to each item at the top of a chain and to each hazard, and names the items between in one.
func servedRows(served []report.Served) []Row {
	const mostRows, mostNames = 10, 30
	isHeadline := func(s report.Served) bool { return s.Top || soundsLikeHazard(s) }
	headlines := where(served, isHeadline)
	hazards := where(headlines, soundsLikeHazard)
	others, _ := firstOf(where(headlines, func(s report.Served) bool { return !soundsLikeHazard(s) }), mostRows)
	shown := slices.Concat(hazards, others)
	rows := each(shown, servedRow)
	var rest []string
	for _, s := range served {
		if !slices.ContainsFunc(shown, func(other report.Served) bool { return other.ID == s.ID }) {
			rest = append(rest, s.ID)
		}
	}
	if len(rest) > 0 {
		rows = append(rows, plainRow("also "+words.AtMost(mostNames, rest)))
	}
	return rows
}

// soundsLikeHazard only decides what is shown first.
func soundsLikeHazard(s report.Served) bool {
	name := strings.ToLower(s.Type + " " + s.Label)
	isIn := func(word string) bool { return strings.Contains(name, word) }
	return slices.ContainsFunc([]string{"hazard", "harm", "threat"}, isIn)
}

// servedRow has the item's short fields, since one of them may be its severity.
func servedRow(s report.Served) Row {
	const mostFields, longest = 6, 40
	row := Row{Head: nodeLine(s.RiskNode)}
	if s.ThroughCode {
		row.Note = say("through code that uses it")
	}
	var fields []string
	for _, f := range s.Fields {
		if f.Value != "" && f.Value != s.Title && len(f.Value) <= longest {
			fields = append(fields, f.Name+": "+f.Value)
		}
	}
	if len(fields) > 0 {
		row.Details = []Line{say(words.AtMost(mostFields, fields))}
	}
	return row
}
