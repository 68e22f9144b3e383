package results

import (
	"cmp"
	"fmt"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
)

const recordResult = "carry it out, and write Result: passed, failed or skipped"

// runGaps returns what is wrong with the run of a linked test.
func runGaps(test *trace.Item, r run) []trace.Finding {
	switch r.verdict {
	case trace.Failed:
		return gap(codes.TestFailed, test, 0, "failed: "+r.reason, "fix the code or the test, and run it again")
	case trace.NotRun:
		return gap(codes.TestNotRun, test, 0, "has no run: "+r.reason,
			"run it and give its report to --results; if it did run, see the unmatched cases")
	default:
		return nil
	}
}

// resultGaps returns what is wrong with a Result field.
func resultGaps(item *trace.Item, field trace.Field) []trace.Finding {
	v, understood := readResult(field.Value)
	switch {
	case !understood:
		return gap(codes.UnknownResult, item, field.Line,
			fmt.Sprintf("has the Result %q, which is not understood", field.Value),
			"write passed, failed, skipped or not run")
	case v == trace.Failed:
		return gap(codes.TestFailed, item, field.Line, "failed, as its Result says",
			"fix the cause, carry it out again and update its Result")
	case v == trace.NotRun:
		return gap(codes.TestNotRun, item, field.Line, fmt.Sprintf("has no run: its Result is %q", field.Value),
			recordResult)
	}
	return nil
}

func missingResultGaps(item *trace.Item) []trace.Finding {
	return gap(codes.TestNotRun, item, 0,
		"has no run: unlike others of its type it has no Result, and no test reaches it", recordResult)
}

// skip is listed only for those who ask that a skipped test fail.
func skip(test *trace.Item, line int) trace.Finding {
	text := finding.KeySkipped.Say("%s was skipped, so it verifies nothing", test.Name())
	return findingOn(codes.TestSkipped, test, line, text, "run it, or remove its links")
}

func gap(code codes.Code, item *trace.Item, line int, predicate, fix string) []trace.Finding {
	return []trace.Finding{findingOn(code, item, line, finding.Say("%s %s", item.Name(), predicate), fix)}
}

// findingOn returns a finding at the item's own line if line is 0.
func findingOn(code codes.Code, item *trace.Item, line int, text finding.Text, fix string) trace.Finding {
	found := finding.At(code, item.Path, cmp.Or(line, item.Line), item.ID, text, fix)
	found.Repo = item.Repo
	return found
}
