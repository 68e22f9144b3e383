package results

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/cut"
)

// goModules holds, for the start of an import path, the folders that it may
// stand for, each with the number of a report's packages that bear this out.
type goModules map[string]map[string]int

// modulesOf goes by go.mod. Where the root holds none, it infers what one would
// say from the packages whose last elements and tests fit a folder.
func (g golang) modulesOf(r *Report) goModules {
	modules := goModules{}
	// A nested module goes before the one that its path lies in.
	for module, folder := range r.GoModules {
		modules[module] = map[string]int{folder: len(module)}
	}
	if len(modules) > 0 {
		return modules
	}
	functions := map[string][]string{}
	for _, c := range r.cases {
		// An import path, unlike a class, starts in lower case.
		host, function := cut.Before(c.class, "/"), cut.Before(c.name, "/")
		if host == strings.ToLower(host) && len(g.find(location{}, function)) > 0 {
			functions[c.class] = append(functions[c.class], function)
		}
	}
	for importPath, names := range functions {
		tail, folders := g.foldersLike(importPath, names)
		module := strings.TrimSuffix(strings.TrimSuffix(importPath, tail), "/")
		for _, folder := range folders {
			if modules[module] == nil {
				modules[module] = map[string]int{}
			}
			modules[module][path.Clean(strings.TrimSuffix(folder, tail))]++
		}
	}
	return modules
}

// foldersLike returns the folders that hold all of a package's test functions
// and end as much like its import path as any folder does, and that ending.
func (g golang) foldersLike(importPath string, functions []string) (ending string, folders []string) {
	for tail := range cut.Tails(importPath) {
		if exact := (location{tail, true}); g.has(exact) {
			return tail, g.foldersHolding(exact, functions)
		}
		if g.has(location{path: tail}) {
			ending = tail
			folders = g.foldersHolding(location{path: tail}, functions)
			break
		}
	}
	if len(folders) == 0 {
		// The root has no name to compare.
		return "", g.foldersHolding(location{".", true}, functions)
	}
	return ending, folders
}

func (g golang) foldersHolding(at location, functions []string) (folders []string) {
	for _, test := range g.find(at, functions[0]) {
		folder := location{path.Dir(test.Path), true}
		if !slices.ContainsFunc(functions, func(function string) bool { return len(g.find(folder, function)) == 0 }) {
			folders = append(folders, folder.path)
		}
	}
	return folders
}

// foldersOf places a package by the module that most packages bear out, and of equals the outermost.
func (m goModules) foldersOf(importPath string) []location {
	if importPath == "" {
		return nil
	}
	var folders []location
	most := 0
	for end := range len(importPath) + 1 {
		if end > 0 && end < len(importPath) && importPath[end] != '/' {
			continue
		}
		outer := most
		for root, packages := range m[importPath[:end]] {
			if packages > most {
				most = packages
				folders = nil
			}
			if packages == most && packages > outer {
				folders = append(folders, location{path.Join(root, importPath[end:]), true})
			}
		}
	}
	return folders
}
