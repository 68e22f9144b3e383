package config

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/words"
)

// validator checks what the keys of a configuration mean together. A name that
// refers to nothing is an error, because it would turn a check off unseen.
type validator struct {
	*Config
	*problems
}

func (v validator) validate() {
	for _, t := range v.Types {
		v.checkType(t)
	}
	for _, e := range v.Externals {
		v.checkNewType(e.Entry, "externals")
		if e.ID == nil || e.Source == "" {
			v.add(e.Line, "externals.%s needs both id and source", e.Name)
		}
		if v.Type(e.Name) != nil {
			v.add(e.Line, "externals.%s has the name of a type; rename one of them", e.Name)
		}
	}
	for _, s := range v.Siblings {
		v.checkSibling(s)
	}
	for i := range v.Links {
		v.checkLink(&v.Links[i])
	}
	for i := range v.Rules {
		v.checkRule(&v.Rules[i])
	}
	for _, b := range v.Baselines {
		v.checkBaseline(b)
	}
	v.checkApprovers()
	v.checkOwnership()
	v.checkRisk()
}

func (v validator) checkNewType(e Entry, section string) {
	if slices.Contains([]string{trace.TypeComponent, trace.TypeTest, trace.TypeUnknown}, e.Name) {
		v.add(e.Line, "%s.%s: that name belongs to a built-in type; choose another, such as %s-item", section, e.Name, e.Name)
	}
}

func (v validator) checkType(t Type) {
	v.checkNewType(t.Entry, "types")
	switch {
	case !slices.Contains([]string{"", StyleKiro, StyleTracey, StyleOpenSpec, StyleAnyID}, t.Style):
		v.add(t.Line, "types.%s.style can only be %q, %q, %q or %q; every other style is always read",
			t.Name, StyleKiro, StyleTracey, StyleOpenSpec, StyleAnyID)
	case t.Style != "" && (t.ID != nil || len(t.Files) == 0):
		v.add(t.Line, "types.%s: the %s style takes files and no id", t.Name, t.Style)
	case t.Style != "" && len(t.DeclaredBy) > 0:
		v.add(t.Line, "types.%s: declared_by goes with an id, and not with a style", t.Name)
	case t.Style == "" && t.ID == nil:
		v.add(t.Line, `types.%s has no id; add a regular expression such as id: 'REQ-\d+'`, t.Name)
	}
	if t.Scope != "" && t.Scope != ScopeFolder {
		v.add(t.Line, "types.%s.scope can only be %q", t.Name, ScopeFolder)
	}
	for _, field := range t.Defaults {
		if len(field.Values) == 0 || slices.Contains(field.Values, "") {
			v.add(field.Line, "types.%s.defaults.%s has no value; give the one that a missing field means", t.Name, field.Name)
		}
		v.checkAllowed(&t, "types."+t.Name+".defaults", field)
	}
	for _, field := range t.Fields {
		if len(field.Values) == 0 {
			v.add(field.Line, "types.%s.fields.%s allows no value; list some", t.Name, field.Name)
		}
	}
}

func (v validator) checkLink(link *Link) {
	if first := v.Link(link.Name); first != link {
		v.add(link.Line, "links.%s is written the same as links.%s; merge the two", link.Name, first.Name)
	}
	if len(link.From) == 0 || len(link.To) == 0 {
		v.add(link.Line, "links.%s needs both from and to, each a list of types", link.Name)
	}
	for _, spelling := range slices.Concat([]string{link.Name}, link.Spellings, link.Upstream) {
		if words.Key(spelling) == "" {
			v.add(link.Line, "links.%s: the spelling %q has no letters", link.Name, spelling)
		}
	}
	v.checkTypeNames(link.Line, "links."+link.Name, slices.Concat(link.From, link.To))
}

// checkTypeNames lets a name through that only a sibling may know, unless it looks like a slip.
func (v validator) checkTypeNames(line int, key string, names []string) {
	known := v.TypeNames()
	for _, name := range names {
		slip := slices.ContainsFunc(known, func(k string) bool { return words.IsTypo(name, k) || words.Same(name, k) })
		if !slices.Contains(known, name) && (len(v.Siblings) == 0 || slip) {
			v.unknown(line, key, "type", name, known)
		}
	}
}

func (v validator) unknown(line int, key, what, name string, known []string) {
	if len(known) == 0 {
		v.add(line, "%s names the %s %q, but none is defined", key, what, name)
		return
	}
	v.add(line, "%s names the unknown %s %q; the nearest is %q", key, what, name, words.Nearest(name, known, 1)[0])
}

func (v validator) checkRule(rule *Rule) {
	demands := []string{rule.Needs, rule.Cites, rule.Verdict, strings.Join(namesOf(rule.Forbids), "-")}
	demands = slices.DeleteFunc(demands, func(demand string) bool { return demand == "" })
	if rule.Type == "" || len(demands) != 1 {
		v.add(rule.Line, "a rule takes a type and exactly one of needs, cites, forbids and verdict")
		return
	}
	rule.Name = cmp.Or(rule.Name, strings.ToLower(rule.Type+"-"+demands[0]))
	key := "rule " + rule.Name
	switch {
	case !slices.Contains(v.TypeNames(), rule.Type):
		v.unknown(rule.Line, key, "type", rule.Type, v.TypeNames())
	case rule.Needs != "" || rule.Cites != "":
		v.checkRuleLink(rule, key)
	case rule.Level != "":
		v.add(rule.Line, "%s: level goes only with needs or cites", key)
	case rule.Verdict != "" && rule.Verdict != string(trace.Passed):
		v.add(rule.Line, "%s: verdict can only be %q", key, trace.Passed)
	}
	if levels := namesOf(v.Code.Levels); rule.Level != "" && !slices.Contains(levels, rule.Level) {
		v.unknown(rule.Line, key, "level", rule.Level, levels)
	}
	for _, condition := range rule.Conditions() {
		if len(condition.Values) == 0 || rule.Type == trace.TypeComponent || rule.Type == trace.TypeTest {
			v.add(condition.Line, "%s would apply to nothing: where and forbids take a field of a document item and its values", key)
		}
		v.checkAllowed(v.Type(rule.Type), key, condition)
	}
}

func (v validator) checkRuleLink(rule *Rule, key string) {
	kind := cmp.Or(rule.Needs, rule.Cites)
	link := v.Link(kind)
	switch {
	case link == nil:
		v.unknown(rule.Line, key, "link", kind, namesOf(v.Links))
	case link.Assumption:
		v.add(rule.Line, "%s: %s is an assumption, which gives no coverage; name another link", key, link.Name)
	case rule.Needs != "" && !slices.Contains(link.To, rule.Type):
		v.add(rule.Line, "%s can never be met: links.%s does not go to %s", key, link.Name, rule.Type)
	case rule.Cites != "" && !slices.Contains(link.From, rule.Type):
		v.add(rule.Line, "%s can never be met: links.%s does not go from %s", key, link.Name, rule.Type)
	case rule.Needs != "":
		rule.Needs = link.Name
	default:
		rule.Cites = link.Name
	}
}

// checkAllowed holds some values of a field to those that a type lists for it. t may be nil.
func (v validator) checkAllowed(t *Type, key string, given FieldValues) {
	if t == nil {
		return
	}
	for _, field := range t.Fields {
		for _, value := range given.Values {
			allowed := slices.ContainsFunc(field.Values, func(a string) bool { return words.Same(a, value) })
			if words.Same(field.Name, given.Name) && !allowed {
				v.unknown(given.Line, key, field.Name+" value", value, field.Values)
			}
		}
	}
}

func (v validator) checkBaseline(b Baseline) {
	if b.Tags == "" || len(b.Covers) == 0 {
		v.add(b.Line, "baselines.%s needs both tags and covers", b.Name)
	}
	if !doublestar.ValidatePattern(b.Tags) {
		v.add(b.Line, "baselines.%s.tags: %q is not a usable glob: %v", b.Name, b.Tags, path.ErrBadPattern)
	}
	if err := limit.Glob(b.Tags); err != nil {
		v.add(b.Line, "baselines.%s.tags: %v", b.Name, err)
	}
	v.checkTypeNames(b.Line, "baselines."+b.Name, b.Covers)
}

func (v validator) checkApprovers() {
	for _, approver := range v.ChangeRequests.Approvers {
		if !strings.Contains(approver, "@") || strings.ContainsAny(approver, " <>,;") {
			v.add(v.ChangeRequests.Line, "change_requests.approvers: %q is no e-mail address; list each address alone", approver)
		}
	}
}

func (e Entry) name() string { return e.Name }

func namesOf[T interface{ name() string }](entries []T) []string {
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.name()
	}
	return names
}
