package change

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/codegraph/sourcetest"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/report"
)

func committed(t *testing.T, files map[string]string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	sourcetest.Write(t, dir, files)
	for _, command := range []string{"init -q", "add .", "-c user.name=a -c user.email=a@example.org commit -qm first"} {
		git := exec.CommandContext(t.Context(), "git", strings.Fields(command)...)
		git.Dir = dir
		git.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
		if output, err := git.CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v: %s", command, err, output)
		}
	}
	return dir
}

// answerOf returns a report without its summary of the code graph, and that apart.
func answerOf(t *testing.T, dir string, leastSaving int) (string, report.CodeSummary) {
	t.Helper()
	return answerWith(t, dir, leastSaving, product.Options{})
}

func answerWith(t *testing.T, dir string, leastSaving int, options product.Options) (string, report.CodeSummary) {
	t.Helper()
	p, err := product.Open(dir, options)
	if err != nil {
		t.Fatal(err)
	}
	r, err := reportSaving(p, Query{}, leastSaving)
	if err != nil {
		t.Fatal(err)
	}
	summary := r.Code
	r.Code = report.CodeSummary{}
	answer, err := json.MarshalIndent(r, "", " ")
	if err != nil {
		t.Fatal(err)
	}
	return string(answer), summary
}

func leavesOut(summary report.CodeSummary) bool {
	return slices.ContainsFunc(summary.Limitations, func(l string) bool { return strings.Contains(l, "leaves out") })
}

// Verifies: REQ-CHANGE
func TestAFocusedReportIsThatOfTheWholeGraph(t *testing.T) {
	const repositories, edits = 12, 15
	narrowed := 0
	for seed := range uint64(repositories) {
		random := rand.New(rand.NewPCG(seed, 0))
		base := sourcetest.Random(random)
		dir := committed(t, base)
		for edit := range edits {
			sourcetest.Write(t, dir, sourcetest.Edited(random, base))
			want, _ := answerOf(t, dir, math.MaxInt)
			got, summary := answerOf(t, dir, 0)
			if got != want {
				t.Fatalf("seed %d, edit %d gives\n%s\nwant\n%s", seed, edit, got, want)
			}
			if leavesOut(summary) {
				narrowed++
			}
		}
	}
	if narrowed < repositories*edits*3/4 {
		t.Errorf("only %d reports left anything out", narrowed)
	}
}

// Verifies: REQ-SERVERS
func TestAReportAfterASaveIsThatOfAFreshRun(t *testing.T) {
	const repositories, saves = 4, 15
	for seed := range uint64(repositories) {
		random := rand.New(rand.NewPCG(seed, 1))
		files := sourcetest.Random(random)
		dir := committed(t, files)
		server := product.Options{Memory: &product.Memory{}, Cache: t.TempDir()}
		for save := range saves {
			files = sourcetest.Edited(random, files)
			sourcetest.Write(t, dir, files)
			want, wantCode := answerOf(t, dir, 0)
			got, gotCode := answerWith(t, dir, 0, server)
			if got != want || !reflect.DeepEqual(gotCode, wantCode) {
				t.Fatalf("seed %d, save %d gives\n%s\n%v\nwant\n%s\n%v", seed, save, got, gotCode, want, wantCode)
			}
		}
	}
}

// Verifies: REQ-CHANGE
func TestAFocusHoldsTheUsersThatDoNotImportTheChange(t *testing.T) {
	headers := map[string]string{"m0.c": "#include \"h0.h\"\nint f(void) { return EDIT; }\n", "h0.h": "\n"}
	for i := 1; i <= 9; i++ {
		headers[fmt.Sprintf("m%d.c", i)] = fmt.Sprintf("#include \"h%d.h\"\n#include \"h%d.h\"\n", i-1, i)
		headers[fmt.Sprintf("h%d.h", i)] = "\n"
	}
	headers["test_last.c"] = "#include \"h9.h\"\nvoid test_it(void) {}\n"
	for changed, files := range map[string]map[string]string{
		"m0.c": headers,
		"app/__init__.py": {
			"app/__init__.py": "print(EDIT)\n", "app/a.py": "a = 1\n",
			"test_last.py": "from app.a import a\ndef test_it(): a\n",
		},
	} {
		dir := committed(t, files)
		sourcetest.Write(t, dir, map[string]string{changed: strings.ReplaceAll(files[changed], "EDIT", "2")})
		want, _ := answerOf(t, dir, math.MaxInt)
		if got, _ := answerOf(t, dir, 0); got != want || !strings.Contains(got, "test_last") {
			t.Errorf("a change to %s gives\n%s\nwant, with its test\n%s", changed, got, want)
		}
	}
}

// Verifies: REQ-CHANGE
func TestAFileThatCannotNameTheChangeIsNotParsed(t *testing.T) {
	dir := committed(t, map[string]string{
		"a.c": "int a(void) { return 1; }\n", "a.js": "export const a = 1\n", "a.py": "a = 1\n", "run.py": "import_module(a)\n",
		"table.c": "int table(void) { return 1; }\n", "B.java": "class B {}\n", "load.js": "require(a)\n",
		"bundle.js": strings.Repeat("(function (c) { require(c) });", 1000),
	})
	sourcetest.Write(t, dir, map[string]string{"a.c": "int a;\n", "a.js": "export const a = 2\n", "a.py": "a = 2\n"})
	_, summary := answerOf(t, dir, 0)
	limitations := strings.Join(summary.Limitations, "\n")
	for _, want := range []string{"leaves out 3 source files of 8", "the code: run.py:1", "the code: load.js:1"} {
		if !strings.Contains(limitations, want) {
			t.Errorf("the limitations lack %q:\n%s", want, limitations)
		}
	}
}

// Verifies: REQ-CHANGE
func TestAnImportThatMayMeanTheChangeIsStillALimit(t *testing.T) {
	dir := committed(t, map[string]string{
		"core.ts": "export const a = 1\n", "a.ts": "import {a} from './gen/core'\n", "b.ts": "import {a} from '~/core'\n",
		"low.h": "int a;\n", "a.c": "#include \"inc\\low.h\"\n", "other.c": "#include \"high.h\"\n",
	})
	sourcetest.Write(t, dir, map[string]string{"core.ts": "export const a = 2\n", "low.h": "int b;\n"})
	_, summary := answerOf(t, dir, 0)
	limitations := strings.Join(summary.Limitations, "\n")
	for _, want := range []string{"leaves out 1 source file of 6", "./gen/core (a.ts:1)", "~/core (b.ts:1)", "low.h (a.c:1)"} {
		if !strings.Contains(limitations, want) {
			t.Errorf("the limitations lack %q:\n%s", want, limitations)
		}
	}
}
