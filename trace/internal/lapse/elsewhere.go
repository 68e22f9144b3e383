package lapse

import (
	"cmp"
	"slices"

	"github.com/tracemark/tracemark/trace"
)

// Cited is an item of this repository that a run in another one verifies.
type Cited struct {
	Item *trace.Item
	// Name is what the product calls the item.
	Name string
	By   *Run
}

// Recheck lapses the runs whose item has changed here since they were committed there.
// Two histories share only the time, so an item is taken from the last commit on the mainline that is no later.
func (h History) Recheck(cited []Cited) {
	hasNoTime := func(c Cited) bool { return c.By.Written.committed.IsZero() }
	cited = slices.DeleteFunc(slices.Clone(cited), hasNoTime)
	slices.SortStableFunc(cited, func(a, b Cited) int { return b.By.Written.committed.Compare(a.By.Written.committed) })
	head, err := h.head()
	if len(cited) == 0 || (err == nil && head.IsZero()) {
		return
	}
	items := make([]*trace.Item, len(cited))
	for i, c := range cited {
		items[i] = c.Item
	}
	w := &walk{History: h, ancestry: h.Git.Ancestry()}
	var then version
	if err == nil {
		then.Commit, err = w.ancestry.Commit(head)
	}
	err = cmp.Or(err, w.readNow(items))
	for _, c := range cited {
		for err == nil && len(then.Parents) > 0 && then.Committed.After(c.By.Written.committed) {
			then.Commit, err = w.ancestry.Commit(then.Parents[0])
		}
		if err == nil {
			_, err = w.moveTo(then)
		}
		if err != nil {
			c.By.Unknown = err
			continue
		}
		old := w.documents.items([]*trace.Item{c.Item})[c.Item.StableID()]
		if !demandsTheSame(h.Config, old, c.Item) {
			c.By.Changed = cmp.Or(c.By.Changed, c.Name)
		}
	}
}
