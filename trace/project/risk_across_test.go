package project_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// serviceAndClient returns a service whose sibling cites one of its requirements, and imports its package.
func serviceAndClient(t *testing.T, sibling string) (service, client repo) {
	t.Helper()
	const rest = "code: {components: [src], tests: [tests]}\nlinks:\n  Implements: {from: [component], to: [requirement]}\n"
	both := newRepo(t, files{
		"service/.tracemark.yaml": "version: 1\ntypes: {requirement: {id: 'SVC-\\d+'}}\n" + rest +
			"risk: {services: {front: ['client:src/**']}}\nsiblings: {client: {id: 'CLI-\\d+', " + sibling + "}}\n",
		"service/srs.md": "## SVC-1 Keys\n", "service/pyproject.toml": "[project]\nname = 'service'\n",
		"service/src/service/__init__.py": "from .keys import check", "service/src/service/keys.py": "def check(): pass",
		"client/.tracemark.yaml": "version: 1\ntypes: {requirement: {id: 'CLI-\\d+'}}\n" + rest +
			"risk: {tags: {payment: [src/pay.py]}}\nsiblings: {service: {id: 'SVC-\\d+', path: ../service}}\n",
		"client/pyproject.toml": "[project]\nname = 'client'\ndependencies = ['service']\n",
		"client/src/api.py":     "# Implements: SVC-1\n", "client/src/pay.py": "from service import check\n",
		"client/tests/test_api.py": "import api\ndef test_api(): pass\n",
	})
	return both.at("service").commit(), both.at("client").commit()
}

func (r repo) riskAcross(target string) *report.Risk {
	r.t.Helper()
	risk, err := r.open(project.Options{AcrossRepos: true}).Risk(project.RiskQuery{Target: target})
	r.must(err)
	return risk
}

// Verifies: REQ-RISK
func TestRiskAcrossRepositories(t *testing.T) {
	t.Parallel()
	service, client := serviceAndClient(t, "path: ../client")
	expect(t, "at the edge", reachOf(service.riskOf("SVC-1")), "")
	risk := service.riskAcross("SVC-1")
	expect(t, "by a link", reachOf(risk), "client:src/api.py directly | client:tests/test_api.py transitively")
	expect(t, "factors", factorsOf(risk), "direct_consumers 4 | transitive_dependants 1.5 | other_repositories 4 | services 2 | other_modules 6 | no_linked_test 10 | no_owner 8")
	expectText(t, risk.Tests[0].Command, "(cd ../client && pytest tests/test_api.py)")

	risk = service.riskAcross("check")
	expect(t, "by a package, and a re-export", reachOf(risk),
		"src/service/__init__.py directly | pyproject.toml::service directly | client:pyproject.toml::client transitively | client:src/pay.py transitively")
	expectScore(t, risk, report.RiskCritical, 8+3+4+2+9+10+8+50)
	expect(t, "a sibling's target", reachOf(service.riskAcross("client:src/api.py")), "client:tests/test_api.py directly")

	client.write(files{".tracemark.yaml": "version: one"})
	expectDoubts(t, service.riskAcross("SVC-1"), "sibling-corrupt")
	client.must(os.RemoveAll(client.dir))
	expectDoubts(t, service.riskAcross("SVC-1"), "sibling-missing")
	expectDoubts(t, service.riskOf("SVC-1"), "")
}

func TestRiskFromExports(t *testing.T) {
	t.Parallel()
	service, client := serviceAndClient(t, "path: ../client, export: ../trace.json, export_code: ../code.json")
	exported := client.open(project.Options{Provenance: true})
	code, err := exported.Code()
	client.must(err)
	var traceJSON, codeJSON bytes.Buffer
	client.must(render.JSON(&traceJSON, exported.Trace()))
	client.must(render.JSON(&codeJSON, code))
	service.write(files{"../trace.json": traceJSON.String(), "../code.json": codeJSON.String()})
	expectScore(t, service.riskAcross("check"), report.RiskCritical, 94)

	client.commit()
	stale := service.riskAcross("SVC-1")
	expect(t, "reach", reachOf(stale), "client:src/api.py unknown | client:tests/test_api.py unknown")
	expectDoubts(t, stale, "sibling-stale | sibling-stale")

	client.git("reset -q HEAD~1")
	service.replace(".tracemark.yaml", ", export_code: ../code.json", "")
	expectDoubts(t, service.riskAcross("SVC-1"), "sibling-partial")
}

func TestRiskThroughAStaleFragment(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{".tracemark.yaml": "version: 1\nfragments: [jobs.json]", ".gitignore": "jobs.json", "a.py": ""}).commit()
	r.write(files{"jobs.json": `{"schemaVersion": 1, "commit": "` + r.git("rev-parse HEAD") + `",
		"adapter": {"id": "cron", "version": "1", "sourceTool": "t", "status": "available", "capabilities": {"nodeKinds": ["job", "file"], "edgeKinds": ["calls"]}},
		"nodes": [{"id": "j", "kind": "job", "label": "nightly"}, {"id": "a", "kind": "file", "label": "a", "location": {"file": "a.py"}}],
		"edges": [{"id": "e", "from": "j", "to": "a", "kind": "calls", "confidence": "direct", "evidence": "runs it", "sourceTool": "t"}]}`})
	expect(t, "fresh", reachOf(r.riskOf("a.py")), "cron::j directly")
	stale := r.commit().riskOf("a.py")
	expect(t, "stale", reachOf(stale), "cron::j unknown")
	expectDoubts(t, stale, "code-no-fragment")
}
