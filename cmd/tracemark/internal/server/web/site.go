package web

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/server/workspace"
	"github.com/tracemark/tracemark/site"
	"github.com/tracemark/tracemark/trace/project"
)

// liveSite keeps the site in memory, and builds it again when it is asked for after a change.
// It looks again at what was read rather than watch folders, so it does nothing while no browser shows it.
type liveSite struct {
	workspace *workspace.Workspace
	query     project.SiteQuery
	log       func(message string)

	// shown is nil until the first build has ended.
	shown atomic.Pointer[edition]

	// mutex is held while the disk is looked at, and while a build runs.
	mutex  sync.Mutex
	record *project.Record
	// lookedAt is when the last look started, and lookTook is how long it took.
	lookedAt time.Time
	lookTook time.Duration
}

// edition is the last site that could be built, and what has gone wrong since. It is immutable.
type edition struct {
	// files is nil if there has been none.
	files   map[string]file
	failure string
	// version differs whenever a browser would show something else.
	version string
}

type file struct {
	content []byte
	digest  [sha256.Size]byte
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
		_, changed := s.record.Changed()
		if s.lookTook = time.Since(s.lookedAt); !changed {
			return last
		}
	}
	next := s.build(last)
	if s.shown.Store(next); next.failure != last.failure && next.failure != "" {
		s.log("the site is out of date: " + next.failure)
	} else if next.failure != last.failure {
		s.log("the site is up to date again")
	}
	return next
}

// build records what it reads, so that a save during the build leads to another.
func (s *liveSite) build(last *edition) *edition {
	next := &edition{files: map[string]file{}}
	var mutex sync.Mutex
	put := func(path string, content []byte) error {
		// Most files stay the same, and two editions then share them.
		f, digest := last.files[path], sha256.Sum256(content)
		if f.digest != digest {
			f = file{bytes.Clone(content), digest}
		}
		mutex.Lock()
		defer mutex.Unlock()
		next.files[path] = f
		return nil
	}
	s.record = s.workspace.NewRecord()
	err := s.workspace.Read(s.record, func(p *project.Project) error {
		r, err := p.Site(s.query)
		if err != nil {
			return err
		}
		return site.Build(r, site.Output{Put: put})
	})
	if err != nil {
		next = &edition{files: last.files, failure: strings.TrimPrefix(workspace.Message(err), workspace.ErrUnavailable.Error()+": ")}
	}
	next.version = next.digest()
	return next
}

func (e *edition) digest() string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q", e.failure)
	for _, path := range slices.Sorted(maps.Keys(e.files)) {
		fmt.Fprintf(hash, "%q%x", path, e.files[path].digest)
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}
