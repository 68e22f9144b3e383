package code

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/symbols"
)

// sample is a file of tests with an import, and with holes for a declaration, a member and a statement.
type sample struct {
	path, text, test string
}

func samples() map[string]sample {
	return map[string]sample{
		"C#": {"aTest.cs", "using Dose;\nTOP\nclass A {\n  MEMBER\n  void F() {\n    BODY\n  }\n" +
			"  [Fact]\n  public void After() { }\n}\n", "A::After"},
		"Java": {"aTest.java", "import Dose;\nTOP\nclass A {\n  MEMBER\n  void f() {\n    BODY\n  }\n" +
			"  @Test\n  void after() { }\n}\n", "A::after"},
		"Kotlin": {"aTest.kt", "import Dose\nTOP\nclass A {\n  MEMBER\n  fun f() {\n    BODY\n  }\n" +
			"  @Test\n  fun after() { }\n}\n", "A::after"},
		"Swift": {"aTest.swift", "import Dose\nTOP\nstruct A {\n  MEMBER\n  func f() {\n    BODY\n  }\n" +
			"  @Test\n  func after() { }\n}\n", "A::after"},
		"Rust": {"a.rs", "use Dose;\nTOP\nmod a {\n  MEMBER\n  fn f() {\n    BODY\n  }\n" +
			"  #[test]\n  fn after() { }\n}\n", "a::after"},
		"TypeScript": {"a.test.ts", "import d from 'Dose'\nTOP\ndescribe('A', () => {\n  beforeAll(async () => {\n" +
			"    BODY\n  })\n  it('after', () => { })\n})\n", "A::after"},
		"Python": {"test_a.py", "import Dose\nTOP\nclass TestA:\n  def f(self):\n    g()\n    BODY\n" +
			"  def test_after(self): pass\n", "TestA::test_after"},
		"Go": {"a_test.go", "package a\nimport \"Dose\"\nTOP\nfunc f() {\n  BODY\n}\n" +
			"func TestAfter(t *testing.T) { }\n", "TestAfter"},
	}
}

func (s sample) with(hole, code string) string {
	return strings.NewReplacer(hole, code, "TOP", "", "MEMBER", "", "BODY", "").Replace(s.text)
}

func (s sample) read(t *testing.T, text string) *symbols.Unit {
	t.Helper()
	unit, err := symbols.Read(s.path, text, nil)
	if err != nil {
		t.Fatal(err)
	}
	return unit
}

// keepsItsTest reports whether the scan finds the test, and whether it calls the file damaged.
func (s sample) keepsItsTest(t *testing.T, e *Extractor, text string) (isFound, isDamaged bool) {
	t.Helper()
	language := *lang.Of(s.path)
	language.Shortcut = nil
	file, err := e.extract(&language, "tests/"+s.path, text)
	if err != nil {
		t.Fatal(err)
	}
	isTest := func(d extract.Declaration) bool { return d.Item.ID == "tests/"+s.path+"::"+s.test }
	return slices.ContainsFunc(file.Declarations, isTest), file.Damaged
}

func imports(unit *symbols.Unit, module string) bool {
	return slices.ContainsFunc(unit.Imports, func(i symbols.Import) bool { return strings.Contains(i.Module, module) })
}

// Verifies: REQ-CODE
func TestNewerSyntaxHidesNothing(t *testing.T) {
	t.Parallel()
	e := newTestExtractor(t)
	for _, c := range []struct{ language, hole, code string }{
		{"C#", "MEMBER", "int[] a = [];"},
		{"C#", "MEMBER", "void G(params ReadOnlySpan<int> all) { }"},
		{"C#", "MEMBER", "int G() =>\n#if NET\n    1;\n#else\n    H();\n#endif"},
		{"C#", "BODY", "x?.Y = 1;"},
		{"C#", "TOP", "class B : C;"},
		{"C#", "TOP", "class B<T> where T : allows ref struct { }"},
		{"Java", "BODY", "switch (x) { case A _, B _ -> g(); }"},
		{"Kotlin", "TOP", "fun interface B {\n  fun g()\n}"},
		{"Kotlin", "TOP", "class B { fun g() { } }"},
		{"Kotlin", "MEMBER", "class B\n    @Inject\n    constructor(\n      private val c: C? = null,\n    ) {\n    }"},
		{"Kotlin", "MEMBER", "context(log: Log)\n  fun g() { }"},
		{"Kotlin", "BODY", `val s = $$"costs $1"`},
		{"Kotlin", "BODY", "when (x) {\n      is B if x.c -> g()\n    }"},
		{"Swift", "BODY", "promise.succeed(())"},
		{"Swift", "MEMBER", "var a: [3 of Int]"},
		{"Rust", "BODY", "g(async |x| x.await);"},
		{"Rust", "MEMBER", "fn g() -> impl Sized + use<> { }"},
		{"Rust", "TOP", "unsafe extern \"C\" {\n  pub safe fn g();\n}"},
		{"TypeScript", "TOP", "export type * from './b'"},
		{"TypeScript", "TOP", "import defer * as b from './b'"},
		{"TypeScript", "TOP", "interface B<in out T> { t: T }"},
		{"TypeScript", "BODY", "const real = await original<typeof import('./b')>()"},
		{"Python", "TOP", "def g[T = int](t: T): pass"},
		{"Python", "TOP", "lazy import json"},
		{"Python", "BODY", "h(t'{x}')"},
		{"Go", "TOP", "func (b B) G[T any](t T) { }"},
		// No language has these yet.
		{"C#", "BODY", "unless (x) { g(); } otherwise => h() |> i;"},
		{"Java", "MEMBER", "value sealed! int g() { return x ?: 1; }"},
		{"Go", "BODY", "x := g()?"},
	} {
		s := samples()[c.language]
		unit := s.read(t, s.with(c.hole, c.code))
		isFound, isDamaged := s.keepsItsTest(t, e, s.with(c.hole, c.code))
		if unit.Damaged || isDamaged || !isFound || !imports(unit, "Dose") {
			t.Errorf("%s: after %q, damaged: %v, %v; test found: %v",
				c.language, c.code, unit.Damaged, isDamaged, isFound)
		}
		if strings.Contains(c.code, "./b") && !imports(unit, "./b") {
			t.Errorf("%s: the import in %q is lost", c.language, c.code)
		}
	}
}

func TestAWordThatIsSkippedIsStillAUse(t *testing.T) {
	t.Parallel()
	for language, name := range map[string]string{"C#": "Pump", "Java": "Pump", "TypeScript": "d", "Python": "Dose"} {
		s := samples()[language]
		unit := s.read(t, s.with("BODY", fmt.Sprintf("g(1 %s 2);", name)))
		names := func(use symbols.Use) bool { return use.Names[0] == name }
		if unit.Damaged || !slices.ContainsFunc(slices.Concat(unit.Uses, unit.Words), names) {
			t.Errorf("%s: damaged is %v, with the uses %v and %v", language, unit.Damaged, unit.Uses, unit.Words)
		}
	}
}

func TestWhatNoVersionAllowsStaysDamaged(t *testing.T) {
	t.Parallel()
	for language, s := range samples() {
		for _, code := range []string{"g(", "g(])", `g("a)`, "\n<<<<<<< HEAD\ng()\n=======\nh()\n>>>>>>> topic"} {
			if !s.read(t, s.with("BODY", code)).Damaged {
				t.Errorf("%s: %q passes for newer syntax", language, code)
			}
		}
	}
}

// Verifies: REQ-NOTHING-VANISHES
func TestMendingNeverLosesAnImportOrATestUnsaid(t *testing.T) {
	t.Parallel()
	e := newTestExtractor(t)
	for language, s := range samples() {
		text := s.with("BODY", "g();")
		mended := 0
		for _, space := range regexp.MustCompile(`\s+`).FindAllStringIndex(text, -1) {
			if text[space[0]-1] == ':' {
				continue // In Python, code after the colon is the whole body.
			}
			for _, unknown := range []string{" ?! ", " % 7 7 "} {
				edited := text[:space[0]] + unknown + text[space[0]:]
				if unit := s.read(t, edited); !unit.Damaged && !imports(unit, "Dose") {
					t.Errorf("%s: the import is lost in %q", language, edited)
				}
				isFound, isDamaged := s.keepsItsTest(t, e, edited)
				if !isFound && !isDamaged {
					t.Errorf("%s: the test is lost in %q", language, edited)
				}
				if !isDamaged {
					mended++
				}
			}
		}
		if mended < 5 {
			t.Errorf("%s: only %d texts were mended", language, mended)
		}
	}
}

func TestAnImportOfAnUnknownFormIsDamage(t *testing.T) {
	t.Parallel()
	s := samples()["Java"]
	if !s.read(t, s.with("TOP", "import module com.example.pump;")).Damaged {
		t.Error("the types that it brings in are not known, and nothing says so")
	}
}

// FuzzMending holds that any code in a function is read without a fault, and loses no import unsaid.
func FuzzMending(f *testing.F) {
	f.Add("x?.Y = [];\n#if A\n{ 'a' \"b\" }")
	f.Add("class B\n @C d(e) { f(()) }; <T>(g): `h`")
	f.Fuzz(func(t *testing.T, code string) {
		for language, s := range samples() {
			unit, err := symbols.Read(s.path, s.with("BODY", code), nil)
			if _, isPastLimit := errors.AsType[*limit.Error](err); isPastLimit {
				continue
			}
			if err != nil || (!unit.Damaged && !imports(unit, "Dose")) {
				t.Errorf("%s: the import is lost: %v", language, err)
			}
		}
	})
}
