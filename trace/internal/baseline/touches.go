package baseline

import (
	"errors"
	"path"
	"slices"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/request"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/internal/wording"
)

// This file reads what each commit did to each file.

// touch is one commit's change to one file.
type touch struct {
	// commit is zero for the working tree.
	commit   tree.Hash
	authors  []string
	old, now func() string
	// balance counts, by bare ID and digest, the declarations that it adds less those that it removes. It is filled on
	// first use.
	balance map[string]map[string]int
}

// balanceIn parses only the pieces of a document that differ.
func (t *touch) balanceIn(document string, reader *read.Documents) map[string]map[string]int {
	if t.balance != nil {
		return t.balance
	}
	pieces := map[extract.Piece]int{}
	for _, piece := range reader.Pieces(document, t.old()) {
		pieces[piece]--
	}
	for _, piece := range reader.Pieces(document, t.now()) {
		pieces[piece]++
	}
	t.balance = map[string]map[string]int{}
	for piece, count := range pieces {
		if count == 0 {
			continue
		}
		file, err := reader.Extract(document, piece.Head+piece.Body)
		if err != nil {
			continue // What is past a limit declares nothing.
		}
		for _, declared := range file.Declarations {
			id := declared.Item.StableID()
			if t.balance[id] == nil {
				t.balance[id] = map[string]int{}
			}
			t.balance[id][wording.Digest(&declared.Item)] += count
		}
	}
	return t.balance
}

// touching returns what was done to a file between two releases.
func (a *authors) touching(file string, from, to *release) []*touch {
	if a.FilesOnly {
		return nil
	}
	key := [2]*release{from, to}
	if a.touches[key] == nil {
		a.touches[key] = a.readCommits(from, to)
	}
	touches := a.touches[key][file]
	if to.isSubject() && a.Commit.IsZero() {
		if _, known := a.uncommitted[file]; !known {
			a.uncommitted[file] = a.readUncommitted(file)
		}
		if t := a.uncommitted[file]; t != nil {
			touches = append(slices.Clone(touches), t)
		}
	}
	return touches
}

func (a *authors) readCommits(from, to *release) map[string][]*touch {
	commits := a.history.commits
	touches := map[string][]*touch{}
	for _, at := range commits.between(from.Commit, a.commitOf(to)) {
		if len(at.Parents) != 1 {
			continue
		}
		deltas, err := commits.ancestry.Between(commits.get(at.Parents[0]), at.Commit)
		if err != nil {
			a.doubtAuthors(err)
		}
		// A squash also credits those who only signed on the branch.
		writers := at.Authors
		if slices.ContainsFunc(deltas, a.isRecord) {
			writers = writers[:1]
		}
		for _, delta := range deltas {
			t := &touch{commit: at.hash, authors: writers, old: a.textOf(delta.Old), now: a.textOf(delta.New)}
			touches[delta.Path()] = append(touches[delta.Path()], t)
		}
	}
	return touches
}

// isRecord reports whether a change is to the reviews or to a request.
func (a *authors) isRecord(delta tree.Delta) bool {
	return delta.Path() == ReviewsFile || path.Dir(delta.Path()) == a.Config.ChangeRequests.Dir
}

func (a *authors) textOf(file tree.File) func() string {
	return func() string {
		if file.Path == "" {
			return ""
		}
		text, err := a.Repo.ReadText(file)
		if errors.Is(err, tree.ErrObject) {
			a.doubtAuthors(err)
		}
		return text
	}
}

// doubtAuthors is for a clone that lacks some of history's objects. That matters only if authors may not sign.
func (a *authors) doubtAuthors(err error) {
	if a.todaysPolicy().Independent {
		a.doubt(codes.ChangesUnverified, "change requests: NOT VERIFIED — cannot tell who wrote each edit: %v", err)
	}
}

func (a *authors) readUncommitted(file string) *touch {
	commits := a.history.commits
	if a.Repo.FilesOf(commits.get(commits.head)).Digest(file) == a.today.Digest(file) {
		return nil
	}
	// A file that one side lacks is empty there.
	old := func() string {
		text, _ := a.Repo.ReadFromTop(commits.head, a.Repo.Prefix()+file)
		return text
	}
	now := func() string {
		text, _ := a.today.ReadText(file)
		return text
	}
	return &touch{authors: []string{request.Person(a.Repo)}, old: old, now: now}
}
