package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/tracemark/tracemark/trace"
)

// This file puts a finished site in its place.

// install takes the first way that keeps the user's files in the folder throughout. The old site is left in the stage.
func (s *stage) install(folder string) error {
	if err := s.step(os.WriteFile(filepath.Join(s.site, trace.SiteMarker), manifestOf(s.names), 0o666)); err != nil {
		return err
	}
	old, err := os.Stat(folder)
	if err != nil {
		return s.step(os.Rename(s.site, folder))
	}
	if err := checkFolder(folder); err != nil {
		return err
	}
	written, _ := readManifest(folder) // An empty folder has none.
	own, others, err := listFolder(folder, written)
	if err != nil {
		return cause(err)
	}
	if err := errors.Join(s.refuseClashes(others), cause(os.Chmod(s.site, old.Mode()))); err != nil {
		return err
	}
	if s.exchange != nil && s.carry(folder, others) == nil && s.step(s.exchange(s.site, folder)) == nil {
		return nil
	}
	if len(others) == 0 {
		err = s.swapByRenames(folder)
	} else {
		err = s.replaceInPlace(folder, own)
	}
	if err != nil {
		return fmt.Errorf("%w; if it is a mount point or is in use, give a folder below it", err)
	}
	return nil
}

// refuseClashes fails if the new site has a file where the old folder has one that tracemark did not write.
func (s *stage) refuseClashes(others []string) error {
	for _, name := range others {
		for above := name; above != "."; above = filepath.Dir(above) {
			info, err := os.Lstat(filepath.Join(s.site, above))
			if err == nil && (above == name || !info.IsDir()) {
				return fmt.Errorf("tracemark did not write %s there, and the site needs that name; move it away", name)
			}
		}
	}
	return nil
}

// swapByRenames leaves the folder missing for an instant, so it serves only one that holds nothing of the user's.
func (s *stage) swapByRenames(folder string) error {
	aside := filepath.Join(s.folder, asideSite)
	if err := s.carry(folder, nil); err != nil {
		return err
	}
	if err := s.step(os.Rename(folder, aside)); err != nil {
		return err
	}
	if err := s.step(os.Rename(s.site, folder)); err != nil {
		return errors.Join(err, s.step(os.Rename(aside, folder)))
	}
	return nil
}

// replaceInPlace touches only tracemark's own files. The old ones all go before the first new one comes,
// so a kill may leave pages missing, but never old pages among new ones.
func (s *stage) replaceInPlace(folder string, own []string) error {
	marker := filepath.Join(folder, trace.SiteMarker)
	own = slices.DeleteFunc(own, func(name string) bool { return name == trace.SiteMarker })
	// Meanwhile the marker lists both sites, so that the next run takes neither for the user's.
	both := filepath.Join(s.folder, "both")
	if err := s.step(os.WriteFile(both, manifestOf(slices.Concat(own, s.names)), 0o666)); err != nil {
		return err
	}
	if err := s.step(os.Rename(both, marker)); err != nil {
		return err
	}
	for _, name := range own {
		if err := s.step(os.Remove(filepath.Join(folder, name))); err != nil {
			return err
		}
		above := filepath.Dir(name)
		for above != "." && os.Remove(filepath.Join(folder, above)) == nil {
			above = filepath.Dir(above)
		}
	}
	for _, name := range s.names {
		if err := s.move(filepath.Join(s.site, name), filepath.Join(folder, name)); err != nil {
			return err
		}
	}
	// Without the list, the stage is cleared as one that holds nothing of the user's, which is so.
	if err := s.step(os.RemoveAll(filepath.Join(s.folder, carriedList))); err != nil {
		return err
	}
	return s.step(os.Rename(filepath.Join(s.site, trace.SiteMarker), marker))
}

func (d disk) move(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return cause(err)
	}
	return d.step(os.Rename(from, to))
}

// carry gives the new site the user's files too, as hard links, so that they are on both sides of the swap.
// It lists them first. Whatever else is later found in the old site came in the meantime, and must be kept.
func (s *stage) carry(folder string, others []string) error {
	entries, err := entriesBelow(folder, others)
	if err != nil {
		return err
	}
	var list []byte
	for _, e := range entries {
		list = append(list, e.state()+"\n"...)
	}
	if err := s.step(os.WriteFile(filepath.Join(s.folder, carriedList), list, 0o666)); err != nil {
		return err
	}
	for _, e := range entries {
		to := filepath.Join(s.site, e.name)
		if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
			return err
		}
		if err := s.step(s.duplicate(filepath.Join(folder, e.name), to, e.info)); err != nil {
			return err
		}
	}
	return nil
}

// entry is a file or a folder, by its path from the top of a site.
type entry struct {
	name string
	info fs.FileInfo
}

// state is one line, which changes when a file does.
func (e entry) state() string {
	if e.info.IsDir() {
		return fmt.Sprintf("%q", e.name)
	}
	return fmt.Sprintf("%q %d %d", e.name, e.info.Size(), e.info.ModTime().UnixNano())
}

// entriesBelow returns some names of a folder and all that is in them, each folder before its content.
func entriesBelow(folder string, names []string) (entries []entry, err error) {
	add := func(at string, info fs.FileInfo, err error) error {
		if err != nil {
			return err
		}
		relative, err := filepath.Rel(folder, at)
		entries = append(entries, entry{relative, info})
		return err
	}
	for _, name := range names {
		err = errors.Join(err, filepath.Walk(filepath.Join(folder, name), add))
	}
	return entries, cause(err)
}
