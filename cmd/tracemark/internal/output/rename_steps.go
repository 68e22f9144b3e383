package output

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// renameStep puts one file in its place. name is its path from the root.
type renameStep struct{ name, from, to string }

func (d disk) take(steps []renameStep) error {
	for _, s := range steps {
		if err := d.step(os.Rename(s.from, s.to)); err != nil {
			return fmt.Errorf("cannot write %s: %w", s.name, err)
		}
	}
	return nil
}

// prepare writes each new content beside its file, and returns the steps that are left. Some may be done already.
func (d disk) prepare(root string, files []report.Rewrite) ([]renameStep, error) {
	var steps []renameStep
	for _, f := range files {
		some, err := d.prepareFile(root, f)
		if err != nil {
			return nil, fmt.Errorf("cannot write %s: %w", f.From, err)
		}
		steps = append(steps, some...)
	}
	return steps, nil
}

func (d disk) prepareFile(root string, f report.Rewrite) (steps []renameStep, err error) {
	if !isConfined(root, f) {
		return nil, errors.New("it is no file of the project")
	}
	now, to := filepath.Join(root, f.From), filepath.Join(root, f.To)
	info, err := os.Lstat(now)
	there, thereErr := os.Lstat(to)
	switch {
	case err != nil && thereErr != nil:
		return nil, cause(err)
	case err != nil:
		now, info = to, there
	case thereErr == nil && !os.SameFile(info, there):
		return nil, fmt.Errorf("%s is there already", f.To)
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	if f.After != nil {
		content, err := readRegular(now)
		switch {
		case err != nil:
			return nil, err
		case bytes.Equal(content, f.Before):
			steps = append(steps, renameStep{f.From, staged(now), now})
			err = d.step(writeSynced(staged(now), f.After, info))
		case !bytes.Equal(content, f.After):
			err = errors.New("it was edited meanwhile")
		}
		if err != nil {
			return nil, err
		}
	}
	if now != to {
		steps = append(steps, renameStep{f.From, now, to})
	}
	return steps, nil
}

// isConfined reports whether a file stays in one folder below the root, and out of git's own. A journal may have come
// with a repository, so it is not trusted.
func isConfined(root string, f report.Rewrite) bool {
	for _, file := range []string{f.From, f.To} {
		isOfGit := slices.Contains(strings.Split(strings.ToLower(filepath.ToSlash(file)), "/"), ".git")
		if !filepath.IsLocal(file) || isOfGit {
			return false
		}
	}
	folder := filepath.Join(root, filepath.Dir(f.From))
	target, err := filepath.EvalSymlinks(folder)
	return err == nil && target == folder && filepath.Dir(f.From) == filepath.Dir(f.To)
}

// staged returns where the new content of a file waits. Each run uses the same name, so it clears up after the last.
func staged(file string) string {
	name := fmt.Sprintf("%x", sha256.Sum256([]byte(filepath.Base(file))))[:16]
	return filepath.Join(filepath.Dir(file), strings.Replace(temporaryName, "*", name, 1))
}

func clearStaged(root string, files []report.Rewrite) {
	// What cannot be cleared does no harm, since no scan reads it.
	_ = os.Remove(staged(filepath.Join(root, trace.RenameJournal)))
	for _, f := range files {
		if isConfined(root, f) {
			_ = os.Remove(staged(filepath.Join(root, f.From)))
			_ = os.Remove(staged(filepath.Join(root, f.To)))
		}
	}
}
