package codegraph

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/compat"
	"github.com/tracemark/tracemark/trace/internal/symbols"
	"github.com/tracemark/tracemark/trace/report"
)

// handler is a route that a language's adapter has a node for.
type handler struct {
	unit *symbols.Unit
	symbols.Route
}

// requestKey spells a method and a path alike, however a framework or a contract writes parameters.
func requestKey(method, url string) string {
	segments := strings.FieldsFunc(url, func(r rune) bool { return r == '/' })
	for i, segment := range segments {
		if segment[0] == ':' ||
			(strings.ContainsAny(segment[:1], "{<") && strings.ContainsAny(segment[len(segment)-1:], "}>")) {
			segments[i] = "{}"
		}
	}
	return strings.ToUpper(method) + " /" + strings.Join(segments, "/")
}

// joinRoutes has each route serve the operations that it answers.
func (b *builder) joinRoutes(r *repository, operations []compat.Route) {
	handlers := map[string][]handler{}
	for _, unit := range r.linked {
		if !unit.HasTests() {
			for _, route := range unit.Routes {
				key := requestKey(route.Method, route.Path)
				handlers[key] = append(handlers[key], handler{unit, route})
			}
		}
	}
	var unserved []compat.Route
	taken := map[string]bool{}
	for _, o := range operations {
		var fitting []handler
		for _, base := range sortedSet(append([]string{""}, o.Bases...)) {
			if key := requestKey(o.Method, base+"/"+o.Path); base != "/" {
				fitting = append(fitting, handlers[key]...)
				taken[key] = true
			}
		}
		if len(fitting) == 0 {
			unserved = append(unserved, o)
		}
		b.addServers(r, o, fitting)
	}
	// A router may be mounted below a prefix that another file gives.
	for _, o := range unserved {
		for _, end, more := strings.Cut(strings.Trim(o.Path, "/"), "/"); more; _, end, more = strings.Cut(end, "/") {
			key := requestKey(o.Method, end)
			if !taken[key] && len(handlers[key]) == 1 && !strings.HasSuffix(key, " /{}") {
				b.addServer(o, handlers[key][0], report.Heuristic, "its path is only the end of the operation's")
				break
			}
		}
	}
}

// addServers prefers the routes of the package that holds the contract, since many services answer one path.
func (b *builder) addServers(r *repository, o compat.Route, fitting []handler) {
	home := "."
	for _, p := range r.packages {
		if strings.HasPrefix(o.Operation.Path, p.Folder+"/") {
			home = p.Folder
		}
	}
	near := slices.DeleteFunc(slices.Clone(fitting), func(h handler) bool {
		return home != "." && !strings.HasPrefix(h.unit.Path, home+"/")
	})
	if len(near) > 0 {
		fitting = near
	}
	for _, h := range fitting {
		switch {
		case len(fitting) > 1:
			b.addServer(o, h, report.Heuristic, "it is one of several routes with that method and path")
		case len(near) == 0:
			b.addServer(o, h, report.Inferred, "it is the only route with that method and path, in another package")
		case !h.Certain:
			b.addServer(o, h, report.Inferred,
				"it is the only route with that method and path, on a router of unknown kind")
		default:
			b.addServer(o, h, report.Direct, "it is the package's only route with that method and path")
		}
	}
}

func (b *builder) addServer(o compat.Route, h handler, confidence report.Confidence, why string) {
	route := b.borrow(h.unit.Language().Family.ID, RouteNode+":"+routeName(h.unit, h.Route))
	evidence := fmt.Sprintf("answers %s of %s: %s", o.Operation.Name, path.Base(o.Operation.Path), why)
	b.edge(route, Serves, b.element(o.Operation), reason{confidence, evidence, locate(h.unit.Path, h.Position)})
}

// borrow lets an edge end at a node of another built-in adapter, and returns its ID in the graph.
func (b *builder) borrow(adapter, id string) string {
	if b.borrowed == nil {
		b.borrowed = map[string]bool{}
	}
	b.borrowed[adapter+"::"+id] = true
	return adapter + "::" + id
}
