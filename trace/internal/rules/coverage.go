package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
)

// Coverage is how far one rule is met.
type Coverage struct {
	Rule string
	// Demand says in words what the rule asks for.
	Demand string
	// Items counts the active items that the rule applies to.
	Items int
	Gaps  []trace.Finding
}

func (c *Coverage) addGap(gap trace.Finding) {
	gap.Rule = c.Rule
	c.Gaps = append(c.Gaps, gap)
}

// Measure applies each configured rule, and then the Needs that items state themselves.
func Measure(s Subject) []Coverage {
	var all []Coverage
	for _, rule := range s.Config.Rules {
		all = append(all, measureRule(s, rule))
	}
	return append(all, measureNeeds(s)...)
}

// covers reports whether a link from an item counts as coverage.
func covers(link *trace.Link, from *trace.Item) bool {
	return !link.Assumption && !link.Outdated && !from.Withdrawn
}

func measureRule(s Subject, rule config.Rule) Coverage {
	g := s.Links
	coverage := Coverage{Rule: rule.Name, Demand: demandOf(rule)}
	for _, item := range s.Graph.Items() {
		if !applies(rule, item) {
			continue
		}
		coverage.Items++
		switch {
		case rule.Needs != "" && !isCovered(g, rule, item):
			coverage.addGap(finding.On(codes.Uncovered, item,
				finding.Say("%s has no %s (rule %s)", item.ID, incoming(rule), rule.Name),
				fmt.Sprintf(`write "%s: %s" in what covers it`, rule.Needs, item.ID)))
		case rule.Cites != "" && !cites(g, rule, item):
			coverage.addGap(finding.On(codes.Orphan, item,
				finding.Say("%s has no %s link to an active item (rule %s)", item.ID, rule.Cites, rule.Name),
				fmt.Sprintf(`write "%s: ID" in it`, rule.Cites)))
		}
	}
	return coverage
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
		subject += fmt.Sprintf(" with %s: %s", condition.Name, strings.Join(condition.Values, " or "))
	}
	if rule.Cites != "" {
		return fmt.Sprintf("%s cites an item by %s", subject, rule.Cites)
	}
	if rule.Level != "" {
		return subject + " needs a " + incoming(rule)
	}
	return subject + " needs an " + incoming(rule)
}

func applies(rule config.Rule, item *trace.Item) bool {
	if item.Type != rule.Type || item.Repo != "" || item.Withdrawn {
		return false
	}
	if rule.Cites != "" && rule.Level != "" && item.Level != rule.Level {
		return false
	}
	return !slices.ContainsFunc(rule.Where, func(condition config.FieldValues) bool { return !meets(item, condition) })
}

func meets(item *trace.Item, condition config.FieldValues) bool {
	return slices.ContainsFunc(valuesOf(item, condition.Name), func(value string) bool { return isAmong(value, condition.Values) })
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
	for _, id := range slices.SortedFunc(maps.Keys(s.Needs), trace.CompareIDs) {
		item := s.Graph.Item(trace.Ref{ID: id})
		if item == nil || item.Withdrawn {
			continue
		}
		for _, artifact := range s.Needs[id] {
			if byArtifact[artifact] == nil {
				byArtifact[artifact] = &Coverage{Rule: "needs-" + artifact, Demand: "each item that needs " + artifact + " is covered by one"}
			}
			coverage := byArtifact[artifact]
			coverage.Items++
			if !hasArtifact(s.Links, item, artifact) {
				coverage.addGap(finding.On(codes.Uncovered, item, finding.Say("%s needs %s, and none covers it", id, artifact),
					fmt.Sprintf("add the tag [%s->%s], or an item of that type that covers it", artifact, id)))
			}
		}
	}
	var all []Coverage
	for _, artifact := range slices.Sorted(maps.Keys(byArtifact)) {
		all = append(all, *byArtifact[artifact])
	}
	return all
}

func hasArtifact(g Links, item *trace.Item, artifact string) bool {
	for link, from := range g.LinksTo(item.Ref()) {
		if link.Artifact == artifact && covers(link, from) {
			return true
		}
	}
	return false
}
