package project_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

func codeOf(t *testing.T, content files) *report.Code {
	t.Helper()
	r := newRepo(t, files{".tracemark.yaml": "version: 1\nfragments: [graph/*.json]"})
	r.write(content)
	code, err := r.open(project.Options{}).Code()
	r.must(err)
	return code
}

// edgesOf describes the edges of some kinds, less the adapter and the kind of each end, and less "direct".
func edgesOf(code *report.Code, kinds ...string) []string {
	short := func(id string) string {
		_, own, _ := strings.Cut(id, "::")
		return own[strings.IndexByte(own, ':')+1:]
	}
	return describe(code.Edges, func(e *report.Edge) string {
		if !slices.Contains(kinds, e.Kind) {
			return ""
		}
		return strings.TrimSuffix(fmt.Sprintf("%s %s %s %s", short(e.From), e.Kind, short(e.To), e.Confidence), " direct")
	})
}

// Verifies: REQ-CODE-GRAPH
func TestPythonAdapter(t *testing.T) {
	t.Parallel()
	code := codeOf(t, files{
		"src/shop/__init__.py": "from .pay import refund as give_back\nfrom .rates import *",
		"src/shop/rates.py":    "VAT = 20",
		"src/shop/json.py":     "def dumps(): pass",
		"src/shop/pay.py": `import json
class Base:
    def log(self): json.dumps()
class Service(Base):
    def charge(self): self.log()
    def void(self): pass
def refund(): pass
shared = Service()`,
		"src/shop/stock.py": "def refund(): pass",
		"src/shop/web/api.py": `import shop.stock
from fastapi import APIRouter
from .. import pay as p, give_back, VAT
from ..pay import Service, shared
from .gone import x
router = APIRouter(prefix="/v1")

@router.post("/refunds")
def post(service: Service):
    give_back(VAT)
    service.charge()

@other.route("/stock", methods=["GET", "PUT"])
def stock(give_back, thing):
    give_back()
    shop.stock.refund()
    thing.void()

class Cart:
    def __init__(self): self.service = p.Service()
    def pay(self): self.service.void(); shared.log()`,
		"tests/test_pay.py": "from shop.pay import refund\ndef test_refund(): refund()",
		"broken.py":         "def (",
		"deploy.sh":         "",
	})
	const api, pay = "src/shop/web/api.py", "src/shop/pay.py"
	short := strings.NewReplacer(api, "api", pay, "pay", "src/shop/", "").Replace
	expect(t, "imports", describe(edgesOf(code, "imports"), short), `__init__.py imports pay | __init__.py imports rates.py
		api imports stock.py | api imports pay | api imports __init__.py | tests/test_pay.py imports pay`)
	expect(t, "calls", describe(edgesOf(code, "calls"), short), `pay::Service::charge calls pay::Base::log | pay::shared calls pay::Service
		api::post calls pay::refund | api::post calls pay::Service::charge inferred
		api::stock calls stock.py::refund | api::stock calls pay::Service::void heuristic
		api::Cart::__init__ calls pay::Service | api::Cart::pay calls pay::Service::void inferred | api::Cart::pay calls pay::Base::log inferred
		tests/test_pay.py::test_refund calls pay::refund`)
	expectText(t, short(strings.Join(edgesOf(code, "reads"), "\n")), "api::post reads rates.py::VAT", "pay::Service reads pay::Base", "api::Cart::pay reads pay::shared")
	expect(t, "tests", describe(edgesOf(code, "tests"), short), "tests/test_pay.py tests pay | tests/test_pay.py::test_refund tests pay::refund")
	expect(t, "routes", describe(edgesOf(code, "serves"), short), `api::post serves api::POST /v1/refunds | api::POST /v1/refunds serves POST /v1/refunds
		api::stock serves api::GET /stock inferred | api::GET /stock serves GET /stock inferred
		api::stock serves api::PUT /stock inferred | api::PUT /stock serves PUT /stock inferred`)
	expectText(t, strings.Join(code.Limitations, "\n"),
		"1 file did not parse, in whole or in part: broken.py", "1 import did not resolve: .gone ("+api+":5)", "1 .sh file", "fastapi, json")
	for _, edge := range code.Edges {
		if edge.Kind == "tests" {
			expectText(t, strings.Join(edge.Limitations, ""), "proves neither")
		}
	}
}

// Verifies: REQ-CODE-GRAPH
func TestJavaScriptAdapter(t *testing.T) {
	t.Parallel()
	code := codeOf(t, files{
		"package.json":           `{"name": "root", "workspaces": ["pkg/*"]}`,
		"tsconfig.base.json":     `{"compilerOptions": {/* aliases */ "paths": {"@app/*": ["./app/*"],},},}`,
		"tsconfig.json":          `{"extends": "./tsconfig.base"}`,
		"pkg/sdk/package.json":   `{"name": "@acme/sdk", "exports": {"./*": {"types": "./out/*.d.ts"}}}`,
		"pkg/sdk/tsconfig.json":  `{"compilerOptions": {"outDir": "out", "rootDir": "lib"}}`,
		"pkg/sdk/lib/client.ts":  "export default class Client { send() {} }",
		"app/pay/index.ts":       "export { refund as giveBack } from './refund.js'; export * from './types';",
		"app/pay/refund.ts":      "export const refund = () => 1;",
		"app/pay/types.ts":       "export interface Order {}",
		"app/old.cjs":            "function refund() {}\nmodule.exports = { undo: refund };\nexports.redo = function () { refund(); };",
		"app/view.tsx":           "export default function () { return <p/>; }",
		"app/data.json":          "{}",
		"app/pay/refund.test.ts": "import * as pay from '.';\ndescribe('pay', () => { it('refunds', () => { pay.giveBack(); }); });",
		"app/main.tsx": `import { giveBack, type Order } from '@app/pay';
import type { Order as O } from './pay/types';
import Client from '@acme/sdk/client';
import View from './view';
import './data.json';
import gone from '@app/gone';
import express from 'express';
const { undo } = require('./old.cjs');
export class Shop {
  constructor(private client: Client) {}
  async close(order: Order, undo: () => void) { giveBack(); undo(); this.client.send(); await import(order); }
}
function page() { undo(); return <View/>; }
const app = express();
app.get('/page', page);
http.get('/not-a-route', {});`,
	})
	short := strings.NewReplacer("app/main.tsx", "main", "app/", "", "pkg/sdk/lib/", "").Replace
	expect(t, "imports", describe(edgesOf(code, "imports"), short), `main imports pay/index.ts | main imports pay/types.ts | main imports client.ts
		main imports view.tsx | main imports data.json | main imports old.cjs | pay/refund.test.ts imports pay/index.ts
		pay/index.ts imports pay/refund.ts | pay/index.ts imports pay/types.ts`)
	expect(t, "calls", describe(edgesOf(code, "calls"), short), `main::Shop::close calls pay/refund.ts::refund
		main::Shop::close calls client.ts::Client::send inferred | main::page calls old.cjs::refund | main::page calls view.tsx::default
		old.cjs::redo calls old.cjs::refund | pay/refund.test.ts::pay::refunds calls pay/refund.ts::refund`)
	expectText(t, short(strings.Join(edgesOf(code, "reads"), "\n")), "main::Shop::close reads pay/types.ts::Order")
	expect(t, "routes", describe(edgesOf(code, "serves"), short), "main::page serves main::GET /page | main::GET /page serves GET /page")
	expectText(t, strings.Join(code.Limitations, "\n"), "1 import did not resolve: @app/gone", "without running the code: app/main.tsx:11")
}

func TestRemixAdapter(t *testing.T) {
	t.Parallel()
	const page = "export default function Page() {}"
	code := codeOf(t, files{
		"package.json":                           `{"dependencies": {"@remix-run/node": "2"}}`,
		"app/routes/_index.tsx":                  page,
		"app/routes/users.$id.tsx":               "export async function loader() {}\nexport const action = async () => {};\n" + page,
		"app/routes/_auth.($lang).login_.$.tsx":  page,
		"app/routes/sitemap[.]xml.ts":            "export { loader } from '../map';",
		"app/routes/cart/route.tsx":              page,
		"app/routes/cart/button.tsx":             page,
		"web/src/app/routes/orders/$id/index.js": "export function action() {}",
	})
	labels := func(kind string) []string {
		return describe(code.Nodes, func(n *report.Node) string { return map[bool]string{true: n.Label}[n.Kind == kind] })
	}
	expect(t, "routes", labels("route"), "GET / | GET /users/:id | POST /users/:id | GET /:lang?/login/* | GET /sitemap.xml | GET /cart | POST /orders/:id")
	expect(t, "pages", labels("ui"), "/ | /users/:id | /:lang?/login/* | /cart")
	expectText(t, strings.Join(edgesOf(code, "serves"), "\n")+"\n", "app/routes/users.$id.tsx serves app/routes/users.$id.tsx::POST /users/:id\n")
}

// Verifies: REQ-CODE-GRAPH
func TestGoAdapter(t *testing.T) {
	t.Parallel()
	code := codeOf(t, files{
		"go.mod":     "module example.test/shop\n",
		"pay/pay.go": "package pay\n\nimport \"fmt\"\n\ntype Card struct{}\n\nfunc (*Card) Charge() { fmt.Println(); Refund() }\n\nfunc New() *Card { return nil }\n\nfunc Refund() {}\n",
		"main.go": `package main

import (
	p "example.test/shop/pay"
	_ "example.test/shop/gone"
)

func Refund() {}

func main() {
	card := p.New()
	card.Charge()
	Refund := func() {}
	Refund()
}`,
		"pay/pay_test.go": "package pay_test\n\nimport \"example.test/shop/pay\"\n\nfunc TestRefund(t *T) { pay.Refund() }\n",
	})
	expect(t, "edges", edgesOf(code, "imports", "calls", "tests"), `main.go imports pay | pay/pay_test.go imports pay | pay/pay_test.go tests pay
		pay/pay.go::Card::Charge calls pay/pay.go::Refund | main.go::main calls pay/pay.go::New | main.go::main calls pay/pay.go::Card::Charge
		pay/pay_test.go::TestRefund calls pay/pay.go::Refund | pay/pay_test.go::TestRefund tests pay/pay.go::Refund`)
	expectText(t, strings.Join(code.Limitations, "\n"), "did not resolve: example.test/shop/gone")
}

func TestFileLevelAdapters(t *testing.T) {
	t.Parallel()
	code := codeOf(t, files{
		"j/a/A.java": "package a;\nimport static b.B.x;\nimport c.*;\nimport java.util.List;\nclass A { Same s; C c; List l; void m() { f(Mode); } }", "j/a/Mode.java": "package a; class Mode {}",
		"j/a/Same.java": "package a; class Same {}", "j/a/List.java": "package a; class List {}",
		"j/b/B.java": "package b; class B {}", "j/c/C.java": "package c; class C {}", "j/c/Unused.java": "package c; class Unused {}",

		"n/A.cs":    "using Shop.Pay;\nusing static Shop.Maths;\nnamespace Shop.Web;\nclass A { Card c; Root r; }",
		"n/Card.cs": "namespace Shop { namespace Pay { class Card {} } }", "n/Root.cs": "namespace Shop; class Root {}",
		"n/Maths.cs": "namespace Shop; static class Maths {}", "n/Other.cs": "namespace Else; class Card {}",

		"r/Cargo.toml": "[package]\nname = \"my-shop\"", "r/src/lib.rs": "mod pay;\npub mod stock;\nuse std::fmt;",
		"r/src/pay.rs":       "mod card;\nuse crate::stock::{self, Item};\nmod tests { use super::*; }",
		"r/src/pay/card.rs":  "use super::Pay;\nimpl<T> Card<T> { fn charge() {} }",
		"r/src/stock/mod.rs": "", "r/tests/it.rs": "use my_shop::stock::Item;\nuse my_shop::stray::Item;", "r/src/stray.rs": "",

		"c/src/a.c": "#include \"a.h\"\n#include \"lib/b.h\"\n#include \"twin.h\"\n#include \"none.h\"\n#include <stdio.h>\nint *f(void) { }",
		"c/src/a.h": "", "c/inc/lib/b.h": "", "c/x/twin.h": "", "c/y/twin.h": "",
	})
	expect(t, "imports", edgesOf(code, "imports"), `j/a/A.java imports j/b/B.java | j/a/A.java imports j/a/Same.java | j/a/A.java imports j/c/C.java | j/a/A.java imports j/a/Mode.java inferred
		n/A.cs imports n/Maths.cs | n/A.cs imports n/Card.cs inferred | n/A.cs imports n/Root.cs inferred
		r/src/lib.rs imports r/src/pay.rs | r/src/lib.rs imports r/src/stock/mod.rs | r/src/pay.rs imports r/src/pay/card.rs
		r/src/pay.rs imports r/src/stock/mod.rs | r/src/pay/card.rs imports r/src/pay.rs | r/tests/it.rs imports r/src/stock/mod.rs
		r/tests/it.rs imports r/src/stray.rs inferred
		c/src/a.c imports c/src/a.h | c/src/a.c imports c/inc/lib/b.h inferred
		c/src/a.c imports c/x/twin.h heuristic | c/src/a.c imports c/y/twin.h heuristic`)
	expectText(t, strings.Join(edgesOf(code, "contains"), "\n"), "j/a/A.java::A contains j/a/A.java::A::m", "card.rs::Card::charge", "c/src/a.c::f", "n/A.cs::A")
	expectText(t, strings.Join(code.Limitations, "\n"), "did not resolve: none.h")
}

func TestPackagesAdapter(t *testing.T) {
	t.Parallel()
	code := codeOf(t, files{
		"package.json":        `{"workspaces": {"packages": ["js/*"]}}`,
		"js/a/package.json":   `{"name": "a", "dependencies": {"b": "workspace:*"}, "devDependencies": {"vitest": "1"}}`,
		"js/b/package.json":   `{"name": "b"}`,
		"js/c/package.json":   `{"name": `,
		"go.work":             "go 1.26\nuse (\n./go/a\n./go/b\n)",
		"go/a/go.mod":         "module example.test/a\nrequire example.test/b v0.0.0",
		"go/b/go.mod":         "module example.test/b",
		"py/a/pyproject.toml": "[project]\nname = \"py-a\"\ndependencies = [\"Py_B[extra]>=1\"]",
		"py/b/pyproject.toml": "[tool.poetry]\nname = \"py-b\"",
		"Cargo.toml":          "[workspace]\nmembers = [\"rs/*\"]",
		"rs/a/Cargo.toml":     "[package]\nname = \"a\"\n[dependencies]\nother = { package = \"b\", path = \"../b\" }\nserde = \"1\"",
		"rs/b/Cargo.toml":     "[package]\nname = \"b\"",
	})
	expect(t, "dependencies", edgesOf(code, "imports"), `js/a/package.json imports js/b/package.json | js/a/package.json imports npm:vitest
		go/a/go.mod imports go/b/go.mod | py/a/pyproject.toml imports py/b/pyproject.toml inferred
		rs/a/Cargo.toml imports rs/b/Cargo.toml | rs/a/Cargo.toml imports cargo:serde`)
	expectText(t, strings.Join(code.Limitations, "\n"), "did not parse, in whole or in part: js/c/package.json")
}

const fragment = `{"schemaVersion": 1,
"adapter": {"id": "jobs", "version": "2", "sourceTool": "cron", "status": "available",
  "capabilities": {"nodeKinds": ["job", "file"], "edgeKinds": ["calls"]}, "limitations": []},
"nodes": [{"id": "entry", "kind": "job", "label": "Nightly"}, {"id": "f", "kind": "file", "label": "a", "location": {"file": "./a.py", "line": 1, "column": 0}}],
"edges": [{"id": "e", "from": "entry", "to": "f", "kind": "calls", "confidence": "heuristic", "evidence": "names it", "sourceTool": "cron", "limitations": []}],
"limitations": ["Only one table was read."]}`

// Verifies: REQ-CODE-GRAPH, REQ-SAME-BYTES
func TestFragmentsInAnyOrderGiveTheSameBytes(t *testing.T) {
	t.Parallel()
	other := strings.Replace(fragment, `"jobs"`, `"queues"`, 1)
	absent := `{"schemaVersion": 1, "adapter": {"id": "db", "version": "1", "sourceTool": "x", "status": "unavailable",
		"capabilities": {"nodeKinds": ["schema"], "edgeKinds": []}, "limitations": ["Not installed."]}, "nodes": [], "edges": [], "limitations": []}`
	code := codeOf(t, files{".gitignore": "graph", "graph/1.json": fragment, "graph/2.json": other, "graph/3.json": absent})
	first, _ := json.Marshal(code)
	second, _ := json.Marshal(codeOf(t, files{"graph/3.json": fragment, "graph/1.json": inUTF16(other), "graph/2.json": absent}))
	if string(first) != string(second) {
		t.Errorf("the graphs differ:\n%s\n%s", first, second)
	}
	expectText(t, string(first), `"id":"jobs::entry"`, `"id":"queues::entry"`, `"file":"a.py","line":1,"column":0`,
		`"confidence":"heuristic","evidence":"names it","sourceTool":"cron","limitations":[],"adapterId":"jobs","adapterVersion":"2"`,
		`"status":"unavailable","capabilities":{"nodeKinds":["schema"],"edgeKinds":[]},"limitations":["Not installed."]`,
		"jobs: Only one table was read.", "db: the adapter is unavailable")
	expectText(t, strings.Join(codeOf(t, nil).Limitations, ""), "no fragment matches graph/*.json")
}

// Verifies: REQ-CODE-GRAPH
func TestFaultyFragmentsAreRefusedByFileAndElement(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ old, replacement, want string }{
		{`"schemaVersion": 1`, `"schemaVersion": 2`, `schemaVersion "2" is not supported`},
		{`"nodes": [{`, `"nodes": [{{`, ":4: not valid JSON"},
		{`"edges"`, `"egdes"`, "edges is missing"},
		{`"jobs"`, `"python"`, `adapter "python": its id is a duplicate`},
		{`"available"`, `"unavailable"`, `adapter "jobs": it is unavailable, but emits`},
		{`"id": "f"`, `"id": "entry"`, `node "entry": its id is a duplicate`},
		{`"edges": [`, `"edges": [{"id": "e", "from": "f", "to": "f", "kind": "calls", "confidence": "direct", "evidence": "x", "sourceTool": "x"}, `, `edge "e": its id is a duplicate`},
		{`"to": "f"`, `"to": "python::file:a.py"`, `edge "e": its end "python::file:a.py" is no node of this fragment`},
		{`./a.py`, `/etc/a.py`, `node "f": the path "/etc/a.py" is absolute`},
		{`./a.py`, `C:\\a.py`, `is absolute`},
		{`./a.py`, `b/../../a.py`, `escapes the root`},
		{`"line": 1`, `"line": 0`, `node "f": the line 0 is invalid`},
		{`"line": 1`, `"line": 1.5`, `node "f": location.line cannot be`},
		{`"column": 0`, `"column": -1`, `the column -1 is invalid`},
		{`"kind": "job"`, `"kind": "task"`, `node "entry": the kind "task" is unknown`},
		{`"kind": "calls"`, `"kind": "imports"`, `edge "e": the kind "imports" is not declared`},
		{`"heuristic"`, `"sure"`, `edge "e": the confidence "sure" is unknown`},
		{`"names it"`, `""`, `edge "e": it has no evidence`},
	} {
		r := newRepo(t, files{
			".tracemark.yaml": "version: 1\nfragments: [graph.json]", "a.py": "", "graph.json": strings.Replace(fragment, c.old, c.replacement, 1),
		})
		p := r.open(project.Options{})
		_, err := p.Code()
		expectError(t, err, "graph.json", c.want)
		if findings := p.Trace().Findings; len(findings) > 0 {
			t.Errorf("a fragment bears on the trace: %v", findings)
		}
	}
}

func TestAPathDependencyIsDirect(t *testing.T) {
	t.Parallel()
	code := codeOf(t, files{
		"app/pyproject.toml":  "[project]\nname = 'app'\ndependencies = ['near', 'far']\n[tool.uv.sources]\nnear = {path = '../near'}",
		"app/main.py":         "import importlib, far\nimportlib.import_module('near')",
		"near/pyproject.toml": "[project]\nname = 'near'", "near/src/near/__init__.py": "",
		"far/pyproject.toml": "[project]\nname = 'far'", "far/src/far/__init__.py": "",
	})
	expect(t, "imports", edgesOf(code, "imports"), `app/main.py imports near/src/near/__init__.py | app/main.py imports far/src/far/__init__.py inferred
		app/pyproject.toml imports near/pyproject.toml | app/pyproject.toml imports far/pyproject.toml inferred`)
}

func TestBuildOutputIsDirectOnlyWhereItsSourceIsStated(t *testing.T) {
	t.Parallel()
	for inputs, confidence := range map[string]string{`"./src/**/*.ts"`: "", `"src", "test"`: " inferred"} {
		code := codeOf(t, files{
			"tsconfig.json": `{"compilerOptions": {"outDir": "out"}, "include": [` + inputs + `]}`, "src/a.ts": "", "index.js": "require('./out/a');",
		})
		expect(t, inputs, edgesOf(code, "imports"), "index.js imports src/a.ts"+confidence)
	}
}
