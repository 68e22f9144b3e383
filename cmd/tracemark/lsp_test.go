package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func editing(t *testing.T) (*editor, string) {
	t.Helper()
	dir := controlled(t, t.TempDir(), "")
	return startEditor(t, "tracemark", dir), dir
}

// Verifies: REQ-EDITOR
func TestFindingsAppearOnTheirWordAsItIsTyped(t *testing.T) {
	t.Parallel()
	e, dir := editing(t)
	before := readFolder(t, filepath.Join(dir, "src"))
	e.open("src/a.py", "x = 1\r\nv = 'é😀'  # Implements: DSN-11\r\n")
	expectAnswer(t, e.awaitShown("src/a.py", "unknown-id"), span(1, 25, 31), `"severity":1`)
	expectAnswer(t, e.fixesAt("src/a.py", 1), `"title":"Write DSN-1"`, span(1, 25, 31), "!REQ-1")

	e.change("src/a.py", "# Implemnts: DSN-1\n")
	expectAnswer(t, e.awaitShown("src/a.py", "misspelt-link"), span(0, 2, 11))
	expectAnswer(t, e.fixesAt("src/a.py", 0), `"newText":"Implements"`)

	e.change("src/a.py", "# Implements: DSN-1 (not DSN-12), DSN\u201112\n")
	expectAnswer(t, e.awaitShown("src/a.py", "DSN-12"), span(0, 34, 40))

	e.change("src/a.py", "# Implements: DSN-1\n")
	e.awaitShown("src/a.py", "[]")
	expectAnswer(t, readFolder(t, filepath.Join(dir, "src"))["a.py"], before["a.py"])
}

func TestAnEditToAFrozenItemCanCiteItsRequest(t *testing.T) {
	t.Parallel()
	e, _ := editing(t)
	e.open("docs/req.md", "## REQ-1 Stop\nIt stops in 3 s.\n## REQ-2 Ring\nIt rings once.\n## REQ-3 Log\nIt logs.\n")
	e.awaitShown("docs/req.md", "change-missing")
	e.awaitShown("docs/dsn.md", "suspect")
	expectAnswer(t, e.fixesAt("docs/req.md", 0), "Cite CR-001", span(1, 16, 16), `\n\nChange: CR-001`)
	expectAnswer(t, e.fixesAt("docs/req.md", 2), "!CR-001")
	e.change("docs/req.md", "## REQ-1 Stop\r\nIt stops in 3 s.\r\n")
	expectAnswer(t, e.fixesAt("docs/req.md", 0), `\r\n\r\nChange: CR-001`)
}

func TestABrokenConfigurationIsADiagnosticAndTheServerLivesOn(t *testing.T) {
	t.Parallel()
	e, _ := editing(t)
	e.open(".tracemark.yaml", controlledConfig+"rulez: []\n")
	expectAnswer(t, e.awaitShown(".tracemark.yaml", "rulez"), `"line":11`)
	expectAnswer(t, e.askAt("hover", "docs/req.md", 0, 4, ""), "null")
	expectAnswer(t, e.ask("textDocument/unheardOf", "{}"), "-32601")
	e.tell("$/cancelRequest", `{"id": 999}`)
	e.tell("unheardOf", "{}")
	e.tell("textDocument/didOpen", `"no document"`)
	e.change(".tracemark.yaml", controlledConfig)
	e.awaitShown(".tracemark.yaml", "[]")
	expectAnswer(t, e.askAt("hover", "docs/req.md", 0, 4, ""), "It stops")
}

func TestAChangeOnTheDiskIsSeen(t *testing.T) {
	t.Parallel()
	e, dir := editing(t)
	e.awaitShown("changes/CR-001.md", "request-open")
	folder{"src/b.py": "# Implements: DSN-9\n"}.writeTo(t, dir)
	e.awaitShown("src/b.py", "DSN-9")
}

// Verifies: REQ-EDITOR
func TestAnItemCanBeLookedAtAndFound(t *testing.T) {
	t.Parallel()
	e, _ := editing(t)
	expectAnswer(t, e.askAt("hover", "docs/dsn.md", 3, 13, ""), "It stops in 5 s.", "state: linked", span(3, 11, 16), "!frozen")
	expectAnswer(t, e.askAt("hover", "docs/req.md", 0, 4, ""), "frozen by req-1", "would affect 1 dsn: DSN-1", "Impacts: DSN-1, REQ-1")
	expectAnswer(t, e.askAt("hover", "docs/req.md", 1, 4, ""), "null")
	expectAnswer(t, e.askAt("definition", "tests/test_a.py", 0, 17, ""), `"uri":"docs/req.md"`, span(0, 3, 8))
	expectAnswer(t, e.askAt("references", "docs/req.md", 0, 4, `, "context": {"includeDeclaration": false}`),
		"docs/dsn.md", "tests/test_a.py", "changes/CR-001.md", span(0, 12, 17), "!docs/req.md")
	expectAnswer(t, e.ask("textDocument/documentSymbol", `{"textDocument": {"uri": "`+e.root+`docs/req.md"}}`),
		"REQ-1 Stop", "REQ-3 Log", "!DSN-1")
	expectAnswer(t, e.ask("workspace/symbol", `{"query": "ring"}`), "REQ-2 Ring", "!REQ-1")
}

func TestADefinitionMayBeInASibling(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	must(t, copyExample(dir))
	e := startEditor(t, "tracemark", filepath.Join(dir, "client"))
	e.open("note.py", "# See service:REQ-SVC-01.\n")
	expectAnswer(t, e.askAt("definition", "note.py", 0, 18, ""), fileURL(dir)+"service/docs/req/service-srs.md")
}

// Verifies: REQ-EDITOR
func TestCompletionOffersWhatALinkMayReach(t *testing.T) {
	t.Parallel()
	e, _ := editing(t)
	offersAfter := func(file, text string) string {
		e.open(file, text)
		lines := strings.Split(text, "\n")
		return e.askAt("completion", file, len(lines)-1, len(lines[len(lines)-1]), "")
	}
	expectAnswer(t, offersAfter("src/b.py", "# Implements: "), `"label":"DSN-1"`, "!REQ")
	expectAnswer(t, offersAfter("src/b.py", "# Verifies: "), `"items":[]`)
	expectAnswer(t, offersAfter("tests/test_b.py", "# Verifies: REQ-1, rin"), `"label":"REQ-2"`, span(0, 19, 22), `!"label":"REQ-1"`)
	expectAnswer(t, offersAfter("docs/dsn.md", "## DSN-1 Brake\n- **Satisfies:** REQ-"), `"label":"REQ-3"`, "!DSN")
	expectAnswer(t, offersAfter("docs/dsn.md", "## DSN-1 Brake\nIt satisfies the ring"), `"items":[]`)
	expectAnswer(t, offersAfter("docs/dsn.md", "## DSN-1 Brake\n## "), `"label":"DSN-2"`, "!REQ")
	for _, text := range []string{
		"| ID | Text | Satisfies |\n|---|---|---|\n| DSN-1 | It brakes. | REQ-1, rin",
		"## DSN-1 Brake\n- Satisfies:\n  - REQ-1\n  - rin",
		"## DSN-1 Brake\nSatisfies: REQ-1,\nrin",
		"## DSN-1 Brake\n### Satisfies\n\n- rin",
		"## DSN-1 Brake\nSatisfies: REQ-1 and rin",
	} {
		expectAnswer(t, offersAfter("docs/dsn.md", text), `"label":"REQ-2"`, `!"label":"REQ-3"`)
	}
	expectAnswer(t, offersAfter("docs/dsn.md", "## DSN-1 Brake\nSatisfies: REQ-1\n\nrin"), `"items":[]`)
	e.change("docs/dsn.md", "## DSN-1 Brake\nSatisfies: REQ-3, REQ-2\n")
	expectAnswer(t, e.askAt("completion", "docs/dsn.md", 1, 14, ""), span(1, 11, 16))
}

func TestAFrozenIDIsNotRenamedInAnEditor(t *testing.T) {
	t.Parallel()
	e, _ := editing(t)
	expectAnswer(t, e.askAt("prepareRename", "docs/req.md", 0, 4, ""), span(0, 3, 8))
	expectAnswer(t, e.askAt("rename", "docs/req.md", 0, 4, `, "newName": "REQ-9"`), `"code"`, "req-1")
}

// Verifies: REQ-EDITOR
func TestNeovimDrivesTheServer(t *testing.T) {
	t.Parallel()
	_, err := exec.LookPath("nvim")
	need(t, err == nil, "Neovim")
	script, err := filepath.Abs("testdata/neovim.lua")
	must(t, err)
	dir := folder{
		".tracemark.yaml": controlledConfig,
		"docs/req.md":     "## REQ-1 Stop\n\n## REQ-10 Ring\n",
		"docs/dsn.md":     "## DSN-1 Brake\r\n\r\nÜber 😀 REQ-1 und REQ-10.\r\n\r\nSatisfies: REQ-1\r\n",
	}.writeTo(t, t.TempDir())
	must(t, git(dir, "init -q"))
	cmd := exec.Command("nvim", "--headless", "--clean", "-n", "-c", "luafile "+script, "docs/dsn.md")
	cmd.Dir = dir
	home := t.TempDir()
	cmd.Env = append(os.Environ(), "XDG_CACHE_HOME="+home, "XDG_STATE_HOME="+home, "XDG_DATA_HOME="+home)
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	expectAnswer(t, string(output), "underlined: REQ-77", "offered: REQ-10", "defined at: req.md:1")
	saved := readFolder(t, filepath.Join(dir, "docs"))
	expectAnswer(t, saved["req.md"], "## REQ-2 Stop\n\n## REQ-10 Ring\n")
	expectAnswer(t, saved["dsn.md"], "Über 😀 REQ-2 und REQ-10.\r\n\r\nSatisfies: REQ-2, REQ-10\r\n")
}
