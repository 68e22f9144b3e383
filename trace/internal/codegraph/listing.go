package codegraph

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/symbols"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// listing is all that follows from the paths of a version and its configuration. It does not change,
// so versions that agree in those share it.
type listing struct {
	files        []tree.File
	configDigest string
	// paths holds the files that are not excluded, and sourcePaths those of a language that is parsed. Both are sorted.
	paths, sourcePaths []string
	// unparsed holds a unit for each of sourcePaths, with only its path.
	unparsed map[string]*symbols.Unit
	// byFamily holds sourcePaths by the IDs of their adapters.
	byFamily map[string][]string
	// unadapted holds the source files of languages that are not parsed.
	unadapted []string
	// excluded counts the source files that are not read because the configuration says so.
	excluded int

	// These are worked out on first use. byName holds paths by their last parts.
	byName      func() map[string][]string
	pythonNames func() pythonNames
}

// listingOf returns an earlier listing, which may be nil, if that fits the tree.
func listingOf(t *tree.Tree, c *config.Config, earlier *listing) *listing {
	hasSamePath := func(a, b tree.File) bool { return a.Path == b.Path }
	if earlier != nil && earlier.configDigest == c.Digest && slices.EqualFunc(earlier.files, t.Files, hasSamePath) {
		return earlier
	}
	l := &listing{
		files: t.Files, configDigest: c.Digest, unparsed: map[string]*symbols.Unit{}, byFamily: map[string][]string{},
	}
	l.byName = sync.OnceValue(l.indexNames)
	l.pythonNames = sync.OnceValue(l.findPythonNames)
	for _, file := range t.Files {
		if !c.Skips(file.Path) {
			l.add(file.Path)
		} else if lang.IsSource(file.Path) {
			l.excluded++
		}
	}
	return l
}

func (l *listing) add(file string) {
	l.paths = append(l.paths, file)
	switch language := lang.Of(file); {
	case language.IsParsed():
		l.sourcePaths = append(l.sourcePaths, file)
		l.unparsed[file] = &symbols.Unit{Path: file}
		l.byFamily[language.Family.ID] = append(l.byFamily[language.Family.ID], file)
	case lang.IsSource(file):
		l.unadapted = append(l.unadapted, file)
	}
}

func (l *listing) indexNames() map[string][]string {
	byName := map[string][]string{}
	for _, file := range l.paths {
		byName[path.Base(file)] = append(byName[path.Base(file)], file)
	}
	return byName
}

func (l *listing) has(file string) bool {
	_, found := slices.BinarySearch(l.paths, file)
	return found
}

// hasFolder reports whether any file is below a folder.
func (l *listing) hasFolder(folder string) bool {
	i, _ := slices.BinarySearch(l.paths, folder+"/")
	return i < len(l.paths) && strings.HasPrefix(l.paths[i], folder+"/")
}

// sourcesWhere returns a new, sorted list of the wanted source files.
func (l *listing) sourcesWhere(isWanted func(path string) bool) []string {
	return slices.DeleteFunc(slices.Clone(l.sourcePaths), func(file string) bool { return !isWanted(file) })
}
