package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// built returns the real program. The one on the tests' PATH is their own binary, which is larger and slower to start.
func built(b *testing.B) string {
	b.Helper()
	for _, tool := range []string{"rg", "time"} {
		if _, err := exec.LookPath(tool); err != nil {
			b.Skip("the benchmarks need ripgrep and GNU time")
		}
	}
	program := filepath.Join(b.TempDir(), "tracemark")
	build := exec.Command("go", "build", "-o", program, ".")
	build.Env = append(os.Environ(), "XDG_CACHE_HOME=", "XDG_CONFIG_HOME=")
	must(b, build.Run())
	return program
}

// timed runs a program in dir, and adds the time that it took to total.
func timed(b *testing.B, total *time.Duration, dir, program string, args ...string) {
	b.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	began := time.Now()
	must(b, cmd.Run())
	*total += time.Since(began)
}

// cost is what some runs took together, and the most memory that one of them used.
type cost struct {
	time, cpu time.Duration
	mib       float64
}

func (c *cost) add(b *testing.B, dir, program string, args ...string) {
	b.Helper()
	must(b, c.measure(b, dir, program, args...))
}

// measure goes through GNU time, since a child of this process would be charged with this one's memory.
func (c *cost) measure(b *testing.B, dir, program string, args ...string) error {
	b.Helper()
	report := filepath.Join(b.TempDir(), "peak")
	cmd := exec.Command("time", append([]string{"-q", "-f", "%M", "-o", report, program}, args...)...)
	cmd.Dir = dir
	began := time.Now()
	runErr := cmd.Run()
	c.time += time.Since(began)
	c.cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	text, err := os.ReadFile(report)
	must(b, err)
	kib, err := strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
	must(b, err)
	c.mib = max(c.mib, kib/1024)
	return runErr
}

// BenchmarkCheck reports the times of check and impact over ripgrep's, and that of check with a baseline over that without.
func BenchmarkCheck(b *testing.B) {
	program, dir := built(b), writeWorkload(b, 10_000)
	must(b, git(dir, "commit -q --allow-empty -m next"))
	for i := range 3 {
		path := filepath.Join(dir, fmt.Sprintf("docs/req%d.md", i))
		replaceIn(b, path, "The system shall", "Change: CR-001\n\nThe shop shall")
	}
	var ripgrep, check, impact, frozen cost
	for b.Loop() {
		ripgrep.add(b, dir, "rg", "-c", "REQ-|DSN-", ".")
		check.add(b, dir, program, "check")
		impact.add(b, dir, program, "impact", "REQ-00001")
		must(b, git(dir, "tag v1 HEAD~"))
		frozen.add(b, dir, program, "check")
		must(b, git(dir, "tag -d v1"))
	}
	b.ReportMetric(float64(check.time)/float64(ripgrep.time), "check/rg")
	b.ReportMetric(float64(impact.time)/float64(ripgrep.time), "impact/rg")
	b.ReportMetric(float64(frozen.time)/float64(check.time), "baseline/check")
	b.ReportMetric(float64(check.time.Milliseconds())/float64(b.N), "check-ms")
}

// BenchmarkStart reports the time of impact on the example over that of git status there.
func BenchmarkStart(b *testing.B) {
	program, dir := built(b), b.TempDir()
	must(b, copyExample(dir))
	var ours, gits time.Duration
	for b.Loop() {
		timed(b, &ours, filepath.Join(dir, "service"), program, "impact", "REQ-SVC-01")
		timed(b, &gits, filepath.Join(dir, "service"), "git", "status")
	}
	b.ReportMetric(float64(ours)/float64(gits), "impact/git-status")
	b.ReportMetric(ours.Seconds()*1000/float64(b.N), "impact-ms")
}

// BenchmarkGrowth reports by how much ten times the input multiplies each command's time and memory.
func BenchmarkGrowth(b *testing.B) {
	program := built(b)
	grow := func(b *testing.B, small, large string) {
		b.Helper()
		for _, command := range []string{"check", "impact REQ-00001", "export", "site --out"} {
			b.Run(strings.Fields(command)[0], func(b *testing.B) { benchmarkGrowth(b, program, command, small, large) })
		}
	}
	for _, shape := range []struct {
		name        string
		perDocument int
		parentOf    func(int) int
	}{
		{"document", 10_000, func(i int) int { return i / 2 }},
		{"chain", 25, func(i int) int { return i - 1 }},
		{"children", 25, func(i int) int { return min(i-1, 1) }},
	} {
		b.Run(shape.name, func(b *testing.B) {
			grow(b, writeShape(b, 1000, shape.perDocument, shape.parentOf), writeShape(b, 10_000, shape.perDocument, shape.parentOf))
		})
	}
	b.Run("workload", func(b *testing.B) { grow(b, writeWorkload(b, 10_000), writeWorkload(b, 100_000)) })
}

func benchmarkGrowth(b *testing.B, program, command string, dirs ...string) {
	b.Helper()
	var costs [2]cost
	for b.Loop() {
		for i, dir := range dirs {
			args := strings.Fields(command)
			if args[0] == "site" {
				args = append(args, filepath.Join(b.TempDir(), "site"))
			}
			// This brings the files back into the system's cache.
			timed(b, new(time.Duration), dir, "rg", "-c", "REQ-", ".")
			costs[i].add(b, dir, program, args...)
		}
	}
	b.ReportMetric(float64(costs[1].time)/float64(costs[0].time), "x-time")
	b.ReportMetric(costs[1].mib/costs[0].mib, "x-memory")
	b.ReportMetric(costs[1].time.Seconds()/float64(b.N), "large-s")
	b.ReportMetric(costs[1].mib, "large-MiB")
}

// BenchmarkCheckInProcess is for profiles.
func BenchmarkCheckInProcess(b *testing.B) {
	dir := writeWorkload(b, 10_000)
	b.ReportAllocs()
	for b.Loop() {
		run(b, dir, 0, "check")
	}
}
