package project_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

const usersAPI = `openapi: 3.0.3
info: {title: Users, version: "1"}
paths:
  /users:
    get: {responses: {"200": {description: all}}}
  /health:
    get: {responses: {"200": {description: up}}}
`

// Verifies: REQ-RISK
func TestRiskCountsTheContractsThatItReaches(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{
		"openapi.yaml": usersAPI, "other.py": "",
		"api.py": "from fastapi import FastAPI\napp = FastAPI()\n@app.get('/users')\ndef users(): pass\n@app.get('/health')\ndef health(): pass\n",
	}).commit()
	against := func(target string) *report.Risk { return r.risk(project.RiskQuery{Target: target, Against: "HEAD"}) }
	changeIn := func(risk *report.Risk) []string {
		return slices.DeleteFunc(factorsOf(risk), func(factor string) bool { return !strings.Contains(factor, "breaking") })
	}
	expect(t, "nothing changed", changeIn(against("openapi.yaml")), "")

	r.replace("openapi.yaml", "/users:", "/people:")
	expect(t, "the contract", changeIn(against("openapi.yaml")), "breaking_change 30")
	expect(t, "the handler of what was removed", changeIn(against("users")), "breaking_change 30")
	expect(t, "another handler", changeIn(against("health")), "")
	expect(t, "without a revision", changeIn(r.riskOf("openapi.yaml")), "")
	expectText(t, noticesOf(against("other.py").Header), "not counted: openapi.yaml (breaking)")

	r.write(files{"openapi.yaml": usersAPI + "x-gateway: {timeout: 1}\n"})
	expectDoubts(t, against("openapi.yaml"), "compatibility-unknown")
	expectDoubts(t, against("other.py"), "")

	r.write(files{"openapi.yaml": usersAPI + "  - [\n"})
	expectDoubts(t, against("users"), "code-contract")
	expectDoubts(t, against("other.py"), "")

	nested := strings.Replace(usersAPI, "description: all", "description: all, content: {a/b: {schema: {$ref: '#/components/schemas/Team'}}}", 1) +
		"components:\n  schemas:\n    Team: {properties: {lead: {$ref: '#/components/schemas/User'}}}\n    User: {properties: {id: {type: string}}}\n"
	r.write(files{"openapi.yaml": nested})
	r.commit().replace("openapi.yaml", "type: string", "type: boolean")
	for _, made := range []string{"User", "Team", "users"} {
		expect(t, "what is made of a broken message: "+made, changeIn(against(made)), "breaking_change 30")
	}
	expect(t, "what is not", changeIn(against("health")), "")

	r.git("checkout -q .", "rm -q openapi.yaml")
	expect(t, "a route of a deleted contract", changeIn(against("users")), "breaking_change 30")
	gone := against("openapi.yaml")
	expect(t, "the deleted contract", changeIn(gone), "breaking_change 30")
	expectText(t, noticesOf(gone.Header), "its reach as it was at HEAD")

	_, err := r.open(project.Options{}).Risk(project.RiskQuery{Target: "other.py", Against: "nowhere"})
	expectError(t, err, "cannot compare with nowhere")
}

func TestRiskKnowsThatAChangeStrandedADependant(t *testing.T) {
	t.Parallel()
	r := newRepo(t, layers(nil)).commit()
	against := func(target string) *report.Risk { return r.risk(project.RiskQuery{Target: target, Against: "HEAD"}) }
	r.replace("src/app/keys.py", "def check", "def verify")
	expectDoubts(t, against("verify"), "dependants-stranded")
	expect(t, "the earlier name", reachOf(against("check"))[:1], "src/app/store.py::read directly")
	r.write(files{"src/app/store.py": "from app.keys import verify\ndef read(): verify()\n"})
	expectDoubts(t, against("verify"), "")

	r.commit().git("mv src/app/keys.py src/app/locks.py")
	expectDoubts(t, against("src/app/locks.py"), "dependants-stranded")
}
