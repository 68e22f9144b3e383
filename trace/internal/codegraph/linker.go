package codegraph

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/symbols"
	"github.com/tracemark/tracemark/trace/internal/syntax"
	"github.com/tracemark/tracemark/trace/report"
)

// target is what a name stands for: a symbol, or else a module.
type target struct {
	// unit is nil for a module that is a folder or a file of data, which path then names.
	unit       *symbols.Unit
	path       string
	symbol     *symbols.Symbol
	confidence report.Confidence
}

func (t target) weakened(to report.Confidence) target {
	t.confidence = t.confidence.Weaker(to)
	return t
}

type outcome int

const (
	found outcome = iota
	// outside modules belong to the language, or to a package from elsewhere.
	outside
	// missing modules should be in the repository, and are not.
	missing
)

// modules is how one language finds modules.
type modules interface {
	has(file string) bool
	whole(module target) target
	find(from *symbols.Unit, module string) (target, outcome)
	// submodule returns a module that is a member of another without being defined in it.
	submodule(of target, name string) (target, bool)
}

// linker follows names through imports, for Python and JavaScript.
type linker struct {
	*builder
	modules
	// imported holds the module of each import that has been followed, or nil.
	imported map[*symbols.Import]*target
	// visiting guards against modules and classes that lead back to themselves.
	visiting map[visit]bool
	// methods holds, by name, the methods in the files that methodsOf imports.
	methods   map[string][]target
	methodsOf *symbols.Unit
}

type visit struct {
	unit   *symbols.Unit
	symbol *symbols.Symbol
	name   string
}

func link(b *builder, m modules, units []*symbols.Unit) *Fragment {
	l := &linker{builder: b, modules: m, imported: map[*symbols.Import]*target{}, visiting: map[visit]bool{}}
	for _, unit := range units {
		l.addUnit(unit)
		l.linkImports(unit)
	}
	for _, unit := range units {
		for _, use := range unit.Uses {
			l.linkUse(unit, use)
		}
		l.linkReexports(unit)
		l.linkOpaqueImports(unit)
		l.addRoutes(unit)
	}
	return l.finish()
}

func (l *linker) linkImports(unit *symbols.Unit) {
	for n, i := range unit.Imports {
		module, outcome := l.find(unit, i.Module)
		switch outcome {
		case outside:
			l.addOutside(unit, i, topName(i.Module))
		case missing:
			l.addUnresolved(unit, i)
		case found:
			module = l.whole(module)
			l.imported[&unit.Imports[n]] = new(module)
			sub, isSub := l.submodule(module, i.Name)
			if isSub && (module.unit == nil || module.unit.Symbol(i.Name) == nil) {
				module = l.whole(sub)
			}
			if l.has(module.path) {
				why := reason{module.confidence, importEvidence(i), locate(unit.Path, i.Position)}
				l.addImport(unit, module.path, module.unit, why)
			}
		}
	}
}

// moduleOf returns the module of the nth import of a file, which need not be one that is linked, or nil.
func (l *linker) moduleOf(unit *symbols.Unit, n int) *target {
	i := &unit.Imports[n]
	if _, isKnown := l.imported[i]; !isKnown {
		l.imported[i] = nil
		if module, outcome := l.find(unit, i.Module); outcome == found {
			l.imported[i] = new(l.whole(module))
		}
	}
	return l.imported[i]
}

// whole has a module parsed, since finding it needs only its path.
func (r *repository) whole(module target) target {
	if module.unit != nil {
		module.unit = r.consult(module.path)
	}
	return module
}

const unusedImport = "No use of it is seen in the file, which may only pass it on."

// OnlyPassesOn reports whether an edge runs to a symbol from a file that imports it, and is not seen to use it.
func OnlyPassesOn(edge *report.Edge) bool { return slices.Contains(edge.Limitations, unusedImport) }

// linkReexports joins a file to each symbol that it takes by name and does not use, to which it has no other edge.
func (l *linker) linkReexports(unit *symbols.Unit) {
	used := make([]bool, len(unit.Imports))
	for _, use := range unit.Uses {
		for _, n := range use.Imports {
			used[n] = true
		}
	}
	for n, i := range unit.Imports {
		if used[n] || i.Name == "" || i.Name == "*" {
			continue
		}
		if t, ok := l.bound(unit, n); ok && t.symbol != nil {
			before := len(l.Edges)
			why := reason{t.confidence, importEvidence(i), locate(unit.Path, i.Position)}
			l.edge(l.file(unit.Path), Reads, l.symbol(t.unit, t.symbol), why)
			for _, added := range l.Edges[before:] {
				if !lendsFixtures(unit) {
					added.Limitations = []string{unusedImport}
				}
			}
		}
	}
}

// lendsFixtures reports whether tests can use what a file imports, without an import of their own.
func lendsFixtures(unit *symbols.Unit) bool { return path.Base(unit.Path) == conftestFile }

// linkOpaqueImports joins a file to all that is at the top of a module, where no use shows what it takes from that.
func (l *linker) linkOpaqueImports(unit *symbols.Unit) {
	for n, i := range unit.Imports {
		isOpaque := i.Opaque || (i.Name == "*" && lendsFixtures(unit))
		if !isOpaque || l.moduleOf(unit, n) == nil || l.moduleOf(unit, n).unit == nil {
			continue
		}
		why := reason{report.Heuristic, importEvidence(i) + ", and may use any of it", locate(unit.Path, i.Position)}
		module := l.moduleOf(unit, n).unit
		for _, symbol := range module.Symbols {
			if !strings.Contains(symbol.Name, "::") && symbol.Kind != syntax.TestCase {
				l.edge(l.file(unit.Path), Reads, l.symbol(module, symbol), why)
			}
		}
	}
}

// topName returns the package that a module is part of: "a" for "a.b" and "a/b", "@s/a" for "@s/a/b".
func topName(module string) string {
	if scope, rest, scoped := strings.Cut(module, "/"); scoped && strings.HasPrefix(scope, "@") {
		return scope + "/" + topName(rest)
	}
	return module[:strings.IndexAny(module+"/", "./")]
}

func importEvidence(i symbols.Import) string {
	verb := "imports"
	switch {
	case i.Reexport:
		verb = "re-exports"
	case i.TypeOnly:
		verb = "imports the type"
	}
	if i.Name == "" {
		return fmt.Sprintf("%s %q", verb, i.Module)
	}
	return fmt.Sprintf("%s %s from %q", verb, i.Name, i.Module)
}

func (l *linker) linkUse(unit *symbols.Unit, use symbols.Use) {
	why := reason{at: locate(unit.Path, use.Position)}
	if use.Basis == symbols.UnknownReceiver {
		if only, unique := l.onlyMethod(unit, use.Names[0]); unique {
			why.confidence = report.Heuristic
			why.evidence = ", by its name alone: the receiver's type is not known"
			l.addUse(unit, use.By, true, only, why)
		}
		return
	}
	targets, whole := l.resolve(unit, use.Reference)
	for _, t := range targets {
		if t.symbol == nil && use.Call && whole {
			t, _ = l.member(t, "default")
		}
		if t.symbol == nil || (!whole && use.Basis == symbols.Instance) {
			continue
		}
		why.confidence = t.confidence
		why.evidence = ""
		switch {
		case use.Basis == symbols.Instance:
			why.confidence = t.confidence.Weaker(report.Inferred)
			why.evidence = ", on a value of that type"
		case len(targets) > 1:
			why.confidence = t.confidence.Weaker(report.Inferred)
			why.evidence = ", by one of several imports of that name"
		}
		l.addUse(unit, use.By, use.Call && whole, t, why)
	}
	// A use of Class.member, or of a method on a shared instance, is a use of the class or the instance too.
	if len(use.Names) > 1 && whole && use.Basis == symbols.Written &&
		(len(use.Imports) > 0 || !isInside(use.By, use.Names[0])) {
		use.Names = use.Names[:len(use.Names)-1]
		use.Call = false
		l.linkUse(unit, use)
	}
}

func isInside(symbol *symbols.Symbol, class string) bool {
	return symbol != nil && strings.HasPrefix(symbol.Name, class+"::")
}
