package source

import (
	"strconv"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/words"
)

// code returns the text of a statement on one line, without its comments.
func (r *unitReader) code(statement span) string {
	text := []byte(statement.in(r.text))
	for i := range text {
		if text[i] == '\n' || r.commentAt(statement.start+i) >= 0 || (text[i] == '\\' && !r.inert[statement.start+i]) {
			text[i] = ' '
		}
	}
	return strings.Join(strings.Fields(string(text)), " ")
}

// addImport notes an import at an offset, and binds its name in the function around it.
func (r *unitReader) addImport(at int, i Import) {
	function := r.functionAt[at]
	i.Place, i.Nested, i.Within = r.placeAt(at), function > 0, r.ownerAt(at)
	if i.As != "" && !i.Reexport {
		b := r.bind(i.As, function)
		b.imports = append(b.imports, len(r.Imports))
	}
	r.Imports = append(r.Imports, i)
}

// aliased splits "a as b", and gives a plain name as its own alias.
func aliased(entry, separator string) (name, alias string) {
	name, alias, found := strings.Cut(entry, separator)
	if !found {
		alias = name
	}
	return strings.TrimSpace(name), strings.TrimSpace(alias)
}

func entries(list string) []string {
	var all []string
	for entry := range strings.SplitSeq(strings.Trim(list, "(){} ;"), ",") {
		if entry = strings.TrimSpace(entry); entry != "" {
			all = append(all, entry)
		}
	}
	return all
}

func readGoImports(r *unitReader) {
	for _, path := range r.imports {
		if module, err := strconv.Unquote(path.in(r.text)); err == nil {
			r.addImport(path.start, Import{Module: module})
		}
	}
}

var pythonFrom = lazy.Regexp(`^from\s*(.*?)\s*\bimport\b(.*)`)

func readPythonImports(r *unitReader) {
	for _, statement := range r.imports {
		text := r.code(statement)
		if from := pythonFrom().FindStringSubmatch(text); from != nil {
			for _, entry := range entries(from[2]) {
				name, alias := aliased(entry, " as ")
				r.addImport(statement.start, Import{Module: strings.ReplaceAll(from[1], " ", ""), Name: name, As: strings.Trim(alias, "*")})
			}
			continue
		}
		// "import a.b" binds a name of two parts.
		for _, entry := range entries(strings.TrimPrefix(text, "import")) {
			module, alias := aliased(entry, " as ")
			r.addImport(statement.start, Import{Module: module, As: alias})
		}
	}
	for _, c := range r.calls {
		if name := lastName(c.callee.in(r.text)); name == "import_module" || name == "__import__" {
			if literal := pythonModuleLiteral().FindStringSubmatch(r.code(c.arguments)); literal != nil {
				r.addImport(c.start, Import{Module: literal[1]})
			} else {
				r.addDynamic(c.start, c.arguments)
			}
		}
	}
}

var pythonModuleLiteral = lazy.Regexp(`^\(\s*["'](\w[\w.]*)["'],?\s*\)$`)

func (r *unitReader) addDynamic(start int, expression span) {
	const longest = 120
	r.Dynamic = append(r.Dynamic, Import{Module: words.Shorten(r.code(expression), longest), Place: r.placeAt(start)})
}

func readJavaImports(r *unitReader) {
	for _, statement := range r.imports {
		module := strings.TrimPrefix(strings.TrimPrefix(r.code(statement), "import "), "static ")
		module, all := strings.CutSuffix(strings.ReplaceAll(strings.TrimSuffix(module, ";"), " ", ""), ".*")
		r.addImport(statement.start, Import{Module: module, Name: starIf(all)})
	}
}

func starIf(all bool) string {
	if all {
		return "*"
	}
	return ""
}

var usingDirective = lazy.Regexp(`^(global )?using (static |\w+ ?= ?)?(?:global::)?([\w.]+)`)

// readCSharpImports gives "using N" as all the names of N, and a global one as a re-export.
func readCSharpImports(r *unitReader) {
	for _, statement := range r.imports {
		if using := usingDirective().FindStringSubmatch(r.code(statement)); using != nil {
			r.addImport(statement.start, Import{Module: using[3], Name: starIf(using[2] == ""), Reexport: using[1] != ""})
		}
	}
}

var rustStatement = lazy.Regexp(`^(?:pub ?(?:\([^)]*\))? ?)?(use|mod) (.*);`)

// readRustImports gives "mod a;" as the module "a" itself, and each path of a "use" as all the names there.
func readRustImports(r *unitReader) {
	for _, statement := range r.imports {
		switch match := rustStatement().FindStringSubmatch(r.code(statement)); {
		case match == nil:
		case match[1] == "mod":
			r.addImport(statement.start, Import{Module: strings.TrimPrefix(match[2], "r#")})
		default:
			for _, path := range usePaths(match[2]) {
				r.addImport(statement.start, Import{Module: path, Name: "*"})
			}
		}
	}
}

var useToken = lazy.Regexp(`\bas \w+|\w+|[{},]`)

// usePaths spells out a tree such as "a::{b, c::d}".
func usePaths(tree string) (paths []string) {
	var path []string
	depths := []int{0}
	finish := func() {
		if depth := depths[len(depths)-1]; len(path) > depth {
			paths, path = append(paths, strings.Join(path, "::")), path[:depth]
		}
	}
	for _, token := range useToken().FindAllString(strings.ReplaceAll(tree, "r#", ""), -1) {
		switch {
		case token == "{":
			depths = append(depths, len(path))
		case token == "," || (token == "}" && len(depths) == 1):
			finish()
		case token == "}":
			finish()
			depths = depths[:len(depths)-1]
			path = path[:depths[len(depths)-1]]
		case !strings.HasPrefix(token, "as "):
			path = append(path, token)
		}
	}
	finish()
	return paths
}

var includedPath = lazy.Regexp(`"([^"]+)"|<[^>]+>`)

// readIncludes keeps the angle brackets of a system header.
func readIncludes(r *unitReader) {
	for _, statement := range r.imports {
		if path := includedPath().FindString(r.code(statement)); path != "" {
			r.addImport(statement.start, Import{Module: strings.Trim(path, `"`)})
		} else {
			r.addDynamic(statement.start, statement)
		}
	}
}
