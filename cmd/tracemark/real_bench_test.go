package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// BenchmarkBesideBase sets this program beside the build that TRACEMARK_BASE names, and beside ripgrep.
// It runs on a copy of the real repository in TRACEMARK_CLONE, and on the workload.
func BenchmarkBesideBase(b *testing.B) {
	base, clone := os.Getenv("TRACEMARK_BASE"), os.Getenv("TRACEMARK_CLONE")
	if base == "" || clone == "" {
		b.Skip("set TRACEMARK_BASE to another build and TRACEMARK_CLONE to a clone, both as absolute paths")
	}
	pair := programPair{ours: copyOfProgram(b, built(b)), base: copyOfProgram(b, base)}
	b.Run("clone/inferred", func(b *testing.B) { pair.compare(b, withoutConfig(b, clone), "check") })
	b.Run("clone/configured", func(b *testing.B) {
		dir := withoutConfig(b, clone)
		// What the older build writes, both can read.
		new(cost).addAnswer(b, dir, pair.base, "init")
		pair.compare(b, dir, "check")
	})
	b.Run("workload/check", func(b *testing.B) { pair.compare(b, writeWorkload(b, 10_000), "check", "--strict") })
	b.Run("workload/site", func(b *testing.B) { pair.compare(b, writeWorkload(b, 10_000), "site") })
}

// copyOfProgram evens out how two programs are cached. One that was just linked is charged with more of its own file.
func copyOfProgram(b *testing.B, program string) string {
	b.Helper()
	copied := filepath.Join(b.TempDir(), "tracemark")
	must(b, exec.Command("cp", program, copied).Run())
	return copied
}

// withoutConfig returns a copy of what a clone has committed, less any configuration.
func withoutConfig(b *testing.B, clone string) string {
	b.Helper()
	dir := b.TempDir()
	must(b, exec.Command("git", "clone", "-q", clone, dir).Run())
	must(b, os.RemoveAll(filepath.Join(dir, ".tracemark.yaml")))
	return dir
}

type programPair struct{ ours, base string }

// compare runs the programs in turn, so that a busy machine slows all alike.
func (p programPair) compare(b *testing.B, dir, command string, flags ...string) {
	b.Helper()
	args := func() []string {
		if command == "site" {
			return []string{command, "--out", filepath.Join(b.TempDir(), "site")}
		}
		return append([]string{command}, flags...)
	}
	var ripgrep, base, ours cost
	for b.Loop() {
		ripgrep.addAnswer(b, dir, "rg", "-c", "REQ-|DSN-", ".")
		base.addAnswer(b, dir, p.base, args()...)
		ours.addAnswer(b, dir, p.ours, args()...)
	}
	b.ReportMetric(float64(ours.time)/float64(base.time), "time/base")
	b.ReportMetric(float64(ours.cpu)/float64(base.cpu), "cpu/base")
	b.ReportMetric(float64(ours.time)/float64(ripgrep.time), "time/rg")
	b.ReportMetric(ours.time.Seconds()/float64(b.N), "s")
	b.ReportMetric(ours.mib, "peak-MiB")
	b.ReportMetric(base.mib, "base-MiB")
}

// addAnswer is add for a run that may exit with 1, as check does with a finding and ripgrep with no match.
func (c *cost) addAnswer(b *testing.B, dir, program string, args ...string) {
	b.Helper()
	err := c.measure(b, dir, program, args...)
	exit, hasExited := errors.AsType[*exec.ExitError](err)
	if !hasExited || exit.ExitCode() != 1 {
		must(b, err)
	}
}
