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

// resultGap says what is wrong with a run that decides, and has failed or not run. doubt may add to the fix.
func resultGap(item *trace.Item, run *lapse.Run, doubt string) trace.Finding {
	var gaps []trace.Finding
	switch {
	case run.IsHint && !typed.IsResultColumn(run.Column):
		gaps = gap(codes.TestFailed, item, fmt.Sprintf("failed, as %q says here", run.Result),
			`fix the cause, carry it out again and record the new run under Result; `+
				`if that is what should happen, put "Expected" in the name of its column`)
	case run.Verdict == trace.Failed:
		gaps = gap(codes.TestFailed, item, "failed, as its Result says",
			"fix the cause, carry it out again and record the new result")
	case isOpen(run):
		gaps = gap(codes.TestNotRun, item, fmt.Sprintf("has no run: its Result is %q", run.Result), recordResult)
	default:
		gaps = gap(codes.UnknownResult, item, fmt.Sprintf("has the Result %q, which is not understood", run.Result),
			"write passed, failed, skipped or not run; after passed, only a date, a build and a name may follow")
	}
	if doubt != "" {
		gaps[0].Fix += "; " + doubt
	}
	return atRun(gaps[0], run)
}

// strangerGap is for a pass whose remark may be a name or a reservation.
func strangerGap(item *trace.Item, run *lapse.Run, name string) trace.Finding {
	text := finding.Say("%s passed with the remark %q, which is not known to be a name", item.Name(), name)
	fix := fmt.Sprintf(`if it is one, write "by %s"; after passed, only a date, a build and a name may follow`, name)
	return atRun(findingOn(codes.UnknownResult, item, 0, text, fix), run)
}

// lapseGap says why a pass does not count.
func lapseGap(item *trace.Item, run *lapse.Run) trace.Finding {
	text := finding.Say("the pass of %s has lapsed: %s was changed after it was written", item.Name(), run.Changed)
	fix := "carry it out again, and record the new run with its date or build"
	if run.Unknown != nil {
		text = finding.Say("the pass of %s may have lapsed: the history that would tell cannot be read", item.Name())
		fix = run.Unknown.Error()
	}
	return atRun(findingOn(codes.ResultLapsed, item, 0, text, fix), run)
}

// atRun moves a finding to where a run is written. An export does not say on which line that is.
func atRun(found trace.Finding, run *lapse.Run) trace.Finding {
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
	found.Sheet = item.Sheet
	found.Repo = item.Repo
	return found
}
