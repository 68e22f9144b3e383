package lang

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tracemark/tracemark/trace/internal/lang/pysketch"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// ordinaryPython holds each construct that a sketch takes.
func ordinaryPython() []string {
	return []string{
		"'''Module.'''\nimport a.b as c, d\nfrom . import (e as f,\n    g,)\nfrom h import *\npytestmark = [a.mark('R-1'), b]\n",
		"@a.b(c, d='e')  # why\n@f\nasync def test_g(self, h: int = 1, *i, j: k[l] | None, **m) -> n:\n    'Doc' 'string'\n    await o(p)  # trails\n    # inside\n# outside\n",
		"class TestA(B, c=D):  # header\n    # first\n    x: int = 1\n    def test_b(self, /, *, y): pass\n    def c():\n        return a, b\n      # between\n",
		"if (n := f(a)) > 1 and not b:\n    pass\nelif a not in b is not None:\n    raise E() from e\n# odd\nelse:\n    del a[0], b.c\n",
		"def f():\n    try:\n        yield a\n    except (A, B) as e:\n        assert e, 'm'\n    else:\n        x = yield\n    finally:\n        global z\n",
		"for a, (b, c) in d(*e, **f):\n    break\nwhile -a ** 2 // 0x1F:\n    a += 1.5e3\nwith a() as b, c:\n    b.c = d[1:2, ::3] = [*e, f]\n",
		"x = {a: b(c) for a in d if e}, {**a, 'b': 1}, {a}, sum(a for a in b), lambda a, b=1: a if b else ..., ()\n",
		"print(f'{a(b)!r:>10} {{ {c=}', rb'\\d', \"\\\"\", '''a\n# b''')\ny = [\n    1,  # one\n    # two\n]\n",
		"with (\n    a(b) as c,  # one\n    d(),\n):\n    pass\nwith (a, b) as c, (d):\n    e(*[f(g)] * 2, **h(i) or {}); j = .5j;\n",
		"class A[T: int, *U]:\n    type: B[c, D(e=1),] = -1\n    def f[T](g: H[-1]): (yield)\ntype I[T] = J[T]\ntype(a).b = C(d)\n",
		"match a(b), c:\n    # first\n    case D(e, f=[1, *g]) | {'h': -2, **i} if j(e):\n        match.k(case)\n    case (l.m, None) as n: pass\n",
		"def größe(名):\n\t(a,) = b, = c(d) + \\\n  e\n\t# inside\nfrom ...f import g\nexec(a)\nx = f'''\\\n{a}''', r'\\{\\N'\n",
	}
}

// agreesWithTheParser fails unless a text is declined, or is surveyed as the full parse does it.
func agreesWithTheParser(t interface{ Fatalf(string, ...any) }, python syntax.Parser, text string) (taken bool) {
	quick, taken := pysketch.Survey(text)
	if !taken {
		return false
	}
	full, err := python.Survey(text, false)
	if err != nil {
		t.Fatalf("%q is taken, but the parser says: %v", text, err)
	}
	want := partsOf(full)
	for name, got := range partsOf(quick) {
		if got != want[name] {
			t.Fatalf("%q has the %s\n%s, want\n%s", text, name, got, want[name])
		}
	}
	if short, _ := pysketch.Read(text); !reflect.DeepEqual(short.Outline, quick.Outline) || !slices.Equal(short.ImportStatements, quick.ImportStatements) {
		t.Fatalf("%q has another outline without the survey", text)
	}
	return true
}

// partsOf prints each field. It sorts the lists whose order means nothing, and keeps only the ends of blocks,
// which are all that is used.
func partsOf(s *syntax.Survey) map[string]string {
	for i := range s.Indented {
		s.Indented[i].Start = 0
	}
	for _, list := range [][]syntax.Span{s.Closures, s.Locals, s.Labels, s.Literals, s.Indented} {
		slices.SortFunc(list, syntax.ByStart)
	}
	slices.SortStableFunc(s.Definitions, func(a, b syntax.Definition) int { return syntax.ByStart(a.Span, b.Span) })
	slices.SortStableFunc(s.Typings, func(a, b syntax.Typing) int { return a.Name.Start - b.Name.Start })
	parts := map[string]string{}
	for _, whole := range []reflect.Value{reflect.ValueOf(*s), reflect.ValueOf(*s.Outline)} {
		for field, value := range whole.Fields() {
			if !field.Anonymous {
				parts[field.Name] = fmt.Sprint(value)
			}
		}
	}
	return parts
}

var pythonToken = regexp.MustCompile(`\w+|\n *|'''|[-*/:=<>.]+|.`)

// Verifies: REQ-CODE
func TestASketchOfPythonAgreesWithTheParser(t *testing.T) {
	python := python().Parser
	for _, text := range ordinaryPython() {
		if !agreesWithTheParser(t, python, text) {
			t.Errorf("%q is declined", text)
		}
	}
	for _, parameter := range []string{"a: b[:c]", "* /", "* **a"} {
		agreesWithTheParser(t, python, "def f("+parameter+"): pass\n")
	}
	for _, text := range []string{"a,\nb = c\n", "a: B[(c, d)] = e\n"} {
		agreesWithTheParser(t, python, text)
	}
	vocabulary := pythonToken.FindAllString(strings.Join(ordinaryPython(), "")+"\t\\;é match case type exec", -1)
	rapid.Check(t, func(t *rapid.T) {
		tokens := pythonToken.FindAllString(strings.Join(rapid.SliceOfN(rapid.SampledFrom(ordinaryPython()), 1, 2).Draw(t, "parts"), ""), -1)
		for range 40 {
			at, put := rapid.IntRange(0, len(tokens)-2).Draw(t, "at"), rapid.SliceOfN(rapid.SampledFrom(vocabulary), 0, 2).Draw(t, "put")
			changed := slices.Concat(tokens[:at], put, tokens[at+rapid.IntRange(0, 2).Draw(t, "cut"):])
			if agreesWithTheParser(t, python, strings.Join(changed, "")) && len(changed) > 2 {
				tokens = changed
			}
		}
	})
}

func FuzzPythonSketch(f *testing.F) {
	for _, seed := range ordinaryPython() {
		f.Add(seed)
	}
	python := python().Parser
	f.Fuzz(func(t *testing.T, text string) {
		if !strings.Contains(text, "\r") {
			agreesWithTheParser(t, python, strings.ToValidUTF8(text, "\uFFFD"))
		}
	})
}
