package results

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
)

// Staleness says why a report is not of a repository's code as it is now, and what to do about that.
type Staleness struct{ Cause, Fix string }

// dropStalePasses makes not-run each test that passed in stale reports alone.
func (j *judgement) dropStalePasses(reports []*Report) {
	var repos []string
	for _, r := range reports {
		repos = slices.AppendSeq(repos, maps.Keys(r.Stale))
	}
	for _, repo := range slices.Compact(slices.Sorted(slices.Values(repos))) {
		isStale := func(r *Report) bool { _, stale := r.Stale[repo]; return stale }
		fresh := j.measure(slices.DeleteFunc(slices.Clone(reports), isStale))
		fresh.recall(j.graph, j.Recorded)
		for test, o := range j.tests {
			if test.Repo == repo && o.verdict == trace.Passed && fresh.of(test).verdict != trace.Passed {
				j.tests[test] = outcome{verdict: trace.NotRun}
			}
		}
	}
}

// staleGaps returns a gap if a report is stale for a repository whose tests it ran, or for all that it may be of.
func (j *judgement) staleGaps(r *Report) []trace.Finding {
	if len(r.Stale) == 0 {
		return nil
	}
	repos := slices.Sorted(maps.Keys(r.Stale))
	ran := map[string]bool{}
	if len(r.Scopes) > 1 {
		for test := range j.measure([]*Report{r}).certain {
			ran[test.Repo] = true
		}
	}
	i := slices.IndexFunc(repos, func(repo string) bool { return ran[repo] })
	if i < 0 && len(repos) < len(r.Scopes) {
		return nil
	}
	repo := repos[max(i, 0)]
	cause := r.Stale[repo].Cause
	if repo != "" {
		cause = fmt.Sprintf("in %s, %s", repo, cause)
	}
	text := finding.Say("%s is stale, so its passes do not count: %s", r.Path, cause)
	return []trace.Finding{finding.At(codes.StaleReport, r.Path, 1, "", text, r.Stale[repo].Fix)}
}
