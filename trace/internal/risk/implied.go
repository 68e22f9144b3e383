package risk

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/lang"
)

// This file adds the dependencies that no edge states, and without which a change would seem to reach nothing.

// addDefinitions has a change to a file reach the operations, tables and the like that it defines.
func (l *Loader) addDefinitions() {
	for i := range l.s.nodes {
		if n := &l.s.nodes[i]; n.place.file != none && n.kind != "" && !n.isFile() && !n.isSymbol() && !n.served {
			l.s.relations = append(l.s.relations, relation{
				from: nodeID(i), to: n.place.file, kind: "defined-in", evidence: "is defined in that file",
				path: n.place.shown, line: n.line, oneWay: true,
			})
		}
	}
}

// addReceivers has a change to a method reach its type in another file, whose users may call it through an interface.
func (l *Loader) addReceivers() {
	type typeName struct {
		repository   *repository
		folder, name string
	}
	type method struct {
		id       nodeID
		receiver typeName
	}
	types, methods := map[typeName]nodeID{}, []method{}
	for i := range l.s.nodes {
		if n := &l.s.nodes[i]; n.kind == codegraph.SymbolNode && lang.FamilyOf(n.adapter).ImportsFolders {
			name, _, isMethod := strings.Cut(strings.TrimPrefix(n.id, n.place.path+"::"), "::")
			if key := (typeName{n.place.repository, path.Dir(n.place.path), name}); isMethod {
				methods = append(methods, method{nodeID(i), key})
			} else {
				types[key] = nodeID(i)
			}
		}
	}
	for _, m := range methods {
		n := &l.s.nodes[m.id]
		if holder, found := types[m.receiver]; found && l.s.nodes[holder].place != n.place {
			l.s.relations = append(l.s.relations, relation{
				from: holder, to: m.id, kind: codegraph.Contains, evidence: "has the method " + n.label,
				path: n.place.shown, line: n.line,
			})
		}
	}
}

// addHeaders has a change to a C or C++ file reach the headers that declare it, since its users include only those.
// That is the header of its own name or, if it includes none such, any that it includes.
func (l *Loader) addHeaders() {
	isNamesake := func(r *relation) bool {
		return moduleName(l.s.nodes[r.from].place.path) == moduleName(l.s.nodes[r.to].place.path)
	}
	var includes []relation
	hasNamesake := map[nodeID]bool{}
	for _, r := range l.s.relations {
		from, to := l.s.nodes[r.from].place, l.s.nodes[r.to].place
		if r.kind == codegraph.Imports && from.language.Symbols.Headers && !isHeader(from) && isHeader(to) &&
			!l.isProgram(from) {
			includes = append(includes, r)
			hasNamesake[r.from] = hasNamesake[r.from] || isNamesake(&r)
		}
	}
	for _, r := range includes {
		if isNamesake(&r) {
			r.strength = max(r.strength, inferred)
			r.evidence = "is included by the file of its name, and so declares it"
		} else {
			r.strength = heuristic
			r.evidence = "is included by that file, and may declare it"
		}
		if isNamesake(&r) || !hasNamesake[r.from] {
			r.from, r.to = r.to, r.from
			r.kind = "declares"
			r.oneWay = true
			l.s.relations = append(l.s.relations, r)
		}
	}
	l.addUnincludedHeaders(hasNamesake)
}

func isHeader(p *place) bool { return strings.HasPrefix(strings.ToLower(path.Ext(p.path)), ".h") }

// addUnincludedHeaders is for a file that does not include the header of its name, as C allows.
// That is the one in its folder, or else the only one.
func (l *Loader) addUnincludedHeaders(includesNamesake map[nodeID]bool) {
	type name struct {
		repository *repository
		module     string
	}
	headers, sources := map[name][]*place{}, []*place{}
	for i := range l.s.nodes {
		switch n := &l.s.nodes[i]; {
		case !n.isFile() || !n.place.language.Symbols.Headers:
		case isHeader(n.place):
			key := name{n.place.repository, moduleName(n.place.path)}
			headers[key] = append(headers[key], n.place)
		case !includesNamesake[n.place.file] && !l.isProgram(n.place):
			sources = append(sources, n.place)
		}
	}
	for _, source := range sources {
		namesakes := headers[name{source.repository, moduleName(source.path)}]
		for _, header := range namesakes {
			if len(namesakes) == 1 || path.Dir(header.path) == path.Dir(source.path) {
				l.s.relations = append(l.s.relations, relation{
					from: header.file, to: source.file, kind: "declares", path: header.shown,
					evidence: "has the name of that file, and so declares it", strength: inferred, oneWay: true, coarse: true,
				})
			}
		}
	}
}

// isProgram reports whether a file is run rather than called.
func (l *Loader) isProgram(p *place) bool {
	return p.holdsTests || slices.ContainsFunc(p.members, func(id nodeID) bool { return l.s.nodes[id].label == "main" })
}

// addPackageFiles has an __init__.py reach what imports any module below it, since Python runs it first.
func (l *Loader) addPackageFiles() {
	for _, r := range slices.Clip(l.s.relations) {
		from, to := l.s.nodes[r.from].place, l.s.nodes[r.to].place
		if r.kind != codegraph.Imports || to.language.Symbols.PackageFile == "" {
			continue
		}
		for folder := path.Dir(to.path); folder != "."; folder = path.Dir(folder) {
			first := to.repository.places[folder+"/"+to.language.Symbols.PackageFile]
			if first != nil && first.file != none && first != to && first != from {
				r.to = first.file
				r.oneWay = true
				r.ofTarget = true
				l.s.relations = append(l.s.relations, r)
			}
		}
	}
}
