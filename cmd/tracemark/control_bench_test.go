package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/report"
)

// addRelease changes three requirements of the workload under a request, reviews and closes that, and tags it.
func addRelease(b *testing.B, dir string, number int) {
	b.Helper()
	request := fmt.Sprintf("CR-%03d", number)
	var ids []string
	for i := range 3 {
		document := (number*3 + i) % 400
		ids = append(ids, fmt.Sprintf("REQ-%05d", document*25+1))
		path := filepath.Join(dir, fmt.Sprintf("docs/req%d.md", document))
		replaceIn(b, path, "The system shall", "Change: "+request+"\n\nThe shop shall")
	}
	text := fmt.Sprintf("# %s\n\n- State: accepted\n- Impacts: %s\n", request, strings.Join(ids, ", "))
	folder{"changes/" + request + ".md": text}.writeTo(b, dir)
	must(b, git(dir, "add -A", "commit -qm change"))
	var checked report.Check
	must(b, json.Unmarshal(run(b, dir, 0, "check --format json"), &checked))
	review := "review --decision no-impact --reason Read"
	for _, found := range checked.Findings {
		if found.Cause != "" {
			review += " " + found.ID
		}
	}
	run(b, dir, 0, review)
	run(b, dir, 0, "request close "+request)
	must(b, git(dir, "add -A", "commit -qm close", fmt.Sprintf("tag v%d", number+1)))
}

// BenchmarkBaselines reports the time of a strict check after 50 baselines over that after one.
func BenchmarkBaselines(b *testing.B) {
	program := built(b)
	var dirs [2]string
	for i, baselines := range []int{1, 50} {
		dirs[i] = writeWorkload(b, 10_000)
		folder{".tracemark.yaml": workloadConfig + "change_requests: {dir: changes}\n"}.writeTo(b, dirs[i])
		must(b, git(dirs[i], "config user.name QA", "config user.email qa@example.com", "commit -qam requests", "tag v1"))
		for number := 1; number < baselines; number++ {
			addRelease(b, dirs[i], number)
		}
		must(b, git(dirs[i], "commit -q --allow-empty -m next", "repack -adq"))
	}
	var one, fifty cost
	for b.Loop() {
		one.add(b, dirs[0], program, "check", "--strict")
		fifty.add(b, dirs[1], program, "check", "--strict")
	}
	b.ReportMetric(float64(fifty.time)/float64(one.time), "fifty/one")
	b.ReportMetric(float64(fifty.time.Milliseconds())/float64(b.N), "fifty-ms")
	b.ReportMetric(fifty.mib, "peak-MiB")
}

// BenchmarkRewordedChain reports by how much ten times as long a chain of items, all reworded, multiplies the cost of check.
func BenchmarkRewordedChain(b *testing.B) {
	program := built(b)
	var dirs [2]string
	for i, length := range []int{1000, 10_000} {
		dirs[i] = writeShape(b, length, 25, func(i int) int { return i - 1 })
		replaceIn(b, filepath.Join(dirs[i], ".tracemark.yaml"), "links:",
			"baselines: {release: {tags: 'v*', covers: [r]}}\nchange_requests: {dir: changes}\nlinks:")
		must(b, git(dirs[i], "commit -qam baseline", "tag v1"))
		reworded := folder{"changes/CR-1.md": fmt.Sprintf("- State: accepted\n- Impacts: REQ-00001 to REQ-%05d\n", length)}
		for document := range length / 25 {
			path := fmt.Sprintf("docs/r%d.md", document)
			text, err := os.ReadFile(filepath.Join(dirs[i], path))
			must(b, err)
			reworded[path] = strings.ReplaceAll(string(text), "The system", "Change: CR-1\n\nThe shop")
		}
		reworded.writeTo(b, dirs[i])
		must(b, git(dirs[i], "add -A", "commit -qm reworded"))
	}
	var short, long cost
	for b.Loop() {
		short.add(b, dirs[0], program, "check")
		long.add(b, dirs[1], program, "check")
	}
	b.ReportMetric(float64(long.time)/float64(short.time), "x-time")
	b.ReportMetric(long.mib/short.mib, "x-memory")
	b.ReportMetric(float64(short.time.Milliseconds())/float64(b.N), "short-ms")
	b.ReportMetric(short.mib, "short-MiB")
}
