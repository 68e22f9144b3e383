package detect

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

// This file finds the files that declare a family.

// findHomes takes files, the most demanding first, for as long as each brings mostly new IDs.
func (f *family) findHomes(sightings []*sighting) {
	weights := map[*sighting]int{}
	for _, s := range sightings {
		weights[s] = f.weight(s)
	}
	slices.SortStableFunc(
		sightings,
		func(a, b *sighting) int { return cmp.Or(weights[b]-weights[a], b.normative-a.normative) },
	)
	var scopeFile string
	f.scoped, scopeFile = f.findScope(sightings)
	known := map[string]bool{}
	for _, s := range sightings {
		scope := ""
		if f.scoped {
			scope = path.Dir(s.file.path) + "/"
		}
		own := slices.DeleteFunc(slices.Clone(s.declarations), func(d *declaration) bool {
			return habitOf(d) != f.habit && f.style == "" && (d.Tentative || d.Listed()) &&
				(d.CitesOnly || !d.isNormative)
		})
		fresh := slices.DeleteFunc(
			slices.Clone(own),
			func(d *declaration) bool { return known[scope+d.Item.StableID()] },
		)
		switch {
		case len(fresh) > 0 && fresh[0].IsMarked && fresh[0].Item.Key != "",
			f.declaresIn(s) && len(fresh) > 0 && f.bringsMostlyNew(own, fresh) &&
				(scopeFile == "" || path.Base(s.file.path) == scopeFile):
			f.homes = append(f.homes, s.file)
			for _, d := range slices.Concat(f.ofForm(s), fresh) {
				if !known[scope+d.Item.StableID()] {
					f.members = append(f.members, d)
					known[scope+d.Item.StableID()] = true
				}
			}
		case f.duplicatesAtHome(s):
		case len(f.ofForm(s)) > 0 || f.scoped || len(fresh) > 0 || s.normative > 0 ||
			(f.habit.tentative && s.holdsSureForm()):
			f.rivals = append(f.rivals, s.file)
		}
	}
}

// bringsMostlyNew reports whether half of a file's declarations are fresh, or all that have the family's form.
func (f *family) bringsMostlyNew(own, fresh []*declaration) bool {
	isUsual := func(d *declaration) bool { return habitOf(d) == f.habit }
	isOld := func(d *declaration) bool { return isUsual(d) && !slices.Contains(fresh, d) }
	return 2*len(fresh) >= len(own) || (slices.ContainsFunc(fresh, isUsual) && !slices.ContainsFunc(own, isOld))
}

// dropParts leaves out the rare IDs that only add a number to another: the range A-01-05, and the clause.
func (f *family) dropParts() {
	declared := map[string]bool{}
	for _, d := range f.members {
		declared[d.Item.ID] = true
	}
	isPart := func(d *declaration) bool {
		return habitOf(d) != f.habit || d.Listed() || !d.isNormative
	}
	goesOn := func(d *declaration) bool {
		return declared[d.Item.ID[:max(strings.LastIndexAny(d.Item.ID, ".-"), 0)]] && isPart(d)
	}
	if f.style == "" && 6*f.count(goesOn) < len(f.members) {
		f.members = slices.DeleteFunc(f.members, goesOn)
	}
}

// declaresIn reports whether a file writes the family's IDs as items, given the homes that are known so far.
func (f *family) declaresIn(s *sighting) bool {
	top := func(file *surveyed) string { return strings.SplitN(file.path, "/", 2)[0] }
	isApart := len(f.members) >= many &&
		!slices.ContainsFunc(f.homes, func(home *surveyed) bool { return top(home) == top(s.file) })
	if s.isCommentary ||
		(isApart && s.normative == 0 && 5*f.count(isNormative) >= 4*len(f.members)) {
		return false
	}
	headings := slices.DeleteFunc(slices.Clone(s.declarations), func(d *declaration) bool {
		return habitOf(d) != habit{form: extract.Section} || d.Listed()
	})
	if len(f.ofForm(s)) > 0 || f.habit.tentative {
		// A surer form in a home would take the place of the family's own.
		return len(f.ofForm(s)) > 0 || (2*s.normative > len(s.declarations) && !isApart)
	}
	return 2*s.normative > len(s.declarations) || (len(headings) > 2 && 2*len(headings) > len(s.declarations))
}

// weight says how much a file looks like a home.
func (f *family) weight(s *sighting) (weight int) {
	seen := map[string]bool{}
	for _, d := range f.ofForm(s) {
		if !seen[d.Item.ID] {
			weight += weightOf(d)
		}
		seen[d.Item.ID] = true
	}
	return byName(s.file.path, weight)
}

// duplicatesAtHome reports whether a file beside a home declares its IDs again, which is for check to report.
func (f *family) duplicatesAtHome(s *sighting) bool {
	return !f.scoped && s.normative > 0 && len(f.ofForm(s)) > 0 &&
		slices.ContainsFunc(f.homes, func(home *surveyed) bool { return path.Dir(home.path) == path.Dir(s.file.path) })
}

func (f *family) ofForm(s *sighting) []*declaration {
	return slices.DeleteFunc(slices.Clone(s.declarations), func(d *declaration) bool {
		return habitOf(d) != f.habit && f.style == ""
	})
}

// findScope reports whether the numbers start again in each folder, and the name of the file that holds them there, if
// it is always one.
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
			if d.Listed() || d.isNormative != (sightings[0].normative > 0) {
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
