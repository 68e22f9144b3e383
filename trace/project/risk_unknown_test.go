package project_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// Verifies: REQ-RISK
func TestRiskIsUnknownOnlyWhereAGapCanBear(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name string
		more files
		// bearing is UNKNOWN with these doubts, and apart gets a score.
		bearing, doubts, apart string
	}{
		{"a syntax error", files{"src/bad.py": "def (:\nx = ( from app.keys import check"}, "src/app/keys.py", "code-unparsed", "src/web/other.py"},
		{"a syntax error near a symbol", files{"src/bad.py": "def f(:\n    keys.unused("}, "unused", "code-unparsed", "size"},
		{"a target that does not parse", files{"src/bad.py": "def (:"}, "src/bad.py", "code-unparsed", "src/app/keys.py"},
		{"an import that does not resolve", files{"src/x.js": "import '../out/y.js';", "src/y.js": "", "src/z.js": ""}, "src/y.js", "code-unresolved", "src/z.js"},
		{"a bundler's alias", files{"web/x.js": "import '@/lib/y'; import 'left/z'", "web/lib/y.js": "", "web/z.js": ""}, "web/lib/y.js", "code-unresolved", "web/z.js"},
		{"an alias like a scope", files{"x.js": "import '@ui/y'; import '@kit/z'", "ui/y/index.ts": "", "kit/z.js": "", "package.json": `{"dependencies": {"@kit/z": "1"}}`}, "ui/y/index.ts", "code-unresolved", "kit/z.js"},
		{"a header that is not included", files{"a.c": "int a(void);", "a.h": "int a(void);", "b.c": "int b(void);"}, "a.c", "weak-edges", "b.c"},
		{"a run-time import", files{"src/load.py": "import importlib\nimportlib.import_module(f'app.{name}')\n__import__(name)"}, "check", "code-dynamic", "src/web/other.py"},
		{"a script", files{"run.sh": "python src/web/other.py # keys"}, "src/web/other.py", "code-no-adapter", "src/app/keys.py"},
		{"a kindred language", files{"A.java": "class A {}", "B.java": "class B {}", "K.scala": "val a = A()"}, "A.java", "code-no-adapter", "B.java"},
		{"a component that is imported", files{"a.js": "", "b.js": "import './C.vue'", "C.vue": "<script>\nimport './a'\n</script>"}, "a.js", "code-no-adapter", "b.js"},
		{"a page of Astro", files{"a.js": "", "b.js": "", "P.astro": "---\nimport './a'\n---"}, "a.js", "code-no-adapter", "b.js"},
		{"a language without an adapter", files{"src/a.rb": "# Implements: REQ-2"}, "REQ-2", "code-no-adapter", "REQ-1"},
		{"a file of data", files{"rates.csv": "1,2"}, "rates.csv", "code-no-adapter", "REQ-1"},
		{"an open fence", files{"docs/z.md": "´´´\n## DSN-9 Lost\nSatisfies: REQ-2\n"}, "REQ-2", "link-unread", "REQ-1"},
		{"a misspelt link", files{"docs/z.md": "## DSN-9 Lost\nSatisfeis: REQ-2\n"}, "REQ-2", "link-unread", "REQ-1"},
		{"an ID that is padded wrongly", files{"src/z.py": "# Implements: REQ-002\n"}, "REQ-2", "link-unread", "REQ-10"},
		{"a malformed ID", files{"src/z.py": "# Implements: req_2\n"}, "REQ-2", "link-unread", "REQ-1"},
		{"an unreadable document", files{"docs/z.md": "a\x00b", "tool.js": ""}, "REQ-2", "file-unread", "tool.js"},
		{"an unreadable source", files{"lib/z.js": "a\x00b", "tool.js": "", "tool.py": ""}, "tool.js", "code-unparsed", "tool.py"},
		{"a broken manifest", files{"web/package.json": "{", "web/a.js": "", "tool.js": ""}, "web/a.js", "code-unparsed", "tool.js"},
		{"a guessed call", files{"src/a.py": "class A:\n    def go(self): pass", "src/b.py": "import a\ndef f(x): x.go()"}, "A.go", "weak-edges", "src/a.py"},
		{"a package from outside", files{"package.json": `{"name": "own", "dependencies": {"left": "1"}}`}, "left", "package-outside", "own"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := newRepo(t, layers(c.more))
			expectDoubts(t, r.riskOf(c.bearing), c.doubts)
			expectDoubts(t, r.riskOf(c.apart), "")
		})
	}
}

func TestRiskSaysWhatIsCutOff(t *testing.T) {
	t.Parallel()
	r := newRepo(t, layers(files{"src/a.py": "class A:\n    def go(self): pass", "src/b.py": "import a\ndef f(x): x.go()"}))
	shallow := r.risk(project.RiskQuery{Target: "DSN-1", Depth: 1})
	expect(t, "reach", reachOf(shallow), "src/app/keys.py directly | src/app/store.py unknown")
	expectText(t, shallow.UnknownBecause[0].Fix, "--depth above 1")
	for codes, query := range map[string]project.RiskQuery{
		"depth": {Target: "DSN-1", Depth: 3}, "max-nodes": {Target: "DSN-1", MaxNodes: 3}, "max-edges": {Target: "DSN-1", MaxEdges: 2},
		"": {Target: "DSN-1", Depth: 4, MaxNodes: 4, MinConfidence: report.Direct},
	} {
		risk := r.risk(query)
		if expectDoubts(t, risk, codes); risk.Truncated != (codes != "") {
			t.Errorf("%+v: truncated is %v", query, risk.Truncated)
		}
	}
	expect(t, "weak", reachOf(r.riskOf("A.go")), "src/a.py::A directly | src/b.py::f possibly")
	strict := r.risk(project.RiskQuery{Target: "A.go", MinConfidence: report.Inferred})
	expect(t, "cut off", reachOf(strict), "src/a.py::A directly | src/b.py::f unknown")
	expectDoubts(t, strict, "min-confidence")
}

// Verifies: REQ-RISK
func TestRiskSeesACutAtWhatTheOtherWalkReaches(t *testing.T) {
	t.Parallel()
	// In a ring, c is one step from a as a dependant. Only the walk to dependencies, which takes two, goes on to d.
	r := newRepo(t, basic(files{
		"src/a.py": "import b\n",
		"src/b.py": "import c\n",
		"src/c.py": "import a\nimport d\n",
		"src/d.py": "",
	}))
	cut := r.risk(project.RiskQuery{Target: "src/a.py", Direction: report.Both, Depth: 1})
	expect(t, "reach", reachOf(cut), "src/b.py directly | src/c.py directly")
	expectDoubts(t, cut, "depth")
	if !cut.Truncated {
		t.Error("the walk is not said to be truncated")
	}
	whole := r.risk(project.RiskQuery{Target: "src/a.py", Direction: report.Both, Depth: 3})
	expect(t, "reach", reachOf(whole), "src/b.py directly | src/c.py directly | src/d.py transitively")
	expectDoubts(t, whole, "")
}

func TestRiskWithAnUnreadSource(t *testing.T) {
	t.Parallel()
	r := newRepo(t, layers(files{
		".tracemark.yaml": basicConfig + "  Origin: {from: [requirement], to: [law]}\nexternals: {law: {id: 'LAW-\\d+', source: ../law.md}}\n",
		"docs/z.md":       "## REQ-9 Nine\nOrigin: LAW-1\n",
	}))
	expectDoubts(t, r.riskOf("REQ-9"), "")
	expectDoubts(t, r.riskOf("LAW-1"), "source-unread")
	outgoing := r.risk(project.RiskQuery{Target: "REQ-9", Direction: report.Outgoing})
	expectDoubts(t, outgoing, "source-unread")
	expect(t, "reach", reachOf(outgoing), "LAW-1 unknown")

	r.write(files{".tracemark.yaml": basicConfig + "fragments: [graph.json]\nownership: {table: owners.md}\n", "docs/z.md": ""})
	expectDoubts(t, r.riskOf("REQ-1"), "code-no-fragment | ownership-unread")
}

// randomShop draws documents and code that link, import and call at random, under owners and tags.
func randomShop(t *rapid.T) (content files, targets []string) {
	const size = 6
	some := func(label string) []int {
		return rapid.SliceOfNDistinct(rapid.IntRange(1, size), 0, 3, rapid.ID).Draw(t, label)
	}
	content = files{
		".tracemark.yaml": basicConfig + "ownership: {table: OWNERS.md}\nrisk: {tags: {authentication: [src/m2]}, services: {a: [src/m1], b: [src/m3]}}\n",
		"OWNERS.md":       "| Module | Primary | Secondary |\n|-|-|-|\n| ´src/m1/´ | a | b |\n| ´src/m2/´ | a | b |\n| ´src/m3/´ | c | |\n",
	}
	for i := 1; i <= size; i++ {
		document, code := fmt.Sprintf("## REQ-%d R\n## DSN-%[1]d D\n", i), ""
		if rapid.IntRange(0, 5).Draw(t, "critical") == 0 {
			document += "Criticality: security\n"
		}
		for _, n := range some("satisfies") {
			document += fmt.Sprintf("Satisfies: REQ-%d\n", n)
		}
		for _, n := range some("implements") {
			code += fmt.Sprintf("# Implements: DSN-%d\n", n)
		}
		for _, n := range some("calls") {
			code += fmt.Sprintf("import m%d.c%[1]d\ndef f%d_%[1]d(x):\n    m%[1]d.c%[1]d.f%[1]d()\n", n, i)
		}
		code += fmt.Sprintf("def f%d(x):\n    x.go%d()\nclass K%[1]d:\n    def go%[1]d(self): pass\n", i, rapid.IntRange(1, 3*size).Draw(t, "guess"))
		file := fmt.Sprintf("src/m%d/c%[1]d.py", i)
		content[fmt.Sprintf("docs/d%d.md", i)], content[file] = document, code
		targets = append(targets, fmt.Sprint("REQ-", i), fmt.Sprint("DSN-", i), file, fmt.Sprint("f", i), fmt.Sprint("go", i))
	}
	content["tests/test_a.py"] = "import m1.c1\n# Verifies: REQ-1\ndef test_a(): m1.c1.f1()\n"
	return content, targets
}

// Verifies: REQ-RISK
func TestKnowingLessNeverLowersTheLevel(t *testing.T) {
	t.Parallel()
	levels := []report.RiskLevel{report.RiskLow, report.RiskMedium, report.RiskHigh, report.RiskCritical, report.RiskUnknown}
	rapid.Check(t, func(rt *rapid.T) {
		content, targets := randomShop(rt)
		r := newRepo(t, content)
		before := r.open(project.Options{})
		loose := project.RiskQuery{Direction: rapid.SampledFrom([]report.Direction{report.Incoming, report.Outgoing, report.Both}).Draw(rt, "direction")}
		tight := loose
		delete(content, ".tracemark.yaml")
		switch file := rapid.SampledFrom(slices.Sorted(maps.Keys(content))).Draw(rt, "file"); rapid.IntRange(0, 6).Draw(rt, "harm") {
		case 0:
			tight.Depth = rapid.IntRange(1, 4).Draw(rt, "depth")
		case 1:
			tight.MaxNodes = rapid.IntRange(1, 10).Draw(rt, "nodes")
		case 2:
			tight.MaxEdges = rapid.IntRange(1, 20).Draw(rt, "edges")
		case 3:
			tight.MinConfidence = report.Direct
		case 4:
			// Loaded before the harm, since code is read on first use.
			_, _ = before.Risk(project.RiskQuery{Target: "REQ-1"})
			r.must(os.Remove(r.path(file)))
			r.must(os.Symlink("nowhere", r.path(file)))
		default:
			_, _ = before.Risk(project.RiskQuery{Target: "REQ-1"})
			r.write(files{file: "\x00"})
		}
		after := r.open(project.Options{})
		for _, target := range targets {
			loose.Target, tight.Target = target, target
			was, err := before.Risk(loose)
			r.must(err)
			is, err := after.Risk(tight)
			switch {
			case err != nil && !strings.Contains(err.Error(), "is not seen"):
				rt.Fatal(err)
			case err == nil && slices.Index(levels, is.Level) < slices.Index(levels, was.Level):
				rt.Fatalf("%s fell from %s %q to %s %q", target, was.Level, factorsOf(was), is.Level, factorsOf(is))
			}
		}
	})
}

// Verifies: REQ-RISK
func TestRiskFollowsEachWayToNameAModule(t *testing.T) {
	t.Parallel()
	for user, text := range map[string]string{
		"worker.js": "new Worker(new URL('./a.js', import.meta.url))", "resolved.js": "fork(require.resolve('./a'))",
		"bare.js": "new URL(`a.js`, import.meta.url)", "meta.js": "import.meta.resolve('./a.js')", "mock.js": "jest.requireMock(`./a`)",
		"jest.js": "jest.requireActual('./a')", "vitest.ts": "await vi.importActual<A>('./a')", "spaced.py": "import lib . a",
	} {
		target := "a.js"
		if strings.HasSuffix(user, ".py") {
			target = "lib/a.py"
		}
		r := newRepo(t, layers(files{user: text, target: "a = 1"}))
		expect(t, text, reachOf(r.riskOf(target)), user+" directly")
	}
}

func TestATestInAClassIsFoundAsAMethodIs(t *testing.T) {
	t.Parallel()
	r := newRepo(t, layers(files{"tests/test_k.py": "class TestK:\n    def test_m(self): pass"}))
	expectText(t, r.riskOf("TestK.test_m").Target.ID, "tests/test_k.py::TestK::test_m")
}
