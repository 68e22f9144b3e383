package change

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/report"
)

// use is a file that depends on a changed file, or on one of its symbols.
type use struct {
	by string
	// how is a verb such as "calls", and symbol is "" where the file as a whole is used.
	how, symbol string
	// fate says what became of what is used: "changed in", "removed from".
	fate       string
	confidence report.Confidence
}

func (u use) guessed() bool { return u.confidence == report.Heuristic }

// isInPlace reports whether what is used was neither removed from its file nor moved.
func (u use) isInPlace() bool { return strings.HasSuffix(u.fate, " in") }

// uses keeps one use of each symbol by each file: the surest, and a call before any other.
type uses struct {
	all       []use
	positions map[[2]string]int
}

func (us *uses) add(u use) {
	key := [2]string{u.by, u.symbol}
	i, known := us.positions[key]
	switch {
	case !known:
		us.positions[key] = len(us.all)
		us.all = append(us.all, u)
	case us.all[i].guessed() && !u.guessed(), us.all[i].guessed() == u.guessed() && u.how == codegraph.Calls:
		u.fate = us.all[i].fate
		us.all[i] = u
	}
}

// addUsersOf adds what depends on a vertex. With callsOnly, that is what calls it.
func (us *uses) addUsersOf(g *codegraph.Graph, v *codegraph.Vertex, template use, callsOnly bool) {
	for edge, user := range g.Incoming(v) {
		u := template
		u.by = user.Path()
		u.how = edge.Kind
		u.confidence = edge.Confidence
		if edge.Kind == codegraph.Reads || edge.Kind == codegraph.Tests || edge.Kind == codegraph.Serves {
			u.how = "uses"
		}
		// A file that only passes a symbol on needs a look when the symbol goes, and not when it changes.
		if codegraph.OnlyPassesOn(edge) && u.isInPlace() {
			continue
		}
		if edge.Kind != codegraph.Contains && (edge.Kind != codegraph.Tests || u.symbol != "") && (!callsOnly || edge.Kind == codegraph.Calls) {
			us.add(u)
		}
	}
}

// usesOf finds the users of a file's changed symbols on both sides: only the base knows those of a removed one.
func (d *Diff) usesOf(f *File) []use {
	found := &uses{positions: map[[2]string]int{}}
	for _, v := range d.views() {
		file := v.pathOf(f)
		for _, symbol := range f.Symbols {
			u := use{symbol: symbol.Name, fate: verb(symbol.Status) + " in"}
			if symbol.Status == report.StatusDeleted {
				u.fate = "removed from"
			}
			found.addUsersOf(v.Code, v.Code.Symbol(file, symbol.Name), u, false)
			if class, isConstructor := constructed(symbol.Name); isConstructor {
				u.symbol = class
				found.addUsersOf(v.Code, v.Code.Symbol(file, class), u, true)
			}
		}
		if v.unit(file) == nil {
			found.addContained(v.Code, v.Code.File(file), verb(f.Status)+" in", map[*codegraph.Vertex]bool{})
		}
	}
	if f.Status == report.StatusRenamed {
		d.addStranded(f, found)
	}
	return found.all
}

// stranded returns, by the path of a changed file, the unchanged files that used what it no longer has where they look for it.
func (d *Diff) stranded() map[string][]string {
	stranded := map[string][]string{}
	for _, f := range d.Files {
		for _, u := range d.usesOf(f) {
			if !u.isInPlace() && !u.guessed() && d.byOld[u.by] == nil && !slices.Contains(stranded[f.Path], u.by) {
				stranded[f.Path] = append(stranded[f.Path], u.by)
			}
		}
	}
	return stranded
}

// constructed returns the class that a method constructs, since a call names the class and not the method.
func constructed(symbol string) (class string, isConstructor bool) {
	at := strings.LastIndex(symbol, "::")
	if at < 0 {
		return "", false
	}
	class, method := symbol[:at], symbol[at+len("::"):]
	return class, slices.Contains([]string{"__init__", "__new__", "__post_init__", "constructor"}, method) || class == method || strings.HasSuffix(class, "::"+method)
}

// addContained adds the users of all that another tool's fragment says is in a file.
func (us *uses) addContained(g *codegraph.Graph, outer *codegraph.Vertex, fate string, seen map[*codegraph.Vertex]bool) {
	for edge, inner := range g.Outgoing(outer) {
		if edge.Kind == codegraph.Contains && !seen[inner] {
			seen[inner] = true
			us.addUsersOf(g, inner, use{symbol: inner.Label, fate: fate}, false)
			us.addContained(g, inner, fate, seen)
		}
	}
}

// addStranded adds the files that used a symbol of a renamed file, and no longer reach it.
func (d *Diff) addStranded(f *File, found *uses) {
	for _, symbol := range symbolsOf(d.Before.unit(f.old)) {
		was, is := &uses{positions: map[[2]string]int{}}, &uses{positions: map[[2]string]int{}}
		u := use{symbol: symbol.Name, fate: "moved to"}
		was.addUsersOf(d.Before.Code, d.Before.Code.Symbol(f.old, symbol.Name), u, false)
		is.addUsersOf(d.After.Code, d.After.Code.Symbol(f.now, symbol.Name), u, false)
		for _, u := range was.all {
			if _, still := is.positions[[2]string{u.by, u.symbol}]; !still {
				found.add(u)
			}
		}
	}
}

// importersOf finds the files that depend on a file as a whole, or that import the Go package that holds it.
func (d *Diff) importersOf(f *File) []use {
	found := &uses{positions: map[[2]string]int{}}
	for _, v := range d.views() {
		file := v.Code.File(v.pathOf(f))
		imported := []*codegraph.Vertex{file}
		for edge, holder := range v.Code.Incoming(file) {
			if edge.Kind == codegraph.Contains && isImportable(holder) {
				imported = append(imported, holder)
			}
		}
		for _, vertex := range imported {
			found.addUsersOf(v.Code, vertex, use{}, false)
		}
	}
	return found.all
}

// isImportable tells a package of a language from one of a manifest, which contains files that nothing imports through it.
func isImportable(v *codegraph.Vertex) bool {
	return v.Kind == codegraph.PackageNode && lang.FamilyOf(v.AdapterID).ImportsFolders
}

// fileImport is one file importing another. named is that file, or the package that holds it.
type fileImport struct {
	from, to, named string
	line            int
}

// importsOf returns the imports that are more than a guess, by file and line.
func importsOf(side Side) []fileImport {
	var all []fileImport
	for _, file := range side.Files.Files {
		for edge, imported := range side.Code.Outgoing(side.Code.File(file.Path)) {
			if edge.Kind != codegraph.Imports || edge.Confidence == report.Heuristic {
				continue
			}
			i := fileImport{from: file.Path, named: imported.Label}
			if edge.Location != nil && edge.Location.Line != nil {
				i.line = *edge.Location.Line
			}
			i.to = imported.Path()
			if isImportable(imported) {
				i.to = firstFileOf(side.Code, imported)
			}
			if i.to != "" {
				all = append(all, i)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b fileImport) int { return cmp.Or(strings.Compare(a.from, b.from), cmp.Compare(a.line, b.line)) })
	return all
}

func firstFileOf(g *codegraph.Graph, folder *codegraph.Vertex) string {
	for edge, file := range g.Outgoing(folder) {
		if edge.Kind == codegraph.Contains {
			return file.Path()
		}
	}
	return ""
}
