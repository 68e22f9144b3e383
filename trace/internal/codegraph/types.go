package codegraph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/source"
	"github.com/tracemark/tracemark/trace/report"
)

// This file serves Java and C#, which import types by their full names, and use those of their own package without an import.

func fileLevelCapabilities() report.Capabilities {
	return report.Capabilities{NodeKinds: []string{FileNode, SymbolNode, TestNode}, EdgeKinds: []string{Imports, Contains, Tests}}
}

const fileLevelOnly = "Dependencies are between files. Calls are not followed."

func java(r *repository) *Fragment { return linkTypes(source.Java, r.byLanguage[source.Java]) }

func cSharp(r *repository) *Fragment { return linkTypes(source.CSharp, r.byLanguage[source.CSharp]) }

// typeIndex finds the files that declare a type.
type typeIndex struct {
	*builder
	byFullName map[string][]*source.Unit
	packages   map[string]bool
	// global holds the namespaces of C#'s "global using".
	global []string
}

func linkTypes(language source.Language, units []*source.Unit) *Fragment {
	x := &typeIndex{byFullName: map[string][]*source.Unit{}, packages: map[string]bool{}}
	x.builder = newBuilder(string(language), treeSitter, fileLevelCapabilities(), fileLevelOnly,
		"A type that is used by its full name without an import, or through reflection, is not seen.")
	for _, unit := range units {
		x.addUnit(unit)
		x.index(unit)
	}
	for _, unit := range units {
		x.linkWords(unit, x.linkImports(unit))
	}
	return x.finish()
}

func packagesOf(unit *source.Unit) []string {
	if len(unit.Packages) == 0 {
		return []string{""}
	}
	// Namespaces in one file may nest, or follow each other.
	return slices.Compact(append(slices.Clone(unit.Packages), strings.Join(unit.Packages, ".")))
}

func (x *typeIndex) index(unit *source.Unit) {
	for _, name := range packagesOf(unit) {
		x.packages[name] = true
		for _, symbol := range unit.Symbols {
			if (symbol.Kind == source.Class || symbol.Kind == source.Type) && !strings.Contains(symbol.Name, "::") {
				x.byFullName[name+"."+symbol.Name] = append(x.byFullName[name+"."+symbol.Name], unit)
			}
		}
	}
	for _, i := range unit.Imports {
		if i.Reexport && i.Name == "*" {
			x.global = append(x.global, i.Module)
		}
	}
}

// declaring returns the files that declare a type, or the type that a member or nested type is in.
func (x *typeIndex) declaring(name string) []*source.Unit {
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

func (x *typeIndex) linkImports(unit *source.Unit) visibility {
	v := visibility{imported: map[string]bool{}}
	for _, name := range packagesOf(unit) {
		v.packages = append(v.packages, name)
		for unit.Language == source.CSharp && name != "" {
			name = name[:max(strings.LastIndexByte(name, '.'), 0)]
			v.packages = append(v.packages, name)
		}
	}
	for _, i := range unit.Imports {
		dot := max(strings.LastIndexByte(i.Module, '.'), 0)
		v.imported[strings.TrimPrefix(i.Module[dot:], ".")] = i.Name == "" && unit.Language == source.Java
		switch units := x.declaring(i.Module); {
		case i.Name == "*" && x.packages[i.Module]:
			v.packages = append(v.packages, i.Module)
		case units != nil:
			x.addImports(unit, units, reason{report.Direct, "imports " + i.Module, locate(unit.Path, i.Place)})
		case i.Name == "" && x.packages[i.Module[:dot]]:
			x.addUnresolved(unit, i)
		default:
			parts := strings.Split(i.Module, ".")
			x.outside[strings.Join(parts[:min(len(parts), 2)], ".")] = true
		}
	}
	v.packages = append(v.packages, x.global...)
	return v
}

func (x *typeIndex) linkWords(unit *source.Unit, v visibility) {
	for _, word := range unit.Words {
		name := word.Names[0]
		if v.imported[name] || unit.Symbol(name) != nil {
			continue
		}
		for _, inside := range v.packages {
			if units := slices.Concat(x.byFullName[inside+"."+name], x.byFullName[inside+"."+name+"Attribute"]); units != nil {
				evidence := fmt.Sprintf("names %s, which it can see in %q", name, inside)
				why := reason{report.Inferred, evidence, locate(unit.Path, word.Place)}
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

// addImports weakens a dependency that several files could be meant by, unless they are the parts of one C# class.
func (x *typeIndex) addImports(unit *source.Unit, declaring []*source.Unit, why reason) {
	if len(declaring) > 1 && unit.Language == source.Java {
		why.confidence, why.evidence = report.Heuristic, why.evidence+", and several files declare it"
	}
	for _, other := range declaring {
		x.addImport(unit, other.Path, other, why)
	}
}
