package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// editor speaks to the language server in plain JSON, so that the test shares no library with it.
type editor struct {
	tb       testing.TB
	root     string
	to       io.Writer
	messages chan lspMessage
	// shown holds the last diagnostics of each file.
	shown map[string]string
	sent  int
}

type lspMessage struct {
	ID     *int            `json:"id"`
	Result json.RawMessage `json:"result"`
	Error  json.RawMessage `json:"error"`
	Params struct {
		URI         string          `json:"uri"`
		Diagnostics json.RawMessage `json:"diagnostics"`
	} `json:"params"`
}

func startEditor(tb testing.TB, program, dir string) *editor {
	tb.Helper()
	cmd := exec.Command(program, "lsp")
	cmd.Stderr = os.Stderr
	to, err := cmd.StdinPipe()
	must(tb, err)
	from, err := cmd.StdoutPipe()
	must(tb, err)
	must(tb, cmd.Start())
	e := &editor{tb: tb, root: fileURL(dir), to: to, messages: make(chan lspMessage, 1000), shown: map[string]string{}}
	go e.listen(from)
	tb.Cleanup(func() {
		e.ask("shutdown", "null")
		e.tell("exit", "null")
		for range e.messages {
		}
		must(tb, cmd.Wait())
	})
	e.ask("initialize", fmt.Sprintf(`{"processId": null, "rootUri": %q, "capabilities": {}}`, e.root))
	e.tell("initialized", "{}")
	return e
}

func (e *editor) listen(from io.Reader) {
	defer close(e.messages)
	frames := textproto.NewReader(bufio.NewReader(from))
	for {
		header, err := frames.ReadMIMEHeader()
		size, _ := strconv.Atoi(header.Get("Content-Length"))
		var message lspMessage
		body := make([]byte, size)
		if _, readErr := io.ReadFull(frames.R, body); err != nil || readErr != nil || json.Unmarshal(body, &message) != nil {
			return
		}
		e.messages <- message
	}
}

func (e *editor) write(members string) {
	body := `{"jsonrpc": "2.0", ` + members + `}`
	_, err := fmt.Fprintf(e.to, "Content-Length: %d\r\n\r\n%s", len(body), body)
	must(e.tb, err)
}

func (e *editor) tell(method, params string) {
	e.write(fmt.Sprintf(`"method": %q, "params": %s`, method, params))
}

func (e *editor) next() lspMessage {
	e.tb.Helper()
	select {
	case message, isRunning := <-e.messages:
		if !isRunning {
			e.tb.Fatal("the server has ended")
		}
		if message.Params.Diagnostics != nil {
			e.shown[strings.TrimPrefix(message.Params.URI, e.root)] = string(message.Params.Diagnostics)
		}
		return message
	case <-time.After(time.Minute):
		e.tb.Fatalf("nothing more came; the diagnostics are %v", e.shown)
		return lspMessage{}
	}
}

// ask returns the result, or the error.
func (e *editor) ask(method, params string) string {
	e.tb.Helper()
	e.sent++
	e.write(fmt.Sprintf(`"id": %d, "method": %q, "params": %s`, e.sent, method, params))
	for {
		if message := e.next(); message.ID != nil {
			return strings.ReplaceAll(string(message.Result)+string(message.Error), e.root, "")
		}
	}
}

// askAt counts lines and characters from 0.
func (e *editor) askAt(method, file string, line, character int, more string) string {
	e.tb.Helper()
	return e.ask("textDocument/"+method, fmt.Sprintf(`{"textDocument": {"uri": %q}, "position": {"line": %d, "character": %d}%s}`,
		e.root+file, line, character, more))
}

func (e *editor) fixesAt(file string, line int) string {
	e.tb.Helper()
	return e.ask("textDocument/codeAction", fmt.Sprintf(`{"textDocument": {"uri": %q}, "range": %s, "context": {"diagnostics": []}}`,
		e.root+file, span(line, 0, 0)))
}

func (e *editor) open(file, text string) {
	quoted, _ := json.Marshal(text)
	e.tell("textDocument/didOpen",
		fmt.Sprintf(`{"textDocument": {"uri": %q, "languageId": "text", "version": 1, "text": %s}}`, e.root+file, quoted))
}

func (e *editor) change(file, text string) {
	quoted, _ := json.Marshal(text)
	e.tell("textDocument/didChange",
		fmt.Sprintf(`{"textDocument": {"uri": %q, "version": 2}, "contentChanges": [{"text": %s}]}`, e.root+file, quoted))
}

// awaitShown returns a file's diagnostics once they hold a text.
func (e *editor) awaitShown(file, text string) string {
	e.tb.Helper()
	for !strings.Contains(e.shown[file], text) {
		e.next()
	}
	return e.shown[file]
}

func span(line, start, end int) string {
	return fmt.Sprintf(`{"start":{"line":%d,"character":%d},"end":{"line":%[1]d,"character":%[3]d}}`, line, start, end)
}

func expectAnswer(tb testing.TB, answer string, want ...string) {
	tb.Helper()
	for _, text := range want {
		unwanted, isUnwanted := strings.CutPrefix(text, "!")
		if strings.Contains(answer, unwanted) == isUnwanted {
			tb.Errorf("wanted %s in\n%s", text, answer)
		}
	}
}

// BenchmarkKeystroke reports the time from an edit to its diagnostics, over that of a whole check.
func BenchmarkKeystroke(b *testing.B) {
	const file = "docs/dsn7.md"
	program, dir := built(b), writeWorkload(b, 10_000)
	original, err := os.ReadFile(filepath.Join(dir, file))
	must(b, err)
	// Until files are a few seconds old, their times cannot show that they are unchanged.
	time.Sleep(4 * time.Second)
	e := startEditor(b, program, dir)
	e.open(file, string(original)+"Satisfies: REQ-9\n")
	e.awaitShown(file, "REQ-9")
	var whole, answer time.Duration
	for typed := 90_000; b.Loop(); typed++ {
		timed(b, &whole, dir, program, "check")
		began := time.Now()
		e.change(file, fmt.Sprintf("%sSatisfies: REQ-%d\n", original, typed))
		e.awaitShown(file, fmt.Sprint("REQ-", typed))
		answer += time.Since(began)
	}
	b.ReportMetric(float64(answer)/float64(whole), "keystroke/check")
	b.ReportMetric(answer.Seconds()*1000/float64(b.N), "keystroke-ms")
}
