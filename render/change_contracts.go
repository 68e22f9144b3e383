package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// worstFirst orders contracts so that a list that is cut or folded keeps what matters.
func worstFirst(contracts []report.Contract) []report.Contract {
	worse := func(a, b report.Contract) int { return b.Verdict.Compare(a.Verdict) }
	return slices.SortedStableFunc(slices.Values(contracts), worse)
}

func contractRow(c report.Contract) Row {
	status := string(c.Status)
	if c.OldPath != "" {
		status += " from " + c.OldPath
	}
	inText := fmt.Sprintf("%s, %s", c.Format, status)
	if len(c.Findings) == 0 {
		inText += ", with no difference that reaches a consumer"
	}
	row := Row{
		Head:    line("%s", code(c.Path)),
		Status:  line("%s", compatibilityBadge(c.Verdict)),
		Note:    line("%[1]s", plain(inText), plain(string(c.Format)+" · "+status)).inHTML("%[2]s"),
		Details: each(c.Findings, contractFinding),
	}
	for _, step := range c.Validate {
		row.Closing = append(row.Closing, line("to validate: %s", plain(step)).inHTML("<b>To validate:</b> %s"))
	}
	row.Closing = append(row.Closing,
		say("before: "+cmp.Or(c.Before, "none")).only(HTML),
		say("after: "+cmp.Or(c.After, "none")).only(HTML))
	return row
}

// contractFinding names all the users in HTML, and a few of them elsewhere.
func contractFinding(f report.ContractFinding) Line {
	at := f.Path
	if f.Line > 0 {
		at = place(f.Path, f.Line)
	}
	if f.AtBase {
		at += " at the base"
	}
	if len(f.UsedBy) > 0 {
		at += " · used by "
	}
	few := plain(at + words.AtMost(3, f.UsedBy))
	all := plain(at + strings.Join(f.UsedBy, ", "))
	return line("%[1]s: %[2]s · %[3]s", compatibilityBadge(f.Verdict), plain(f.Message), few, all).
		inHTML("%[1]s %[2]s · %[4]s")
}

func compatibilityBadge(verdict report.Compatibility) Span {
	classes := map[report.Compatibility]string{report.Compatible: "good", report.Breaking: "bad"}
	return badge(cmp.Or(classes[verdict], "unsure"), spaced(verdict))
}

// contractTotals counts the contracts by verdict, worst first.
func contractTotals(contracts []report.Contract) string {
	var totals []string
	verdict := func(c report.Contract) string { return spaced(c.Verdict) }
	for _, alike := range report.Runs(worstFirst(contracts), verdict) {
		totals = append(totals, fmt.Sprintf("%d %s", len(alike), verdict(alike[0])))
	}
	return strings.Join(totals, ", ")
}
