package trace

import "slices"

// Verdict is what the tests say of an item.
type Verdict string

// The verdicts.
const (
	Failed  Verdict = "failed"
	NotRun  Verdict = "not-run"
	Skipped Verdict = "skipped"
	// Partial is for an item without a test of its own, beneath which some items passed and some are untested.
	Partial  Verdict = "partial"
	Passed   Verdict = "passed"
	Untested Verdict = "untested"
	// NoVerdict is for what has not been judged.
	NoVerdict Verdict = ""
)

// Verdicts lists the verdicts in order: each overrides those after it when several tests reach one item.
func Verdicts() []Verdict { return []Verdict{Failed, NotRun, Skipped, Partial, Passed, Untested} }

// Overrides reports whether v comes before other in that order.
func (v Verdict) Overrides(other Verdict) bool {
	if v == NoVerdict || other == NoVerdict {
		return v != NoVerdict
	}
	return slices.Index(Verdicts(), v) < slices.Index(Verdicts(), other)
}

// Worse returns the verdict that overrides the other.
func Worse(a, b Verdict) Verdict {
	if b.Overrides(a) {
		return b
	}
	return a
}

// Run is a result that someone typed for a test.
type Run struct {
	Place
	Result string
	// Text is what tells the run from another: its result, its date and its build.
	Text string
	// Table is shared by the rows of a file that are the steps of one run, and is 0 elsewhere.
	Table int
}
