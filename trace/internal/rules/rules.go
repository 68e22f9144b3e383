// Package rules judges a graph against its configuration: fields, cycles and coverage.
package rules

import (
	"iter"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/parallel"
)

// Subject is what the rules judge.
type Subject struct {
	Config *config.Config
	Graph  *trace.Graph
	// Needs holds the OpenFastTrace artifact types that must cover an item, by its ID.
	Needs map[string][]string
	// Links, if set, gives coverage instead of Graph's own links: it also has those that other repositories write.
	Links Links
}

// Links finds the links of the subject's items, as [trace.Graph] does.
type Links interface {
	LinksFrom(ref trace.Ref) iter.Seq2[*trace.Link, *trace.Item]
	LinksTo(ref trace.Ref) iter.Seq2[*trace.Link, *trace.Item]
}

func (s Subject) links() Links {
	if s.Links != nil {
		return s.Links
	}
	return s.Graph
}

// Check returns the violations and gaps, in no particular order.
//
// Implements: DSN-RULES
func Check(s Subject) []trace.Finding {
	var fields, cycles, gaps []trace.Finding
	parallel.Do(func() { cycles = Cycles(s.Graph) }, func() { gaps = Gaps(s) }, func() { fields = Fields(s) })
	return slices.Concat(fields, cycles, gaps)
}

// Gaps returns those of every coverage rule.
func Gaps(s Subject) []trace.Finding {
	var findings []trace.Finding
	for _, coverage := range Measure(s) {
		findings = append(findings, coverage.Gaps...)
	}
	return findings
}
