// Package sourcetest makes small repositories at random, whose files depend on each other in every way that the
// code graph knows. Tests hold what part of a graph tells of them against what all of it does.
package sourcetest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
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
			"@app.get('/r%')\ndef serve#(): return f#()", "import_module(f'app.{name}')", "def broken(:\n    f%(  # from m%",
			"def default(): return f#()", "# Implements: REQ-%", "# Verifies: REQ-%\ndef test_need#_%(): pass",
		},
		always: "def f#(): return EDIT\nclass C#:\n    def run(self): return f#()",
	}, {
		paths: []string{"web/m1.ts", "web/m2.js", "web/index.ts", "ui/m3.ts", "ui/m4.ts", "ui/a.test.ts"},
		lines: []string{
			"import { f% } from /* why */ '../web/m%'\nexport function g#() { return f%() }", "export * from './m%'",
			"import * as web from '@web'\nexport const v# = web.f%()", "const m% = require(\n  // why\n  `./m%`)",
			"import data from '../data.json'", "import('./m%')", "app.get('/r%', f#)", "it('works', () => f#())",
			"import('../ui/' + name)", "import '../out/m%.js'", "function broken( { f%(", "import './View.vue'",
			"module.exports = function () {}", "import '@/ui/m%'", "jest.requireActual('./m%')", "// Implements: REQ-%",
		},
		always: "export function f#() { return EDIT }",
	}, {
		paths:  []string{"fw/m1.c", "fw/m2.c", "fw/m3.c", "inc/m1.h", "inc/m2.h", "inc/m3.h", "tests/test_c.c"},
		lines:  []string{`#include "m%.h"`, "#  include /* why */ <inc/m%.h>", "void test_#(void) {}", `#include "gen/m%.h"`, "#include NAME"},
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
	const settings = `version: 1
name: a
types: {requirement: {id: 'REQ-\d+', files: [needs.md]}}
code: {components: [app, web, ui, fw], tests: [tests, '**/*.test.ts']}
links:
  Implements: {from: [component], to: [requirement]}
  Verifies: {from: [test], to: [requirement]}
fragments: [other.json]
risk: {public: ['tools/m6.py::f6'], tags: {security: [GET /r1, 'ui/m4.ts::f4']}}
`
	const needs = "## REQ-1 One\n\nIt %s.\n\n## REQ-2 Two\n\n## REQ-3 Three\n\n## REQ-4 Four\n"
	return map[string][2]string{
		".tracemark.yaml":    {settings, settings + "exclude: [app/m1.py]\n"},
		"needs.md":           {fmt.Sprintf(needs, "runs"), fmt.Sprintf(needs, "walks")},
		"web/View.vue":       {"<script>import './m1'</script>", "<script>import '../ui/m3'</script>"},
		"ui/tsconfig.json":   {`{"extends": "../tsconfig.json"}`, "{"},
		"ui/package.json":    {`{"name": "ui"}`, `{"name": "ui", "dependencies": {"web": "1"}}`},
		"web/package.json":   {`{"name": "web", "dependencies": {"ui": "1"}}`, `{"name": "web"}`},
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
		lines = append(lines, strings.ReplaceAll(Pick(random, k.lines), "%", fmt.Sprint(1+random.IntN(4))))
	}
	number := strings.TrimLeft(strings.TrimSuffix(file, path.Ext(file)), "abcdefghijklmnopqrstuvwxyz_./")
	numbered := strings.NewReplacer("#i", "#i", "#  ", "#  ", "#", number)
	return numbered.Replace(strings.Join(append(lines, k.always), "\n")) + "\n"
}

// Pick returns one of some things.
func Pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// Random returns the text of each file of a repository. An empty one stands for an absent file.
func Random(random *rand.Rand) map[string]string {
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

// Edited changes one or two files.
func Edited(random *rand.Rand, base map[string]string) map[string]string {
	files, others := maps.Clone(base), Random(random)
	for range 1 + random.IntN(2) {
		file := Pick(random, slices.Sorted(maps.Keys(files)))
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

// Write writes some files, and removes those that are empty.
func Write(t *testing.T, dir string, files map[string]string) {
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
