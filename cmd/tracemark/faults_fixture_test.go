package main

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/cli"
)

// furnishedService returns the example's service with every kind of file that tracemark reads, a baseline, and edits
// since. The text of extra stands in every name and value that allows it.
func furnishedService(t *testing.T, extra string) string {
	t.Helper()
	dir := filepath.Join(example(t), "service")
	encoded, err := json.Marshal(extra)
	must(t, err)
	// In quotes, JSON and YAML read the same escapes, but YAML allows no raw DEL or C1 control.
	quoted := strings.NewReplacer("\x7f", `\u007f`, "\u009b", `\u009b`).Replace(strings.Trim(string(encoded), `"`))
	var inXML strings.Builder
	must(t, xml.EscapeText(&inXML, []byte(extra)))
	files := map[string]string{}
	for name, text := range furniture() {
		files[strings.ReplaceAll(name, "‹raw›", extra)] = strings.NewReplacer("‹raw›", extra, "‹quoted›", quoted, "‹xml›", inXML.String()).Replace(text)
	}
	config, err := os.ReadFile(filepath.Join(dir, ".tracemark.yaml"))
	must(t, err)
	files[".tracemark.yaml"] = strings.NewReplacer("name: service", `name: "service`+quoted+`"`, "design element", `"design`+quoted+`"`).
		Replace(string(config)) + files[".tracemark.yaml"]
	writeFiles(t, dir, files)
	run(t, filepath.Join(dir, "../client"), 0, "export trace --out ../service/client.json")
	run(t, filepath.Join(dir, "../client"), 0, "export code --out ../service/client-code.json")
	must(t, git(dir, "add -A", "commit -qm furnished"))
	// Git allows no ASCII control in the name of a branch or tag.
	inRef := strings.Map(func(r rune) rune {
		if r < '\x80' {
			return -1
		}
		return r
	}, extra)
	must(t, exec.Command("git", "-C", dir, "tag", "v1"+inRef).Run())
	must(t, exec.Command("git", "-C", dir, "checkout", "-qb", "work"+inRef).Run())
	replaceIn(t, filepath.Join(dir, "docs/req/service-srs.md"), "401", "403"+extra)
	replaceIn(t, filepath.Join(dir, "src/service/keys.py"), "401", "403")
	replaceIn(t, filepath.Join(dir, "api/openapi.json"), `"get"`, `"put"`)
	replaceIn(t, filepath.Join(dir, "docs/req/more"+extra+".md"), "shall", "must")
	return dir
}

func furniture() map[string]string {
	return map[string]string{
		".tracemark.yaml": `  template: docs/request.txt
siblings:
  client: {path: ../client, export: client.json, export_code: client-code.json, id: '(REQ|DSN)-CLI-\d+'}
fragments: [fragments/*.json]
ownership: {table: docs/owners.md, lead: "@lead‹quoted›", escalate: [api]}
risk: {services: {"records‹quoted›": [src]}}
`,
		".gitignore":                          "*.log\n",
		"build.log":                           "ignored\n",
		".github/CODEOWNERS":                  "* @all‹raw›\n/src/ @ann\n[‹raw›\n",
		"docs/owners.md":                      "| Module | Primary |\n|---|---|\n| `src/` | @bob‹raw› |\n| `docs/‹raw›` | @eve |\n",
		"docs/request.txt":                    "# {{.ID}} {{.Title}}\n\n{{.Fields}}\n",
		"docs/req/more‹raw›.md":               "## REQ-SVC-04 — Title‹raw›\n\nIt shall ‹raw›. ![picture](../picture.png)\n\n- Origin: AGR-9‹raw›\n- Verify-by: ‹raw›\n",
		"docs/picture.png":                    "\x89PNG\x00",
		"src/service/extra‹raw›.py":           "# Implements: DSN-SVC-01, ‹raw›\nfrom service.keys import guard\n",
		"tests/unit/extra.test.js":            "// Verifies: REQ-SVC-01\ntest('title‹raw›', () => {})\n",
		"../ledger/change-requests/CR-001.md": "# CR-001 Title‹raw›\n\nState: draft‹raw›\nImpacts: REQ-SVC-01\n",
		"package.json":                        `{"name": "service‹quoted›", "dependencies": {"left‹quoted›": "1"}}`,
		"api/openapi.json":                    `{"openapi": "3.0.0", "info": {"title": "‹quoted›"}, "paths": {"/records‹quoted›": {"get": {"responses": {}}}}}`,
		"junit.xml":                           `<testsuite><testcase classname="class‹xml›" name="case‹xml›"><failure/></testcase></testsuite>`,
		"go.json":                             `{"Action": "fail", "Package": "p‹quoted›", "Test": "Test‹quoted›"}` + "\n" + `{"Action": "fail", "Package": "p‹quoted›"}`,
		"fragments/jobs.json": `{"schemaVersion": 1, "limitations": ["few‹quoted›"],
"adapter": {"id": "jobs", "version": "1‹quoted›", "sourceTool": "tool‹quoted›", "status": "available", "limitations": [],
  "capabilities": {"nodeKinds": ["job", "file"], "edgeKinds": ["calls"]}},
"nodes": [{"id": "job‹quoted›", "kind": "job", "label": "job‹quoted›"},
  {"id": "keys", "kind": "file", "label": "keys", "location": {"file": "src/service/keys.py"}}],
"edges": [{"id": "e", "from": "job‹quoted›", "to": "keys", "kind": "calls", "confidence": "direct", "evidence": "seen‹quoted›", "sourceTool": "tool", "limitations": []}]}`,
	}
}

// everyReport returns a command line for each report in each format that is text.
func everyReport() []string {
	lines := []string{"init --print"}
	for _, command := range [][2]string{
		{"check --results junit.xml --results go.json", "text json markdown sarif github"},
		{"check --across-repos", "text"},
		{"impact REQ-SVC-01 REQ-SVC-04 --results junit.xml", "text json markdown html"},
		{"show REQ-SVC-04 --results junit.xml", "text json markdown"},
		{"change --request CR-001", "text json markdown html"},
		{"risk src/service/keys.py --against HEAD --across-repos", "text json markdown"},
		{"export trace", "json"},
		{"export matrix --results junit.xml", "json csv markdown"},
		{"export code", "json text markdown"},
	} {
		for format := range strings.FieldsSeq(command[1]) {
			lines = append(lines, command[0]+" --format "+format)
		}
	}
	return lines
}

// everyWrite returns a command line for each command that writes.
func everyWrite() []string {
	return []string{
		"site --out public", "export matrix --format csv --out matrix.csv", "request new REQ-SVC-01 --title Title",
		"review DSN-SVC-01 --decision reverified --reason Reason", "request accept CR-001", "request close CR-001",
	}
}

// outcome is how a run ended.
type outcome struct {
	exit           int
	stdout, stderr string
}

func (o outcome) text() string { return o.stdout + o.stderr }

func (o outcome) String() string { return fmt.Sprintf("exit %d\n%.1500s", o.exit, o.stderr+o.stdout) }

// attempt is run for a command whose exit code the caller judges.
func attempt(dir, commandLine string) outcome {
	var stdout, stderr bytes.Buffer
	exit := cli.Run(append([]string{"-C", dir}, strings.Fields(commandLine)...), &stdout, &stderr)
	return outcome{exit, stdout.String(), stderr.String()}
}

// expect takes an exit code, and texts that the output must hold.
func (o outcome) expect(t *testing.T, exit int, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(o.text(), want) {
			t.Errorf("want %q in the output; got %s", want, o)
		}
	}
	if o.exit != exit {
		t.Errorf("want exit %d; got %s", exit, o)
	}
}
