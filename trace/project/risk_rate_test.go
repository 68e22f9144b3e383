package project_test

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/project"
)

// BenchmarkScored reports how many of up to 200 random targets of each kind get a score, in the clone at $TRACEMARK_CLONE.
// Code with "test" in its path or name is left out, since little depends on it.
func BenchmarkScored(b *testing.B) {
	if os.Getenv("TRACEMARK_CLONE") == "" {
		b.Skip("set TRACEMARK_CLONE to the path of a clone")
	}
	r := repo{b, os.Getenv("TRACEMARK_CLONE")}
	// Across repositories the whole graph is built once, and serves every query.
	p := r.open(project.Options{AcrossRepos: true})
	code, err := p.Code()
	r.must(err)
	targets := map[string][]string{}
	for _, item := range p.Trace().Items {
		if !item.IsCode() {
			targets["item"] = append(targets["item"], item.ID)
		}
	}
	for _, node := range code.Nodes {
		if node.AdapterID != "packages" && node.AdapterID != "contracts" && !strings.Contains(strings.ToLower(node.ID), "test") {
			targets[node.Kind] = append(targets[node.Kind], node.ID)
		}
	}
	for b.Loop() {
		for _, kind := range []string{"item", "file", "symbol"} {
			all, scored := targets[kind], 0
			sample := rand.New(rand.NewPCG(1, 1)).Perm(len(all))[:min(len(all), 200)]
			for _, i := range sample {
				risk, err := p.Risk(project.RiskQuery{Target: all[i], Summary: true})
				if r.must(err); risk.Score != nil {
					scored++
				}
			}
			b.ReportMetric(float64(scored), kind+"s-scored")
			b.ReportMetric(float64(len(sample)), kind+"s")
		}
	}
}
