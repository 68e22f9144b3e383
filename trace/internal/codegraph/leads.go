package codegraph

import (
	"path"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/symbols"
	"github.com/tracemark/tracemark/trace/internal/syntax"
	"github.com/tracemark/tracemark/trace/report"
)

// This file finds what each file may depend on, without parsing it. Wherever an adapter would join two files,
// a chain of leads runs from the one to the other.

// lead points at a file, or at a group of files.
type lead struct {
	to         string
	confidence report.Confidence
}

// leads holds those of each file and each group.
type leads map[string][]lead

func (l leads) add(from, to string, confidence report.Confidence) {
	l[from] = append(l[from], lead{to, confidence})
}

// The name of a group starts with a slash, as no path does.
func modulesBelow(folder string) string { return "/below/" + folder }

func filesOf(family string) string { return "/family/" + family }

func filesNamed(stem string) string { return "/named/" + stem }

func isGroup(name string) bool { return strings.HasPrefix(name, "/") }

// foundLeads is the leads of one version. It does not change once they are found.
type foundLeads struct {
	leads
	// dependants holds the leads turned round.
	dependants map[string][]string
	// doubtful holds the files with imports that may lead anywhere.
	doubtful []string
	// unplaced holds each file's imports that lead to no file.
	unplaced map[string][]string
	from     grounds
}

func (o *outlook) findLeads() {
	o.foundLeads = &foundLeads{leads: leads{}, dependants: map[string][]string{}, unplaced: map[string][]string{}}
	for _, file := range o.sourcePaths {
		if o.imports[file].mayLeadAnywhere {
			o.doubtful = append(o.doubtful, file)
		}
	}
	for _, family := range lang.Families() {
		files := o.byFamily[family.ID]
		switch family.Linker {
		case lang.PythonModules:
			o.addPythonLeads(files)
		case lang.ScriptModules:
			o.addScriptLeads(files)
		case lang.Includes:
			o.addIncludeLeads(files)
		case lang.QualifiedNames, lang.GoPackages, lang.CargoModules:
			o.addFamilyLeads(family, files)
		case lang.NoImports:
		}
	}
	for from, all := range o.leads {
		for _, l := range all {
			o.dependants[l.to] = append(o.dependants[l.to], from)
		}
	}
	o.from = grounds{o.listing, o.imports, o.settings.contents()}
}

func (o *outlook) addPythonLeads(files []string) {
	m := o.pythonModules()
	for _, file := range files {
		for _, i := range o.imports[file].all {
			o.addPythonImport(m, file, i)
		}
		mayHoldTests := symbols.MayHoldTests(file, o.config.Code.Tests)
		for folder := range cut.Upward(file) {
			o.add(modulesBelow(folder), file, report.Direct)
			if conftest := path.Join(folder, conftestFile); mayHoldTests && o.units[conftest] != nil {
				o.add(file, conftest, report.Direct)
			}
		}
	}
}

func (o *outlook) addPythonImport(m pythonModules, file string, i syntax.Import) {
	module, outcome := m.find(o.units[file], i.Module)
	if outcome == missing {
		o.doubtful = append(o.doubtful, file)
	}
	if outcome != found {
		return
	}
	o.add(file, module.path, module.confidence)
	sub, isSub := m.submodule(module, i.Name)
	if isSub {
		module = sub
		o.add(file, module.path, module.confidence)
	}
	// Whoever holds a package can reach all that is below it.
	if folder, isPackage := folderOf(module); isPackage && (isSub || i.Name == "" || i.Name == "*") {
		o.add(file, modulesBelow(folder), module.confidence)
	}
}

func (o *outlook) addScriptLeads(files []string) {
	settings := newBuilder("", "", report.Capabilities{})
	m := o.scriptModules(settings)
	for _, file := range files {
		for _, i := range o.imports[file].all {
			module, outcome := m.find(o.units[file], i.Module)
			if outcome == found {
				o.add(file, module.path, module.confidence)
			} else {
				o.addUnplaced(file, i.Module)
			}
		}
	}
	o.addNames(files)
	// Behind a tsconfig.json that does not parse, an alias may mean any file.
	if len(settings.gaps) > 0 {
		o.doubtful = append(o.doubtful, files...)
	}
}

// addUnplaced has an import that leads nowhere lead to the files of its name. It may mean one of them, and then the
// limitation that it gives is the only sign of a missed user.
func (o *outlook) addUnplaced(file, module string) {
	o.unplaced[file] = append(o.unplaced[file], module)
	written := strings.ReplaceAll(strings.Trim(module, "<>"), `\`, "/")
	o.add(file, filesNamed(stemOf(written)), report.Heuristic)
}

func (o *outlook) addNames(files []string) {
	for _, file := range files {
		stem := stemOf(file)
		if stem == "index" {
			stem = path.Base(path.Dir(file))
		}
		o.add(filesNamed(stem), file, report.Heuristic)
	}
}

func (o *outlook) addIncludeLeads(files []string) {
	finder := o.newHeaderFinder()
	for _, file := range files {
		for _, i := range o.imports[file].all {
			headers := finder.find(file, i.Module)
			if len(headers) == 0 {
				o.addUnplaced(file, i.Module)
			}
			for _, h := range headers {
				o.add(file, h.path, h.confidence)
				// The users of a file include only the header of its name.
				if stemOf(h.path) == stemOf(file) {
					o.add(h.path, file, h.confidence)
				}
			}
		}
	}
	o.addNames(files)
}

func stemOf(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// addFamilyLeads is for languages in which a file can use another without an import that leads to it.
func (o *outlook) addFamilyLeads(family lang.Family, files []string) {
	group := filesOf(family.ID)
	for _, file := range files {
		o.add(file, group, report.Direct)
		o.add(group, file, report.Direct)
	}
	for _, file := range o.paths {
		if family.Ecosystem != "" && readerOf(path.Base(file)) != nil {
			o.add(group, file, report.Direct)
		}
	}
}
