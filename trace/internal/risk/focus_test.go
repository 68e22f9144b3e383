package risk

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/codegraph/sourcetest"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/report"
)

// assessorsOf returns one that reads all of some files, and one that reads as few as it can.
func assessorsOf(t *testing.T, files map[string]string) (whole, focused *Assessor) {
	t.Helper()
	dir := t.TempDir()
	sourcetest.Write(t, dir, files)
	p, err := product.Open(dir, product.Options{})
	if err != nil {
		t.Fatal(err)
	}
	whole, focused = NewAssessor(p), NewAssessor(p)
	whole.leastSaving = math.MaxInt
	focused.leastSaving = 0
	return whole, focused
}

func (as *Assessor) queryOf(typed string, direction report.Direction) Query {
	q := Query{
		Target: Target{Typed: typed, FromRoot: typed}, Direction: direction, Limit: 1000,
		Bounds: report.RiskBounds{Depth: 100, Nodes: math.MaxInt, Edges: math.MaxInt, MinConfidence: report.Heuristic},
	}
	if item := as.product.Graph.Item(trace.Ref{ID: typed}); item != nil {
		q.Target.Items = []*trace.Item{item}
	}
	return q
}

// answerOf returns a report or an error as text. It gives the limits of the code graph apart.
func answerOf(t *testing.T, as *Assessor, q Query) (answer, limitations string) {
	t.Helper()
	r, err := as.Assess(q)
	if err != nil {
		return err.Error(), ""
	}
	limitations = strings.Join(r.Code.Limitations, "\n")
	r.Code = report.CodeSummary{}
	text, err := json.MarshalIndent(r, "", " ")
	if err != nil {
		t.Fatal(err)
	}
	return string(text), limitations
}

// targetsOf returns the ID and the name of every node, and a name that nothing has.
func targetsOf(t *testing.T, whole *Assessor) []string {
	t.Helper()
	l, err := whole.whole()
	if err != nil {
		t.Fatal(err)
	}
	targets := []string{"f11"}
	for _, n := range l.nodes {
		targets = append(targets, n.id, n.label)
	}
	slices.Sort(targets)
	return slices.Compact(targets)
}

// Verifies: REQ-RISK
func TestAFocusedAnswerIsThatOfTheWholeGraph(t *testing.T) {
	const repositories, queries = 20, 40
	narrowed := 0
	for seed := range uint64(repositories) {
		random := rand.New(rand.NewPCG(seed, 0))
		whole, focused := assessorsOf(t, sourcetest.Edited(random, sourcetest.Random(random)))
		targets := targetsOf(t, whole)
		for range queries {
			directions := []report.Direction{report.Incoming, report.Incoming, report.Outgoing, report.Both}
			q := whole.queryOf(sourcetest.Pick(random, targets), sourcetest.Pick(random, directions))
			q.Bounds.Depth = sourcetest.Pick(random, []int{1, 100, 100})
			want, _ := answerOf(t, whole, q)
			got, limitations := answerOf(t, focused, q)
			if got != want {
				t.Fatalf("seed %d: %s of %s gives\n%s\nwant\n%s", seed, q.Direction, q.Target.Typed, got, want)
			}
			if strings.Contains(limitations, "leaves out") {
				narrowed++
			}
		}
	}
	if narrowed < repositories*queries/2 {
		t.Errorf("only %d answers left anything out", narrowed)
	}
}

// Verifies: REQ-RISK
func TestRiskReadsWhatItsAnswerNeedsAndNoMore(t *testing.T) {
	others := map[string]string{
		"core.js": "export function pay() {}\n", "user.js": "import {pay} from './core'\npay()\n",
		"table.c": "#include <stdint.h>\nint table[] = {1};\n", "bundle.js": strings.Repeat("(c => require(c));", 1000),
		"hub.py": "x = 1\n", "a.py": "import hub\n", "b.py": "import hub\n", "c.py": "import hub\n", "alone.py": "default = 1\n",
	}
	for _, c := range []struct {
		name, target, more, want string
		left                     int
	}{
		{"a file", "core.js", "", `"level": "LOW"`, 7},
		{"a symbol", "pay", "", `"level": "LOW"`, 7},
		{"a namesake", "pay", "function pay() {}", "pay is ambiguous", 0},
		{"a namesake that is not written", "default", "module.exports = function () {}", "default is ambiguous", 0},
		{"a broken file that names it", "pay", "pay(", "more.js did not parse", 7},
		{"a broken file that does not", "pay", "other(", `"level": "LOW"`, 8},
		{"a bundle that loads it", "core.js", strings.Repeat("import('./core' + a);", 1000), "code-dynamic", 7},
		{"a file with as many neighbours as any near it", "user.js", "", `"level": "LOW"`, 5},
		{"the best connected file", "hub.py", "", "3 neighbours, where the most is 3", 1},
	} {
		files := maps.Clone(others)
		files["more.js"] = c.more
		whole, focused := assessorsOf(t, files)
		got, limitations := answerOf(t, focused, whole.queryOf(c.target, report.Incoming))
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: the answer lacks %q:\n%s", c.name, c.want, got)
		}
		if c.left > 0 && !strings.Contains(limitations, fmt.Sprintf("leaves out %d source file", c.left)) {
			t.Errorf("%s: %d files should be left out:\n%s", c.name, c.left, limitations)
		}
	}
}

// Verifies: REQ-RISK
func TestAnAnswerDoesNotDependOnTheQueriesBeforeOrBesideIt(t *testing.T) {
	whole, shared := assessorsOf(t, sourcetest.Random(rand.New(rand.NewPCG(1, 0))))
	var askers sync.WaitGroup
	for _, target := range []string{"REQ-1", "REQ-1", "REQ-2", "app/m2.py", "app/m2.py", "ui/m3.ts"} {
		askers.Go(func() {
			q := whole.queryOf(target, report.Both)
			for q.Offset = range 3 {
				fresh := NewAssessor(whole.product)
				fresh.leastSaving = 0
				want, wantErr := fresh.Assess(q)
				got, err := shared.Assess(q)
				if err != nil || wantErr != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("%s from %d on gives %+v, %v; want %+v, %v", target, q.Offset, got, err, want, wantErr)
				}
			}
		})
	}
	askers.Wait()
}
