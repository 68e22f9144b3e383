package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/parallel"
)

// Coverage is how far one rule is met.
type Coverage struct {
	Rule string
	// Demand says in words what the rule asks for.
	Demand string
	// Items counts the active items that the rule applies to.
	Items int
	Gaps  []trace.Finding
	// Meeting and Failing hold those items.
	Meeting, Failing []*trace.Item
}

func (c *Coverage) addGap(item *trace.Item, gap trace.Finding) {
	c.Failing = append(c.Failing, item)
	c.Gaps = append(c.Gaps, gap)
}

// Measure applies each configured rule, and then the Needs that items state themselves.
func Measure(s Subject) []Coverage {
	all := make([]Coverage, len(s.Config.Rules))
	parallel.Each(len(all), func(i int) { all[i] = measureRule(s, s.Config.Rules[i]) })
	return append(all, measureNeeds(s)...)
}

// covers reports whether a link from an item counts as coverage.
func covers(link *trace.Link, from *trace.Item) bool {
	return !link.Assumption && !link.Outdated && !from.Withdrawn
}

func measureRule(s Subject, rule config.Rule) Coverage {
	coverage := Coverage{Rule: rule.Name, Demand: demandOf(rule)}
	for _, item := range s.Graph.Items() {
		if !s.applies(rule, item) {
			continue
		}
		coverage.Items++
		if gap, found := s.gapIn(item, rule); found {
			coverage.addGap(item, gap)
		} else {
			coverage.Meeting = append(coverage.Meeting, item)
		}
	}
	return coverage
}

// gapIn returns the way in which an item fails a rule, if it does.
func (s Subject) gapIn(item *trace.Item, rule config.Rule) (_ trace.Finding, found bool) {
	gap := func(code codes.Code, what, fix string) (trace.Finding, bool) {
		f := finding.On(code, item, finding.Say("%s %s (rule %s)", item.ID, what, rule.Name), fix)
		f.Rule = rule.Name
		return f, true
	}
	for _, forbidden := range rule.Forbids {
		if value, has := s.matching(item, forbidden); has {
			return gap(codes.ForbiddenValue, fmt.Sprintf("has %s %q, which is forbidden", forbidden.Name, value),
				"settle what the value stands for, and then change it")
		}
	}
	for _, condition := range rule.Conditions() {
		switch values := s.valuesOf(item, condition); {
		case !s.isUnset(item, condition):
		case len(values) > 0:
			return gap(codes.FieldUnset,
				fmt.Sprintf("has only a placeholder for %s, which the rule goes by", condition.Name),
				fmt.Sprintf("settle it, or list it as a value under types.%s.fields.%s", rule.Type, condition.Name))
		default:
			return gap(codes.FieldUnset, fmt.Sprintf("has no %s, which the rule goes by", condition.Name),
				fmt.Sprintf(`add "%s: ..." to it, or say what a missing one means under types.%s.defaults`, condition.Name, rule.Type))
		}
	}
	switch {
	case rule.Needs != "" && !isCovered(s.Links, rule, item):
		return gap(codes.Uncovered, "has no "+incoming(rule), fmt.Sprintf(`write "%s: %s" in what covers it`, rule.Needs, item.ID))
	case rule.Cites != "" && !cites(s.Links, rule, item):
		return gap(codes.Orphan, fmt.Sprintf("has no %s link to an active item", rule.Cites), fmt.Sprintf(`write "%s: ID" in it`, rule.Cites))
	case rule.Verdict != "" && s.Verdict != nil && s.Verdict(item) != trace.Passed:
		return gap(codes.Unproven, fmt.Sprintf("has the verdict %s, not passed", cmp.Or(s.Verdict(item), trace.Untested)),
			"test it or all that is beneath it, and give the reports to --results")
	}
	return trace.Finding{}, false
}

func incoming(rule config.Rule) string {
	if rule.Level != "" {
		return fmt.Sprintf("%s link from a test of level %s", rule.Needs, rule.Level)
	}
	return "incoming " + rule.Needs + " link"
}

func demandOf(rule config.Rule) string {
	subject := "each " + rule.Type
	for _, condition := range rule.Where {
		subject += " with " + inWords(condition)
	}
	if rule.Verdict != "" {
		return subject + " has the verdict " + rule.Verdict
	}
	if len(rule.Forbids) > 0 {
		var forbidden []string
		for _, values := range rule.Forbids {
			forbidden = append(forbidden, inWords(values))
		}
		return subject + " is free of " + strings.Join(forbidden, ", and of ")
	}
	if rule.Cites != "" {
		return fmt.Sprintf("%s cites an item by %s", subject, rule.Cites)
	}
	if rule.Level != "" {
		return subject + " needs a " + incoming(rule)
	}
	return subject + " needs an " + incoming(rule)
}

func inWords(field config.FieldValues) string {
	return field.Name + ": " + strings.Join(field.Values, " or ")
}

// applies also holds for an item that lacks a field which the rule selects by, since it may be meant.
func (s Subject) applies(rule config.Rule, item *trace.Item) bool {
	if item.Type != rule.Type || item.Repo != "" || item.Withdrawn {
		return false
	}
	if rule.Cites != "" && rule.Level != "" && item.Level != rule.Level {
		return false
	}
	return !slices.ContainsFunc(rule.Where, func(condition config.FieldValues) bool {
		_, meets := s.matching(item, condition)
		return !meets && !s.isUnset(item, condition)
	})
}

func isCovered(g Links, rule config.Rule, item *trace.Item) bool {
	for link, from := range g.LinksTo(item.Ref()) {
		if strings.EqualFold(link.Kind, rule.Needs) && covers(link, from) && (rule.Level == "" || from.Level == rule.Level) {
			return true
		}
	}
	return false
}

func cites(g Links, rule config.Rule, item *trace.Item) bool {
	for link, to := range g.LinksFrom(item.Ref()) {
		if strings.EqualFold(link.Kind, rule.Cites) && covers(link, item) && !to.Withdrawn {
			return true
		}
	}
	return false
}

func measureNeeds(s Subject) []Coverage {
	byArtifact := map[string]*Coverage{}
	for _, item := range s.Graph.Items() {
		for _, artifact := range s.needsOf(item) {
			if byArtifact[artifact] == nil {
				byArtifact[artifact] = &Coverage{
					Rule: ruleOfNeed(artifact), Demand: "each item that needs " + artifact + " is covered by one",
				}
			}
			coverage := byArtifact[artifact]
			coverage.Items++
			if gap, found := s.gapInNeed(item, artifact); found {
				coverage.addGap(item, gap)
			} else {
				coverage.Meeting = append(coverage.Meeting, item)
			}
		}
	}
	var all []Coverage
	for _, artifact := range slices.Sorted(maps.Keys(byArtifact)) {
		all = append(all, *byArtifact[artifact])
	}
	return all
}

func (s Subject) needsOf(item *trace.Item) []string {
	if item.Repo != "" || item.Withdrawn {
		return nil
	}
	return s.Needs[item.ID]
}

func (s Subject) gapInNeed(item *trace.Item, artifact string) (_ trace.Finding, found bool) {
	for link, from := range s.Links.LinksTo(item.Ref()) {
		if link.Artifact == artifact && covers(link, from) {
			return trace.Finding{}, false
		}
	}
	gap := finding.On(codes.Uncovered, item, finding.Say("%s needs %s, and none covers it", item.ID, artifact),
		fmt.Sprintf("add the tag [%s->%s], or an item of that type that covers it", artifact, item.ID))
	gap.Rule = ruleOfNeed(artifact)
	return gap, true
}

func ruleOfNeed(artifact string) string { return "needs-" + artifact }
