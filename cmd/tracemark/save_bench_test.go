package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// BenchmarkSave reports the time that a server takes to answer after one file is saved, over that of a whole check.
// A document and a source file are saved in turn, and each question has a server of its own.
func BenchmarkSave(b *testing.B) {
	program, dir := built(b), writeWorkload(b, 10_000)
	b.Setenv("XDG_CACHE_HOME", b.TempDir())
	// Until files are a few seconds old, their times cannot show that they are unchanged.
	time.Sleep(4 * time.Second)
	for _, route := range []string{
		"items/REQ-00180.html", "api/v1/impact?id=REQ-00180", "api/v1/check", "api/v1/risk?target=REQ-00180",
	} {
		b.Run("serve/"+path.Base(strings.Split(route, "?")[0]), func(b *testing.B) {
			server := startServer(b, program, dir)
			answerAfterSaves(b, program, dir, rewordings(b, dir), func() { server.get(b, route) })
			b.ReportMetric(peakMiB(server.pid), "peak-MiB")
		})
	}
	for _, call := range []struct{ tool, arguments string }{
		{"impact", `{"ids": ["REQ-00180"]}`}, {"get_item", `{"id": "REQ-00180"}`}, {"check", `{}`},
		{"risk", `{"target": "REQ-00180"}`}, {"analyze_current_change", `{}`}, {"impact_map", `{}`},
	} {
		b.Run("mcp/"+call.tool, func(b *testing.B) {
			callAfterSaves(b, program, dir, rewordings(b, dir), call.tool, call.arguments)
		})
	}
	b.Run("mcp/check_of_new_items", func(b *testing.B) {
		callAfterSaves(b, program, dir, additions(b, dir), "check", `{}`)
	})
	must(b, git(dir, "tag v1"))
	b.Run("mcp/check_with_baseline", func(b *testing.B) {
		callAfterSaves(b, program, dir, rewordings(b, dir), "check", `{}`)
	})
}

// rewordings returns saves that keep the items as they are.
func rewordings(b *testing.B, dir string) []func() {
	b.Helper()
	return []func(){
		saverOf(b, filepath.Join(dir, "docs/req7.md"), "The system", "In %d ms the system"),
		saverOf(b, filepath.Join(dir, "src/p1/m89.py"), "65521", "%d"),
	}
}

// additions returns saves that each bring a new item.
func additions(b *testing.B, dir string) []func() {
	b.Helper()
	return []func(){
		saverOf(b, filepath.Join(dir, "docs/req7.md"), "## REQ-00180", "## REQ-2000%d New\n\n## REQ-00180"),
		saverOf(b, filepath.Join(dir, "tests/p1/test_m89.py"), "def test_89_0", "def test_new_%d"),
	}
}

func callAfterSaves(b *testing.B, program, dir string, saves []func(), tool, arguments string) {
	b.Helper()
	session, pid := startAssistant(b, program, dir)
	answerAfterSaves(b, program, dir, saves, func() {
		sent := &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)}
		result, err := session.CallTool(b.Context(), sent)
		if err != nil || result.IsError {
			b.Fatalf("%s: %v, %v", tool, result, err)
		}
	})
	b.ReportMetric(peakMiB(pid), "peak-MiB")
}

func answerAfterSaves(b *testing.B, program, dir string, saves []func(), ask func()) {
	b.Helper()
	ask()
	var whole, answer time.Duration
	for i := 0; b.Loop(); i++ {
		// The server collects its garbage in a pause, which must not slow the check.
		time.Sleep(time.Second)
		whole += timeOfCheck(b, program, dir)
		saves[i%len(saves)]()
		began := time.Now()
		ask()
		answer += time.Since(began)
	}
	b.ReportMetric(float64(answer)/float64(whole), "answer/check")
	b.ReportMetric(answer.Seconds()*1000/float64(b.N), "answer-ms")
}

// timeOfCheck lets the check fail, as it does once a frozen item is edited.
func timeOfCheck(b *testing.B, program, dir string) time.Duration {
	b.Helper()
	cmd := exec.Command(program, "-C", dir, "check")
	began := time.Now()
	if err := cmd.Run(); err != nil && cmd.ProcessState.ExitCode() != 1 {
		b.Fatal(err)
	}
	return time.Since(began)
}

// saverOf returns a function that saves a file with a new number in some of its words.
func saverOf(b *testing.B, file, words, numbered string) func() {
	b.Helper()
	original, err := os.ReadFile(file)
	must(b, err)
	if !strings.Contains(string(original), words) {
		b.Fatalf("%s does not have %q", file, words)
	}
	b.Cleanup(func() { must(b, os.WriteFile(file, original, 0o666)) })
	number := 0
	return func() {
		number++
		text := strings.ReplaceAll(string(original), words, fmt.Sprintf(numbered, number))
		must(b, os.WriteFile(file, []byte(text), 0o666))
	}
}

func startAssistant(b *testing.B, program, dir string) (_ *mcp.ClientSession, pid int) {
	b.Helper()
	cmd := exec.Command(program, "-C", dir, "mcp")
	client := mcp.NewClient(&mcp.Implementation{Name: "benchmark"}, nil)
	session, err := client.Connect(b.Context(), &mcp.CommandTransport{Command: cmd}, nil)
	must(b, err)
	b.Cleanup(func() { must(b, session.Close()) })
	return session, cmd.Process.Pid
}

// runningServer is the real program, serving a folder.
type runningServer struct {
	root string
	pid  int
}

func startServer(b *testing.B, program, dir string) runningServer {
	b.Helper()
	cmd := exec.Command(program, "-C", dir, "serve", "--listen", "127.0.0.1:0")
	stdout, err := cmd.StdoutPipe()
	must(b, err)
	must(b, cmd.Start())
	b.Cleanup(func() {
		must(b, cmd.Process.Kill())
		_ = cmd.Wait() // It was killed.
	})
	address, err := bufio.NewReader(stdout).ReadString('\n')
	must(b, err)
	return runningServer{strings.TrimSpace(address), cmd.Process.Pid}
}

func (s runningServer) get(b *testing.B, route string) {
	b.Helper()
	request, err := http.NewRequestWithContext(b.Context(), http.MethodGet, s.root+route, nil)
	must(b, err)
	response, err := http.DefaultClient.Do(request)
	must(b, err)
	defer response.Body.Close()
	_, err = io.Copy(io.Discard, response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		b.Fatalf("%s: %s, %v", route, response.Status, err)
	}
}

// peakMiB is 0 where the system is not Linux.
func peakMiB(pid int) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kib float64
	_, _ = fmt.Sscan(peak, &kib)
	return kib / 1024
}
