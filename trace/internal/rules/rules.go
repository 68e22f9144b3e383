// Package rules judges a graph against its configuration: fields, cycles and coverage.
package rules

import (
	"iter"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
)

// Subject is what the rules judge.
type Subject struct {
	Config *config.Config
	Graph  *trace.Graph
	// Needs holds the OpenFastTrace artifact types that must cover an item, by its ID.
	Needs map[string][]string
	// Links gives coverage. It has Graph's own links, and those that other repositories write.
	Links Links
}

// Links finds the links of the subject's items, as [trace.Graph] does.
type Links interface {
	LinksFrom(ref trace.Ref) iter.Seq2[*trace.Link, *trace.Item]
	LinksTo(ref trace.Ref) iter.Seq2[*trace.Link, *trace.Item]
}

// Gaps returns those of every coverage rule.
//
// Implements: DSN-RULES
func Gaps(s Subject) []trace.Finding {
	var findings []trace.Finding
	for _, coverage := range Measure(s) {
		findings = append(findings, coverage.Gaps...)
	}
	return findings
}
