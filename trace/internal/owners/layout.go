package owners

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
)

// Rules says who owns what.
type Rules struct {
	// Modules and CodeOwners are nil where there is none.
	Modules    *Table
	CodeOwners *CodeOwners
	// Prefix leads from the top of the repository, where CODEOWNERS starts, to the root.
	Prefix string
}

// Layout says which package and which module a path is in, and who owns it. It is not safe for concurrent use.
type Layout struct {
	Rules
	packages map[string]string
	folders  []string
	rows     map[string]*Module
}

// NewLayout takes the names of a workspace's packages by their folders.
func NewLayout(rules Rules, packages map[string]string) *Layout {
	return &Layout{Rules: rules, packages: packages, folders: slices.Sorted(maps.Keys(packages)), rows: map[string]*Module{}}
}

// PackageOf returns the innermost workspace package around a file, or "".
func (l *Layout) PackageOf(file string) string {
	for file != "." {
		if file = path.Dir(file); l.packages[file] != "" {
			return l.packages[file]
		}
	}
	return ""
}

// row returns a file's row of the table, or nil.
func (l *Layout) row(file string) *Module {
	row, known := l.rows[file]
	if !known && l.Modules != nil {
		row = l.Modules.Match(file, l.folders)
		l.rows[file] = row
	}
	return row
}

// Where modules come from.
const (
	FromTable    = "table"
	FromPackages = "packages"
	FromFolders  = "folders"
)

// Source says where modules come from.
func (l *Layout) Source() string {
	switch {
	case l.Modules != nil:
		return FromTable
	case len(l.packages) > 0:
		return FromPackages
	}
	return FromFolders
}

// ModuleOf returns "" for a file that is unassigned.
func (l *Layout) ModuleOf(file string) string {
	switch row := l.row(file); {
	case row != nil:
		return row.Name
	case l.Source() == FromFolders:
		return path.Dir(file)
	case l.Source() == FromPackages:
		return l.PackageOf(file)
	}
	return ""
}

// OwnersOf returns the table's owners of a file, and those of CODEOWNERS.
func (l *Layout) OwnersOf(file string) (primary, secondary, code []string) {
	if row := l.row(file); row != nil {
		primary, secondary = row.Primary, row.Secondary
	}
	return primary, secondary, l.CodeOwners.Of(l.Prefix + file)
}

// Union appends the names that are not yet in the list. Hosts ignore letter case in them.
func Union(list []string, more ...[]string) []string {
	for _, name := range slices.Concat(more...) {
		if !slices.ContainsFunc(list, func(other string) bool { return strings.EqualFold(name, other) }) {
			list = append(list, name)
		}
	}
	return list
}

// MostFirst sorts names by their counts.
func MostFirst(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), strings.Compare(a, b)) })
}
