package source

import (
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// This file reads the imports and exports of JavaScript and TypeScript.

var (
	moduleStatement = lazy.Regexp(`^(import|export)\s*(type\b\s*)?(.*?)\s*(?:\bfrom|=\s*require\s*\()?\s*["']([^"']*)["']`)
	moduleClause    = lazy.Regexp(`\{[^}]*\}|\*\s*as\s+[\w$]+|\*|[\w$]+`)
	// requireBinding matches the text before require() or import().
	requireBinding = lazy.Regexp(`\b(?:const|let|var)\s+([\w$]+|\{[^{}]*\})\s*(?::[^=;]*)?=\s*\(?(?:await\s+)?$|,\s*([\w$]+)\s*=\s*$`)
	memberAfter    = lazy.Regexp(`^\)?\.([\w$]+)`)
)

func readScriptImports(r *unitReader) {
	for _, statement := range r.imports {
		text := r.code(statement)
		if match := moduleStatement().FindStringSubmatch(text); match != nil {
			base := Import{Module: match[4], Reexport: match[1] == "export", TypeOnly: match[2] != ""}
			r.readClause(statement.start, base, match[3], strings.Contains(text, "require("))
		}
	}
	for _, c := range r.calls {
		if callee := c.callee.in(r.text); callee == "require" || callee == "import" {
			r.readRequire(c)
		}
	}
	for _, statement := range r.exports {
		r.readExport(statement)
	}
}

func (r *unitReader) readClause(at int, base Import, clause string, isRequire bool) {
	before := len(r.Imports)
	for _, part := range moduleClause().FindAllString(clause, -1) {
		i := base
		switch {
		case part[0] == '{':
			r.readNamedImports(at, base, part, " as ")
			continue
		case part == "*":
			i.Name = "*"
		case part[0] == '*' || isRequire:
			i.As = lastName(part)
		default:
			i.Name, i.As = "default", part
		}
		r.addImport(at, i)
	}
	if len(r.Imports) == before {
		r.addImport(at, base)
	}
}

func (r *unitReader) readNamedImports(at int, base Import, list, separator string) {
	for _, entry := range entries(list) {
		i := base
		entry, _, _ = strings.Cut(entry, "=")
		entry, isType := strings.CutPrefix(entry, "type ")
		i.Name, i.As = aliased(entry, separator)
		i.TypeOnly = i.TypeOnly || isType
		r.addImport(at, i)
	}
}

// readRequire reads require() and import() with a literal, and the names that they are assigned to.
func (r *unitReader) readRequire(c call) {
	argument := strings.TrimSpace(strings.TrimPrefix(r.code(c.arguments), "("))
	end := literalEnd(argument)
	if end == 0 || strings.Contains(argument[:end], "${") || strings.HasPrefix(strings.TrimSpace(argument[end:]), "+") {
		r.addDynamic(c.start, c.arguments)
		return
	}
	const longestPattern = 600
	i := Import{Module: unquote(argument[:end])}
	before := r.code(span{max(c.start-longestPattern, 0), c.start}) + " "
	member := memberAfter().FindStringSubmatch(r.text[c.end:])
	switch bound := requireBinding().FindStringSubmatch(before); {
	case strings.HasSuffix(before, "module.exports = ") && member == nil:
		i.Name, i.Reexport = "*", true
	case bound == nil:
	case strings.HasPrefix(bound[1], "{") && member == nil && len(entries(bound[1])) > 0:
		r.readNamedImports(c.start, i, bound[1], ":")
		return
	case member != nil:
		i.Name, i.As = member[1], bound[1]+bound[2]
	default:
		i.As = bound[1] + bound[2]
	}
	r.addImport(c.start, i)
}

var (
	exportList    = lazy.Regexp(`^export (?:type )?(\{[^}]*\})|^module\.exports ?= ?(\{[^{}()]*\})`)
	exportDefault = lazy.Regexp(`^(?:export default|export ?=|module\.exports ?=) ?(?:async )?(?:abstract )?(?:function ?\*? ?|class )?([\w$]+)`)
	exportAlias   = lazy.Regexp(`^(?:module\.)?exports\.([\w$]+) ?= ?([\w$]+) ?;?$`)
	// assigned matches a function or value that is defined by an assignment, or is exported without a name.
	assigned = lazy.Regexp(`^(?:(?:module\.)?exports\.([\w$]+)|([\w$]+)(?:\.prototype)?\.([\w$]+))\s*=\s*`)
	nameless = lazy.Regexp(`^(?:export\s+default|module\.exports\s*=)\s*(?:async\s*)?(?:function\s*\*?\s*\(|\(|class\s*(?:\{|extends\b))`)
)

func (r *unitReader) readExport(statement span) {
	const longestHead = 4000
	text := r.code(span{statement.start, min(statement.end, statement.start+longestHead)})
	if list := exportList().FindStringSubmatch(text); list != nil {
		for _, entry := range entries(list[1]) {
			local, exported := aliased(strings.TrimPrefix(entry, "type "), " as ")
			r.Exports[exported] = local
		}
		for _, entry := range entries(list[2]) {
			exported, local := aliased(entry, ":")
			r.Exports[exported] = local
		}
	} else if alias := exportAlias().FindStringSubmatch(text); alias != nil {
		r.Exports[alias[1]] = alias[2]
	} else if name := exportDefault().FindStringSubmatch(text); name != nil && !nameless().MatchString(text) {
		r.Exports["default"] = name[1]
	}
}

// defineAssigned adds the definitions of CommonJS and of prototypes, and a default export that has no name.
func (r *unitReader) defineAssigned() {
	for _, statement := range r.exports {
		text := statement.in(r.text)
		d := definition{span: statement, kind: Variable, nameAt: span{statement.start, statement.start}}
		switch match := assigned().FindStringSubmatch(text); {
		case nameless().MatchString(text):
			d.name, d.kind, d.isAssigned = "default", Function, true
		case match == nil || match[2] == "module" || exportAlias().MatchString(text):
			continue
		case match[1] != "":
			d.name = match[1]
		default:
			d.name = match[2] + "::" + match[3]
		}
		r.definitions = append(r.definitions, d)
	}
}
