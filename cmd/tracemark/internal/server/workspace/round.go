package workspace

import (
	"context"
	"fmt"
	"time"

	"github.com/tracemark/tracemark/trace/project"
)

const (
	// mostAttempts is how often a question is tried while files change under it, with a pause before each new attempt.
	mostAttempts = 5
	pause        = 50 * time.Millisecond
	// longestHeld is how long finished answers wait for others, so that one look at the disk serves them all.
	longestHeld = 250 * time.Millisecond
)

type question struct {
	ctx context.Context
	// key is the same for questions that have the same answer.
	key      string
	query    func(*project.Project) (any, error)
	reply    chan answer
	attempts int
}

type answer struct {
	report any
	err    error
}

// round is one scan, and the questions that arrived before it.
type round struct {
	workspace *Workspace
	record    *project.Record
	// open holds the questions that have had no reply, and answers what is known for them so far.
	open    []*question
	answers map[string]answer
}

// answerAll returns the questions that must be asked again, because a file changed.
func (w *Workspace) answerAll(questions []*question) []*question {
	r := &round{workspace: w, record: w.NewRecord(), open: questions, answers: map[string]answer{}}
	fault := w.Contain(func() error {
		if err := w.Read(r.record, r.run); err != nil {
			// A configuration that was read while half saved is not broken.
			for _, q := range r.open {
				r.answers[q.key] = answer{err: err}
			}
			r.release()
		}
		return nil
	})
	if fault != nil {
		for _, q := range r.open {
			q.reply <- answer{err: fault}
		}
		return nil
	}
	if len(r.open) > 0 {
		time.Sleep(pause)
	}
	return r.open
}

func (r *round) run(p *project.Project) error {
	held := time.Now()
	for _, q := range r.open {
		if _, known := r.answers[q.key]; known || q.ctx.Err() != nil {
			continue
		}
		var a answer
		a.err = r.workspace.Contain(func() (err error) {
			a.report, err = q.query(p)
			return err
		})
		r.answers[q.key] = a
		if time.Since(held) > longestHeld {
			if !r.release() || len(r.open) == 0 {
				return nil
			}
			held = time.Now()
		}
	}
	r.release()
	return nil
}

// release replies with the answers known so far, unless the disk has changed. It reports whether it had held still.
func (r *round) release() bool {
	file, changed := r.record.Changed()
	var open []*question
	for _, q := range r.open {
		a, known := r.answers[q.key]
		if known && changed {
			q.attempts++
			known = q.attempts == mostAttempts
			a = answer{err: fmt.Errorf("%w: files keep changing while they are read, last of all %s; ask again, or have git ignore a file that is written all the time", ErrUnavailable, file)}
		}
		if known {
			q.reply <- a
		} else {
			open = append(open, q)
		}
	}
	r.open = open
	return !changed
}
