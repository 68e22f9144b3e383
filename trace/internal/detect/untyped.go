package detect

import (
	"maps"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

// Untyped is a family of IDs that read as requirements, and that no type has.
type Untyped struct {
	IDs, Paths []string
}

// UntypedFamilies returns those with two IDs or more, outside the files and families that inference leaves out by convention.
//
// Implements: DSN-DETECT
func UntypedFamilies(files []*extract.File) []Untyped {
	byStem, seen := map[string]Untyped{}, map[string]bool{}
	for _, file := range files {
		for _, demand := range file.Untyped {
			if seen[demand.ID] || !isRequirement(demand) || noiseOf(file.Path).reason != "" {
				continue
			}
			stem, _, _ := ident.Numbered(demand.ID)
			family := byStem[stem]
			byStem[stem], seen[demand.ID] = Untyped{append(family.IDs, demand.ID), appendNew(family.Paths, file.Path)}, true
		}
	}
	var families []Untyped
	for _, stem := range slices.Sorted(maps.Keys(byStem)) {
		if len(byStem[stem].IDs) > 1 {
			families = append(families, byStem[stem])
		}
	}
	return families
}

func isRequirement(d extract.UntypedRequirement) bool {
	word := strings.TrimRight(firstWord().FindString(d.ID), "-_~.0123456789")
	isOther := word == "" || foreignPrefix().MatchString(word) || plannedPrefix().MatchString(word) || removedPrefix().MatchString(word)
	// A function such as read_int8_t may head its own requirements.
	_, _, suffix := ident.Numbered(d.ID)
	return len(suffix) <= 1 &&
		(requirementPrefix().MatchString(word) || (d.SaysShall && !isOther && word == strings.ToUpper(word)))
}
