package codegraph

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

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
	parsers map[string]func() (*symbols.Unit, error)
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
	// units has every file of a language that is parsed. Until parse fills one in, it has only its path.
	units map[string]*symbols.Unit
	// byFamily holds the paths of the units, by the IDs of their adapters.
	byFamily map[string][]string
	// linked holds the units whose nodes and edges are wanted, in the order of their paths.
	linked   []*symbols.Unit
	packages []Package
	// consult returns the whole unit of a file that a name leads into. It is safe for concurrent use.
	consult func(path string) *symbols.Unit
}

// Earlier holds the files that need not be parsed again. Any part may be missing.
type Earlier struct {
	// Unit returns that of a file which is known to be unchanged, or nil.
	Unit     func(path string) (*symbols.Unit, error)
	Cache    *cache.Shelf[symbols.Packed]
	Glimpses *cache.Shelf[Glimpse]
}

// Open lists the source files of a tree, and reads its manifests.
func Open(t *tree.Tree, c *config.Config, earlier Earlier) *Sources {
	r := &repository{tree: t, units: map[string]*symbols.Unit{}, byFamily: map[string][]string{}}
	s := &Sources{repository: r, config: c, earlier: earlier, parsers: map[string]func() (*symbols.Unit, error){}}
	for _, file := range t.Files {
		language := lang.Of(file.Path)
		isSkipped := c.Skips(file.Path)
		switch {
		case isSkipped && lang.IsSource(file.Path):
			s.excluded++
		case isSkipped:
		case language.IsParsed():
			r.units[file.Path] = &symbols.Unit{Path: file.Path}
			s.parsers[file.Path] = s.parserOf(file.Path)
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

// Unit parses a file, unless that has been done. It returns nil for one that is excluded, or has no parser.
// It fails only if git's objects are damaged, and is safe for concurrent use.
func (s *Sources) Unit(path string) (*symbols.Unit, error) {
	if s.parsers[path] == nil {
		return nil, nil
	}
	return s.parsers[path]()
}

// parserOf takes a file that cannot be read for a damaged one.
func (s *Sources) parserOf(file string) func() (*symbols.Unit, error) {
	return sync.OnceValues(func() (*symbols.Unit, error) {
		unit, err := s.readUnit(file)
		if err != nil {
			unit = &symbols.Unit{Path: file, Damaged: true}
		}
		if errors.Is(err, tree.ErrObject) {
			return unit, err
		}
		return unit, nil
	})
}

// parse fills in the units of the wanted files, on every core.
func (s *Sources) parse(isWanted func(path string) bool) error {
	files := slices.DeleteFunc(s.sourcePaths(), func(file string) bool { return !isWanted(file) })
	units := make([]*symbols.Unit, len(files))
	errs := make([]error, len(files))
	parallel.Each(len(files), func(i int) { units[i], errs[i] = s.Unit(files[i]) })
	for i, file := range files {
		s.units[file] = units[i]
	}
	return cmp.Or(errs...)
}

// Keep writes to the cache what has been worked out. Nothing may be parsed meanwhile.
func (s *Sources) Keep() {
	s.earlier.Cache.Save(s.has)
	s.earlier.Glimpses.Save(s.has)
}

func (s *Sources) sourcePaths() []string {
	return slices.DeleteFunc(slices.Clone(s.paths), func(file string) bool { return s.units[file] == nil })
}

func (s *Sources) readUnit(file string) (*symbols.Unit, error) {
	if s.earlier.Unit != nil {
		if unit, err := s.earlier.Unit(file); unit != nil {
			return unit, err
		}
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
