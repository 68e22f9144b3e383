package report

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/words"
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
	// Fields holds the names of the fields that were asked for.
	Fields []string `json:"fields,omitempty"`
	// Requests, Reviews and Waivers are for the workbook.
	Requests []Request `json:"-"`
	Reviews  []Review  `json:"-"`
	Waivers  []Review  `json:"-"`
}

// Coverage is how far one rule is met: by Met of the Items that it applies to.
type Coverage struct {
	Rule   string `json:"rule"`
	Demand string `json:"demand"`
	Met    int    `json:"met"`
	Items  int    `json:"items"`
	// Meeting and Failing hold those items.
	Meeting []trace.Ref `json:"-"`
	Failing []trace.Ref `json:"-"`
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
	// Values holds those of the matrix's Fields that the item has, by name.
	Values map[string]string `json:"values,omitempty"`
	// IsTest is set for an automated test, a manual one, and any item with a typed result of its own.
	IsTest bool `json:"-"`
}

// HasTypedResult reports whether someone typed a result for the item itself.
func (r *Row) HasTypedResult() bool {
	isResult := func(f trace.Field) bool { return words.Same(f.Name, "Result") }
	return r.Typed && (len(r.Tables().Runs) > 0 || slices.ContainsFunc(r.Fields, isResult))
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
	// StateLinked is an item with no finding, and a link that gives coverage. It does not say that any rule applies.
	StateLinked State = "linked"
)
