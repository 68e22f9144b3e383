//go:build unix

package tree

import (
	"fmt"
	"os/exec"
	"syscall"
	"testing"
	"time"
)

// processorTime is what this process has used so far, on all its threads.
func processorTime(b *testing.B) time.Duration {
	b.Helper()
	var usage syscall.Rusage
	err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	if err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkMainline walks 50,000 commits over 40,000 files, as "git fast-import" packs them and as "git repack" does.
// It reports processor time, and its ratio to that of "git log --name-only".
func BenchmarkMainline(b *testing.B) {
	dir := newRepository(b)
	files := make([]string, 40_000)
	for i := range files {
		files[i] = fmt.Sprintf("src/area%d/part%d/file%d.py", i/2000, i/100%20, i%100)
	}
	importHistory(b, dir, 50_000, files)
	b.Run("imported", func(b *testing.B) { raceGitLog(b, dir) })
	b.Run("repacked", func(b *testing.B) {
		_, err := git(dir, "repack", "-adfq")
		if err != nil {
			b.Fatal(err)
		}
		raceGitLog(b, dir)
	})
}

func raceGitLog(b *testing.B, dir string) {
	b.Helper()
	var ours, gits time.Duration
	for b.Loop() {
		start := processorTime(b)
		walkMainline(b, dir, func(Step) {})
		ours += processorTime(b) - start
		cmd := exec.Command("git", "-C", dir, "log", "--name-only")
		err := cmd.Run()
		if err != nil {
			b.Fatal(err)
		}
		gits += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	}
	b.ReportMetric(ours.Seconds()/float64(b.N), "cpu-s/walk")
	b.ReportMetric(gits.Seconds()/float64(b.N), "cpu-s/git-log")
	b.ReportMetric(ours.Seconds()/gits.Seconds(), "x-git-log")
}
