package results

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
)

// carries reports whether a verdict climbs a link from an item.
func carries(from *trace.Item, link *trace.Link) bool {
	return !from.Withdrawn && !link.Assumption && !link.Outdated
}

// verifies reports whether a document item uses a link as a test does.
func (j *judgement) verifies(from *trace.Item, link *trace.Link) bool {
	return !link.Assumption && j.Members[from.Repo].Config.Verifies(link.Kind, from.Type)
}

// isManual reports whether a document item verifies others as a test does.
func (j *judgement) isManual(item *trace.Item) bool {
	for link := range j.graph.LinksFrom(item.Ref()) {
		if j.verifies(item, link) {
			return true
		}
	}
	return false
}

// isDelegated reports whether another document item verifies this one, as a test case does a test plan.
func (j *judgement) isDelegated(item *trace.Item) bool {
	for link, below := range j.graph.LinksTo(item.Ref()) {
		if carries(below, link) && !below.IsCode() && j.verifies(below, link) {
			return true
		}
	}
	return false
}

// family is a type in one repository.
type family struct{ repo, itemType string }

func familyOf(item *trace.Item) family { return family{item.Repo, item.Type} }

// citedFamilies returns the types that something links to. They say what is wanted, and tests do not.
func citedFamilies(g *trace.Graph) map[family]bool {
	cited := map[family]bool{}
	for _, link := range g.Links() {
		cited[familyOf(g.Item(link.Upstream()))] = true
	}
	return cited
}

// verifiedBy returns what the result of an item speaks of, besides the item. For a type
// that nothing links to, that is all that it links to, whatever the links are called.
func (j *judgement) verifiedBy(item *trace.Item, cited map[family]bool) []*trace.Item {
	var verified []*trace.Item
	for link, above := range j.graph.LinksFrom(item.Ref()) {
		if j.verifies(item, link) || (!link.Assumption && !cited[familyOf(item)]) {
			verified = append(verified, above)
		}
	}
	return slices.Compact(verified)
}
