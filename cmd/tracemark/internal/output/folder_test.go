package output

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func page(content string) func(Put) error {
	return func(put Put) error { return put("items/a.html", []byte(content)) }
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func holds(t *testing.T, file, want string) {
	t.Helper()
	if got, err := os.ReadFile(file); err != nil || string(got) != want {
		t.Errorf("%s holds %q, want %q: %v", file, got, want, err)
	}
}

func TestAFailedBuildChangesNothing(t *testing.T) {
	t.Parallel()
	site := filepath.Join(t.TempDir(), "site")
	must(t, ReplaceFolder(site, page("old")))
	for name, fill := range map[string]func(Put) error{
		"failure":        func(put Put) error { return errors.Join(page("new")(put), errors.New("disk full")) },
		"one name twice": func(put Put) error { return errors.Join(page("a")(put), page("b")(put)) },
		"escape":         func(put Put) error { return put("../a.html", nil) },
	} {
		if err := ReplaceFolder(site, fill); err == nil {
			t.Errorf("%s is no error", name)
		}
		holds(t, filepath.Join(site, "items/a.html"), "old")
		if beside, _ := os.ReadDir(filepath.Dir(site)); len(beside) != 1 {
			t.Errorf("%s leaves %v", name, beside)
		}
	}
}

func TestTheNextRunBringsBackWhatAKilledSwapLeftAside(t *testing.T) {
	t.Parallel()
	site := filepath.Join(t.TempDir(), "site")
	must(t, ReplaceFolder(site, page("old")))
	must(t, os.WriteFile(filepath.Join(site, "CNAME"), []byte("mine"), 0o666))
	aside := filepath.Join(filepath.Dir(site), stagePrefix(site)+"X-old")
	must(t, os.Rename(site, aside))
	must(t, ReplaceFolder(site, page("new")))
	holds(t, filepath.Join(site, "CNAME"), "mine")
	holds(t, filepath.Join(site, "items/a.html"), "new")
	if _, err := os.Stat(aside); err == nil {
		t.Error("the old site is still there")
	}
}

func TestASymlinkToASiteStaysOne(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	must(t, ReplaceFolder(filepath.Join(dir, "site"), page("old")))
	if err := os.Symlink("site", filepath.Join(dir, "link")); err != nil {
		t.Skip(err)
	}
	must(t, ReplaceFolder(filepath.Join(dir, "link"), page("new")))
	holds(t, filepath.Join(dir, "site/items/a.html"), "new")
}
