package results

import (
	"cmp"
	"fmt"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/lapse"
	"github.com/tracemark/tracemark/trace/internal/typed"
)

const recordResult = "carry it out, and write Result: passed, failed or skipped"

// runGaps returns what is wrong with the run of a test.
func runGaps(test *trace.Item, r run) []trace.Finding {
	switch r.verdict {
	case trace.Failed:
		return gap(codes.TestFailed, test, "failed: "+r.reason, "fix the code or the test, and run it again")
	case trace.NotRun:
		return gap(codes.TestNotRun, test, "has no run: "+r.reason,
			"run it and give its report to --results; if it did run, see the unmatched cases")
	default:
		return nil
	}
}

// resultGaps returns what is wrong with the result of the run that decides.
func resultGaps(item *trace.Item, run lapse.Run) []trace.Finding {
	var gaps []trace.Finding
	v, understood := typed.Read(run.Result)
	switch {
	case !understood:
		gaps = gap(codes.UnknownResult, item, fmt.Sprintf("has the Result %q, which is not understood", run.Result),
			"write passed, failed, skipped or not run; after passed, only a date, a build and a name may follow")
	case v == trace.Failed:
		gaps = gap(codes.TestFailed, item, "failed, as its Result says",
			"fix the cause, carry it out again and update its Result")
	case v == trace.NotRun:
		gaps = gap(codes.TestNotRun, item, fmt.Sprintf("has no run: its Result is %q", run.Result), recordResult)
	}
	for i := range gaps {
		gaps[i] = atRun(gaps[i], run)
	}
	return gaps
}

// lapseGap says why a pass does not count.
func lapseGap(item *trace.Item, run lapse.Run) trace.Finding {
	text := finding.Say("the pass of %s has lapsed: %s was changed after it was written", item.Name(), run.Changed)
	fix := "carry it out again, and record the new run with its date or build"
	if run.Unknown != nil {
		text = finding.Say("the pass of %s may have lapsed: the history that would tell cannot be read", item.Name())
		fix = run.Unknown.Error()
	}
	return atRun(findingOn(codes.ResultLapsed, item, 0, text, fix), run)
}

// atRun moves a finding to where a run is written. An export does not say on which line that is.
func atRun(found trace.Finding, run lapse.Run) trace.Finding {
	if run.Line > 0 {
		found.Place = run.Place
	}
	return found
}

func missingResultGaps(item *trace.Item, reason string) []trace.Finding {
	return gap(codes.TestNotRun, item, "has no run: "+reason, recordResult)
}

func skip(test *trace.Item, line int) trace.Finding {
	text := finding.KeySkipped.Say("%s was skipped, so it verifies nothing", test.Name())
	return findingOn(codes.TestSkipped, test, line, text, "run it, or remove its links")
}

func gap(code codes.Code, item *trace.Item, predicate, fix string) []trace.Finding {
	return []trace.Finding{findingOn(code, item, 0, finding.Say("%s %s", item.Name(), predicate), fix)}
}

// findingOn returns a finding at the item's own line if line is 0.
func findingOn(code codes.Code, item *trace.Item, line int, text finding.Text, fix string) trace.Finding {
	found := finding.At(code, item.Path, cmp.Or(line, item.Line), item.ID, text, fix)
	found.Repo = item.Repo
	return found
}
