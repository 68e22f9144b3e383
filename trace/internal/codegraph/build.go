package codegraph

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/symbols"
	"github.com/tracemark/tracemark/trace/parallel"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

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
	units := slices.DeleteFunc(slices.Clone(r.linked), func(unit *symbols.Unit) bool {
		return unit.Language().Family.ID != family.ID
	})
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

// Read parses the files of a focus and those that they import, of which the next Build makes a graph.
func (s *Sources) Read(focus *Focus) error {
	isLinked, isImported := focus.choose(s)
	if err := s.parse(func(file string) bool { return isLinked(file) || isImported(file) }); err != nil {
		return err
	}
	s.linked = nil
	for _, file := range s.sourcesWhere(isLinked) {
		s.linked = append(s.linked, s.units[file])
	}
	return nil
}

// Build runs the built-in adapters on what was read, and joins their fragments with those given.
// limitations is what the caller knows to be unread.
func (s *Sources) Build(given []*Fragment, limitations []string) (*Graph, error) {
	if s.excluded > 0 {
		limitations = append(limitations, "the configuration excludes "+words.Count(s.excluded, "source file"))
	}
	if left := len(s.units) - len(s.linked); left > 0 {
		limitations = append(limitations, fmt.Sprintf(
			"the graph leaves out %s of %d, which cannot bear on this report",
			words.Count(left, "source file"), len(s.units)))
	}
	r := s.repository
	var damage atomic.Pointer[error]
	r.consult = func(path string) *symbols.Unit {
		unit, err := s.Unit(path)
		if err != nil {
			damage.Store(&err)
		}
		return unit
	}
	builtIn := r.runAdapters()
	if err := damage.Load(); err != nil {
		return nil, *err
	}
	imports := []report.OutsideImport{}
	unadapted := slices.Clone(s.unadapted)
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
	g.Units = make(map[string]*symbols.Unit, len(r.linked))
	for _, unit := range r.linked {
		g.Units[unit.Path] = unit
	}
	g.Packages = r.packages
	g.surface = func() *report.Surface { return r.surface(imports) }
	g.AddGaps(gaps...)
	return g, nil
}
