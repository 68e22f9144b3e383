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
	// Column is the head of the result's column.
	Column string
	// Date and Builds are as written beside the result. Its remark may give more.
	Date   string
	Builds []string
	Tester string
	// Parts holds the cells that say which part of the test was run, such as a step or a platform.
	// Others holds those that are not understood.
	Parts, Others []Field
	// IsStep is set for a step of the test itself, which belongs to its own Result and is no run apart.
	IsStep bool
	// NewestFirst is set if the dates of the run's log go backwards.
	NewestFirst bool
}
