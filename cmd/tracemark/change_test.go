package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/sebdah/goldie/v2"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
)

func writeFiles(tb testing.TB, dir string, files map[string]string) {
	tb.Helper()
	for name, text := range files {
		must(tb, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		must(tb, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
}

// editedService returns the example's service with owners, and with edits to an item, to code and to what imports what.
func editedService(t *testing.T) string {
	t.Helper()
	dir := filepath.Join(example(t), "service")
	for _, name := range []string{"src/service/store.py", "tests/integration/test_store.py"} {
		replaceIn(t, filepath.Join(dir, name), "\n", " \n")
	}
	must(t, git(dir, "commit -qam together"))
	replaceIn(t, filepath.Join(dir, ".tracemark.yaml"), "rules:", "ownership: {table: OWNERS.md, lead: '@lee', critical: [src/service/store.py]}\nrules:")
	writeFiles(t, dir, map[string]string{
		"OWNERS.md":  "| Module | Primary | Secondary |\n|-|-|-|\n| src | Ann | Bob |\n| src/service/keys.py | Cat | |\n| docs | Dan | |\n",
		"CODEOWNERS": "*.py @org/python\n",
	})
	must(t, git(dir, "add -A", "commit -qm owners"))
	replaceIn(t, filepath.Join(dir, "docs/design/service-design.md"), "Health probe", "Liveness <b>probe</b> for @all")
	replaceIn(t, filepath.Join(dir, "src/service/store.py"), "append(path, ", "append(path, tenant, ")
	writeFiles(t, dir, map[string]string{
		"src/service/admin.py":                "from service import keys\n",
		"notes.txt":                           "A note.\n",
		"../ledger/change-requests/CR-007.md": "# CR-007 Tenants\n\n- State: draft\n- Impacts: DSN-SVC-02, REQ-SVC-01\n",
	})
	return dir
}

// Verifies: REQ-SAME-BYTES, REQ-CHANGE
func TestGoldenChangeReports(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	golden := goldie.New(t, goldie.WithFixtureDir("../../testdata/golden"), goldie.WithNameSuffix(""))
	assets := regexp.MustCompile(`(?s)<style>.*</style>|<script>.*</script>`)
	for _, threads := range []int{1, 8} {
		runtime.GOMAXPROCS(threads)
		dir := editedService(t)
		for name, format := range map[string]string{"change.txt": "text", "change.json": "json", "change.md": "markdown", "change.html": "html"} {
			golden.Assert(t, name, assets.ReplaceAll(run(t, dir, 1, "change --request CR-007 --no-provenance --format "+format), nil))
		}
	}
}

// Verifies: REQ-CONTRACTS
func TestGoldenContractReports(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	const api = `openapi: 3.0.3
paths:
  /pets:
    get: {responses: {"200": {content: {application/json: {schema: {$ref: pet.json}}}}}}
`
	writeFiles(t, dir, map[string]string{
		"api.yaml": api, "pet.json": `{"required": ["<b>@id"], "type": "object"}`, "Cargo.toml": "[package]\ndescription = 'a'\n", "migrations/1.sql": "CREATE TABLE pets (id int);\n",
	})
	must(t, git(dir, "init -q", "add -A", "commit -qm base"))
	writeFiles(t, dir, map[string]string{
		"api.yaml": api + "    put: {}\n", "pet.json": `{"type": "object"}`, "Cargo.toml": "[package]\ndescription = 'b'\n", "migrations/2.sql": "CALL tidy();\n",
	})
	golden := goldie.New(t, goldie.WithFixtureDir("../../testdata/golden"), goldie.WithNameSuffix(""))
	for name, part := range map[string]struct{ format, pattern string }{
		"contracts.txt": {"text", `changed contracts.*?\n\n`}, "contracts.md": {"markdown", `<details><summary>Changed contracts.*?</details>`},
		"contracts.html": {"html", `<h2>Changed contracts.*?</ul>`}, "contracts.json": {"json", `"contracts": \[\n.*?\n  \]`},
	} {
		golden.Assert(t, "change-"+name, regexp.MustCompile("(?s)"+part.pattern).Find(run(t, dir, 0, "change --format "+part.format)))
	}
}

func TestChangeFitsItsSchema(t *testing.T) {
	t.Parallel()
	schema, err := jsonschema.NewCompiler().Compile("../../docs/schema/change.json")
	must(t, err)
	dir := editedService(t)
	must(t, git(dir, "mv src/service/health.py src/service/probe.py", "rm -q docs/req/service-srs.md"))
	writeFiles(t, dir, map[string]string{"migrations/1.sql": "DROP TABLE keys;", "broken.proto": "message {"})
	for arguments, exit := range map[string]int{
		"--request CR-007 --fail-at low": 1, "--against HEAD~ --to HEAD --since 2001-01-01": 0, "--staged": 0,
		"--file src/service/keys.py": 0, "-C ../client --fail-at low": 0,
	} {
		document, err := jsonschema.UnmarshalJSON(bytes.NewReader(run(t, dir, exit, "change --format json "+arguments)))
		must(t, err)
		if err := schema.Validate(document); err != nil {
			t.Errorf("%s: %v", arguments, err)
		}
	}
}

// Verifies: REQ-CHANGE
func TestARequestDraftedFromADiffHoldsAgainstIt(t *testing.T) {
	t.Parallel()
	dir := editedService(t)
	file := strings.TrimSpace(string(run(t, dir, 0, "request new --against HEAD --title Tenants")))
	draft, err := os.ReadFile(filepath.Join(dir, file))
	must(t, err)
	draft = regexp.MustCompile("(?m)^- Made by .*$").ReplaceAll(draft, nil)
	goldie.New(t, goldie.WithFixtureDir("../../testdata/golden"), goldie.WithNameSuffix("")).Assert(t, "change-request.md", draft)
	run(t, dir, 1, "change --request CR-008")
	replaceIn(t, filepath.Join(dir, file), "State: draft", "State: accepted")
	if held := run(t, dir, 0, "change --request CR-008"); !bytes.Contains(held, []byte("listed but untouched: none")) {
		t.Errorf("the draft lists too much:\n%s", held)
	}
	for _, commandLine := range []string{"request new --title None", "-C ../client request new --against HEAD --title None", "change --fail-at=", "change --request CR-999"} {
		if output := run(t, dir, 2, commandLine); len(output) > 0 {
			t.Errorf("%s printed %s", commandLine, output)
		}
	}
}

const activeText = "`` ` <img src=x> [a](http:b) @all #12 o/r#3 GH-4 *c* www.example.invalid <!-- |"

// markedUpChange edits many items and files whose names, titles and owners are all markup.
func markedUpChange(t *testing.T, n int) string {
	t.Helper()
	dir := t.TempDir()
	long := activeText + strings.Repeat("&", 150)
	version := func(word string) map[string]string {
		files := map[string]string{}
		for i := range n {
			files[fmt.Sprintf("%d%s/\n# %s.py", i, long, long)] = fmt.Sprintf("# Implements: R-%d\ndef f():\n    return '%s'\n", i, word)
			files["spec.md"] += fmt.Sprintf("## R-%d %s\n\n%s\n\n", i, activeText, strings.Repeat(word+" </details> "+activeText+"\n", 20))
		}
		return files
	}
	writeFiles(t, dir, version("old"))
	writeFiles(t, dir, map[string]string{"CODEOWNERS": "* @org/team\n", ".tracemark.yaml": `version: 1
types: {r: {id: 'R-\d+'}}
code: {components: ["**/*.py"]}
links: {Implements: {from: [component], to: [r]}}
baselines: {release: {tags: "v*", covers: [r]}}
ownership: {critical: ["**"], escalate: ["**"], lead: "@lead <b>"}`})
	must(t, git(dir, "init -q", "add -A", "commit -qm base"))
	writeFiles(t, dir, version("new"))
	return dir
}

// Verifies: REQ-CHANGE
func TestScannedTextStaysTextInACommentOfAnySize(t *testing.T) {
	t.Parallel()
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	code, ownTags := regexp.MustCompile(`<code>[^<]*</code>`), regexp.MustCompile(`<!-- tracemark change -->|</?(h2|h3|p|ul|li|br|details|summary|del|ins)>`)
	for _, n := range []int{2, 300} {
		dir := markedUpChange(t, n)
		comment := run(t, dir, 0, "change --format markdown")
		if len(comment) >= 65_536 || (n > 50) != bytes.Contains(comment, []byte("\n- and ")) {
			t.Errorf("%d files: the comment has %d bytes:\n%s", n, len(comment), comment)
		}
		var page bytes.Buffer
		must(t, markdown.Convert(comment, &page))
		if opened, closed := bytes.Count(page.Bytes(), []byte("<details>")), bytes.Count(page.Bytes(), []byte("</details>")); opened != closed || opened == 0 {
			t.Errorf("%d folds open, and %d close", opened, closed)
		}
		rest := ownTags.ReplaceAll(code.ReplaceAll(page.Bytes(), nil), nil)
		if live := regexp.MustCompile(`.{0,40}(<|@\w|#\d|GH-\d|www\.e).{0,40}`).Find(rest); live != nil {
			t.Errorf("%d files: this is not text: %s", n, live)
		}
		if file := run(t, dir, 0, "change --format html"); bytes.Contains(file, []byte("<img src")) {
			t.Errorf("%d files: the page holds scanned markup", n)
		}
	}
}

// Verifies: REQ-CHANGE
func TestAChangeNamesTheManualTestsToRun(t *testing.T) {
	t.Parallel()
	for file, c := range map[string]struct{ old, now, verdict string }{
		"infusion/buzzer.go":   {"return floor", "return 1 + floor", "passed"},
		"docs/requirements.md": {"Loudness", "Volume", "not-run"},
	} {
		dir := t.TempDir()
		must(t, os.CopyFS(dir, os.DirFS("../../testdata/pump")))
		must(t, git(dir, "init -q", "add -A", "commit -q -m start"))
		replaceIn(t, filepath.Join(dir, file), c.old, c.now)
		printed := string(run(t, dir, 0, "change"))
		_, listed, _ := strings.Cut(printed, "manual tests to run (1):\n  MT-2 ")
		row, _, _ := strings.Cut(listed, "\n")
		if !strings.HasSuffix(row, c.verdict+" (typed, not measured)") || strings.Contains(printed, "tests to run: none") {
			t.Errorf("an edit to %s gives:\n%s", file, printed)
		}
	}
}
