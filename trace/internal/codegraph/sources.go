package codegraph

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"sync"

	"github.com/tracemark/tracemark/trace/internal/cache"
	"github.com/tracemark/tracemark/trace/internal/config"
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
	// memory is that of earlier, or else a new one.
	memory *Memory

	mutex   sync.Mutex
	parsers map[string]func() (*symbols.Unit, error)
}

// repository is what the built-in adapters read.
type repository struct {
	*listing
	tree *tree.Tree
	// units has every file of a language that is parsed. Until parse fills one in, it has only its path.
	units map[string]*symbols.Unit
	// linked holds the units whose nodes and edges are wanted, in the order of their paths.
	linked   []*symbols.Unit
	packages []Package
	// consult returns the whole unit of a file that a name leads into. It is safe for concurrent use.
	consult func(path string) *symbols.Unit
	// settings notes the files that are read although they are no source files.
	settings settingsRead
}

// Earlier holds what need not be worked out again. Any part may be missing.
type Earlier struct {
	// Cache keeps parsed files between runs, under the name of Root.
	Cache cache.Folder
	Root  string
	// Memory keeps more between the questions of a server.
	Memory *Memory
	// Content identifies the text of a file without reading it. It returns zero where it cannot.
	Content func(path string) tree.Hash
	// Unit returns that of a file which is known to be unchanged, or nil.
	Unit func(path string) (*symbols.Unit, error)
	// Other is another version, which may have the same paths.
	Other *Sources
}

// Open lists the source files of a tree, and reads its manifests.
func Open(t *tree.Tree, c *config.Config, earlier Earlier) *Sources {
	memory := cmp.Or(earlier.Memory, &Memory{})
	known := memory.listing.Load()
	if earlier.Other != nil {
		known = earlier.Other.listing
	}
	l := listingOf(t, c, known)
	memory.listing.Store(l)
	r := &repository{listing: l, tree: t, units: maps.Clone(l.unparsed)}
	r.packages = r.readManifests()
	return &Sources{
		repository: r, config: c, earlier: earlier, memory: memory,
		parsers: map[string]func() (*symbols.Unit, error){},
	}
}

// Unit parses a file, unless that has been done. It returns nil for one that is excluded, or has no parser.
// It fails only if git's objects are damaged, and is safe for concurrent use.
func (s *Sources) Unit(path string) (*symbols.Unit, error) {
	if s.unparsed[path] == nil {
		return nil, nil
	}
	s.mutex.Lock()
	if s.parsers[path] == nil {
		s.parsers[path] = s.parserOf(path)
	}
	parse := s.parsers[path]
	s.mutex.Unlock()
	return parse()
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
	files := s.sourcesWhere(isWanted)
	units := make([]*symbols.Unit, len(files))
	errs := make([]error, len(files))
	parallel.Each(len(files), func(i int) { units[i], errs[i] = s.Unit(files[i]) })
	for i, file := range files {
		s.units[file] = units[i]
	}
	return cmp.Or(errs...)
}

// Keep writes to the cache what has been parsed.
func (s *Sources) Keep() { s.unitShelf().Save(s.has) }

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
	packed, err := s.unitShelf().Get(file, func() (symbols.Packed, error) {
		unit, err := symbols.Read(file, text, tests)
		if err != nil {
			return symbols.Packed{}, err
		}
		return unit.Pack(), nil
	}, text, fmt.Sprint(symbols.MayHoldTests(file, tests)))
	return packed.Unpack(), err
}

func (r *repository) read(file string) (string, error) {
	found, exists := r.tree.Find(file)
	if !exists {
		return "", fs.ErrNotExist
	}
	text, err := r.tree.ReadText(found)
	if r.unparsed[file] == nil {
		r.settings.note(file, contentOf(text, err))
	}
	return text, err
}

// contentOf identifies a text. It is zero for one that could not be read.
func contentOf(text string, err error) tree.Hash {
	if err != nil {
		return tree.Hash{}
	}
	return tree.BlobOf(text)
}
