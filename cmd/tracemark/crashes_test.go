//go:build unix

package main

import (
	"errors"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

func writers() []string {
	return []string{
		"init", "request new REQ-SVC-01 --title Title", "review DSN-SVC-02 --decision reverified --reason Reason",
		"request accept CR-001", "request close CR-001",
		"export --no-provenance --out ../out/trace.json", "export --golden ../out/trace.json --update-golden",
		"site --no-provenance --out ../out/site", "site --golden ../out/site --update-golden",
	}
}

// readyToWrite returns a service in which a command has something to write, and something older to lose.
func readyToWrite(t *testing.T, commandLine string) string {
	t.Helper()
	dir := changedService(t)
	run(t, dir, 0, "review DSN-SVC-01 --decision reverified --reason Earlier")
	run(t, dir, 0, "site --out ../out/site")
	writeFiles(t, dir, map[string]string{"../out/trace.json": "earlier", "../out/site/CNAME": "the user's own"})
	switch commandLine {
	case "init":
		must(t, os.Remove(filepath.Join(dir, ".tracemark.yaml")))
	case "request accept CR-001":
		run(t, dir, 0, "request new REQ-SVC-01 --title Title")
	case "request close CR-001":
		readyToClose(t, dir)
	}
	return dir
}

var (
	unfinished  = regexp.MustCompile(`\.tracemark-[A-Z2-7]{26}`)
	alreadyDone = regexp.MustCompile(`never overwritten|CR-001 is closed already`)
	timeOfDay   = regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:]{8}Z`)
)

// filesAround returns the files of the whole example, and apart from them those that a run was still writing.
func filesAround(t *testing.T, service string) (finished, temporary folder) {
	t.Helper()
	finished, temporary = folder{}, folder{}
	files := os.DirFS(filepath.Dir(service))
	must(t, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.Contains(name, "/.git/") {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if unfinished.MatchString(name) {
			temporary[name] = string(content)
		} else {
			finished[name] = string(content)
		}
		return err
	}))
	return finished, temporary
}

// differing returns the names that two folders do not have alike.
func differing(a, b folder) []string {
	names := slices.Sorted(maps.Keys(a))
	names = slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(names, maps.Keys(b)))))
	return slices.DeleteFunc(names, func(name string) bool { return a[name] == b[name] })
}

// Verifies: REQ-WRITES
func TestAKilledWriterLeavesTheOldOrTheNew(t *testing.T) {
	t.Parallel()
	const own = "out/site/CNAME"
	for _, line := range writers() {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			original := filepath.Dir(readyToWrite(t, line))
			fresh := func() string {
				dir := t.TempDir()
				must(t, os.CopyFS(dir, os.DirFS(original)))
				return filepath.Join(dir, "service")
			}
			dir := fresh()
			before, _ := filesAround(t, dir)
			began := time.Now()
			must(t, start(t, dir, line).Wait())
			whole := time.Since(began)
			after, _ := filesAround(t, dir)
			for range *rounds {
				dir := fresh()
				cmd := start(t, dir, line)
				time.Sleep(rand.N(whole))
				_, _ = cmd.Process.Kill(), cmd.Wait() // It may have finished, or not.
				got, _ := filesAround(t, dir)
				// The user's file may be on its way from the old site to the new. The next run must bring it back.
				got[own] = before[own]
				if !maps.Equal(withoutDates(got), withoutDates(before)) && !maps.Equal(withoutDates(got), withoutDates(after)) {
					t.Fatalf("the files are neither as before nor as after: %q differ from after", differing(got, after))
				}
				if again := attempt(dir, line); again.exit != 0 && !alreadyDone.MatchString(again.stderr) {
					t.Fatalf("the next run fails: %s", again)
				}
				if got, _ := filesAround(t, dir); got[own] != before[own] {
					t.Fatal("the user's file in the site is lost")
				}
			}
		})
	}
}

func withoutDates(files folder) folder {
	files = maps.Clone(files)
	for _, record := range []string{"service/.tracemark/reviews.jsonl", "ledger/change-requests/CR-001.md"} {
		files[record] = timeOfDay.ReplaceAllString(files[record], "")
	}
	return files
}

// A limit on the size of files fails a write as a full disk does, and needs no privilege.
//
// Verifies: REQ-WRITES
func TestAFullDiskChangesNothing(t *testing.T) {
	t.Parallel()
	for _, line := range writers() {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			dir := readyToWrite(t, line)
			before, _ := filesAround(t, dir)
			cmd := exec.Command("sh", "-c", "ulimit -f 1 && exec tracemark "+line)
			cmd.Dir = dir
			finish(cmd).expect(t, 2, "cannot write", "file too large")
			if got, temporary := filesAround(t, dir); !maps.Equal(got, before) || len(temporary) > 0 {
				t.Errorf("files have changed, and %d temporary ones are left", len(temporary))
			}
		})
	}
}

func TestWhatAKilledWriterLeftIsNotScannedAndIsCleared(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(example(t), "service")
	left := filepath.Join(dir, ".tracemark-LEFT.tmp")
	must(t, os.WriteFile(left, []byte("# Implements: DSN-SVC-77\n"), 0o666))
	run(t, dir, 0, "check --out report.txt")
	must(t, os.Chtimes(left, time.Time{}, time.Now().Add(-time.Hour)))
	run(t, dir, 0, "check --out report.txt")
	if _, err := os.Stat(left); !errors.Is(err, fs.ErrNotExist) {
		t.Error("the file is still there")
	}
}
