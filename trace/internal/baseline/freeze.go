package baseline

import (
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/report"
)

// edit is a frozen item that differs. before is nil if it was added, and after if it was removed.
type edit struct {
	before, after *trace.Item
}

// freeze reads a tag, and finds the edits to what it covers.
func (j *judge) freeze(name string, t *tag) (*Freeze, error) {
	frozen, err := j.Revision(t.Commit, t.stored)
	if err != nil {
		return nil, fmt.Errorf("the tag %s cannot be read: %w", t.Name, err)
	}
	f := &Freeze{Baseline: report.Baseline{Name: name, Tag: t.Name, Covers: j.coveredTypes(name, t)}, Frozen: frozen}
	now := Documents(j.Graph)
	// What the tag's configuration reads today is judged too, so that reading less unfreezes nothing.
	asFrozen := now
	if t.stored.Digest != j.Config.Digest {
		reread, err := j.Reread(t.stored)
		if err != nil {
			return nil, err
		}
		asFrozen = Documents(reread.Graph)
	}
	before := Documents(frozen.Graph)
	for _, id := range sortedIDs(before, now, asFrozen) {
		if item := asFrozen[id]; f.covers(item) && (now[id] == nil || !j.Config.Covered(now[id].Type)) && j.Config.Covered(item.Type) {
			f.unread = append(f.unread, item)
		}
		e := edit{before[id], asFrozen[id]}
		if e.after == nil {
			e.after = now[id]
		}
		covered := f.covers(e.before) || f.covers(e.after)
		if covered && (e.before == nil || e.after == nil || !wording.Same(e.before, e.after)) {
			f.edits = append(f.edits, e)
		}
	}
	return f, nil
}

func (f *Freeze) covers(item *trace.Item) bool {
	return item != nil && slices.Contains(f.Covers, item.Type)
}

// coveredTypes returns the types that the tag's configuration has, and that it or today's covers.
func (j *judge) coveredTypes(name string, t *tag) []string {
	covers := []string{}
	then, today := t.stored.Baseline(name), j.Config.Baseline(name)
	for _, known := range t.stored.Types {
		if (then != nil && slices.Contains(then.Covers, known.Name)) || (today != nil && slices.Contains(today.Covers, known.Name)) {
			covers = append(covers, known.Name)
		}
	}
	return covers
}

// Documents returns a graph's own document items, by stable ID.
func Documents(g *trace.Graph) map[string]*trace.Item {
	items := map[string]*trace.Item{}
	for _, item := range g.Items() {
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
	before, after := Documents(old), Documents(current)
	changes := []report.ItemChange{}
	for _, id := range sortedIDs(before, after) {
		c := report.ItemChange{Before: before[id], After: after[id]}
		both := c.Before != nil && c.After != nil
		c.Reworded = both && !wording.Same(c.Before, c.After)
		c.Moved = both && c.Before.Path != c.After.Path
		c.Linked = linksOnlyIn(current, c.After, old, c.Before)
		c.Unlinked = linksOnlyIn(old, c.Before, current, c.After)
		if !both || c.Reworded || c.Moved || len(c.Linked)+len(c.Unlinked) > 0 {
			c.Requests = append([]string{}, wording.NewRequests(c.Before, c.After)...)
			changes = append(changes, c)
		}
	}
	return changes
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
