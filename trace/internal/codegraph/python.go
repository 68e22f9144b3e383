package codegraph

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/symbols"
	"github.com/tracemark/tracemark/trace/report"
)

const treeSitter = "tree-sitter"

func linkedCapabilities() report.Capabilities {
	return report.Capabilities{
		NodeKinds: []string{FileNode, SymbolNode, TestNode, RouteNode, APINode},
		EdgeKinds: []string{Imports, Calls, Reads, Contains, Tests, Serves},
	}
}

const (
	unknownReceivers = "A method is followed only on self, on a class, or on a value whose type is written or " +
		"constructed nearby; otherwise by its name, or not at all."
	mountedRoutes = "A route's path lacks any prefix that is added where its router is mounted."
)

func (r *repository) linkPython(adapter string, units []*symbols.Unit) *Fragment {
	b := newBuilder(adapter, treeSitter, linkedCapabilities(), unknownReceivers, mountedRoutes,
		"Dynamic imports, changes to sys.path and getattr are not followed, and pytest fixtures only as far as "+
			"their conftest.py.")
	for _, unit := range units {
		b.addConftests(r, unit)
	}
	return link(b, r.pythonModules(), units)
}

const conftestFile = "conftest.py"

// addConftests has a file of tests depend on the files that pytest takes its fixtures from, which it does not import.
func (b *builder) addConftests(r *repository, unit *symbols.Unit) {
	if !unit.HasTests() {
		return
	}
	for folder := range cut.Upward(unit.Path) {
		if conftest := path.Join(folder, conftestFile); r.units[conftest] != nil {
			why := reason{report.Direct, "pytest loads " + conftest + " for it", &report.Location{File: unit.Path}}
			b.edge(b.file(unit.Path), Reads, b.file(conftest), why)
		}
	}
}

// pythonModules finds modules as Python would with each project installed, run from a folder above the importing file.
type pythonModules struct {
	*repository
	pythonNames
	known map[importIn]located
	// roots holds, for each folder, those from which its files may be run.
	roots map[string][]target
}

// importIn is a module's name, as it is written in the files of a folder.
type importIn struct{ folder, module string }

type located struct {
	target
	outcome
}

// pythonNames is what the paths alone tell of modules.
type pythonNames struct {
	// owners holds, for each top-level name that could be installed, the folders that hold it.
	owners map[string][]string
	// names holds those of all folders and modules. Most imports start with none of them.
	names map[string]bool
}

func (r *repository) pythonModules() pythonModules {
	return pythonModules{r, r.pythonNames(), map[importIn]located{}, map[string][]target{}}
}

func (l *listing) findPythonNames() pythonNames {
	n := pythonNames{map[string][]string{}, map[string]bool{}}
	for _, file := range l.sourcePaths {
		if lang.Of(file).Family.Linker == lang.PythonModules {
			n.noteTopLevel(l.topLevelOf(file))
		}
	}
	for _, file := range l.paths {
		for name := range strings.SplitSeq(file, "/") {
			n.names[topName(name)] = true
		}
	}
	return n
}

func (l *listing) isPackage(folder string) bool {
	return l.has(path.Join(folder, "__init__.py")) || l.has(path.Join(folder, "__init__.pyi"))
}

// topLevelOf returns the package or module that a file is installed as: what is in a src folder,
// or its outermost package. It is "" if there is neither.
func (l *listing) topLevelOf(file string) (top string) {
	below := file
	for folder := range cut.Upward(file) {
		if path.Base(folder) == "src" && !l.isPackage(folder) {
			return below
		}
		below = folder
		if l.isPackage(folder) && folder != "." {
			top = folder
		}
	}
	return top
}

func (n pythonNames) noteTopLevel(top string) {
	name := strings.TrimSuffix(path.Base(top), path.Ext(top))
	if top != "" && !slices.Contains(n.owners[name], path.Dir(top)) {
		n.owners[name] = append(n.owners[name], path.Dir(top))
	}
}

// at returns the module with a path, less its extension: a package, a file, or a folder without __init__.
func (m pythonModules) at(stem string) (target, bool) {
	index := path.Join(stem, "__init__")
	for _, file := range []string{index + ".py", stem + ".py", index + ".pyi", stem + ".pyi"} {
		if unit := m.units[file]; unit != nil {
			return target{unit: unit, path: file, confidence: report.Direct}, true
		}
	}
	return target{path: stem, confidence: report.Direct}, stem == "." || m.hasFolder(stem)
}

func (m pythonModules) find(from *symbols.Unit, module string) (target, outcome) {
	if top := topName(module); top != "" && !m.names[top] {
		return target{}, outside
	}
	key := importIn{path.Dir(from.Path), module}
	result, isKnown := m.known[key]
	if !isKnown {
		result.target, result.outcome = m.search(from, module)
		m.known[key] = result
	}
	return result.target, result.outcome
}

func (m pythonModules) search(from *symbols.Unit, module string) (target, outcome) {
	name := strings.TrimLeft(module, ".")
	below := strings.ReplaceAll(name, ".", "/")
	if dots := len(module) - len(name); dots > 0 {
		if t, ok := m.at(path.Join(path.Dir(from.Path), strings.Repeat("../", dots-1), below)); ok {
			return t, found
		}
		return target{}, missing
	}
	top, result := topName(name), outside
	var namespace *target
	for _, root := range m.rootsFor(from.Path, top) {
		if !m.startsWith(root.path, top) {
			continue
		}
		t, ok := m.at(path.Join(root.path, below))
		if ok && t.unit != nil {
			return t.weakened(root.confidence), found
		}
		if ok && namespace == nil {
			namespace = new(t.weakened(root.confidence))
		}
		if first, _ := m.at(path.Join(root.path, top)); first.unit != nil {
			result = missing
		}
	}
	if namespace != nil {
		return *namespace, found
	}
	return target{}, result
}

// startsWith rules out most roots quickly: those in which no path starts with a name.
func (m pythonModules) startsWith(root, name string) bool {
	start := strings.TrimPrefix(root+"/"+name, "./")
	i, _ := slices.BinarySearch(m.paths, start)
	return i < len(m.paths) && strings.HasPrefix(m.paths[i], start)
}

// rootsFor returns the folders that an absolute import may start in, the likeliest first.
func (m pythonModules) rootsFor(file, top string) []target {
	roots := slices.Clip(m.rootsAbove(file))
	for _, owner := range m.owners[top] {
		root := target{path: owner, confidence: report.Inferred}
		if len(m.owners[top]) > 1 {
			root.confidence = report.Heuristic
		} else if m.isInstalledFromHere(owner) {
			root.confidence = report.Direct
		}
		roots = append(roots, root)
	}
	return roots
}

func (m pythonModules) rootsAbove(file string) []target {
	roots, isKnown := m.roots[path.Dir(file)]
	if isKnown {
		return roots
	}
	for folder := range cut.Upward(file) {
		// Inside a package, "import json" does not mean the json.py beside the file.
		if !m.isPackage(folder) || folder == "." {
			roots = append(roots, target{path: folder, confidence: report.Direct})
			roots = append(roots, target{path: path.Join(folder, "src"), confidence: report.Direct})
		}
	}
	m.roots[path.Dir(file)] = roots
	return roots
}

// isInstalledFromHere reports whether a manifest says that what is in a folder is what an import gets.
func (m pythonModules) isInstalledFromHere(folder string) bool {
	return slices.ContainsFunc(m.packages, func(p Package) bool {
		return p.local && p.ecosystem == "pypi" && (folder == p.Folder || folder == path.Join(p.Folder, "src"))
	})
}

// folderOf returns the folder that holds the modules of a package.
func folderOf(module target) (folder string, isPackage bool) {
	if module.unit == nil {
		return module.path, true
	}
	return path.Dir(module.path), strings.HasPrefix(path.Base(module.path), "__init__.")
}

func (m pythonModules) submodule(of target, name string) (target, bool) {
	folder, isPackage := folderOf(of)
	if name == "" || !isPackage {
		return target{}, false
	}
	t, ok := m.at(path.Join(folder, name))
	return t.weakened(of.confidence), ok
}
