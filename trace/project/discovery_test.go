package project_test

import "testing"

// Verifies: REQ-CODE
func TestEveryWayToDefineATestIsFound(t *testing.T) {
	t.Parallel()
	runCodeCases(t, map[string]codeCase{
		"tests/modifiers.ts": {`
test.fail("a", async () => {})
test.fail.only("b", async () => {})
test.suite("s", () => {
  test.skip(isMobile, "no test")
  test.fail(({ os }) => os === "x", "nor this")
  it.concurrent.skipIf(x)("c", () => {})
  test.extend({})("d", () => {})
})
test.step("no test", () => {})
`, "a | b | s::c | s::d", "", ""},
		"tests/aliases.ts": {`
import { test as base, mergeTests } from "@playwright/test"
import { uiTest, runTest } from "./fixtures"
export const dbTest = base.extend<{ db: DB }>({})
const both = mergeTests(dbTest, uiTest)
const onLinux = isLinux ? it : it.skip
const group = describe.skipIf(x)
const schema = z.extend({})
const made = test("a", () => {})
dbTest.describe("s", () => { dbTest.only("b", () => {}) })
both("c", () => {})
onLinux("d", () => {})
group("g", () => { uiTest("e", () => {}) })
schema("no test", () => {})
made("no test", () => {})
runTest("no test", 1)
`, "a | s::b | c | d | g::e", "", ""},
		"tests/A.cs": {`
record R { [Fact] void A() {} }
record struct S(int N) { [Xunit.Fact] void B() {} }
struct T { [method: Test] void C() {} }
class G { [TestCase<int>(1, Category = "REQ-1")] void D<U>(U u) {} [global::Xunit.Fact] void E() {} }
`, "R::A | S::B | T::C | G::D | G::E", "G::D REQ-1", ""},
		"tests/a.cc": {`
TEMPLATE_TEST_CASE_SIG("a", "[REQ-1]", ((int N), N), 1) {}
TEMPLATE_PRODUCT_TEST_CASE_METHOD_SIG(F, "b", "", ((int N), N), (A), (1)) {}
TEMPLATE_LIST_TEST_CASE_METHOD(F, "c", "", Types) {}
TEST_CASE_PERSISTENT_FIXTURE(F, "d") {}
CATCH_SCENARIO("e") {}
METHOD_AS_TEST_CASE(F::run, "f", "[REQ-2]")
`, "a | b | c | d | e | f", "a REQ-1 | f REQ-2", ""},
		"tests/test_bases.py": {`
class Pump(Base):
    def test_a(self): pass
class Fault(ValueError):
    def test_b(self): pass
class Contract:
    def test_c(self): pass
class TestSmall(Contract): pass
`, "Pump::test_a | Contract::test_c", "", ""},
	})
}

// Verifies: REQ-CODE
func TestPythonTestsInBranchesAreOneTest(t *testing.T) {
	t.Parallel()
	const one, two = "    def test_a(): 'Verifies: REQ-1'\n", "    def test_a(): 'Verifies: REQ-2'\n"
	sound := func(text string) codeCase { return codeCase{text, "test_a", "test_a REQ-1", ""} }
	runCodeCases(t, map[string]codeCase{
		"tests/test_if.py":  sound("if a:\n" + one + "# note\nelif (\n  b\n):\n" + one + "else:\n" + one),
		"tests/test_try.py": sound("try:\n    import a\n" + one + "except ImportError:\n" + one),
		"tests/test_other.py": {
			"if a:\n" + one + "else:\n" + two, "test_a", "test_a REQ-1 | test_a REQ-2", "duplicate-id test_a",
		},
		"tests/test_same.py": {
			"if a:\n" + one + "else:\n" + one + one, "test_a", "test_a REQ-1", "duplicate-id test_a",
		},
	})
}

// Verifies: REQ-EVIDENCE
func TestAnInheritedPythonTestHasTheRunsOfItsHeirs(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{"tests/test_a.py": `
class Contract:
    def test_a(self): pass
class Middle(Contract): pass
class TestSmall(Middle): pass
class TestOwn(Contract):
    def test_a(self): pass
class TestMore(Contract):
    def test_b(self): pass
class TestUnknown(Other, Contract): pass
`}))
	r.expectCases("", []reportedCase{
		{"tests.test_a.TestSmall", "test_a[1]", "", "passed Contract::test_a"},
		{"tests.test_a.TestOwn", "test_a", "", "passed TestOwn::test_a"},
		{"tests.test_a.TestMore", "test_a", "<failure/>", "failed Contract::test_a | failed TestMore::test_b"},
		{"tests.test_a.TestUnknown", "test_a", "", ""},
	})
}

// Verifies: REQ-EVIDENCE
func TestAnExpectedFailureIsNoPass(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{"tests/a.test.ts": "test.fail('a', f)\nit.failing('b', f)\nit('c.fails', f)\n"}))
	r.expectCases("", []reportedCase{
		{"tests/a.test.ts", "a", "", "skipped a"},
		{"tests/a.test.ts", "b", "<failure/>", "failed b"},
		{"tests/a.test.ts", "c.fails", "", "passed c.fails"},
	})
}

// Verifies: REQ-CODE
func TestACommentMayFollowCode(t *testing.T) {
	t.Parallel()
	const link = "Implements: REQ-1"
	cases := map[string]codeCase{}
	for file, text := range map[string]string{
		"a.xml":   `<a b="5"/><!-- ` + link + ` -->`,
		"b.xml":   "<p>it's</p> <!-- a --> <b/> <!--\n" + link + "\n--> <c/>",
		"a.css":   "a { b: c;/* " + link + " */ }",
		"a.yaml":  "a: b\t# " + link,
		"a.sql":   "SELECT N'-- Implements: REQ-2';-- " + link,
		"a.sh":    "ls /* --all $#;# " + link + "\necho */",
		"a.vb":    `x = "a" ' ` + link + " 'b'",
		"b.vb":    "x = 1 : REM " + link,
		"a.bat":   "echo a & :: " + link,
		"a.ps1":   "$a = 1 <# " + link + " #>",
		"a.f90":   "x = 1! " + link,
		"a.erl":   "f() -> $%.%% " + link,
		"a.m":     "x = y';% " + link,
		"b.m":     "x = a % b;// " + link,
		"a.adb":   "X := A'Length;-- " + link + " (it's so)",
		"a.v":     "assign a = 8'hFF;// " + link,
		"a.hs":    "f = 1 {- " + link + " -}",
		"a.lua":   "x = 1 --[[\n" + link + "\n]]",
		"a.ml":    "let x = 1(* " + link + " *)",
		"a.pas":   "x := 1; { " + link + " }",
		"a.st":    "x := 1;(* " + link + " *)",
		"a.jl":    "x = 1 #= " + link + " =#",
		"a.clj":   "(f x);; " + link,
		"a.s":     "mov r0, #1 @ " + link,
		"a.scala": "val a = 1/* note */ + 2 // " + link,
		"a.rb":    "x = 1# " + link,
	} {
		cases["src/"+file] = codeCase{text, ".", ". REQ-1", ""}
	}
	runCodeCases(t, cases)
}

// Verifies: REQ-NOTHING-VANISHES
func TestAnIDThatRunsIntoAWordIsReported(t *testing.T) {
	t.Parallel()
	titled := func(title, findings string) codeCase { return codeCase{"it('" + title + "', f)", title, "", findings} }
	runCodeCases(t, map[string]codeCase{
		"tests/after.js":  titled("REQ-12sounds", "malformed-id REQ-12sounds"),
		"tests/joined.js": titled("REQ-1_sounds twice", "malformed-id REQ-1_sounds"),
		"tests/before.js": titled("alarmREQ-1 sounds", "malformed-id alarmREQ-1"),
		"tests/family.js": titled("PREREQ-1 and REQUEST-1", ""),
		"tests/a.feature": {"Feature: a\n@REQ-1slow\nScenario: b", "b", "", "malformed-id REQ-1slow"},
	})
}
