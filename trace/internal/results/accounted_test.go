package results_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/results"
)

type example struct {
	name         string
	files        files
	report, want string
}

func try(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) { expect(t, judge(t, e.files.scan(t), e.report), e.want) })
	}
}

func skip(class, name string) string {
	return fmt.Sprintf(`<testcase classname="%s" name="%s"><skipped/></testcase>`, class, name)
}

// Verifies: REQ-EVIDENCE
func TestAFailureCountsAgainstItsClassSuiteOrFile(t *testing.T) {
	twoClasses := "class TestA:\n    def test_x(self): pass\nclass TestB:\n    def test_x(self): pass\n"
	try(t, []example{
		{
			"a Python class", files{"test_a.py": twoClasses},
			suite(pass("test_a.TestA", "test_x"), pass("test_a.TestB", "test_x"), fail("test_a.TestA", "test_made")), `
			failed test_a.py::TestA::test_x
			passed test_a.py::TestB::test_x
			unmatched failed test_a.TestA::test_made []`,
		},
		{
			"a module that is not here", files{"tests/test_a.py": pythonTest},
			suite(pass("tests.test_a", "test_x"), fail("tests.test_gone", "test_x"), fail("", "tests.test_lost")), `
			passed tests/test_a.py::test_x
			unmatched failed tests.test_gone::test_x []
			unmatched failed tests.test_lost []`,
		},
		{
			"a Java class, with the classes in it",
			files{"p/ATest.java": "class ATest { @Test void x() {} @Nested class In { @Test void y() {} } }"},
			suite(pass("p.ATest", "x"), pass("p.ATest$In", "y"), fail("p.ATest", "classMethod")), `
			failed p/ATest.java::ATest::x
			failed p/ATest.java::ATest::In::y
			unmatched failed p.ATest::classMethod []`,
		},
		{
			"a GoogleTest suite, and no Go package",
			files{"a.cc": "TEST(A, X) {}\nTEST(B, X) {}", "x_test.go": goTest},
			suite(suite(pass("A", "X"), fail("", "")), suite(pass("B", "X"))), `
			failed a.cc::A::X
			passed a.cc::B::X
			not-run x_test.go::TestX
			unmatched failed (no name) []`,
		},
		{
			"a Rust module", files{"src/a.rs": rustTest, "src/b.rs": rustTest},
			suite(pass("pump", "a::x"), pass("pump", "b::x"), fail("pump", "a::made")),
			"failed src/a.rs::x\npassed src/b.rs::x\nunmatched failed pump::a::made []",
		},
		{
			"a name that two runners share", files{"a.cc": "TEST(ATests, Y) {}", "A.cs": csharpTest},
			suite(pass("ATests", "X"), fail("ATests", "Made")),
			"not-run a.cc::ATests::Y\nfailed A.cs::ATests::X\nunmatched failed ATests::Made []",
		},
		{
			"another program under CTest", files{"a.cc": "TEST(A, X) {}"},
			suite(pass("A.X", "A.X"), fail("lint", "lint")), "passed a.cc::A::X\nunmatched failed lint []",
		},
		{
			"a skipped row under another name",
			files{"A.cs": "class A { [TestCaseSource(S)] void X(int i) {} [Test] void Y() {} }"},
			suite(pass("A", "X(1)"), pass("A", "Y"), skip("A", "Named")),
			"skipped A.cs::A::X\npassed A.cs::A::Y\nunmatched skipped A::Named []",
		},
	})
}

// Verifies: REQ-EVIDENCE
func TestAPassCountsForOneTest(t *testing.T) {
	branches := files{"a.cc": "#ifdef T\nTEST(A, X) {}\n#else\nTEST(A, X) {}\n#endif\n"}
	twice := files{"a.test.js": `it("x", () => {}); it("x", () => {})`}
	template := `it.each([1])("rejects %s", () => {})`
	try(t, []example{
		{
			"branches, with a line", branches, suite(`<testcase classname="A" name="X" file="a.cc" line="4"/>`),
			"not-run a.cc::A::X\npassed a.cc::A::X#2",
		},
		{
			"branches, without", branches, suite(pass("A", "X")),
			"not-run a.cc::A::X\nnot-run a.cc::A::X#2\nunmatched passed A::X [a.cc::A::X a.cc::A::X#2]",
		},
		{
			"namespaces", files{"A.cs": "namespace One { " + csharpTest + " } namespace Two { namespace B { " + csharpTest + " } }"},
			suite(pass("Two.B.ATests", "X")), "not-run A.cs::ATests::X\npassed A.cs::ATests::X#2",
		},
		{
			"another namespace", files{"A.cs": "namespace One;\n" + csharpTest}, suite(pass("Two.ATests", "X")),
			"not-run A.cs::ATests::X\nunmatched passed Two.ATests::X []",
		},
		{
			"overloads", files{"A.java": "class A { @Test void x() {} @ParameterizedTest void x(int i) {} }"},
			suite(pass("A", "x(int)[1]")), "not-run A.java::A::x\npassed A.java::A::x#2",
		},
		{
			"one title twice, and two runs", twice, suite(pass("a.test.js", "x"), pass("a.test.js", "x")),
			"passed a.test.js::x\npassed a.test.js::x#2",
		},
		{
			"one title twice, and one run", twice, suite(pass("a.test.js", "x")),
			"not-run a.test.js::x\nnot-run a.test.js::x#2\nunmatched passed a.test.js::x [a.test.js::x a.test.js::x#2]",
		},
		{
			"a template alone", files{"a.test.js": template}, suite(pass(" rejects 1", " rejects 1")),
			"passed a.test.js::rejects %s",
		},
		{
			"a template and an expression", files{"a.test.js": template, "b.test.js": "it(title, () => {})"},
			suite(pass(" rejects it", " rejects it")), `
			not-run a.test.js::rejects %s
			not-run b.test.js::title
			unmatched passed rejects it [a.test.js::rejects %s b.test.js::title]`,
		},
		{
			"a template and the suite of another file", files{"a.test.js": template, "b.test.js": `it("y", () => {})`},
			suite(pass(" y", " y"), pass(" rejects it", " rejects it")),
			"not-run a.test.js::rejects %s\npassed b.test.js::y\nunmatched passed rejects it []",
		},
	})
}

// Verifies: REQ-EVIDENCE
func TestWhatIsWrittenAsAPassAndIsNone(t *testing.T) {
	two := files{"test_a.py": pythonTest + "def test_y(): pass\n"}
	x, y := pass("test_a", "test_x"), pass("test_a", "test_y")
	pytest := func(counted int, cases string) string {
		return fmt.Sprintf(`<testsuite name="pytest" tests="%d">%s</testsuite>`, counted, cases)
	}
	try(t, []example{
		{"a retry", two, pytest(2, x+x+y), "failed test_a.py::test_x\npassed test_a.py::test_y"},
		{"a retry, with subtests counted", two, pytest(7, x+x+y), "failed test_a.py::test_x\npassed test_a.py::test_y"},
		{"a retry that was stopped", two, pytest(1, y+x), "not-run test_a.py::test_x\nnot-run test_a.py::test_y"},
		{"a repeat that is counted", two, pytest(3, x+x+y), "passed test_a.py::test_x\npassed test_a.py::test_y"},
		{
			"Vitest's --bail", files{"a.test.js": `it("x", () => {}); it("y", () => {})`},
			`<testsuites name="vitest tests"><testsuite name="a.test.js">
			<testcase classname="a.test.js" name="x" time="0.0002"/><testcase classname="a.test.js" name="y" time="0"/>
			</testsuite></testsuites>`,
			"passed a.test.js::x\nnot-run a.test.js::y",
		},
	})
}

// Verifies: REQ-EVIDENCE
func TestNamesThatRunnersGive(t *testing.T) {
	twoTables := files{"A.java": "class A { @ParameterizedTest void x(int i) {} @ParameterizedTest void y(int i) {} }"}
	try(t, []example{
		{
			"Gradle's names", files{"A.java": `class A { @ParameterizedTest void x(int i) {} @RepeatedTest(2) void y() {}
			@Test @DisplayName("x is 1.5 (or so)") void z() {} }`},
			suite(fail("A", "[1] 1.5"), pass("A", "repetition 1 of 2"), pass("A", "x is 1.5 (or so)")),
			"failed A.java::A::x\npassed A.java::A::y\npassed A.java::A::z",
		},
		{
			"Gradle's rows in Kotlin", files{"A.kt": "class A {\n  @ParameterizedTest\n  fun `a b`(i: Int) {}\n}\n"},
			suite(pass("A", "[1] 5")), "passed A.kt::A::a b",
		},
		{
			"rows of two tests", twoTables, suite(pass("A", "[1] a"), pass("A", "[2] b"), pass("A", "[1] c")),
			"passed A.java::A::x\npassed A.java::A::y",
		},
		{
			"rows of one of two tests", twoTables, suite(pass("A", "[1] a")),
			"not-run A.java::A::x\nnot-run A.java::A::y\nunmatched passed A::[1] a [A.java::A::x A.java::A::y]",
		},
		{
			"NUnit's TestName", files{"A.cs": `class A { [TestCase(1, TestName = "One")] void X(int i) {} [Test] void Y() {} }`},
			suite(fail("A", "One"), pass("A", "Y")), "failed A.cs::A::X\npassed A.cs::A::Y",
		},
		{
			"CTest", files{"a.cc": "TYPED_TEST(A, X) {}\nTEST_P(B, X) {}"},
			suite(pass("A.X&lt;char&gt;", "A.X&lt;char&gt;"), pass("unit.All/B.X/1.5", "unit.All/B.X/1.5")),
			"passed a.cc::A::X\npassed a.cc::B::X",
		},
		{"xdist", files{"test_a.py": pythonTest}, suite(pass("test_a", "test_x@db")), "passed test_a.py::test_x"},
		{
			"Node", files{
				"a.test.js": `describe("a", () => { describe("b", () => { it("x", () => {}) }) }); test("top", (t) => {})`,
				"b.test.js": `test("y", () => {})`,
			},
			`<testsuites><testsuite name="a"><testsuite name="b">` + pass("test", "x") + `</testsuite></testsuite>
			<testsuite name="top">` + pass("test", "sub") + "</testsuite>" + fail("test", "/ci/b.test.js") + "</testsuites>", `
			passed a.test.js::a::b::x
			passed a.test.js::top
			failed b.test.js::y
			unmatched failed test::/ci/b.test.js []`,
		},
	})
}

func TestAnUnmatchedFailureIsPlacedInItsReport(t *testing.T) {
	for _, report := range []string{
		"<testsuite>\n\n<testcase classname=\"a\"\n name=\"b\"><failure/></testcase></testsuite>",
		"<TestRun><Results>\n\n<UnitTestResult testName=\"a::b\" outcome=\"Failed\"/></Results></TestRun>",
		"\n\n" + `{"Action":"fail","Package":"a","Test":"b"}` + "\n" + `{"Action":"fail","Package":"a"}`,
	} {
		findings := judge(t, files{}.scan(t), report).Findings
		isWanted := func(f trace.Finding) bool {
			return f.Code == codes.UnmatchedFailure && f.ID == "a::b" && f.Path == "report1" && f.Line == 3
		}
		if !slices.ContainsFunc(findings, isWanted) {
			t.Errorf("%s gives %+v, want a::b at report1:3", report, findings)
		}
	}
}

// Verifies: REQ-EVIDENCE
func TestAnUnmatchedSkipCountsAgainstTheLinksOfItsClassOrFile(t *testing.T) {
	const requirements = "## REQ-1 A\n## REQ-2 B\n"
	const base = "class TestSim:\n    # Verifies: REQ-1\n    def test_a(self): pass\n"
	const derived = "class TestRig(TestSim):\n    \"\"\"Verifies: REQ-2\"\"\"\n"
	cases := pass("test_a.TestSim", "test_a") + skip("test_a.TestRig", "test_a")
	const either = `
		passed REQ-1
		skipped REQ-2
		passed test_a.py::TestSim::test_a
		unmatched skipped test_a.TestRig::test_a []
		`
	try(t, []example{
		{
			"a class that only inherits", files{"a.md": requirements, "test_a.py": base + derived},
			suite(cases), either + "skipped test_a.py",
		},
		{
			"a class with a test of its own",
			files{"a.md": requirements, "test_a.py": base + derived + "    def test_b(self): pass\n"},
			suite(cases, pass("test_a.TestRig", "test_b")), either + "skipped test_a.py::TestRig::test_b",
		},
		{
			"a test with a link of its own", files{"a.md": "## REQ-1 A\n", "test_a.py": base},
			suite(pass("test_a.TestSim", "test_a"), skip("test_a.TestSim", "test_made")), `
			passed REQ-1
			passed test_a.py::TestSim::test_a
			unmatched skipped test_a.TestSim::test_made []`,
		},
	})
}

// Verifies: REQ-EVIDENCE
func TestATodoThatThrowsIsAnExpectedFailure(t *testing.T) {
	one := files{"a.test.js": `describe("s", () => { it("x", () => {}) })`}
	const report = `<testsuites><testsuite name="s" failures="1"><testcase name="x" classname="test">
		<skipped type="%s"/><failure/></testcase></testsuite><!-- fail %d --></testsuites>`
	try(t, []example{
		{"a todo", one, fmt.Sprintf(report, "todo", 0), "skipped a.test.js::s::x"},
		{"another skip", one, fmt.Sprintf(report, "skipped", 1), "failed a.test.js::s::x"},
	})
	if _, err := results.Parse("report", fmt.Sprintf(report, "todo", 1)); err == nil {
		t.Error("a todo hides a failure that only the totals show")
	}
}
