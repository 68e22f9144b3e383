package baseline

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/snapshot"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/report"
)

// Documents returns a graph's own document items, by stable ID.
func Documents(g *trace.Graph) map[string]*trace.Item { return documentsAmong(g.Items()) }

func documentsAmong(all []*trace.Item) map[string]*trace.Item {
	items := map[string]*trace.Item{}
	for _, item := range all {
		if item.IsLocal() && !item.IsCode() {
			items[item.StableID()] = item
		}
	}
	return items
}

func sortedIDs(sets ...map[string]*trace.Item) []string {
	var ids []string
	for i, set := range sets {
		for id := range set {
			if !slices.ContainsFunc(sets[:i], func(earlier map[string]*trace.Item) bool { return earlier[id] != nil }) {
				ids = append(ids, id)
			}
		}
	}
	slices.SortFunc(ids, trace.CompareIDs)
	return ids
}

// Compare lists the document items that differ between two graphs, frozen or not.
func Compare(old, current *trace.Graph) []report.ItemChange {
	before, after := documentsToCompare(old, current)
	changes := []report.ItemChange{}
	for _, id := range sortedIDs(before, after) {
		c := report.ItemChange{Before: before[id], After: after[id]}
		both := c.Before != nil && c.After != nil
		c.Reworded = both && !wording.Same(c.Before, c.After)
		c.Moved = both && c.Before.Path != c.After.Path
		c.Linked = linksOnlyIn(current, c.After, old, c.Before)
		c.Unlinked = linksOnlyIn(old, c.Before, current, c.After)
		if !both || c.Reworded || c.Moved || len(c.Linked)+len(c.Unlinked) > 0 {
			c.Requests = append([]string{}, wording.NotCitedBy(c.Before, wording.CitedRequests(c.After))...)
			changes = append(changes, c)
		}
	}
	return changes
}

// documentsToCompare leaves out the items that two graphs share, with all their links.
func documentsToCompare(old, current *trace.Graph) (before, after map[string]*trace.Item) {
	if !current.IsPatchOf(old) {
		return Documents(old), Documents(current)
	}
	var oldItems, currentItems []*trace.Item
	for _, position := range current.TouchedSince(old) {
		oldItems = append(oldItems, old.Items()[position])
		currentItems = append(currentItems, current.Items()[position])
	}
	return documentsAmong(oldItems), documentsAmong(currentItems)
}

// linksOnlyIn returns the links from item that its other version lacks. Either item may be nil.
func linksOnlyIn(g *trace.Graph, item *trace.Item, otherGraph *trace.Graph, other *trace.Item) []*trace.Link {
	type relation struct{ kind, repo, id string }
	only, seen := []*trace.Link{}, map[relation]bool{}
	if other != nil {
		for link, to := range otherGraph.LinksFrom(other.Ref()) {
			seen[relation{link.Kind, to.Repo, to.StableID()}] = true
		}
	}
	if item != nil {
		for link, to := range g.LinksFrom(item.Ref()) {
			if r := (relation{link.Kind, to.Repo, to.StableID()}); !seen[r] {
				only = append(only, link)
				seen[r] = true
			}
		}
	}
	return only
}

// CompareOutsideItems lists the traced documents, among some, whose text outside items differs.
func CompareOutsideItems(old, current *snapshot.Snapshot, paths, covers []string) (changes []report.DocumentChange) {
	for _, path := range paths {
		was, is := old.Rest(path), current.Rest(path)
		isOnlyHeadings := (was.Digest == "" && !is.HasProse) || (is.Digest == "" && !was.HasProse)
		isTraced := IsTracedDocument(old, path, covers) || IsTracedDocument(current, path, covers)
		if was != is && isTraced && !isOnlyHeadings {
			redline := report.Redline(old.TextOutsideItems(path), current.TextOutsideItems(path))
			changes = append(changes, report.DocumentChange{Path: path, Redline: redline})
		}
	}
	return changes
}

// IsTracedDocument holds for one that has an item, or is among the files of one of some types.
func IsTracedDocument(s *snapshot.Snapshot, path string, types []string) bool {
	declares := func(item *trace.Item) bool { return item.Path == path }
	return s.IsDocument(path) && (slices.ContainsFunc(s.ItemsIn(path), declares) || isAmongFiles(s.Config, types, path))
}
