package source

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// The decorators that make a function a test.
var (
	junitTest  = lazy.Regexp(`^@(\w+\.)*(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory|Property)\b`)
	dotnetTest = lazy.Regexp(`[\[,]\s*(\w+\.)*(\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|\w*TestMethod)(Attribute)?\s*[\](,]`)
	rustTest   = lazy.Regexp(`^#\[\s*(\w+::)*(\w*test|test_case|quickcheck)\s*[\](]`)
)

// findAnnotatedTests serves Java, C# and Rust.
func findAnnotatedTests(decorator func() *regexp.Regexp) func(*outline) {
	return func(o *outline) {
		for i := range o.scopes {
			s := &o.scopes[i]
			if s.kind == helper && !o.inFunction(s) && (slices.ContainsFunc(o.decoratorsOf(s), decorator().MatchString) || isJUnit3Test(o, s)) {
				s.kind = test
			}
		}
	}
}

func isJUnit3Test(o *outline, s *scope) bool {
	if s.parent < 0 || !strings.HasPrefix(s.name, "test") {
		return false
	}
	class := &o.scopes[s.parent]
	return strings.Contains(o.text[class.at:class.body], "extends TestCase")
}
