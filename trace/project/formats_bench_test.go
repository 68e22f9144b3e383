package project_test

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/tracemark/tracemark/trace/project"
)

func largeSpecification(size int) specification {
	s := specification{intro: "All doses are in millilitres."}
	for i := 1; i <= size/2; i++ {
		text := fmt.Sprintf("The pump shall hold rate %d within five percent, and say so on its panel.", i)
		system := entry{id: fmt.Sprint("SYS-", i), title: "Rate", text: text, owner: "Ana"}
		software := entry{id: fmt.Sprint("REQ-", i), title: "Guard", text: text, owner: "Bo", parent: system.id}
		s.entries = append(s.entries, system, software)
	}
	return s
}

// BenchmarkFormats reports the time of check over that for the same items in Markdown, and what it allocates for each.
func BenchmarkFormats(b *testing.B) {
	for _, size := range []int{1000, 10_000, 20_000} {
		s := largeSpecification(size)
		for _, f := range []documentFormat{
			{name: "XLSX", file: "spec/pump.xlsx", write: asWorkbook},
			{name: "ReqIF", file: "spec/pump.reqif", write: asReqIF},
		} {
			b.Run(fmt.Sprint(f.name, "/", size), func(b *testing.B) {
				plain := newRepo(b, asMarkdown("spec/pump.md", s).under(formatsConfig))
				other := newRepo(b, f.of(s).under(formatsConfig))
				var plainCost, otherCost checkCost
				for b.Loop() {
					plainCost.add(plain, size)
					otherCost.add(other, size)
				}
				b.ReportMetric(float64(otherCost.time)/float64(plainCost.time), "x-time")
				b.ReportMetric(float64(otherCost.bytes)/float64(plainCost.bytes), "x-allocated")
				b.ReportMetric(float64(otherCost.bytes)/float64(b.N*size), "B/item")
			})
		}
	}
}

type checkCost struct {
	time  time.Duration
	bytes uint64
}

func (c *checkCost) add(r repo, size int) {
	r.t.Helper()
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	began := time.Now()
	p, err := project.Open(r.dir, project.Options{})
	r.must(err)
	r.must(failure(p))
	c.time += time.Since(began)
	runtime.ReadMemStats(&after)
	c.bytes += after.TotalAlloc - before.TotalAlloc
	if found := len(p.Trace().Items); found != size {
		r.t.Fatalf("%d items were read, want %d", found, size)
	}
	r.must(p.Close())
}
