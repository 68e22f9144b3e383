package report

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
)

// Impact is what needs another look if some items change.
type Impact struct {
	Header
	Starts []*trace.Item `json:"starts"`
	// Downstream is grouped by type in configured order, and sorted by ID within each type.
	Downstream []trace.Reached `json:"downstream"`
	// Upstream holds the ancestors of the starts that are neither origins nor starts.
	Upstream []*trace.Item `json:"upstream"`
	Origins  []*trace.Item `json:"origins"`
	// Reassessed holds the items above the starts that a change to those makes suspects of, such as risk controls.
	Reassessed []*trace.Item `json:"reassessed,omitempty"`
	ImpactsLine
	// Verdicts is nil unless test results were given or typed.
	Verdicts []Verdict `json:"verdicts,omitzero"`
	// Originals is nil unless the report is of an open project.
	Originals Originals `json:"-"`
}

// ImpactsLine is the candidate line for a change request.
type ImpactsLine struct {
	// Candidate holds the IDs for the line.
	Candidate []string `json:"candidate"`
	// LeftOut holds the IDs that are not in Candidate because their type is unknown.
	LeftOut []string `json:"left_out"`
	// NoCandidate says why Candidate is empty.
	NoCandidate string `json:"no_candidate_because,omitempty"`
}

// Line returns the line to paste into a change request, or "" if there is nothing to list.
func (r *ImpactsLine) Line() string {
	if len(r.Candidate) == 0 {
		return ""
	}
	return "Impacts: " + strings.Join(r.Candidate, ", ")
}

// Affected returns the starts, the items that are assessed again, and those downstream.
func (r *Impact) Affected() []*trace.Item {
	items := slices.Concat(r.Starts, r.Reassessed)
	for _, reached := range r.Downstream {
		items = append(items, reached.Item)
	}
	return items
}

// Groups returns Downstream cut into its types.
func (r *Impact) Groups() [][]trace.Reached {
	return Runs(r.Downstream, func(reached trace.Reached) string { return reached.Type })
}

// Runs cuts a sorted list wherever its key changes.
func Runs[Row any](rows []Row, key func(Row) string) [][]Row {
	var runs [][]Row
	start := 0
	for end := 1; end <= len(rows); end++ {
		if end == len(rows) || key(rows[end]) != key(rows[start]) {
			runs = append(runs, rows[start:end])
			start = end
		}
	}
	return runs
}

// Paths finds the items of an Impact, and how each was reached.
type Paths map[trace.Ref]trace.Reached

// Paths indexes the starts and the downstream items.
func (r *Impact) Paths() Paths {
	paths := make(Paths, len(r.Starts)+len(r.Downstream))
	for _, start := range r.Starts {
		paths[start.Ref()] = trace.Reached{Item: start}
	}
	for _, reached := range r.Downstream {
		paths[reached.Ref()] = reached
	}
	return paths
}

// Above returns the links from an item up to its start, at most limit of them, and counts the rest.
func (p Paths) Above(at trace.Reached, limit int) (links []*trace.Link, more int) {
	for at.Via != nil && len(links) < limit {
		links = append(links, at.Via)
		at = p[at.Via.Upstream()]
	}
	return links, at.Distance
}
