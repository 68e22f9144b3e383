package rules

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/words"
)

// This file finds the rules that ask for less than they seem to.

// usage is how the active items of a type fill in the field that a condition names.
type usage struct {
	// holders gives the items that have each value, by the value's key.
	holders map[string][]*trace.Item
	items   []*trace.Item
}

func usageOf(g *trace.Graph, typeName, field string) usage {
	u := usage{holders: map[string][]*trace.Item{}}
	for _, item := range g.Items() {
		if item.Type != typeName || item.Repo != "" || item.Withdrawn {
			continue
		}
		u.items = append(u.items, item)
		for _, value := range slices.Compact(valuesOf(item, field)) {
			u.holders[words.Key(value)] = append(u.holders[words.Key(value)], item)
		}
	}
	return u
}

// misspeltConditions reports each slip, in a rule or in an item's value, that takes items out of the rule.
func misspeltConditions(s Subject) []trace.Finding {
	var findings []trace.Finding
	for _, rule := range s.Config.Rules {
		for _, condition := range rule.Conditions() {
			switch u := usageOf(s.Graph, rule.Type, condition.Name); {
			case len(u.holders) == 0:
				findings = append(findings, u.misspeltName(rule, condition)...)
			case !listsValues(s.Config.Type(rule.Type), condition.Name):
				findings = append(findings, u.misspeltValues(rule, condition)...)
			}
		}
	}
	return findings
}

// listsValues reports whether a type says which values a field may have. Rules and items are then held to those.
func listsValues(t *config.Type, field string) bool {
	return t != nil && slices.ContainsFunc(t.Fields, func(f config.FieldValues) bool { return words.Same(f.Name, field) })
}

func (u usage) misspeltName(rule config.Rule, condition config.FieldValues) []trace.Finding {
	for _, item := range u.items {
		for _, field := range item.Fields {
			if words.IsSlip(words.Key(condition.Name), words.Key(field.Name)) {
				return []trace.Finding{finding.At(codes.MisspeltRule, config.FileName, condition.Line, "",
					finding.KeyRuleField.Say("rule %s goes by the field %q, which no %s has; %s has %q", rule.Name, condition.Name, rule.Type, item.ID, field.Name),
					"spell the field alike in the rule and in the items")}
			}
		}
	}
	return nil
}

func (u usage) misspeltValues(rule config.Rule, condition config.FieldValues) []trace.Finding {
	var findings []trace.Finding
	fix := fmt.Sprintf("spell the value alike in the rule and in the items; if both are meant, list them under types.%s.fields.%s", rule.Type, condition.Name)
	for _, key := range slices.Sorted(maps.Keys(u.holders)) {
		meant := slices.IndexFunc(condition.Values, func(value string) bool { return words.IsSlip(words.Key(value), key) })
		if meant < 0 {
			continue
		}
		wanted := condition.Values[meant]
		missed := slices.DeleteFunc(slices.Clone(u.holders[key]), func(item *trace.Item) bool {
			return slices.ContainsFunc(valuesOf(item, condition.Name), func(value string) bool {
				return isAmong(value, condition.Values)
			})
		})
		if len(missed) > 0 && u.holders[words.Key(wanted)] == nil {
			findings = append(findings, finding.At(codes.MisspeltRule, config.FileName, condition.Line, "",
				finding.KeyRuleValue.Say("rule %s goes by %s %q, which no %s has; %s has %q", rule.Name, condition.Name, wanted, rule.Type, missed[0].ID, key), fix))
			continue
		}
		for _, item := range missed {
			findings = append(findings, finding.On(codes.MisspeltField, item,
				finding.KeyNearlyValue.Say("%s has %s %q, but rule %s goes by %q", item.ID, condition.Name, key, rule.Name, wanted), fix))
		}
	}
	return findings
}
