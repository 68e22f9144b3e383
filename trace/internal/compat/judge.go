package compat

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/tracemark/tracemark/trace/report"
)

// Short names for the tables of rules.
const (
	compatible = report.Compatible
	mayBreak   = report.PotentiallyBreaking
	unknown    = report.CompatibilityUnknown
	breaking   = report.Breaking
)

// judge collects the findings of one contract.
type judge struct {
	findings *[]report.ContractFinding
	subject  string
}

func newJudge() judge { return judge{findings: &[]report.ContractFinding{}} }

// about returns a judge whose findings concern one operation, message or table.
func (j judge) about(subject string) judge { return judge{j.findings, subject} }

func (j judge) find(verdict report.Compatibility, code string, at Place, format string, args ...any) {
	*j.findings = append(*j.findings, report.ContractFinding{
		Verdict: verdict, Code: code, Subject: j.subject, Message: fmt.Sprintf(format, args...), Path: at.Path, Line: at.Line, AtBase: at.atBase,
	})
}

// unmodelled reports a difference that no rule judges.
func (j judge) unmodelled(at Place, format string, args ...any) {
	j.find(unknown, "not-modelled", at, "%s, and no rule judges that", fmt.Sprintf(format, args...))
}

// sorted returns the findings, worst first and each once.
func (j judge) sorted() []report.ContractFinding {
	order := func(a, b report.ContractFinding) int {
		return cmp.Or(b.Verdict.Compare(a.Verdict), cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line),
			cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Code, b.Code))
	}
	slices.SortStableFunc(*j.findings, order)
	return slices.CompactFunc(*j.findings, func(a, b report.ContractFinding) bool { return order(a, b) == 0 })
}

// base marks a place as one on the earlier side.
func (p Place) base() Place {
	p.atBase = true
	return p
}

// either picks a verdict by a condition.
func either(condition bool, then, otherwise report.Compatibility) report.Compatibility {
	if condition {
		return then
	}
	return otherwise
}

// versions is one thing on both sides. It is zero on a side that lacks it.
type versions[T any] struct{ old, now T }

// paired yields each key of either map, in order, with its values.
func paired[K cmp.Ordered, T any](old, now map[K]T) iter.Seq2[K, versions[T]] {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(old)), maps.Keys(now))
	slices.Sort(keys)
	return func(yield func(K, versions[T]) bool) {
		for _, key := range slices.Compact(keys) {
			if !yield(key, versions[T]{old[key], now[key]}) {
				return
			}
		}
	}
}

func indexed[K comparable, T any](all []T, key func(T) K) map[K]T {
	index := make(map[K]T, len(all))
	for _, each := range all {
		index[key(each)] = each
	}
	return index
}

// without returns those of all that others does not hold.
func without[T comparable](all, others []T) []T {
	held := make(map[T]bool, len(others))
	for _, other := range others {
		held[other] = true
	}
	return slices.DeleteFunc(slices.Clone(all), func(each T) bool { return held[each] })
}

// common returns those of all that others holds too.
func common[T comparable](all, others []T) []T { return without(all, without(all, others)) }

// match pairs things by each test in turn. What none pairs stands alone.
func match[T comparable](old, now []T, tests ...func(old, now T) bool) (pairs []versions[T]) {
	old, now = slices.Clone(old), slices.Clone(now)
	for _, test := range tests {
		old = slices.DeleteFunc(old, func(earlier T) bool {
			i := slices.IndexFunc(now, func(later T) bool { return test(earlier, later) })
			if i >= 0 {
				pairs, now = append(pairs, versions[T]{earlier, now[i]}), slices.Delete(now, i, i+1)
			}
			return i >= 0
		})
	}
	for _, earlier := range old {
		pairs = append(pairs, versions[T]{old: earlier})
	}
	for _, later := range now {
		pairs = append(pairs, versions[T]{now: later})
	}
	return pairs
}

func sortedKeys[T any](m map[string]T) []string { return slices.Sorted(maps.Keys(m)) }

// sortedValues returns the values in the order of their keys.
func sortedValues[T any](m map[string]T) (values []T) {
	for _, key := range sortedKeys(m) {
		values = append(values, m[key])
	}
	return values
}
