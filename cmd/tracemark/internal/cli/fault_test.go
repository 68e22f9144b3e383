package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/parallel"
	"github.com/tracemark/tracemark/trace/report"
)

// faultyOutput panics in a worker when a command prints.
type faultyOutput struct{}

func (faultyOutput) Write([]byte) (int, error) {
	parallel.Do(faultyWorker)
	return 0, nil
}

func faultyWorker() { panic("on \x1b[2Jpurpose") }

// runWithFault returns standard error, and the files that are left in the temporary folder.
func runWithFault(t *testing.T, dir, temporary string) (stderr string, files []string) {
	t.Helper()
	t.Setenv("TMPDIR", temporary)
	t.Setenv("TMP", temporary)
	var message strings.Builder
	if exit := Run([]string{"-C", dir, "init", "--print"}, faultyOutput{}, &message); exit != exitFault {
		t.Fatalf("exit %d: %s", exit, &message)
	}
	files, _ = filepath.Glob(filepath.Join(temporary, "tracemark-*")) // The pattern is valid.
	return message.String(), files
}

func folderWith(t *testing.T, subfolders ...string) string {
	t.Helper()
	dir := t.TempDir()
	for _, name := range subfolders {
		if err := os.MkdirAll(filepath.Join(dir, name), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// Verifies: REQ-FAULTS
func TestAFaultLeavesItsStackInAFile(t *testing.T) {
	t.Setenv("PRIVATE", "canary7f3a")
	stderr, files := runWithFault(t, t.TempDir(), t.TempDir())
	if len(files) != 1 || !strings.Contains(stderr, filepath.Base(files[0])) || strings.Contains(stderr, "faultyWorker") {
		t.Fatalf("it leaves %q, and says\n%s", files, stderr)
	}
	saved, err := os.ReadFile(files[0])
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{
		report.Version(): true, "purpose": true, "cli.faultyWorker": true, "canary7f3a": false, "\x1b": false,
	} {
		if strings.Contains(string(saved), text) != want {
			t.Errorf("whether it holds %q should be %v:\n%s", text, want, saved)
		}
	}
}

func TestAFaultThatCannotBeSavedIsPrinted(t *testing.T) {
	plain := folderWith(t, "tmp")
	repository := folderWith(t, ".git", "tmp")
	cases := map[string]struct{ dir, temporary string }{
		"missing":               {plain, filepath.Join(t.TempDir(), "missing")},
		"in the folder":         {plain, filepath.Join(plain, "tmp")},
		"in another repository": {plain, filepath.Join(repository, "tmp")},
		"by a link":             {plain, filepath.Join(t.TempDir(), "link")},
	}
	if err := os.Symlink(filepath.Join(plain, "tmp"), cases["by a link"].temporary); err != nil {
		t.Fatal(err)
	}
	for name, c := range cases {
		stderr, files := runWithFault(t, c.dir, c.temporary)
		if len(files) > 0 || !strings.Contains(stderr, "cli.faultyWorker") || strings.Contains(stderr, "\x1b") {
			t.Errorf("%s: it leaves %q, and says\n%s", name, files, stderr)
		}
	}
}
