package results

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/lapse"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// Evidence is what test reports and Result fields say of a graph.
type Evidence struct {
	// Verdicts covers every item of this repository and its externals, in graph order.
	Verdicts []report.Verdict
	// Findings holds the gaps, sorted and without fingerprints.
	Findings []trace.Finding
	// Skips holds a finding for each skipped test that is linked or manual, in no order.
	Skips []trace.Finding
	// Unmatched holds the cases that match no test or several, sorted.
	Unmatched []report.Case
	Notices   []trace.Notice
}

// Subject is what is judged.
type Subject struct {
	Graph   *trace.Graph
	Reports []*Report
	// Across has the siblings' items judged too. Recorded holds the verdicts that their exports came with.
	Across   bool
	Recorded []report.Verdict
	// Members holds each repository by the name that its items have.
	Members map[string]Member
	// FilesOnly is set where history is left out on purpose. Names are then taken on trust.
	FilesOnly bool
	// AtBest takes each automated test to have passed. What has not passed even then, no report can make pass.
	AtBest bool
	// TypedMemo may be nil. It must have seen only these members' configurations, and this value of Across.
	TypedMemo *trace.Memo[*trace.Item]
}

// Member is one repository, in its own terms.
type Member struct {
	Config *config.Config
	Graph  *trace.Graph
	// History is nil where there is none, or none may be read. No result lapses then.
	History *lapse.History
}

// Judge gives the same evidence for the same reports in any order.
// With no report, no manual test and no typed result, that is the zero Evidence.
//
// Implements: DSN-EVIDENCE
func Judge(subject Subject) Evidence {
	g := subject.Graph
	j := &judgement{
		Subject: subject, graph: g, tests: map[*trace.Item]outcome{}, recorded: map[trace.Ref]report.Verdict{},
	}
	for _, v := range subject.Recorded {
		j.recorded[v.Ref()] = v
	}
	typed := j.findTyped()
	unrun := j.withoutImplemented(typed.unrun)
	if len(subject.Reports)+len(typed.run)+len(unrun) == 0 && !subject.AtBest {
		return Evidence{}
	}
	reports := slices.SortedStableFunc(slices.Values(subject.Reports), func(a, b *Report) int {
		return trace.CompareIDs(a.Path, b.Path)
	})
	measured := j.measure(reports)
	measured.recall(g, subject.Recorded)
	j.addAutomated(measured)
	j.dropStalePasses(reports)
	for _, r := range reports {
		j.findings = append(j.findings, j.staleGaps(r)...)
	}
	j.addTyped(typed.run, typed.logs)
	j.addUnrun(unrun, typed)

	e := Evidence{
		Verdicts: []report.Verdict{}, Findings: finding.Sorted(j.findings), Skips: j.skips,
		Unmatched: measured.unmatched,
	}
	outcomes := spread(g, j.tests)
	j.lowerToPartial(outcomes)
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
	Subject
	graph    *trace.Graph
	recorded map[trace.Ref]report.Verdict
	tests    map[*trace.Item]outcome
	findings []trace.Finding
	skips    []trace.Finding
}

// follows reports whether the links that the item's repository writes are in the graph.
func (j *judgement) follows(item *trace.Item) bool { return j.Across || item.Repo == "" }

func (j *judgement) isTest(item *trace.Item) bool {
	return item.Type == trace.TypeTest && j.follows(item)
}

func (j *judgement) addAutomated(measured *measurement) {
	j.findings = append(j.findings, measured.findings...)
	for _, item := range j.graph.Items() {
		if !j.isTest(item) {
			continue
		}
		r := measured.of(item)
		if j.AtBest {
			r.verdict = trace.Passed
		}
		j.tests[item] = outcome{verdict: r.verdict}
		// With no report, nobody has claimed that the automated tests ran.
		if (j.isLinked(item) || r.verdict == trace.Failed) && len(j.Reports) > 0 {
			j.findings = append(j.findings, runGaps(item, r)...)
			if r.verdict == trace.Skipped {
				j.skips = append(j.skips, skip(item, 0))
			}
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
		if r.Untied {
			all = append(all, trace.Noticef(codes.ReportUntied,
				"%s: not tied to a commit, so it may be of other code; give it a commit property", r.Path))
		}
		if r.otherLines > 0 {
			all = append(all, trace.Notice{Code: codes.UnreadReportLines, Message: fmt.Sprintf(
				"%s: passed over %s of other output among the events of go test", r.Path,
				words.Count(r.otherLines, "line"))})
		}
	}
	return all
}
