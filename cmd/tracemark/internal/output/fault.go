package output

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace/parallel"
	"github.com/tracemark/tracemark/trace/report"
)

// ErrFault is for a panic.
var ErrFault = errors.New("a fault in tracemark itself, please report it")

// SaveFault writes a panic and its stack to a temporary file, and returns a message that names the file.
// If it cannot, the message holds the stack. dir is the folder that tracemark was reading.
func SaveFault(dir string, fault *parallel.Panic) string {
	cause := render.Printable(fault.Cause)
	details := fmt.Sprintf("tracemark %s\n%s\n\n%s", report.Version(), cause, fault.Stack)
	name, err := writeTemporary(dir, details)
	if err != nil {
		return fmt.Sprintf("%v: %s\nattach this, which could not be saved (%v):\n%s", ErrFault, cause, err, details)
	}
	return fmt.Sprintf("%v: %s\nattach %s, which holds the stack", ErrFault, cause, name)
}

func writeTemporary(dir, content string) (string, error) {
	folder, err := filepath.Abs(os.TempDir())
	if err == nil {
		folder, err = filepath.EvalSymlinks(folder)
	}
	if err != nil {
		return "", err
	}
	if inRepository(folder, dir) {
		return "", errors.New("the temporary folder is inside a repository")
	}
	file, err := os.CreateTemp(folder, "tracemark-fault-*.txt")
	if err != nil {
		return "", err
	}
	_, err = file.WriteString(content)
	if err := errors.Join(err, file.Close()); err != nil {
		return "", errors.Join(err, os.Remove(file.Name()))
	}
	return file.Name(), nil
}

// inRepository reports whether a folder lies in dir or in any repository. It does without project.Root,
// which may be what panicked.
func inRepository(folder, dir string) bool {
	here, _ := os.Stat(folder)
	read, _ := os.Stat(dir) // A missing folder is the same as no other.
	_, noGit := os.Lstat(filepath.Join(folder, ".git"))
	_, noConfiguration := os.Lstat(filepath.Join(folder, ".tracemark.yaml"))
	if os.SameFile(here, read) || noGit == nil || noConfiguration == nil {
		return true
	}
	return filepath.Dir(folder) != folder && inRepository(filepath.Dir(folder), dir)
}
