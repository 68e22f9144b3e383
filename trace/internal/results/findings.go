package results

import (
	"cmp"
	"fmt"

	"github.com/tracemark/tracemark/trace"
)

// The codes of the gaps in test evidence. docs/test-evidence.md explains each.
const (
	codeFailed        = "test-failed"
	codeNotRun        = "test-not-run"
	codeSkipped       = "test-skipped"
	codeUnknownResult = "unknown-result"
)

// IsGap reports whether a finding is one that judging test evidence gives.
func IsGap(f trace.Finding) bool {
	return f.Code == codeFailed || f.Code == codeNotRun || f.Code == codeUnknownResult
}

const recordResult = "carry it out, and write Result: passed, failed or skipped"

// runGaps returns what is wrong with the run of a linked test.
func runGaps(test *trace.Item, r run) []trace.Finding {
	switch r.verdict {
	case failed:
		return gap(codeFailed, test, 0, "failed: "+r.reason, "fix the code or the test, and run it again")
	case notRun:
		return gap(codeNotRun, test, 0, "has no run: "+r.reason, "run it and give its report to --results; if it did run, see the unmatched cases")
	default:
		return nil
	}
}

// resultGaps returns what is wrong with a Result field.
func resultGaps(item *trace.Item, field trace.Field) []trace.Finding {
	switch v, understood := readResult(field.Value); {
	case !understood:
		return gap(codeUnknownResult, item, field.Line, fmt.Sprintf("has the Result %q, which is not understood", field.Value),
			"write passed, failed, skipped or not run")
	case v == failed:
		return gap(codeFailed, item, field.Line, "failed, as its Result says", "fix the cause, carry it out again and update its Result")
	case v == notRun:
		return gap(codeNotRun, item, field.Line, fmt.Sprintf("has no run: its Result is %q", field.Value), recordResult)
	}
	return nil
}

func missingResultGaps(item *trace.Item) []trace.Finding {
	return gap(codeNotRun, item, 0, "has no run: unlike others of its type it has no Result, and no test reaches it", recordResult)
}

// skip is a violation, since it is listed only for those who ask that it fail.
func skip(test *trace.Item, line int) trace.Finding {
	found := gap(codeSkipped, test, line, "was skipped, so it verifies nothing", "run it, or remove its links")[0]
	found.Kind = trace.Violation
	return found
}

// gap returns one finding, at the item's own line if line is 0.
func gap(code string, item *trace.Item, line int, predicate, fix string) []trace.Finding {
	return []trace.Finding{{
		Code: code, Kind: trace.Gap, ID: item.ID, Repo: item.Repo, Path: item.Path, Line: cmp.Or(line, item.Line),
		Message: item.Name() + " " + predicate, Fix: fix,
	}}
}
