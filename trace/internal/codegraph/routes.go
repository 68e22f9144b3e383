package codegraph

import (
	"fmt"
	"path"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/symbols"
	"github.com/tracemark/tracemark/trace/report"
)

// addRoutes has each handler serve its route, and each route the operation of the API that it answers.
func (b *builder) addRoutes(unit *symbols.Unit) {
	for _, route := range unit.Routes {
		label := route.Method + " " + route.Path
		why := reason{
			report.Inferred, fmt.Sprintf("%s registers %s", route.Written, label), locate(unit.Path, route.Position),
		}
		if route.Certain {
			why.confidence = report.Direct
		}
		node := b.node(RouteNode, routeName(unit, route), label, why.at)
		b.edge(b.symbol(unit, route.Handler), Serves, node, why)
		b.edge(node, Serves, b.node(APINode, label, label, why.at), why)
	}
}

func routeName(unit *symbols.Unit, route symbols.Route) string {
	return unit.Path + "::" + route.Method + " " + route.Path
}

var remixFile = lazy.Regexp(`^(?:(.*?)/)??(?:src/)?app/routes/(.+)\.[jt]sx?$`)

// RemixAdapter is the ID of the adapter that reads routes from the names of files.
const RemixAdapter = "remix"

func remix(r *repository) *Fragment {
	b := newBuilder(RemixAdapter, treeSitter,
		report.Capabilities{NodeKinds: []string{FileNode, RouteNode, UINode}, EdgeKinds: []string{Serves, Contains}},
		"Routes are read from the names of files. Those that a configuration adds or renames are not seen.")
	for _, unit := range r.linked {
		if !strings.Contains(unit.Path, "app/routes/") {
			continue
		}
		match := remixFile().FindStringSubmatch(unit.Path)
		if match == nil || isColocated(r, unit.Path) {
			continue
		}
		// A folder of that name alone could belong to any framework.
		confidence := report.Inferred
		if r.dependsOnRemix(unit.Path) {
			confidence = report.Direct
		}
		b.addRemixRoutes(unit, remixPath(match[2]), confidence)
	}
	return b.finish()
}

func (b *builder) addRemixRoutes(unit *symbols.Unit, url string, confidence report.Confidence) {
	route := func(method string, at *report.Location) string {
		return b.node(RouteNode, unit.Path+"::"+method+" "+url, method+" "+url, at)
	}
	for _, handler := range [][2]string{{"loader", "GET"}, {"action", "POST"}} {
		if at, exported := exportOf(unit, handler[0]); exported {
			why := reason{confidence, fmt.Sprintf("exports %s, which answers %s %s", handler[0], handler[1], url), at}
			b.edge(b.file(unit.Path), Serves, route(handler[1], at), why)
		}
	}
	if at, exported := exportOf(unit, "default"); exported {
		why := reason{confidence, "exports the component for " + url, at}
		page := b.node(UINode, unit.Path, url, at)
		b.edge(b.file(unit.Path), Contains, page, why)
		b.edge(page, Serves, route("GET", at), why)
	}
}

func exportOf(unit *symbols.Unit, name string) (*report.Location, bool) {
	for _, local := range []string{name, unit.Exports[name]} {
		if symbol := unit.Symbol(local); symbol != nil {
			return locate(unit.Path, symbol.Position), true
		}
	}
	for _, i := range unit.Imports {
		if i.Reexport && i.As == name {
			return locate(unit.Path, i.Position), true
		}
	}
	return &report.Location{File: unit.Path}, unit.Exports[name] != ""
}

// isColocated reports whether a file only stands beside a route: as its test, or in the folder of a route.tsx.
func isColocated(r *repository, file string) bool {
	name := path.Base(file)
	if strings.Contains(name, ".test.") || strings.Contains(name, ".spec.") || strings.Contains(name, ".server.") {
		return true
	}
	for folder := range cut.Upward(file) {
		for _, extension := range []string{".tsx", ".ts", ".jsx", ".js"} {
			if route := path.Join(folder, "route"+extension); r.has(route) && strings.Contains(folder, "/routes/") {
				return route != file
			}
		}
	}
	return false
}

var remixSegment = lazy.Regexp(`(?:\[[^\]]*\]|[^./])+`)

// remixPath turns the name of a route's file into its URL, by the conventions of both versions.
func remixPath(name string) string {
	var segments []string
	written := remixSegment().FindAllString(strings.TrimSuffix(name, "/route"), -1)
	for i, segment := range written {
		inner, optional := strings.CutPrefix(strings.TrimSuffix(segment, "_"), "(")
		inner = strings.TrimSuffix(inner, ")")
		switch {
		case strings.HasPrefix(segment, "_"), segment == "index" && i == len(written)-1:
			continue
		case inner == "$":
			inner = "*"
		case strings.HasPrefix(inner, "$"):
			inner = ":" + inner[1:]
		}
		if optional {
			inner += "?"
		}
		segments = append(segments, strings.NewReplacer("[", "", "]", "").Replace(inner))
	}
	return "/" + strings.Join(segments, "/")
}

func (r *repository) dependsOnRemix(file string) bool {
	for _, p := range r.packages {
		for _, dependency := range p.dependencies {
			if (p.Folder == "." || strings.HasPrefix(file, p.Folder+"/")) &&
				strings.HasPrefix(dependency, "@remix-run/") {
				return true
			}
		}
	}
	return false
}
