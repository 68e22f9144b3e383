package codegraph

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lang"
)

// seemsAlias reports whether a module is likely a file of this repository, under an alias that only a bundler knows.
// It is if no manifest depends on its package, and it spells the end of a source file's path.
func (m *scriptModules) seemsAlias(module string) bool {
	seems, isKnown := m.aliases[module]
	if isKnown {
		return seems
	}
	isDeclared := slices.ContainsFunc(m.packages, func(p Package) bool {
		return slices.ContainsFunc(p.dependencies, func(name string) bool { return strings.HasPrefix(module+"/", name+"/") })
	})
	ends := pathEndsIn(module)
	seems = !isDeclared && len(ends) > 0 && slices.ContainsFunc(m.paths, func(file string) bool {
		return slices.ContainsFunc(ends, func(end string) bool { return isImportedAs(file, end) })
	})
	m.aliases[module] = seems
	return seems
}

// pathEndsIn returns what is left of a module without an alias, such as "lib/a" of "@/lib/a", "$lib/a" or "@app/lib/a".
// One name alone says too little, unless nothing but signs stands before it.
func pathEndsIn(module string) (ends []string) {
	const signs = "@~#$"
	alias, rest, hasPath := strings.Cut(module, "/")
	name := strings.TrimLeft(alias, signs)
	switch {
	case !hasPath:
		return nil
	case name == "":
		return []string{rest}
	case name != alias && strings.Contains(rest, "/"):
		return []string{name + "/" + rest, rest}
	}
	return []string{name + "/" + rest}
}

// isImportedAs reports whether the path of a script ends as an import does, which may leave out an extension or an index.
func isImportedAs(file, end string) bool {
	family := &lang.Of(file).Family
	if family.Linker != lang.ScriptModules {
		return false
	}
	stem := "/" + strings.TrimSuffix(file, path.Ext(file))
	folder := strings.TrimSuffix(stem, "/"+family.IndexFile)
	endStem := "/" + strings.TrimSuffix(end, path.Ext(end))
	return strings.HasSuffix(stem, "/"+end) || strings.HasSuffix(folder, "/"+end) ||
		(lang.IsSource(end) && strings.HasSuffix(stem, endStem))
}
