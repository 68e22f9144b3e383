package change

import (
	"math"
	"slices"
	"time"

	"github.com/tracemark/tracemark/trace/internal/tree"
)

const (
	// bulk is the most files that a change may touch and still say which belong together.
	bulk = 30
	// seed is the most files that the first commit may add and still, by itself, say which belong together.
	seed = 3
	// window is how many of a file's last changes are counted.
	window = 50
	// recent is how many of the latest changes tell which files are busy.
	recent = 200
)

// History is the changes that led to the base, newest first, with every file under its name at the base.
type History struct {
	changes []pastChange
	// byFile holds the positions in changes of each file's last changes.
	byFile map[string][]int
	// Bulk counts the changes that were left out for their size.
	Bulk int
	// Start is zero unless older changes were left out by date.
	Start time.Time
	// Err says why the history ends early.
	Err error
}

// pastChange is a commit or a merged branch.
type pastChange struct {
	// files holds those that the base still has, and size counts all.
	files []string
	size  int
	// isImport is set on a first commit that adds whatever there was.
	isImport bool
}

// readHistory goes back from the base for as long as it can learn more about the given files.
func readHistory(repo pastRepo, base *tree.Tree, commit tree.Hash, files []string, since Since) *History {
	h := &History{byFile: map[string][]int{}}
	// names maps a path at the step being read to the path at the base.
	names := make(map[string]string, len(base.Files))
	for _, file := range base.Files {
		names[file.Path] = file.Path
	}
	open := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return names[file] == "" })
	born := map[string]bool{}
	first := true
	for step, err := range repo.Mainline(commit) {
		h.Err = err
		if err != nil {
			break
		}
		if first {
			h.Start = since(step.Committed)
			first = false
		}
		touched, count := follow(step.Deltas, names, born, repo)
		switch {
		case step.Committed.Before(h.Start):
		case count > bulk:
			h.Bulk++
		case count > 0:
			h.add(pastChange{touched, count, count > seed && len(names) == 0})
		}
		open = slices.DeleteFunc(open, func(file string) bool { return born[file] || len(h.byFile[file]) == window })
		// Commit times need not fall along first parents, so a commit that is only just too old does not end the walk.
		const slack = 31 * 24 * time.Hour
		if (len(open) == 0 && len(h.changes) >= recent) || step.Committed.Add(slack).Before(h.Start) {
			break
		}
	}
	return h
}

// follow returns the files of the base that a step touched and the size of the step, and takes names back to before it.
func follow(deltas []tree.Delta, names map[string]string, born map[string]bool, repo pastRepo) (touched []string, count int) {
	// Renames cost reading, and matter only for a file that lives on.
	if slices.ContainsFunc(deltas, func(d tree.Delta) bool { return d.Old.Path == "" && names[d.New.Path] != "" }) {
		deltas = repo.joinRenames(deltas)
	}
	for _, d := range deltas {
		name := names[d.New.Path]
		if name == "" {
			continue
		}
		touched = append(touched, name)
		delete(names, d.New.Path)
		born[name] = d.Old.Path == ""
		if !born[name] {
			names[d.Old.Path] = name
		}
	}
	return touched, len(deltas)
}

func (h *History) add(c pastChange) {
	for _, file := range c.files {
		if len(h.byFile[file]) < window {
			h.byFile[file] = append(h.byFile[file], len(h.changes))
		}
	}
	h.changes = append(h.changes, c)
}

// Len returns the number of changes that were counted.
func (h *History) Len() int { return len(h.changes) }

// companion is a file that changed together with another.
type companion struct {
	path     string
	together int
	// share is the part of the other's changes that it was in, with the later and the smaller ones counting for more.
	share float64
}

// Each change counts for this much of the one after it.
const (
	// ownDecay is for the changes of one file.
	ownDecay = 0.9
	// slowDecay and fastDecay are for all changes. The first finds the busy files, and the second the work in hand.
	slowDecay = 0.97
	fastDecay = 0.5
)

// companions returns the files in the last changes of one, in the order in which they are met.
func (h *History) companions(file string) []companion {
	var all []companion
	positions := map[string]int{}
	// Starting above zero keeps one shared change from looking like a certainty.
	weight, total := 1.0, 1.0
	for _, at := range h.byFile[file] {
		past := h.changes[at]
		for _, other := range past.files {
			_, met := positions[other]
			if !met && past.isImport {
				continue
			}
			if !met {
				positions[other] = len(all)
				all = append(all, companion{path: other})
			}
			c := &all[positions[other]]
			c.together++
			c.share += weight / float64(max(past.size-1, 1))
		}
		weight, total = weight*ownDecay, total+weight
	}
	for i := range all {
		all[i].share /= total
	}
	return all
}

// activity returns the part of the recent changes that a file was in, with the later ones counting for more.
func (h *History) activity(file string, decay float64) (share float64) {
	for _, at := range h.byFile[file] {
		if at < recent {
			share += (1 - decay) * math.Pow(decay, float64(at))
		}
	}
	return share
}

// latest counts how many of the last changes each file was in.
func (h *History) latest(span int) map[string]int {
	counts := map[string]int{}
	for _, past := range h.changes[:span] {
		if past.isImport {
			continue
		}
		for _, file := range past.files {
			counts[file]++
		}
	}
	return counts
}
