package output

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace"
)

// content holds files by their paths with slashes.
type content map[string]string

func (c content) fill(put Put) (err error) {
	for name, text := range c {
		err = errors.Join(err, put(name, []byte(text)))
	}
	return err
}

func (c content) writeTo(t *testing.T, folder string) {
	t.Helper()
	for name, text := range c {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o777))
		must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666))
	}
}

// contentOf returns apart the files that hold "mine" and the pages. A missing folder has neither.
func contentOf(folder string) (mine, pages content) {
	mine, pages = content{}, content{}
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, _ fs.DirEntry, _ error) error {
		text, _ := os.ReadFile(filepath.Join(folder, name)) // A folder has none.
		switch {
		case len(text) == 0 || name == trace.SiteMarker:
		case string(text) == "mine":
			mine[name] = "mine"
		default:
			pages[name] = string(text)
		}
		return nil
	})
	return mine, pages
}

func oldSite() content {
	return content{"index.html": "old", "items/a.html": "old", "gone/b.html": "old"}
}

func newSite() content {
	return content{"index.html": "new", "items/a.html": "new", "come/c.html": "new"}
}

func usersFiles() content {
	return content{"CNAME": "mine", ".git/HEAD": "mine", ".git/refs/heads/main": "mine", "items/notes.txt": "mine"}
}

func disks() map[string]disk {
	noExchange, noLinks := hostDisk(), hostDisk()
	if noExchange.exchange != nil {
		noExchange.exchange = func(string, string) error { return errors.ErrUnsupported }
	}
	noLinks.duplicate = func(string, string, fs.FileInfo) error { return errors.ErrUnsupported }
	return map[string]disk{"this": hostDisk(), "no exchange": noExchange, "no links": noLinks, "not Linux": {}}
}

func siteWith(t *testing.T, mine content) string {
	t.Helper()
	site := filepath.Join(t.TempDir(), "site")
	must(t, ReplaceFolder(site, oldSite().fill))
	mine.writeTo(t, site)
	return site
}

// killAfter stops a run dead after some steps, and reports whether it had that many.
func killAfter(t *testing.T, d disk, site string, steps int) (killed bool) {
	t.Helper()
	d.afterStep = func() {
		steps--
		if steps == 0 {
			killed = true
			runtime.Goexit()
		}
	}
	var err error
	done := make(chan bool)
	go func() {
		defer close(done)
		err = d.replaceFolder(site, newSite().fill)
	}()
	<-done
	must(t, err)
	return killed
}

func expectFinished(t *testing.T, site string, want content) {
	t.Helper()
	mine, pages := contentOf(site)
	beside, _ := os.ReadDir(filepath.Dir(site))
	if !maps.Equal(mine, want) || !maps.Equal(pages, newSite()) || len(beside) != 1 {
		t.Errorf("the folder holds %v and %v, and its parent %v", mine, pages, beside)
	}
}

// Verifies: REQ-WRITES
func TestAKillAtAnyStepLeavesTheUsersFilesInTheFolder(t *testing.T) {
	t.Parallel()
	for name, d := range disks() {
		steps := 1
		for killed := true; killed; steps++ {
			site := siteWith(t, usersFiles())
			killed = killAfter(t, d, site, steps)
			mine, pages := contentOf(site)
			if !maps.Equal(mine, usersFiles()) {
				t.Fatalf("%s disk, step %d: of the user's files there are only %v", name, steps, mine)
			}
			ages := map[string]bool{}
			for _, age := range pages {
				ages[age] = true
			}
			isWhole := maps.Equal(pages, oldSite()) || maps.Equal(pages, newSite())
			if len(ages) > 1 || (name == "this" && d.exchange != nil && !isWhole) {
				t.Fatalf("%s disk, step %d: the pages are %v", name, steps, pages)
			}
			// What the user deletes after the kill must not come back.
			must(t, os.RemoveAll(filepath.Join(site, ".git/refs")))
			delete(mine, ".git/refs/heads/main")
			must(t, d.replaceFolder(site, newSite().fill))
			expectFinished(t, site, mine)
		}
		if steps < 10 {
			t.Errorf("%s disk: only %d steps were seen", name, steps)
		}
	}
}

func TestAKillAtAnyStepLeavesAPlainSiteWholeOrAbsent(t *testing.T) {
	t.Parallel()
	for name, d := range disks() {
		for steps, killed := 1, true; killed; steps++ {
			site := siteWith(t, nil)
			killed = killAfter(t, d, site, steps)
			_, pages := contentOf(site)
			if len(pages) > 0 && !maps.Equal(pages, oldSite()) && !maps.Equal(pages, newSite()) {
				t.Fatalf("%s disk, step %d: the pages are %v", name, steps, pages)
			}
			must(t, d.replaceFolder(site, newSite().fill))
			expectFinished(t, site, nil)
		}
	}
}

func TestAFileThatComesDuringTheSwapIsKept(t *testing.T) {
	t.Parallel()
	for _, d := range disks() {
		site := siteWith(t, usersFiles())
		want := usersFiles()
		d.afterStep = func() {
			late := content{".git/late" + strings.Repeat("r", len(want)): "mine"}
			late.writeTo(t, site)
			maps.Copy(want, late)
		}
		must(t, d.replaceFolder(site, newSite().fill))
		expectFinished(t, site, want)
	}
}

func TestTheUsersFoldersAndSymlinksStayAsTheyAre(t *testing.T) {
	t.Parallel()
	site := siteWith(t, nil)
	must(t, os.Mkdir(filepath.Join(site, "private"), 0o700))
	before, err := os.Stat(filepath.Join(site, "private"))
	must(t, err)
	if err := os.Symlink("nowhere", filepath.Join(site, "link")); err != nil {
		t.Skip(err)
	}
	must(t, ReplaceFolder(site, newSite().fill))
	after, err := os.Stat(filepath.Join(site, "private"))
	must(t, err)
	if target, _ := os.Readlink(filepath.Join(site, "link")); target != "nowhere" || after.Mode() != before.Mode() {
		t.Errorf("the link leads to %q, and the folder has the mode %v", target, after.Mode())
	}
}

func TestAPageMayNotTakeThePlaceOfAFolderWithTheUsersFile(t *testing.T) {
	t.Parallel()
	site := siteWith(t, usersFiles())
	err := ReplaceFolder(site, content{"items": "new"}.fill)
	if mine, pages := contentOf(site); err == nil || !maps.Equal(mine, usersFiles()) || !maps.Equal(pages, oldSite()) {
		t.Errorf("the folder holds %v and %v: %v", mine, pages, err)
	}
}
