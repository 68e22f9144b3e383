// Package typed reads what people type about the run of a manual test: its result, and the remark after that.
package typed

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/words"
)

// IsResultField reports whether a field of that name holds a result.
func IsResultField(name string) bool { return words.Same(name, "Result") }

// IsResultColumn is IsResultField for a column of an execution log, which has more names.
func IsResultColumn(name string) bool {
	return slices.Contains([]string{"result", "test result", "outcome", "verdict", "pass/fail"}, words.Key(name))
}

// NamesRun reports whether a field or column of that name tells one run from another.
func NamesRun(name string) bool {
	return slices.Contains([]string{"date", "test date", "run date", "tested on", "executed on", "run", "build"},
		words.Key(name))
}

// IsRunDetail reports whether a field or column of that name, beside a result, belongs to the run.
func IsRunDetail(name string) bool {
	details := []string{"tester", "tested by", "executed by", "run by", "actual", "actual result", "evidence"}
	return NamesRun(name) || slices.Contains(details, words.Key(name))
}

// Fields returns an item's Result fields.
func Fields(item *trace.Item) []trace.Field {
	var fields []trace.Field
	for _, field := range item.Fields {
		if IsResultField(field.Name) {
			fields = append(fields, field)
		}
	}
	return fields
}

// signs may stand around a result.
const signs = " *_`.✅✓✔\ufe0f"

// remarkStart starts what may follow a result: "Passed (JS)", "pass, build 12", "passed on 2026-03-01".
var remarkStart = lazy.Regexp(`(?i)[(,;]| [-–—] | (on |by |build |\d{4}-)`)

// Read returns the verdict that a result gives. That is not-run if it is not understood.
func Read(value string) (v trace.Verdict, understood bool) {
	result := value
	if at := remarkStart().FindStringIndex(value); at != nil {
		result = value[:at[0]]
	}
	v = verdictOf(result)
	if v == trace.NoVerdict || (v == trace.Passed && !isPlain(value[len(result):])) {
		return trace.NotRun, false
	}
	return v, true
}

// IsResult reports whether a value is blank or starts as a result does. "The pump stops", under
// the name Result, is rather a part of what an item demands.
func IsResult(value string) bool {
	_, understood := Read(value)
	first, _, _ := strings.Cut(strings.Trim(value, signs), " ")
	starts := []string{"pass", "passed", "ok", "failed", "skipped"}
	return understood || slices.Contains(starts, words.Fold(strings.Trim(first, ",;:")))
}

func verdictOf(result string) trace.Verdict {
	if strings.ContainsAny(result, "❌✗✘") {
		return trace.Failed
	}
	switch strings.Trim(words.Fold(result), signs) {
	case "pass", "passed", "ok", "success", "successful":
		return trace.Passed
	case "fail", "failed", "failure", "nok", "not ok", "not passed", "error":
		return trace.Failed
	case "skip", "skipped", "n/a", "not applicable", "waived":
		return trace.Skipped
	case "":
		// A sign alone, such as a tick, is no blank.
		if strings.Trim(result, " -–—") == "" {
			return trace.NotRun
		}
	case "not run", "notrun", "not executed", "not tested", "untested", "pending", "blocked", "open", "todo", "tbd":
		return trace.NotRun
	}
	return trace.NoVerdict
}
