package render

import (
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace/report"
)

// worstFirst orders contracts so that a list that is cut keeps what matters.
func worstFirst(contracts []report.Contract) []report.Contract {
	return slices.SortedStableFunc(slices.Values(contracts), func(a, b report.Contract) int { return b.Verdict.Compare(a.Verdict) })
}

func contractFinding(f report.ContractFinding) string {
	place := f.Path
	if f.Line > 0 {
		place = fmt.Sprintf("%s:%d", f.Path, f.Line)
	}
	if f.AtBase {
		place += " at the base"
	}
	line := fmt.Sprintf("%s: %s · %s", spaced(f.Verdict), f.Message, place)
	if len(f.UsedBy) > 0 {
		line += " · used by " + joined(f.UsedBy, 3)
	}
	return line
}

func contractState(c report.Contract) string {
	state := fmt.Sprintf("%s, %s", c.Format, c.Status)
	if c.OldPath != "" {
		state += " from " + c.OldPath
	}
	if len(c.Findings) == 0 {
		state += ", with no difference that reaches a consumer"
	}
	return state
}

func contractEntry(c report.Contract) entry {
	e := entry{name: c.Path, about: spaced(c.Verdict) + " · " + contractState(c)}
	for _, f := range c.Findings {
		e.details = append(e.details, contractFinding(f))
	}
	for _, step := range c.Validate {
		e.closing = append(e.closing, "to validate: "+step)
	}
	return e
}

// contractTotals counts the contracts by verdict, worst first.
func contractTotals(contracts []report.Contract) (totals []string) {
	for sorted := worstFirst(contracts); len(sorted) > 0; {
		verdict, all := sorted[0].Verdict, len(sorted)
		sorted = slices.DeleteFunc(sorted, func(c report.Contract) bool { return c.Verdict == verdict })
		totals = append(totals, fmt.Sprintf("%d %s", all-len(sorted), spaced(verdict)))
	}
	return totals
}
