package site

import (
	"cmp"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
)

// contractRows puts the worst first, so that none of those is folded away.
func contractRows(contracts []report.Contract) []diffRow {
	return each(slices.SortedStableFunc(slices.Values(contracts), func(a, b report.Contract) int { return b.Verdict.Compare(a.Verdict) }), contractRow)
}

func contractRow(c report.Contract) diffRow {
	row, state := nameRow(c.Path), string(c.Format)+" · "+string(c.Status)
	if c.OldPath != "" {
		state += " from " + c.OldPath
	}
	row.Badge, row.Details = compatibilityBadge(c.Verdict), slices.Concat(
		[]template.HTML{escaped(state)},
		each(c.Findings, contractFinding),
		each(c.Validate, func(step string) template.HTML { return "<b>To validate:</b> " + escaped(step) }),
		[]template.HTML{escaped("before: " + cmp.Or(c.Before, "none")), escaped("after: " + cmp.Or(c.After, "none"))},
	)
	return row
}

func contractFinding(f report.ContractFinding) template.HTML {
	place := f.Path
	if f.Line > 0 {
		place += ":" + strconv.Itoa(f.Line)
	}
	if f.AtBase {
		place += " at the base"
	}
	if len(f.UsedBy) > 0 {
		place += " · used by " + strings.Join(f.UsedBy, ", ")
	}
	return compatibilityBadge(f.Verdict) + " " + escaped(f.Message) + " · " + escaped(place)
}

func compatibilityBadge(verdict report.Compatibility) template.HTML {
	classes := map[report.Compatibility]string{report.Compatible: "good", report.Breaking: "bad"}
	return badge(cmp.Or(classes[verdict], "unsure"), strings.ReplaceAll(string(verdict), "_", " "))
}
