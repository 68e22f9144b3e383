package codegraph

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/symbols"
	"github.com/tracemark/tracemark/trace/internal/syntax"
	"github.com/tracemark/tracemark/trace/report"
)

// This file follows a name to its definition, through imports, re-exports and base classes.

// resolve follows a reference as far as it goes, and reports whether that is to its end.
func (l *linker) resolve(unit *symbols.Unit, ref symbols.Reference) (targets []target, whole bool) {
	var heads []target
	for _, n := range ref.Imports {
		if t, ok := l.bound(unit, n); ok && !slices.Contains(heads, t) {
			heads = append(heads, t)
		}
	}
	if t, ok := l.own(unit, ref.Names[0]); ok && len(ref.Imports) == 0 {
		heads = append(heads, t)
	}
	whole = true
	for _, t := range heads {
		for _, name := range ref.Names[1:] {
			next, ok := l.member(t, name)
			whole = whole && ok
			if !ok {
				break
			}
			t = next
		}
		targets = append(targets, t)
	}
	return targets, whole
}

// bound returns what the nth import of a file gives its name.
func (l *linker) bound(unit *symbols.Unit, n int) (target, bool) {
	module, name := l.moduleOf(unit, n), unit.Imports[n].Name
	switch {
	case module == nil:
		return target{}, false
	case name == "":
		return *module, true
	}
	if t, ok := l.member(*module, name); ok || name != "default" {
		return t, ok
	}
	// The default import of a CommonJS module is the module.
	return *module, true
}

// own returns what a name means at the top of a file.
func (l *linker) own(unit *symbols.Unit, name string) (target, bool) {
	if symbol := unit.Symbol(name); symbol != nil {
		return target{unit, unit.Path, symbol, report.Direct}, true
	}
	return l.throughImports(unit, name, false)
}

// throughImports looks for a name among a file's imports, or its re-exports.
// Those by name go before those of everything.
func (l *linker) throughImports(unit *symbols.Unit, name string, reexports bool) (target, bool) {
	for n, i := range slices.Backward(unit.Imports) {
		if i.As == name && i.Reexport == reexports && !i.Nested {
			if t, ok := l.bound(unit, n); ok {
				return t, true
			}
		}
	}
	for n, i := range slices.Backward(unit.Imports) {
		if i.Name == "*" && i.Reexport == reexports && l.moduleOf(unit, n) != nil {
			if t, ok := l.member(*l.moduleOf(unit, n), name); ok {
				return t, true
			}
		}
	}
	return target{}, false
}

func (l *linker) member(of target, name string) (t target, ok bool) {
	if key := (visit{of.unit, of.symbol, name}); of.unit != nil && !l.visiting[key] {
		l.visiting[key] = true
		if of.symbol != nil {
			t, ok = l.memberOfSymbol(of, name)
		} else {
			t, ok = l.exported(of, name)
		}
		delete(l.visiting, key)
	}
	if !ok && of.symbol == nil {
		t, ok = l.submodule(of, name)
		t = l.whole(t)
	}
	return t.weakened(of.confidence), ok
}

func (l *linker) exported(module target, name string) (target, bool) {
	if t, ok := l.own(module.unit, cmp.Or(module.unit.Exports[name], name)); ok {
		return t, true
	}
	t, ok := l.throughImports(module.unit, name, true)
	if ok || name == "default" || !module.unit.Language().Symbols.DefaultExports {
		return t, ok
	}
	// After "module.exports = Service", the members of the module are those of Service.
	if whole, ok := l.member(module, "default"); ok && whole.symbol != nil {
		return l.member(whole, name)
	}
	return target{}, false
}

// memberOfSymbol looks in a class and then its bases, or in the class that a variable is an instance of.
func (l *linker) memberOfSymbol(of target, name string) (target, bool) {
	if symbol := of.unit.Symbol(of.symbol.Name + "::" + name); symbol != nil {
		return target{of.unit, of.path, symbol, report.Direct}, true
	}
	for _, ref := range of.symbol.Types {
		types, whole := l.resolve(of.unit, ref)
		if !whole || len(types) != 1 || types[0].symbol == nil {
			continue
		}
		if t, ok := l.member(types[0], name); ok && of.symbol.Kind == syntax.Variable {
			return t.weakened(report.Inferred), true
		} else if ok {
			return t, true
		}
	}
	return target{}, false
}

// onlyMethod returns the one method of that name in the files that a file imports, if there is just one.
func (l *linker) onlyMethod(unit *symbols.Unit, name string) (only target, unique bool) {
	if l.methodsOf != unit {
		l.methodsOf = unit
		l.methods = l.importedMethods(unit)
	}
	if candidates := l.methods[name]; len(candidates) == 1 {
		return candidates[0], true
	}
	return target{}, false
}

func (l *linker) importedMethods(unit *symbols.Unit) map[string][]target {
	methods, seen := map[string][]target{}, map[*symbols.Unit]bool{nil: true}
	for n := range unit.Imports {
		t, _ := l.bound(unit, n)
		if seen[t.unit] {
			continue
		}
		seen[t.unit] = true
		for _, symbol := range t.unit.Symbols {
			if at := strings.LastIndex(symbol.Name, "::"); at >= 0 && symbol.Kind == syntax.Function {
				methods[symbol.Name[at+2:]] = append(methods[symbol.Name[at+2:]], target{unit: t.unit, symbol: symbol})
			}
		}
	}
	return methods
}
