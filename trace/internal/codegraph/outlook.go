package codegraph

import (
	"maps"
	"slices"
	"sync"

	"github.com/tracemark/tracemark/trace/internal/syntax"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// This file gives a version its leads, and takes those of another where they must be the same.

// outlook is what can be told of one version without linking it.
type outlook struct {
	*Sources
	*foundLeads
	glimpses glimpses
	imports  map[string]fileImports
}

// fileImports is all that leads take from a source file.
type fileImports struct {
	// all has only modules and names.
	all             []syntax.Import
	mayLeadAnywhere bool
}

func (i fileImports) equal(other fileImports) bool {
	return i.mayLeadAnywhere == other.mayLeadAnywhere && slices.Equal(i.all, other.all)
}

// grounds is all that leads are found from.
type grounds struct {
	listing *listing
	imports map[string]fileImports
	// settings holds the content of each other file that was read, such as a manifest.
	settings map[string]tree.Hash
}

// newOutlook starts from what the memory and the cache have.
func newOutlook(s *Sources) (*outlook, error) {
	all, err := s.glimpseAll()
	if err != nil {
		return nil, err
	}
	o, err := outlookOf(s, all, s.memory.leads.Load())
	if err == nil {
		s.memory.leads.Store(o.foundLeads)
	}
	return o, err
}

// ofOther returns the outlook of another version. differing holds all the paths whose content is not the same there.
func (o *outlook) ofOther(other *Sources, differing map[string]bool) (*outlook, error) {
	all, err := other.glimpseAgain(o.glimpses, func(file string) bool { return !differing[file] })
	if err != nil {
		return nil, err
	}
	return outlookOf(other, all, o.foundLeads)
}

// outlookOf parses the files that a glimpse leaves in doubt. earlier may be nil.
func outlookOf(s *Sources, all glimpses, earlier *foundLeads) (*outlook, error) {
	if err := s.parse(func(file string) bool { return all[file].IsDoubtful }); err != nil {
		return nil, err
	}
	o := &outlook{Sources: s, glimpses: all, imports: make(map[string]fileImports, len(all))}
	for file, g := range all {
		o.imports[file] = o.importsOf(file, g)
	}
	if earlier != nil && o.standsOn(earlier.from) {
		o.foundLeads = earlier
	} else {
		o.findLeads()
	}
	return o, nil
}

func (o *outlook) importsOf(file string, g glimpse) fileImports {
	if !g.IsDoubtful {
		return fileImports{all: g.Imports}
	}
	unit := o.units[file]
	imports := fileImports{mayLeadAnywhere: unit.Damaged || len(unit.Dynamic) > 0}
	for _, i := range unit.Imports {
		imports.all = append(imports.all, bareImport(i.Import))
	}
	return imports
}

func (o *outlook) standsOn(g grounds) bool {
	if g.listing != o.listing || !maps.EqualFunc(g.imports, o.imports, fileImports.equal) {
		return false
	}
	for file, content := range g.settings {
		if contentOf(o.read(file)) != content {
			return false
		}
	}
	return true
}

// settingsRead holds the contents of some files by path. It is safe for concurrent use.
type settingsRead struct {
	mutex  sync.Mutex
	byPath map[string]tree.Hash
}

func (s *settingsRead) note(file string, content tree.Hash) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.byPath == nil {
		s.byPath = map[string]tree.Hash{}
	}
	earlier, isKnown := s.byPath[file]
	// A file that was saved between two reads gets a content that no text has.
	if isKnown && earlier != content {
		content = tree.BlobOf("\x00changed")
	}
	s.byPath[file] = content
}

func (s *settingsRead) contents() map[string]tree.Hash {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return maps.Clone(s.byPath)
}
