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

// Fields returns an item's Result fields.
func Fields(item *trace.Item) []trace.Field {
	var fields []trace.Field
	for _, field := range item.OwnFields() {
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

func remarkOf(value string) string {
	if at := remarkStart().FindStringIndex(value); at != nil {
		return value[at[0]:]
	}
	return ""
}

// Read returns the verdict that a result gives. That is not-run if it is not understood.
func Read(value string) (v trace.Verdict, understood bool) {
	remark := remarkOf(value)
	v = verdictOf(strings.TrimSuffix(value, remark))
	if v == trace.NoVerdict || (v == trace.Passed && !isPlain(remark)) {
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

// Fails reports whether a value is a failure or starts as one, as "Fail: no sound" does.
func Fails(value string) bool {
	v, _ := Read(value)
	return v == trace.Failed || failureStart().MatchString(value)
}

// IsFailureField reports whether a field that is no Result says that its item failed, as "Status: failed" does.
func IsFailureField(field trace.Field) bool {
	v, isSure := Hint(field.Value)
	return v == trace.Failed && (IsResultColumn(field.Name) || (isSure && words.Same(field.Name, "Status")))
}

var failureStart = lazy.Regexp(`(?i)^\W*(?:fail|failed|nok)(?:$|[^\w-])`)

// Hint reads a cell whose column is not known to hold results. It gives passed, failed or no verdict.
// isSure is false for what is often something else: "error", a cross, or "Failed login".
func Hint(cell string) (v trace.Verdict, isSure bool) {
	if !hintStart().MatchString(cell) {
		return trace.NoVerdict, false
	}
	if Fails(cell) {
		return trace.Failed, sureFailure().MatchString(cell)
	}
	if v, _ := Read(cell); v == trace.Passed {
		return v, true
	}
	return trace.NoVerdict, false
}

var (
	hintStart   = lazy.Regexp(`(?i)^\W*?(?:pass|ok|success|fail|nok|not |error|[❌✗✘])`)
	sureFailure = lazy.Regexp(`(?i)^\W*(?:fail|failed|nok|not ok|not passed)(?:\W*$| ?[(:,;]| [-–—] )`)
)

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
