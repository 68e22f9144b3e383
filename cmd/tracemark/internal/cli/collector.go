package cli

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// Left alone, the garbage collector runs whenever the heap has doubled. That is dozens of times while a scan's heap is
// still small, and too seldom once it is not. So the program may take freeMemory while it keeps less than smallHeap.
// After that, the heap may grow by as much as it is beyond smallHeap, within bounds.
const (
	freeMemory = 104 << 20
	smallHeap  = 56 << 20
	// roomForCode multiplies both for work on a code graph, which outgrows them anyway.
	roomForCode = 3
	// These are percentages by which the heap may grow between two collections.
	leastGrowth, usualGrowth, serverGrowth = 25, 70, 100
	// serverHeap is as far as a server's heap grows, unless it keeps nearly that much. Most answers then need no collection.
	serverHeap = 280 << 20
)

// collector sets the garbage collector's pace after each collection. A nil one leaves that alone.
type collector struct {
	mostGrowth atomic.Int64
	readsCode  atomic.Bool
	isServer   atomic.Bool
}

// startCollector returns nil if the user has set a pace.
func startCollector() *collector {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return nil
	}
	c := &collector{}
	c.limitGrowth(usualGrowth)
	c.adjust()
	return c
}

// limitGrowth is for work that keeps the project in memory while pages come and go,
// whose garbage would otherwise take as much room again.
func (c *collector) limitGrowth(percent int64) {
	if c != nil {
		c.mostGrowth.Store(percent)
	}
}

// expectCode is for work that builds a code graph.
func (c *collector) expectCode() {
	if c != nil {
		c.readsCode.Store(true)
	}
}

// expectQuestions is for a server.
func (c *collector) expectQuestions() {
	if c != nil {
		c.isServer.Store(true)
	}
}

func (c *collector) adjust() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	p := c.paceFor(live[0].Value.Uint64())
	debug.SetMemoryLimit(p.limit)
	debug.SetGCPercent(p.growth)
	// Nothing refers to this object, so the next collection cleans it up.
	runtime.AddCleanup(new(*int), (*collector).adjust, c)
}

// pace says when to collect next: at a limit in bytes, or once the heap has grown by a percentage.
type pace struct {
	limit  int64
	growth int
}

func (c *collector) paceFor(live uint64) pace {
	const noLimit, anyGrowth = math.MaxInt64, -1
	free, small := int64(freeMemory), uint64(smallHeap)
	if c.readsCode.Load() {
		free *= roomForCode
		small *= roomForCode
	}
	if live < small {
		return pace{free, anyGrowth}
	}
	if c.isServer.Load() {
		return pace{noLimit, min(max(int(100*serverHeap/live)-100, leastGrowth), serverGrowth)}
	}
	growth := max(int(100*(live-small)/live), leastGrowth)
	return pace{noLimit, min(growth, int(c.mostGrowth.Load()))}
}
