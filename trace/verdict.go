package trace

import "slices"

// Verdict is what the tests say of an item.
type Verdict string

// The verdicts.
const (
	Failed   Verdict = "failed"
	NotRun   Verdict = "not-run"
	Skipped  Verdict = "skipped"
	Passed   Verdict = "passed"
	Untested Verdict = "untested"
	// NoVerdict is for what has not been judged.
	NoVerdict Verdict = ""
)

// Verdicts lists the verdicts in order: each overrides those after it when several tests reach one item.
func Verdicts() []Verdict { return []Verdict{Failed, NotRun, Skipped, Passed, Untested} }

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
