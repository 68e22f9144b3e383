package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// toolCalls gives each tool some arguments, and texts that its answer about editedService holds.
func toolCalls() map[string][]string {
	return map[string][]string{
		"impact":                 {`{"ids": ["REQ-SVC-02"]}`, `"candidate":["DSN-SVC-02","REQ-SVC-02"]`},
		"check":                  {`{"strict": true}`, `"fail_on":["violation","gap","suspect"]`},
		"risk":                   {`{"target": "REQ-SVC-02"}`, `"status":"transitively_affected"`, `"confidence":"written"`, `"model":"1.0.0"`},
		"get_item":               {`{"id": "REQ-SVC-01"}`, `shall refuse, with status 401`, `"requests":["CR-007"]`, `"from":"DSN-SVC-01"`},
		"impact_map":             {`{}`, `{"count":7,"name":"file"}`, `"name":"heuristic"`, `"id":"python"`},
		"analyze_current_change": {`{"fail_at": "low"}`, `LOW or above fails`, `"reviewers":["`},
		"explain_affected_file":  {`{"path": "./tests/integration/test_store.py"}`, `"observed":true`, `"source":"code"`, `"source":"history"`, `::test_a_record_survives`},
		"get_changed_files":      {`{}`, `"path":"notes.txt","status":"added"`, `"name":"append"`},
		"get_static_impact":      {`{}`, `"confidence":"direct"`, `"reasons":["calls append, changed in store.py"]`},
		"get_historical_impact":  {`{}`, `"confidence":"heuristic"`, `"path":"tests/integration/test_store.py","priority":"medium"`},
	}
}

func TestEachToolAnswers(t *testing.T) {
	t.Parallel()
	// Paths are from the root, wherever the server starts.
	a := connect(t, filepath.Join(editedService(t), "docs"))
	for tool, call := range toolCalls() {
		a.expect(tool, call[0], append(call[1:], `"code":"baseline-none"`, `"complete":true`)...)
	}
	a.expect("explain_affected_file", `{"path": "src/service/store.py"}`, `"status":"modified"`)
	a.expect("explain_affected_file", `{"path": "CODEOWNERS"}`, `"observed":false`)
	a.expectError("explain_affected_file", `{"path": "src/service/stor.py"}`, "is no file on either side")
	a.expectError("get_changed_files", `{"files": ["req"]}`, "is no file or folder")
}

// The TypeScript SDK checks each answer against the tool's output schema.
//
// Verifies: REQ-SERVERS
func TestAnotherClientListsAndCallsEveryTool(t *testing.T) {
	t.Parallel()
	sdk := os.Getenv("TRACEMARK_MCP_SDK")
	need(t, sdk != "", "TRACEMARK_MCP_SDK, the node_modules folder that holds @modelcontextprotocol/sdk")
	arguments := map[string]json.RawMessage{}
	for tool, call := range toolCalls() {
		arguments[tool] = json.RawMessage(call[0])
	}
	encoded, err := json.Marshal(arguments)
	must(t, err)
	cmd := exec.Command("node", "testdata/client.cjs", editedService(t), string(encoded))
	cmd.Env, cmd.Stderr = append(os.Environ(), "NODE_PATH="+sdk), t.Output()
	output, err := cmd.Output()
	must(t, err)
	var answers map[string]json.RawMessage
	must(t, json.Unmarshal(output, &answers))
	for tool, call := range toolCalls() {
		if !strings.Contains(string(answers[tool]), call[1]) {
			t.Errorf("%s gives %s", tool, answers[tool])
		}
	}
}

func TestPagesKeepNoticesAndFailures(t *testing.T) {
	t.Parallel()
	dir := editedService(t)
	a := connect(t, dir)
	type page struct {
		Notices, Failures, Conditions, Tier json.RawMessage
		Code                                struct{ Limitations json.RawMessage }
	}
	var whole page
	must(t, json.Unmarshal([]byte(a.expect("analyze_current_change", `{"fail_at": "low", "request": "CR-007"}`, `"complete":true`)), &whole))
	cursors, last := []string{""}, ""
	for pages := 0; pages < 4; pages, cursors = pages+1, cursors[1:] {
		var got struct {
			page
			Page struct{ Cut []struct{ Next string } }
		}
		last = `{"fail_at": "low", "request": "CR-007", "limit": 1` + cursors[0] + `}`
		must(t, json.Unmarshal([]byte(a.expect("analyze_current_change", last, `"complete":false`, "NOT ALL IS SHOWN")), &got))
		if fmt.Sprintf("%s", got.page) != fmt.Sprintf("%s", whole) {
			t.Errorf("%s gives %s", last, got.page)
		}
		for _, cut := range got.Page.Cut {
			if cut.Next != "" {
				cursors = append(cursors, fmt.Sprintf(`, "cursor": %q`, cut.Next))
			}
		}
	}
	risk := `{"target": "REQ-SVC-02", "depth": 2, "limit": 1`
	digest := regexp.MustCompile(`"digest":"(\w+)"`).FindStringSubmatch(a.expect("risk", risk+`}`, `"level":"UNKNOWN"`))[1]
	if text := a.expect("risk", risk+`, "cursor": "`+digest+`:/affected:4"}`, `"unknown_because":[{`, `"at":"/tests"`); strings.Count(text, `"confidence":"`) < 2 || strings.Contains(text, `/via"`) {
		t.Errorf("a path is cut:\n%s", text)
	}
	writeFiles(t, dir, map[string]string{"more.txt": "More.\n"})
	a.expectError("analyze_current_change", last, "start again with no cursor")
}

func TestBadInputIsAToolErrorThatSaysWhatToSend(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(example(t), "service")
	configuration := filepath.Join(dir, ".tracemark.yaml")
	replaceIn(t, configuration, "rules:", "rulez:")
	a := connect(t, dir)
	for tool, call := range toolCalls() {
		a.expectError(tool, call[0], `.tracemark.yaml:36`)
	}
	replaceIn(t, configuration, "rulez:", "rules:")
	for _, c := range [][3]string{
		{"impact", `{}`, "ids (array of strings, required)"},
		{"impact", `{"ids": "REQ-SVC-01"}`, "ids (array of strings, required)"},
		{"impact", `{"ids": ["REQ-SVC-1"]}`, "nearest: REQ-SVC-01"},
		{"impact", `{"ids": ["REQ-SVC-01"], "limit": 501}`, "maximum"},
		{"impact", `{"ids": ["REQ-SVC-01"], "cursor": "2"}`, "page.cut"},
		{"impact", `{"ids": ["` + strings.Repeat("x", 1<<19) + `"]}`, "bytes left out"},
		{"impact", `{"ids": ["REQ-SVC-01"], "across_repos": true}`, "across_repos"},
		{"check", `{"baseline": "v0"}`, "check takes"},
		{"check", `{"results": ["junit.xml"]}`, "check takes"},
		{"check", `{"new_since": ""}`, "minLength"},
		{"risk", `{"target": "REQ-SVC-01", "codegraph": true}`, "risk takes"},
		{"risk", `{"target": "REQ-SVC-01", "direction": "up"}`, "incoming, outgoing or both"},
		{"risk", `{"target": "REQ-SVC-01", "depth": 0}`, "minimum"},
		{"risk", `{"target": "REQ-SVC-01", "depth": 501}`, "at most 500"},
		{"get_item", `{"id": "REQ-SVC-01, REQ-SVC-02"}`, "give one"},
		{"analyze_current_change", `{"against": "none"}`, "no branch, tag or commit"},
	} {
		if text := a.expectError(c[0], c[1], c[2]); len(text) > 9000 {
			t.Errorf("an error of %d bytes", len(text))
		}
	}
	a.expect("check", `{}`, `"passed":true`)
}

// Verifies: REQ-SERVERS-CONFINED
func TestNoCallerLearnsWhatIsOutsideTheRoot(t *testing.T) {
	t.Parallel()
	parent := example(t)
	dir := filepath.Join(parent, "service")
	must(t, os.Symlink("../outside", filepath.Join(dir, "link")))
	s, a := serve(t, dir), connect(t, dir)
	askAll := func() (answers []string) {
		for _, path := range []string{"../outside/a.py", filepath.Join(parent, "outside/a.py"), "src/../../outside/a.py", "link/a.py"} {
			for tool, arguments := range map[string]string{
				"impact": `{"ids": [%q]}`, "get_item": `{"id": %q}`, "risk": `{"target": %q}`,
				"explain_affected_file": `{"path": %q}`, "get_changed_files": `{"files": [%q]}`,
			} {
				answers = append(answers, a.expectError(tool, fmt.Sprintf(arguments, path), ""))
			}
			for _, route := range []string{"api/v1/impact?id=", "api/v1/risk?target=", "api/v1/change?file=", ""} {
				status, content := s.send("GET", route+path, "")
				if answers = append(answers, content); status < 400 {
					t.Errorf("%s%s: status %d", route, path, status)
				}
			}
		}
		slices.Sort(answers)
		return answers
	}
	absent := askAll()
	writeFiles(t, parent, map[string]string{"outside/a.py": "# Implements: DSN-SVC-01\n"})
	if present := askAll(); !slices.Equal(present, absent) {
		t.Errorf("with the file:\n%q\nwithout:\n%q", present, absent)
	}
}

func TestTheSessionOutlastsLinesThatAreNoMessages(t *testing.T) {
	t.Parallel()
	cmd := exec.Command("tracemark", "-C", filepath.Join(example(t), "service"), "mcp")
	cmd.Stdin = strings.NewReader("\uFEFF" + strings.Join([]string{
		`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}`,
		`{"jsonrpc":"2.0","method":"notifications/initialized"}`,
		``, `{"jsonrpc":`, `[]`, strings.Repeat("x", 3<<20),
		`{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"check"}}`,
	}, "\r\n"))
	output, err := cmd.CombinedOutput()
	must(t, err)
	var got []string
	for line := range strings.Lines(string(output)) {
		var message struct {
			ID    int
			Error struct{ Code int }
		}
		must(t, json.Unmarshal([]byte(line), &message))
		got = append(got, fmt.Sprint(message.ID, message.Error.Code))
	}
	if slices.Sort(got); strings.Join(got, ", ") != "0 -32600, 0 -32600, 0 -32700, 1 0, 2 0" || !strings.Contains(string(output), `"passed":true`) {
		t.Errorf("%v in\n%s", got, output)
	}
}
