package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/words"
)

// assignRoles decides the role of each candidate that is in its type's files.
//
// The surest form declares. Any other place is a duplicate if it says something else in the
// way that an item would. If not, it is a mention, and what it says is added to the item.
func (d *declarations) assignRoles(candidates []candidate, ofAll *custom) *habits {
	primaries := map[string]*candidate{}
	rivals := map[string][]*candidate{}
	// A list below "Related:" may still hold requirements.
	demanding := map[group]bool{}
	for i := range candidates {
		if c := &candidates[i]; c.Tentative && c.Points && c.Normative() {
			demanding[c.group()] = true
		}
	}
	for i := range candidates {
		c := &candidates[i]
		id := c.qualify(c.Item.StableID())
		switch {
		case c.Form == extract.Code || c.role == misplaced:
		case c.OnlyRefers, c.Tentative && ((c.Points && !demanding[c.group()]) || c.isTarget()):
			c.role = prose
		case primaries[id] == nil:
			primaries[id] = c
		default:
			rivals[id] = append(rivals[id], c)
		}
	}
	for id, others := range rivals {
		all := surestFirst(append([]*candidate{primaries[id]}, others...))
		primaries[id], rivals[id] = all[0], all[1:]
		for _, c := range all[1:] {
			c.role, c.primary = mentions, all[0]
		}
	}
	h := newHabits(candidates)
	d.custom = h.custom
	if ofAll != nil {
		h.custom = *ofAll
	}
	for i := range candidates {
		switch c := &candidates[i]; {
		case c.role == misplaced:
			c.primary = primaries[c.Item.StableID()]
		case c.OnlyRefers && primaries[c.qualify(c.Item.StableID())] != nil:
			c.role, c.primary = mentions, primaries[c.qualify(c.Item.StableID())]
		case c.role == mentions && h.isDuplicate(c):
			c.role = duplicates
		}
	}
	markOnlyListed(candidates, rivals, h)
	return h
}

// isTarget reports whether a candidate's ID was read as the target of a link in the text around it.
func (c *candidate) isTarget() bool {
	isHere := func(cited extract.Citation) bool { return cited.Line == c.Item.Line && cited.ID == c.Item.ID }
	return c.Form == extract.Statement && c.TextLine == c.Item.Line && c.parent != nil &&
		slices.ContainsFunc(c.parent.Citations, isHere)
}

// surestFirst orders the places that could declare one ID.
func surestFirst(all []*candidate) []*candidate {
	slices.SortStableFunc(all, bySureness)
	// An entry of an index gives way to the item that it stands for, however that is written.
	for i, c := range all {
		if first := all[0]; c.Tentative && c.Form != extract.Row && !first.Tentative && first.Form != extract.Section &&
			!first.Normative() && (first.Points || c.WholeFile || (c.Form == extract.Statement && c.Normative()) ||
			(first.InIndex && !c.InIndex && restates(first, c))) {
			all[0], all[i] = c, first
			break
		}
	}
	return all
}

func bySureness(a, b *candidate) int {
	order := slices.Compare(doubtsAbout(a), doubtsAbout(b))
	if order != 0 || (!a.Tentative && (a.Form != extract.Row || a.Columns == b.Columns)) ||
		(a.file == b.file && a.Form == b.Form && a.Columns == b.Columns) {
		return order
	}
	// Of two tables with different columns, one declares if it demands, is laid out for the type, or says more.
	return cmp.Or(
		oneIf(b.Normative())-oneIf(a.Normative()),
		b.columnsOfType()-a.columnsOfType(),
		len(b.Item.Text+b.Item.Title)-len(a.Item.Text+a.Item.Title),
	)
}

// columnsOfType counts the fields of a row that its type requires. One that is named for the type, as "Hazard" is,
// counts too.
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
	isEntry := oneIf(c.Listed() && !c.Normative())
	isRun := oneIf(isLogRow(c) && !c.Normative())
	if c.Tentative {
		return []int{1, oneIf(c.CitesOnly), isEntry, isRun, oneIf(!c.WholeFile), oneIf(c.Form != extract.Row)}
	}
	return []int{0, isEntry, int(c.Form), oneIf(c.Listed()), isRun}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// habits is where and how the items of each type are written.
type habits struct {
	custom
	// homes holds the files of each type, and sureHomes those with an item that is not tentative.
	homes, sureHomes map[home]bool
}

// custom is the part of the habits that bears on other files.
type custom struct {
	forms map[string][]habit
	// sure counts the items of each type that are not tentative.
	sure map[string]int
}

type home struct {
	file     *extract.File
	typeName string
}

type habit struct {
	form                 extract.Form
	tentative, wholeFile bool
}

func (c *candidate) habit() habit { return habit{c.Form, c.Tentative, c.Tentative && c.WholeFile} }

func newHabits(candidates []candidate) *habits {
	h := &habits{
		custom: custom{forms: map[string][]habit{}, sure: map[string]int{}},
		homes:  map[home]bool{}, sureHomes: map[home]bool{},
	}
	for i := range candidates {
		c := &candidates[i]
		if c.role != declares || c.Form == extract.Code {
			continue
		}
		h.homes[home{c.file, c.Item.Type}] = true
		if !c.Tentative {
			h.sure[c.Item.Type]++
			h.sureHomes[home{c.file, c.Item.Type}] = true
		}
		if !slices.Contains(h.forms[c.Item.Type], c.habit()) {
			h.forms[c.Item.Type] = append(h.forms[c.Item.Type], c.habit())
		}
	}
	return h
}

// isAtHome reports whether a candidate's file declares items of its type.
func (h *habits) isAtHome(c *candidate) bool { return h.homes[home{c.file, c.Item.Type}] }

// isUsual reports whether some item of a candidate's type has its form, or there is none to go by.
func (h *habits) isUsual(c *candidate) bool {
	forms := h.forms[c.Item.Type]
	return !c.CitesOnly && (len(forms) == 0 || slices.Contains(forms, c.habit()))
}

// isListOfTitles reports whether a plain entry of a list only names an item, of a type that is written otherwise
// elsewhere.
func (h *habits) isListOfTitles(c *candidate) bool {
	const many = 20
	return c.Tentative && c.Form == extract.Statement && c.Group != 0 && h.sure[c.Item.Type] >= many &&
		!h.sureHomes[home{c.file, c.Item.Type}] && !c.Normative() && !strings.ContainsAny(c.Item.Text, ".。\n")
}

// isDuplicate reports whether a second place about an ID stands for another item.
func (h *habits) isDuplicate(c *candidate) bool {
	primary := c.primary
	isRepeat := restates(c, primary)
	switch {
	case c.CitesOnly, isLogRow(c) && c.Columns != primary.Columns:
		return false
	case c.Form == extract.Row && primary.Form == extract.Row && c.Columns == primary.Columns:
		return !c.Listed() || !isRepeat
	case c.Form == extract.Row:
		return !isRepeat && ((c.Normative() && !c.Listed()) || contradicts(c, primary))
	case c.habit() != primary.habit() && c.Form == extract.Statement && !extract.Demands(c.Item.Title) &&
		quotesTitle(c, primary):
		return false
	case c.Tentative && c.habit() != primary.habit():
		return c.Normative() && (h.isAtHome(c) || c.namesItself()) && !c.standsInItem() &&
			!isAlike(c.statement(), primary)
	case c.Tentative && c.Form == extract.Section:
		return !isRepeat && (h.isAtHome(c) || c.WholeFile || !isAlike(c.Item.Title, primary))
	case c.Tentative:
		return !isRepeat && (c.Normative() || !c.InIndex)
	case c.Form == primary.Form && !c.Listed():
		return true
	case c.Listed() &&
		(c.Form != extract.Section || strings.Contains(letters(primary.Item.Title), letters(c.Item.Title))):
		return c.Normative() && !isRepeat
	}
	return !isRepeat
}

// namesItself reports whether a section gives the ID as its own: after a label, as its file's name, or last in its
// heading above one sentence. A longer section with an ID in its heading is more often about that item.
func (c *candidate) namesItself() bool {
	isOneSentence := !strings.Contains(strings.TrimSpace(c.Item.Text), "\n")
	return c.Form == extract.Section &&
		(c.Item.Line > c.Item.FirstLine || c.TextLine == c.Item.FirstLine || isOneSentence)
}

// contradicts reports whether a row has the column that holds the text of another, with another subject in it.
func contradicts(c, primary *candidate) bool {
	if primary.Form != extract.Row {
		return false
	}
	return slices.ContainsFunc(primary.Item.Fields, func(text trace.Field) bool {
		return text.InText && slices.ContainsFunc(c.Item.Fields, func(cell trace.Field) bool {
			return words.Same(cell.Name, text.Name) && !isAlike(cell.Value, primary)
		})
	})
}

// statement returns what a candidate says.
func (c *candidate) statement() string {
	if strings.TrimSpace(c.Item.Text) == "" {
		return c.Item.Title
	}
	return c.Item.Text
}

// restates reports whether all that c says is also in the declaration.
func restates(c, primary *candidate) bool {
	return strings.Contains(letters(primary.Item.Title+primary.Item.Text), letters(c.statement()))
}

// quotesTitle reports whether c starts with the title of the declaration.
func quotesTitle(c, primary *candidate) bool {
	return primary.Item.Title != "" && strings.HasPrefix(letters(c.statement()), letters(primary.Item.Title))
}

func letters(text string) string { return strings.Join(wordsOf(text), "") }

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !ident.IsWordRune(r) })
}

// isAlike reports whether a text is on an item's subject: half of its words or more start as words of the item do.
func isAlike(text string, primary *candidate) bool {
	known := letters(primary.Item.Title + primary.Item.Text)
	shared, all := 0, 0
	for _, word := range wordsOf(text) {
		if extract.Demands(word) && ident.IsASCII(word) {
			continue
		}
		for _, part := range partsOf(word) {
			all++
			shared += oneIf(strings.Contains(known, part))
		}
	}
	return 2*shared >= all
}

// partsOf returns the start of a word that is long enough to go by, or its pairs of signs in a script without spaces.
func partsOf(word string) (parts []string) {
	const shortest, stem = 3, 5
	runes := []rune(word)
	switch {
	case ident.IsUnspaced(runes[0]):
		for i := range len(runes) - 1 {
			parts = append(parts, string(runes[i:i+2]))
		}
	case len(runes) >= shortest:
		parts = append(parts, string(runes[:min(len(runes), stem)]))
	}
	return parts
}

// group is one table or list.
type group struct {
	file *extract.File
	id   int
}

// group also gathers the tentative headings and paragraphs of a file.
func (c *candidate) group() group {
	if c.Group == 0 && c.Tentative {
		return group{c.file, -int(c.Form)}
	}
	return group{c.file, c.Group}
}

// markOnlyListed keeps an index from declaring an item that was deleted and left in it.
// A table or list is an index when half of it or more only mentions other declarations.
func markOnlyListed(candidates []candidate, rivals map[string][]*candidate, h *habits) {
	balance := map[group]int{}
	for i := range candidates {
		switch c := &candidates[i]; {
		case c.group().id == 0:
		case c.role == mentions:
			balance[c.group()]++
		case c.role == declares || c.role == duplicates:
			balance[c.group()]--
		}
	}
	for i := range candidates {
		c := &candidates[i]
		if c.role != declares || (c.Form < extract.Statement && !c.Tentative) ||
			slices.ContainsFunc(rivals[c.qualify(c.Item.StableID())], isDuplicate) {
			continue
		}
		inIndex := c.group().id != 0 && balance[c.group()] >= 0 && (c.Listed() || !c.Normative())
		saysNothing := c.Listed() && !c.Normative() && (c.Group == 0 || !strings.Contains(c.Item.Title, " "))
		if inIndex || h.isListOfTitles(c) || (saysNothing && c.Form != extract.Section) {
			c.role = onlyListed
		}
	}
}

func isDuplicate(c *candidate) bool { return c.role == duplicates }
