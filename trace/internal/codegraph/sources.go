package codegraph

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/cache"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/symbols"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/parallel"
)

// Sources is the files of one version of a repository. Each is parsed once, when it is first needed.
// It serves one caller.
type Sources struct {
	*repository
	config  *config.Config
	earlier Earlier
	// parsed holds the files whose units are more than a path.
	parsed map[string]bool
	// unadapted holds the source files of languages that are not parsed.
	unadapted []string
	// excluded counts the source files that are not read because the configuration says so.
	excluded int
}

// repository is what the built-in adapters read.
type repository struct {
	tree *tree.Tree
	// paths holds the files that are not excluded, sorted.
	paths []string
	// units has every file of a language that is parsed. One that has not been has only its path.
	units map[string]*symbols.Unit
	// byFamily holds the paths of the units, by the IDs of their adapters.
	byFamily map[string][]string
	// linked holds the units whose nodes and edges are wanted, in the order of their paths.
	linked   []*symbols.Unit
	packages []Package
}

// Earlier holds the files that need not be parsed again. Either part may be missing.
type Earlier struct {
	// Unit returns that of a file which is known to be unchanged, or nil.
	Unit  func(path string) *symbols.Unit
	Cache *cache.Shelf[symbols.Packed]
}

// Open lists the source files of a tree, and reads its manifests.
func Open(t *tree.Tree, c *config.Config, earlier Earlier) *Sources {
	r := &repository{tree: t, units: map[string]*symbols.Unit{}, byFamily: map[string][]string{}}
	s := &Sources{repository: r, config: c, earlier: earlier, parsed: map[string]bool{}}
	for _, file := range t.Files {
		language := lang.Of(file.Path)
		isSkipped := c.Skips(file.Path)
		switch {
		case isSkipped && lang.IsSource(file.Path):
			s.excluded++
		case isSkipped:
		case language.IsParsed():
			r.units[file.Path] = &symbols.Unit{Path: file.Path}
			r.byFamily[language.Family.ID] = append(r.byFamily[language.Family.ID], file.Path)
		case lang.IsSource(file.Path):
			s.unadapted = append(s.unadapted, file.Path)
		}
		if !isSkipped {
			r.paths = append(r.paths, file.Path)
		}
	}
	r.packages = r.readManifests()
	return s
}

// Parsed returns the unit of a file, or nil if that has not been parsed.
func (s *Sources) Parsed(path string) *symbols.Unit {
	if !s.parsed[path] {
		return nil
	}
	return s.units[path]
}

// parse fills in the units of the wanted files. It fails only if git's objects are damaged.
func (s *Sources) parse(isWanted func(path string) bool) error {
	var files []string
	for _, file := range s.paths {
		if s.units[file] != nil && !s.parsed[file] && isWanted(file) {
			files = append(files, file)
		}
	}
	units := make([]*symbols.Unit, len(files))
	errs := make([]error, len(files))
	parallel.Each(len(files), func(i int) { units[i], errs[i] = s.readUnit(files[i]) })
	for i, file := range files {
		if errors.Is(errs[i], tree.ErrObject) {
			return errs[i]
		}
		if errs[i] != nil {
			units[i] = &symbols.Unit{Path: file, Damaged: true}
		}
		s.units[file] = units[i]
		s.parsed[file] = true
	}
	return nil
}

func (s *Sources) readUnit(file string) (*symbols.Unit, error) {
	if s.earlier.Unit != nil && s.earlier.Unit(file) != nil {
		return s.earlier.Unit(file), nil
	}
	text, err := s.read(file)
	if err != nil {
		return nil, err
	}
	tests := s.config.Code.Tests
	packed, err := s.earlier.Cache.Get(file, func() (symbols.Packed, error) {
		unit, err := symbols.Read(file, text, tests)
		if err != nil {
			return symbols.Packed{}, err
		}
		return unit.Pack(), nil
	}, text, fmt.Sprint(symbols.MayHoldTests(file, tests)))
	return packed.Unpack(), err
}

func (r *repository) has(file string) bool {
	_, found := slices.BinarySearch(r.paths, file)
	return found
}

// hasFolder reports whether any file is below a folder.
func (r *repository) hasFolder(folder string) bool {
	i, _ := slices.BinarySearch(r.paths, folder+"/")
	return i < len(r.paths) && strings.HasPrefix(r.paths[i], folder+"/")
}

func (r *repository) read(file string) (string, error) {
	found, exists := r.tree.Find(file)
	if !exists {
		return "", fs.ErrNotExist
	}
	return r.tree.ReadText(found)
}
