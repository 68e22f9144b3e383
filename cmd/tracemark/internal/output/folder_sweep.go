package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/tracemark/tracemark/trace"
)

// This file clears stages away, and loses nothing of the user's with them.

// sweep clears each stage beside a site that no run is filling: this run's, and those of runs that were killed.
func (d disk) sweep(site string) error {
	entries, err := os.ReadDir(filepath.Dir(site))
	for _, e := range entries {
		if !e.IsDir() || !strings.HasPrefix(e.Name(), stagePrefix(site)) {
			continue
		}
		left := filepath.Join(filepath.Dir(site), e.Name())
		marker := filepath.Join(left, trace.SiteMarker)
		if _, statErr := os.Stat(marker); statErr == nil && !isLocked(marker) {
			err = errors.Join(err, d.clearStage(left, site))
		}
	}
	return cause(err)
}

func isLocked(file string) bool {
	lock := flock.New(file, flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryLock()
	return err == nil && !free
}

// clearStage first moves into the site any file of the user's that is only in the stage.
func (d disk) clearStage(stage, site string) error {
	if err := d.rescueFromStage(stage, site); err != nil {
		return fmt.Errorf("files of yours are still in %s beside it: %w", filepath.Base(stage), err)
	}
	if err := d.step(os.RemoveAll(filepath.Join(stage, carriedList))); err != nil {
		return err
	}
	// The marker goes last, so that the stage is not scanned if its removal is interrupted.
	entries, err := os.ReadDir(stage)
	for _, e := range entries {
		if e.Name() != trace.SiteMarker {
			err = errors.Join(err, d.step(os.RemoveAll(filepath.Join(stage, e.Name()))))
		}
	}
	if err != nil {
		return err
	}
	return cause(os.RemoveAll(stage))
}

func (d disk) rescueFromStage(stage, site string) error {
	if _, err := readManifest(stage); err == nil {
		// It is itself a site, which someone or something has put aside.
		return d.rescue(stage, site, nil)
	}
	list, err := os.ReadFile(filepath.Join(stage, carriedList))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return cause(err)
	}
	carried := map[string]bool{}
	for state := range strings.SplitSeq(string(list), "\n") {
		carried[state] = true
	}
	return errors.Join(
		d.rescue(filepath.Join(stage, stagedSite), site, carried),
		d.rescue(filepath.Join(stage, asideSite), site, carried),
	)
}

// rescue leaves behind what was carried as it is. The user may have changed or deleted that in the site since.
func (d disk) rescue(old, site string, carried map[string]bool) error {
	written, _ := readManifest(old) // A folder that was empty has none.
	_, others, err := listFolder(old, written)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	entries, walkErr := entriesBelow(old, others)
	err = errors.Join(cause(err), walkErr)
	for _, e := range entries {
		to := filepath.Join(site, e.name)
		there, statErr := os.Lstat(to)
		switch {
		case carried[e.state()]:
		case e.info.IsDir():
			err = errors.Join(err, d.step(os.MkdirAll(to, e.info.Mode().Perm())))
		case statErr != nil:
			err = errors.Join(err, d.move(filepath.Join(old, e.name), to))
		case !os.SameFile(e.info, there):
			err = errors.Join(err, fmt.Errorf("%s is in both", e.name))
		}
	}
	return err
}
