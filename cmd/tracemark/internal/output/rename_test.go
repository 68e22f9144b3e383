package output

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

func beforeRename() content {
	return content{"a.md": "A-1", "docs/A-1.md": "is A-1", "docs/A-1.png": "figure", "run.sh": "# A-1", "other": "other"}
}

func afterRename() content {
	return content{"a.md": "A-2", "docs/A-2.md": "is A-2", "docs/A-2.png": "figure", "run.sh": "# A-2", "other": "other"}
}

func rewrite(from, to string) report.Rewrite {
	return report.Rewrite{
		FileMove: report.FileMove{From: from, To: to},
		Before:   []byte(beforeRename()[from]), After: []byte(afterRename()[to]),
	}
}

func toRename(t *testing.T) (root string, j *Journal) {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	beforeRename().writeTo(t, root)
	must(t, os.Chmod(filepath.Join(root, "run.sh"), 0o751))
	return root, &Journal{Old: "A-1", New: "A-2", Files: []report.Rewrite{
		rewrite("a.md", "a.md"), rewrite("docs/A-1.md", "docs/A-2.md"),
		{FileMove: report.FileMove{From: "docs/A-1.png", To: "docs/A-2.png"}}, rewrite("run.sh", "run.sh"),
	}}
}

func allFilesOf(t *testing.T, root string) content {
	t.Helper()
	all := content{}
	must(t, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			var text []byte
			text, err = os.ReadFile(filepath.Join(root, name))
			all[name] = string(text)
		}
		return err
	}))
	return all
}

func expectFiles(t *testing.T, root string, want content) {
	t.Helper()
	if got := allFilesOf(t, root); !maps.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

// killedAfter stops some work dead after some steps, and reports whether it had that many.
func killedAfter(t *testing.T, steps int, work func(disk) error) (killed bool) {
	t.Helper()
	d := disk{afterStep: func() {
		steps--
		if steps == 0 {
			killed = true
			runtime.Goexit()
		}
	}}
	var err error
	done := make(chan bool)
	go func() {
		defer close(done)
		err = work(d)
	}()
	<-done
	must(t, err)
	return killed
}

// runAgain does what the same command does after a kill, and checks what it finds.
func runAgain(t *testing.T, d disk, root string, j *Journal) error {
	t.Helper()
	unfinished, err := Unfinished(root)
	switch {
	case err != nil:
		return err
	case unfinished != nil:
		return d.finish(root, unfinished)
	}
	scanned := allFilesOf(t, root)
	maps.DeleteFunc(scanned, func(name, _ string) bool { return strings.HasSuffix(name, ".tmp") })
	if maps.Equal(scanned, afterRename()) {
		return nil
	}
	if !maps.Equal(scanned, beforeRename()) {
		t.Errorf("there is no journal, and only some files have changed: %q", scanned)
	}
	return d.rename(root, j)
}

// Verifies: REQ-IDS, REQ-WRITES
func TestARenameThatIsKilledAtAnyStepChangesAllFilesOrNone(t *testing.T) {
	t.Parallel()
	const steps = 11
	for first := 1; first <= steps+1; first++ {
		// The run that is to finish it is killed too, at once or half way.
		for _, second := range []int{1, 4} {
			root, j := toRename(t)
			if killedAfter(t, first, func(d disk) error { return d.rename(root, j) }) != (first <= steps) {
				t.Fatalf("a rename does not have %d steps", steps)
			}
			killedAfter(t, second, func(d disk) error { return runAgain(t, d, root, j) })
			must(t, runAgain(t, disk{}, root, j))
			expectFiles(t, root, afterRename())
			info, err := os.Stat(filepath.Join(root, "run.sh"))
			if err != nil || (runtime.GOOS != "windows" && info.Mode().Perm() != 0o751) {
				t.Errorf("the mode is lost: %v, %v", info, err)
			}
		}
	}
}

// Verifies: REQ-IDS, REQ-WRITES
func TestARenameThatFailsChangesNoFile(t *testing.T) {
	t.Parallel()
	for name, text := range map[string]string{"run.sh": "edited", "docs/A-2.png": "in the way"} {
		root, j := toRename(t)
		want := beforeRename()
		want[name] = text
		want.writeTo(t, root)
		if err := Rename(root, j); err == nil || !strings.Contains(err.Error(), "no file was changed") {
			t.Errorf("%s: %v", name, err)
		}
		expectFiles(t, root, want)
	}

	// The last file cannot be replaced, when all the others have been.
	root, j := toRename(t)
	d := disk{afterStep: func() {
		if _, err := os.Stat(filepath.Join(root, trace.RenameJournal)); err == nil {
			os.Remove(staged(filepath.Join(root, "run.sh")))
		}
	}}
	if err := d.rename(root, j); err == nil || !strings.Contains(err.Error(), "no file was changed") {
		t.Error(err)
	}
	expectFiles(t, root, beforeRename())
}

// Verifies: REQ-CONFINED
func TestAJournalWritesOnlyFilesOfTheProject(t *testing.T) {
	t.Parallel()
	outer, _ := toRename(t)
	root := filepath.Join(outer, "docs")
	content{".git/config": "A-1"}.writeTo(t, root)
	must(t, os.Symlink("..", filepath.Join(root, "up")))
	must(t, os.Symlink("../a.md", filepath.Join(root, "link.md")))
	want := allFilesOf(t, outer)
	for _, move := range []report.FileMove{
		{From: "../a.md", To: "../a.md"}, {From: "up/a.md", To: "up/a.md"}, {From: "link.md", To: "link.md"},
		{From: ".git/config", To: ".git/config"}, {From: "A-1.md", To: "up/b.md"},
	} {
		file := report.Rewrite{FileMove: move, Before: []byte("A-1"), After: []byte("A-2")}
		if Finish(root, &Journal{Files: []report.Rewrite{file}}) == nil {
			t.Errorf("%v was written", move)
		}
		expectFiles(t, outer, want)
	}
}
