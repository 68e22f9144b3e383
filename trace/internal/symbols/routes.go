package symbols

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

var (
	routeCallee = lazy.Regexp(
		`(?i)^(?:([\w$.]+)\.)?(get|post|put|patch|delete|head|options|route|api_route|websocket)$`)
	routerType = lazy.Regexp(
		`(^|\.)(APIRouter|FastAPI|Flask|Blueprint|Quart|Sanic|Starlette|Router|express|Hono|[fF]astify)$`)
	// routerName matches what servers are called, and HTTP clients are not.
	routerName    = lazy.Regexp(`(?i)(^|\.)(\w*app|\w*router|server|fastify)$`)
	routerCreator = lazy.Regexp(`^[\w$]+\s*(?::[^=]*)?=\s*(?:new\s+)?([\w.]+)\(`)
	routePrefix   = lazy.Regexp(`\b(?:url_)?prefix\s*[=:]\s*["'](/[^"']*)["']`)
	controller    = lazy.Regexp(`^@Controller\(\s*(?:["']([^"']*)["'])?`)
)

// readRoutes finds handlers that are registered with a literal path: by a decorator, or by a call.
func (r *unitReader) readRoutes() {
	if !r.language.Symbols.RouteDecorators && !r.language.Symbols.RouteCalls {
		return
	}
	for _, c := range r.Calls {
		callee := c.Callee.In(r.Text)
		if len(callee) > 80 {
			continue
		}
		match := routeCallee().FindStringSubmatch(callee)
		if match == nil {
			continue
		}
		arguments := slices.Collect(r.Tokens(c.Arguments))
		route := Route{Written: callee, Position: r.PositionAt(c.Start)}
		if !r.fillRoute(&route, c, match[1], arguments) {
			continue
		}
		for _, route.Method = range methodsOf(strings.ToUpper(match[2]), arguments) {
			r.Routes = append(r.Routes, route)
		}
	}
}

// fillRoute fills in a route's path and handler, and reports whether the call registers one.
func (r *unitReader) fillRoute(route *Route, c syntax.Call, receiver string, arguments []syntax.Token) bool {
	literal := len(arguments) > 0 && arguments[0].Quoted && !strings.Contains(arguments[0].Text, "${")
	if literal {
		route.Path = arguments[0].Text
	}
	decorator, decorates := r.DecoratorAt(c.Start)
	decorates = decorates && decorator.Start+1 == c.Start
	if decorates {
		route.Handler = r.ownerAt(c.Start)
	}
	if receiver == "" {
		prefix, inController := r.controllerOf(route.Handler)
		route.Path = path.Join("/", prefix, route.Path)
		route.Certain = true
		return decorates && inController && (literal || len(arguments) == 0)
	}
	if !strings.HasPrefix(route.Path, "/") {
		return false
	}
	var prefix string
	prefix, route.Certain = r.routerNamed(receiver)
	route.Path = strings.TrimSuffix(prefix, "/") + route.Path
	if decorates || !r.language.Symbols.RouteCalls {
		return decorates
	}
	last := arguments[len(arguments)-1]
	if !last.Quoted && strings.TrimSpace(r.Text[last.At+len(last.Text):c.End]) == ")" {
		route.Handler = r.byName[last.Text]
	}
	return (route.Certain || routerName().MatchString(receiver)) && strings.Contains(c.Arguments.In(r.Text), ",")
}

// routerNamed reports whether a name is given a known framework's router in this file, and its prefix.
func (r *unitReader) routerNamed(name string) (prefix string, known bool) {
	for _, d := range r.Definitions {
		if d.Name != name || d.Kind != syntax.Variable {
			continue
		}
		text := d.In(r.Text)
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
	for _, decorator := range r.Decorators {
		match := controller().FindStringSubmatch(decorator.In(r.Text))
		class := r.ownerAt(decorator.Start)
		if match != nil && class != nil && handler != nil && strings.HasPrefix(handler.Name, class.Name+"::") {
			return match[1], true
		}
	}
	return "", false
}

func methodsOf(callee string, arguments []syntax.Token) []string {
	if !strings.HasSuffix(callee, "ROUTE") {
		return []string{callee}
	}
	var methods []string
	at := slices.IndexFunc(arguments, func(t syntax.Token) bool { return !t.Quoted && t.Text == "methods" })
	if at >= 0 {
		for _, method := range arguments[at+1:] {
			if !method.Quoted {
				break
			}
			methods = append(methods, strings.ToUpper(method.Text))
		}
	}
	if len(methods) == 0 {
		return []string{"GET"}
	}
	return methods
}
