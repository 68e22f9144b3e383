package compat

import (
	"slices"

	"github.com/tracemark/tracemark/trace/report"
)

// A oneOf refuses a value that fits two branches. So where branches overlap, one that takes more can make the whole
// take less, and the reverse.

// overlapsAnother reports whether a value might fit both a branch and one of the others.
func (w walk) overlapsAnother(branch *node, branches []*node) bool {
	own := w.reading.schemaOf(branch)
	return branch != nil && slices.ContainsFunc(branches, func(other *node) bool {
		return other != branch && !areDisjoint(own, w.reading.schemaOf(other))
	})
}

// areDisjoint reports whether it is certain that no value but null fits both schemas.
func areDisjoint(a, b schema) bool {
	if differInValues(a, b) {
		return true
	}
	bothUntyped := a.first("type") == nil && b.first("type") == nil
	onlyObjects := slices.Equal(common(a.types(), b.types()), []string{"object"})
	return (bothUntyped || onlyObjects) && (needsWhatOtherRefuses(a, b) || needsWhatOtherRefuses(b, a))
}

func differInValues(a, b schema) bool {
	if len(common(a.types(), b.types())) == 0 {
		return true
	}
	first, second := a.listedValues(), b.listedValues()
	return first != nil && second != nil && len(valuesOnlyIn(first, second)) == len(first)
}

// listedValues returns the values of its const or its enum, or nil if it has neither.
func (s schema) listedValues() []*node {
	if s.first("const") != nil {
		return []*node{s.first("const")}
	}
	return s.first("enum").resolved().list()
}

// needsWhatOtherRefuses reports whether one schema requires a property that the other cannot have with such a value.
func needsWhatOtherRefuses(one, other schema) bool {
	others := other.properties(bothWays)
	for name, p := range one.properties(writes) {
		if !p.required {
			continue
		}
		if others[name] == nil {
			if other.isClosed() && other.first("patternProperties") == nil {
				return true
			}
			continue
		}
		needed, allowed := one.reading.schemaOf(p.schemas...), one.reading.schemaOf(others[name].schemas...)
		if differInValues(needed, allowed) && (!needed.allowsNull() || !allowed.allowsNull()) {
			return true
		}
	}
	return false
}

// takesOtherValues reports whether a branch now takes more values or fewer.
func (w walk) takesOtherValues(old, now *node) bool {
	if equal(old, now) {
		return false
	}
	trial := w.apart()
	trial.steps = w.trialSteps
	trial.branches(old, now)
	w.trialSteps = min(trial.steps, mostSteps)
	return slices.ContainsFunc(*trial.findings, func(f report.ContractFinding) bool { return f.Verdict != compatible })
}
