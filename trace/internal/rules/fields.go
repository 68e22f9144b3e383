package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/read/markdown"
	"github.com/tracemark/tracemark/trace/words"
)

// Fields returns the violations in the fields of the subject's own items, and in the rules that go by them.
func Fields(s Subject) []trace.Finding {
	// known holds the names of each type's fields.
	known := map[string][]string{}
	for i := range s.Config.Types {
		t := &s.Config.Types[i]
		if names := s.Config.FieldNames(t); len(names) > 0 {
			known[t.Name] = names
		}
	}
	if len(known) == 0 {
		return misspeltConditions(s)
	}
	ofItems := s.FieldMemo.Gather(s.Graph, func(item *trace.Item) []trace.Finding {
		if known[item.Type] == nil || !item.IsLocal() || item.Withdrawn {
			return nil
		}
		t := s.Config.Type(item.Type)
		return append(missingFields(s, t, item), badFields(t, known[item.Type], item)...)
	})
	return append(misspeltConditions(s), ofItems...)
}

func missingFields(s Subject, t *config.Type, item *trace.Item) []trace.Finding {
	var findings []trace.Finding
	for _, name := range t.Required {
		if len(valuesOf(item, name)) == 0 && !linksBy(s.Graph, item, name) {
			findings = append(findings, finding.On(codes.MissingField, item,
				finding.KeyFieldMissing.Say("%s has no %s, which every %s needs", item.ID, name, t.Label), fmt.Sprintf(`add "%s: ..." to it`, name)))
		}
	}
	return findings
}

// linksBy lets any spelling of a link stand for the required field of that name.
func linksBy(g *trace.Graph, item *trace.Item, kind string) bool {
	for link := range g.LinksFrom(item.Ref()) {
		if words.Same(link.Kind, kind) {
			return true
		}
	}
	return false
}

func badFields(t *config.Type, known []string, item *trace.Item) []trace.Finding {
	var findings []trace.Finding
	for _, field := range item.Fields {
		// A table elsewhere may use the name of one of the item's own fields for something else.
		_, isOwn := markdown.Field(item.OwnFields(), field.Name)
		if field.AddedIn != "" && isOwn {
			continue
		}
		file := cmp.Or(field.AddedIn, item.Path)
		// A slip in a name would take the item out of the rules that go by that field.
		meant := slices.IndexFunc(known, func(name string) bool { return words.IsTypo(words.Key(field.Name), words.Key(name)) })
		if meant >= 0 && !isAmong(field.Name, known) && len(valuesOf(item, known[meant])) == 0 && !isAmong(known[meant], t.Required) {
			findings = append(findings, finding.At(codes.MisspeltField, file, field.Line, item.ID,
				finding.KeyNearlyField.Say("%s has the field %q, but not %q", item.ID, field.Name, known[meant]), fmt.Sprintf("write %q", known[meant])))
		}
		for _, allowed := range t.Fields {
			if !words.Same(field.Name, allowed.Name) || isAmong(tidy(field.Value), allowed.Values) {
				continue
			}
			for _, value := range split(field.Value) {
				if !isAmong(value, allowed.Values) {
					findings = append(findings, finding.At(codes.DisallowedValue, file, field.Line, item.ID,
						finding.KeyValueRefused.Say("%s has %s %q, which is not allowed", item.ID, allowed.Name, value), "write "+words.Either(allowed.Values)))
				}
			}
		}
	}
	return findings
}

func isAmong(name string, names []string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return words.Same(name, other) })
}

// valuesOf returns what an item's fields of one name hold: each whole, and each part of a list.
func valuesOf(item *trace.Item, name string) []string {
	var values []string
	for _, field := range item.Fields {
		if words.Same(field.Name, name) && tidy(field.Value) != "" {
			values = append(append(values, tidy(field.Value)), split(field.Value)...)
		}
	}
	return values
}

func tidy(value string) string { return strings.Trim(value, " .") }

// split reads "test, inspection (of the log) and analysis" as three values.
func split(value string) []string {
	var values []string
	for part := range strings.FieldsFuncSeq(withoutNotes(strings.ReplaceAll(value, " and ", ",")), isSeparator) {
		part = tidy(part)
		if part != "" {
			values = append(values, part)
		}
	}
	return values
}

func isSeparator(r rune) bool { return strings.ContainsRune(",;/+&", r) }

func withoutNotes(value string) string {
	for {
		before, rest, opened := strings.Cut(value, "(")
		_, after, closed := strings.Cut(rest, ")")
		if !opened || !closed {
			return value
		}
		value = before + after
	}
}
