package project_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/report"
)

// crossings describes the edges between repositories, without the adapters in the IDs of their ends.
func (r repo) crossings() []string {
	r.t.Helper()
	code, err := r.across().Code()
	r.must(err)
	names := map[string]string{}
	for _, node := range code.Nodes {
		_, name, _ := strings.Cut(node.ID, "::")
		names[node.ID] = strings.TrimPrefix(node.Repo+" ", " ") + strings.TrimPrefix(name, "file:")
	}
	return describe(code.Edges, func(e *report.Edge) string {
		if names[e.From] == "" || names[e.To] == "" {
			r.t.Errorf("%s has an end that is no node", e.ID)
		}
		if e.AdapterID != "across-repos" {
			return ""
		}
		return fmt.Sprintf("%s > %s %s", names[e.From], names[e.To], e.Confidence)
	})
}

// Verifies: REQ-ACROSS
func TestDependenciesJoinCodeGraphs(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		app, lib files
		want     string
	}{
		"Go": {
			files{"go.mod": "module x.test/app\nrequire x.test/lib/v2 v2.0.0\n", "a.go": "package a\nimport (\n\"fmt\"\n\"x.test/lib/v2\"\n\"x.test/lib/v2/keys\"\n\"x.test/lib/v2/gone\"\n\"x.test/lib/v22\"\n)\n"},
			files{"go.mod": "module x.test/lib/v2\n", "l.go": "package lib\n", "keys/k.go": "package keys\n"},
			`package:go.mod > lib package:go.mod direct | a.go > lib package:. direct | a.go > lib package:keys direct | a.go > lib package:go.mod inferred`,
		},
		"Python": {
			files{
				"pyproject.toml": "[project]\nname='app'\ndependencies=['Acme_Lib>=1']\n",
				"a.py":           "import os, tests\nfrom acme.keys import check\n", "b.py": "from acme import store\n", "c.py": "import acme.native\n",
			},
			files{"pyproject.toml": "[project]\nname='acme-lib'\n", "src/acme/__init__.py": "", "src/acme/keys.py": "", "src/acme/store.py": "", "tests/__init__.py": ""},
			`package:pyproject.toml > lib package:pyproject.toml direct | a.py > lib src/acme/keys.py direct | b.py > lib src/acme/store.py direct
			c.py > lib src/acme/__init__.py inferred`,
		},
		"TypeScript, by exports": {
			files{
				"package.json": `{"dependencies": {"@x/lib": "1"}}`,
				"a.ts":         `import "@x/lib"`, "b.ts": `import "@x/lib/parts/key"`, "c.ts": `import "@x/lib/hidden"`, "d.ts": `import "@x/library"`,
			},
			files{
				"package.json":  `{"name": "@x/lib", "exports": {".": "./dist/index.js", "./parts/*": "./src/inner/*.ts"}}`,
				"tsconfig.json": `{"compilerOptions": {"outDir": "dist", "rootDir": "src"}}`, "src/index.ts": "", "src/inner/key.ts": "", "hidden.ts": "",
			},
			`package:package.json > lib package:package.json direct | a.ts > lib src/index.ts direct | b.ts > lib src/inner/key.ts direct
			c.ts > lib package:package.json inferred`,
		},
		"JavaScript, by main": {
			files{"package.json": `{"devDependencies": {"lib": "1"}}`, "a.js": `require("lib")`, "b.js": `require("lib/util/text")`},
			files{"pkg/package.json": `{"name": "lib", "main": "main.js"}`, "pkg/main.js": "", "pkg/util/text.js": ""},
			`package:package.json > lib package:pkg/package.json direct | a.js > lib pkg/main.js direct | b.js > lib pkg/util/text.js direct`,
		},
		"Rust": {
			files{
				"Cargo.toml":  "[package]\nname='app'\n[dependencies]\nacme-lib='1'\nshort={package='acme-other', version='1'}\n",
				"src/main.rs": "use acme_lib::keys::check;\nuse acme_lib::Top;\nuse short::Thing;\nuse std::fmt;\n",
			},
			files{
				"Cargo.toml": "[package]\nname='acme-lib'\n", "src/lib.rs": "pub mod keys;\n", "src/keys/mod.rs": "",
				"other/Cargo.toml": "[package]\nname='acme-other'\n", "other/src/lib.rs": "",
			},
			`package:Cargo.toml > lib package:Cargo.toml direct | package:Cargo.toml > lib package:other/Cargo.toml direct
			src/main.rs > lib src/keys/mod.rs inferred | src/main.rs > lib src/lib.rs inferred | src/main.rs > lib other/src/lib.rs inferred`,
		},
		"no dependency": {
			files{"package.json": `{"dependencies": {"other": "1"}}`, "a.js": `require("lib")`},
			files{"package.json": `{"name": "lib"}`, "index.js": ""}, "",
		},
		"two packages of one name": {
			files{"package.json": `{"dependencies": {"lib": "1"}}`},
			files{"a/package.json": `{"name": "lib"}`, "b/package.json": `{"name": "lib"}`},
			"package:package.json > lib package:a/package.json heuristic | package:package.json > lib package:b/package.json heuristic",
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProduct(t)
			app, lib := p.add("app", "A", "", names("lib")), p.add("lib", "L", "", "")
			app.write(c.app)
			lib.write(c.lib)
			expect(t, "checked out", app.crossings(), c.want)

			lib.export("lib", withProvenance())
			app.export("app", withProvenance())
			p.must(os.RemoveAll(lib.dir))
			app.replace(".tracemark.yaml", "path: ../lib", "export: ../lib.json, export_code: ../lib-code.json")
			expect(t, "with the library exported", app.crossings(), c.want)

			p.write(files{"ledger/.tracemark.yaml": `version: 1
siblings: {app: {export: ../app.json, export_code: ../app-code.json}, lib: {export: ../lib.json, export_code: ../lib-code.json}}`})
			expect(t, "with both exported", describe(p.at("ledger").crossings(), func(c string) string { return strings.TrimPrefix(c, "app ") }), c.want)
		})
	}
}

func TestASiblingWithoutACodeGraphIsAGap(t *testing.T) {
	t.Parallel()
	p := newProduct(t)
	p.add("b", "B", "## B-1\n", "").export("b", withProvenance())
	code, err := p.add("a", "A", "", names("b: export: ../b.json", "c")).across().Code()
	p.must(err)
	expect(t, "gaps", describe(code.Gaps, func(g report.CodeGap) string { return g.Repo }), "b | c")
	expectText(t, strings.Join(code.Limitations, "\n"), "set siblings.b.export_code", "sibling c: NOT REACHABLE")
}
