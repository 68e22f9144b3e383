package detect

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

// family is the IDs that start alike, wherever they stand as if declared.
type family struct {
	// prefix is the first word with what joins it to the rest: "REQ-", "dsn~" or "R".
	prefix string
	// homes holds the files that really declare them, and members those declarations.
	homes   []*surveyed
	members []*extract.Declaration
	// rivals holds the other files in which one would be read as a new item or a duplicate.
	rivals []*surveyed
	scoped bool
	form   extract.Form
}

// kiroPrefix stands for the prefix that Kiro's numbers do not have.
const kiroPrefix = "Requirement N"

var firstWord = lazy.Regexp(`^(\d+\pL*-|\pL[\pL\d]*[-_~]|\pL+\.|\pL+)`)

func prefixOf(id string) string { return cmp.Or(firstWord().FindString(id), kiroPrefix) }

func (f *family) word() string { return strings.TrimRight(f.prefix, "-_~.") }

// sighting is the declarations of one family in one file.
type sighting struct {
	file         *surveyed
	declarations []*extract.Declaration
	normative    int
}

func findFamilies(documents []*surveyed) []*family {
	sightings := map[string][]*sighting{}
	for _, file := range documents {
		for i := range file.declarations {
			d := &file.declarations[i]
			prefix := prefixOf(d.Item.ID)
			if d.Item.Type == "kiro" {
				prefix = kiroPrefix
			}
			if all := sightings[prefix]; len(all) == 0 || all[len(all)-1].file != file {
				sightings[prefix] = append(all, &sighting{file: file})
			}
			s := sightings[prefix][len(sightings[prefix])-1]
			if s.declarations = append(s.declarations, d); d.Normative() {
				s.normative++
			}
		}
	}
	var families []*family
	for _, prefix := range slices.Sorted(maps.Keys(sightings)) {
		f := &family{prefix: prefix}
		if f.findHomes(sightings[prefix]); len(f.members) > 0 {
			families = append(families, f)
		}
	}
	return families
}

// findHomes takes files, the most demanding first, for as long as each brings mostly new IDs.
func (f *family) findHomes(sightings []*sighting) {
	f.form = usualForm(sightings)
	slices.SortStableFunc(sightings, func(a, b *sighting) int {
		return cmp.Or(b.normative-a.normative, len(f.ofForm(b))-len(f.ofForm(a)))
	})
	var scopeFile string
	f.scoped, scopeFile = f.findScope(sightings)
	known := map[string]bool{}
	for _, s := range sightings {
		scope := ""
		if f.scoped {
			scope = path.Dir(s.file.path) + "/"
		}
		fresh := slices.DeleteFunc(slices.Clone(s.declarations), func(d *extract.Declaration) bool {
			return known[scope+d.Item.StableID()] || (d.Listed && !d.Normative() && d.Form != f.form)
		})
		declares := len(f.ofForm(s)) > 0 || 2*s.normative > len(s.declarations)
		switch {
		case declares && 2*len(fresh) >= len(s.declarations) && (scopeFile == "" || path.Base(s.file.path) == scopeFile):
			f.homes = append(f.homes, s.file)
			for _, d := range fresh {
				if !known[scope+d.Item.StableID()] {
					f.members, known[scope+d.Item.StableID()] = append(f.members, d), true
				}
			}
		case f.duplicatesAtHome(s):
		case len(f.ofForm(s)) > 0 || f.scoped || slices.ContainsFunc(fresh, func(d *extract.Declaration) bool { return !d.Listed }):
			f.rivals = append(f.rivals, s.file)
		}
	}
}

// duplicatesAtHome reports whether a file beside a home declares its IDs again, which is for check to report.
func (f *family) duplicatesAtHome(s *sighting) bool {
	return !f.scoped && s.normative > 0 &&
		slices.ContainsFunc(f.homes, func(home *surveyed) bool { return path.Dir(home.path) == path.Dir(s.file.path) })
}

// usualForm returns the form that most of a family's demands are written in, or else its surest.
func usualForm(sightings []*sighting) extract.Form {
	var weights [extract.Row + 1]int
	for _, s := range sightings {
		for _, d := range s.declarations {
			switch {
			case d.Normative():
				weights[d.Form] += 20
			case !d.Listed:
				weights[d.Form] += 1 + 2*int(extract.Row-d.Form)
			}
		}
	}
	if slices.Max(weights[:]) == 0 {
		return extract.Row
	}
	return extract.Form(slices.Index(weights[:], slices.Max(weights[:])))
}

func (f *family) ofForm(s *sighting) []*extract.Declaration {
	return slices.DeleteFunc(slices.Clone(s.declarations), func(d *extract.Declaration) bool {
		return d.Form != f.form && f.prefix != kiroPrefix
	})
}

// findScope reports whether the numbers start again in each folder, and the name of the file that holds them there, if it is always one.
func (f *family) findScope(sightings []*sighting) (scoped bool, fileName string) {
	if f.prefix == kiroPrefix {
		return true, "requirements.md"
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
			if d.Listed || d.Normative() != (sightings[0].normative > 0) {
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
	if scoped = reused >= 2 && 5*reused >= total; scoped && sameName {
		fileName = path.Base(lead)
	}
	return scoped, fileName
}
