package results

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// Evidence is what test reports and Result fields say of a graph.
type Evidence struct {
	// Verdicts covers every item of this repository and its externals, in graph order. It is never nil.
	Verdicts []report.Verdict
	// Findings holds the gaps, sorted and without fingerprints.
	Findings []trace.Finding
	// Skips holds a finding for each skipped test that is linked or manual, in no order.
	Skips []trace.Finding
	// Unmatched holds the cases that match no test or several, sorted. It is never nil.
	Unmatched []report.Case
	Notices   []trace.Notice
}

// Judge gives the same evidence for the same reports in any order.
//
// Implements: DSN-EVIDENCE
func Judge(g *trace.Graph, reports []*Report) Evidence {
	return (&judgement{graph: g}).judge(reports, nil)
}

// JudgeAcross also judges the siblings' items. recorded holds the verdicts that their exports came with.
func JudgeAcross(g *trace.Graph, reports []*Report, recorded []report.Verdict) Evidence {
	return (&judgement{graph: g, across: true}).judge(reports, recorded)
}

func (j *judgement) judge(reports []*Report, recorded []report.Verdict) Evidence {
	g := j.graph
	reports = slices.SortedStableFunc(slices.Values(reports), func(a, b *Report) int {
		return trace.CompareIDs(a.Path, b.Path)
	})
	measured := j.measure(reports)
	measured.recall(g, recorded)
	j.tests = map[*trace.Item]outcome{}
	j.addAutomated(measured)
	j.addManual()

	e := Evidence{
		Verdicts: []report.Verdict{}, Findings: finding.Sorted(j.findings), Skips: j.skips,
		Unmatched: measured.unmatched,
	}
	outcomes := spread(g, j.tests)
	for _, item := range g.Items() {
		if o := outcomes[item]; j.follows(item) && item.Type != trace.TypeUnknown {
			e.Verdicts = append(e.Verdicts, report.Verdict{
				ID: item.ID, Repo: item.Repo, Verdict: cmp.Or(o.verdict, trace.Untested), Typed: o.typed,
			})
		}
	}
	slices.SortStableFunc(e.Unmatched, func(a, b report.Case) int {
		return cmp.Or(trace.CompareIDs(a.Report, b.Report), trace.CompareIDs(a.Name, b.Name),
			cmp.Compare(a.Verdict, b.Verdict))
	})
	e.Notices = notices(reports, e.Unmatched)
	return e
}

// judgement gathers the outcome of each test, automated or manual.
type judgement struct {
	graph    *trace.Graph
	tests    map[*trace.Item]outcome
	findings []trace.Finding
	skips    []trace.Finding
	across   bool
}

// follows reports whether the links that the item's repository writes are in the graph.
func (j *judgement) follows(item *trace.Item) bool { return j.across || item.Repo == "" }

func (j *judgement) isTest(item *trace.Item) bool {
	return item.Type == trace.TypeTest && j.follows(item)
}

func (j *judgement) addAutomated(measured *measurement) {
	for _, item := range j.graph.Items() {
		if !j.isTest(item) {
			continue
		}
		r := measured.of(item)
		j.tests[item] = outcome{verdict: r.verdict}
		if j.isLinked(item) {
			j.findings = append(j.findings, runGaps(item, r)...)
			if r.verdict == trace.Skipped {
				j.skips = append(j.skips, skip(item, 0))
			}
		}
	}
}

// addManual reads the Result fields. An item that lacks one, where others of
// its type have one, has not been run unless some test reaches it.
func (j *judgement) addManual() {
	type family struct{ repo, itemType string }
	hasResults := map[family]bool{}
	var lacking []*trace.Item
	for _, item := range j.graph.Items() {
		if !j.follows(item) || item.External || item.IsCode() {
			continue
		}
		v, field := typedResult(item)
		if v != trace.NoVerdict {
			hasResults[family{item.Repo, item.Type}] = true
		}
		switch {
		case item.Withdrawn:
		case v == trace.NoVerdict:
			lacking = append(lacking, item)
		default:
			j.tests[item] = outcome{v, true}
			j.findings = append(j.findings, resultGaps(item, field)...)
			if v == trace.Skipped {
				j.skips = append(j.skips, skip(item, field.Line))
			}
		}
	}
	reached := spread(j.graph, j.tests)
	for _, item := range lacking {
		if !hasResults[family{item.Repo, item.Type}] || reached[item].verdict != trace.NoVerdict {
			continue
		}
		j.tests[item] = outcome{verdict: trace.NotRun}
		if j.isLinked(item) {
			j.findings = append(j.findings, missingResultGaps(item)...)
		}
	}
}

func (j *judgement) isLinked(item *trace.Item) bool {
	for range j.graph.LinksFrom(item.Ref()) {
		return true
	}
	return false
}

func notices(reports []*Report, unmatched []report.Case) []trace.Notice {
	cases, failures := map[string]int{}, map[string]int{}
	for _, c := range unmatched {
		cases[c.Report]++
		if c.Verdict == trace.Failed {
			failures[c.Report]++
		}
	}
	var all []trace.Notice
	for _, r := range reports {
		if n := cases[r.Path]; n > 0 {
			all = append(all, trace.Notice{Code: codes.UnmatchedCases, Message: fmt.Sprintf(
				"%s: %d of %s matched no test or several; %d of those failed", r.Path, n,
				words.Count(len(r.cases), "case"), failures[r.Path])})
		}
		if r.otherLines > 0 {
			all = append(all, trace.Notice{Code: codes.UnreadReportLines, Message: fmt.Sprintf(
				"%s: passed over %s of other output among the events of go test", r.Path,
				words.Count(r.otherLines, "line"))})
		}
	}
	return all
}
