package cli

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

// progress keeps one line of a terminal up to date, once a command has proved to be long. A nil progress shows nothing.
type progress struct {
	// filesRead is counted up by the project.
	filesRead atomic.Int64
	doing     atomic.Pointer[string]
	// stop erases the line, and returns once nothing more will be written.
	stop func()
}

// showProgress returns the counter of files for a project, or nil if standard error is no terminal.
func (s *session) showProgress() *atomic.Int64 {
	if !isTerminal(s.stderr) {
		return nil
	}
	s.progress = startProgress(s.stderr, time.Second)
	return &s.progress.filesRead
}

// startProgress writes nothing until some time has passed.
func startProgress(to io.Writer, quiet time.Duration) *progress {
	p := &progress{}
	p.now("reading")
	stopped := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() { p.run(to, quiet, stopped) })
	p.stop = sync.OnceFunc(func() {
		close(stopped)
		running.Wait()
	})
	return p
}

func (p *progress) run(to io.Writer, quiet time.Duration, stopped <-chan struct{}) {
	const eraseLine, interval = "\r\x1b[K", 200 * time.Millisecond
	began := time.Now()
	select {
	case <-stopped:
		return
	case <-time.After(quiet):
	}
	defer fmt.Fprint(to, eraseLine)
	for {
		seconds := time.Since(began).Seconds()
		fmt.Fprintf(to, "%s%s (%d files read, %.0f s)", eraseLine, *p.doing.Load(), p.filesRead.Load(), seconds)
		select {
		case <-stopped:
			return
		case <-time.After(interval):
		}
	}
}

func (p *progress) now(doing string) {
	if p != nil {
		p.doing.Store(&doing)
	}
}

// end makes way for other output.
func (p *progress) end() {
	if p != nil {
		p.stop()
	}
}
