package compat

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// openAPI is a description in OpenAPI 3.
type openAPI struct{ root *node }

func (a *openAPI) compare(later model, j judge) {
	old, now := a.root, later.(*openAPI).root
	w := newWalk(j)
	w.roots = versions[*node]{old, now}
	was, is := old.get("openapi"), now.get("openapi")
	switch {
	case !strings.HasPrefix(was.text+".", "3.") || !strings.HasPrefix(is.text+".", "3."):
		w.find(unknown, "version-unknown", is.Place, "only OpenAPI 3 is read")
		return
	case minorOf(was.text) != minorOf(is.text):
		w.unmodelled(is.Place, "the version changed from %s to %s, where some keywords mean something else", was.text, is.text)
	}
	w.servers(old.get("servers"), now.get("servers"))
	w.paths(old.get("paths"), now.get("paths"), writes)
	w.takeovers(old.get("paths").resolved(), now.get("paths").resolved())
	w.paths(old.get("webhooks"), now.get("webhooks"), reads)
	w.each(old.get("components"), now.get("components"), func(section string, old, now *node) {
		switch {
		case section == "schemas":
			w.definitions(old, now, walk.schema)
		case strings.HasPrefix(section, "x-"):
			w.same(section, old, now)
		case section != "examples":
			w.definitions(old, now, walk.unjudged)
		}
	})
	w.rest(old, now, "openapi", "servers", "paths", "webhooks", "components", "security")
}

func minorOf(version string) string {
	parts := append(strings.Split(version, "."), "0")
	return parts[0] + "." + parts[1]
}

func httpMethods() []string {
	return []string{"get", "put", "post", "delete", "options", "head", "patch", "trace", "query"}
}

func operationName(method, path string) string { return strings.ToUpper(method) + " " + path }

// pathParameter matches a parameter in a path. Its name never travels; only its position does.
var pathParameter = lazy.Regexp(`\{[^}]*\}`)

// pathItem is an entry of paths, webhooks or a callback.
type pathItem struct {
	path string
	*node
}

func (w walk) paths(old, now *node, requests flow) {
	var before, after []pathItem
	blanked := map[string]string{}
	w.each(old, now, func(path string, old, now *node) {
		blanked[path] = pathParameter().ReplaceAllString(path, "{}")
		switch {
		case strings.HasPrefix(path, "x-"):
			w.same(path, old, now)
		case old != nil && now != nil:
			w.pathItem(pathItem{path, old}, pathItem{path, now}, requests)
		case old != nil:
			before = append(before, pathItem{path, old})
		default:
			after = append(after, pathItem{path, now})
		}
	})
	for _, item := range match(before, after, func(old, now pathItem) bool {
		return blanked[old.path] == blanked[now.path] && strings.HasPrefix(old.path, "/")
	}) {
		w.pathItem(item.old, item.now, requests)
	}
}

func (w walk) pathItem(old, now pathItem, requests flow) {
	path, ok := cmp.Or(now.path, old.path), false
	w = w.at("%s", path).going(requests)
	if old.node, now.node, ok = w.follow(old.node, now.node); !ok {
		return
	}
	if old.node != nil && now.node != nil {
		w.servers(old.get("servers"), now.get("servers"))
	}
	if old.node != nil {
		w.rest(old.node, now.node, append(httpMethods(), "parameters", "servers")...)
	}
	for _, method := range httpMethods() {
		w, name := w, operationName(method, path)
		// The operations of a callback are part of the one that registers it.
		if w.subject == "" {
			w = w.on(name)
		}
		w = w.at("%s", name)
		switch {
		case old.get(method) == nil && now.get(method) == nil:
		case now.get(method) == nil:
			w.find(breaking, "operation-removed", old.get(method).base(), "%s was removed", name)
		case old.get(method) == nil:
			w.find(compatible, "operation-added", now.get(method).Place, "%s was added", name)
			w.resolves(now.get(method))
		default:
			w.httpOperation(old, now, method)
		}
	}
}

// httpOperation is called with the flow of requests.
func (w walk) httpOperation(oldItem, nowItem pathItem, method string) {
	old, now, ok := w.follow(oldItem.get(method), nowItem.get(method))
	// A callback may lead back to its own operation.
	visit := schemaVisit{old: fmt.Sprintf("%p", old), now: fmt.Sprintf("%p", now), subject: w.subject, flow: w.flow}
	if !ok || w.visited[visit] {
		return
	}
	w.visited[visit] = true
	if was, is := old.get("operationId"), now.get("operationId"); was != nil && was.text != is.value() {
		w.find(mayBreak, "operation-id-changed", placeOf(was, is), "the operationId of %s changed from %s to %s, which renames it in generated clients", w.what, was, is)
	}
	if now.get("deprecated").isTrue() && !old.get("deprecated").isTrue() {
		w.find(compatible, "deprecated", now.Place, "%s was deprecated", w.what)
	}
	w.servers(old.get("servers"), now.get("servers"))
	w.security(cmp.Or(old.get("security"), w.roots.old.get("security")), cmp.Or(now.get("security"), w.roots.now.get("security")))
	for name, parameter := range paired(parametersOf(oldItem, old), parametersOf(nowItem, now)) {
		w.at("the %s of %s", name, w.what).parameter(parameter.old, parameter.now)
	}
	w.at("the request of %s", w.what).body(old.get("requestBody"), now.get("requestBody"))
	w.going(w.flow.reversed()).responses(old.get("responses"), now.get("responses"))
	w.each(old.get("callbacks"), now.get("callbacks"), func(_ string, old, now *node) { w.paths(old, now, w.flow.reversed()) })
	for _, pair := range []versions[*node]{{old, now}, {oldItem.node, nowItem.node}} {
		w.list("parameters", pair.old.get("parameters"), pair.now.get("parameters"))
	}
	w.rest(old, now, "operationId", "servers", "security", "parameters", "requestBody", "responses", "callbacks")
}
