package render

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// checkSections lists the sections of a check, for text and Markdown.
func checkSections(r *report.Check) []Section {
	findings := each(codes.FindingKinds(), func(kind codes.Kind) Section { return findingsSection(r, kind) })
	return slices.Concat([]Section{limitsSection(r.Notices)}, findings, []Section{
		{
			Title: "verdicts", Summary: say(verdictTotals(r.Verdicts)).inMarkdown("%s."),
			Rows: unprovenRows(r.Verdicts), Hidden: r.Verdicts == nil,
		},
		{
			Title: "cases that give no evidence", Rows: each(r.Unmatched, caseRow),
			TextTitle: fmt.Sprintf("cases that give no evidence (%d)", len(r.Unmatched)),
		},
	})
}

// CheckText writes a check for a terminal. Findings known from an earlier revision are only counted.
func CheckText(w io.Writer, r *report.Check, style Style) error {
	p := newTextPage(w, style)
	p.line("check — working tree, %s", Reach(r.Scope))
	p.sections(checkSections(r)...)
	switch {
	case !r.Passed:
		p.banner(red, checkTotals(r))
	case r.Gate.Outcome == report.Fit:
		p.banner(green, checkTotals(r))
	default:
		p.banner(yellow, checkTotals(r))
	}
	return p.flush()
}

// CheckMarkdown writes a check for a job summary or a comment.
func CheckMarkdown(w io.Writer, r *report.Check) error {
	p := newMarkdownPage(w)
	p.line("**The trace check %s.**", outcomeOf(r))
	p.sections(checkSections(r)...)
	p.footer(r.Header, checkTotals(r))
	return p.flush()
}

func findingsSection(r *report.Check, kind codes.Kind) Section {
	count, fails := tally(r, kind)
	causes, single := r.Fold(kind)
	s := Section{
		Title: words.Count(count, string(kind)), TextTitle: fmt.Sprintf("%ss (%d)", kind, count),
		Rows: slices.Concat(each(causes, causeRow), each(single, findingRow)), tint: red,
	}
	if !fails {
		s.TextTitle += ", which do not fail this run"
		s.tint = yellow
	}
	return s
}

func findingRow(f trace.Finding) Row {
	head := line("%[1]s: %[2]s: %[3]s", code(f.String()), plain(f.Code), plain(f.Message), plain(f.Fix))
	return Row{
		Head:    head.inMarkdown("%s %s — %s. Fix: %s."),
		Details: []Line{line("fix: %s", plain(f.Fix)).only(Text)},
	}
}

// causeRow stands for all the findings that share a cause.
func causeRow(c report.SharedCause) Row {
	head := line("%s with one cause: %s: %s", plain(words.Count(c.Count, "finding")), plain(c.Code), plain(c.Cause))
	row := Row{Head: head.inMarkdown("%s with one cause: %s — %s.")}
	for _, at := range c.First {
		row.Details = append(row.Details, line("%s", code(at.String())))
	}
	whose := ""
	if c.Repo != "" {
		whose = " of sibling " + c.Repo
	}
	row.Closing = []Line{
		line("and %s more; %s lists each one", plain(strconv.Itoa(c.Count-len(c.First))), code("--all")),
		line("fix: add under %s in %s%s: %s", code(c.Key), code(".tracemark.yaml"), plain(whose), code(c.Line)),
	}
	return row
}

// unprovenRows lists, in text, the verdicts other than a measured pass.
func unprovenRows(verdicts []report.Verdict) (rows []Row) {
	for _, v := range verdicts {
		if v.Verdict != trace.Passed || v.Typed {
			rows = append(rows, Row{Head: line("%s · %s", code(v.Ref().String()), plain(verdictWords(v))).only(Text)})
		}
	}
	return rows
}

func caseRow(c report.Case) Row {
	matches := "matches no test"
	if len(c.Candidates) > 0 {
		matches = "may be " + strings.Join(c.Candidates, " or ")
	}
	head := line("%s · %s · %s · %s", code(c.Name), plain(c.Verdict), code(c.Report), plain(matches))
	return Row{Head: head.inMarkdown("%s, %s in %s, %s")}
}

// verdictTotals counts the verdicts, worst first.
func verdictTotals(list []report.Verdict) string {
	totals := map[trace.Verdict]int{}
	for _, v := range list {
		totals[v.Verdict]++
	}
	total := func(verdict trace.Verdict) string { return fmt.Sprintf("%d %s", totals[verdict], verdict) }
	return strings.Join(each(trace.Verdicts(), total), ", ")
}

// tally counts the listed findings of one kind, and says whether any of them fails the run.
func tally(r *report.Check, kind codes.Kind) (count int, fails bool) {
	for f := range r.Listed(kind) {
		count++
		fails = fails || r.Fails(f)
	}
	return count, fails
}

func checkTotals(r *report.Check) string {
	totals := fmt.Sprintf("items: %d · links: %d", r.Items, r.Links)
	known := len(r.Findings) - r.Gate.Waived
	for _, kind := range codes.FindingKinds() {
		found, _ := tally(r, kind)
		totals += fmt.Sprintf(" · %ss: %d", kind, found)
		known -= found
	}
	if r.Gate.Waived > 0 {
		totals += fmt.Sprintf(" · waived: %d", r.Gate.Waived)
	}
	if r.NewSince != "" {
		totals += fmt.Sprintf(" · known from %s: %d", r.NewSince, known)
	}
	return totals + " — " + outcomeOf(r)
}

// outcomeOf says "passed" alone only of what is also fit to release.
// A run that asked for that is also told what the answer does not rest on.
func outcomeOf(r *report.Check) string {
	switch {
	case !r.Passed:
		return "FAILED"
	case r.Gate.Outcome == report.Unfit:
		return "passed, but not fit to release"
	case r.Gate.Outcome == report.Unjudged:
		return "passed, but cannot tell whether fit to release"
	case slices.Contains(r.FailOn, codes.Gap):
		return strings.Join(append([]string{"passed"}, r.Gate.Reservations...), "; ")
	}
	return "passed"
}
