// Package workspace answers queries about a working tree that changes while a server runs.
//
// Every answer comes from a reading of the files that started after its question
// arrived, and is given only if the disk held still until it was complete.
package workspace

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/tracemark/tracemark/trace/project"
)

// ErrUnavailable is for a project that cannot be read as it is now, whatever is asked.
var ErrUnavailable = errors.New("nothing can be answered now")

const (
	// mostWaiting bounds the queue.
	mostWaiting = 256
	// quietTime after a reading makes a pause.
	quietTime = 200 * time.Millisecond
)

// Workspace is a project's root and the policy that its server was started with. It is safe for concurrent use.
//
// Implements: DSN-SERVERS
type Workspace struct {
	root    string
	options project.Options
	// alone answers about diffs, which stop at this repository's edge. It is the workspace itself unless that goes beyond.
	alone  *Workspace
	faults *faults
	// collection runs the garbage collector in a pause between questions, so that it seldom holds up an answer.
	collection *time.Timer

	mutex   sync.Mutex
	waiting []*question
	// working is set while a goroutine takes questions from waiting.
	working bool
}

// New finds the root of the project that holds dir, and reads nothing yet. log is told of faults.
func New(dir string, options project.Options, log func(message string)) (*Workspace, error) {
	root, err := project.Root(dir)
	if err != nil {
		return nil, err
	}
	// The root is what is opened, so that a caller's paths start there.
	options.Results = slices.Clone(options.Results)
	for i, file := range options.Results {
		if !filepath.IsAbs(file) {
			if options.Results[i], err = filepath.Abs(filepath.Join(dir, file)); err != nil {
				return nil, err
			}
		}
	}
	options.Memory = &project.Memory{}
	w := &Workspace{root: root, options: options, faults: &faults{log: log, saved: map[string]bool{}}}
	w.collection = time.AfterFunc(quietTime, runtime.GC)
	w.alone = w
	if options.AcrossRepos {
		options.AcrossRepos = false
		w.alone = &Workspace{root: root, options: options, faults: w.faults, collection: w.collection}
	}
	return w, nil
}

// NewRecord returns an empty record for Read.
func (w *Workspace) NewRecord() *project.Record { return project.NewRecord(w.root) }

// Read scans the project for one caller alone, who asks the record whether the files changed meanwhile.
func (w *Workspace) Read(record *project.Record, use func(*project.Project) error) error {
	return w.ReadUnsaved(nil, record, use)
}

// Root returns the project's folder, with no symlinks in it.
func (w *Workspace) Root() string { return w.root }

// ReadUnsaved is Read with some texts in place of the files at their absolute paths.
func (w *Workspace) ReadUnsaved(unsaved map[string]string, record *project.Record, use func(*project.Project) error) error {
	options := w.options
	options.Record = record
	options.Unsaved = unsaved
	w.collection.Stop()
	defer w.collection.Reset(quietTime)
	return w.Contain(func() error {
		p, err := project.Open(w.root, options)
		if err != nil {
			return fmt.Errorf("%w: %w", ErrUnavailable, err)
		}
		defer p.Close()
		return use(p)
	})
}

// ask waits for an answer. Callers with an equal query for the same kind of report may share one, and must not modify it.
func ask[Query, Report any](ctx context.Context, w *Workspace, query Query, method func(*project.Project, Query) (*Report, error)) (*Report, error) {
	q := &question{
		ctx:   ctx,
		key:   fmt.Sprintf("%T %#v", method, query),
		query: func(p *project.Project) (any, error) { return method(p, query) },
		reply: make(chan answer, 1),
	}
	if err := w.enqueue(q); err != nil {
		return nil, err
	}
	select {
	case <-ctx.Done():
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, context.Cause(ctx))
	case a := <-q.reply:
		if a.err != nil {
			return nil, a.err
		}
		return a.report.(*Report), nil
	}
}

func (w *Workspace) enqueue(q *question) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if len(w.waiting) >= mostWaiting {
		return fmt.Errorf("%w: %d questions are waiting; ask again when they are answered", ErrUnavailable, len(w.waiting))
	}
	w.waiting = append(w.waiting, q)
	if !w.working {
		w.working = true
		go w.work()
	}
	return nil
}

// work runs one scan at a time, for all who are waiting when it starts.
func (w *Workspace) work() {
	for questions := w.take(nil); len(questions) > 0; {
		questions = w.take(w.answerAll(questions))
	}
}

// take adds the waiting questions to those left over. If there are none at all, the worker must end.
func (w *Workspace) take(left []*question) []*question {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	questions := slices.DeleteFunc(append(left, w.waiting...), func(q *question) bool { return q.ctx.Err() != nil })
	w.waiting, w.working = nil, len(questions) > 0
	return questions
}
