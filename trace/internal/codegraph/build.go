package codegraph

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/cache"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/internal/source"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/parallel"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// repository is what the built-in adapters read.
type repository struct {
	tree *tree.Tree
	// paths holds the files that are not excluded, sorted.
	paths      []string
	units      map[string]*source.Unit
	byLanguage map[source.Language][]*source.Unit
	packages   []Package
	// excluded counts the source files that are not read because the configuration says so.
	excluded int
}

// Earlier holds the files that need not be parsed again. Either part may be nil.
type Earlier struct {
	// Units holds those that are known to be unchanged, by path.
	Units map[string]*source.Unit
	Shelf *cache.Shelf[source.Packed]
}

func (e Earlier) unit(extractor *source.Extractor, c *config.Config, file, text string) (*source.Unit, error) {
	packed, err := e.Shelf.Get(func() (source.Packed, error) {
		unit, err := extractor.Unit(file, text)
		if err != nil {
			return source.Packed{}, err
		}
		return unit.Pack(), nil
	}, file, text, fmt.Sprint(len(c.Code.Tests), c.Code.Tests.Match(file)))
	return packed.Unpack(), err
}

// adapters lists the built-in adapters. Each returns nil if the repository holds nothing for it.
func adapters() []func(*repository) *Fragment {
	return []func(*repository) *Fragment{python, javaScript, remix, golang, java, cSharp, rust, cFamily, packages, contracts}
}

// Build runs the built-in adapters on a tree, and joins their fragments with those given.
// limitations is what the caller knows to be unread.
func Build(t *tree.Tree, c *config.Config, given []*Fragment, limitations []string, earlier Earlier) (*Graph, error) {
	r := &repository{tree: t, units: map[string]*source.Unit{}, byLanguage: map[source.Language][]*source.Unit{}}
	unadapted, err := r.readUnits(c, earlier)
	if err != nil {
		return nil, err
	}
	if excluded := words.Count(r.excluded, "source file"); r.excluded > 0 {
		limitations = append(limitations, "the configuration excludes "+excluded)
	}
	r.packages = r.readManifests()
	builtIn := make([]*Fragment, len(adapters()))
	parallel.Each(len(builtIn), func(i int) { builtIn[i] = adapters()[i](r) })
	builtIn = slices.DeleteFunc(builtIn, func(f *Fragment) bool { return f == nil })
	imports := []report.OutsideImport{}
	for _, f := range builtIn {
		imports, unadapted = append(imports, f.imports...), f.notRead(unadapted)
	}
	gaps, unread := gapsOfLanguages(unadapted)
	limitations = append(limitations, unread...)
	g, err := normalise(append(builtIn, given...), limitations)
	if err != nil {
		return nil, err
	}
	g.Units, g.Packages = r.units, r.packages
	g.surface = func() *report.Surface { return r.surface(imports) }
	g.AddGaps(gaps...)
	return g, nil
}

// readUnits parses each source file, and returns those of other languages.
func (r *repository) readUnits(c *config.Config, earlier Earlier) (unadapted []string, err error) {
	extractor := source.NewExtractor(c, marker.NewVocabulary(c))
	var files []tree.File
	for _, file := range r.tree.Files {
		if !c.Skips(file.Path) {
			files = append(files, file)
		} else if extractor.IsSource(file.Path) {
			r.excluded++
		}
	}
	units, errs := make([]*source.Unit, len(files)), make([]error, len(files))
	parallel.Each(len(files), func(i int) {
		language := extractor.LanguageOf(files[i].Path)
		if units[i] = earlier.Units[files[i].Path]; language == "" || units[i] != nil {
			return
		}
		text, err := r.tree.ReadText(files[i])
		if err == nil {
			units[i], err = earlier.unit(extractor, c, files[i].Path, text)
		}
		if errs[i] = err; err != nil {
			units[i] = &source.Unit{Path: files[i].Path, Language: language, Damaged: true}
		}
	})
	earlier.Shelf.Save()
	for i, file := range files {
		r.paths = append(r.paths, file.Path)
		switch unit := units[i]; {
		case errors.Is(errs[i], tree.ErrObject):
			return nil, errs[i]
		case unit != nil:
			r.units[file.Path], r.byLanguage[unit.Language] = unit, append(r.byLanguage[unit.Language], unit)
		case extractor.IsSource(file.Path):
			unadapted = append(unadapted, file.Path)
		}
	}
	return unadapted, nil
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

// upward yields a file's folder and each above it, ending with ".".
func upward(file string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for folder := path.Dir(file); yield(folder) && folder != "."; {
			folder = path.Dir(folder)
		}
	}
}
