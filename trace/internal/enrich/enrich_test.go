package enrich

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/tracemark/tracemark/trace/internal/enrich/enrichtest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// patient finds the program, and gives it more time than a busy machine needs.
func patient(t *testing.T, root string) *program {
	t.Helper()
	p, gap := findProgram(root)
	if gap != nil {
		t.Fatal(gap)
	}
	p.timeout = time.Minute
	return p
}

func netPrice() []Anchor { return []Anchor{{"shop/price.py", "net"}} }

func wantGap(t *testing.T, r Result, kind GapKind, words string) {
	t.Helper()
	if len(r.Gaps) != 1 || r.Gaps[0].Kind != kind || !strings.Contains(r.Gaps[0].Message, words) || r.Gaps[0].Remedy == "" {
		t.Errorf("the gaps are %q, want one that is %s and says %q", r.Gaps, kind, words)
	}
}

// askAboutTheShop holds the stand-in and the real program to the same answers.
func askAboutTheShop(t *testing.T, p *program) {
	t.Helper()
	for _, c := range []struct {
		name             string
		anchors          []Anchor
		dependants, test string
		gap              GapKind
		words            string
	}{
		{name: "a symbol with a namesake", anchors: netPrice(), test: "tests/test_cart.py",
			dependants: "[{shop/price.py gross 5 1} {shop/cart.py total 5 2} {tests/test_cart.py test_total 4 3}]"},
		{name: "a file", anchors: []Anchor{{"shop/price.py", ""}}, test: "tests/test_cart.py",
			dependants: "[{shop/cart.py  1 1} {tests/test_cart.py  1 2}]"},
		{name: "a method", anchors: []Anchor{{"shop/cart.py", "Cart::total"}}, test: "tests/test_cart.py",
			dependants: "[{tests/test_cart.py test_total 4 1}]"},
		{name: "an unknown symbol", anchors: []Anchor{{"shop/price.py", "vat"}}, test: "tests/test_cart.py",
			dependants: "[]", gap: Missing, words: "shop/price.py::vat"},
		{name: "a symbol of another file", anchors: []Anchor{{"shop/weight.py", "gross"}}, test: "tests/test_weight.py",
			dependants: "[]", gap: Missing, words: "shop/weight.py::gross"},
		{name: "the end of another path", anchors: []Anchor{{"price.py", "net"}}, dependants: "[]", gap: Missing, words: "price.py::net"},
		{name: "an option", anchors: []Anchor{{"shop/price.py", "--color"}}, test: "tests/test_cart.py",
			dependants: "[]", gap: Missing, words: "--color"},
		{name: "a deep chain", anchors: []Anchor{{"shop/steps.py", "step0"}},
			dependants: "[{shop/steps.py step1 5 1}]", gap: Truncated, words: "beyond depth 8"},
		{name: "four anchors", test: "tests/test_cart.py",
			anchors:    []Anchor{{"shop/price.py", "net"}, {"shop/cart.py", "Cart"}, {"shop/price.py", ""}, {"shop/weight.py", "net"}},
			dependants: "[{shop/cart.py  1 1} {shop/price.py gross 5 1} {tests/test_cart.py test_total 4 1}]",
			gap:        Truncated, words: "4 places to ask about, of which 3"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := p.ask(c.anchors)
			if fmt.Sprint(r.Dependants) != c.dependants || strings.Join(r.Tests, " ") != c.test || r.Version == "" {
				t.Errorf("got %+v", r)
			}
			if c.gap != "" || len(r.Gaps) > 0 {
				wantGap(t, r, c.gap, c.words)
			}
		})
	}
}

// Verifies: REQ-ENRICH
func TestRecordedAnswers(t *testing.T) {
	root := enrichtest.Shop(t)
	enrichtest.Install(t, enrichtest.Replay(t, root, "fresh"))
	askAboutTheShop(t, patient(t, root))
}

// Verifies: REQ-ENRICH
func TestTheRealProgram(t *testing.T) {
	if _, err := exec.LookPath("codegraph"); err != nil && os.Getenv("CI") == "" {
		t.Skip("CodeGraph is not installed")
	}
	root := enrichtest.Shop(t)
	p := patient(t, root)
	wantGap(t, p.ask(netPrice()), Missing, "no readable index")
	index := exec.Command(p.path, "init", "--yes", root)
	index.Env = p.environment()
	must(t, index.Run())

	before := contents(t, filepath.Join(root, ".codegraph"))
	askAboutTheShop(t, p)
	wantGap(t, patient(t, filepath.Join(root, "shop")).ask(netPrice()), Missing, "no readable index")
	must(t, os.Remove(filepath.Join(root, "shop/weight.py")))
	wantGap(t, p.ask(netPrice()), Stale, "1 removed")
	if !reflect.DeepEqual(before, contents(t, filepath.Join(root, ".codegraph"))) {
		t.Error("the queries changed the index")
	}
}

func contents(t *testing.T, folder string) map[string][]byte {
	t.Helper()
	entries, err := os.ReadDir(folder)
	must(t, err)
	all := map[string][]byte{}
	for _, entry := range entries {
		all[entry.Name()], err = os.ReadFile(filepath.Join(folder, entry.Name()))
		must(t, err)
	}
	return all
}

// Verifies: REQ-ENRICH
func TestAnAnswerThatCannotBeTrustedIsAGap(t *testing.T) {
	const test = `    "tests/test_cart.py"`
	root := enrichtest.Shop(t)
	outside := enrichtest.Shop(t)
	must(t, os.Symlink(outside, filepath.Join(root, "elsewhere")))
	for name, c := range map[string]struct {
		recording string
		edits     []string
		gap       GapKind
		words     string
	}{
		"no index":           {"missing", nil, Missing, "no readable index"},
		"a changed file":     {"stale", nil, Stale, "1 modified"},
		"an old program":     {"old", nil, Incompatible, "version 1.6.0"},
		"a new program":      {"fresh", []string{`"version":"1.`, `"version":"2.`}, Incompatible, "version 2."},
		"no version":         {"fresh", []string{`"version":"1.`, `"version":"\u001b`}, Incompatible, "status"},
		"another's index":    {"fresh", []string{`"projectPath":"$ROOT`, `"projectPath":"$ROOT/..`}, Missing, "no readable index"},
		"an old index":       {"fresh", []string{`"reindexRecommended":false`, `"reindexRecommended":true`}, Stale, "older version"},
		"a partial index":    {"fresh", []string{`"complete"`, `"partial"`}, Stale, "not finished"},
		"unresolved names":   {"fresh", []string{`"pendingRefs":0`, `"pendingRefs":3`}, Stale, "not finished"},
		"another status":     {"fresh", []string{"pendingChanges", "pending"}, Incompatible, "status"},
		"another impact":     {"fresh", []string{`"definitions"`, `"groups"`}, Incompatible, "impact"},
		"other dependants":   {"fresh", []string{`"affected"`, `"reached"`}, Incompatible, "impact"},
		"other edges":        {"fresh", []string{`"edges"`, `"links"`}, Incompatible, "impact"},
		"other tests":        {"fresh", []string{"affectedTests", "tests"}, Incompatible, "affected"},
		"a path upward":      {"fresh", []string{`"filePath": "shop/cart.py"`, `"filePath": "../cart.py"`}, Incompatible, "path"},
		"an absolute path":   {"fresh", []string{test, `"$ROOT/tests/test_cart.py"`}, Incompatible, "path"},
		"a path with a bell": {"fresh", []string{test, `"tests/\u0007.py"`}, Incompatible, "path"},
		"a link outward":     {"fresh", []string{test, `"elsewhere/tests/test_cart.py"`}, Stale, "does not hold"},
		"a folder":           {"fresh", []string{test, `"tests"`}, Stale, "does not hold"},
	} {
		t.Run(name, func(t *testing.T) {
			enrichtest.Install(t, enrichtest.Replay(t, root, c.recording, c.edits...))
			r := patient(t, root).ask(netPrice())
			wantGap(t, r, c.gap, c.words)
			if told := fmt.Sprint(r); strings.Contains(told, root) || strings.Contains(told, "..") || strings.Contains(told, "elsewhere") {
				t.Errorf("the result keeps what it should not: %s", told)
			}
		})
	}
}

func TestTheTwentySixthItemIsAGap(t *testing.T) {
	root := enrichtest.Shop(t)
	var tests []string
	for count := 1; count <= 26; count++ {
		test := fmt.Sprintf("tests/test_%d.py", count)
		must(t, os.WriteFile(filepath.Join(root, test), nil, 0o666))
		if tests = append(tests, `"`+test+`"`); count < 25 {
			continue
		}
		enrichtest.Install(t, enrichtest.Replay(t, root, "fresh", `    "tests/test_cart.py"`, strings.Join(tests, ",")))
		r := patient(t, root).ask(netPrice())
		if len(r.Tests) != 25 {
			t.Errorf("%d of %d tests are kept", len(r.Tests), count)
		}
		if count == 26 || len(r.Gaps) > 0 {
			wantGap(t, r, Truncated, "26 test files")
		}
	}
}
