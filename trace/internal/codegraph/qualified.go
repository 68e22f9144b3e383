package codegraph

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/symbols"
	"github.com/tracemark/tracemark/trace/internal/syntax"
	"github.com/tracemark/tracemark/trace/report"
)

// This file serves languages that import by full names, and use what is in their own package without an import.

func fileLevelCapabilities() report.Capabilities {
	return report.Capabilities{
		NodeKinds: []string{FileNode, SymbolNode, TestNode}, EdgeKinds: []string{Imports, Contains, Tests},
	}
}

const fileLevelOnly = "Dependencies are between files. Calls are not followed."

// typeIndex finds the files that declare a type.
type typeIndex struct {
	*builder
	byFullName map[string][]*symbols.Unit
	packages   map[string]bool
	// global holds the namespaces of C#'s "global using".
	global []string
	// imported holds the first name of each import.
	imported map[string]bool
}

func linkQualifiedNames(adapter string, units []*symbols.Unit) *Fragment {
	x := &typeIndex{byFullName: map[string][]*symbols.Unit{}, packages: map[string]bool{}}
	x.builder = newBuilder(adapter, treeSitter, fileLevelCapabilities(), fileLevelOnly,
		"A type that is used by its full name without an import, or through reflection, is not seen.")
	x.imported = firstNamesOfImports(units)
	for _, unit := range units {
		x.addUnit(unit)
		x.index(unit)
	}
	for _, unit := range units {
		x.linkWords(unit, x.linkImports(unit))
	}
	return x.finish()
}

func firstNamesOfImports(units []*symbols.Unit) map[string]bool {
	names := map[string]bool{}
	for _, unit := range units {
		for _, i := range unit.Imports {
			names[cut.Before(i.Module, ".")] = true
		}
	}
	return names
}

func (x *typeIndex) packagesOf(unit *symbols.Unit) []string {
	if len(unit.Packages) == 0 {
		return []string{""}
	}
	// A folder of code that nothing imports may be a part of a larger package, so every file is taken to see it.
	isOfTests := strings.HasSuffix(unit.Packages[0], "Tests")
	if unit.Language().Symbols.PackagesByFolder && !x.imported[unit.Packages[0]] && !isOfTests {
		return []string{""}
	}
	// Namespaces in one file may nest, or follow each other.
	return slices.Compact(append(slices.Clone(unit.Packages), strings.Join(unit.Packages, ".")))
}

func (x *typeIndex) index(unit *symbols.Unit) {
	for _, name := range x.packagesOf(unit) {
		x.packages[name] = true
		for _, symbol := range unit.Symbols {
			isType := symbol.Kind == syntax.Class || symbol.Kind == syntax.Type
			if isType && !strings.Contains(symbol.Name, "::") {
				x.declare(name+"."+symbol.Name, unit)
			}
		}
		for exported := range unit.Exports {
			x.declare(name+"."+exported, unit)
		}
	}
	for _, i := range unit.Imports {
		if i.Reexport && i.Name == "*" {
			x.global = append(x.global, i.Module)
		}
	}
}

func (x *typeIndex) declare(fullName string, unit *symbols.Unit) {
	if !slices.Contains(x.byFullName[fullName], unit) {
		x.byFullName[fullName] = append(x.byFullName[fullName], unit)
	}
}

// declaring returns the files that declare a type, or the type that a member or nested type is in.
func (x *typeIndex) declaring(name string) []*symbols.Unit {
	for ; strings.Contains(name, "."); name = name[:strings.LastIndexByte(name, '.')] {
		if units := x.byFullName[name]; units != nil {
			return units
		}
	}
	return nil
}

// visibility is what a file can name without qualifying it.
type visibility struct {
	packages []string
	// imported holds the names that a single import claims, from here or elsewhere.
	imported map[string]bool
}

func (x *typeIndex) linkImports(unit *symbols.Unit) visibility {
	rules := &unit.Language().Symbols
	v := visibility{imported: map[string]bool{}}
	for _, name := range x.packagesOf(unit) {
		v.packages = append(v.packages, name)
		for rules.NestedPackages && name != "" {
			name, _ = cut.Last(name, ".")
			v.packages = append(v.packages, name)
		}
	}
	for _, i := range unit.Imports {
		inside, name := cut.Last(i.Module, ".")
		v.imported[cmp.Or(i.As, name)] = i.Name == "" && rules.ImportsHide
		units := x.declaring(i.Module)
		switch {
		case i.Name == "*" && x.packages[i.Module]:
			v.packages = append(v.packages, i.Module)
		case units != nil:
			x.addImports(unit, units, reason{report.Direct, "imports " + i.Module, locate(unit.Path, i.Position)})
		case i.Name == "" && x.packages[inside]:
			x.addUnresolved(unit, i)
		default:
			parts := strings.Split(i.Module, ".")
			x.outside[strings.Join(parts[:min(len(parts), 2)], ".")] = true
		}
	}
	v.packages = append(v.packages, x.global...)
	return v
}

func (x *typeIndex) linkWords(unit *symbols.Unit, v visibility) {
	for _, word := range unit.Words {
		name := word.Names[0]
		if v.imported[name] || unit.Symbol(name) != nil {
			continue
		}
		for _, inside := range v.packages {
			units := slices.Concat(x.byFullName[inside+"."+name], x.byFullName[inside+"."+name+"Attribute"])
			if units != nil {
				evidence := fmt.Sprintf("names %s, which it can see in %q", name, inside)
				why := reason{report.Inferred, evidence, locate(unit.Path, word.Position)}
				// The language's rules of scope then leave it no other meaning in these files.
				if word.AsType {
					why.confidence = report.Direct
				}
				x.addImports(unit, units, why)
				break
			}
		}
	}
}

// addImports weakens a dependency that several files could be meant by, unless they are the parts of one class.
func (x *typeIndex) addImports(unit *symbols.Unit, declaring []*symbols.Unit, why reason) {
	if len(declaring) > 1 && !unit.Language().Symbols.PartialTypes {
		why.confidence = report.Heuristic
		why.evidence += ", and several files declare it"
	}
	for _, other := range declaring {
		x.addImport(unit, other.Path, other, why)
	}
}
