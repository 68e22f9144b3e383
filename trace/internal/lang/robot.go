package lang

import (
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/lang/robot"
	"github.com/tracemark/tracemark/trace/internal/lazy"
)

func robotFramework() *Language {
	return &Language{
		Name:       "Robot Framework",
		Extensions: []string{".robot"},
		Family:     Family{ID: "robot", Linker: NoImports, NamesImports: true},
		Parser:     taggedParser(robot.Read),
		Tests: TestRules{
			Files: []string{"**/*.robot"},
			// A test's name may be any text, so it is known by a setting or a step with an argument.
			Opening:        `\[(Tags|Documentation|Setup|Template)\]|\p{Lu}[\pL ]*\pL( {2,}|\t)\S`,
			OpeningIsProse: true,
			Tagged:         true,
			Signs:          []string{"*"},
			Uses:           robot.Uses,
		},
		Reports: ReportRules{
			Dialect: ByKeys, Naming: parsedNaming, KeysOfTest: robotTestKeys, KeysOfCase: robotCaseKeys,
		},
		Runners:     []Runner{{"robot.toml", robotTest}},
		ReadImports: readNoImports,
	}
}

// fromRoot marks the key of a suite's whole path, as against one of its endings.
const fromRoot = "/"

var escapedSign = lazy.Regexp(`\\(.)`)

// robotTestKeys knows that a class is the suites from the one that was run down to the file, with dots between.
func robotTestKeys(file, name string, naming trace.Naming) (keys []string) {
	suites := robot.Suites(file, naming.Namespace)
	classes := []string{fromRoot + strings.Join(suites, ".")}
	for i := 1; i < len(suites); i++ {
		classes = append(classes, strings.Join(suites[i:], "."))
	}
	for _, class := range classes {
		keys = append(keys, class, caseKey(class, escapedSign().ReplaceAllString(name, "$1")))
	}
	return keys
}

// robotCaseKeys reads a class as starting at the root, else at a folder below it, else at one above it.
func robotCaseKeys(class, name string) (keys, classes []string) {
	// The name of a suite that is made of a file starts with a capital, unless it has one elsewhere or no letter.
	if class == "" || (class == strings.ToLower(class) && class != strings.ToUpper(class)) {
		return nil, nil
	}
	// Several paths that are run together get a suite around them, "A & B".
	if top, below, found := strings.Cut(class, "."); found && strings.Contains(top, " & ") {
		class = below
	}
	class = robot.Normalise(class)
	classes = []string{fromRoot + class, class}
	for tail := range cut.Tails(strings.ReplaceAll(class, ".", "/")) {
		classes = append(classes, fromRoot+strings.ReplaceAll(tail, "/", "."))
	}
	for _, class := range classes {
		keys = append(keys, caseKey(class, name))
	}
	return keys, classes
}

var globSign = lazy.Regexp(`[*?[]`)

// robotTest selects a test by a glob, in which a sign stands for itself between brackets.
func robotTest(file string, names []string) []string {
	if len(names) == 0 {
		return []string{"robot", AsPath(file)}
	}
	return []string{"robot", "--test", globSign().ReplaceAllString(strings.Join(names, "::"), "[$0]"), AsPath(file)}
}
