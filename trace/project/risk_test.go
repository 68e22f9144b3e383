package project_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

func (r repo) risk(query project.RiskQuery) *report.Risk {
	r.t.Helper()
	risk, err := r.open(project.Options{}).Risk(query)
	r.must(err)
	return risk
}

func (r repo) riskOf(target string) *report.Risk {
	r.t.Helper()
	return r.risk(project.RiskQuery{Target: target})
}

// reachOf describes each result by its ID and the first word of its status.
func reachOf(r *report.Risk) []string {
	return describe(r.Affected, func(a report.Affected) string { return a.ID + " " + strings.Split(string(a.Status), "_")[0] })
}

func factorsOf(r *report.Risk) []string {
	return describe(r.Factors, func(f report.Factor) string { return fmt.Sprint(f.Name, " ", f.Points) })
}

func doubtsOf(r *report.Risk) []string {
	return describe(r.UnknownBecause, func(d report.Doubt) string { return d.Code })
}

func expectScore(tb testing.TB, r *report.Risk, level report.RiskLevel, score float64) {
	tb.Helper()
	if r.Level != level || r.Score == nil || *r.Score != score {
		tb.Errorf("%s: got %s with %q because of %v; want %s, %g", r.Target.ID, r.Level, factorsOf(r), r.UnknownBecause, level, score)
	}
}

func expectDoubts(tb testing.TB, r *report.Risk, codes string) {
	tb.Helper()
	expect(tb, "doubts about "+r.Target.ID, doubtsOf(r), codes)
	if unknown := codes != ""; unknown != (r.Level == report.RiskUnknown) || unknown != (r.Score == nil) {
		tb.Errorf("%s: the level is %s and the score %v", r.Target.ID, r.Level, r.Score)
	}
}

// layers is a chain from a requirement through a design and three files to a test.
func layers(more files) files {
	all := basic(files{
		"docs/design.md":    "## DSN-1 Keys\nSatisfies: REQ-1\n",
		"src/app/keys.py":   "# Implements: DSN-1\ndef check(): pass\ndef unused(): pass\n",
		"src/app/store.py":  "from app.keys import check\ndef read(): check()\ndef size(): pass\n",
		"src/web/pages.py":  "from app.store import read\ndef page(): read()\n",
		"src/web/other.py":  "def other(): pass\n",
		"tests/test_key.py": "# Verifies: REQ-1\ndef test_linked(): pass\n",
		"tests/test_web.py": "from web.pages import page\ndef test_page(): page()\n",
	})
	for name, text := range more {
		all[name] = text
	}
	return all
}

// Verifies: REQ-RISK
func TestRiskWalksBothGraphs(t *testing.T) {
	t.Parallel()
	r := newRepo(t, layers(nil))
	risk := r.riskOf("REQ-1")
	expect(t, "reach", reachOf(risk), `DSN-1 directly | tests/test_key.py::test_linked directly
		src/app/keys.py transitively | src/app/store.py transitively | src/web/pages.py transitively | tests/test_web.py transitively`)
	// 2×4 + 4×1.5 + 3×3 + 12 (2 neighbours of 2) + 8.
	expect(t, "factors", factorsOf(risk), "direct_consumers 8 | transitive_dependants 6 | other_modules 9 | centrality 12 | no_owner 8")
	expectScore(t, risk, report.RiskMedium, 43)
	path := describe(risk.Affected[3].Via, func(s report.Step) string {
		return fmt.Sprintf("%s %s %s %s:%d", s.Direction, s.Confidence, s.To, s.Path, s.Line)
	})
	expectText(t, strings.Join(path, ", "), "incoming written DSN-1 docs/design.md:2, incoming written src/app/keys.py src/app/keys.py:1, incoming direct src/app/store.py src/app/store.py:1")

	expect(t, "a symbol", reachOf(r.riskOf("check")), "src/app/store.py::read directly | src/web/pages.py::page transitively | tests/test_web.py::test_page transitively")
	expect(t, "a symbol that nothing uses", reachOf(r.riskOf("unused")), "")
	expect(t, "a document", reachOf(r.riskOf("docs/design.md"))[:1], "src/app/keys.py directly")
	outgoing := "src/app/keys.py directly | DSN-1 transitively | REQ-1 transitively"
	expect(t, "outgoing", reachOf(r.risk(project.RiskQuery{Target: "src/app/store.py", Direction: report.Outgoing})), outgoing)
	expect(t, "both, without turning round", reachOf(r.risk(project.RiskQuery{Target: "src/app/store.py", Direction: report.Both})),
		outgoing+" | src/web/pages.py directly | tests/test_web.py transitively")
}

func TestRiskNamesOneTarget(t *testing.T) {
	t.Parallel()
	r := newRepo(t, layers(files{
		"src/web/api.py": "from fastapi import FastAPI\napp = FastAPI()\n@app.get('/size')\ndef size(): pass\nclass Cart:\n    def pay(self): pass\n",
		"pyproject.toml": "[project]\nname = 'shop'\n",
	}))
	for typed, id := range map[string]string{
		"Cart.pay": "src/web/api.py::Cart::pay", "pay": "src/web/api.py::Cart::pay", "src/web/api.py::Cart.pay": "src/web/api.py::Cart::pay",
		"python::symbol:src/web/api.py::size": "src/web/api.py::size", "./src/web/api.py": "src/web/api.py",
		"GET /size": "src/web/api.py::GET /size", "shop": "pyproject.toml::shop", "src/web/": "src/web",
	} {
		expect(t, typed, []string{r.riskOf(typed).Target.ID, r.riskOf(id).Target.ID}, id+" | "+id)
	}
	expect(t, "from a subfolder", []string{r.at("src/web").riskOf("api.py::size").Target.ID}, "src/web/api.py::size")
	p := r.open(project.Options{})
	for typed, want := range map[string]string{
		"size": "ambiguous; give one of:\n  src/app/store.py::size\n  src/web/api.py::size", "keys.py": "nearest: src/app/keys.py", "chek": "nearest: check", " ": "give a target",
	} {
		_, err := p.Risk(project.RiskQuery{Target: typed})
		expectError(t, err, want)
	}
}

func TestRiskCountsWhatIsDeclared(t *testing.T) {
	t.Parallel()
	r := newRepo(t, layers(files{
		".tracemark.yaml": basicConfig + `risk:
  public: ["src/app/store.py::read"]
  services: {api: [src/web], store: [src/app], idle: [src/web/other.py]}
  environments: {live: [src], trial: ["src/app/*.py"]}
  tags: {authentication: [src/web/pages.py], payment: [src/gone]}
`,
		"docs/more.md": "## REQ-7 Dose\nCriticality: Critical System, high\nOwner: @qa\n## REQ-8 Payment security\nCritcality: security\n", "src/dose.py": "# Implements: REQ-7\n",
		"CODEOWNERS": "/src/app/ @core\n/src/web/ @web\n", "src/security/payment.py": "",
	}))
	risk := r.riskOf("src/app/store.py")
	expect(t, "factors", factorsOf(risk), `direct_consumers 4 | transitive_dependants 1.5 | services 4 | other_modules 6 | public_contract 12
		centrality 12 | no_linked_test 10 | several_environments 10 | authentication 35`)
	expectScore(t, risk, report.RiskHigh, 94.5)
	expectText(t, strings.Join(risk.Owners, " "), "@core @web")
	expectText(t, noticesOf(risk.Header), "risk.tags.payment lists src/gone, which matches nothing")
	expect(t, "another symbol of that file", factorsOf(r.riskOf("size")), "services 2 | no_linked_test 10 | several_environments 10")

	risk = r.riskOf("REQ-7")
	expectScore(t, risk, report.RiskHigh, 4+3+10+55)
	expectText(t, noticesOf(risk.Header), `the Criticality "high" is no risk tag`)
	expect(t, "what implements it", factorsOf(r.riskOf("src/dose.py")), "no_linked_test 10 | no_owner 8 | critical_system 55")
	expectText(t, noticesOf(r.riskOf("REQ-8").Header), `the field "Critcality" is not Criticality`)
	for _, named := range []string{"REQ-8", "src/security/payment.py"} {
		expect(t, "a name is no tag", factorsOf(r.riskOf(named)), "no_linked_test 10 | no_owner 8")
	}

	r.replace(".tracemark.yaml", "payment:", "paymnet:")
	_, err := project.Open(r.dir, project.Options{})
	expectError(t, err, `.tracemark.yaml:17: risk.tags names the unknown tag "paymnet"; the nearest is "payment"`)
}

func TestRiskListsTestsWithCommands(t *testing.T) {
	t.Parallel()
	commands := func(r *report.Risk) string {
		return strings.Join(describe(r.Tests, func(t report.RiskTest) string { return fmt.Sprint(t.Linked, " ", t.Command) }), "\n")
	}
	expectText(t, commands(newRepo(t, layers(nil)).riskOf("check")), "true pytest tests/test_key.py::test_linked\nfalse pytest tests/test_web.py::test_page")
	r := newRepo(t, basic(files{
		"tests/go/go.mod": "module m", "tests/go/a/a_test.go": "package a\nimport \"testing\"\n// Verifies: REQ-1\nfunc TestA(t *testing.T) {}\n",
		"tests/js/package.json": `{"name": "j"}`, "tests/js/it's $(x).test.js": "// Verifies: REQ-1\ntest('a', () => {});\n",
		"tests/rs/Cargo.toml": "[package]\nname = 'r'", "tests/rs/tests/dose.rs": "// Verifies: REQ-1\n#[test]\nfn stops() {}\n",
	}))
	expect(t, "commands", strings.Split(commands(r.riskOf("REQ-1")), "\n"), `true (cd tests/go && go test ./a -run '^TestA$')
		true (cd tests/js && npm test -- 'it'\''s $(x).test.js') | true (cd tests/rs && cargo test --test=dose stops)`)
}

func TestRiskGivesItsTestsTheirVerdicts(t *testing.T) {
	t.Parallel()
	r := newRepo(t, layers(files{"junit.xml": `<testsuite><testcase classname="tests.test_key" name="test_linked"><failure/></testcase></testsuite>`}))
	risk, err := r.open(project.Options{Results: []string{"junit.xml"}}).Risk(project.RiskQuery{Target: "REQ-1"})
	r.must(err)
	expect(t, "verdicts", describe(risk.Tests, func(test report.RiskTest) string { return string(test.Verdict) }), "failed")
}

func TestRiskIsPagedAndSummed(t *testing.T) {
	t.Parallel()
	r := newRepo(t, layers(nil))
	whole := r.riskOf("REQ-1")
	var paged []string
	for offset := new(0); offset != nil; {
		page := r.risk(project.RiskQuery{Target: "REQ-1", Limit: 4, Offset: *offset})
		paged, offset = append(paged, reachOf(page)...), page.Page.NextOffset
		expectScore(t, page, whole.Level, *whole.Score)
	}
	expectText(t, strings.Join(paged, " "), strings.Join(reachOf(whole), " "))
	summary := r.risk(project.RiskQuery{Target: "REQ-1", Summary: true})
	if expectScore(t, summary, whole.Level, *whole.Score); len(summary.Affected)+len(summary.Tests) > 0 || summary.Page.Affected != 6 || summary.Truncated {
		t.Errorf("summary: %+v", summary)
	}
}

// Each of these would otherwise score as a thing that nothing depends on.
func TestRiskReachesThroughWhatHolds(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, target, want string
		content            files
	}{
		{"a cycle", "a.py", "b.py directly", files{"a.py": "import b", "b.py": "import a"}},
		{"a re-export, but not all its importers", "one", "b.py directly | c.py::f directly", files{
			"a.py": "one = 1", "b.py": "from a import one", "c.py": "import b\ndef f(): return b.one", "d.py": "import b",
		}},
		{"a fixture", "db", "tests/test_a.py directly", files{"tests/conftest.py": "def db(): pass", "tests/test_a.py": "def test_a(db): pass", "test_b.py": "def test_b(): pass"}},
		{"a package's __init__", "p/__init__.py", "b.py directly", files{"p/__init__.py": "import c", "p/a.py": "", "b.py": "from p import a", "c.py": ""}},
		{"an __init__ on the way", "c.py", "p/__init__.py directly", files{"p/__init__.py": "import c", "p/a.py": "", "b.py": "from p import a", "c.py": ""}},
		{"a package's own tests", "shop", "test_a.py directly", files{"pyproject.toml": "[project]\nname = 'shop'", "a.py": "", "test_a.py": "import a\ndef test_a(): pass"}},
		{"a folder", "p", "b.py directly", files{"p/q/a.py": "", "p/c.py": "import p.q.a", "b.py": "import p.c"}},
		{"a method", "run", "a.py::Job directly | b.py::start transitively", files{"a.py": "class Job:\n    def run(self): pass", "b.py": "from a import Job\ndef start(): return Job()"}},
		{"a Go method", "Job.Run", "a.go::Job directly | c.go::start transitively", files{
			"a.go": "package a\ntype Job int", "b.go": "package a\nfunc (Job) Run() {}", "c.go": "package a\nfunc start() any { return Job(1) }",
		}},
		{"a Java method", "A.run", "A.java::A directly | B.java directly", files{"A.java": "class A { void run() {} }", "B.java": "class B { A a; }"}},
		{"a C file", "a.c", "a.h possibly | b.c possibly", files{"a.h": "", "a.c": `#include "a.h"`, "b.c": "#include \"a.h\"\nint main(void) {}"}},
		{"a handler, but not its rival", "one.py::get", "one.py::GET /a directly", files{
			"one.py": "from flask import Flask\napp = Flask('a')\n@app.get('/a')\ndef get(): pass", "two.py": "from flask import Flask\napp = Flask('a')\n@app.get('/a')\ndef get(): pass",
		}},
		{"a package", "lib", "app/main.js directly | app/package.json::app directly", files{
			"package.json": `{"workspaces": ["lib", "app"]}`, "lib/package.json": `{"name": "lib"}`, "lib/index.js": "",
			"app/package.json": `{"name": "app", "dependencies": {"lib": "*"}}`, "app/main.js": "import 'lib';",
		}},
	} {
		expect(t, c.name, reachOf(newRepo(t, c.content).riskOf(c.target)), c.want)
	}
}
