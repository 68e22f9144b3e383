package results_test

import (
	"fmt"
	"testing"

	"github.com/tracemark/tracemark/trace"
)

const (
	pythonTest = "def test_x(): pass\n"
	goTest     = "package p\nfunc TestX(t *testing.T) {}\n"
	javaTest   = "class ATest { @Test void x() {} }"
	csharpTest = "class ATests { [Fact] public void X() {} }"
	rustTest   = "#[test]\nfn x() {}\n"
)

func TestMatching(t *testing.T) {
	for _, tt := range []struct {
		name         string
		files        files
		report, want string
	}{
		{
			"another module or class is no match", files{"tests/test_a.py": pythonTest},
			suite(pass("tests.test_b", "test_x"), pass("other.test_a", "test_x"), pass("tests.test_a.TestA", "test_x")), `
			not-run tests/test_a.py::test_x
			unmatched passed tests.test_b::test_x []
			unmatched passed other.test_a::test_x []
			unmatched passed tests.test_a.TestA::test_x []`,
		},
		{
			"another file is no match", files{"tests/a.cc": "TEST(A, X) {}"},
			suite(`<testcase classname="A" name="X" file="tests/a.cpp"/>`),
			"not-run tests/a.cc::A::X\nunmatched passed A::X []",
		},
		{
			"a module that is skipped, and one that passes", files{"test_a.py": pythonTest, "test_b.py": pythonTest},
			suite(`<testcase name="test_a"><skipped/></testcase>`, pass("", "test_b")),
			"skipped test_a.py::test_x\nnot-run test_b.py::test_x\nunmatched passed test_b []",
		},
		{
			"a failure named as a suite and a template", files{"a.test.js": `describe("a 1", () => { it("x", () => {}) }); it.each([1, 2])("a %i", () => {})`},
			suite(fail("a.test.js", "a 1"), pass("a.test.js", "a 2")),
			"failed a.test.js::a 1::x\nfailed a.test.js::a %i\nunmatched failed a.test.js::a 1 [a.test.js::a %i a.test.js::a 1::x]",
		},
		{
			"a Windows path", files{"a/test_a.py": pythonTest, "b/test_a.py": pythonTest},
			suite(`<testcase classname="test_a" name="test_x" file="C:\ci\b\test_a.py"/>`),
			"not-run a/test_a.py::test_x\npassed b/test_a.py::test_x",
		},
		{
			"a path from the build folder", files{"a/t.cc": "TEST(A, X) {}", "b/t.cc": "TEST(A, X) {}"},
			suite(`<testcase classname="A" name="X" file="../../b/t.cc"/>`),
			"not-run a/t.cc::A::X\npassed b/t.cc::A::X",
		},
		{
			"a pass that fits two tests counts for neither", files{"a/test_a.py": pythonTest, "b/test_a.py": pythonTest},
			suite(pass("test_a", "test_x")), `
			not-run a/test_a.py::test_x
			not-run b/test_a.py::test_x
			unmatched passed test_a::test_x [a/test_a.py::test_x b/test_a.py::test_x]`,
		},
		{
			"a failure that fits two tests counts against both", files{"a/test_a.py": pythonTest, "b/test_a.py": pythonTest},
			suite(pass("a.test_a", "test_x"), fail("test_a", "test_x")), `
			failed a/test_a.py::test_x
			failed b/test_a.py::test_x
			unmatched failed test_a::test_x [a/test_a.py::test_x b/test_a.py::test_x]`,
		},
		{
			"a Go package that was not scanned", files{"x_test.go": goTest, "a/util/x_test.go": goTest, "dose/x_test.go": goTest},
			suite(pass("m/dose", "TestX"), pass("m/other", "TestX"), pass("m/b/util", "TestX")), `
			not-run x_test.go::TestX
			not-run a/util/x_test.go::TestX
			passed dose/x_test.go::TestX
			unmatched passed m/other::TestX []
			unmatched passed m/b/util::TestX []`,
		},
		{
			"a Go command named as its module", files{"x_test.go": goTest, "cmd/pump/y_test.go": "package p\nfunc TestY() {}"},
			suite(pass("example.com/pump", "TestX")),
			"passed x_test.go::TestX\nnot-run cmd/pump/y_test.go::TestY",
		},
		{
			"Go suites that share a method", files{"p/x_test.go": "package p\nfunc (s *ASuite) TestX() {}\nfunc (s *BSuite) TestX() {}\nfunc TestB() {}"},
			suite(pass("m/p", "TestB/TestX/row"), pass("m/p", "TestB")),
			"not-run p/x_test.go::ASuite::TestX\npassed p/x_test.go::BSuite::TestX\npassed p/x_test.go::TestB",
		},
		{
			"another Java package is no match", files{"src/test/java/com/a/ATest.java": javaTest},
			suite(pass("com.b.ATest", "x")),
			"not-run src/test/java/com/a/ATest.java::ATest::x\nunmatched passed com.b.ATest::x []",
		},
		{
			"a Java class that fails in tear-down", files{"test/ATest.java": javaTest},
			suite(pass("com.a.ATest", "x"), fail("com.a.ATest", "")), "failed test/ATest.java::ATest::x\nunmatched failed com.a.ATest []",
		},
		{
			"C# namesakes", files{"Pump.Unit/A.cs": csharpTest, "Pump.System/A.cs": csharpTest},
			suite(pass("Pump.Unit.ATests", "Pump.Unit.ATests.X(ml: 1.5)")),
			"passed Pump.Unit/A.cs::ATests::X\nnot-run Pump.System/A.cs::ATests::X",
		},
		{
			"a Rust workspace", files{"crates/pump-core/src/a/mod.rs": rustTest, "crates/cli/src/a.rs": rustTest, "crates/cli/src/main.rs": rustTest},
			suite(pass("pump-core", "a::x::case_1"), fail("cli::bin/cli", "x")),
			"passed crates/pump-core/src/a/mod.rs::x\nnot-run crates/cli/src/a.rs::x\nfailed crates/cli/src/main.rs::x",
		},
		{
			"Unity", files{"test/test_a.c": "void test_x(void) {}", "test/test_b.c": "void test_x(void) {}"},
			suite(pass("test/test_a", "test_x"), pass("test_c", "test_x")),
			"passed test/test_a.c::test_x\nnot-run test/test_b.c::test_x\nunmatched passed test_c::test_x []",
		},
		{
			"CTest", files{"a.cc": "TEST(A, X) {}"}, suite(pass("A.X", "A.X")), "passed a.cc::A::X",
		},
		{
			"another describe is no match", files{"a.test.js": `it("works", () => {})`},
			suite(pass("dose", "works"), pass("b.test.js", "works")),
			"not-run a.test.js::works\nunmatched passed dose::works []\nunmatched passed b.test.js::works []",
		},
		{
			"a hook that fails", files{"a.test.js": `describe("a", () => { it("x", () => {}) }); it("y", () => {})`},
			suite(pass("a.test.js", "a > x"), pass("a.test.js", "y"), fail("a.test.js", "a")),
			"failed a.test.js::a::x\npassed a.test.js::y\nunmatched failed a.test.js::a []",
		},
		{
			"a template that gives a written title", files{"a.test.js": `it("adds 1", () => {}); it.each([1, 2])("adds %i", () => {})`},
			suite(pass("a.test.js", "adds 1"), fail("a.test.js", "adds 1"), pass("a.test.js", "adds 2")), `
			failed a.test.js::adds 1
			failed a.test.js::adds %i
			unmatched failed a.test.js::adds 1 [a.test.js::adds %i a.test.js::adds 1]`,
		},
		{
			"a title that is all placeholder needs its file", files{"a.test.js": `it.each([1])("%s", () => {})`},
			suite(pass("", "anything")), "not-run a.test.js::%s\nunmatched passed anything []",
		},
	} {
		t.Run(tt.name, func(t *testing.T) { expect(t, judge(t, tt.files.scan(t), tt.report), tt.want) })
	}
}

// Every test has a namesake in every other file, which makes matching by name and then place quadratic.
func BenchmarkJudge(b *testing.B) {
	for _, size := range []int{5000, 20000} {
		var items []*trace.Item
		var cases []string
		for i := range size / 4 {
			for _, test := range []struct{ file, name, class, reported string }{
				{"p%d/test_a.py", "test_x", "p%d.test_a", "test_x[1]"},
				{"p%d/x_test.go", "TestX", "m/p%d", "TestX/row"},
				{"p%d/ATest.java", "ATest::x", "p%d.ATest", "x()"},
				{"p%d/a.test.js", "a::adds %i", "p%d/a.test.js", "a > adds 1"},
			} {
				file := fmt.Sprintf(test.file, i)
				items = append(items, &trace.Item{ID: file + "::" + test.name, Path: file, Type: trace.TypeTest})
				cases = append(cases, pass(fmt.Sprintf(test.class, i), test.reported))
			}
		}
		g, text := trace.NewGraph(items, nil), suite(cases...)
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				if unmatched := judge(b, g, text).Unmatched; len(unmatched) > 0 {
					b.Fatal(unmatched[0])
				}
			}
		})
	}
}
