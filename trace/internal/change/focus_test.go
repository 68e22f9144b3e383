package change

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/report"
)

// sourceKind is some files of one language, and the lines that they are made of.
// In a line, # stands for the file's own number and % for any other.
type sourceKind struct {
	paths, lines []string
	// always ends each file.
	always string
}

func sourceKinds() []sourceKind {
	return []sourceKind{{
		paths: []string{
			"app/__init__.py", "app/m1.py", "app/m2.py", "app/sub/__init__.py", "app/sub/m3.py", "app/sub/m4.py",
			"lib/src/m5.py", "tools/m6.py", "tools/m7.py", "tests/conftest.py", "tests/test_a.py", "tests/test_b.py",
		},
		lines: []string{
			"from app.m% import f%\ndef g#(): return f%()", "from .m% import *\ndef h#(): return f%()",
			"import app\ndef i#(): return app.m%.f%()", "from app import sub\ndef j#(): return sub.m%.C%().run()",
			"from app.sub.m% import C%\nclass D#(C%):\n    def go(self, x): return self.run(), x.run()",
			"from . import m%\nvalue = m%.f%()", "from app import f%", "import m%\ndef test_#(): m%.f%()",
			"import_module('app.m%')", "import_module(name)", "print 'old'\nfrom app.sub import m%", "def test_#_%(): pass",
			"@app.get('/r%')\ndef serve#(): return f#()",
		},
		always: "def f#(): return EDIT\nclass C#:\n    def run(self): return f#()",
	}, {
		paths: []string{"web/m1.ts", "web/m2.js", "web/index.ts", "ui/m3.ts", "ui/m4.ts", "ui/a.test.ts"},
		lines: []string{
			"import { f% } from /* why */ '../web/m%'\nexport function g#() { return f%() }", "export * from './m%'",
			"import * as web from '@web'\nexport const v# = web.f%()", "const m% = require(\n  // why\n  `./m%`)",
			"import data from '../data.json'", "import('./m%')", "app.get('/r%', f#)", "it('works', () => f#())",
		},
		always: "export function f#() { return EDIT }",
	}, {
		paths:  []string{"fw/m1.c", "fw/m2.c", "fw/m3.c", "inc/m1.h", "inc/m2.h", "inc/m3.h", "tests/test_c.c"},
		lines:  []string{`#include "m%.h"`, "#  include /* why */ <inc/m%.h>", "void test_#(void) {}"},
		always: "int f#(void) { return EDIT; }",
	}, {
		paths:  []string{"svc/m1.go", "svc/m2.go", "cmd/m3.go"},
		lines:  []string{"import \"example.org/x/svc\"\nfunc G#() int { return svc.F%() }", "func H#() int { return F%() }"},
		always: "func F#() int { return EDIT }",
	}}
}

// otherFiles holds two versions of each file that changes what an import means, or joins files without one.
func otherFiles() map[string][2]string {
	const contract = "openapi: 3.0.0\ninfo: {title: a, version: '1'}\npaths:\n  /r%d:\n    get: {responses: {'200': {description: a}}}\n"
	const fragment = `{"schemaVersion": 1, "adapter": {"id": "other", "version": "1", "sourceTool": "t", "status": "available",
		"capabilities": {"nodeKinds": ["file"], "edgeKinds": ["calls"]}},
		"nodes": [{"id": "a", "kind": "file", "label": "a", "location": {"file": "web/m1.ts"}},
			{"id": "b", "kind": "file", "label": "b", "location": {"file": "%s"}}],
		"edges": [{"id": "e", "from": "a", "to": "b", "kind": "calls", "confidence": "direct", "evidence": "e", "sourceTool": "t"}]}`
	const settings = "version: 1\nname: a\ntypes:\n  requirement: {id: 'REQ-\\d+', files: [needs.md]}\nfragments: [other.json]\n"
	return map[string][2]string{
		".tracemark.yaml":    {settings, settings + "exclude: [app/m1.py]\n"},
		"needs.md":           {"## REQ-1 One\n\nIt runs.\n", "## REQ-1 One\n\nIt walks.\n"},
		"other.json":         {fmt.Sprintf(fragment, "app/m2.py"), fmt.Sprintf(fragment, "fw/m1.c")},
		"openapi.yaml":       {fmt.Sprintf(contract, 1), fmt.Sprintf(contract, 2)},
		"data.json":          {"1", "2"},
		"go.mod":             {"module example.org/x\n", "module example.org/y\n"},
		"lib/pyproject.toml": {"[project]\nname = 'lib'\n", "[project]\nname = 'other'\n"},
		"tsconfig.json": {
			`{"compilerOptions": {"paths": {"@web": ["./web/index.ts"]}}}`, `{"compilerOptions": {"paths": {"@web": ["./ui/m3.ts"]}}}`,
		},
	}
}

func (k sourceKind) text(random *rand.Rand, file string) string {
	var lines []string
	if path.Ext(file) == ".go" {
		lines = append(lines, "package "+path.Dir(file))
	}
	for range random.IntN(4) {
		lines = append(lines, strings.ReplaceAll(pick(random, k.lines), "%", fmt.Sprint(1+random.IntN(4))))
	}
	number := strings.TrimLeft(strings.TrimSuffix(file, path.Ext(file)), "abcdefghijklmnopqrstuvwxyz_./")
	numbered := strings.NewReplacer("#i", "#i", "#  ", "#  ", "#", number)
	return numbered.Replace(strings.Join(append(lines, k.always), "\n")) + "\n"
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// randomFiles leaves some files empty, which stands for absent.
func randomFiles(random *rand.Rand) map[string]string {
	files := map[string]string{}
	for _, kind := range sourceKinds() {
		for _, file := range kind.paths {
			files[file] = ""
			if random.IntN(10) > 0 {
				files[file] = kind.text(random, file)
			}
		}
	}
	for file, versions := range otherFiles() {
		files[file] = versions[0]
	}
	return files
}

// edited changes one or two files.
func edited(random *rand.Rand, base map[string]string) map[string]string {
	files, others := maps.Clone(base), randomFiles(random)
	for range 1 + random.IntN(2) {
		file := pick(random, slices.Sorted(maps.Keys(files)))
		switch versions, isOther := otherFiles()[file]; {
		case isOther:
			files[file] = versions[1]
		case random.IntN(2) == 0:
			files[file] = strings.ReplaceAll(files[file], "EDIT", "2")
		case random.IntN(4) == 0:
			files[file] = ""
		default:
			files[file] = others[file]
		}
	}
	return files
}

func writeFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for file, text := range files {
		onDisk := filepath.Join(dir, file)
		err := os.RemoveAll(onDisk)
		if err == nil && text != "" {
			_ = os.MkdirAll(filepath.Dir(onDisk), 0o700) // Writing then fails too.
			err = os.WriteFile(onDisk, []byte(text), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func committed(t *testing.T, files map[string]string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	writeFiles(t, dir, files)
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
	p, err := product.Open(dir, product.Options{})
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
		base := randomFiles(random)
		dir := committed(t, base)
		for edit := range edits {
			writeFiles(t, dir, edited(random, base))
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
		writeFiles(t, dir, map[string]string{changed: strings.ReplaceAll(files[changed], "EDIT", "2")})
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
		"table.c": "int table(void) { return 1; }\n", "bundle.js": "function b(c) { require(c) }\n", "B.java": "class B {}\n",
	})
	writeFiles(t, dir, map[string]string{"a.c": "int a;\n", "a.js": "export const a = 2\n", "a.py": "a = 2\n"})
	_, summary := answerOf(t, dir, 0)
	limitations := strings.Join(summary.Limitations, "\n")
	for _, want := range []string{"leaves out 3 source files of 7", "without running the code: run.py:1"} {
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
	writeFiles(t, dir, map[string]string{"core.ts": "export const a = 2\n", "low.h": "int b;\n"})
	_, summary := answerOf(t, dir, 0)
	limitations := strings.Join(summary.Limitations, "\n")
	for _, want := range []string{"leaves out 1 source file of 6", "./gen/core (a.ts:1)", "outside it: ~", "low.h (a.c:1)"} {
		if !strings.Contains(limitations, want) {
			t.Errorf("the limitations lack %q:\n%s", want, limitations)
		}
	}
}
