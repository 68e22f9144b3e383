package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Left alone, the garbage collector runs whenever the heap has doubled, which is dozens of times while a scan's heap
// is still small. So the heap may grow to smallHeap freely, and beyond that by the usual percentage.
const (
	smallHeap   = 64 << 20
	usualGrowth = 100
	// runtimeMinimum is the heap below which Go does not collect, at a growth of 100%.
	runtimeMinimum = 4 << 20
)

// PaceCollector sets the garbage collector's pace now and after each collection, unless the user has set GOGC.
func PaceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(growthFor(live[0].Value.Uint64()))
	// Nothing refers to this object, so the next collection cleans it up.
	runtime.AddCleanup(new(*int), func(struct{}) { PaceCollector() }, struct{}{})
}

// growthFor returns by how many percent a heap may grow before the next collection.
func growthFor(live uint64) int {
	return max(int(100*smallHeap/max(live, runtimeMinimum))-100, usualGrowth)
}
