package project_test

import (
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

func testsOf(t *report.Trace) []string {
	return describe(t.Items, func(item *trace.Item) string {
		if item.Type != trace.TypeTest {
			return ""
		}
		_, name, _ := strings.Cut(item.ID, "::")
		return name
	})
}

// Verifies: REQ-CODE
func TestOnlyWhatPytestCollectsIsATest(t *testing.T) {
	t.Parallel()
	const method = "\n    def test_x(self): pass\n"
	for _, tt := range []struct{ name, code, other, otherText, want string }{
		{"the default", "class TestA:" + method + "class ATests(object):" + method, "", "", "TestA::test_x"},
		{"a constructor", "class TestA:\n    def __init__(self): pass" + method, "", "", ""},
		{"__test__", "class TestA:\n    __test__ = False" + method + "class B:\n    __test__ = True" + method, "", "", "B::test_x"},
		{"in a plain class", "class A:\n  class TestB:" + method, "", "", ""},
		{"unittest", "class A(unittest.TestCase):" + method, "", "", "A::test_x"},
		{"an own base", "class A(Rig):" + method, "src/rig.py", "class Rig(\n  Base,  # why\n): pass\nclass Base(TestCase): pass", "A::test_x"},
		{"a plain base", "class ATests(Rig):" + method, "src/rig.py", "class Rig: pass", ""},
		{"a library's base", "class ATests(rigs.Rig):" + method, "", "", "ATests::test_x"},
		{"inherited", "class ATests:" + method, "tests/test_b.py", "class TestB(ATests): pass", "ATests::test_x"},
		{"pytest.ini", "class TestA:" + method + "class ATests:" + method, "pytest.ini", "[pytest]\npython_classes =\n  Check\n  *Tests\n", "ATests::test_x"},
		{"tox.ini", "def check_x(): pass\ndef test_x(): pass", "tox.ini", "[pytest]\npython_functions = check_", "check_x"},
		{"setup.cfg", "class ATests:" + method, "tests/setup.cfg", "[tool:pytest]\npython_classes: *Tests", "ATests::test_x"},
		{"another section", "class ATests:" + method, "tox.ini", "[pytest]\n[other]\npython_classes = *Tests", ""},
		{"another folder", "class ATests:" + method, "src/pytest.ini", "[pytest]\npython_classes = *Tests", ""},
		{"a list", "class ATests:" + method, "pyproject.toml", "[tool.pytest.ini_options]\npython_classes = ['*Tests']", "ATests::test_x"},
		{"a string", "class ATests:" + method, "pyproject.toml", "[tool.pytest]\npython_classes = 'B *Tests'", "ATests::test_x"},
	} {
		content := files{"tests/test_a.py": tt.code}
		if tt.other != "" {
			content[tt.other] = tt.otherText
		}
		expect(t, tt.name, testsOf(newRepo(t, basic(content)).trace()), tt.want)
	}
}

func TestWhatPytestCollectsFollowsOtherFiles(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{
		"tests/test_a.py": "class A(Rig):\n    def test_x(self): pass\n",
		"tests/test_b.py": "def check_y(): pass\n",
		"src/rig.py":      "class Rig: pass\n",
	}))
	options := project.Options{Memory: &project.Memory{}}
	expect(t, "at first", testsOf(r.open(options).Trace()), "")
	r.write(files{"src/rig.py": "class Rig(TestCase): pass\n"})
	expect(t, "with another base", testsOf(r.open(options).Trace()), "A::test_x")
	r.write(files{"pytest.ini": "[pytest]\npython_functions = check\n"})
	expect(t, "with a configuration", testsOf(r.open(options).Trace()), "A::test_x\ncheck_y")
}

// Verifies: REQ-NOTHING-VANISHES
func TestAMarkerOnNoTestCoversNothing(t *testing.T) {
	t.Parallel()
	const (
		test    = "def test_x(): pass\n\n"
		refused = "unattached-marker REQ-1"
	)
	for _, tt := range []struct{ name, file, text, want string }{
		{"after the last test", "test_a.py", test + "# Verifies: REQ-1\n# TODO\n", refused},
		{
			"after the last test of a suite", "a.test.js",
			"describe('a', () => {\n  it('x', () => {})\n  // Verifies: REQ-1\n})\n\n\nit('y', () => {})\n", refused,
		},
		{
			"in a class that is not collected", "test_a.py",
			test + "class ATests:\n    # Verifies: REQ-1\n    def test_x(self): pass\n", refused,
		},
		{
			"on a function that nothing uses", "test_a.py", test + "# Verifies: REQ-1\ndef check(): pass\n",
			"unrun-function tests/test_a.py::check",
		},
		{
			"under a broken annotation", "ATest.java",
			"class ATest {\n  @Test void x() {}\n  // Verifies: REQ-1\n  @Te st\n  void y() {}\n}\n",
			"unrun-function tests/ATest.java::ATest::y",
		},
		{
			"under a broken annotation on the function's line", "ATest.java",
			"class ATest {\n  // Verifies: REQ-1\n  @Te st public void y() {}\n  @Test void x() {}\n}\n",
			"unrun-function tests/ATest.java::ATest::y",
		},
		{
			"under an unknown annotation", "ATest.java",
			"class ATest {\n  @Test void x() {}\n  // Verifies: REQ-1\n  @Slow void y() {}\n}\n",
			"unrun-function tests/ATest.java::ATest::y",
		},
	} {
		got := newRepo(t, basic(files{"tests/" + tt.file: tt.text})).trace()
		expect(t, tt.name, findingsOf(got.Findings), tt.want)
		expect(t, tt.name, linksOf(got), "")
	}
}

// Verifies: REQ-EVIDENCE
func TestACrateIsFoundByItsManifest(t *testing.T) {
	t.Parallel()
	const code = "#[test]\nfn x() {}\n"
	r := newRepo(t, basic(files{
		".tracemark.yaml": "version: 1\ntypes: {requirement: {id: 'REQ-\\d+'}}\ncode: {components: ['**/*.rs']}\n",
		"core/Cargo.toml": "[package]\nname = 'pump-core'\n", "core/src/lib.rs": code,
		"cli/Cargo.toml": "[package]\nname = 'pump-cli'\n", "cli/src/lib.rs": code,
		"junit.xml": `<testsuite><testcase classname="pump-core" name="x"/><testcase classname="other" name="x"/></testsuite>`,
	}))
	passed := describe(r.open(project.Options{Results: []string{"junit.xml"}}).Trace().Verdicts, func(v report.Verdict) string {
		if v.Verdict != trace.Passed {
			return ""
		}
		return v.ID
	})
	expect(t, "passed", passed, "core/src/lib.rs::x")
}

// Verifies: REQ-CHANGE
func TestAnEditToANamesakeLeadsToItsOwnItem(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{
		"tests/a.test.js": "// Verifies: REQ-1\nit('x', () => { a() })\n// Verifies: REQ-2\nit('x', () => { b() })\n",
	})).commit()
	r.replace("tests/a.test.js", "b()", "c()")
	names := describe(r.uncommitted().Files[0].Symbols, func(s report.ChangedSymbol) string { return s.Name })
	expect(t, "changed", names, "x#2")
}
