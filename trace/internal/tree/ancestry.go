package tree

import (
	"strings"
	"time"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// Commit is one commit, for a walk that chooses its own way through history.
type Commit struct {
	Parents   []Hash
	Committed time.Time
	// Authors holds the author, and then those that the message credits, each as "Name <address>".
	Authors  []string
	Authored time.Time
	tree     Hash
}

var coAuthor = lazy.Regexp(`(?im)^co-authored-by:\s*(.*>)`)

// Ancestry reads and compares commits. It is not safe for concurrent use.
type Ancestry struct{ walk mainline }

// Ancestry starts a walk.
func (r *Repo) Ancestry() *Ancestry {
	return &Ancestry{mainline{Repo: r, filesOnly: true}}
}

// Commit fails for a commit that the clone lacks.
func (a *Ancestry) Commit(hash Hash) (Commit, error) {
	a.walk.mutex.Lock()
	defer a.walk.mutex.Unlock()
	commit, err := a.walk.commit(hash)
	if err != nil {
		return Commit{}, err
	}
	authors := []string{commit.Author.String()}
	if strings.Contains(commit.Message, "<") {
		for _, credit := range coAuthor().FindAllStringSubmatch(commit.Message, -1) {
			authors = append(authors, credit[1])
		}
	}
	return Commit{
		Parents: commit.ParentHashes, Committed: commit.Committer.When,
		Authors: authors, Authored: commit.Author.When, tree: commit.TreeHash,
	}, nil
}

// Between returns the regular files below the root that differ. Old is as in from. The zero Commit has no files.
func (a *Ancestry) Between(from, to Commit) ([]Delta, error) {
	a.walk.mutex.Lock()
	defer a.walk.mutex.Unlock()
	return a.walk.appendDeltas(nil, "", from.tree, to.tree)
}
