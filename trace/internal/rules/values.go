package rules

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/words"
)

// This file holds an item's values against those that a rule names.

// valuesOf returns what an item has in the field of a condition, or else its type's default.
// A dash is a blank, unless the condition or the type names it.
func (s Subject) valuesOf(item *trace.Item, condition config.FieldValues) []string {
	values := slices.DeleteFunc(valuesOf(item, condition.Name), func(value string) bool {
		return strings.Trim(value, "-–— ") == "" && !isAmong(value, condition.Values) &&
			!s.isListed(item, condition.Name, value)
	})
	t := s.Config.Type(item.Type)
	if len(values) > 0 || t == nil {
		return values
	}
	return valuesNamed(t.Defaults, condition.Name)
}

func valuesNamed(fields []config.FieldValues, name string) []string {
	for _, field := range fields {
		if words.Same(field.Name, name) {
			return field.Values
		}
	}
	return nil
}

// isListed reports whether an item's type lists a value for a field, or each of its parts. It then means only itself.
func (s Subject) isListed(item *trace.Item, name, value string) bool {
	t := s.Config.Type(item.Type)
	if t == nil {
		return false
	}
	listed := valuesNamed(t.Fields, name)
	parts := split(value)
	isOther := func(part string) bool { return !isAmong(part, listed) }
	return isAmong(value, listed) || (len(parts) > 0 && !slices.ContainsFunc(parts, isOther))
}

// matching returns the value of an item that a condition names, or else one that holds such a value as whole words.
func (s Subject) matching(item *trace.Item, condition config.FieldValues) (value string, found bool) {
	values := s.valuesOf(item, condition)
	i := slices.IndexFunc(values, func(value string) bool { return isAmong(value, condition.Values) })
	if i < 0 {
		i = slices.IndexFunc(values, func(value string) bool {
			return holdsAny(value, condition.Values) && !s.isListed(item, condition.Name, value)
		})
	}
	if i < 0 {
		return "", false
	}
	return values[i], true
}

// isUnset reports whether an item leaves open if it meets a condition.
func (s Subject) isUnset(item *trace.Item, condition config.FieldValues) bool {
	if _, meets := s.matching(item, condition); meets {
		return false
	}
	values := s.valuesOf(item, condition)
	return len(values) == 0 || slices.ContainsFunc(values, func(value string) bool {
		return isPlaceholder(value) && !s.isListed(item, condition.Name, value)
	})
}

func isPlaceholder(value string) bool {
	open := []string{
		"tbd", "tbc", "tba", "todo", "to be determined", "to be defined", "to be decided", "to be confirmed",
	}
	return strings.Trim(value, "?…_ ") == "" || holdsAny(value, open)
}

// holdsAny reports whether a value has all the words of one of some names in a row.
func holdsAny(value string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		// The class "A" is not in "B (a guess)".
		if len(name) == 1 {
			return slices.Contains(wordsIn(value), name)
		}
		return len(wordsIn(name)) > 0 && strings.Contains(spaced(value), spaced(name))
	})
}

func spaced(text string) string { return " " + strings.Join(wordsIn(words.Fold(text)), " ") + " " }

func wordsIn(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
