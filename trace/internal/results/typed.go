package results

import (
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/words"
)

var (
	// remark starts what may follow a result: "Passed (JS)", "pass, build 12", "passed on 2026-03-01".
	remark = lazy.Regexp(`[(,;]| [-–—] | (on |by |\d{4}-)`)
	// reservation, in a remark, puts a result in doubt.
	reservation = lazy.Regexp(`\b(fail|not\b|except|but\b|partial|pending)|\?`)
)

// typedResult returns the worst of an item's Result fields, and that field.
// There is no verdict if it has none, and the verdict is not-run if the value is not understood.
func typedResult(item *trace.Item) (worst trace.Verdict, field trace.Field) {
	for _, f := range item.Fields {
		if !words.Same(f.Name, "Result") {
			continue
		}
		if v, _ := readResult(f.Value); v.Overrides(worst) {
			worst = v
			field = f
		}
	}
	return worst, field
}

func readResult(value string) (v trace.Verdict, understood bool) {
	result, rest := strings.ToLower(value), ""
	if at := remark().FindStringIndex(result); at != nil {
		result, rest = result[:at[0]], result[at[0]:]
	}
	switch strings.Trim(words.Fold(result), " *`.✅✓✔\ufe0f") {
	case "pass", "passed", "ok", "success", "successful":
		if !reservation().MatchString(rest) {
			return trace.Passed, true
		}
	case "fail", "failed", "failure", "nok", "not ok", "not passed", "error":
		return trace.Failed, true
	case "skip", "skipped", "n/a", "not applicable", "waived":
		return trace.Skipped, true
	case "", "not run", "notrun", "not executed", "not tested", "untested", "pending", "blocked", "open", "todo", "tbd":
		return trace.NotRun, true
	}
	return trace.NotRun, false
}
