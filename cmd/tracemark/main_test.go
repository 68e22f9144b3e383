package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/cli"
)

// TestMain puts tracemark on the PATH, and keeps the git settings of whoever runs the tests out of them.
func TestMain(m *testing.M) {
	for _, setting := range gitEnvironment() {
		name, value, _ := strings.Cut(setting, "=")
		// This function also runs as tracemark, whose environment is for each test to set.
		if !strings.HasSuffix(strings.TrimSuffix(os.Args[0], ".exe"), "tracemark") {
			_ = os.Setenv(name, value) // The names are valid.
		}
	}
	testscript.Main(m, map[string]func(){"tracemark": main})
}

func gitEnvironment() []string {
	return []string{
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "XDG_CONFIG_HOME=" + os.DevNull, "XDG_CACHE_HOME=" + os.DevNull,
		"GIT_AUTHOR_NAME=Tester", "GIT_AUTHOR_EMAIL=tester@example.invalid",
		"GIT_COMMITTER_NAME=Tester", "GIT_COMMITTER_EMAIL=tester@example.invalid",
	}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func git(dir string, commands ...string) error {
	for _, command := range commands {
		if err := exec.Command("git", append([]string{"-C", dir}, strings.Fields(command)...)...).Run(); err != nil {
			return err
		}
	}
	return nil
}

// copyExample makes fresh repositories of the example in dir, so that this project's own tags never bear on it.
func copyExample(dir string) error {
	if err := os.CopyFS(dir, os.DirFS("../../testdata/mini")); err != nil {
		return err
	}
	for _, name := range []string{"service", "client"} {
		if err := git(filepath.Join(dir, name), "init -q -b main", "add -A", "commit -qm example"); err != nil {
			return err
		}
	}
	return nil
}

func example(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	must(t, copyExample(dir))
	return dir
}

// run runs a command line whose arguments hold no spaces, and returns its standard output.
func run(tb testing.TB, dir string, wantExit int, commandLine string) []byte {
	tb.Helper()
	var stdout, stderr bytes.Buffer
	if exit := cli.Run(append([]string{"-C", dir}, strings.Fields(commandLine)...), &stdout, &stderr); exit != wantExit {
		tb.Fatalf("%s: exit %d, want %d\n%s%s", commandLine, exit, wantExit, &stdout, &stderr)
	}
	return stdout.Bytes()
}

func replaceIn(tb testing.TB, path, old, replacement string) {
	tb.Helper()
	text, err := os.ReadFile(path)
	must(tb, err)
	if !bytes.Contains(text, []byte(old)) {
		tb.Fatalf("%s does not hold %q", path, old)
	}
	must(tb, os.WriteFile(path, bytes.Replace(text, []byte(old), []byte(replacement), 1), 0o666))
}

// TestScripts runs each script in a copy of the example. "exits N COMMAND..." runs tracemark and checks its exit code.
//
// Verifies: REQ-GATE, REQ-WRITES
func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, gitEnvironment()...)
			return copyExample(env.WorkDir)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "replace": replace},
	})
}

func exits(script *testscript.TestScript, _ bool, args []string) {
	status := "exit status 0"
	if err := script.Exec("tracemark", args[1:]...); err != nil {
		status = err.Error()
	}
	if status != "exit status "+args[0] {
		script.Fatalf("%s, want %s", status, args[0])
	}
	if args[0] == "2" && script.ReadFile("stdout") != "" {
		script.Fatalf("standard output is not empty")
	}
}

func replace(script *testscript.TestScript, _ bool, args []string) {
	text := script.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		script.Fatalf("%s does not hold %q", args[0], args[1])
	}
	replacement := strings.ReplaceAll(args[2], `\n`, "\n")
	script.Check(os.WriteFile(script.MkAbs(args[0]), []byte(strings.Replace(text, args[1], replacement, 1)), 0o666))
}
