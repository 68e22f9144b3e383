package lapse

import (
	"cmp"
	"slices"
	"time"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/internal/typed"
)

// stretch is commits in a row, given by the last of them and the one before the first.
type stretch struct{ before, after tree.Commit }

// lapseRebased lapses the passes whose commit was rebased onto an edit that was authored after it.
func (w *walk) lapseRebased(writer tree.Commit, runs []sought) error {
	runs = slices.DeleteFunc(slices.Clone(runs), func(run sought) bool {
		return run.Verdict != trace.Passed || run.Changed != "" || isAmendedIn(writer, run.Run)
	})
	if len(runs) == 0 {
		return nil
	}
	var wanted []*trace.Item
	for _, run := range runs {
		wanted = append(append(wanted, run.test.Item), run.test.Verifies...)
	}
	stretches, err := w.authoredAfter(writer)
	if err != nil {
		return err
	}
	for _, s := range stretches {
		before, err := w.itemsAt(s.before, wanted)
		if err != nil {
			return err
		}
		after, err := w.itemsAt(s.after, wanted)
		if err != nil {
			return err
		}
		for _, run := range runs {
			for _, item := range append([]*trace.Item{run.test.Item}, run.test.Verifies...) {
				old := before[item.StableID()]
				edited := after[item.StableID()]
				if old != nil && edited != nil && !demandsTheSame(w.Config, old, edited) {
					run.Changed = cmp.Or(run.Changed, item.ID)
				}
			}
		}
	}
	return nil
}

// isAmendedIn reports whether a run is dated after the day on which its commit was authored. Amending keeps that day.
func isAmendedIn(writer tree.Commit, run *Run) bool {
	year, month, day := writer.Authored.Date()
	authored := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	return slices.ContainsFunc(run.Stamp.Days, func(d typed.Day) bool { return d.IsAfter(authored) })
}

// authoredAfter returns the first parents of a commit that were authored after it. Only a rewritten commit has any.
func (w *walk) authoredAfter(writer tree.Commit) (stretches []stretch, err error) {
	isLater := func(c tree.Commit) bool { return c.Authored.After(writer.Authored) }
	for at := writer; at.Committed.After(writer.Authored) && len(at.Parents) > 0; {
		parent, err := w.commit(at.Parents[0])
		if err != nil {
			// The edge of a shallow clone matters only where there is a sign of a rebase.
			if !isLater(at) {
				err = nil
			}
			return stretches, err
		}
		if isLater(at) {
			stretches[len(stretches)-1].before = parent
		} else if isLater(parent) {
			stretches = append(stretches, stretch{before: parent, after: parent})
		}
		at = parent
	}
	return stretches, nil
}

// commit reads each commit once, since every commit of a rebased branch looks back over the same ones.
func (w *walk) commit(hash tree.Hash) (tree.Commit, error) {
	if commit, found := w.commits[hash]; found {
		return commit, nil
	}
	commit, err := w.ancestry.Commit(hash)
	if err == nil {
		w.commits[hash] = commit
	}
	return commit, err
}

func (w *walk) itemsAt(commit tree.Commit, wanted []*trace.Item) (map[string]*trace.Item, error) {
	if _, err := w.moveTo(version{Commit: commit}); err != nil {
		return nil, err
	}
	return w.documents.items(wanted), nil
}
