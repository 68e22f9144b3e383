package report

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
)

// Matrix is each item with its direct links in both directions and its state.
type Matrix struct {
	Header
	// Gate is nil in a golden copy, which cannot tell it.
	Gate     *Gate      `json:"gate,omitempty"`
	Coverage []Coverage `json:"coverage"`
	// Rows is grouped by type in configured order, and sorted by ID within each type.
	// It leaves out the items of siblings that have no link here.
	Rows []*Row `json:"rows"`
	// Findings also holds those that belong to no row.
	Findings []trace.Finding `json:"findings"`
}

// Coverage is how far one rule is met: by Met of the Items that it applies to.
type Coverage struct {
	Rule   string `json:"rule"`
	Demand string `json:"demand"`
	Met    int    `json:"met"`
	Items  int    `json:"items"`
}

// Row is one item of a matrix.
type Row struct {
	*trace.Item
	State State `json:"state"`
	// Upstream holds the links from the item and Downstream those to it, one for each end and kind.
	Upstream   []*trace.Link `json:"upstream"`
	Downstream []*trace.Link `json:"downstream"`
	// Findings holds those that name the item, may mean it, or lie within it.
	Findings []trace.Finding `json:"findings"`
	// Verdict is "" unless test results were given. It and Typed are those of a [Verdict].
	Verdict trace.Verdict `json:"verdict,omitempty"`
	Typed   bool          `json:"typed,omitempty"`
}

// Has reports whether the row has a finding of some kind that is not waived. A worse State can hide it.
func (r *Row) Has(kind codes.Kind) bool {
	return slices.ContainsFunc(r.Findings, func(f trace.Finding) bool { return f.Kind == kind && f.Waiver == nil })
}

// State sums an item up in one word.
type State string

// The states. An item has the first that applies.
const (
	StateViolation State = "violation"
	StateSuspect   State = "suspect"
	StateGap       State = "gap"
	// StateWaived is an item whose only findings are waived gaps.
	StateWaived State = "waived"
	// StateUnverified is an ID cited from a source that could not be read.
	StateUnverified State = "unverified"
	StateWithdrawn  State = "withdrawn"
	StateUnlinked   State = "unlinked"
	// StateLinked is an item with a link and no finding. It does not say that any rule applies.
	StateLinked State = "linked"
)
