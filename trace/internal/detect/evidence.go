package detect

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
)

// This file counts who cites each ID.

// evidence is who cites each ID.
type evidence struct {
	// marked holds the IDs that markers in code cite, and mentioned those that its comments or titles hold at all.
	marked, mentioned map[string]bool
	// linked holds the IDs at both ends of a field that is named as links are.
	linked map[string]bool
	// targets holds the IDs that any field lists.
	targets map[string]bool
	// neighbours holds, for each ID, the prefixes of the other families that a field of any name joins it to.
	neighbours map[string][]string
	// cited counts the IDs of each prefix that are cited.
	cited map[string]int
	// seen counts the IDs of each prefix that stand anywhere.
	seen map[string]int
}

// gatherEvidence reads what code cites.
func gatherEvidence(s *survey) evidence {
	e := evidence{
		marked: map[string]bool{}, mentioned: map[string]bool{}, linked: map[string]bool{}, targets: map[string]bool{},
		neighbours: map[string][]string{}, cited: map[string]int{}, seen: countSeen(s),
	}
	for _, file := range s.others {
		for _, c := range file.citations {
			isMarker := c.isMarker()
			for _, id := range c.ids {
				e.marked[id] = e.marked[id] || isMarker
				e.mentioned[id] = e.mentioned[id] || isMarker || c.inComment || isLinkWord(c.spelling)
			}
		}
	}
	return e
}

// addFields reads what items cite.
func (e evidence) addFields(s *survey, families []*family) {
	for _, f := range families {
		for _, d := range f.members {
			for _, field := range d.Item.Fields {
				e.addField(d.Item.ID, field.Name, listedIDs(s.ids, field.Value))
			}
		}
	}
	for id, isMarked := range e.marked {
		if isMarked && !e.linked[id] {
			e.cited[prefixOf(id)]++
		}
	}
	for id := range e.linked {
		e.cited[prefixOf(id)]++
	}
}

func countSeen(s *survey) map[string]int {
	ids := map[string]bool{}
	for _, file := range slices.Concat(s.documents, s.others) {
		for _, c := range file.citations {
			for _, id := range c.ids {
				ids[id] = true
			}
		}
	}
	counts := map[string]int{}
	for id := range ids {
		counts[prefixOf(id)]++
	}
	return counts
}

// addField counts a link for the items at both of its ends.
func (e evidence) addField(from, name string, targets []string) {
	if len(targets) == 0 || isMentionWord(name) {
		return
	}
	isLink := wayOf(name) != unknownWay || isLinkWord(name)
	fromPrefix := prefixOf(from)
	for _, id := range targets {
		e.targets[id] = e.targets[id] || id != from
		if isLink {
			e.linked[id], e.linked[from] = true, true
		}
		if prefix := prefixOf(id); prefix != fromPrefix {
			e.neighbours[id] = appendNew(e.neighbours[id], fromPrefix)
			e.neighbours[from] = appendNew(e.neighbours[from], prefix)
		}
	}
}

func (e evidence) isCited(d *declaration) bool {
	return e.mentioned[d.Item.ID] || e.targets[d.Item.ID]
}

// dropBorrowedFields takes from each member the fields of the tentative members within it, as resolving will.
func dropBorrowedFields(families []*family) {
	taken := map[string][]*trace.Item{}
	for _, f := range families {
		for _, d := range f.members {
			if d.Tentative && !d.CitesOnly {
				taken[d.Item.Path] = append(taken[d.Item.Path], &d.Item)
			}
		}
	}
	for _, f := range families {
		for _, d := range f.members {
			isBorrowed := func(field trace.Field) bool {
				return slices.ContainsFunc(taken[d.Item.Path], func(inner *trace.Item) bool {
					return inner.FirstLine > d.Item.Line && inner.FirstLine <= field.Line &&
						field.Line <= inner.LastLine
				})
			}
			if slices.ContainsFunc(d.Item.Fields, isBorrowed) {
				// A later survey may use the original again.
				d.Declaration = new(*d.Declaration)
				d.Item.Fields = slices.DeleteFunc(slices.Clone(d.Item.Fields), isBorrowed)
			}
		}
	}
}
