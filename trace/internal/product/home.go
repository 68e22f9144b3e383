package product

import (
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// Home is the repository that declares an item, whether or not it is a member.
type Home struct {
	Config *config.Config
	// Files is nil for an export, and for a sibling that was not read.
	Files *tree.Tree
	// Shown turns a path from its root into one from the own root.
	Shown func(path string) string
}

// HomeOf returns an item's home. That of an external's item is the repository that names the external.
func (p *Product) HomeOf(item *trace.Item) Home {
	if m := p.Member(item.Repo); m != nil {
		return m.home(m.address)
	}
	own := p.Members[0]
	for _, entry := range own.Config.Siblings {
		if entry.Name == item.Repo {
			return own.sibling(entry).home(address{Name: entry.Name, path: entry.Path})
		}
	}
	return Home{Config: &config.Config{}, Shown: address{Name: item.Repo}.Shown}
}

func (r *reading) home(shownAs address) Home {
	home := Home{Config: r.Config, Shown: shownAs.Shown}
	if scan, hasFiles := r.medium.(*repo.Scan); hasFiles {
		home.Files = scan.Files
	}
	return home
}
