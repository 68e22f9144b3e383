package enrich

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tracemark/tracemark/trace/internal/enrich/enrichtest"
)

// Verifies: REQ-ENRICH
func TestTheRepositoryCannotSupplyTheProgram(t *testing.T) {
	top, outside := enrichtest.Shop(t), t.TempDir()
	root, bin := filepath.Join(top, "shop"), filepath.Join(top, "node_modules", ".bin")
	for _, folder := range []string{root, bin, filepath.Join(outside, "real")} {
		enrichtest.Write(t, folder, "exit 1")
	}
	must(t, os.Symlink(bin, filepath.Join(outside, "folder")))
	must(t, os.Symlink(filepath.Join(bin, "codegraph"), filepath.Join(outside, "codegraph")))
	must(t, os.Symlink(filepath.Join(outside, "real"), filepath.Join(top, "chosen")))
	t.Chdir(filepath.Join(outside, "real"))
	for _, path := range []string{"", ":", ".", "../real", root, bin, filepath.Join(outside, "folder"), outside, filepath.Join(top, "chosen")} {
		t.Setenv("PATH", path)
		wantGap(t, Ask(root, []string{top}, netPrice()), Missing, "no codegraph program")
	}
	t.Setenv("PATH", bin+":"+filepath.Join(outside, "real"))
	if p, gap := findProgram(root, top); gap != nil || p.path != filepath.Join(outside, "real", "codegraph") {
		t.Errorf("found %v, %v", p, gap)
	}
}

// Verifies: REQ-ENRICH
func TestWhatTheProgramIsGiven(t *testing.T) {
	root := enrichtest.Shop(t)
	t.Setenv("PATH", ".:"+filepath.Join(root, "shop")+":"+os.Getenv("PATH"))
	t.Setenv("CODEGRAPH_TELEMETRY", "1")
	folder := enrichtest.Install(t, "env >environment; printf '[%s]' \"$@\" >>calls; echo >>calls\n"+enrichtest.Replay(t, root, "fresh"))
	patient(t, root).ask([]Anchor{{"-p a.py", "$(b); c"}})

	left := contents(t, folder)
	want := "[status][--json][--][ROOT]\n" +
		"[impact][--json][--path=ROOT][--depth=8][--file=-p a.py][--][$(b); c]\n" +
		"[affected][--json][--path=ROOT][--depth=8][--][./-p a.py]\n"
	if calls := strings.ReplaceAll(string(left["calls"]), root, "ROOT"); calls != want {
		t.Errorf("the calls were:\n%s", calls)
	}
	environment := strings.Split(string(left["environment"]), "\n")
	for _, setting := range []string{"DO_NOT_TRACK=1", "CODEGRAPH_TELEMETRY=0", "CODEGRAPH_NO_UPDATE_CHECK=1", "CODEGRAPH_NO_DOWNLOAD=1"} {
		if !slices.Contains(environment, setting) {
			t.Errorf("%s is not set", setting)
		}
	}
	for _, setting := range environment {
		if strings.HasPrefix(setting, "PATH=") && (strings.Contains(setting, ":.:") || strings.Contains(setting, root)) {
			t.Errorf("the repository could supply node or git: %s", setting)
		}
	}
}

func TestAProgramThatMisbehavesIsAGap(t *testing.T) {
	for script, want := range map[string]Gap{
		"echo SECRET >&2; exit 1":      {Kind: Incompatible, Message: "failed"},
		"echo SECRET":                  {Kind: Incompatible, Message: "did not print the JSON"},
		"true":                         {Kind: Incompatible, Message: "did not print the JSON"},
		"head -c 262144 /dev/zero":     {Kind: Incompatible, Message: "did not print the JSON"},
		"head -c 262145 /dev/zero":     {Kind: Truncated, Message: "more than 256 KiB"},
		"trap '' PIPE; yes; sleep 600": {Kind: Truncated, Message: "more than 256 KiB"},
	} {
		enrichtest.Install(t, script)
		r := patient(t, t.TempDir()).ask(netPrice())
		if wantGap(t, r, want.Kind, want.Message); strings.Contains(r.Gaps[0].Message+r.Gaps[0].Remedy, "SECRET") {
			t.Errorf("%q is quoted", script)
		}
	}
}

// Verifies: REQ-ENRICH
func TestASlowProgramIsStoppedWithItsChildren(t *testing.T) {
	folder := enrichtest.Install(t, "trap '' TERM; sleep 600 3>alive & wait")
	must(t, exec.Command("mkfifo", filepath.Join(folder, "alive")).Run())
	// The pipe ends only when the grandchild that holds it does.
	ended := make(chan error)
	go func() {
		alive, err := os.Open(filepath.Join(folder, "alive"))
		if err == nil {
			defer alive.Close()
			_, err = io.ReadAll(alive)
		}
		ended <- err
	}()
	wantGap(t, Ask(t.TempDir(), nil, netPrice()), TimedOut, "after 2s")
	select {
	case err := <-ended:
		must(t, err)
	case <-time.After(time.Minute):
		t.Error("the program's child lives on")
	}
}
