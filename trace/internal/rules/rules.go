// Package rules judges a graph against its configuration: fields, cycles and coverage.
package rules

import (
	"iter"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
)

// Subject is what the rules judge.
type Subject struct {
	Config *config.Config
	Graph  *trace.Graph
	// Needs holds the OpenFastTrace artifact types that must cover an item, by its ID.
	Needs map[string][]string
	// Links gives coverage. It has Graph's own links, and those that other repositories write.
	Links Links
	// Verdict gives an item's. It is nil where test results cannot be known, and no rule then asks for one.
	Verdict func(*trace.Item) trace.Verdict
	// GapMemo and FieldMemo may be nil. They must have seen only this Config and these Needs,
	// and GapMemo only links that are Graph's own.
	GapMemo, FieldMemo *trace.Memo[trace.Finding]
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
	findings := s.GapMemo.Gather(s.Graph, s.gapsAround)
	for _, rule := range s.Config.Rules {
		// A verdict comes from anywhere downstream, and from test reports.
		if rule.Verdict != "" {
			findings = append(findings, measureRule(s, rule).Gaps...)
		}
	}
	return append(findings, idleRules(s)...)
}

// gapsAround returns the gaps of an item that it and its neighbours decide.
func (s Subject) gapsAround(item *trace.Item) (gaps []trace.Finding) {
	for _, rule := range s.Config.Rules {
		if rule.Verdict != "" || !s.applies(rule, item) {
			continue
		}
		if gap, found := s.gapIn(item, rule); found {
			gaps = append(gaps, gap)
		}
	}
	for _, artifact := range s.needsOf(item) {
		if gap, found := s.gapInNeed(item, artifact); found {
			gaps = append(gaps, gap)
		}
	}
	return gaps
}

// ChecksAnything reports whether some rule, or some item's own Needs, asks anything of an item.
func ChecksAnything(s Subject) bool {
	return len(s.Needs) > 0 || slices.ContainsFunc(s.Config.Rules, s.appliesToAny)
}

func (s Subject) appliesToAny(rule config.Rule) bool {
	return slices.ContainsFunc(s.Graph.Items(), func(item *trace.Item) bool { return s.applies(rule, item) })
}

func idleRules(s Subject) []trace.Finding {
	var findings []trace.Finding
	for _, rule := range s.Config.Rules {
		if !s.appliesToAny(rule) {
			idle := finding.At(codes.RuleIdle, config.FileName, rule.Line, rule.Name,
				finding.Say("rule %s applies to no item, so it checked nothing (%s)", rule.Name, demandOf(rule)),
				"correct its type or its where, or remove it")
			idle.Rule = rule.Name
			findings = append(findings, idle)
		}
	}
	return findings
}
