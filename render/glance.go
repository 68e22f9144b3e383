package render

import (
	"fmt"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// GlanceMarkdown returns the text of a hover.
func GlanceMarkdown(g *report.Glance) string {
	const longest = 2000
	var text strings.Builder
	p := newMarkdownPage(&text)
	heading, facts := showAnswer(&report.Show{ID: g.Name(), Item: report.Item{Item: g.Row}})
	p.line("### %s", p.pen.Line(heading))
	p.paragraph("%s · %s", p.pen.Line(facts), p.pen.Line(line("state: %s", plain(g.State))))
	p.sections(Section{verbatim: words.Clip(strings.TrimSpace(g.Text), longest), Untitled: Markdown})
	if g.Impact != nil {
		p.sections(Section{Rows: changeWouldMean(g), Untitled: Markdown})
	}
	_ = p.flush() // A strings.Builder does not fail.
	return text.String()
}

func changeWouldMean(g *report.Glance) []Row {
	frozen := "It is not frozen."
	if len(g.FrozenBy) > 0 {
		frozen = fmt.Sprintf("It is frozen by %s, so a change needs a request.", words.Some(g.FrozenBy))
	}
	rows := []Row{plainRow(frozen)}
	for _, alike := range report.Runs(g.Impact.Downstream, func(r trace.Reached) string { return r.Type }) {
		names := each(alike, func(r trace.Reached) string { return r.Name() })
		rows = append(rows, plainRow(fmt.Sprintf("A change would affect %s: %s", words.Count(len(alike), alike[0].Label), words.Some(names))))
	}
	if len(g.Impact.Downstream) == 0 {
		rows = append(rows, plainRow("No link leads to it, so no effect of a change is observed."))
	}
	if len(g.Impact.Candidate) > 0 {
		rows = append(rows, plainRow("Impacts: "+words.AtMost(20, g.Impact.Candidate)))
	}
	return rows
}
