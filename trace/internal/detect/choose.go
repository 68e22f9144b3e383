package detect

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/words"
)

// This file chooses the families that are traced, starting from the sure ones.

// standsBeside reports whether a family is written like a traced one, in the same files.
func (f *family) standsBeside(other *family) bool {
	_, digits, _ := ident.Numbered(f.members[0].Item.ID)
	_, otherDigits, _ := ident.Numbered(other.members[0].Item.ID)
	isAlike := f.isJoined() == other.isJoined() && (len(digits) == len(otherDigits) || !f.isJoined())
	return f.numbered() && isAlike && other.habit == f.habit && (len(f.members) > 1 || f.members[0].isNormative) &&
		!slices.ContainsFunc(f.homes, func(file *surveyed) bool { return !slices.Contains(other.homes, file) })
}

// large is how many items make a family a specification in its own right.
const large = 50

// sharesFile reports whether a family is a topic in a file like "RSA4", "RTN2", whatever its letters spell.
func (f *family) sharesFile(other *family) bool {
	return len(other.members) >= large && f.habit == other.habit && f.homes[0] == other.homes[0] &&
		!f.isJoined() && !other.isJoined()
}

// continues reports whether a family is more of the specification that another is a large part of.
func (f *family) continues(other *family) bool {
	return f.sharesFile(other) || (min(len(f.members), len(other.members)) >= large && f.numbered() &&
		f.habit == other.habit && len(f.homes) == 1 && path.Dir(f.homes[0].path) == path.Dir(other.homes[0].path))
}

// isTiedTo reports whether fields join half of a family's items or more to those of some families.
func (f *family) isTiedTo(others []*family, e evidence) bool {
	tied := f.count(func(d *declaration) bool {
		return slices.ContainsFunc(
			others,
			func(other *family) bool { return slices.Contains(e.neighbours[d.Item.ID], other.prefix) },
		)
	})
	return tied > 1 && 2*tied >= len(f.members) && f.numbered() && f.isJoined()
}

// looksTraced reports whether a family has the shape of traced items, for a repository in which nothing says more.
func (f *family) looksTraced() bool {
	const sentence = 15
	isHeading := f.habit == habit{form: extract.Section}
	saysSomething := f.count(func(d *declaration) bool {
		return isItemsOwn(d) && (len(d.Item.Title) >= sentence || (isHeading && len(d.Item.Text) >= sentence))
	})
	return len(f.members) > 2 && (f.numbered() || isHeading) && len(f.word()) > 1 && f.isJoined() &&
		unicode.IsUpper(rune(f.prefix[0])) && 2*saysSomething > len(f.members)
}

// tracedFamilies returns the families that are items besides the marked ones, the largest first, and notes the others.
func (p *plan) tracedFamilies(s *survey, marked []*family) []*family {
	p.evidence = gatherEvidence(s)
	families := findFamilies(s.documents, p.evidence.marked)
	families = slices.DeleteFunc(families, isOutranked(marked, p.evidence))
	dropBorrowedFields(families)
	slices.SortStableFunc(families, func(a, b *family) int {
		return cmp.Or(len(b.members)-len(a.members), strings.Compare(a.prefix, b.prefix))
	})
	p.evidence.addFields(s, slices.Concat(families, marked))
	standings, against := map[*family]standing{}, map[*family]string{}
	for _, f := range families {
		standings[f], against[f] = f.weigh(p.evidence)
	}
	var traced []*family
	take := func(isTraced func(*family) bool) (took bool) {
		for _, f := range families {
			if (standings[f] != refused || slices.ContainsFunc(traced, f.sharesFile)) && !slices.Contains(traced, f) &&
				isTraced(f) {
				traced, took = append(traced, f), true
			}
		}
		return took
	}
	take(func(f *family) bool { return standings[f] == sure })
	anchors := slices.Clone(traced)
	anchored := 0
	for _, f := range slices.Concat(anchors, marked) {
		anchored += len(f.members)
	}
	take(func(f *family) bool {
		return (standings[f] == plausible && 20*len(f.members) >= anchored) ||
			slices.ContainsFunc(anchors, f.standsBeside)
	})
	if len(traced)+len(marked) == 0 {
		take((*family).looksTraced)
	}
	isNear := func(f *family) bool {
		return f.isTiedTo(traced, p.evidence) || slices.ContainsFunc(traced, f.continues)
	}
	for take(isNear) {
		continue
	}
	passed := map[string][]string{}
	for _, f := range families {
		if !slices.Contains(traced, f) {
			passed[against[f]] = append(passed[against[f]], f.members[0].Item.ID)
			p.otherIDs += len(f.members)
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(passed)) {
		p.leaveOut("IDs like %s: %s", words.Some(passed[reason]), reason)
	}
	return slices.DeleteFunc(families, func(f *family) bool { return !slices.Contains(traced, f) })
}
