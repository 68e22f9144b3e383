package detect

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/parallel"
)

// family is the IDs that start alike, wherever they stand as if declared.
type family struct {
	// prefix is the first word with what joins it to the rest: "REQ-", "dsn~" or "R". For a style it is that's name.
	prefix string
	// style is set for a notation whose IDs have no pattern.
	style string
	// homes holds the files that really declare them, and members those declarations.
	homes   []*surveyed
	members []*declaration
	// rivals holds the other files in which one would be read as a new item or a duplicate.
	rivals []*surveyed
	scoped bool
	habit  habit
	// inCommentary is set if it stands only in files that mostly repeat other items.
	inCommentary bool
}

// habit is a way of writing items.
type habit struct {
	form      extract.Form
	tentative bool
}

func habitOf(d *declaration) habit { return habit{d.Form, d.Tentative} }

var firstWord = lazy.Regexp(`^(\d+\pL*-|\pL[\pL\d]*[-_~]|\pL+\.|\pL+)`)

// prefixOf gives Kiro's numbers, which have none, the name of their style.
func prefixOf(id string) string { return cmp.Or(firstWord().FindString(id), config.StyleKiro) }

// many is how many items show a habit.
const many = 20

// isJoined reports whether a sign joins the family's first word to the rest.
func (f *family) isJoined() bool { return f.word() != f.prefix }

func (f *family) word() string { return strings.TrimRight(f.prefix, "-_~.") }

// sighting is the declarations of one family in one file.
type sighting struct {
	file         *surveyed
	declarations []*declaration
	normative    int
	// marked holds the IDs, of any family, that markers in code cite.
	marked map[string]bool
	// isCommentary is set if the file mostly repeats items of others, so that it is no home.
	isCommentary bool
}

func (s *sighting) holdsSureForm() bool {
	return slices.ContainsFunc(s.declarations, func(d *declaration) bool { return !d.Tentative })
}

// place is a file with a way in which items are written there.
type place struct {
	file *surveyed
	habit
}

// findFamilies reads the documents twice, since what a file is to one family says what it is to the others.
func findFamilies(documents []*surveyed, marked map[string]bool) []*family {
	sightings := sightingsIn(documents, marked)
	first := familiesOf(sightings, nil)
	established := map[place]bool{}
	for _, f := range first {
		if len(f.members) >= large*len(f.homes) {
			established[place{f.homes[0], f.habit}] = true
		}
	}
	families := familiesOf(sightings, established)
	commentaries := commentariesAmong(families, sightings)
	if len(commentaries) == 0 {
		return families
	}
	for _, all := range sightings {
		hasOther := slices.ContainsFunc(all, func(s *sighting) bool { return !commentaries[s.file] })
		for _, s := range all {
			s.isCommentary = hasOther && commentaries[s.file]
		}
	}
	families = familiesOf(sightings, established)
	for _, f := range families {
		f.inCommentary = commentaries[f.homes[0]]
	}
	return families
}

// commentariesAmong returns the files whose headings mostly repeat the items of other files, as a test report's do.
func commentariesAmong(families []*family, sightings map[string][]*sighting) map[*surveyed]bool {
	balance := map[*surveyed]int{}
	for _, f := range families {
		homeOf := map[string]string{}
		for _, d := range f.members {
			homeOf[d.Item.ID] = d.Item.Path
		}
		for _, s := range sightings[f.prefix] {
			for _, d := range s.declarations {
				switch home, isMember := homeOf[d.Item.ID]; {
				case !isMember:
				case home == s.file.path, f.scoped && slices.Contains(f.homes, s.file):
					balance[s.file]--
				case habitOf(d) == habit{form: extract.Section} && !f.scoped:
					balance[s.file]++
				}
			}
		}
	}
	commentaries := map[*surveyed]bool{}
	for file, excess := range balance {
		if excess > 0 {
			commentaries[file] = true
		}
	}
	return commentaries
}

func familiesOf(sightings map[string][]*sighting, established map[place]bool) []*family {
	prefixes := slices.Sorted(maps.Keys(sightings))
	families := make([]*family, len(prefixes))
	parallel.Each(len(prefixes), func(i int) {
		prefix := prefixes[i]
		f := &family{prefix: prefix, habit: usualHabit(sightings[prefix], established)}
		if isStyle(prefix) {
			f.style = prefix
		}
		f.findHomes(slices.Clone(sightings[prefix]))
		f.dropParts()
		families[i] = f
	})
	return slices.DeleteFunc(families, func(f *family) bool { return len(f.members) == 0 })
}

func isStyle(name string) bool {
	return name == config.StyleKiro || name == config.StyleTracey || name == config.StyleOpenSpec
}

func sightingsIn(documents []*surveyed, marked map[string]bool) map[string][]*sighting {
	sightings := map[string][]*sighting{}
	for _, file := range documents {
		for i := range file.declarations {
			d := &file.declarations[i]
			prefix := d.prefix
			if isStyle(d.Item.Type) {
				prefix = d.Item.Type
			}
			if d.Form == extract.Code || isTypedByFormat(d) || isPartOfText(d, file) {
				continue
			}
			if all := sightings[prefix]; len(all) == 0 || all[len(all)-1].file != file {
				sightings[prefix] = append(all, &sighting{file: file, marked: marked})
			}
			s := sightings[prefix][len(sightings[prefix])-1]
			s.declarations = append(s.declarations, d)
			if d.isNormative {
				s.normative++
			}
		}
	}
	return sightings
}

// isPartOfText reports whether a tentative heading more likely cites its ID, from within an item of another family.
func isPartOfText(d *declaration, file *surveyed) bool {
	if !d.Tentative || d.Form != extract.Section || d.Parent < 0 {
		return false
	}
	around := &file.declarations[d.Parent]
	return !around.Tentative && around.prefix != d.prefix && around.isNormative && !d.isNormative
}

func isNumbered(id string) bool { return strings.ContainsFunc(id, unicode.IsDigit) }
