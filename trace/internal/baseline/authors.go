package baseline

import (
	"errors"
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/request"
	"github.com/tracemark/tracemark/trace/internal/snapshot"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/internal/wording"
)

// authors asks history who wrote an edit. Git's user wrote what is not committed. A merge writes nothing.
type authors struct {
	*judge
	// touches holds, for the commits between two releases, what they did to each path.
	touches map[[2]*release]map[string][]*touch
	// uncommitted holds nil for a path that is as it was committed.
	uncommitted map[string]*touch
}

// touch is one commit's change to one file.
type touch struct {
	// commit is zero for the working tree.
	commit   tree.Hash
	authors  []string
	old, now func() string
	// balance counts, by bare ID and digest, the declarations that it adds less those that it removes. It is filled on first use.
	balance map[string]map[string]int
}

func newAuthors(j *judge) *authors {
	return &authors{judge: j, touches: map[[2]*release]map[string][]*touch{}, uncommitted: map[string]*touch{}}
}

// ofFile returns a way to name those who changed a file between two releases.
func (a *authors) ofFile(file string, from, to *release) func() []string {
	return sync.OnceValue(func() []string {
		var names []string
		for _, t := range a.touching(file, from, to) {
			names = append(names, t.authors...)
		}
		return distinct(names)
	})
}

// ofItem is ofFile for an item. Those who changed only another item of its document are not named.
func (a *authors) ofItem(before version, after *trace.Item, to *release) func() []string {
	return sync.OnceValue(func() []string {
		var documents, others []string
		id := ""
		for _, item := range []*trace.Item{before.Item, after} {
			switch {
			case item == nil:
			case item.IsCode():
				others = append(others, item.Path)
			default:
				id = path.Base(item.StableID())
				documents = append(documents, snapshot.PathsOf(item)...)
				others = append(others, figuresOf(item)...)
			}
		}
		names := a.ofDeclarations(id, distinct(documents), before.in, to)
		for _, file := range distinct(others) {
			names = append(names, a.ofFile(file, before.in, to)()...)
		}
		return distinct(names)
	})
}

// ofRest names those who changed a document outside its items, or a source file at all.
func (a *authors) ofRest(document string, from, to *release) []string {
	var names []string
	for _, t := range a.touching(document, from, to) {
		format := to.Format(document)
		if !read.IsDocument(document) || restOf(document, t.old(), format) != restOf(document, t.now(), format) {
			names = append(names, t.authors...)
		}
	}
	return distinct(names)
}

// restOf takes all that has the form of a declaration for an item.
func restOf(document, text string, format read.Format) wording.Rest {
	var items []*trace.Item
	if file, err := format.Extract(document, text); err == nil {
		for i := range file.Declarations {
			items = append(items, &file.Declarations[i].Item)
		}
	}
	return wording.RestOf(document, text, items, nil)
}

func figuresOf(item *trace.Item) []string {
	figures := slices.Clone(item.Figures)
	for _, row := range item.Rows {
		figures = append(figures, row.Figures...)
	}
	paths := make([]string, len(figures))
	for i, figure := range figures {
		paths[i] = figure.Path
	}
	return paths
}

func distinct(names []string) []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(names))), func(name string) bool { return name == "" })
}

// ofDeclarations adds up each commit's changes over some documents, so that moving an item among them writes nothing.
func (a *authors) ofDeclarations(id string, documents []string, from, to *release) []string {
	balances := map[tree.Hash]map[string]int{}
	writers := map[tree.Hash][]string{}
	for _, document := range documents {
		for _, t := range a.touching(document, from, to) {
			for digest, count := range t.balanceIn(document, to.Format(document))[id] {
				if balances[t.commit] == nil {
					balances[t.commit] = map[string]int{}
				}
				balances[t.commit][digest] += count
				writers[t.commit] = t.authors
			}
		}
	}
	var names []string
	for commit, balance := range balances {
		if slices.ContainsFunc(slices.Collect(maps.Values(balance)), func(count int) bool { return count != 0 }) {
			names = append(names, writers[commit]...)
		}
	}
	return names
}

// balanceIn parses only the pieces of a document that differ.
func (t *touch) balanceIn(document string, format read.Format) map[string]map[string]int {
	if t.balance != nil {
		return t.balance
	}
	pieces := map[extract.Piece]int{}
	for _, piece := range format.Pieces(t.old()) {
		pieces[piece]--
	}
	for _, piece := range format.Pieces(t.now()) {
		pieces[piece]++
	}
	t.balance = map[string]map[string]int{}
	for piece, count := range pieces {
		if count == 0 {
			continue
		}
		file, err := format.Extract(document, piece.Head+piece.Body)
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
