package lapse

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/words"
)

// demandsTheSame reports whether a run that was made against old still speaks for item. old may be nil.
// A field by which rules select items says how an item is checked, and not what it demands.
func demandsTheSame(c *config.Config, old, item *trace.Item) bool {
	if old == nil {
		return false
	}
	return wording.Same(old, item) || wording.Same(withoutSelectors(c, old), withoutSelectors(c, item))
}

func withoutSelectors(c *config.Config, item *trace.Item) *trace.Item {
	bare := *item
	bare.Fields = nil
	lines := strings.Split(item.Text, "\n")
	for _, field := range item.OwnFields() {
		if !selects(c, item.Type, field.Name) {
			bare.Fields = append(bare.Fields, field)
			continue
		}
		written := wordsOf(field.Name + " " + field.Value)
		lines = slices.DeleteFunc(lines, func(line string) bool { return wordsOf(line) == written })
	}
	bare.Text = strings.Join(lines, "\n")
	return &bare
}

// selects reports whether some rule chooses among the items of a type by a field.
func selects(c *config.Config, typeName, field string) bool {
	isField := func(where config.FieldValues) bool { return words.Same(where.Name, field) }
	return slices.ContainsFunc(c.Rules, func(rule config.Rule) bool {
		return rule.Type == typeName && slices.ContainsFunc(rule.Where, isField)
	})
}
