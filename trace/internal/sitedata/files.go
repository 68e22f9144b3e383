package sitedata

import (
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/report"
)

// files accounts for every path: it was scanned, or there is a reason why not.
// One that two members have is the later one's.
func files(p *product.Product) []report.File {
	byPath := map[string]report.File{}
	for _, m := range p.Checkouts() {
		for path, reason := range skipReasons(m.Repo) {
			byPath[m.Shown(path)] = report.File{Path: m.Shown(path), Skipped: reason, Repo: m.Name}
		}
	}
	return slices.SortedFunc(maps.Values(byPath), func(a, b report.File) int { return strings.Compare(a.Path, b.Path) })
}

// skipReasons gives "" for each path that was scanned.
func skipReasons(r *repo.Repo) map[string]string {
	skipped := map[string]string{}
	for _, file := range r.Files.Files {
		switch {
		case r.Config.Exclude.Match(file.Path):
			skipped[file.Path] = "the configuration excludes it"
		case r.Config.IsExport(file.Path):
			skipped[file.Path] = "it is a sibling's export"
		case r.Config.Skips(file.Path):
			skipped[file.Path] = "it is configuration or a record of change control, which declares no item"
		default:
			skipped[file.Path] = "it is not text"
		}
	}
	for _, skip := range r.Files.Skipped {
		skipped[skip.Path] = "the configuration excludes it, or names it as a sibling"
	}
	for _, unread := range r.Scanned.Unread {
		skipped[unread.Path] = unread.Cause
	}
	for _, file := range r.Scanned.Files {
		skipped[file.Path] = ""
	}
	return skipped
}

// readBytes goes through a member's tree, which holds no symlink and nothing outside its root.
func readBytes(p *product.Product, shown string) ([]byte, error) {
	for _, m := range slices.Backward(p.Checkouts()) {
		if path, isOwn := m.OwnPath(shown); isOwn {
			if file, found := m.Repo.Files.Find(path); found {
				return m.Repo.Files.ReadBytes(file)
			}
		}
	}
	return nil, fs.ErrNotExist
}
