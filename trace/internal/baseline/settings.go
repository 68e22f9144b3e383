package baseline

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/words"
)

// This file lists the ways in which one configuration can ask for less than another.
// A closed request holds the digest of each one's key, so those never change.

// comparison collects the weakenings from one configuration to the next.
type comparison struct {
	was, is *config.Config
	found   []weakening
}

func (c *comparison) add(line int, how finding.Text) { c.found = append(c.found, weakening{line, how}) }

// lost adds a weakening if a list no longer holds all that it did.
func (c *comparison) lost(line int, key string, was, is []string) {
	if names := without(was, is); len(names) > 0 {
		c.add(line, finding.KeyHoldsLess.Say("%s no longer holds %s", key, strings.Join(names, ", ")))
	}
}

// gained adds a weakening if a list holds more than it did.
func (c *comparison) gained(line int, key string, was, is []string) {
	if names := without(is, was); len(names) > 0 {
		c.add(line, finding.KeyHoldsMore.Say("%s now also holds %s", key, strings.Join(names, ", ")))
	}
}

func (c *comparison) gone(line int, key string) {
	c.add(line, finding.KeySettingGone.Say("%s is gone", key))
}

func baselineWeakenings(name string, earlier *release, now *config.Baseline) []weakening {
	if now == nil {
		return []weakening{baselineGone(name)}
	}
	c := &comparison{}
	then := earlier.baseline
	if !now.Freezes(earlier.Name) {
		c.add(now.Line, finding.KeyTagsNarrowed.Say("baselines.%s.tags no longer matches %s", name, earlier.Name))
	}
	if then.Required && !now.Required {
		c.add(now.Line, finding.KeyNotRequired.Say("baselines.%s is no longer required", name))
	}
	if dropped := without(then.Covers, now.Covers); len(dropped) > 0 {
		c.add(now.Line, finding.KeyCoversLess.Say("baselines.%s no longer covers %s", name, strings.Join(dropped, ", ")))
	}
	return c.found
}

func settingWeakenings(was, is *config.Config) []weakening {
	c := &comparison{was: was, is: is}
	c.compareRequests(was.ChangeRequests, is.ChangeRequests)
	for _, rule := range was.Rules {
		c.compareRule(rule)
	}
	for _, then := range was.Types {
		if now := is.Type(then.Name); now != nil {
			c.compareType(then, *now)
		}
	}
	for _, link := range was.Links {
		c.compareLink(link)
	}
	c.compareLevels()
	return c.found
}

func (c *comparison) compareRequests(was, is config.ChangeRequests) {
	if was.Dir != "" {
		c.gained(is.Line, "change_requests.accepted", was.Accepted, is.Accepted)
	}
	c.lost(is.Line, "change_requests.required", was.Required, is.Required)
	switch {
	case len(was.Approvers) == 0:
	case len(is.Approvers) == 0:
		c.gone(is.Line, "change_requests.approvers")
	default:
		c.gained(is.Line, "change_requests.approvers", was.Approvers, is.Approvers)
	}
	if was.Independent && !is.Independent {
		c.gone(is.Line, "change_requests.independent")
	}
}

// compareRule goes by what a rule asks, so that one may be renamed.
func (c *comparison) compareRule(then config.Rule) {
	if slices.ContainsFunc(c.is.Rules, func(now config.Rule) bool { return asksAsMuch(now, then) }) {
		return
	}
	i := slices.IndexFunc(c.is.Rules, func(now config.Rule) bool { return now.Name == then.Name })
	if i < 0 {
		c.gone(1, "the rule "+then.Name)
		return
	}
	now := c.is.Rules[i]
	c.add(now.Line, finding.KeyRuleAsksLess.Say("the rule %s asks for less, with %s", now.Name, describeRule(now)))
}

func asksAsMuch(now, then config.Rule) bool {
	isAlike := now.Type == then.Type && words.Same(now.Needs, then.Needs) && words.Same(now.Cites, then.Cites) &&
		now.Verdict == then.Verdict && (then.Level == "" || now.Level == then.Level)
	selectsFewer := func(where config.FieldValues) bool {
		before := valuesOf(then.Where, where.Name)
		return before == nil || len(without(before, where.Values)) > 0
	}
	forbidsLess := func(before config.FieldValues) bool {
		return len(without(before.Values, valuesOf(now.Forbids, before.Name))) > 0
	}
	return isAlike && !slices.ContainsFunc(now.Where, selectsFewer) && !slices.ContainsFunc(then.Forbids, forbidsLess)
}

func describeRule(rule config.Rule) string {
	var parts []string
	add := func(key, value string) {
		if value != "" {
			parts = append(parts, key+" "+value)
		}
	}
	add("type", rule.Type)
	add("needs", rule.Needs)
	add("cites", rule.Cites)
	add("level", rule.Level)
	add("verdict", rule.Verdict)
	for _, field := range rule.Where {
		add("where "+field.Name, strings.Join(field.Values, " or "))
	}
	for _, field := range rule.Forbids {
		add("forbids "+field.Name, strings.Join(field.Values, " or "))
	}
	return strings.Join(parts, ", ")
}

// valuesOf returns nil for a field that a list lacks.
func valuesOf(fields []config.FieldValues, name string) []string {
	if i := slices.IndexFunc(fields, func(f config.FieldValues) bool { return words.Same(f.Name, name) }); i >= 0 {
		return fields[i].Values
	}
	return nil
}

func (c *comparison) compareType(then, now config.Type) {
	key := "types." + then.Name
	c.lost(now.Line, key+".required", then.Required, now.Required)
	for _, field := range then.Fields {
		if allowed := valuesOf(now.Fields, field.Name); allowed == nil {
			c.gone(now.Line, key+".fields."+field.Name)
		} else {
			c.gained(now.Line, key+".fields."+field.Name, field.Values, allowed)
		}
	}
	// A default can take items out of a rule, or stand in for a field that was asked for.
	for _, field := range now.Defaults {
		isAsked := slices.ContainsFunc(
			c.was.FieldNames(&then),
			func(name string) bool { return words.Same(name, field.Name) },
		)
		if isAsked {
			c.gained(field.Line, key+".defaults."+field.Name, valuesOf(then.Defaults, field.Name), field.Values)
		}
	}
}

func (c *comparison) compareLink(then config.Link) {
	key := "links." + then.Name
	now := c.is.Link(then.Name)
	if now == nil {
		c.gone(1, key)
		return
	}
	if then.Reassess && !now.Reassess {
		c.gone(now.Line, key+".reassess")
	}
	if then.Assumption && !now.Assumption {
		c.gone(now.Line, key+".assumption")
	}
	// More types at the far end let more things meet a rule. A link that a notation brings grows by itself.
	if now.Line == 0 {
		return
	}
	if slices.ContainsFunc(c.was.Rules, func(rule config.Rule) bool { return rule.Needs == then.Name }) {
		c.gained(now.Line, key+".from", then.From, now.From)
	}
	if slices.ContainsFunc(c.was.Rules, func(rule config.Rule) bool { return rule.Cites == then.Name }) {
		c.gained(now.Line, key+".to", then.To, now.To)
	}
}

// compareLevels is for the levels that rules ask for, which more files could then meet.
func (c *comparison) compareLevels() {
	for _, then := range c.was.Code.Levels {
		isAsked := slices.ContainsFunc(c.was.Rules, func(rule config.Rule) bool { return rule.Level == then.Name })
		i := slices.IndexFunc(c.is.Code.Levels, func(now config.NamedGlobs) bool { return now.Name == then.Name })
		if isAsked && i >= 0 {
			now := c.is.Code.Levels[i]
			c.gained(now.Line, "code.levels."+then.Name, spelt(then.Globs), spelt(now.Globs))
		}
	}
}

func spelt(globs config.Globs) []string {
	texts := make([]string, len(globs))
	for i, glob := range globs {
		texts[i] = glob.String()
	}
	return texts
}
