package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// served is a running "tracemark serve".
type served struct {
	t *testing.T
	// client is its own, since closing any httptest.Server drops the connections of the default one.
	client *http.Client
	// root is its address, with a final slash.
	root string
	// stop sends a signal, and returns standard error. It fails the test unless the exit code is 0.
	stop func(os.Signal) string
}

func serve(t *testing.T, dir string, flags ...string) served {
	t.Helper()
	cmd := exec.Command("tracemark", append([]string{"-C", dir, "serve", "--listen", "127.0.0.1:0"}, flags...)...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	var once sync.Once
	s := served{t: t, client: &http.Client{Transport: &http.Transport{}}, stop: func(signal os.Signal) string {
		once.Do(func() {
			must(t, cmd.Process.Signal(signal))
			if err := cmd.Wait(); err != nil {
				t.Errorf("serve: %v\n%s", err, &stderr)
			}
		})
		return stderr.String()
	}}
	t.Cleanup(func() {
		// The server would wait for a connection that was opened and never used.
		s.client.CloseIdleConnections()
		s.stop(syscall.SIGTERM)
	})
	line, err := bufio.NewReader(stdout).ReadString('\n')
	must(t, err)
	s.root = strings.TrimSpace(line)
	return s
}

// send takes header fields as "Name: value". It may be called from any goroutine.
func (s served) send(method, path, body string, fields ...string) (status int, content string) {
	request, err := http.NewRequest(method, s.root, strings.NewReader(body))
	if err != nil {
		return 0, err.Error()
	}
	// The path goes as it is written, however odd.
	request.URL.Opaque = "/" + path
	for _, field := range fields {
		name, value, _ := strings.Cut(field, ": ")
		if request.Header.Set(name, value); name == "Host" {
			request.Host = value
		}
	}
	response, err := s.client.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	received, err := io.ReadAll(response.Body)
	if err != nil {
		return 0, err.Error()
	}
	return response.StatusCode, string(received)
}

// expect gets a path, and returns content that has the given status and holds a text.
func (s served) expect(path string, wantStatus int, wantText string, fields ...string) string {
	s.t.Helper()
	status, content := s.send(http.MethodGet, path, "", fields...)
	if status != wantStatus || !strings.Contains(content, wantText) {
		s.t.Errorf("%.99s %v: want status %d and %q, got %d:\n%.2000s", path, fields, wantStatus, wantText, status, content)
	}
	return content
}

// assistant is a client of a running "tracemark mcp".
type assistant struct {
	t       *testing.T
	session *mcp.ClientSession
}

func connect(t *testing.T, dir string, flags ...string) assistant {
	t.Helper()
	cmd := exec.Command("tracemark", append([]string{"-C", dir, "mcp"}, flags...)...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: cmd}, nil)
	must(t, err)
	t.Cleanup(func() {
		if err := session.Close(); err != nil || stderr.Len() > 0 {
			t.Errorf("mcp: %v\n%s", err, &stderr)
		}
	})
	return assistant{t, session}
}

// call returns the text of a tool's answer or error. It may be called from any goroutine.
func (a assistant) call(tool, arguments string) (text string, failed bool) {
	result, err := a.session.CallTool(a.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		a.t.Errorf("%s %.99s: %v", tool, arguments, err)
		return "", true
	}
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

func (a assistant) expect(tool, arguments string, wantTexts ...string) string {
	a.t.Helper()
	text, failed := a.call(tool, arguments)
	for _, want := range wantTexts {
		if failed || !strings.Contains(text, want) {
			a.t.Errorf("%s %s: want an answer with %s, got:\n%s", tool, arguments, want, text)
		}
	}
	return text
}

func (a assistant) expectError(tool, arguments, want string) string {
	a.t.Helper()
	text, failed := a.call(tool, arguments)
	if !failed || !strings.Contains(text, want) {
		a.t.Errorf("%s %.99s: want an error with %q, got:\n%.2000s", tool, arguments, want, text)
	}
	return text
}

// unpaged writes a JSON object in one way, without what says that it is complete, which a tool says in its own way.
func unpaged(text string) string {
	var document map[string]any
	if err := json.Unmarshal([]byte(text), &document); err != nil {
		return text
	}
	if page, _ := document["page"].(map[string]any); page["complete"] != false {
		delete(document, "page")
		delete(document, "test_count")
	}
	sorted, _ := json.MarshalIndent(document, "", " ")
	return string(sorted)
}

// saveByRename writes a file as editors do, from outside the project.
func saveByRename(t *testing.T, dir, name, text string) {
	t.Helper()
	swap := filepath.Join(dir, "..", "swap")
	must(t, os.WriteFile(swap, []byte(text), 0o666))
	must(t, os.Rename(swap, filepath.Join(dir, name)))
}

// reconfigure edits the configuration in one step, so that a running server cannot find it half written.
func reconfigure(t *testing.T, dir, old, replacement string) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, ".tracemark.yaml"))
	must(t, err)
	saveByRename(t, dir, ".tracemark.yaml", strings.Replace(string(text), old, replacement, 1))
}
