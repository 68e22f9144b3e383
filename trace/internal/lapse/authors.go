package lapse

import (
	"maps"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/tree"
)

// Authors returns the names of those who wrote the commits that can be read, sorted.
func (h History) Authors() []string {
	head, err := h.head()
	if err != nil || head.IsZero() {
		return nil
	}
	ancestry := h.Git.Ancestry()
	names := map[string]bool{}
	seen := map[tree.Hash]bool{}
	for todo := []tree.Hash{head}; len(todo) > 0; todo = todo[1:] {
		if seen[todo[0]] {
			continue
		}
		seen[todo[0]] = true
		if commit, err := ancestry.Commit(todo[0]); err == nil {
			name, _, _ := strings.Cut(commit.Authors[0], " <")
			names[name] = true
			todo = append(todo, commit.Parents...)
		}
	}
	return slices.Sorted(maps.Keys(names))
}
