// Package parallel is the one worker pool. Work runs on every core, and a panic
// in a worker is raised again in the caller, where it can be recovered.
package parallel

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Panic is what the caller panics with when a worker did.
type Panic struct {
	Cause string
	// Stack is the worker's, which the caller's own stack does not show.
	Stack []byte
}

func (p *Panic) Error() string { return p.Cause }

// Recovered describes a value that recover returned. Call it in the deferred function, while the stack still stands.
func Recovered(cause any) *Panic {
	if earlier, ok := cause.(*Panic); ok {
		return earlier
	}
	return &Panic{Cause: fmt.Sprint(cause), Stack: debug.Stack()}
}

// Each calls work for each number below count.
func Each(count int, work func(i int)) {
	var next atomic.Int64
	var fault atomic.Pointer[Panic]
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) {
		workers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					fault.Store(Recovered(cause))
				}
			}()
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				work(i)
			}
		})
	}
	workers.Wait()
	if cause := fault.Load(); cause != nil {
		panic(cause)
	}
}

// Batch is the numbers from First up to, and not including, End.
type Batch struct{ First, End int }

// Batches cuts the numbers below count into runs of a size, for work that is too small to hand out one by one.
func Batches(count, size int) (batches []Batch) {
	for first := 0; first < count; first += size {
		batches = append(batches, Batch{first, min(first+size, count)})
	}
	return batches
}

// Do runs a few tasks side by side.
func Do(tasks ...func()) {
	Each(len(tasks), func(i int) { tasks[i]() })
}

// Try is Each for work that can fail. It starts nothing after a failure, and returns the error of the lowest number.
func Try(count int, work func(i int) error) error {
	errs := make([]error, count)
	var failed atomic.Bool
	Each(count, func(i int) {
		if failed.Load() {
			return
		}
		errs[i] = work(i)
		if errs[i] != nil {
			failed.Store(true)
		}
	})
	return cmp.Or(errs...)
}
