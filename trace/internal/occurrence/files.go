package occurrence

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/read/convert"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

// file is a text that may hold an ID.
type file struct {
	// path starts at the own root, and ownPath at the member's.
	path, ownPath string
	// member is nil for a file that is not searched, and is read only for the text of its lines.
	member *product.Member
	read   func() (string, error)
	// standing is the reading of an ID in it that made no item, link or finding.
	standing report.Reading
}

// filesOf returns each file of the members once, with their externals and requests, which may lie outside their roots.
func filesOf(p *product.Product) []file {
	var files []file
	for _, m := range p.Checkouts() {
		files = append(files, namedBy(m)...)
	}
	// A sibling inside another's folder comes later among the members, and knows its own files better.
	for _, m := range slices.Backward(p.Checkouts()) {
		for _, listed := range m.Repo.Files.Files {
			standing := report.Reading{As: standingOf(m.Config, listed.Path)}
			files = append(files, newFile(m, listed.Path, m.Repo.Files.ReadPath, standing))
		}
	}
	slices.SortStableFunc(files, func(a, b file) int { return strings.Compare(a.path, b.path) })
	return slices.CompactFunc(files, func(a, b file) bool { return a.path == b.path })
}

func namedBy(m *product.Member) []file {
	var files []file
	for _, request := range m.Repo.Control().Requests.All {
		standing := report.Reading{As: report.AsRequest, Detail: request.ID}
		files = append(files, newFile(m, request.Path, m.Repo.ReadText, standing))
	}
	for _, external := range m.Config.Externals {
		files = append(files, newFile(m, external.Source, m.Repo.ReadNamed, report.Reading{As: report.AsMention}))
	}
	return files
}

func newFile(m *product.Member, path string, readPath func(string) (string, error), standing report.Reading) file {
	return file{
		path: m.Shown(path), ownPath: path, member: m, standing: standing,
		read: func() (string, error) { return readPath(path) },
	}
}

func standingOf(c *config.Config, path string) report.ReadAs {
	switch {
	case path == config.FileName || strings.HasPrefix(path, config.StateFolder+"/"):
		return report.AsOwnFile
	case c.Skips(path):
		return report.AsExcluded
	case !read.Traces(c, path):
		return report.AsUntraced
	}
	return report.AsMention
}

// unsearchedFile stands for a file outside the members. Only that of an item's home can be read.
func unsearchedFile(home product.Home, path string) file {
	own, isBelow := strings.CutPrefix(path, strings.TrimSuffix(home.Shown("x"), "x"))
	return file{path: path, read: func() (string, error) {
		if !isBelow || home.Files == nil {
			return "", nil
		}
		return home.Files.ReadPath(own)
	}}
}

// searchable returns a packed file as Markdown and any other as it is, with the way from its lines to those of the
// file.
func (f file) searchable(text string) (_ string, spotAt func(line int) spot) {
	if !tree.IsPacked(f.path) {
		return text, func(line int) spot { return spot{Line: line} }
	}
	page, err := convert.ToPage(f.path, text)
	if err != nil {
		page = &convert.Page{}
	}
	return page.Text, page.SourceOf
}

// isTiedTo reports whether the configuration, or else a comment, says that the file is about a folder of items.
func (f file) isTiedTo(folder string) bool {
	if f.member == nil || folder == "" {
		return false
	}
	var tied []string
	for _, tie := range f.member.Config.Folders {
		if tie.Globs.Match(f.ownPath) {
			tied = append(tied, tie.Name)
		}
	}
	if scanned := f.member.Repo.Scanned.File(f.ownPath); tied == nil && scanned != nil {
		tied = scanned.Features
	}
	return slices.Contains(tied, folder)
}

// passedOver names what the search cannot look into, such as symlinks and the siblings whose files are not read.
func passedOver(p *product.Product) []string {
	var names []string
	for _, m := range p.Members {
		if m.Repo == nil {
			names = append(names, "sibling "+m.Name)
			continue
		}
		for _, skip := range m.Repo.Files.Skipped {
			isSibling := func(sibling config.Sibling) bool { return sibling.Path == skip.Path }
			if !slices.ContainsFunc(m.Config.Siblings, isSibling) {
				names = append(names, m.Shown(skip.Path))
			}
		}
		// A folder of requests inside the root is among its files, if it exists.
		ledger := m.Repo.Control().Requests
		if ledger.Err != nil && ledger.Dir != "" && !filepath.IsLocal(ledger.Dir) {
			names = append(names, m.Shown(ledger.Dir))
		}
	}
	if !p.AcrossRepos {
		for _, sibling := range p.Own.Config.Siblings {
			names = append(names, "sibling "+sibling.Name)
		}
	}
	return names
}
