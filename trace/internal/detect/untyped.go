package detect

import (
	"maps"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

// Untyped is the IDs of one family in one file that read as requirements, and that no type has.
type Untyped struct {
	IDs  []string
	Path string
	// Line is that of the first.
	Line int
}

// UntypedFamilies returns those of families with two IDs or more in all.
// It passes over the files and families that inference leaves out by convention.
//
// Implements: DSN-DETECT
func UntypedFamilies(files []*extract.File) []Untyped {
	byStem := map[string][]Untyped{}
	seen := map[string]bool{}
	for _, file := range files {
		for _, found := range file.Untyped {
			if seen[found.ID] || !isRequirement(found) || noiseOf(file.Path).reason != "" {
				continue
			}
			seen[found.ID] = true
			stem, _, _ := ident.Numbered(found.ID)
			family := byStem[stem]
			if len(family) == 0 || family[len(family)-1].Path != file.Path {
				family = append(family, Untyped{Path: file.Path, Line: found.Line})
			}
			family[len(family)-1].IDs = append(family[len(family)-1].IDs, found.ID)
			byStem[stem] = family
		}
	}
	var all []Untyped
	for _, stem := range slices.Sorted(maps.Keys(byStem)) {
		if family := byStem[stem]; len(family) > 1 || len(family[0].IDs) > 1 {
			all = append(all, family...)
		}
	}
	return all
}

func isRequirement(d extract.UntypedRequirement) bool {
	word := strings.TrimRight(firstWord().FindString(d.ID), "-_~.0123456789")
	isOther := word == "" || foreignPrefix().MatchString(word) || plannedPrefix().MatchString(word) || removedPrefix().MatchString(word)
	// A function such as read_int8_t may head its own requirements.
	_, _, suffix := ident.Numbered(d.ID)
	return len(suffix) <= 1 &&
		(requirementPrefix().MatchString(word) || (d.SaysShall && !isOther && word == strings.ToUpper(word)))
}
