package detect

import (
	"fmt"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/report"
)

// ProposeRules returns the coverage rules that four in five of a type's items already meet.
func ProposeRules(c *config.Config, graph *trace.Graph) []report.ProposedRule {
	const fewest = 3
	items, met := countLinked(graph)
	var rules []report.ProposedRule
	for _, t := range c.Types {
		for _, link := range c.Links {
			for _, key := range []string{"needs", "cites"} {
				count := met[demand{t.Name, key, link.Name}]
				if count < fewest || 5*count < 4*items[t.Name] || link.Name == config.LinkPartOf {
					continue
				}
				name := strings.ToLower(strings.ReplaceAll(t.Name+"-"+key+"-"+link.Name, " ", "-"))
				rules = append(rules, report.ProposedRule{
					YAML: fmt.Sprintf(
						"{name: %s, type: %s, %s: %s}",
						scalar(name),
						scalar(t.Name),
						key,
						scalar(link.Name),
					),
					Items: items[t.Name],
					Met:   count,
				})
			}
		}
	}
	return rules
}

// demand is what a rule asks of a type: that it "needs" or "cites" a link.
type demand struct{ typeName, key, link string }

// countLinked counts the active items of each type, and those that meet each demand.
func countLinked(graph *trace.Graph) (items map[string]int, met map[demand]int) {
	items, met = map[string]int{}, map[demand]int{}
	for _, item := range graph.Items() {
		if item.Withdrawn || item.IsCode() {
			continue
		}
		items[item.Type]++
		meets := map[demand]bool{}
		note := func(key string, link *trace.Link, other *trace.Item) {
			if !link.Assumption && !link.Outdated && !other.Withdrawn {
				meets[demand{item.Type, key, link.Kind}] = true
			}
		}
		for link, from := range graph.LinksTo(item.Ref()) {
			note("needs", link, from)
		}
		for link, to := range graph.LinksFrom(item.Ref()) {
			note("cites", link, to)
		}
		for d := range meets {
			met[d]++
		}
	}
	return items, met
}

// WithRules returns the text with some rules in comments, in the place of its example of one.
func (p *Proposal) WithRules(rules []report.ProposedRule) string { return p.plan.yaml(rules) }
