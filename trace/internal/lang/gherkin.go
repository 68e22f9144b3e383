package lang

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/lang/feature"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

func gherkin() *Language {
	return &Language{
		Name:       "Gherkin",
		Extensions: []string{".feature"},
		Family:     Family{ID: "gherkin", Linker: NoImports, NamesImports: true},
		Parser:     taggedParser(feature.Read),
		Text:       TextRules{BacktickStrings: true},
		Tests: TestRules{
			Files:          []string{"**/*.feature"},
			Opening:        `Scenario( Outline| Template)?:`,
			OpeningIsProse: true,
			Tagged:         true,
			Signs:          []string{":"},
			SuitesAreCalls: true,
			// Its only helpers are scenarios with a slip in their keyword.
			Uses: func(*syntax.Outline, *syntax.Scope) bool { return false },
		},
		Reports: ReportRules{
			Dialect: ByKeys, Naming: parsedNaming, KeysOfTest: gherkinTestKeys, KeysOfCase: gherkinCaseKeys,
		},
		Runners:     []Runner{},
		ReadImports: readNoImports,
	}
}

// gherkinTestKeys knows that Cucumber's class is the name of the feature.
// behave puts the file's path before that, from the folder of features on and with dots.
func gherkinTestKeys(file, _ string, naming trace.Naming) (keys []string) {
	classes := map[string][]string{feature.Cucumber: {naming.Namespace}}
	for tail := range cut.Tails(strings.TrimSuffix(file, path.Ext(file))) {
		class := strings.ReplaceAll(tail, "/", ".") + "." + naming.Namespace
		classes[feature.Behave] = append(classes[feature.Behave], class)
	}
	keys = slices.Concat(classes[feature.Cucumber], classes[feature.Behave])
	for _, alias := range naming.Aliases {
		runner, name, _ := strings.Cut(alias, " ")
		for _, class := range classes[runner] {
			keys = append(keys, caseKey(class, name))
		}
	}
	return keys
}

func gherkinCaseKeys(class, name string) (keys, classes []string) {
	if class == "" {
		return nil, nil
	}
	return []string{caseKey(class, name)}, []string{class}
}
