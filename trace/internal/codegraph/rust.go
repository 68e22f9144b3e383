package codegraph

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/symbols"
	"github.com/tracemark/tracemark/trace/internal/syntax"
	"github.com/tracemark/tracemark/trace/report"
)

func (r *repository) linkCargo(adapter string, units []*symbols.Unit) *Fragment {
	b := newBuilder(adapter, treeSitter, fileLevelCapabilities(), fileLevelOnly,
		"Modules are placed by Cargo's conventions. #[path], re-exports, macros and paths outside a use are not "+
			"followed.")
	for _, unit := range units {
		b.addUnit(unit)
		for _, i := range unit.Imports {
			why := reason{report.Inferred, "uses " + i.Module, locate(unit.Path, i.Position)}
			file, result := r.rustUse(unit, i)
			if i.Name == "" {
				why.confidence = report.Direct
				why.evidence = "declares the module " + i.Module
			} else if result == found && r.isDeclaredModule(file) {
				why.confidence = report.Direct
			}
			switch result {
			case found:
				b.addImport(unit, file, r.units[file], why)
				if unit.HasTests() && slices.Contains(strings.Split(unit.Path, "/"), "tests") {
					b.edge(b.file(unit.Path), Tests, b.file(file), why)
				}
			case missing:
				b.addUnresolved(unit, i)
			case outside:
				b.addOutside(unit, i, strings.Split(i.Module, "::")[0])
			}
		}
	}
	return b.finish()
}

// isCrateRoot reports whether Cargo builds a file as a crate of its own.
func isCrateRoot(file string) bool {
	return slices.Contains([]string{"lib.rs", "main.rs", "build.rs"}, path.Base(file)) ||
		slices.Contains([]string{"bin", "tests", "examples", "benches"}, path.Base(path.Dir(file)))
}

// childrenOf returns the folder that holds the submodules of a file.
func childrenOf(file string) string {
	if isCrateRoot(file) || path.Base(file) == "mod.rs" {
		return path.Dir(file)
	}
	return strings.TrimSuffix(file, ".rs")
}

// moduleOf returns the file whose submodules a folder holds, or "".
func (r *repository) moduleOf(folder string) string {
	for _, ending := range []string{".rs", "/mod.rs", "/lib.rs", "/main.rs"} {
		if file := path.Clean(folder + ending); r.has(file) {
			return file
		}
	}
	return ""
}

// isDeclaredModule reports whether "mod" statements lead from a crate's root to a file,
// so that a path can mean no other.
func (r *repository) isDeclaredModule(file string) bool {
	if isCrateRoot(file) {
		return true
	}
	module := childrenOf(file)
	parent := r.units[r.moduleOf(path.Dir(module))]
	return parent != nil && parent.Path != file && r.isDeclaredModule(parent.Path) &&
		slices.ContainsFunc(parent.Imports, func(i symbols.Import) bool {
			return i.Name == "" && i.Module == path.Base(module)
		})
}

// rustUse returns the deepest file on an import's path.
func (r *repository) rustUse(unit *symbols.Unit, i symbols.Import) (string, outcome) {
	folder, names := childrenOf(unit.Path), strings.Split(i.Module, "::")
	if i.Within != nil && i.Within.Kind == syntax.Class {
		folder = path.Join(folder, strings.ReplaceAll(i.Within.Name, "::", "/"))
	} else if i.Within != nil {
		folder = path.Join(folder, strings.ReplaceAll(i.Within.Name, "::", "/"), "..")
	}
	file := ""
	own := r.moduleOf(path.Join(folder, names[0]))
	switch {
	case own != "":
		file = own
		folder = path.Join(folder, names[0])
	case i.Name == "":
		return "", missing
	case names[0] == "self" || unit.Symbol(names[0]) != nil:
		file = unit.Path
	case names[0] == "super":
		names = append([]string{""}, names...)
	case names[0] == "crate":
		file = r.crateRootOf(unit.Path)
		folder = path.Dir(file)
	default:
		file = r.libraryNamed(names[0])
		if file == "" {
			return "", outside
		}
		folder = path.Dir(file)
	}
	for _, name := range names[1:] {
		if name == "super" {
			folder = path.Dir(folder)
			file = cmp.Or(r.moduleOf(folder), unit.Path)
			continue
		}
		folder = path.Join(folder, name)
		file = cmp.Or(r.moduleOf(folder), file)
	}
	return file, found
}

func (r *repository) crateRootOf(file string) string {
	if isCrateRoot(file) {
		return file
	}
	for folder := range cut.Upward(file) {
		for _, root := range []string{path.Join(folder, "lib.rs"), path.Join(folder, "main.rs")} {
			if r.has(root) {
				return root
			}
		}
	}
	return file
}

func (r *repository) libraryNamed(name string) string {
	for _, p := range r.packages {
		if root := path.Join(p.Folder, "src/lib.rs"); crateName(p.Name) == name && r.has(root) {
			return root
		}
	}
	return ""
}
