package lapse

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/internal/wording"
)

// History is a repository as it is now, and the way to its past.
type History struct {
	Git    *tree.Repo
	Config *config.Config
	Files  *tree.Tree
	// Commit holds Files, or is zero for a working tree.
	Commit tree.Hash
}

// Date fills in what history says of the runs of some tests.
//
// As in git blame, a run is followed into whichever parent has it, and was written by the
// commit of which no parent has. So a merge hides no edit that was made on either side.
//
// Implements: DSN-EVIDENCE
func (h History) Date(tests []Test) {
	open := runSet{}
	var items []*trace.Item
	for i, test := range tests {
		items = append(append(items, test.Item), test.Verifies...)
		for n := range test.Runs {
			open.add(sought{Run: &test.Runs[n], test: &tests[i], rank: rankOf(test.Runs, n)})
		}
	}
	head, err := h.head()
	if err != nil || head.IsZero() {
		open.giveUp(err)
		return
	}
	w := &walk{History: h, ancestry: h.Git.Ancestry(), commits: map[tree.Hash]tree.Commit{}}
	err = w.readNow(items)
	todo := []branch{{version{isNow: true, Commit: tree.Commit{Parents: []tree.Hash{head}}}, open}}
	for len(todo) > 0 && err == nil {
		var parents []branch
		parents, err = w.step(todo[len(todo)-1])
		todo = append(todo[:len(todo)-1], parents...)
	}
	for _, b := range todo {
		b.runs.giveUp(err)
	}
}

// head is zero before the first commit.
func (h History) head() (tree.Hash, error) {
	if !h.Commit.IsZero() {
		return h.Commit, nil
	}
	head, _, err := h.Git.Head()
	return head, err
}

// sought is a run whose commit has not been found yet.
type sought struct {
	*Run
	test *Test
	// rank is as [rankOf] gives it.
	rank int
}

// runSet holds runs by the bare ID of their test.
type runSet map[string][]sought

func (s runSet) add(run sought) {
	id := bareID(run.test.Item.ID)
	s[id] = append(s[id], run)
}

func (s runSet) giveUp(cause error) {
	if cause == nil {
		return
	}
	for _, runs := range s {
		for _, run := range runs {
			run.Written = Moment{depth: math.MaxInt32} // Before all that can be seen.
			run.Unknown = cause
		}
	}
}

// version is a commit, or the files as they are now.
type version struct {
	tree.Commit
	isNow bool
	Moment
}

// branch is a version, and runs that it is known to have.
type branch struct {
	version
	runs runSet
}

type walk struct {
	History
	ancestry *tree.Ancestry
	commits  map[tree.Hash]tree.Commit
	// documents are those of the version at.
	documents *documents
	at        version
}

// readNow reads today's documents in pieces, or whole if pieces do not give some items as the scan found them.
func (w *walk) readNow(wanted []*trace.Item) error {
	for _, whole := range []bool{false, true} {
		w.documents = newDocuments(w.Config, whole)
		w.at = version{}
		if _, err := w.moveTo(version{isNow: true}); err != nil {
			return err
		}
		found := w.documents.items(wanted)
		differs := func(item *trace.Item) bool {
			other := found[item.StableID()]
			return other == nil || !wording.Same(item, other) || !haveTheSameRuns(item, other)
		}
		if !slices.ContainsFunc(wanted, differs) {
			break
		}
	}
	return nil
}

// step hands each run of a branch to the first parent that has it, and settles the others.
// The first parent comes last in the result. After an error, the runs in hand are given up.
func (w *walk) step(b branch) (parents []branch, err error) {
	left := b.runs
	var unseen error
	for _, hash := range b.Parents {
		if len(left) == 0 {
			break
		}
		commit, err := w.ancestry.Commit(hash)
		if err != nil {
			unseen = err
			continue
		}
		parent := branch{version: version{Commit: commit, Moment: Moment{commit.Committed, b.depth + 1}}, runs: left}
		if !b.isNow && parent.committed.After(b.committed) {
			parent.committed = b.committed
		}
		left, err = w.takeAbsent(b.version, parent)
		if len(parent.runs) > 0 {
			parents = append([]branch{parent}, parents...)
		}
		if err != nil {
			return parents, err
		}
	}
	if len(left) > 0 && unseen == nil {
		err = w.settle(b.version, left)
	}
	left.giveUp(cmp.Or(unseen, err))
	return parents, err
}

// takeAbsent takes out of a parent's runs those that only its child has.
func (w *walk) takeAbsent(child version, parent branch) (runSet, error) {
	if _, err := w.moveTo(child); err != nil {
		return nil, err
	}
	touched, err := w.moveTo(parent.version)
	if err != nil {
		return nil, err
	}
	var doubtful []sought
	var tests []*trace.Item
	for id := range touched {
		for _, run := range parent.runs[id] {
			doubtful = append(doubtful, run)
			tests = append(tests, run.test.Item)
		}
		delete(parent.runs, id)
	}
	then := w.documents.items(tests)
	old := map[*Test][]Run{}
	absent := runSet{}
	for _, run := range doubtful {
		if old[run.test] == nil {
			old[run.test] = RunsOf(then[run.test.Item.StableID()])
		}
		if run.isAmong(old[run.test]) {
			parent.runs.add(run)
		} else {
			absent.add(run)
		}
	}
	return absent, nil
}

// settle holds the items, as they were in the version that wrote some runs, against today's.
func (w *walk) settle(writer version, written runSet) error {
	if writer.isNow {
		return nil
	}
	if _, err := w.moveTo(writer); err != nil {
		return err
	}
	runs := slices.Concat(slices.Collect(maps.Values(written))...)
	var wanted []*trace.Item
	for _, run := range runs {
		wanted = append(append(wanted, run.test.Item), run.test.Verifies...)
	}
	then := w.documents.items(wanted)
	for _, run := range runs {
		run.Written = writer.Moment
		for _, item := range append([]*trace.Item{run.test.Item}, run.test.Verifies...) {
			if !demandsTheSame(w.Config, then[item.StableID()], item) {
				run.Changed = item.ID
				break
			}
		}
	}
	return w.lapseRebased(writer.Commit, runs)
}

// moveTo makes the documents those of a version, and returns the bare IDs that may differ from before.
func (w *walk) moveTo(v version) (idSet, error) {
	touched := idSet{}
	from := w.at
	w.at = v
	w.documents.figures = w.Git.FilesOf(v.Commit)
	if v.isNow {
		w.documents.figures = w.Files
		if from.isNow {
			return touched, nil
		}
		for _, file := range w.Files.Files {
			if err := w.documents.load(file.Path, file, w.Files.ReadText, touched); err != nil {
				return nil, err
			}
		}
		return touched, nil
	}
	deltas, err := w.ancestry.Between(from.Commit, v.Commit)
	if err != nil {
		return nil, err
	}
	if from.isNow {
		// That listed every file of the commit. Those that it lacks must go.
		inCommit := map[string]bool{}
		for _, delta := range deltas {
			inCommit[delta.Path()] = true
		}
		for _, file := range w.Files.Files {
			if !inCommit[file.Path] {
				deltas = append(deltas, tree.Delta{Old: file})
			}
		}
	}
	for _, delta := range deltas {
		if err := w.documents.load(delta.Path(), delta.New, w.Git.ReadText, touched); err != nil {
			return nil, err
		}
	}
	return touched, nil
}
