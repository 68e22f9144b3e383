package parallel_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/parallel"
)

func TestEachNumberIsWorkedOnOnce(t *testing.T) {
	t.Parallel()
	calls := make([]int, 1000)
	parallel.Each(len(calls), func(i int) { calls[i]++ })
	if slices.Min(calls) != 1 || slices.Max(calls) != 1 {
		t.Errorf("calls run from %d to %d, want 1 each", slices.Min(calls), slices.Max(calls))
	}
}

func TestTryReturnsTheFailure(t *testing.T) {
	t.Parallel()
	full := errors.New("the disk is full")
	err := parallel.Try(100, func(i int) error {
		if i == 7 {
			return full
		}
		return nil
	})
	if !errors.Is(err, full) {
		t.Errorf("got %v, want %v", err, full)
	}
}

func brokenTask() { panic("broken") }

func TestAPanicReachesTheCallerWithTheWorkersStack(t *testing.T) {
	t.Parallel()
	defer func() {
		fault := parallel.Recovered(recover())
		if fault.Cause != "broken" || !strings.Contains(string(fault.Stack), "brokenTask") {
			t.Errorf("got %q with the stack\n%s", fault.Cause, fault.Stack)
		}
	}()
	parallel.Do(func() { parallel.Do(brokenTask) })
}
