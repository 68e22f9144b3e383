package main

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"
)

// BenchmarkSite reports the time to build a site into a new folder over ripgrep's time, and the site's size.
func BenchmarkSite(b *testing.B) {
	program, dir := built(b), writeWorkload(b, 10_000)
	const searches, block = 10, 4096
	sites := b.TempDir()
	var ripgrep time.Duration
	var building cost
	var out string
	for i := 0; b.Loop(); i++ {
		for range searches {
			timed(b, &ripgrep, dir, "rg", "-c", "REQ-|DSN-", ".")
		}
		out = filepath.Join(sites, fmt.Sprint(i))
		building.add(b, dir, program, "site", "--out", out)
	}
	onDisk, largest := 0, 0
	for name, content := range readFolder(b, out) {
		onDisk += (len(content) + block - 1) / block * block
		if filepath.Ext(name) == ".html" {
			largest = max(largest, len(content))
		}
	}
	b.ReportMetric(searches*float64(building.time)/float64(ripgrep), "site/rg")
	b.ReportMetric(float64(building.time.Milliseconds())/float64(b.N), "site-ms")
	b.ReportMetric(building.mib, "peak-MiB")
	b.ReportMetric(float64(onDisk)/1e6, "disk-MB")
	b.ReportMetric(float64(largest)/1e3, "largest-page-kB")
}
