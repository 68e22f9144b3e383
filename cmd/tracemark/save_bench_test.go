package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// BenchmarkSave reports the time that a server takes to answer after one file is saved, over that of a whole check.
func BenchmarkSave(b *testing.B) {
	program, dir := built(b), writeWorkload(b, 10_000)
	document := filepath.Join(dir, "docs/req7.md")
	original, err := os.ReadFile(document)
	must(b, err)
	server := startServer(b, program, dir)
	// Until files are a few seconds old, their times cannot show that they are unchanged.
	time.Sleep(4 * time.Second)
	for _, route := range []string{"api/v1/check", "api/v1/impact?id=REQ-00180", "items/REQ-00180.html"} {
		b.Run(strings.Split(route, "?")[0], func(b *testing.B) {
			server.get(b, route)
			var whole, answer time.Duration
			for b.Loop() {
				timed(b, &whole, dir, program, "check")
				wording := fmt.Sprintf("In %d ms the system", whole.Microseconds())
				must(b, os.WriteFile(document, []byte(strings.ReplaceAll(string(original), "The system", wording)), 0o666))
				began := time.Now()
				server.get(b, route)
				answer += time.Since(began)
			}
			b.ReportMetric(float64(answer)/float64(whole), "answer/check")
			b.ReportMetric(answer.Seconds()*1000/float64(b.N), "answer-ms")
			b.ReportMetric(server.peakMiB(), "peak-MiB")
		})
	}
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
func (s runningServer) peakMiB() float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.pid))
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kib float64
	_, _ = fmt.Sscan(peak, &kib)
	return kib / 1024
}
