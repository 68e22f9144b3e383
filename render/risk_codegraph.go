package render

import (
	"fmt"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// codeGraphSection is empty unless CodeGraph was asked something. Why it was not is among the doubts or the limits.
func codeGraphSection(answer *report.CodeGraphAnswer) Section {
	if answer == nil || len(answer.Anchors) == 0 {
		return Section{Hidden: true}
	}
	anchors := strings.Join(answer.Anchors, ", ")
	title := fmt.Sprintf("CodeGraph %s on %s (heuristic, no points)", answer.Version, anchors)
	totals := fmt.Sprintf("dependent files: %d · test files: %s", len(answer.Dependants), listOrNone(answer.Tests))
	rows := append(each(answer.Dependants, dependantRow), Row{Head: say(totals)})
	// The printer escapes the title again, as it does in the released output.
	return Section{Title: escape(title), TextTitle: title, Rows: rows}
}

func dependantRow(d report.CodeGraphDependant) Row {
	about := words.Count(d.Distance, "step")
	if d.Symbol != "" {
		about = d.Symbol + " · " + about
	}
	if !d.Reached {
		about += " · reached only by CodeGraph"
	}
	return Row{Head: line("%s · %s", code(place(d.Path, d.Line)), plain(about))}
}
