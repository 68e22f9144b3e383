package baseline

import (
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// commits is the history of the subject, each commit after its parents.
type commits struct {
	head     tree.Hash
	ancestry *tree.Ancestry
	all      []commit
	position map[tree.Hash]int
}

type commit struct {
	tree.Commit
	hash tree.Hash
}

func newCommits(repo *tree.Repo, head tree.Hash) *commits {
	return &commits{head: head, ancestry: repo.Ancestry(), position: map[tree.Hash]int{}}
}

// load reads as much history as shows how some commits stand to each other, and to the head.
func (c *commits) load(wanted map[tree.Hash]bool) error {
	if len(wanted) == 0 {
		return nil
	}
	// A commit is on the stack twice: to be read, and then to be placed once its parents are.
	read := map[tree.Hash]tree.Commit{}
	for stack := []tree.Hash{c.head}; len(stack) > 0; {
		hash := stack[len(stack)-1]
		found, isRead := read[hash]
		if isRead || c.has(hash) {
			stack = stack[:len(stack)-1]
			if isRead {
				c.position[hash] = len(c.all)
				c.all = append(c.all, commit{found, hash})
				delete(read, hash)
			}
			continue
		}
		found, err := c.ancestry.Commit(hash)
		if err != nil {
			return err
		}
		if len(wanted) == 1 && wanted[hash] {
			found.Parents = nil
		}
		read[hash] = found
		stack = append(stack, found.Parents...)
	}
	return nil
}

func (c *commits) has(hash tree.Hash) bool {
	_, found := c.position[hash]
	return found
}

func (c *commits) get(hash tree.Hash) tree.Commit { return c.all[c.position[hash]].Commit }

// before returns the ancestors of a commit, without itself.
func (c *commits) before(hash tree.Hash) map[tree.Hash]bool {
	ancestors := map[tree.Hash]bool{}
	for i := c.position[hash]; i >= 0; i-- {
		if at := c.all[i]; at.hash == hash || ancestors[at.hash] {
			for _, parent := range at.Parents {
				ancestors[parent] = true
			}
		}
	}
	return ancestors
}

// between returns the commits that lead to one, and not to an ancestor of it.
func (c *commits) between(ancestor, hash tree.Hash) []commit {
	var found []commit
	old := map[tree.Hash]bool{ancestor: true}
	todo := map[tree.Hash]bool{hash: true}
	for i := c.position[hash]; i >= 0 && len(todo) > 0; i-- {
		at := c.all[i]
		isNew := todo[at.hash] && !old[at.hash]
		delete(todo, at.hash)
		if isNew {
			found = append(found, at)
		}
		for _, parent := range at.Parents {
			if isNew {
				todo[parent] = true
			}
			if old[at.hash] {
				old[parent] = true
			}
		}
	}
	return found
}
