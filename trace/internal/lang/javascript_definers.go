package lang

import (
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// This file knows what Jest, Vitest, Mocha and Playwright define tests and suites with.

const scriptModifiers = `(?:\s*\.(?:only|skip|todo|concurrent|sequential|serial|parallel|` +
	`failing|fails|fail|fixme|shuffle))*`

var (
	suiteName = lazy.Regexp(`^([xf]?describe|x?context|suite)$`)
	testName  = lazy.Regexp(`^([xf]?it|x?test|x?specify)$`)
	// definerEnding matches what may follow such a name. It captures the member that makes a suite of a test.
	definerEnding = lazy.Regexp(`(?s)^(\s*\.(?:describe|suite))?` + scriptModifiers +
		"(?:\\s*\\.(?:each|for|skipIf|runIf|prop|extend)\\s*[(`<].*)?$")
	// annotation matches the arguments of Playwright's test.skip(condition, "reason"), which defines nothing.
	annotation = lazy.Regexp("(?s)^\\(\\s*[^\"'`\\s].*,\\s*(\"[^\"]*\"|'[^']*'|`[^`]*`)\\s*,?\\s*\\)$")

	// renamedDefiner matches "test as base" in an import, and "test: base" where it is required.
	renamedDefiner = lazy.Regexp(`[{,]\s*(test|it|describe)(?:\s+as\s+|\s*:\s*)([\w$]+)` +
		`[^{}]*\}\s*(?:from\b|=\s*require\b)`)
	// assignedDefiner captures a variable, the name that its value starts with, and how that value goes on.
	// The value may also be the first choice of a condition, as in "isLinux ? it : it.skip".
	assignedDefiner = lazy.Regexp(`\b(?:const|let|var)\s+([\w$]+)\s*(?::[^=;\n]+)?=\s*(?:[^?;\n]+\?\s+)?([\w$]+)` +
		scriptModifiers + `(\s*\.(?:extend|skipIf|runIf)\b|[ \t]*[(;:\n])`)
	// importedNames matches what is imported from the project's own files, where an extended test is often kept.
	importedNames = lazy.Regexp(`\bimport\s*\{([^{}]*)\}\s*from\s*["'](?:[.~#]|@/)`)
	takesFunction = lazy.Regexp("(?s)^\\(\\s*[\"'`].*(=>|\\bfunction\\b)")
)

// definers holds the names that one file gives to the functions that define tests and suites.
type definers struct {
	aliases map[string]syntax.ScopeKind
	// imported holds the names that end in "Test" and come from another file.
	imported map[string]bool
}

func findDefiners(o *syntax.Outline) definers {
	d := definers{map[string]syntax.ScopeKind{}, map[string]bool{}}
	for _, match := range renamedDefiner().FindAllStringSubmatch(o.Text, -1) {
		d.aliases[match[2]] = d.kindOfName(match[1])
	}
	for _, match := range importedNames().FindAllStringSubmatch(o.Text, -1) {
		for _, entry := range entries(match[1]) {
			_, name := aliased(entry, " as ")
			d.imported[name] = strings.HasSuffix(name, "Test")
		}
	}
	for _, match := range assignedDefiner().FindAllStringSubmatchIndex(o.Text, -1) {
		variable, source, next := o.Text[match[2]:match[3]], o.Text[match[4]:match[5]], o.Text[match[6]:match[7]]
		isCall := strings.HasSuffix(next, "(")
		switch {
		case o.IsText(match[0]):
		case source == "mergeTests" && isCall, d.imported[source] && strings.HasSuffix(next, "extend"):
			d.aliases[variable] = syntax.Test
		case !isCall && d.kindOfName(source) != syntax.Helper:
			d.aliases[variable] = d.kindOfName(source)
		}
	}
	return d
}

func (d definers) kindOfName(name string) syntax.ScopeKind {
	switch {
	case suiteName().MatchString(name):
		return syntax.Suite
	case testName().MatchString(name):
		return syntax.Test
	}
	return d.aliases[name]
}

// kindOf returns what a call defines, or Helper if that is neither a test nor a suite.
func (d definers) kindOf(callee, arguments string) syntax.ScopeKind {
	end := strings.IndexAny(callee, ". \t\n")
	if end < 0 {
		end = len(callee)
	}
	kind := d.kindOfName(callee[:end])
	if d.imported[callee[:end]] && takesFunction().MatchString(arguments) {
		kind = syntax.Test
	}
	if kind == syntax.Helper {
		return kind
	}
	ending := definerEnding().FindStringSubmatch(callee[end:])
	switch {
	case ending == nil, ending[0] != "" && annotation().MatchString(arguments):
		return syntax.Helper
	case ending[1] != "":
		return syntax.Suite
	}
	return kind
}
