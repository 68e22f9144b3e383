package compat_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// BenchmarkMigrationVerdicts adds the migrations of a folder one at a time, and counts the verdicts.
// With -v it prints what keeps each from being compatible.
func BenchmarkMigrationVerdicts(b *testing.B) {
	folder := os.Getenv("TRACEMARK_MIGRATIONS")
	if folder == "" {
		b.Skip("set TRACEMARK_MIGRATIONS to a folder of migrations")
	}
	paths := forwardMigrations(b, folder)
	counts := map[report.Compatibility]float64{}
	base := files{}
	for _, path := range paths {
		text, err := os.ReadFile(filepath.Join(folder, path))
		must(b, err)
		next := with(base, files{"migrations/" + path: string(text)})
		for _, c := range compare(b, base, next) {
			counts[c.Verdict]++
			if testing.Verbose() {
				b.Log(path, c.Verdict, c.Findings[:min(len(c.Findings), 1)])
			}
		}
		base = next
	}
	for verdict, count := range counts {
		b.ReportMetric(count, string(verdict))
	}
}

func forwardMigrations(b *testing.B, folder string) (paths []string) {
	b.Helper()
	must(b, fs.WalkDir(os.DirFS(folder), ".", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".sql") && !strings.HasSuffix(path, "down.sql") {
			paths = append(paths, path)
		}
		return err
	}))
	// Diesel compares its versions as text, without their dashes. Flyway ends a version with two underscores.
	version := strings.NewReplacer("__", " ", "-", "").Replace
	order := trace.CompareIDs
	if len(paths) > 0 && strings.HasSuffix(paths[0], "/up.sql") {
		order = strings.Compare
	}
	slices.SortFunc(paths, func(x, y string) int { return order(version(x), version(y)) })
	return paths
}
