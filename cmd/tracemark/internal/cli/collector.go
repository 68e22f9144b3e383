package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// Left alone, the garbage collector runs whenever the heap has doubled, which is dozens of times while a scan's heap
// is still small. So the heap may grow to smallHeap freely, and beyond that by the usual percentage.
const (
	smallHeap     = 64 << 20
	usualGrowth   = 100
	sparingGrowth = 40
	// runtimeMinimum is the heap below which Go does not collect, at a growth of 100%.
	runtimeMinimum = 4 << 20
)

// collector sets the garbage collector's pace after each collection. A nil one leaves that alone.
type collector struct{ isSparing atomic.Bool }

// startCollector returns nil if the user has set GOGC.
func startCollector() *collector {
	if os.Getenv("GOGC") != "" {
		return nil
	}
	c := &collector{}
	c.pace()
	return c
}

// spareMemory is for work that keeps the project in memory while pages come and go,
// whose garbage would otherwise take as much room again.
func (c *collector) spareMemory() {
	if c != nil {
		c.isSparing.Store(true)
	}
}

func (c *collector) pace() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	least := usualGrowth
	if c.isSparing.Load() {
		least = sparingGrowth
	}
	debug.SetGCPercent(growthFor(live[0].Value.Uint64(), least))
	// Nothing refers to this object, so the next collection cleans it up.
	runtime.AddCleanup(new(*int), (*collector).pace, c)
}

// growthFor returns by how many percent a heap may grow before the next collection.
func growthFor(live uint64, least int) int {
	return max(int(100*smallHeap/max(live, runtimeMinimum))-100, least)
}
