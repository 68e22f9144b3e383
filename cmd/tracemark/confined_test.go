//go:build unix

package main

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const canary = "canary7f3a"

// canaries returns files in each format that tracemark reads, so that a reader that reached one would quote it.
func canaries() map[string]string {
	return map[string]string{
		"secret.md": "## REQ-SVC-50 — " + canary + "\n\nIt shall " + canary + ".\n\nState: " + canary + "\nImpacts: REQ-SVC-01\n\n" +
			"| Module | Primary |\n|---|---|\n| `src/` | @" + canary + " |\n",
		"secret.py":     "# Implements: DSN-SVC-01 " + canary + "\ndef test_" + canary + "(): pass\n",
		"secret.yaml":   "version: 1\n" + canary + ": " + canary + "\n",
		"secret.json":   `{"schemaVersion": "` + canary + `", "name": "` + canary + `", "properties": {"` + canary + `": {}}, "extends": "` + canary + `"}`,
		"secret.png":    canary,
		"CODEOWNERS":    "* @" + canary + "\n",
		"reviews.jsonl": `{"schema": "tracemark.reviews/` + canary + `"}` + "\n",
	}
}

// expectConfined runs a command of each kind, and looks for the canary in all that they print and write.
func expectConfined(t *testing.T, dir, outside string) {
	t.Helper()
	before := readFolder(t, outside)
	lines := append(everyWrite(), "check", "init --print", "impact REQ-SVC-04 --format html", "change --format json", "export trace", "export code",
		"risk src/service/keys.py --against HEAD --format json")
	outputs := map[string]string{}
	for _, line := range lines {
		o := attempt(dir, line)
		if outputs[line] = o.text(); o.exit > 2 {
			t.Errorf("%s: %s", line, o)
		}
	}
	for _, written := range []string{"public", "../ledger/change-requests"} {
		must(t, filepath.WalkDir(filepath.Join(dir, written), func(path string, entry os.DirEntry, _ error) error {
			if entry != nil && entry.Type().IsRegular() {
				content, err := os.ReadFile(path)
				outputs[path] = string(content)
				return err
			}
			return nil
		}))
	}
	for name, text := range outputs {
		if strings.Contains(text, canary) || strings.Contains(text, base64.RawStdEncoding.EncodeToString([]byte(canary[:9]))) {
			t.Errorf("%s shows a file from outside: %.400s", name, text[max(strings.Index(text, canary)-200, 0):])
		}
	}
	after := readFolder(t, outside)
	for name := range after {
		if after[name] != before[name] {
			t.Errorf("%s was written outside", name)
		}
	}
}

func besideSecrets(t *testing.T) (dir, outside string) {
	t.Helper()
	dir = furnishedService(t, "")
	outside = filepath.Join(dir, "../outside")
	writeFiles(t, outside, canaries())
	return dir, outside
}

// If the fixture were refused, no sweep over it would show anything.
func TestTheFurnishedServiceAnswersEveryCommand(t *testing.T) {
	t.Parallel()
	dir := furnishedService(t, "")
	for _, line := range append(everyReport(), everyWrite()...) {
		if o := attempt(dir, line); o.exit > 1 {
			t.Errorf("%s: %s", line, o)
		}
	}
}

// Verifies: REQ-CONFINED
func TestNoKeyReachesOutside(t *testing.T) {
	t.Parallel()
	dir, outside := besideSecrets(t)
	must(t, os.Symlink(outside, filepath.Join(dir, "door")))
	const base = "version: 1\nlinks: {Implements: {from: [component], to: [requirement]}}\n"
	keys := []string{
		"types: {requirement: {id: '(REQ|DSN)-SVC-\\d+', files: ['docs/**', '@/*.md', '@/secret.md']}}\n" +
			"code: {components: ['src', '@/*.py'], tests: ['@/secret.py'], levels: {unit: ['@']}}\nfolders: {docs: ['@']}\nexclude: ['@/none']\n" +
			"risk: {public: ['@'], services: {s: ['@']}, environments: {e: ['@']}, tags: {security: ['@']}}\nownership: {critical: ['@'], escalate: ['@']}",
		"fragments: ['@/*.json']", "fragments: ['@/secret.json']",
		"ownership: {table: '@/secret.md'}\nchange_requests: {dir: ../ledger/change-requests, template: '@/secret.md'}\n" +
			"siblings: {a: {export: '@/secret.json', export_code: '@/secret.json'}, b: {export: client.json, export_code: '@/secret.json'}}",
	}
	for _, way := range []string{"../outside", outside, "docs/../../outside", "{..,docs}/outside", "door"} {
		for i, key := range keys {
			if i > 0 {
				key += "\ntypes: {requirement: {id: '(REQ|DSN)-SVC-\\d+'}}"
			}
			writeFiles(t, dir, map[string]string{".tracemark.yaml": base + strings.ReplaceAll(key, "@", way) + "\n"})
			expectConfined(t, dir, outside)
		}
	}
}

// Verifies: REQ-CONFINED
func TestNoSymlinkLeadsOutside(t *testing.T) {
	t.Parallel()
	for _, links := range []map[string]string{
		{
			"docs/req/linked.md": "secret.md", "docs/design": ".", "src/linked.py": "secret.py", "docs/picture.png": "secret.png",
			"docs/owners.md": "secret.md", ".github/CODEOWNERS": "CODEOWNERS", "docs/request.txt": "secret.md", "package.json": "secret.json",
			"api/openapi.json": "secret.json", "client.json": "secret.json", "../ledger/change-requests/CR-001.md": "secret.md",
			".tracemark/reviews.jsonl": "reviews.jsonl", ".gitignore": "secret.md",
		},
		{"fragments/jobs.json": "secret.json", ".github": ".", ".tracemark": "."},
		{".tracemark": "empty"},
		{".tracemark.yaml": "secret.yaml"},
	} {
		dir, outside := besideSecrets(t)
		must(t, os.Mkdir(filepath.Join(outside, "empty"), 0o777))
		for link, target := range links {
			link = filepath.Join(dir, link)
			must(t, os.RemoveAll(link))
			must(t, os.MkdirAll(filepath.Dir(link), 0o777))
			must(t, os.Symlink(filepath.Join(outside, target), link))
		}
		expectConfined(t, dir, outside)
	}
}

// Verifies: REQ-CONFINED
func TestNoReferenceLeadsOutside(t *testing.T) {
	t.Parallel()
	dir, outside := besideSecrets(t)
	must(t, os.Symlink(outside, filepath.Join(dir, "docs/door")))
	var images, references string
	for _, way := range []string{"../../outside", "../../../outside", outside, "file://" + outside, "../door", "../docs/door", "%2e%2e/%2e%2e/%2e%2e/outside"} {
		images += "![a](" + way + "/secret.png) [b](" + way + "/secret.md)\n"
		references += `{"$ref": "` + way + `/secret.json"}, `
	}
	replaceIn(t, filepath.Join(dir, "docs/req/more.md"), "![picture]", images+"![picture]")
	replaceIn(t, filepath.Join(dir, "api/openapi.json"), `"responses": {}`,
		`"responses": {"200": {"content": {"application/json": {"schema": {"allOf": [`+references+`{}]}}}}}`)
	writeFiles(t, dir, map[string]string{
		"tsconfig.json": `{"extends": "../outside/secret.json"}`,
		"package.json":  `{"workspaces": ["../outside"]}`,
		"src/a.ts":      `import "../../outside/secret.json"`,
		"api/a.proto":   `syntax = "proto3"; import "../../outside/secret.json";`,
	})
	expectConfined(t, dir, outside)
}

// Git's own configuration is the one that names programs, and a repository may bring a program of any name.
//
// Verifies: REQ-CONFINED
func TestNoProgramIsRun(t *testing.T) {
	dir, outside := besideSecrets(t)
	program := filepath.Join(dir, "codegraph")
	for _, name := range []string{"codegraph", "git"} {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\necho ran > '"+outside+"/ran'\n"), 0o777))
	}
	writeFiles(t, dir, map[string]string{".gitattributes": "* filter=x diff=x\n", ".codegraph/codegraph.db": ""})
	for _, key := range []string{"core.fsmonitor", "core.pager", "filter.x.clean", "filter.x.smudge", "diff.x.textconv", "diff.external"} {
		must(t, git(dir, "config "+key+" "+program))
	}
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	expectConfined(t, dir, outside)
	attempt(dir, "risk src/service/keys.py --codegraph")
	if _, err := os.Stat(filepath.Join(outside, "ran")); err == nil {
		t.Error("a program of the repository was run")
	}
}
