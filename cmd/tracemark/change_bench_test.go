package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// copyOfClone clones $TRACEMARK_CLONE, and commits its configuration. It also returns the path of $TRACEMARK_FILE there.
func copyOfClone(b *testing.B) (dir, file string) {
	b.Helper()
	clone, file := os.Getenv("TRACEMARK_CLONE"), os.Getenv("TRACEMARK_FILE")
	if clone == "" || file == "" {
		b.Skip("set TRACEMARK_CLONE to the path of a full clone, and TRACEMARK_FILE to a source file in it")
	}
	dir = b.TempDir()
	must(b, exec.Command("git", "clone", "-q", clone, dir).Run())
	if saved, err := os.ReadFile(filepath.Join(clone, ".tracemark.yaml")); err == nil {
		must(b, os.WriteFile(filepath.Join(dir, ".tracemark.yaml"), saved, 0o666))
		must(b, git(dir, "add .tracemark.yaml"))
		must(b, git(dir, "commit -q --allow-empty -m configure"))
	}
	return dir, filepath.Join(dir, file)
}

// BenchmarkChangeAgainstGitLog times "tracemark change" on a one-line edit to
// $TRACEMARK_FILE, in a copy of the clone at $TRACEMARK_CLONE. It reports the
// ratio to "git log --name-only" over the whole history, run in turn with it.
func BenchmarkChangeAgainstGitLog(b *testing.B) {
	dir, file := copyOfClone(b)
	text, err := os.ReadFile(file)
	must(b, err)
	must(b, os.WriteFile(file, append(text, "\nedited = 1\n"...), 0o666))
	var ours, gits time.Duration
	for b.Loop() {
		timed(b, &ours, dir, "tracemark", "change")
		timed(b, &gits, dir, "git", "log", "--name-only")
	}
	b.ReportMetric(ours.Seconds()/float64(b.N), "s/change")
	b.ReportMetric(gits.Seconds()/float64(b.N), "s/git-log")
	b.ReportMetric(ours.Seconds()/gits.Seconds(), "x-git-log")
}

// BenchmarkChangeAgainstBase edits the last "return" of $TRACEMARK_FILE in a copy of $TRACEMARK_CLONE. It reports the
// time of "change", and of "risk" on that file, over that of the build at $TRACEMARK_BASE.
func BenchmarkChangeAgainstBase(b *testing.B) {
	base := os.Getenv("TRACEMARK_BASE")
	if base == "" {
		b.Skip("set TRACEMARK_BASE to the absolute path of another build")
	}
	dir, file := copyOfClone(b)
	text, err := os.ReadFile(file)
	must(b, err)
	at := strings.LastIndex(string(text), "return ")
	if at < 0 {
		b.Fatalf("%s returns no value", file)
	}
	must(b, os.WriteFile(file, slices.Insert(text, at+len("return "), []byte("1 + ")...), 0o666))
	b.Run("change", func(b *testing.B) { compareCaches(b, dir, base, "change") })
	b.Run("risk", func(b *testing.B) { compareCaches(b, dir, base, "risk", file) })
}

// compareCaches runs two builds in turn, each with no cache and with a warm one.
func compareCaches(b *testing.B, dir, base string, args ...string) {
	b.Helper()
	type build struct {
		program, cache string
		none, warm     time.Duration
	}
	ours, theirs := &build{program: built(b), cache: b.TempDir()}, &build{program: base, cache: b.TempDir()}
	for _, each := range []*build{ours, theirs} {
		b.Setenv("XDG_CACHE_HOME", each.cache)
		timed(b, new(time.Duration), dir, each.program, args...)
	}
	for b.Loop() {
		for _, each := range []*build{ours, theirs} {
			b.Setenv("XDG_CACHE_HOME", each.cache)
			timed(b, &each.none, dir, each.program, append(args, "--no-cache")...)
			timed(b, &each.warm, dir, each.program, args...)
		}
	}
	b.ReportMetric(float64(ours.none)/float64(theirs.none), "none/base")
	b.ReportMetric(float64(ours.warm)/float64(theirs.warm), "warm/base")
	b.ReportMetric(ours.none.Seconds()/float64(b.N), "none-s")
	b.ReportMetric(ours.warm.Seconds()/float64(b.N), "warm-s")
}
