package project_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

func contractsOf(c *report.Change) []string {
	return describe(c.Contracts, func(c report.Contract) string { return fmt.Sprint(c.Status, " ", c.Path, " ", c.Verdict) })
}

func TestChangeJudgesASchemaByAllItsFiles(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{"api/query.graphql": "type Query { user: User }\n", "api/user.graphql": "type User {\n  id: ID!\n  name: String\n}\n"}).commit()
	r.replace("api/user.graphql", "  name: String\n", "")
	changed := r.uncommitted()
	expect(t, "contracts", contractsOf(changed), "modified api/query.graphql breaking")
	expect(t, "files", changed.Contracts[0].Files, "api/query.graphql | api/user.graphql")
	want := report.ContractFinding{
		Verdict: report.Breaking, Code: "field-removed", Subject: "User", Message: "the field User.name was removed", Path: "api/user.graphql", Line: 3, AtBase: true,
		UsedBy: []string{"Query.user"},
	}
	if got := changed.Contracts[0].Findings; !reflect.DeepEqual(got, []report.ContractFinding{want}) {
		t.Errorf("findings: got %+v, want %+v", got, want)
	}
}

// Verifies: REQ-CONTRACTS
func TestAContractThatMovesIsExcludedOrHasNoDiff(t *testing.T) {
	t.Parallel()
	const proto, api = "syntax = \"proto3\";\nmessage A { int32 n = 1; }\n", "openapi: 3.0.0\npaths: {/a: {get: {}}}\n"
	r := newRepo(t, files{".tracemark.yaml": "version: 1\nexclude: [vendor/**]", "a.proto": proto, "vendor/v.proto": "", "api.yaml": api}).commit()
	expect(t, "no diff", contractsOf(r.change(project.ChangeQuery{Files: []string{"api.yaml"}})), "assumed api.yaml unknown")

	r.git("mv a.proto b.proto", "mv api.yaml spec.yaml")
	expect(t, "moved", contractsOf(r.uncommitted()), "renamed b.proto potentially_breaking | renamed spec.yaml compatible")

	r.commit().write(files{".tracemark.yaml": "version: 1\nexclude: [vendor/**, spec.yaml]", "vendor/v.proto": proto, "spec.yaml": "openapi: 3.0.0\npaths: {}\n"})
	changed := r.uncommitted()
	expect(t, "excluded by the change itself", contractsOf(changed), "modified spec.yaml breaking")
	expectText(t, noticesOf(changed.Header), "NOT COMPARED, because the configuration excludes them: vendor/v.proto")
}

// Verifies: REQ-CONTRACTS, REQ-CODE-GRAPH
func TestContractsAdapter(t *testing.T) {
	t.Parallel()
	code := codeOf(t, files{
		"pets/pyproject.toml": "[project]\nname = 'pets'",
		"pets/api.yaml": `openapi: 3.0.0
servers: [{url: /v1}]
paths:
  /pets/{id}: {get: {responses: {"200": {content: {a/b: {schema: {$ref: "#/components/schemas/Pet"}}}}}}, put: {}, delete: {}}
  /admin/users: {get: {}}
  /health: {get: {}}
  /toys: {get: {}}
components: {schemas: {Pet: {properties: {tag: {$ref: tag.json}, owner: {$ref: gone.json}}}}}`,
		"pets/tag.json": `{"type": "string"}`,
		"pets/app.py": `app = FastAPI()
@app.get("/v1/pets/{pet}")
def get(): pass
@other.route("/pets/<int:id>", methods=["PUT"])
def put(): pass
@app.get("/users")
def users(): pass
@app.get("/health")
def health(): pass`,
		"shop/app.js":      "const app = express()\napp.get('/health', h)\napp.get('/toys', h)\napp.post('/orders/:id', h)",
		"shop.proto":       `syntax = "proto3"; package s; service S { rpc Put(M) returns (M) { option (google.api.http) = { post: "/orders/{id}" }; } } message M {}`,
		"events.yaml":      "asyncapi: 2.6.0\nchannels: {born: {subscribe: {message: {payload: {$ref: pets/tag.json}}}}}",
		"schema.graphql":   "type Query { pet: Pet }\ntype Pet { id: ID }",
		"migrations/1.sql": "CREATE TABLE people (id int); CREATE TABLE gone (id int); CREATE TABLE pets (owner int REFERENCES people);",
		"migrations/2.sql": "DROP TABLE gone; ALTER TABLE people RENAME TO owners;",
		"broken.proto":     "message {",
	})
	own := &report.Code{Edges: slices.DeleteFunc(slices.Clone(code.Edges), func(e *report.Edge) bool { return e.AdapterID != "contracts" })}
	expect(t, "uses", edgesOf(own, "reads"), `pets/api.yaml::GET /pets/{id} reads pets/api.yaml::Pet | pets/api.yaml::Pet reads pets/tag.json::tag
		events.yaml::born reads pets/tag.json::tag | shop.proto::s.S/Put reads shop.proto::s.M | schema.graphql::Query.pet reads schema.graphql::Pet
		migrations/1.sql::pets reads migrations/1.sql::owners`)
	expect(t, "routes", edgesOf(own, "serves"), `pets/app.py::GET /v1/pets/{pet} serves pets/api.yaml::GET /pets/{id}
		pets/app.py::GET /health serves pets/api.yaml::GET /health | shop/app.js::POST /orders/:id serves shop.proto::s.S/Put
		pets/app.py::PUT /pets/<int:id> serves pets/api.yaml::PUT /pets/{id} inferred | shop/app.js::GET /toys serves pets/api.yaml::GET /toys inferred
		pets/app.py::GET /users serves pets/api.yaml::GET /admin/users heuristic`)
	expect(t, "tables", describe(code.Nodes, func(n *report.Node) string { return map[string]string{"persistence": n.Label}[n.Kind] }), "owners | pets")
	expectText(t, strings.Join(code.Limitations, "\n"), "not read: broken.proto", "in the repository: gone.json")
}
