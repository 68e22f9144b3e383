package lang

import (
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// This file reads what a JavaScript or TypeScript file imports and exports.

var (
	moduleStatement = lazy.Regexp(`^(import|export)\s*(type\b\s*)?(.*?)\s*` +
		`(?:\bfrom|=\s*require\s*\()?\s*["']([^"']*)["']`)
	moduleClause = lazy.Regexp(`\{[^}]*\}|\*\s*as\s+[\w$]+|\*|[\w$]+`)
	// requireBinding matches the text before require() or import().
	requireBinding = lazy.Regexp(`\b(?:const|let|var)\s+([\w$]+|\{[^{}]*\})\s*(?::[^=;]*)?=\s*\(?(?:await\s+)?$` +
		`|,\s*([\w$]+)\s*=\s*$`)
	memberAfter = lazy.Regexp(`^\)?\.([\w$]+)`)
)

func readScriptImports(s *syntax.Survey) {
	for _, statement := range s.ImportStatements {
		text := s.Code(statement)
		if match := moduleStatement().FindStringSubmatch(text); match != nil {
			base := syntax.Import{Module: match[4], Reexport: match[1] == "export", TypeOnly: match[2] != ""}
			readClause(s, statement.Start, base, match[3], strings.Contains(text, "require("))
		}
	}
	for _, c := range s.Calls {
		if callee := c.Callee.In(s.Text); callee == "require" || callee == "import" {
			readRequire(s, c)
		}
	}
	for _, i := range modulesNamedIn(s.Text) {
		if !s.Inert[i.At] {
			addImport(s, i.At, i)
		}
	}
	for _, statement := range s.ExportStatements {
		readExport(s, statement)
	}
	defineAssigned(s)
	promoteClosures(s)
}

func readClause(s *syntax.Survey, at int, base syntax.Import, clause string, isRequire bool) {
	before := len(s.Imported)
	for _, part := range moduleClause().FindAllString(clause, -1) {
		i := base
		switch {
		case part[0] == '{':
			readNamedImports(s, at, base, part, " as ")
			continue
		case part == "*":
			i.Name = "*"
		case part[0] == '*' || isRequire:
			i.As = syntax.LastName(part)
		default:
			i.Name = "default"
			i.As = part
		}
		addImport(s, at, i)
	}
	if len(s.Imported) == before {
		addImport(s, at, base)
	}
}

func readNamedImports(s *syntax.Survey, at int, base syntax.Import, list, separator string) {
	for _, entry := range entries(list) {
		i := base
		entry, _, _ = strings.Cut(entry, "=")
		entry, isType := strings.CutPrefix(entry, "type ")
		i.Name, i.As = aliased(entry, separator)
		i.TypeOnly = i.TypeOnly || isType
		addImport(s, at, i)
	}
}

var (
	// moduleArgument matches what follows the name of a function that finds a module as an import would.
	moduleArgument = lazy.Regexp(`^(?:<[^\n]*?>)?\(\s*["'\x60]([^"'\x60{]+)["'\x60]\s*[,)]`)
	// scriptURL matches the arguments with which a worker's file is named. They are relative even without a dot.
	scriptURL = lazy.Regexp(`^\(\s*["'\x60]([^"'\x60{:/][^"'\x60{:]*\.[cm]?[jt]sx?)["'\x60]\s*,\s*import\.meta\.url\b`)
)

// modulesNamedIn returns the modules that such calls name, in comments and strings too. No use of them shows.
func modulesNamedIn(text string) (imports []syntax.Import) {
	add := func(callee string, arguments *lazy.Pattern, folder string) {
		for before, following := range after(text, callee) {
			if match := arguments.FindStringSubmatch(following); match != nil {
				module := match[1]
				if !strings.HasPrefix(module, ".") {
					module = folder + module
				}
				imports = append(imports, syntax.Import{At: len(before), Module: module, Opaque: true})
			}
		}
	}
	for _, callee := range []string{
		"require.resolve", "import.meta.resolve", "jest.requireActual", "jest.requireMock", "vi.importActual", "vi.importMock",
	} {
		add(callee, moduleArgument(), "")
	}
	add("new URL", scriptURL(), "./")
	return imports
}

// readRequire reads require() and import() with a literal, and the names that they are assigned to.
func readRequire(s *syntax.Survey, c syntax.Call) {
	argument := strings.TrimSpace(strings.TrimPrefix(s.Code(c.Arguments), "("))
	end := syntax.LiteralEnd(argument)
	isJoined := strings.HasPrefix(strings.TrimSpace(argument[end:]), "+")
	if end == 0 || isJoined || strings.Contains(argument[:end], "${") {
		addComputed(s, c.Start, c.Arguments)
		return
	}
	const longestPattern = 600
	i := syntax.Import{Module: syntax.Unquote(argument[:end])}
	before := s.Code(syntax.Span{Start: max(c.Start-longestPattern, 0), End: c.Start}) + " "
	member := memberAfter().FindStringSubmatch(s.Text[c.End:])
	bound := requireBinding().FindStringSubmatch(before)
	switch {
	case strings.HasSuffix(before, "module.exports = ") && member == nil:
		i.Name = "*"
		i.Reexport = true
	case bound == nil:
		// A bare require() is there for what the module does as it loads.
		i.Opaque = member != nil || c.Callee.In(s.Text) == "import"
	case strings.HasPrefix(bound[1], "{") && member == nil && len(entries(bound[1])) > 0:
		readNamedImports(s, c.Start, i, bound[1], ":")
		return
	case member != nil:
		i.Name = member[1]
		i.As = bound[1] + bound[2]
	default:
		i.As = bound[1] + bound[2]
	}
	addImport(s, c.Start, i)
}

var (
	exportList    = lazy.Regexp(`^export (?:type )?(\{[^}]*\})|^module\.exports ?= ?(\{[^{}()]*\})`)
	exportDefault = lazy.Regexp(`^(?:export default|export ?=|module\.exports ?=) ?` +
		`(?:async )?(?:abstract )?(?:function ?\*? ?|class )?([\w$]+)`)
	exportAlias = lazy.Regexp(`^(?:module\.)?exports\.([\w$]+) ?= ?([\w$]+) ?;?$`)
	// assigned matches a function or value that is defined by an assignment, or is exported without a name.
	assigned = lazy.Regexp(`^(?:(?:module\.)?exports\.([\w$]+)|([\w$]+)(?:\.prototype)?\.([\w$]+))\s*=\s*`)
	nameless = lazy.Regexp(`^(?:export\s+default|module\.exports\s*=)\s*(?:async\s*)?` +
		`(?:function\s*\*?\s*\(|\(|class\s*(?:\{|extends\b))`)
)

func readExport(s *syntax.Survey, statement syntax.Span) {
	const longestHead = 4000
	text := s.Code(syntax.Span{Start: statement.Start, End: min(statement.End, statement.Start+longestHead)})
	if list := exportList().FindStringSubmatch(text); list != nil {
		for _, entry := range entries(list[1]) {
			local, exported := aliased(strings.TrimPrefix(entry, "type "), " as ")
			s.Exported[exported] = local
		}
		for _, entry := range entries(list[2]) {
			exported, local := aliased(entry, ":")
			s.Exported[exported] = local
		}
	} else if alias := exportAlias().FindStringSubmatch(text); alias != nil {
		s.Exported[alias[1]] = alias[2]
	} else if name := exportDefault().FindStringSubmatch(text); name != nil && !nameless().MatchString(text) {
		s.Exported["default"] = name[1]
	}
}

// defineAssigned adds the definitions of CommonJS and of prototypes, and a default export that has no name.
func defineAssigned(s *syntax.Survey) {
	for _, statement := range s.ExportStatements {
		text := statement.In(s.Text)
		d := syntax.Definition{Span: statement, Kind: syntax.Variable}
		d.NameAt = syntax.Span{Start: statement.Start, End: statement.Start}
		match := assigned().FindStringSubmatch(text)
		switch {
		case nameless().MatchString(text):
			d.Name = "default"
			d.Kind = syntax.Function
			d.IsAssigned = true
		case match == nil || match[2] == "module" || exportAlias().MatchString(text):
			continue
		case match[1] != "":
			d.Name = match[1]
		default:
			d.Name = match[2] + "::" + match[3]
		}
		s.Definitions = append(s.Definitions, d)
	}
}

// promoteClosures makes a function of each variable whose value is one.
func promoteClosures(s *syntax.Survey) {
	ends := map[int]bool{}
	for _, closure := range s.Closures {
		ends[closure.End] = true
	}
	for i := range s.Definitions {
		d := &s.Definitions[i]
		if d.Kind == syntax.Variable && ends[d.Start+len(strings.TrimSuffix(d.In(s.Text), ";"))] {
			d.Kind = syntax.Function
			d.IsAssigned = true
		}
	}
}
