// Package enrichtest stands in for CodeGraph in tests, by replaying what the real program
// printed about a small project, the shop. testdata/record makes the recordings.
package enrichtest

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

//go:embed testdata/shop testdata/recorded
var testdata embed.FS

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// Shop returns a new folder with the project that the recordings are about.
func Shop(tb testing.TB) (root string) {
	tb.Helper()
	root, err := filepath.EvalSymlinks(tb.TempDir())
	must(tb, err)
	shop, err := fs.Sub(testdata, "testdata/shop")
	must(tb, err)
	must(tb, os.CopyFS(root, shop))
	return root
}

// Replay returns a script that answers each recorded command line, and fails on any other. A recording
// is "fresh", "stale", "missing" or "old". Edits are pairs of a text in it and what to print instead.
func Replay(tb testing.TB, root, recording string, edits ...string) (script string) {
	tb.Helper()
	archive, err := testdata.ReadFile("testdata/recorded/" + recording + ".txtar")
	must(tb, err)
	for i := 0; i < len(edits); i += 2 {
		if !strings.Contains(string(archive), edits[i]) {
			tb.Fatalf("the recording does not hold %q", edits[i])
		}
	}
	script = "case \"$*\" in\n"
	for _, file := range txtar.Parse(archive).Files {
		script += fmt.Sprintf("'%s') cat <<'END'\n%sEND\n;;\n", file.Name, strings.NewReplacer(edits...).Replace(string(file.Data)))
	}
	return strings.ReplaceAll(script, "$ROOT", root) + "*) exit 1;;\nesac\n"
}

// Write saves a shell script as the program "codegraph" in a folder.
func Write(tb testing.TB, folder, script string) {
	tb.Helper()
	if runtime.GOOS == "windows" {
		tb.Skip("the stand-in is a shell script")
	}
	must(tb, os.MkdirAll(folder, 0o777))
	must(tb, os.WriteFile(filepath.Join(folder, "codegraph"), []byte("#!/bin/sh\n"+script), 0o777))
}

// Install puts a shell script first on the PATH as "codegraph", and returns its folder, which is also where it runs.
func Install(tb testing.TB, script string) (folder string) {
	tb.Helper()
	folder = tb.TempDir()
	Write(tb, folder, script)
	tb.Setenv("PATH", folder+string(filepath.ListSeparator)+os.Getenv("PATH"))
	return folder
}
