package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")

// fileBlock is a block of code that names the file that it is.
var fileBlock = regexp.MustCompile("(?s)```\\w+ (\\S+)\n(.*?)\n```")

// unpack writes the files that a page shows into dir, and returns the page and their paths.
func unpack(t *testing.T, page, dir string) (text string, paths []string) {
	t.Helper()
	content, err := os.ReadFile("../../docs/" + page)
	must(t, err)
	for _, block := range fileBlock.FindAllStringSubmatch(string(content), -1) {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, block[1])), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, block[1]), []byte(block[2]), 0o666))
		paths = append(paths, block[1])
	}
	return string(content), paths
}

// failure is in the output of a command that must fail: a gate that is not passed, or a refusal.
var failure = regexp.MustCompile("(?m)FAILED|^tracemark: ")

// settingOf returns a copy of the example that a page works in, and the environment of its commands.
func settingOf(t *testing.T, page string) (dir string, env []string) {
	t.Helper()
	dir = t.TempDir()
	if page != "release-guide.md" {
		must(t, os.CopyFS(dir, os.DirFS("../../testdata/mini")))
		return filepath.Join(dir, "service"), os.Environ()
	}
	must(t, os.CopyFS(dir, os.DirFS("../../testdata/pump")))
	// This guide runs Go's tests, which need the cache folder that TestMain hides.
	ask := exec.Command("go", "env", "GOCACHE")
	ask.Env = append(os.Environ(), "XDG_CACHE_HOME=")
	cache, err := ask.Output()
	must(t, err)
	// It also says for itself who is at work.
	env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "GIT_AUTHOR_") || strings.HasPrefix(setting, "GIT_COMMITTER_")
	})
	return dir, append(env, "GOCACHE="+strings.TrimSpace(string(cache)))
}

// follow runs each "$ " line of a page in its example, and looks for
// the lines below it, in order, in what it prints. It returns how many it ran.
func follow(t *testing.T, page string) (steps int) {
	t.Helper()
	dir, env := settingOf(t, page)
	guide, _ := unpack(t, page, dir)
	for _, block := range consoleBlock.FindAllStringSubmatch(guide, -1) {
		for _, step := range strings.Split("\n"+block[1], "\n$ ")[1:] {
			command, want, _ := strings.Cut(strings.ReplaceAll(step, "\\\n", ""), "\n")
			cmd := exec.Command("bash", "-c", command)
			cmd.Dir = dir
			cmd.Env = env
			output, err := cmd.CombinedOutput()
			if (err != nil) != failure.MatchString(want) {
				t.Fatalf("%s: %v\n%s", command, err, output)
			}
			rest := string(output)
			for line := range strings.Lines(want) {
				var found bool
				if _, rest, found = strings.Cut(rest, strings.Trim(line, " …\n")); !found {
					t.Fatalf("%s does not print %q:\n%s", command, line, output)
				}
			}
			steps++
		}
	}
	return steps
}

// Verifies: REQ-STYLES
func TestTheExamplesOfEachStyleDeclareAndLink(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	_, examples := unpack(t, "writing-items.md", dir)
	run(t, dir, 0, "check")
	graph := string(run(t, dir, 0, "export"))
	for _, example := range examples {
		if !strings.Contains(graph, `"path": "`+example+`"`) {
			t.Errorf("%s declares nothing", example)
		}
	}
	if len(examples) < 7 {
		t.Errorf("found only %d examples", len(examples))
	}
}

// Verifies: REQ-IMPACT
func TestTracemarkTracesItself(t *testing.T) {
	t.Parallel()
	impact := string(run(t, "../..", 0, "impact REQ-IMPACT"))
	for _, want := range []string{"DSN-GRAPH", "trace/walk.go", "trace/walk_test.go::TestWalksAgreeWithNaiveOnes"} {
		if !strings.Contains(impact, want) {
			t.Errorf("REQ-IMPACT does not reach %s:\n%s", want, impact)
		}
	}
}
