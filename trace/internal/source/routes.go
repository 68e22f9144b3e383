package source

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

var (
	routeCallee = lazy.Regexp(`(?i)^(?:([\w$.]+)\.)?(get|post|put|patch|delete|head|options|route|api_route|websocket)$`)
	routerType  = lazy.Regexp(`(^|\.)(APIRouter|FastAPI|Flask|Blueprint|Quart|Sanic|Starlette|Router|express|Hono|[fF]astify)$`)
	// routerName matches what servers are called, and HTTP clients are not.
	routerName    = lazy.Regexp(`(?i)(^|\.)(\w*app|\w*router|server|fastify)$`)
	routerCreator = lazy.Regexp(`^[\w$]+\s*(?::[^=]*)?=\s*(?:new\s+)?([\w.]+)\(`)
	routePrefix   = lazy.Regexp(`\b(?:url_)?prefix\s*[=:]\s*["'](/[^"']*)["']`)
	controller    = lazy.Regexp(`^@Controller\(\s*(?:["']([^"']*)["'])?`)
)

// readRoutes finds handlers that are registered with a literal path: by a decorator, or in JavaScript by a call.
func (r *unitReader) readRoutes() {
	if r.Language != Python && r.Language != JavaScript {
		return
	}
	for _, c := range r.calls {
		callee := c.callee.in(r.text)
		if len(callee) > 80 {
			continue
		}
		match := routeCallee().FindStringSubmatch(callee)
		if match == nil {
			continue
		}
		arguments := slices.Collect(r.tokens(c.arguments))
		route := Route{Written: callee, Place: r.placeAt(c.start)}
		if !r.placeRoute(&route, c, match[1], arguments) {
			continue
		}
		for _, route.Method = range methodsOf(strings.ToUpper(match[2]), arguments) {
			r.Routes = append(r.Routes, route)
		}
	}
}

// placeRoute fills in a route's path and handler, and reports whether the call registers one.
func (r *unitReader) placeRoute(route *Route, c call, receiver string, arguments []token) bool {
	literal := len(arguments) > 0 && arguments[0].quoted && !strings.Contains(arguments[0].text, "${")
	if literal {
		route.Path = arguments[0].text
	}
	decorator, decorates := r.decoratorAt(c.start)
	if decorates = decorates && decorator.start+1 == c.start; decorates {
		route.Handler = r.ownerAt(c.start)
	}
	if receiver == "" {
		prefix, inController := r.controllerOf(route.Handler)
		route.Path, route.Certain = path.Join("/", prefix, route.Path), true
		return decorates && inController && (literal || len(arguments) == 0)
	}
	if !strings.HasPrefix(route.Path, "/") {
		return false
	}
	var prefix string
	prefix, route.Certain = r.routerNamed(receiver)
	route.Path = strings.TrimSuffix(prefix, "/") + route.Path
	if decorates || r.Language != JavaScript {
		return decorates
	}
	if last := arguments[len(arguments)-1]; !last.quoted && strings.TrimSpace(r.text[last.at+len(last.text):c.end]) == ")" {
		route.Handler = r.byName[last.text]
	}
	return (route.Certain || routerName().MatchString(receiver)) && strings.Contains(c.arguments.in(r.text), ",")
}

// routerNamed reports whether a name is given a known framework's router in this file, and its prefix.
func (r *unitReader) routerNamed(name string) (prefix string, known bool) {
	for _, d := range r.definitions {
		if d.name != name || d.kind != Variable {
			continue
		}
		text := d.in(r.text)
		if creator := routerCreator().FindStringSubmatch(text); creator != nil && routerType().MatchString(creator[1]) {
			if match := routePrefix().FindStringSubmatch(text); match != nil {
				prefix = match[1]
			}
			return prefix, true
		}
	}
	return "", false
}

// controllerOf returns the path of the @Controller decorator on a handler's class.
func (r *unitReader) controllerOf(handler *Symbol) (prefix string, found bool) {
	for _, decorator := range r.decorators {
		match := controller().FindStringSubmatch(decorator.in(r.text))
		if class := r.ownerAt(decorator.start); match != nil && class != nil && handler != nil && strings.HasPrefix(handler.Name, class.Name+"::") {
			return match[1], true
		}
	}
	return "", false
}

func methodsOf(callee string, arguments []token) []string {
	if !strings.HasSuffix(callee, "ROUTE") {
		return []string{callee}
	}
	var methods []string
	if at := slices.IndexFunc(arguments, func(t token) bool { return !t.quoted && t.text == "methods" }); at >= 0 {
		for _, method := range arguments[at+1:] {
			if !method.quoted {
				break
			}
			methods = append(methods, strings.ToUpper(method.text))
		}
	}
	if len(methods) == 0 {
		return []string{"GET"}
	}
	return methods
}
