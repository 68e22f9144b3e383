package codegraph

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/symbols"
	"github.com/tracemark/tracemark/trace/report"
)

// Summarise returns what Join needs of the graph, which holds on to no other part of it.
// It is nil for a graph that was exported without one.
func (g *Graph) Summarise() *report.Surface { return g.surface() }

func fileID(unit *symbols.Unit) string {
	return unit.Language().Family.ID + "::" + FileNode + ":" + unit.Path
}

func (r *repository) surface(imports []report.OutsideImport) *report.Surface {
	s := &report.Surface{Packages: []report.SurfacePackage{}}
	own := map[string]bool{}
	byFolder := map[string]*Package{}
	files := map[*Package][]*symbols.Unit{}
	for i := range r.packages {
		p := &r.packages[i]
		own[p.key(p.Name)] = true
		byFolder[p.ecosystem+":"+p.Folder] = p
	}
	for _, file := range r.paths {
		if p := packageOf(r.units[file], byFolder); p != nil {
			files[p] = append(files[p], r.units[file])
		}
	}
	for i := range r.packages {
		p := &r.packages[i]
		offered := report.SurfacePackage{
			Node: "packages::" + PackageNode + ":" + p.Manifest, Ecosystem: p.ecosystem, Manifest: p.Manifest,
			Requires: []report.Requirement{}, Modules: []report.Importable{},
		}
		for _, name := range sortedSet(p.dependencies) {
			if !own[p.key(name)] {
				offered.Requires = append(offered.Requires, report.Requirement{Name: name, As: p.renamed[name]})
			}
		}
		if !p.unnamed {
			offered.Name = p.Name
			offered.Modules = r.modulesOf(p, files[p])
		}
		s.Packages = append(s.Packages, offered)
	}
	s.Imports = slices.DeleteFunc(slices.Clone(imports), func(i report.OutsideImport) bool {
		return !slices.ContainsFunc(s.Packages, func(p report.SurfacePackage) bool {
			return len(p.Requires) > 0 && governs(&p, i)
		})
	})
	return s
}

// governs reports whether a package's dependencies serve an import. Those of a package around a workspace's members do.
func governs(p *report.SurfacePackage, i report.OutsideImport) bool {
	folder := path.Dir(p.Manifest)
	return p.Ecosystem == i.Ecosystem && (folder == "." || strings.HasPrefix(i.File, folder+"/"))
}

// offer collects importable modules. The first of a name stands.
type offer map[string]report.Importable

func (o offer) add(name, node string, confidence report.Confidence) {
	if _, taken := o[name]; !taken {
		o[name] = report.Importable{Name: name, Node: node, Confidence: confidence}
	}
}

// modulesOf returns what other code can import of a package with these files, sorted by name.
func (r *repository) modulesOf(p *Package, units []*symbols.Unit) []report.Importable {
	o := offer{}
	if p.script != nil {
		r.offerScripts(o, p, units)
	}
	for _, unit := range units {
		file := strings.TrimPrefix(unit.Path, p.Folder+"/")
		family := &unit.Language().Family
		switch family.Linker {
		case lang.GoPackages:
			if !strings.HasSuffix(file, "_test.go") {
				o.add(path.Join(p.Name, path.Dir(file)), family.ID+"::"+PackageNode+":"+path.Dir(unit.Path),
					report.Direct)
			}
		case lang.PythonModules:
			r.offerPython(o, p, unit, file)
		case lang.CargoModules:
			r.offerCrate(o, p, unit, file)
		case lang.ScriptModules, lang.QualifiedNames, lang.Includes, lang.NoImports:
			// Scripts are offered above, and the others have no manifest that is read.
		}
	}
	modules := []report.Importable{}
	for _, name := range slices.Sorted(maps.Keys(o)) {
		modules = append(modules, o[name])
	}
	return modules
}

func (r *repository) offerCrate(o offer, p *Package, unit *symbols.Unit, file string) {
	inLibrary := strings.HasPrefix(file, "src/") && r.has(path.Join(p.Folder, "src/lib.rs"))
	if inLibrary && (file == "src/lib.rs" || !isCrateRoot(file)) {
		name := path.Join(crateName(cmp.Or(p.library, p.Name)), strings.TrimPrefix(childrenOf(file), "src"))
		o.add(strings.ReplaceAll(name, "/", "::"), fileID(unit), report.Inferred)
	}
}

func crateName(name string) string { return strings.ReplaceAll(name, "-", "_") }

// offerPython goes by the two layouts that build backends find by themselves: a src folder, or
// packages beside the manifest. In the second, only what has the distribution's name is sure to be installed.
func (r *repository) offerPython(o offer, p *Package, unit *symbols.Unit, file string) {
	file, inSrc := strings.CutPrefix(file, "src/")
	name := strings.ReplaceAll(strings.TrimSuffix(strings.TrimSuffix(file, path.Ext(file)), "/__init__"), "/", ".")
	top := topName(name)
	switch {
	case inSrc || p.key(top) == p.key(p.Name):
		o.add(name, fileID(unit), report.Direct)
	case !slices.Contains([]string{"tests", "test", "docs", "examples"}, top) &&
		r.has(path.Join(p.Folder, top, "__init__.py")):
		o.add(name, fileID(unit), report.Inferred)
	}
}

// offerScripts resolves each subpath that may name a file, as an import from within the package would be.
func (r *repository) offerScripts(o offer, p *Package, units []*symbols.Unit) {
	var exported map[string]json.RawMessage
	_ = json.Unmarshal(p.script.Exports, &exported) // Any other form exports the package's name alone.
	subpaths := slices.DeleteFunc(append(slices.Sorted(maps.Keys(exported)), "."), func(key string) bool {
		return !strings.HasPrefix(key, ".")
	})
	patterns := slices.Clone(subpaths)
	if p.script.Exports == nil {
		patterns = []string{"./*"}
	}
	for _, pattern := range patterns {
		if strings.Contains(pattern, "*") {
			subpaths = append(subpaths, subpathsLike(pattern, p, units)...)
		}
	}
	m := r.scriptModules(newBuilder("", "", report.Capabilities{}))
	for _, subpath := range subpaths {
		paths, _ := m.inPackages(p.Manifest, p.Name+subpath[1:])
		if t, _ := m.firstOf(paths, missing); t.unit != nil && !strings.Contains(subpath, "*") {
			o.add(p.Name+subpath[1:], fileID(t.unit), t.confidence)
		}
	}
}

// subpathsLike fills a pattern's star with each end of each file's path, as it may be written.
func subpathsLike(pattern string, p *Package, units []*symbols.Unit) []string {
	var subpaths []string
	for _, unit := range units {
		for rest := strings.TrimPrefix(unit.Path, p.Folder+"/"); rest != ""; _, rest, _ = strings.Cut(rest, "/") {
			stem := strings.TrimSuffix(rest, path.Ext(rest))
			for _, star := range []string{stem, stem + ".js", rest, strings.TrimSuffix(stem, "/index")} {
				subpaths = append(subpaths, strings.Replace(pattern, "*", star, 1))
			}
		}
	}
	return subpaths
}
