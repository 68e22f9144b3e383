package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

func start(t *testing.T, dir, commandLine string) *exec.Cmd {
	t.Helper()
	cmd := exec.Command("tracemark", strings.Fields(commandLine)...)
	cmd.Dir = dir
	must(t, cmd.Start())
	return cmd
}

// changedService returns the example's service with suspects to review.
func changedService(t *testing.T) string {
	t.Helper()
	dir := filepath.Join(example(t), "service")
	must(t, git(dir, "tag v1"))
	replaceIn(t, filepath.Join(dir, "docs/req/service-srs.md"), "401", "403")
	return dir
}

// readyToClose puts the edit of a changed service under CR-001, which is accepted, and reviews its suspects.
func readyToClose(t *testing.T, dir string) {
	t.Helper()
	run(t, dir, 0, "request new REQ-SVC-01 --title Title")
	run(t, dir, 0, "request accept CR-001")
	replaceIn(t, filepath.Join(dir, "docs/req/service-srs.md"), "- Category:", "- Change: CR-001\n- Category:")
	suspects := regexp.MustCompile(`: suspect: (\S+)`).FindAllStringSubmatch(attempt(dir, "check").stdout, -1)
	line := "review --decision reverified --reason Reason"
	for _, suspect := range suspects {
		line += " " + suspect[1]
	}
	run(t, dir, 0, line)
}

// Verifies: REQ-WRITES, REQ-SIGNED
func TestSignersThatRunAtOnceLoseNothingAndCloseOnce(t *testing.T) {
	t.Parallel()
	const signers = 8
	dir := changedService(t)
	readyToClose(t, dir)
	succeeding := func(line string) (count int) {
		var running []*exec.Cmd
		for range signers {
			running = append(running, start(t, dir, line))
		}
		for _, cmd := range running {
			if cmd.Wait() == nil {
				count++
			}
		}
		return count
	}
	accepted := succeeding("request accept CR-001")
	closed := succeeding("request close CR-001")
	request := readFolder(t, filepath.Join(dir, "../ledger/change-requests"))["CR-001.md"]
	// It was accepted once before.
	if accepted != signers || strings.Count(request, "- Accepted") != signers+1 {
		t.Errorf("%d of %d accepted it:\n%s", accepted, signers, request)
	}
	if closed != 1 || strings.Count(request, "- Closed") != 1 {
		t.Errorf("%d closed it:\n%s", closed, request)
	}
}

// Verifies: REQ-WRITES
func TestWritersThatRunAtOnceLoseNothing(t *testing.T) {
	t.Parallel()
	const writers = 8
	dir := changedService(t)
	var running []*exec.Cmd
	for i := range writers {
		running = append(running,
			start(t, dir, fmt.Sprintf("request new REQ-SVC-01 --title title-%d", i)),
			start(t, dir, fmt.Sprintf("review DSN-SVC-01 --decision reverified --reason reason-%d", i)))
	}
	for _, cmd := range running {
		must(t, cmd.Wait())
	}
	var requests []byte
	for i := range writers {
		request, err := os.ReadFile(filepath.Join(dir, fmt.Sprintf("../ledger/change-requests/CR-%03d.md", i+1)))
		must(t, err)
		if !bytes.HasPrefix(request, fmt.Appendf(nil, "# CR-%03d ", i+1)) {
			t.Errorf("request %d does not start with its own ID:\n%s", i+1, request)
		}
		requests = append(requests, request...)
	}
	reviews, err := os.ReadFile(filepath.Join(dir, ".tracemark/reviews.jsonl"))
	must(t, err)
	for i := range writers {
		if !bytes.Contains(requests, fmt.Appendf(nil, "title-%d", i)) || !bytes.Contains(reviews, fmt.Appendf(nil, "reason-%d", i)) {
			t.Errorf("the request or the review of writer %d is lost", i)
		}
	}
}

// Verifies: REQ-WRITES
func TestReviewsSurviveACrash(t *testing.T) {
	t.Parallel()
	dir := changedService(t)
	began := time.Now()
	must(t, start(t, dir, "review DSN-SVC-01 --decision reverified --reason first").Wait())
	whole := time.Since(began)
	// The kills are spread over a whole run, however fast the machine is.
	const kills = 30
	for i := range kills {
		cmd := start(t, dir, fmt.Sprintf("review DSN-SVC-02 --decision reverified --reason try-%d", i))
		time.Sleep(whole * time.Duration(i+1) / kills)
		_, _ = cmd.Process.Kill(), cmd.Wait() // It may have finished, or not.
	}
	run(t, dir, 0, "review DSN-SVC-02 --decision reverified --reason last")
	if report := string(run(t, dir, 1, "check")); strings.Contains(report, "reviews-malformed") || strings.Contains(report, "suspect: DSN") {
		t.Errorf("a review is lost:\n%s", report)
	}
}
