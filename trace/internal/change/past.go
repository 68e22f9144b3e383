package change

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace/internal/cache"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// pastRepo is a git repository whose renames are cached. To find them is most of the cost of reading its history.
//
// Implements: DSN-CACHE
type pastRepo struct {
	*tree.Repo
	renames *cache.Shelf[[]tree.Delta]
	asked   map[string]bool
}

func openPast(git *tree.Repo, folder repo.Folder) pastRepo {
	return pastRepo{git, cache.Open[[]tree.Delta](folder.Cache, "renames in "+folder.Root), map[string]bool{}}
}

// joinRenames is JoinRenames for what one commit changed.
func (p pastRepo) joinRenames(deltas []tree.Delta) []tree.Delta {
	if !slices.ContainsFunc(deltas, func(d tree.Delta) bool { return d.New.Path == "" }) {
		return deltas
	}
	name := tree.BlobOf(fmt.Sprintf("%q", deltas)).String()
	p.asked[name] = true
	// A missing object may be fetched later, so what was found without it is used, and not kept.
	joined, _ := p.renames.Get(name, func() (joined []tree.Delta, missing error) {
		read := func(file tree.File) (string, error) {
			text, err := p.ReadText(file)
			if errors.Is(err, tree.ErrObject) {
				missing = err
			}
			return text, err
		}
		joined, _ = JoinRenames(deltas, read, read)
		return joined, missing
	})
	return joined
}

func (p pastRepo) keep() { p.renames.Save(func(name string) bool { return p.asked[name] }) }
