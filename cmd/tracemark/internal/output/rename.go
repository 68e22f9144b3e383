package output

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// No system replaces several files in one step. So a rename first writes all that it will do into a journal.
// Before that, no file has changed. After that, nothing reads the project until the rename is done,
// and a later run can finish it.

// Journal is all that one rename writes.
type Journal struct {
	// Old and New are as they were typed.
	Old, New string
	Files    []report.Rewrite
	// Summary is what to say once it is done.
	Summary string
}

// Command returns the command line that finishes the rename.
func (j *Journal) Command() string { return "tracemark id rename " + j.Old + " " + j.New }

// Rename changes all the files of a journal, or none.
//
// Implements: DSN-OUTPUT
func Rename(root string, j *Journal) error { return disk{}.rename(root, j) }

// Unfinished returns the journal of a rename that was cut short, or nil.
func Unfinished(root string) (*Journal, error) {
	content, err := readRegular(filepath.Join(root, trace.RenameJournal))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	j := &Journal{}
	if err == nil {
		_, content, _ = bytes.Cut(content, []byte("\n"))
		err = json.Unmarshal(content, j)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w; restore your files from git, and delete it",
			trace.RenameJournal, err)
	}
	return j, nil
}

// Finish does what is left of a rename that was cut short.
func Finish(root string, j *Journal) error { return disk{}.finish(root, j) }

// hold keeps other renames away, and lets no signal that can be caught end the program, until release is called.
func hold(root string) (release func()) {
	turn := takeTurn(filepath.Join(root, trace.RenameJournal))
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	return func() {
		signal.Stop(signals)
		turn.Close()
	}
}

func (d disk) rename(root string, j *Journal) error {
	defer hold(root)()
	journal := filepath.Join(root, trace.RenameJournal)
	if _, err := os.Lstat(journal); err == nil {
		return errors.New("another rename is under way")
	}
	content, err := json.Marshal(j)
	if err != nil {
		return err
	}
	steps, err := d.prepare(root, j.Files)
	if err == nil {
		err = d.step(writeSynced(staged(journal), slices.Concat([]byte(j.Command()+"\n"), content), nil))
	}
	if err == nil {
		err = d.step(os.Rename(staged(journal), journal))
	}
	if err != nil {
		clearStaged(root, j.Files)
		return fmt.Errorf("%w; no file was changed", err)
	}
	if err := d.take(steps); err != nil {
		return d.undo(root, j, err)
	}
	return d.step(os.Remove(journal))
}

func (d disk) finish(root string, j *Journal) error {
	defer hold(root)()
	if err := d.apply(root, j.Files); err != nil {
		return fmt.Errorf("%w; put that right and run this again, or restore your files from git and delete %s",
			err, trace.RenameJournal)
	}
	return d.step(os.RemoveAll(filepath.Join(root, trace.RenameJournal)))
}

// undo puts back what a rename changed before it failed, as on Windows at a file that another program has open.
func (d disk) undo(root string, j *Journal, failure error) error {
	clearStaged(root, j.Files)
	var back []report.Rewrite
	for _, f := range j.Files {
		move := report.FileMove{From: f.To, To: f.From}
		back = append(back, report.Rewrite{FileMove: move, Before: f.After, After: f.Before})
	}
	if d.apply(root, back) != nil || d.step(os.Remove(filepath.Join(root, trace.RenameJournal))) != nil {
		return fmt.Errorf("%w; put that right, and run %s to finish", failure, j.Command())
	}
	return fmt.Errorf("%w; no file was changed", failure)
}

func (d disk) apply(root string, files []report.Rewrite) error {
	steps, err := d.prepare(root, files)
	if err == nil {
		err = d.take(steps)
	}
	if err != nil {
		clearStaged(root, files)
	}
	return err
}
