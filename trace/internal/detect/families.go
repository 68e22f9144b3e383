package detect

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

// family is the IDs that start alike, wherever they stand as if declared.
type family struct {
	// prefix is the first word with what joins it to the rest: "REQ-", "dsn~" or "R". For a style it is that's name.
	prefix string
	// style is set for a notation whose IDs have no pattern.
	style string
	// homes holds the files that really declare them, and members those declarations.
	homes   []*surveyed
	members []*extract.Declaration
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

func habitOf(d *extract.Declaration) habit { return habit{d.Form, d.Tentative} }

var firstWord = lazy.Regexp(`^(\d+\pL*-|\pL[\pL\d]*[-_~]|\pL+\.|\pL+)`)

// prefixOf gives Kiro's numbers, which have none, the name of their style.
func prefixOf(id string) string { return cmp.Or(firstWord().FindString(id), config.StyleKiro) }

func (f *family) word() string { return strings.TrimRight(f.prefix, "-_~.") }

// sighting is the declarations of one family in one file.
type sighting struct {
	file         *surveyed
	declarations []*extract.Declaration
	normative    int
	// isCommentary is set if the file mostly repeats items of others, so that it is no home.
	isCommentary bool
}

// place is a file with a way in which items are written there.
type place struct {
	file *surveyed
	habit
}

// findFamilies reads the documents twice, since what a file is to one family says what it is to the others.
func findFamilies(documents []*surveyed) []*family {
	sightings := sightingsIn(documents)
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

func familiesOf(sightings map[string][]*sighting, established map[place]bool) (families []*family) {
	for _, prefix := range slices.Sorted(maps.Keys(sightings)) {
		f := &family{prefix: prefix, habit: usualHabit(sightings[prefix], established)}
		if isStyle(prefix) {
			f.style = prefix
		}
		f.findHomes(slices.Clone(sightings[prefix]))
		f.dropParts()
		if len(f.members) > 0 {
			families = append(families, f)
		}
	}
	return families
}

func isStyle(name string) bool {
	return name == config.StyleKiro || name == config.StyleTracey || name == config.StyleOpenSpec
}

func sightingsIn(documents []*surveyed) map[string][]*sighting {
	sightings := map[string][]*sighting{}
	for _, file := range documents {
		for i := range file.declarations {
			d := &file.declarations[i]
			prefix := prefixOf(d.Item.ID)
			if isStyle(d.Item.Type) {
				prefix = d.Item.Type
			}
			if d.Form == extract.Code || isPartOfText(d, file) {
				continue
			}
			if all := sightings[prefix]; len(all) == 0 || all[len(all)-1].file != file {
				sightings[prefix] = append(all, &sighting{file: file})
			}
			s := sightings[prefix][len(sightings[prefix])-1]
			s.declarations = append(s.declarations, d)
			if d.Normative() {
				s.normative++
			}
		}
	}
	return sightings
}

// isPartOfText reports whether a tentative declaration more likely cites its ID, from within an item of another family.
func isPartOfText(d *extract.Declaration, file *surveyed) bool {
	if !d.Tentative || d.Parent < 0 {
		return d.Tentative && d.Points
	}
	around := &file.declarations[d.Parent]
	return d.Points || (!around.Tentative && prefixOf(around.Item.ID) != prefixOf(d.Item.ID) &&
		isNumbered(around.Item.ID) && around.Normative() && !extract.Demands(d.Item.Title))
}

func isNumbered(id string) bool { return strings.ContainsFunc(id, unicode.IsDigit) }

// usualHabit returns the form in which most is said of a family's IDs, with each of them standing once.
func usualHabit(sightings []*sighting, established map[place]bool) habit {
	type use struct {
		habit
		folder, id string
	}
	weights, counts := map[use]int{}, map[use]int{}
	for _, s := range sightings {
		for _, d := range s.declarations {
			if s.isCommentary {
				break
			}
			u := use{habitOf(d), path.Dir(s.file.path), d.Item.StableID()}
			weight := weightOf(d)
			if established[place{s.file, u.habit}] {
				weight *= 10
			}
			weights[u] = max(weights[u], weight)
			counts[u]++
		}
	}
	// An ID counts once, in the folder where it weighs most.
	totals, counted := map[habit]int{}, map[use]int{}
	for u, weight := range weights {
		anywhere := use{habit: u.habit, id: u.id}
		gain := max(weight/counts[u]-counted[anywhere], 0)
		counted[anywhere] += gain
		totals[u.habit] += gain
	}
	best := habit{form: extract.Row, tentative: true}
	for _, tentative := range []bool{true, false} {
		for form := extract.Row; form > extract.Code; form-- {
			if h := (habit{form, tentative}); totals[h] > 0 && totals[h] >= totals[best] {
				best = h
			}
		}
	}
	return best
}

// weightOf says how much a declaration looks like an item's own.
func weightOf(d *extract.Declaration) int {
	const enough = 200
	weight := 20 + min(len(d.Item.Title)+len(d.Item.Text), enough)
	switch {
	case d.CitesOnly:
		return weight / 10
	case d.Normative():
		weight += 3 * enough
	case d.Listed():
		weight /= 5
	}
	if d.Tentative && !d.WholeFile && d.Form != extract.Row {
		return weight / 2
	}
	return weight
}

// findHomes takes files, the most demanding first, for as long as each brings mostly new IDs.
func (f *family) findHomes(sightings []*sighting) {
	weights := map[*sighting]int{}
	for _, s := range sightings {
		weights[s] = f.weight(s)
	}
	slices.SortStableFunc(sightings, func(a, b *sighting) int { return cmp.Or(weights[b]-weights[a], b.normative-a.normative) })
	var scopeFile string
	f.scoped, scopeFile = f.findScope(sightings)
	known := map[string]bool{}
	for _, s := range sightings {
		scope := ""
		if f.scoped {
			scope = path.Dir(s.file.path) + "/"
		}
		own := slices.DeleteFunc(slices.Clone(s.declarations), func(d *extract.Declaration) bool {
			return habitOf(d) != f.habit && f.style == "" && (d.Tentative || d.Listed()) && (d.CitesOnly || !d.Normative())
		})
		fresh := slices.DeleteFunc(slices.Clone(own), func(d *extract.Declaration) bool { return known[scope+d.Item.StableID()] })
		switch {
		case f.declaresIn(s) && len(fresh) > 0 && f.bringsMostlyNew(own, fresh) && (scopeFile == "" || path.Base(s.file.path) == scopeFile):
			f.homes = append(f.homes, s.file)
			for _, d := range slices.Concat(f.ofForm(s), fresh) {
				if !known[scope+d.Item.StableID()] {
					f.members = append(f.members, d)
					known[scope+d.Item.StableID()] = true
				}
			}
		case f.duplicatesAtHome(s):
		case len(f.ofForm(s)) > 0 || f.scoped || len(fresh) > 0 || s.normative > 0:
			f.rivals = append(f.rivals, s.file)
		}
	}
}

// bringsMostlyNew reports whether half of a file's declarations are fresh, or all that have the family's form.
func (f *family) bringsMostlyNew(own, fresh []*extract.Declaration) bool {
	isUsual := func(d *extract.Declaration) bool { return habitOf(d) == f.habit }
	isOld := func(d *extract.Declaration) bool { return isUsual(d) && !slices.Contains(fresh, d) }
	return 2*len(fresh) >= len(own) || (slices.ContainsFunc(fresh, isUsual) && !slices.ContainsFunc(own, isOld))
}

// dropParts leaves out the rare IDs that only add a number to another: the range A-01-05, and the clause.
func (f *family) dropParts() {
	declared := map[string]bool{}
	for _, d := range f.members {
		declared[d.Item.ID] = true
	}
	isPart := func(d *extract.Declaration) bool {
		return habitOf(d) != f.habit || d.Listed() || !d.Normative()
	}
	goesOn := func(d *extract.Declaration) bool {
		return declared[d.Item.ID[:max(strings.LastIndexAny(d.Item.ID, ".-"), 0)]] && isPart(d)
	}
	if f.style == "" && 6*f.count(goesOn) < len(f.members) {
		f.members = slices.DeleteFunc(f.members, goesOn)
	}
}

// declaresIn reports whether a file writes the family's IDs as items, given the homes that are known so far.
func (f *family) declaresIn(s *sighting) bool {
	const many = 20
	top := func(file *surveyed) string { return strings.SplitN(file.path, "/", 2)[0] }
	isApart := len(f.members) >= many && !slices.ContainsFunc(f.homes, func(home *surveyed) bool { return top(home) == top(s.file) })
	if s.isCommentary || (isApart && s.normative == 0 && 5*f.count((*extract.Declaration).Normative) >= 4*len(f.members)) {
		return false
	}
	headings := slices.DeleteFunc(slices.Clone(s.declarations), func(d *extract.Declaration) bool {
		return habitOf(d) != habit{form: extract.Section} || d.Listed()
	})
	if len(f.ofForm(s)) > 0 || f.habit.tentative {
		// A surer form in a home would take the place of the family's own.
		return len(f.ofForm(s)) > 0 || (2*s.normative > len(s.declarations) && !isApart)
	}
	return 2*s.normative > len(s.declarations) || (len(headings) > 2 && 2*len(headings) > len(s.declarations))
}

var documentFolder = lazy.Regexp(`(?i)(^|/)(docs?|specs?|specifications?|requirements?)/`)

// weight says how much a file looks like a home.
func (f *family) weight(s *sighting) (weight int) {
	seen := map[string]bool{}
	for _, d := range f.ofForm(s) {
		if !seen[d.Item.ID] {
			weight += weightOf(d)
		}
		seen[d.Item.ID] = true
	}
	// Of two copies, the one in a folder for such documents is the original.
	if documentFolder().MatchString(s.file.path) {
		weight += weight / 5
	}
	return weight
}

// duplicatesAtHome reports whether a file beside a home declares its IDs again, which is for check to report.
func (f *family) duplicatesAtHome(s *sighting) bool {
	return !f.scoped && s.normative > 0 && len(f.ofForm(s)) > 0 &&
		slices.ContainsFunc(f.homes, func(home *surveyed) bool { return path.Dir(home.path) == path.Dir(s.file.path) })
}

func (f *family) ofForm(s *sighting) []*extract.Declaration {
	return slices.DeleteFunc(slices.Clone(s.declarations), func(d *extract.Declaration) bool {
		return habitOf(d) != f.habit && f.style == ""
	})
}

// findScope reports whether the numbers start again in each folder, and the name of the file that holds them there, if it is always one.
func (f *family) findScope(sightings []*sighting) (scoped bool, fileName string) {
	switch f.style {
	case config.StyleKiro:
		return true, "requirements.md"
	case config.StyleOpenSpec:
		return true, "spec.md"
	case config.StyleTracey:
		return false, ""
	}
	lead := sightings[0].file.path
	if path.Base(lead) == "spec.md" && path.Base(path.Dir(path.Dir(lead))) == "specs" {
		return true, "spec.md"
	}
	titles, folders := map[string]string{}, map[string]string{}
	total, reused, sameName := 0, 0, true
	for _, s := range sightings {
		folder := path.Dir(s.file.path)
		for _, d := range f.ofForm(s) {
			if d.Listed() || d.Normative() != (sightings[0].normative > 0) {
				continue
			}
			total++
			switch first, seen := folders[d.Item.ID]; {
			case !seen:
				folders[d.Item.ID], titles[d.Item.ID] = folder, d.Item.Title
			case first != folder && path.Dir(first) == path.Dir(folder) && titles[d.Item.ID] != d.Item.Title:
				reused++
				sameName = sameName && path.Base(s.file.path) == path.Base(lead)
			}
		}
	}
	scoped = reused >= 2 && 5*reused >= total && len(folders) > 1 && (sameName || reused > len(folders))
	if scoped && sameName {
		fileName = path.Base(lead)
	}
	return scoped, fileName
}
