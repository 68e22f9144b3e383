//go:build unix

package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// input is a file, a command that reads it, and how that command ends when it cannot.
type input struct {
	file, commandLine string
	exit              int
}

// inputs start from a service whose strict check passes. What the trace does not depend on is a notice, and exits 0.
func inputs() []input {
	return []input{
		{"docs/req/service-srs.md", "check", 1},
		{"src/service/extra.py", "check", 1},
		{".tracemark.yaml", "check", 2},
		{".tracemark/reviews.jsonl", "check", 1},
		{"../ledger/agreement.md", "check --strict", 2},
		{"../ledger/change-requests/CR-001.md", "check", 1},
		{"../ledger/change-requests/CR-001.md", "request accept CR-001", 2},
		{"../ledger/change-requests/CR-001.md", "request close CR-001", 2},
		{"docs/request.txt", "request new REQ-SVC-01 --title Title", 2},
		{"fragments/jobs.json", "export code", 2},
		{"client.json", "check --across-repos", 2},
		{"junit.xml", "check --results junit.xml", 2},
		{"golden.txt", "check --golden golden.txt", 2},
		{".gitignore", "check", 0},
	}
}

func soundService(t *testing.T) string {
	t.Helper()
	dir := furnishedService(t, "")
	must(t, git(dir, "rm -qf docs/req/more.md", "checkout -q .", "tag -d v1"))
	writeFiles(t, dir, map[string]string{
		"src/service/extra.py": "", ".tracemark/reviews.jsonl": "", "golden.txt": "", "tests/unit/extra.test.js": "// Verifies: REQ-SVC-03\ntest('a', () => {})\n",
	})
	attempt(dir, "check --strict").expect(t, 0)
	return dir
}

// spoilEach puts something else in the place of each input in turn.
func spoilEach(t *testing.T, spoil func(file string) error, runIn func(dir, commandLine string) outcome) {
	t.Helper()
	dir := soundService(t)
	for _, in := range inputs() {
		t.Run(in.file, func(t *testing.T) {
			file := filepath.Join(dir, in.file)
			aside := filepath.Join(dir, "../aside")
			must(t, errors.Join(os.Rename(file, aside), spoil(file)))
			defer func() { must(t, os.Rename(aside, file)) }()
			runIn(dir, in.commandLine).expect(t, in.exit, in.file)
		})
	}
}

// Verifies: REQ-FAULTS
func TestAPipeInPlaceOfAFileIsNamed(t *testing.T) {
	t.Parallel()
	spoilEach(t, func(file string) error { return syscall.Mkfifo(file, 0o666) }, attempt)
}

// Verifies: REQ-FAULTS
func TestASymlinkLoopIsNamed(t *testing.T) {
	t.Parallel()
	spoilEach(t, func(file string) error { return os.Symlink(filepath.Base(file), file) }, attempt)
}

// It runs alone: a program cannot start while another test's fork holds its file open for writing.
//
// Verifies: REQ-FAULTS
func TestAnUnreadableFileIsNamed(t *testing.T) {
	spoilEach(t, func(file string) error { return os.WriteFile(file, []byte("text"), 0) }, unprivileged(t))
}

// unprivileged returns a way to run tracemark as a user whom permissions bind.
func unprivileged(t *testing.T) func(dir, commandLine string) outcome {
	t.Helper()
	if os.Geteuid() != 0 {
		return attempt
	}
	const nobody = 65534
	program, err := exec.LookPath("tracemark")
	must(t, err)
	content, err := os.ReadFile(program)
	must(t, err)
	program = filepath.Join(t.TempDir(), "tracemark")
	must(t, os.WriteFile(program, content, 0o755))
	must(t, os.Chmod(filepath.Dir(filepath.Dir(program)), 0o755))
	return func(dir, commandLine string) outcome {
		cmd := exec.Command(program, strings.Fields(commandLine)...)
		cmd.Dir, cmd.SysProcAttr = dir, &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		return finish(cmd)
	}
}

// finish runs a process, and takes its standard output unless that is already sent elsewhere.
func finish(cmd *exec.Cmd) outcome {
	var stdout, stderr bytes.Buffer
	if cmd.Stderr = &stderr; cmd.Stdout == nil {
		cmd.Stdout = &stdout
	}
	if err := cmd.Run(); cmd.ProcessState == nil {
		return outcome{exit: -1, stderr: err.Error()}
	}
	return outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// Verifies: REQ-FAULTS
func TestAPipeAmongGitsFilesOrAsOutputIsNotWaitedFor(t *testing.T) {
	t.Parallel()
	const review = "review DSN-SVC-01 --decision reverified --reason Reason"
	for _, in := range [][3]string{
		{".git/HEAD", "check", "HEAD is damaged"},
		{".git/index", "change", "index is damaged"},
		{".git/packed-refs", "check", "git fsck"},
		{".git/refs/tags/v2", "check", "git fsck"},
		{"out", "check --out out", "nothing reads from it"},
		{"out", "check --golden out --update-golden", "nothing reads from it"},
		{"public/.tracemark-site", "site --out public", "cannot write public"},
		{"public/index.html", "site --golden public", "not a regular file"},
		{".tracemark/reviews.jsonl", review, "not a regular file"},
	} {
		dir := changedService(t)
		file := filepath.Join(dir, in[0])
		must(t, errors.Join(os.RemoveAll(file), os.MkdirAll(filepath.Dir(file), 0o777), syscall.Mkfifo(file, 0o666)))
		attempt(dir, in[1]).expect(t, 2, in[2])
	}
}

func TestAReportMayComeThroughAPipe(t *testing.T) {
	t.Parallel()
	cmd := exec.Command("tracemark", "-C", soundService(t), "impact", "REQ-SVC-01", "--results", "/dev/stdin")
	cmd.Stdin = strings.NewReader(`<testsuite><testcase classname="tests.unit.test_keys" name="test_a_call_without_a_valid_key_is_refused"><failure/></testcase></testsuite>`)
	finish(cmd).expect(t, 0, "failed")
}

// It runs alone, since another test's fork could hold the pipe open.
//
// Verifies: REQ-FAULTS
func TestAClosedPipeFailsTheRun(t *testing.T) {
	dir := changedService(t)
	readyToClose(t, dir)
	for _, line := range []string{
		"check", "export", "init --print", "--help", "check --golden .tracemark.yaml", "request new REQ-SVC-01 --title Title",
		"review DSN-SVC-01 --decision reverified --reason Reason", "request accept CR-001", "request close CR-001", "mcp",
	} {
		reader, writer, err := os.Pipe()
		must(t, errors.Join(err, reader.Close()))
		cmd := exec.Command("tracemark", strings.Fields(line)...)
		cmd.Dir, cmd.Stdout, cmd.Stdin = dir, writer, strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"ping"}`+"\n")
		t.Run(line, func(t *testing.T) { finish(cmd).expect(t, 2, "broken pipe") })
		must(t, writer.Close())
	}
}
