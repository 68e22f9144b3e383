package main

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
)

// Verifies: REQ-CACHE
func TestTheCacheNeverChangesAnAnswer(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the cache's folder is set as Linux does it")
	}
	dir, home := filepath.Join(example(t), "service"), t.TempDir()
	must(t, os.CopyFS(filepath.Join(dir, "more"), os.DirFS("../../trace/internal/results/testdata")))
	must(t, os.WriteFile(filepath.Join(dir, "api.py"), []byte("import flask\napp = flask.Flask('a')\n@app.get('/a')\ndef get():\n    import service.keys\n"), 0o666))
	t.Setenv("XDG_CACHE_HOME", home)
	shelves := func(in string) []string {
		found, err := filepath.Glob(filepath.Join(in, "tracemark", "*"))
		must(t, err)
		return found
	}
	want := run(t, dir, 0, "export code --no-provenance --no-cache")
	if len(shelves(home)) > 0 {
		t.Fatal("--no-cache wrote a cache")
	}
	answers := func(state string) {
		if got := run(t, dir, 0, "export code --no-provenance"); !bytes.Equal(got, want) {
			t.Errorf("a cache that is %s changes the answer", state)
		}
	}
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() { answers("being written by others") })
	}
	runs.Wait()
	if answers("warm"); len(shelves(home)) != 1 {
		t.Fatalf("the cache holds %v", shelves(home))
	}

	replaceIn(t, filepath.Join(dir, "src/service/keys.py"), "def digest", "def digesT")
	want = run(t, dir, 0, "export code --no-provenance --no-cache")
	answers("older than an edit")
	replaceIn(t, filepath.Join(dir, ".tracemark.yaml"), `tests: ["tests/**"]`, `tests: ["more/**"]`)
	want = run(t, dir, 0, "export code --no-provenance --no-cache")
	answers("of another configuration")
	must(t, os.Truncate(shelves(home)[0], 1000))
	answers("damaged")
	t.Setenv("XDG_CACHE_HOME", os.DevNull)
	answers("unwritable")
	t.Setenv("XDG_CACHE_HOME", filepath.Join(dir, ".cache"))
	if answers("inside the repository"); len(shelves(filepath.Join(dir, ".cache"))) > 0 {
		t.Error("reading wrote in the repository")
	}
}

// Verifies: REQ-CACHE
func TestOnlyChangeAndRiskCacheWhatFilesHold(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the cache's folder is set as Linux does it")
	}
	dir, home := filepath.Join(example(t), "service"), t.TempDir()
	t.Setenv("XDG_CACHE_HOME", home)
	run(t, dir, 0, "check")
	if entries, _ := os.ReadDir(home); len(entries) > 0 {
		t.Fatal("a gate wrote a cache")
	}
	const risk = "risk REQ-SVC-03 --format json --no-provenance"
	before := run(t, dir, 0, risk)
	// The size and the time stay, so only the content tells.
	file := filepath.Join(dir, "src/service/health.py")
	info, err := os.Stat(file)
	must(t, err)
	replaceIn(t, file, "DSN-SVC-03", "DSN-SVC-01")
	must(t, os.Chtimes(file, info.ModTime(), info.ModTime()))
	after := run(t, dir, 0, risk)
	if bytes.Equal(after, before) || !bytes.Equal(after, run(t, dir, 0, risk+" --no-cache")) {
		t.Errorf("a cache that is older than an edit changes the answer:\n%s", after)
	}
}
