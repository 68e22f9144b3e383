package project_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace/internal/enrich/enrichtest"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// tracedShop is the project that CodeGraph's recordings are about, with a requirement that prices implement.
func tracedShop(t *testing.T) repo {
	t.Helper()
	r := repo{t, enrichtest.Shop(t)}
	r.write(basic(files{
		".tracemark.yaml":      strings.Replace(basicConfig, "src/**", "shop/**", 1),
		"tests/test_linked.py": "# Verifies: REQ-1\ndef test_rounding():\n    pass\n",
		"tests/price_spec.rb":  "",
		"tests/conftest.py":    "",
	}))
	r.replace("shop/price.py", "* 1.2\n", "* 1.2\n# Implements: REQ-1\n")
	return r
}

// secondOpinion answers a query without CodeGraph and with it.
func (r repo) secondOpinion(query project.RiskQuery) (without, with *report.Risk) {
	r.t.Helper()
	ask := func(options project.Options) *report.Risk {
		p, err := project.Open(r.dir, options)
		r.must(err)
		defer p.Close()
		answer, err := p.Risk(query)
		r.must(err)
		return answer
	}
	return ask(project.Options{}), ask(project.Options{CodeGraph: true})
}

const recordedTest = `    "tests/test_cart.py"`

func fitsSchema(r *report.Risk) error {
	var printed bytes.Buffer
	schema, err := jsonschema.NewCompiler().Compile("../../docs/schema/risk.json")
	if err := errors.Join(err, render.JSON(&printed, r)); err != nil {
		return err
	}
	document, err := jsonschema.UnmarshalJSON(&printed)
	return errors.Join(err, schema.Validate(document))
}

func onlyAdds(t *testing.T, without, with *report.Risk) {
	t.Helper()
	if !reflect.DeepEqual(with.Factors, without.Factors) || !reflect.DeepEqual(with.Affected, without.Affected) ||
		!slices.Equal(with.Tests[:len(without.Tests)], without.Tests) || !slices.Equal(with.UnknownBecause[:len(without.UnknownBecause)], without.UnknownBecause) {
		t.Errorf("%+v becomes %+v", without, with)
	}
}

// Verifies: REQ-ENRICH
func TestCodeGraphNeverLowersARisk(t *testing.T) {
	r := tracedShop(t)
	for name, c := range map[string]struct{ script, doubt string }{
		"an answer":       {enrichtest.Replay(t, r.dir, "fresh"), ""},
		"no tests":        {enrichtest.Replay(t, r.dir, "fresh", recordedTest, ""), ""},
		"more tests":      {enrichtest.Replay(t, r.dir, "fresh", recordedTest, `"tests/test_weight.py"`), ""},
		"a new dependant": {enrichtest.Replay(t, r.dir, "fresh", `"filePath": "tests/test_cart.py"`, `"filePath": "shop/weight.py"`), "codegraph-unconfirmed"},
		"no index":        {enrichtest.Replay(t, r.dir, "missing"), "codegraph-missing"},
		"a stale index":   {enrichtest.Replay(t, r.dir, "stale"), "codegraph-stale"},
		"an old program":  {enrichtest.Replay(t, r.dir, "old"), "codegraph-incompatible"},
		"a flood":         {"yes", "codegraph-truncated"},
		"silence":         {"sleep 600", "codegraph-timed-out"},
	} {
		t.Run(name, func(t *testing.T) {
			enrichtest.Install(t, c.script)
			// The method has no linked test, and CodeGraph's must not count as one. The second walk is UNKNOWN by itself.
			for i, query := range []project.RiskQuery{{Target: "shop/cart.py::Cart::total"}, {Target: "shop/price.py::net", Depth: 1}} {
				without, with := r.secondOpinion(query)
				if (without.Level == report.RiskUnknown) != (i == 1) {
					t.Fatalf("%s is %s by itself", query.Target, without.Level)
				}
				onlyAdds(t, without, with)
				r.must(fitsSchema(with))
				if (i == 1 || c.doubt != "") != (with.Level == report.RiskUnknown && with.Score == nil) ||
					(c.doubt == "" && (with.Level != without.Level || !reflect.DeepEqual(with.Score, without.Score))) {
					t.Errorf("%s goes from %s to %s: %q", query.Target, without.Level, with.Level, with.UnknownBecause)
				}
				if doubts := with.UnknownBecause; i == 0 && c.doubt != "" && (len(doubts) != 1 || doubts[0].Code != c.doubt || doubts[0].Fix == "") {
					t.Errorf("the doubts are %q, want %s", doubts, c.doubt)
				}
			}
		})
	}
}

// Verifies: REQ-ENRICH
func TestCodeGraphsTestsRankLastAndArePaged(t *testing.T) {
	r := tracedShop(t)
	enrichtest.Install(t, enrichtest.Replay(t, r.dir, "fresh",
		recordedTest, `"tests/conftest.py", "tests/price_spec.rb", "tests/test_cart.py", "tests/test_weight.py"`))
	var got []string
	for offset := new(0); offset != nil; {
		_, page := r.secondOpinion(project.RiskQuery{Target: "shop/price.py", Limit: 1, Offset: *offset})
		for _, test := range page.Tests {
			got = append(got, test.ID+" | "+test.Because+" | "+test.Command)
		}
		offset = page.Page.NextOffset
	}
	want := []string{
		"tests/test_linked.py::test_rounding | Verifies REQ-1 | pytest tests/test_linked.py::test_rounding",
		"tests/test_cart.py | transitively affected, through shop/cart.py | pytest tests/test_cart.py",
		"tests/price_spec.rb | named by CodeGraph | ",
		"tests/test_weight.py | named by CodeGraph | pytest tests/test_weight.py",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the tests are:\n%s", strings.Join(got, "\n"))
	}
}

// Verifies: REQ-ENRICH
func TestWhatCodeGraphIsAskedAbout(t *testing.T) {
	r := tracedShop(t)
	folder := enrichtest.Install(t, "echo >>ran\n"+enrichtest.Replay(t, r.dir, "fresh"))
	for _, query := range []project.RiskQuery{{Target: "REQ-2"}, {Target: "gross", Direction: report.Outgoing}} {
		without, with := r.secondOpinion(query)
		if with.CodeGraph != nil || with.Level != without.Level || with.Notices[len(with.Notices)-1].Code != "codegraph-not-asked" {
			t.Errorf("%s gives %+v", query.Target, with)
		}
	}
	p, err := project.Open(r.dir, project.Options{})
	r.must(err)
	defer p.Close()
	_, err = p.Risk(project.RiskQuery{Target: "shop/price.py"})
	r.must(err)
	if _, err := os.Stat(filepath.Join(folder, "ran")); err == nil {
		t.Error("CodeGraph ran unasked")
	}
	for target, want := range map[string]string{"REQ-1": "shop/price.py", "shop/price.py": "shop/price.py", "total": "shop/cart.py::Cart::total"} {
		if _, with := r.secondOpinion(project.RiskQuery{Target: target}); !slices.Equal(with.CodeGraph.Anchors, []string{want}) || with.Score == nil {
			t.Errorf("%s gives %+v, %q", target, with.CodeGraph, with.UnknownBecause)
		}
	}
}

// Verifies: REQ-ENRICH
func TestARepositoryCannotTurnCodeGraphOnOrSupplyIt(t *testing.T) {
	top := newRepo(t, files{"part/.tracemark.yaml": basicConfig, "part/src/a.py": ""}).commit()
	enrichtest.Write(t, top.path("bin"), "exit 1")
	t.Setenv("PATH", top.path("bin"))
	if _, with := top.at("part").secondOpinion(project.RiskQuery{Target: "src/a.py"}); len(with.UnknownBecause) != 1 || with.UnknownBecause[0].Code != "codegraph-missing" {
		t.Errorf("the doubts are %q", with.UnknownBecause)
	}
	for _, setting := range []string{"codegraph: true", "risk: {codegraph: true}"} {
		r := newRepo(t, files{".tracemark.yaml": basicConfig + setting})
		if _, err := project.Open(r.dir, project.Options{}); err == nil || !strings.Contains(err.Error(), "codegraph") {
			t.Errorf("%q gives %v", setting, err)
		}
	}
}

func TestCodeGraphsAnswerIsShown(t *testing.T) {
	r := tracedShop(t)
	enrichtest.Install(t, enrichtest.Replay(t, r.dir, "fresh", `"filePath": "tests/test_cart.py"`, `"filePath": "shop/weight.py"`, `"gross"`, `"<b>\u001b"`))
	_, with := r.secondOpinion(project.RiskQuery{Target: "shop/price.py::net"})
	var text, markdown strings.Builder
	r.must(render.RiskText(&text, with, render.Style{}))
	r.must(render.RiskMarkdown(&markdown, with))
	for _, page := range []string{text.String(), markdown.String()} {
		for _, want := range []string{"CodeGraph 1.6.1 on shop/price.py::net", "shop/cart.py:5", "total · 2 steps\n", "3 steps · reached only by CodeGraph", "dependent files: 3"} {
			if !strings.Contains(page, want) {
				t.Errorf("%q is not in:\n%s", want, page)
			}
		}
	}
	if strings.Contains(text.String(), "\x1b") || strings.Contains(markdown.String(), " <b>") {
		t.Errorf("a symbol's name does not stay text:\n%s%s", &text, &markdown)
	}
}
