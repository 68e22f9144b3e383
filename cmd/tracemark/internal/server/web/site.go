package web

import (
	"cmp"
	"crypto/rand"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/server/workspace"
	"github.com/tracemark/tracemark/site"
	"github.com/tracemark/tracemark/trace/project"
)

// liveSite reads the project again when it is asked for after a change, and makes only the files that are asked for.
// It looks again at what was read rather than watch folders, so it does nothing while no browser shows it.
type liveSite struct {
	workspace *workspace.Workspace
	query     project.SiteQuery
	log       func(message string)

	// shown is nil until the first reading has ended.
	shown atomic.Pointer[edition]

	// mutex is held while the disk is looked at, and while the project is read.
	mutex  sync.Mutex
	record *project.Record
	// lookedAt is when the last look started, and lookTook is how long it took.
	lookedAt time.Time
	lookTook time.Duration
}

// edition is the last site that could be built, and what has gone wrong since.
type edition struct {
	// reading is nil if there has been none.
	*reading
	failure string
	// digests holds those of the pages that browsers show, by name, so that their polls cost nothing.
	digests sync.Map
}

// reading is the site of one state of the files.
type reading struct {
	// id differs from that of every other, also after a restart.
	id   string
	file func(name string) ([]byte, error)
}

// current returns the site as of a look at the disk that started after this call, so that those who
// wait share one. With patience, a look that started so many times its own length earlier will do.
func (s *liveSite) current(patience int) *edition {
	asked := time.Now()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.lookedAt.After(asked.Add(-time.Duration(patience) * s.lookTook)) {
		return s.shown.Load()
	}
	s.lookedAt = time.Now()
	last := cmp.Or(s.shown.Load(), &edition{})
	// Whoever asks for a page gets a new try after a failure, whose cause need not be in a file.
	if s.record != nil && (patience > 0 || last.failure == "") {
		// A look that finds a change may end early, and so does not show how long one takes.
		if !s.record.HasChanged() {
			s.lookTook = time.Since(s.lookedAt)
			return last
		}
	}
	next := s.read(last)
	if s.shown.Store(next); next.failure != last.failure && next.failure != "" {
		s.log("the site is out of date: " + next.failure)
	} else if next.failure != last.failure {
		s.log("the site is up to date again")
	}
	return next
}

// read records what it reads, so that a save meanwhile leads to another reading.
func (s *liveSite) read(last *edition) *edition {
	var files *site.OnDemand
	s.record = s.workspace.NewRecord()
	err := s.workspace.Read(s.record, func(p *project.Project) error {
		r, err := p.Site(s.query)
		if err != nil {
			return err
		}
		files, err = site.NewOnDemand(r)
		return err
	})
	if err != nil {
		return &edition{reading: last.reading, failure: workspace.Cause(err)}
	}
	file := func(name string) (content []byte, err error) {
		err = s.workspace.Contain(func() (err error) {
			content, err = files.File(name)
			return err
		})
		return content, err
	}
	return &edition{reading: &reading{id: rand.Text(), file: file}}
}
