package output

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"
	"syscall"

	"github.com/gofrs/flock"

	"github.com/tracemark/tracemark/trace"
)

// Put takes one file of a site, by its relative path with slashes. It is safe for concurrent use.
type Put = func(name string, content []byte) error

// ReplaceFolder puts the files that fill gives into a folder, in place of a site that is there.
//
// The new site is made beside the old one, so a run that fails while it is filled leaves the old one whole.
// Files that someone else put into the folder, such as .git or CNAME, are there at every instant.
//
// Implements: DSN-OUTPUT
func ReplaceFolder(folder string, fill func(Put) error) error {
	return hostDisk().replaceFolder(folder, fill)
}

// disk holds what differs between systems.
type disk struct {
	// exchange swaps two folders in one step. It is nil if the system cannot, and may fail if the file system cannot.
	exchange func(a, b string) error
	// duplicate gives a file a second name, or makes an empty folder like another.
	duplicate func(from, to string, info fs.FileInfo) error
	// afterStep, if set, is called wherever a kill would leave another state on the disk.
	afterStep func()
}

// step takes the outcome of one change to the disk.
func (d disk) step(err error) error {
	if d.afterStep != nil {
		d.afterStep()
	}
	return cause(err)
}

func (d disk) replaceFolder(folder string, fill func(Put) error) error {
	folder, err := resolved(folder)
	if err != nil {
		return err
	}
	if err := checkFolder(folder); err != nil {
		return err
	}
	s, err := newStage(folder, d)
	if err != nil {
		return cause(err)
	}
	err = fill(s.put)
	defer takeTurn(folder).Close()
	// Windows lets no one remove a locked file. From here on, the turn keeps other runs away.
	if err := errors.Join(err, s.lock.Close()); err != nil {
		return errors.Join(err, d.clearStage(s.folder, folder))
	}
	if err := s.install(folder); err != nil {
		return errors.Join(err, d.clearStage(s.folder, folder))
	}
	return d.sweep(folder)
}

// takeTurn keeps one run from sweeping away the stage that another is making or installing.
// Where a folder cannot be locked, as on Windows, runs go on without.
func takeTurn(folder string) *flock.Flock {
	turn := flock.New(filepath.Dir(folder), flock.SetFlag(os.O_RDONLY))
	_ = turn.Lock()
	return turn
}

// checkFolder refuses a path that ReplaceFolder may not write: anything but a site, an empty folder or nothing.
func checkFolder(folder string) error {
	entries, err := os.ReadDir(folder)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return cause(err)
	case len(entries) == 0:
		return nil
	}
	if _, err := readManifest(folder); err != nil {
		return errors.New("it is not empty, and is not a site that tracemark wrote; give a new or an empty folder")
	}
	return nil
}

// resolved follows symlinks, so that a link to the site stays one.
func resolved(folder string) (string, error) {
	if target, err := filepath.EvalSymlinks(folder); err == nil {
		folder = target
	} else if _, err := os.Lstat(folder); err == nil {
		return "", errors.New("it is a symlink to nothing")
	}
	return filepath.Abs(folder)
}

// stage is a hidden folder beside a site, in which the new one is written and the old one is removed.
type stage struct {
	disk
	// site is inside folder.
	folder, site string
	// lock is held on the marker, so that another run does not sweep the stage away.
	lock *flock.Flock

	mutex   sync.Mutex
	names   []string
	folders map[string]bool
}

// What a stage holds besides its marker.
const (
	stagedSite  = "site"
	asideSite   = "aside"
	carriedList = "carried"
)

func stagePrefix(folder string) string { return "." + filepath.Base(folder) + ".tracemark-" }

// newStage writes the marker first, so that no scan ever reads the stage.
func newStage(folder string, d disk) (*stage, error) {
	s := &stage{disk: d, folders: map[string]bool{}}
	s.folder = filepath.Join(filepath.Dir(folder), stagePrefix(folder)+rand.Text())
	s.site = filepath.Join(s.folder, stagedSite)
	if err := os.MkdirAll(s.site, 0o777); err != nil {
		return nil, err
	}
	defer takeTurn(folder).Close()
	marker := filepath.Join(s.folder, trace.SiteMarker)
	s.lock = flock.New(marker, flock.SetPermissions(0o666))
	// A file system without locks loses only the guard against two runs at once.
	_ = s.lock.Lock()
	return s, nil
}

func (s *stage) put(name string, content []byte) error {
	if err := s.register(name); err != nil {
		return err
	}
	// O_NONBLOCK means nothing to a new file. Without it, Go makes four more system calls to set it and take it back.
	file, err := os.OpenFile(filepath.Join(s.site, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL|syscall.O_NONBLOCK, 0o666)
	if err == nil {
		_, err = file.Write(content)
		err = errors.Join(cause(err), cause(file.Close()))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, cause(err))
	}
	return nil
}

func (s *stage) register(name string) error {
	if !filepath.IsLocal(name) {
		return fmt.Errorf("%s would lie outside it", name)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.names = append(s.names, name)
	if parent := path.Dir(name); !s.folders[parent] {
		s.folders[parent] = true
		return cause(os.MkdirAll(filepath.Join(s.site, parent), 0o777))
	}
	return nil
}
