package project_test

import (
	"cmp"
	"fmt"
	"testing"

	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

func reachedOf(list []report.CodeReached) []string {
	return describe(list, func(r report.CodeReached) string { return r.ID })
}

func withHelper(t *testing.T) repo {
	t.Helper()
	r := tracedStore(t)
	r.write(files{
		"src/units.py": "SCALE = 1\n\nOTHER = 1\n",
		"src/store.py": "from src.units import SCALE\n\n# Implements: DSN-1\ndef put():\n    return SCALE\n\n" +
			"# Implements: DSN-2\ndef erase():\n    return 0\n",
		"tests/test_loose.py": "from src.store import put, erase\n\ndef test_a():\n    put()\n\ndef test_b():\n    erase()\n",
	})
	return r.commit()
}

// Verifies: REQ-CHANGE
func TestAnUnmarkedHelperReachesItsUsersApartFromTheLine(t *testing.T) {
	t.Parallel()
	for name, now := range map[string]string{"changed": "SCALE = 1000\n", "removed": ""} {
		r := withHelper(t)
		r.replace("src/units.py", "SCALE = 1\n", now)
		changed := r.uncommitted()
		expect(t, name, reachedOf(changed.ThroughCode.Items), "DSN-1 | REQ-1")
		expect(t, name, reachedOf(changed.ThroughCode.Tests), "tests/test_loose.py::test_a | tests/test_store.py::test_put")
		expect(t, name, changed.Candidate, "")
		expectText(t, changed.ThroughCode.Items[0].Via[0].From, "src/units.py::SCALE")
	}
	r := withHelper(t)
	r.replace("src/units.py", "OTHER = 1", "OTHER = 2")
	expect(t, "unused", reachedOf(r.uncommitted().ThroughCode.Tests), "")
}

func TestAnOverloadNamesOnlyItsOwnRequirements(t *testing.T) {
	t.Parallel()
	const first, second = "// Implements: DSN-1\nint rate(int a) { return 1; }\n", "int rate(double a) { return 2; }\n"
	const marker = "// Implements: DSN-2\n"
	for name, c := range map[string]struct{ code, old, now, line, reached string }{
		"the second": {first + marker + second, "2;", "3;", "DSN-2 | REQ-2", ""},
		"the first":  {first + marker + second, "1;", "3;", "DSN-1 | REQ-1", ""},
		"a new one":  {first, "}\n", "}\n" + marker + second, "DSN-2 | REQ-2", ""},
		"unmarked":   {first + "\n" + second, "2;", "3;", "DSN-1 | REQ-1", ""},
		"a called one": {first + marker + "int rate(char a) { return rate(0); }\n", "1;", "3;",
			"DSN-1 | REQ-1", "DSN-2 | REQ-2"},
	} {
		r := tracedStore(t)
		r.write(files{"src/rate.cpp": c.code})
		r.commit().replace("src/rate.cpp", c.old, c.now)
		changed := r.uncommitted()
		expect(t, name, changed.Candidate, c.line)
		expect(t, name, reachedOf(changed.ThroughCode.Items), c.reached)
	}
}

func TestAChangeOfBehaviourIsNeverTheSameCode(t *testing.T) {
	t.Parallel()
	const slashes, hash = "// Implements: DSN-1\n", "# Implements: DSN-1\n"
	for name, c := range map[string]struct{ file, code, old, now string }{
		"iota":        {"a.go", "package a\n" + slashes + "\nconst (\n\tOff = iota\n\tLow\n\tHigh\n)\n", "Low\n\tHigh", "High\n\tLow"},
		"a directive": {"a.go", "package a\n" + slashes + "\n//go:embed one.txt\nvar text string\n", "one.txt", "two.txt"},
		"order":       {"a.py", hash + "\nA = 1\nB = A\nA = 2\n", "B = A\nA = 2", "A = 2\nB = A"},
		"a return":    {"a.js", slashes + "function f() {\n  return 8\n}\n", "return 8", "return\n  8"},
		"a macro":     {"a.c", slashes + "\n#define LIMIT(x) x\n", "LIMIT(x)", "LIMIT (x)"},
	} {
		r := tracedStore(t)
		r.write(files{"src/" + c.file: c.code})
		r.commit().replace("src/"+c.file, c.old, c.now)
		expect(t, name, r.uncommitted().Candidate, "DSN-1 | REQ-1")
	}
}

func TestUsersWithoutAnEdgeAreReached(t *testing.T) {
	t.Parallel()
	const user = "package a\n\n// Implements: DSN-2\n"
	for name, c := range map[string]struct{ changed, code, user, old, now string }{
		"a caller in its file": {"a.c", "// Implements: DSN-1\nint limit() { return 1; }\nint twice() { return 2 * limit(); }\n" +
			"// Implements: DSN-2\nint total() { return twice(); }\n// Implements: DSN-3\nint other() { return 0; }\n", "", "1;", "5;"},
		"a later constant": {"a.go", "package a\nconst (\n\tOff = iota\n\tHigh\n)\n", user + "func F() int { return High }\n",
			"\tHigh", "\tMid\n\tHigh"},
		"what init sets": {"a.go", "package a\nfunc init() { limit = 1 }\n",
			"package a\nvar limit int\n\n// Implements: DSN-2\nfunc F() int { return limit }\n", "= 1", "= 0"},
		"an interface": {"a.go", "package a\ntype Real struct{}\nfunc (Real) Ok() bool { return false }\n",
			user + "func F(c Checker) bool { return c.Ok() }\n\ntype Checker interface{ Ok() bool }\n", "false", "true"},
	} {
		r := tracedStore(t)
		r.write(files{"go.mod": "module example.com/m\n", "src/" + c.changed: c.code, "src/user.go": cmp.Or(c.user, "package a\n")})
		r.commit().replace("src/"+c.changed, c.old, c.now)
		expect(t, name, reachedOf(r.uncommitted().ThroughCode.Items), "DSN-2 | REQ-2")
	}
}

func TestATestIsReachedThoughItNamesNoUse(t *testing.T) {
	t.Parallel()
	const (
		fixture = "import pytest\n\n@pytest.fixture\ndef limit():\n    return 1\n"
		pytest  = "def test_a(limit):\n    assert limit\n"
		script  = "export function limit() { return 1 }\n"
	)
	for name, c := range map[string]struct {
		changed, code string
		others        files
		want          string
	}{
		"a fixture by name": {"plug.py", fixture,
			files{"tests/a/conftest.py": "from plug import limit\n", "tests/a/test_a.py": pytest}, "tests/a/test_a.py"},
		"all fixtures": {"plug.py", fixture,
			files{"tests/a/conftest.py": "from plug import *\n", "tests/a/test_a.py": pytest}, "tests/a/test_a.py"},
		"a plugin": {"plug.py", fixture,
			files{"tests/a/conftest.py": "pytest_plugins = [\n  'plug',\n]\n", "tests/a/test_a.py": pytest}, "tests/a/test_a.py"},
		"import_module": {"plug.py", fixture,
			files{"tests/test_a.py": "import importlib\n\ndef test_a():\n    importlib.import_module('plug').limit()\n"},
			"tests/test_a.py"},
		"import()": {"core.ts", script,
			files{"tests/a.test.ts": `test("a", () => import("../core").then(({limit}) => limit()))`}, "tests/a.test.ts"},
		"an include of another kind": {"limit.h", "#define LIMIT 1\n",
			files{
				"a.inc": "#include \"b.tpp\"\n", "b.tpp": "#include \"a.inc\"\n#include \"limit.h\"\n",
				"tests/a_test.cpp": "#include \"../a.inc\"\nTEST(A, B) { EXPECT_TRUE(LIMIT); }\n",
			}, "tests/a_test.cpp"},
	} {
		r := tracedStore(t)
		r.write(c.others)
		r.write(files{c.changed: c.code})
		r.commit().replace(c.changed, " 1", " 2")
		expect(t, name, reachedOf(r.uncommitted().ThroughCode.Tests), c.want)
	}
}

func TestWhatIsNoItemIsNamedToo(t *testing.T) {
	t.Parallel()
	r := tracedStore(t)
	r.replace("docs/design.md", "## DSN-1", "# Limits\nAt most 100 mL/h.\n## DSN-1")
	r.commit().replace("docs/design.md", "100", "900")
	r.replace("tests/test_store.py", "def test_put", "def put")
	changed := r.uncommitted()
	expect(t, "removed", changed.RemovedTests, "tests/test_store.py::test_put")
	expectText(t, fmt.Sprint(changed.Documents), "docs/design.md", "{deleted  100} {inserted  900}")
}

func TestMovingAFileOutOfTheCodeTouchesWhatItCites(t *testing.T) {
	t.Parallel()
	r := tracedStore(t)
	r.git("mv src/store.py store.py")
	expect(t, "moved", r.uncommitted().Candidate, "DSN-1 | DSN-2 | REQ-1 | REQ-2")
}

// Verifies: REQ-RISK
func TestRiskNamesWhatATargetServes(t *testing.T) {
	t.Parallel()
	for target, want := range map[string]string{
		"DSN-1":        "REQ-1 top",
		"src/units.py": "DSN-1 code | DSN-2 code | REQ-1 top code | REQ-2 top code",
	} {
		risk, err := withHelper(t).open(project.Options{}).Risk(project.RiskQuery{Target: target})
		if err != nil {
			t.Fatal(err)
		}
		expect(t, target, describe(risk.Serves, func(s report.Served) string {
			return s.ID + map[bool]string{true: " top"}[s.Top] + map[bool]string{true: " code"}[s.ThroughCode]
		}), want)
	}
}
