package workspace

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/output"
	"github.com/tracemark/tracemark/trace/parallel"
)

// mostFaults bounds the files that one server leaves.
const mostFaults = 20

// sourceLine matches the part of a stack that is the same whenever a fault repeats.
var sourceLine = regexp.MustCompile(`(?m)^\t.*:\d+`)

// faults holds where those that were saved arose.
type faults struct {
	log   func(message string)
	mutex sync.Mutex
	saved map[string]bool
}

// Contain turns a panic into output.ErrFault. Only the log is told the cause, which may hold a local path.
func (w *Workspace) Contain(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			w.faults.saveOnce(w.root, parallel.Recovered(cause))
			err = fmt.Errorf("%w: see the server's standard error", output.ErrFault)
		}
	}()
	return work()
}

func (f *faults) saveOnce(root string, fault *parallel.Panic) {
	place := strings.Join(sourceLine.FindAllString(string(fault.Stack), -1), "")
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if !f.saved[place] && len(f.saved) < mostFaults {
		f.saved[place] = true
		f.log(output.SaveFault(root, fault))
	}
}
