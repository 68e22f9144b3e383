//go:build unix

package main

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

// escapes holds ESC, BEL, a backspace, DEL, the C1 form of "ESC [", and a character that reverses a line, then a word to know them by.
const escapes = "\x1b]0;\a\b\x7f\u009b31m\u202eéé"

func expectNoEscape(t *testing.T, what, text string) {
	t.Helper()
	at := strings.IndexFunc(text, func(r rune) bool {
		return (unicode.IsControl(r) && r != '\n' && r != '\t') || unicode.Is(unicode.Bidi_Control, r)
	})
	if at >= 0 {
		t.Errorf("%s prints %q", what, text[max(at-60, 0):min(at+20, len(text))])
	}
	if !utf8.ValidString(text) {
		t.Errorf("%s prints bytes that are not UTF-8", what)
	}
}

// Verifies: REQ-FAULTS
func TestEscapesNeverReachTheTerminal(t *testing.T) {
	t.Parallel()
	dir := furnishedService(t, escapes)
	// In an 8-bit terminal, this byte alone is "ESC [".
	writeFiles(t, dir, map[string]string{"src/latin\x9b.py": "# Implements: DSN-SVC-77\x9b\n", "golden.txt": escapes + "\x9b"})
	for _, line := range everyReport() {
		o := attempt(dir, line)
		if o.exit > 1 || (line != "init --print" && !strings.Contains(o.stdout, "éé")) {
			t.Errorf("%s does not show the text at all: %s", line, o)
		}
		if strings.HasSuffix(line, "json") && !json.Valid([]byte(o.stdout)) {
			t.Errorf("%s is no longer JSON", line)
		}
		expectNoEscape(t, line, strings.ReplaceAll(o.text(), "\r\n", "\n"))
	}
	for _, line := range append(everyWrite(), "check --golden golden.txt", "site --golden docs", "impact "+escapes, "risk "+escapes,
		"change --against "+escapes, "check --results "+escapes, "check --baseline "+escapes, escapes, "--"+escapes, "help "+escapes) {
		expectNoEscape(t, line, attempt(dir, line).text())
	}

	mcp := exec.Command("tracemark", "-C", dir, "mcp")
	mcp.Stdin = strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"","version":""}}}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"check","arguments":{}}}
`)
	answers, err := mcp.CombinedOutput()
	if must(t, err); !strings.Contains(string(answers), "éé") {
		t.Errorf("mcp does not show the text at all: %s", answers)
	}
	expectNoEscape(t, "mcp", string(answers))
}

// Verifies: REQ-FAULTS
func TestEscapesInABrokenFileNeverReachTheTerminal(t *testing.T) {
	t.Parallel()
	dir := furnishedService(t, "")
	const quoted = `\u001b]0;\u009b\u202e`
	for _, broken := range [][3]string{
		{"junit.xml", "<a\u009b\x1b>", "check --results junit.xml"},
		{"fragments/jobs.json", `{"schemaVersion": "` + quoted + `"}`, "export code"},
		{"docs/request.txt", "{{" + escapes + "}}", "request new REQ-SVC-01 --title Title"},
		{".tracemark.yaml", "version: 1\ntypes: {\"" + quoted + "\": {id: \"(" + quoted + "\"}}\n", "check"},
	} {
		writeFiles(t, dir, map[string]string{broken[0]: broken[1]})
		o := attempt(dir, broken[2])
		o.expect(t, 2, broken[0])
		expectNoEscape(t, broken[0], o.text())
	}
}
