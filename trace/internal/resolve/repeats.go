package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/words"
)

// assignRoles decides the role of each candidate that is in its type's files, and
// returns the one that declares each stable ID.
//
// The surest form declares. Any other is a mention if it only points at that
// one, and a duplicate if it says something of its own.
func assignRoles(candidates []candidate) map[string]*candidate {
	primaries := map[string]*candidate{}
	rivals := map[string][]*candidate{}
	for i := range candidates {
		c := &candidates[i]
		if c.Form == extract.Code || c.role == misplaced {
			continue
		}
		if id := c.qualify(c.Item.StableID()); primaries[id] == nil {
			primaries[id] = c
		} else {
			rivals[id] = append(rivals[id], c)
		}
	}
	for id, others := range rivals {
		all := append([]*candidate{primaries[id]}, others...)
		slices.SortStableFunc(all, bySureness)
		primaries[id], rivals[id] = all[0], all[1:]
		for _, c := range all[1:] {
			c.role = duplicates
			if onlyMentions(c, all[0]) {
				c.role = mentions
			}
		}
	}
	markOnlyListed(candidates, rivals)
	return primaries
}

func bySureness(a, b *candidate) int {
	if order := slices.Compare(doubtsAbout(a), doubtsAbout(b)); order != 0 || a.Form != extract.Row || a.Columns == b.Columns {
		return order
	}
	// Of two tables with different columns, one declares if it demands, is laid out for the type, or says more.
	return cmp.Or(
		oneIf(b.Normative())-oneIf(a.Normative()),
		b.columnsOfType()-a.columnsOfType(),
		len(b.Item.Text+b.Item.Title)-len(a.Item.Text+a.Item.Title),
	)
}

// columnsOfType counts the fields of a row that its type requires. One that is named for the type, as "Hazard" is, counts too.
func (c *candidate) columnsOfType() (count int) {
	if c.itemType == nil {
		return 0
	}
	names := append([]string{c.itemType.Name, c.itemType.Label}, c.itemType.Required...)
	for _, field := range c.Item.Fields {
		count += oneIf(slices.ContainsFunc(names, func(name string) bool { return words.Same(name, field.Name) }))
	}
	return count
}

// doubtsAbout lists what speaks against a candidate, the weightiest first.
func doubtsAbout(c *candidate) []int {
	return []int{oneIf(c.Listed && !c.Normative()), int(c.Form), oneIf(c.Listed), oneIf(isLogRow(c) && !c.Normative())}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func onlyMentions(c, primary *candidate) bool {
	switch {
	case isLogRow(c) && (primary.Form != extract.Row || primary.Columns != c.Columns):
		return true
	case c.Form == extract.Row && c.Listed && (!primary.Listed || primary.Columns != c.Columns):
		return true
	case c.Form == extract.Row && primary.Form == extract.Row && c.Columns == primary.Columns:
		return c.Listed && !c.Normative()
	case c.Form == primary.Form && c.Form != extract.Row && !c.Listed:
		return false
	case c.Listed || c.Form == extract.Row:
		return !c.Normative() || restates(c, primary)
	}
	return restates(c, primary)
}

// restates reports whether all that c says is also in the declaration.
func restates(c, primary *candidate) bool {
	said := c.Item.Text
	if strings.TrimSpace(said) == "" {
		said = c.Item.Title
	}
	return strings.Contains(letters(primary.Item.Title+primary.Item.Text), letters(said))
}

func letters(text string) string {
	return strings.ToLower(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !ident.IsWordRune(r) }), ""))
}

// markOnlyListed keeps an index from declaring an item that was deleted and left in it.
// A table or list is an index when half of it or more only mentions other declarations.
func markOnlyListed(candidates []candidate, rivals map[string][]*candidate) {
	type group struct {
		file *extract.File
		id   int
	}
	balance := map[group]int{}
	for i := range candidates {
		switch c := &candidates[i]; {
		case c.Group == 0:
		case c.role == mentions:
			balance[group{c.file, c.Group}]++
		case c.role != misplaced:
			balance[group{c.file, c.Group}]--
		}
	}
	for i := range candidates {
		c := &candidates[i]
		if c.role != declares || c.Form < extract.Statement || slices.ContainsFunc(rivals[c.qualify(c.Item.StableID())], isDuplicate) {
			continue
		}
		inIndex := c.Group != 0 && balance[group{c.file, c.Group}] >= 0 && (c.Listed || !c.Normative())
		saysNothing := c.Listed && !c.Normative() && (c.Group == 0 || !strings.Contains(c.Item.Title, " "))
		if inIndex || saysNothing {
			c.role = onlyListed
		}
	}
}

func isDuplicate(c *candidate) bool { return c.role == duplicates }
