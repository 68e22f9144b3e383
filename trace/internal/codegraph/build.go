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
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// repository is what the built-in adapters read.
type repository struct {
	tree *tree.Tree
	// paths holds the files that are not excluded, sorted.
	paths []string
	units map[string]*symbols.Unit
	// byFamily holds the units by the IDs of their adapters.
	byFamily map[string][]*symbols.Unit
	packages []Package
	// excluded counts the source files that are not read because the configuration says so.
	excluded int
}

// Earlier holds the files that need not be parsed again. Either part may be nil.
type Earlier struct {
	// Units holds those that are known to be unchanged, by path.
	Units map[string]*symbols.Unit
	Cache *cache.Shelf[symbols.Packed]
}

func (e Earlier) unit(c *config.Config, file, text string) (*symbols.Unit, error) {
	packed, err := e.Cache.Get(func() (symbols.Packed, error) {
		unit, err := symbols.Read(file, text, c.Code.Tests)
		if err != nil {
			return symbols.Packed{}, err
		}
		return unit.Pack(), nil
	}, file, text, fmt.Sprint(len(c.Code.Tests), c.Code.Tests.Match(file)))
	return packed.Unpack(), err
}

// runAdapters returns the fragments of the built-in adapters for which the repository holds something.
func (r *repository) runAdapters() []*Fragment {
	var adapters []func(*repository) *Fragment
	for _, family := range lang.Families() {
		adapters = append(adapters, func(r *repository) *Fragment { return r.linkFamily(family) })
	}
	adapters = append(adapters, remix, packages, contracts)
	fragments := make([]*Fragment, len(adapters))
	parallel.Each(len(adapters), func(i int) { fragments[i] = adapters[i](r) })
	return slices.DeleteFunc(fragments, func(f *Fragment) bool { return f == nil })
}

func (r *repository) linkFamily(family lang.Family) *Fragment {
	units := r.byFamily[family.ID]
	switch family.Linker {
	case lang.QualifiedNames:
		return linkQualifiedNames(family.ID, units)
	case lang.GoPackages:
		return r.linkGo(family.ID, units)
	case lang.PythonModules:
		return r.linkPython(family.ID, units)
	case lang.ScriptModules:
		return r.linkScripts(family.ID, units)
	case lang.CargoModules:
		return r.linkCargo(family.ID, units)
	case lang.Includes:
		return r.linkIncludes(family.ID, units)
	case lang.NoImports:
		return listUnits(family.ID, units)
	}
	panic("no linker reads " + family.ID)
}

// Build runs the built-in adapters on a tree, and joins their fragments with those given.
// limitations is what the caller knows to be unread.
func Build(t *tree.Tree, c *config.Config, given []*Fragment, limitations []string, earlier Earlier) (*Graph, error) {
	r := &repository{tree: t, units: map[string]*symbols.Unit{}, byFamily: map[string][]*symbols.Unit{}}
	unadapted, err := r.readUnits(c, earlier)
	if err != nil {
		return nil, err
	}
	if excluded := words.Count(r.excluded, "source file"); r.excluded > 0 {
		limitations = append(limitations, "the configuration excludes "+excluded)
	}
	r.packages = r.readManifests()
	builtIn := r.runAdapters()
	imports := []report.OutsideImport{}
	for _, f := range builtIn {
		imports = append(imports, f.imports...)
		unadapted = f.notRead(unadapted)
	}
	gaps, unread := gapsOfLanguages(unadapted)
	limitations = append(limitations, unread...)
	g, err := normalise(append(builtIn, given...), limitations)
	if err != nil {
		return nil, err
	}
	g.Units = r.units
	g.Packages = r.packages
	g.surface = func() *report.Surface { return r.surface(imports) }
	g.AddGaps(gaps...)
	return g, nil
}

// readUnits parses each source file, and returns those of other languages.
func (r *repository) readUnits(c *config.Config, earlier Earlier) (unadapted []string, err error) {
	var files []tree.File
	for _, file := range r.tree.Files {
		if !c.Skips(file.Path) {
			files = append(files, file)
		} else if lang.IsSource(file.Path) {
			r.excluded++
		}
	}
	units, errs := make([]*symbols.Unit, len(files)), make([]error, len(files))
	parallel.Each(len(files), func(i int) {
		units[i] = earlier.Units[files[i].Path]
		if units[i] != nil || !lang.Of(files[i].Path).IsParsed() {
			return
		}
		text, err := r.tree.ReadText(files[i])
		if err == nil {
			units[i], err = earlier.unit(c, files[i].Path, text)
		}
		if err != nil {
			errs[i] = err
			units[i] = &symbols.Unit{Path: files[i].Path, Damaged: true}
		}
	})
	earlier.Cache.Save()
	for i, file := range files {
		r.paths = append(r.paths, file.Path)
		unit := units[i]
		switch {
		case errors.Is(errs[i], tree.ErrObject):
			return nil, errs[i]
		case unit != nil:
			family := unit.Language().Family.ID
			r.units[file.Path] = unit
			r.byFamily[family] = append(r.byFamily[family], unit)
		case lang.IsSource(file.Path):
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
