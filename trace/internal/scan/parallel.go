package scan

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
)

// InParallel calls work for each number below count, on every core. A panic
// in work is raised again in the caller, where it can be recovered.
func InParallel(count int, work func(i int)) {
	var next atomic.Int64
	var fault atomic.Pointer[string]
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) {
		workers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					fault.Store(new(fmt.Sprint(cause)))
				}
			}()
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				work(i)
			}
		})
	}
	workers.Wait()
	if cause := fault.Load(); cause != nil {
		panic(*cause)
	}
}

// Together is InParallel for a few tasks.
func Together(tasks ...func()) { InParallel(len(tasks), func(i int) { tasks[i]() }) }
