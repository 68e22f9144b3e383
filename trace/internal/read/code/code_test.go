package code

import (
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/lang/pytest"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/internal/symbols"
)

func newTestExtractor(tb testing.TB) *Extractor {
	tb.Helper()
	c, err := config.Parse("test", `version: 1
types: {r: {id: 'REQ-\d+|req~\w+~\d+'}, k: {style: kiro, files: k}}
code: {components: [src], tests: [tests], link_mentions: true}
links: {Implements: {from: [component, test], to: [r], spellings: ["@llr", "Codes_", "Tests"]}}`)
	if err != nil {
		tb.Fatal(err)
	}
	return NewExtractor(c, marker.NewVocabulary(c), pytest.Open(nil, nil))
}

func TestThePythonShortcutAgreesWithTheParser(t *testing.T) {
	e := newTestExtractor(t)
	python := lang.Of("a.py")
	full := *python
	full.Shortcut = nil
	statements := rapid.SliceOfN(rapid.SampledFrom([]string{
		"# Implements: REQ-1,", "#   REQ-2", "# Implments: REQ-3", "# - REQ-4", "# Implements:", "", "# prose", "x = 1", "x = 1  # Implements: REQ-5",
		"x = '# Implements: REQ-6'", "x = '#'", "def f():\n    # @llr REQ-7\n    pass", "x = [\n  # REQ-8\n]", "@implements('REQ-9')\ndef g(): pass",
		"'Implements: REQ-10'", "x = '''\n# Implements: REQ-11\n'''", "x = 'a\\\n# Implements: REQ-12'",
	}), 1, 5)
	shortcuts := 0
	for seed := range 1500 {
		text := strings.Join(statements.Example(seed), "\n")
		// An outline of comments alone has no scopes, even where the text defines a function.
		if o, taken := python.Shortcut(text+"\ndef h(): pass", false, e.vocabulary.MayCite); taken && len(o.Scopes) == 0 {
			shortcuts++
		}
		got, _ := e.Extract("src/a.py", text)
		if want, _ := e.extract(&full, "src/a.py", text); !reflect.DeepEqual(got, want) {
			t.Fatalf("%q gives\n%+v, want\n%+v", text, got, want)
		}
	}
	if shortcuts < 100 {
		t.Errorf("the shortcut was taken only %d times", shortcuts)
	}
}

// FuzzSource holds that any text is read without a fault, and that what is found lies within it.
func FuzzSource(f *testing.F) {
	for _, seed := range []string{
		"# Implements: REQ-1..3 (a)\nfrom .a import b as c\n@app.get('/a')\nclass T(B):\n  '''[impl->req~a~1]'''\n  def test_req_1(self, x: B): self.y = c.d().e()",
		"import a, {b as c} from './a'; const {d} = require('e');\n/*Codes_REQ-1: [a]*/ describe('a', () => it(`REQ-2`, {tag: '@a'}, () => new B().c()));\nmodule.exports = {a}",
		"package a\nimport \"b\"\n// @llr REQ-1\nfunc (s *S) TestA(t *T) { t.Run(\"REQ-1\", f) }\nvar a, b = 1, 2",
		"#include <a>\n#if 0\n#endif\n#define A // Tests 2.1\nTEST(A, B) { R\"(})\"; }\nvoid test_a(void) {}",
		"package a; import b.*; using static A; use a::{b, c::{d as e}}; mod a; #[test] fn a() {} class A { @Test @Tag(\"REQ-1\") void b() {} [Fact] void C() {} }",
	} {
		f.Add(seed)
	}
	e := newTestExtractor(f)
	f.Fuzz(func(t *testing.T, text string) {
		if strings.ContainsAny(text, "\r\x00") {
			t.Skip("decoding leaves neither")
		}
		lines := strings.Count(text, "\n") + 1
		for _, language := range lang.All() {
			path := "tests/a" + language.Extensions[0]
			file, err := e.Extract(path, text)
			if err == nil && language.IsParsed() {
				_, err = symbols.Read(path, text, e.code.Tests)
			}
			if err != nil {
				t.Fatal(err)
			}
			for _, d := range file.Declarations {
				if d.Item.Line < 1 || d.Item.Line > lines {
					t.Errorf("%s is on line %d of %d", d.Item.ID, d.Item.Line, lines)
				}
			}
		}
	})
}
