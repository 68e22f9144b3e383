package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// writeProduct writes repositories that import each other's packages as a tree does. Each has a fragment
// in which every symbol calls five others, and leads to the package. It returns the root of the tree.
func writeProduct(b *testing.B, repositories, symbols int) string {
	b.Helper()
	const callsEach = 5
	dir, random := b.TempDir(), rand.New(rand.NewPCG(1, 1))
	write := func(repository int, path, format string, args ...any) {
		file := filepath.Join(dir, fmt.Sprint("r", repository), path)
		must(b, os.MkdirAll(filepath.Dir(file), 0o777))
		must(b, os.WriteFile(file, fmt.Appendf(nil, format, args...), 0o666))
	}
	for r := range repositories {
		siblings := ""
		for child := 2*r + 1; child <= 2*r+2 && child < repositories; child++ {
			siblings += fmt.Sprintf("r%d: {path: ../r%[1]d, id: 'R%[1]d-\\d+'}, ", child)
		}
		write(r, ".tracemark.yaml", "version: 1\nfragments: [graph.json]\nrisk: {services: {s%d: [lib]}}\nsiblings: {%s}\n", r, siblings)
		write(r, "CODEOWNERS", "* @team%d\n", r)
		write(r, "pyproject.toml", "[project]\nname = 'p%d'\ndependencies = ['p%d']\n", r, (r-1)/2)
		write(r, fmt.Sprintf("src/p%d.py", r), "import p%d\n", (r-1)/2)
		nodes := []report.Node{{ID: "0", Kind: "file", Label: "the package", Location: &report.Location{File: fmt.Sprintf("src/p%d.py", r)}}}
		var edges []report.Edge
		for s := 1; s <= symbols; s++ {
			at := &report.Location{File: fmt.Sprintf("lib/m%d/f%d.kt", s/100, s/10), Line: new(s)}
			nodes = append(nodes, report.Node{ID: fmt.Sprint(s), Kind: "symbol", Label: fmt.Sprint("function", s), Location: at})
			for call := range callsEach {
				callee := s / 2
				if call > 0 {
					callee = 1 + random.IntN(symbols)
				}
				edges = append(edges, report.Edge{
					ID: fmt.Sprint(s, "-", call), From: fmt.Sprint(s), To: fmt.Sprint(callee), Kind: "calls", Confidence: report.Direct,
					Evidence: fmt.Sprintf("calls function%d in f%d.kt", callee, callee/10), SourceTool: "bench", Location: at,
				})
			}
		}
		fragment, err := json.Marshal(struct {
			SchemaVersion int            `json:"schemaVersion"`
			Adapter       report.Adapter `json:"adapter"`
			Nodes         []report.Node  `json:"nodes"`
			Edges         []report.Edge  `json:"edges"`
		}{1, report.Adapter{
			ID: "bench", Version: "1", SourceTool: "bench", Status: "available",
			Capabilities: report.Capabilities{NodeKinds: []string{"file", "symbol"}, EdgeKinds: []string{"calls"}},
		}, nodes, edges})
		must(b, err)
		write(r, "graph.json", "%s", fragment)
	}
	return filepath.Join(dir, "r0")
}

// BenchmarkRisk asks about the file that all of 100 repositories, 100,000 nodes and 500,000 edges depend on.
// It reports a loaded query's time over that of the whole command, and the command's peak memory.
func BenchmarkRisk(b *testing.B) {
	dir := writeProduct(b, 100, 1000)
	var whole cost
	whole.add(b, dir, built(b), "risk", "src/p0.py", "--across-repos", "--summary")

	p, err := project.Open(dir, project.Options{AcrossRepos: true})
	must(b, err)
	defer p.Close()
	query := project.RiskQuery{Target: "src/p0.py", Summary: true}
	if r, err := p.Risk(query); err != nil || r.Score == nil || r.Page.Affected < 100_000 {
		b.Fatalf("the walk does not reach everything: %v, %+v", err, r)
	}
	for b.Loop() {
		_, err := p.Risk(query)
		must(b, err)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(whole.time), "query/command")
	b.ReportMetric(float64(whole.time.Milliseconds()), "command-ms")
	b.ReportMetric(whole.mib, "peak-MiB")
}
