package chains

import (
	"cmp"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// setColumns orders the types by the lowest place at which a path enters each,
// and gives each field to those that have it.
func setColumns(c *report.Chains, from report.Type, fields []string) {
	c.Columns = []report.ChainColumn{{Type: from.Name, Label: from.Label}}
	depth := map[string]int{from.Name: 0}
	members := map[string][]*report.ChainItem{}
	var tests []*report.ChainItem
	for _, row := range c.Rows {
		steps := row.Above()
		for i, step := range steps {
			it := step.Item
			if members[it.Type] == nil && it.Type != from.Name {
				c.Columns = append(c.Columns, report.ChainColumn{Type: it.Type, Label: it.Label})
			}
			members[it.Type] = append(members[it.Type], it)
			if !slices.ContainsFunc(steps[:i], func(s report.ChainStep) bool { return s.Item.Type == it.Type }) {
				depth[it.Type] = max(depth[it.Type], i)
			}
		}
		if row.Test() != nil {
			tests = append(tests, row.Test())
		}
	}
	if members[trace.TypeComponent] != nil && from.Name != trace.TypeComponent {
		depth[trace.TypeComponent] = len(c.Items) // Code comes after all documents.
	}
	slices.SortStableFunc(c.Columns, func(a, b report.ChainColumn) int {
		return cmp.Compare(depth[a.Type], depth[b.Type])
	})
	c.TestFields = heldBy(tests, fields)
	for i, column := range c.Columns {
		c.Columns[i].Fields = heldBy(members[column.Type], fields)
	}
	// A field that was asked for and that no item has is shown empty, and not dropped.
	held := heldBy(c.Items, fields)
	for _, name := range fields {
		if !slices.Contains(held, name) {
			c.Columns[0].Fields = append(c.Columns[0].Fields, name)
		}
	}
}

func heldBy(items []*report.ChainItem, fields []string) []string {
	held := []string{}
	for _, name := range fields {
		if slices.ContainsFunc(items, func(it *report.ChainItem) bool { return it.Values[name] != "" }) {
			held = append(held, name)
		}
	}
	return held
}
