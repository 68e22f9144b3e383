package request

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// Home is the git repository that holds a ledger. The zero value is none.
type Home struct {
	Git *tree.Repo
	// Folder is the ledger's path from the top.
	Folder string
	// Head is the commit that today's files come from, and is zero before the first.
	Head tree.Hash
	// Traced is the repository whose requests are judged, which may be the same.
	Traced *tree.Repo
}

// past is what has been read of a ledger's history.
type past struct {
	Home
	history  *tree.FolderHistory
	timeline *tree.Timeline
	// ids holds the ID that each file's name gives.
	ids    map[string]string
	parsed map[tree.File]*Request
}

func newPast(home Home) *past {
	if home.Git == nil {
		return nil
	}
	return &past{
		Home: home, history: home.Git.FolderHistory(), timeline: home.Git.Timeline(home.Head),
		ids: map[string]string{}, parsed: map[tree.File]*Request{},
	}
}

// Then is a ledger as it was.
type Then struct {
	ledger *Ledger
	commit tree.Hash
	files  []tree.File
}

// At returns the ledger as it was when a tag of the traced repository was made, or nil if history cannot tell.
func (l *Ledger) At(tag tree.Tag) *Then {
	if l.past == nil {
		return nil
	}
	commits := l.past.timeline.Beside(l.past.Traced, tag)
	if len(commits) == 0 {
		return nil
	}
	commit := commits[len(commits)-1]
	files, err := l.past.history.FilesAt(commit, l.past.Folder)
	if err != nil {
		return nil
	}
	return &Then{l, commit, files}
}

// Find returns the request that had that ID, or nil.
func (t *Then) Find(id string) *Request {
	return t.request(t.ledger.findIn(t.files, id))
}

// All returns every request that there was.
func (t *Then) All() []*Request {
	var all []*Request
	for _, file := range t.files {
		if r := t.request(t.ledger.parseStored(file)); r != nil {
			all = append(all, r)
		}
	}
	return all
}

func (t *Then) request(stored *Request) *Request {
	if stored == nil {
		return nil
	}
	r := *stored
	r.commit = t.commit
	return &r
}

func (p *past) idOf(file tree.File) string {
	if _, known := p.ids[file.Path]; !known {
		p.ids[file.Path] = config.RequestID(file.Path)
	}
	return p.ids[file.Path]
}

// findIn returns nil for an ID that no file has, or several.
func (l *Ledger) findIn(files []tree.File, id string) *Request {
	var found []tree.File
	for _, file := range files {
		if len(file.Path) > len(id) && strings.EqualFold(file.Path[:len(id)], id) &&
			strings.EqualFold(l.past.idOf(file), id) {
			found = append(found, file)
		}
	}
	if len(found) != 1 {
		return nil
	}
	return l.parseStored(found[0])
}

// parseStored returns nil for a file that is no request.
func (l *Ledger) parseStored(file tree.File) *Request {
	id := l.past.idOf(file)
	if id != "" && l.past.parsed[file] == nil {
		text, _ := l.past.Git.ReadText(file) // What cannot be read has no state.
		l.past.parsed[file] = l.parser.parse(id, path.Join(l.Dir, file.Path), text)
	}
	return l.past.parsed[file]
}

// errNoHistory is for a ledger that is in no git repository.
var errNoHistory = errors.New("its folder is in no git repository")

// whoTyped returns who gave a request a state that counts, when, and how it read then.
// As in git blame, that is the commit of which no parent has such a state. A new remark, as in
// "accepted (by QA, 2026-03-01)", gives the state anew.
func (l *Ledger) whoTyped(r *Request, counts func(state string) bool) (Signed, error) {
	if l.past == nil {
		return Signed{}, errNoHistory
	}
	signed := Signed{report.Signature{By: Person(l.past.Git), Typed: true}, r.Meaning}
	start := r.commit
	if start.IsZero() {
		start = l.past.Head
	}
	if start.IsZero() {
		return signed, nil
	}
	version, err := l.past.history.At(start, l.past.Folder)
	for earlier := []*tree.FolderVersion{version}; err == nil; earlier, err = l.past.history.Before(version) {
		if version, r = l.stillCounting(earlier, r, counts); version == nil {
			return signed, nil
		}
		signed.By = version.Commit.Authors[0]
		signed.Date = Date(version.Commit.Authored)
		signed.Meaning = r.Meaning
	}
	return Signed{}, err
}

// stillCounting picks the earlier version from which a request has its state, if there is one.
// Of a merge's parents, that is one in which it reads the same.
func (l *Ledger) stillCounting(
	earlier []*tree.FolderVersion,
	r *Request,
	counts func(string) bool,
) (*tree.FolderVersion, *Request) {
	var version *tree.FolderVersion
	var picked *Request
	said := stateRemark().FindString(r.state.Value)
	for _, v := range earlier {
		old := l.findIn(v.Files, r.ID)
		if old == nil || !counts(old.State) || (said != "" && !words.Same(said, stateRemark().FindString(old.state.Value))) {
			continue
		}
		if picked == nil || (picked.Meaning != r.Meaning && old.Meaning == r.Meaning) {
			version = v
			picked = old
		}
	}
	return version, picked
}

// EverUsed returns the IDs of today's requests, and of all that any branch, tag or checkout of the clone has or had.
func (l *Ledger) EverUsed() ([]string, error) {
	var ids []string
	for _, r := range l.All {
		ids = append(ids, r.ID)
	}
	if l.past == nil {
		return ids, nil
	}
	for _, name := range l.past.Git.ListInWorktrees(l.past.Folder) {
		if id := config.RequestID(name); id != "" {
			ids = append(ids, id)
		}
	}
	tips, err := l.past.Git.Tips()
	if err != nil {
		return nil, err
	}
	var todo []*tree.FolderVersion
	for _, tip := range tips {
		version, err := l.past.history.At(tip.Commit, l.past.Folder)
		if err != nil {
			return nil, err
		}
		todo = append(todo, version)
	}
	seen := map[*tree.FolderVersion]bool{}
	names := map[string]bool{}
	for ; len(todo) > 0; todo = todo[1:] {
		if seen[todo[0]] {
			continue
		}
		seen[todo[0]] = true
		for _, file := range todo[0].Files {
			if id := l.past.idOf(file); id != "" && !names[id] {
				names[id] = true
				ids = append(ids, id)
			}
		}
		earlier, _ := l.past.history.Before(todo[0]) // A shallow clone ends here.
		todo = append(todo, earlier...)
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}
