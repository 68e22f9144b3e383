package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func needProgram(t *testing.T, program string) {
	t.Helper()
	_, err := exec.LookPath(program)
	need(t, err == nil, program)
}

// typist starts the shell $1 on a terminal, and types each further argument as a line. It prints all that it is shown.
const typist = `zmodload zsh/zpty; zpty shell $1; shift
for line; do zpty -w shell "$line"; done
zpty -w shell exit; zpty -r shell`

// Verifies: REQ-SHIPPING
func TestTabCompletesInRealShells(t *testing.T) {
	t.Parallel()
	needProgram(t, "zsh")
	completed := [][2]string{
		{"imp\t", "impact"},
		{"request n\t--ti\t", "request new --title"},
		{"id ren\t--dr\t", "id rename --dry-run"},
		{"check --format sa\t", "check --format sarif"},
		{"check --format=gi\t", "check --format=github"},
		{"export ma\t--out te\t", "export matrix --out terms.xlsx"},
		{"check --results=un\t", "check --results=unit tests.xml"},
		{"-C ch\tin\t", "-C charts/in.md"},
		{"impact charts/\t", "impact charts/in.md"},
	}
	const compinit = "autoload compinit; compinit -D -u; bindkey -e"
	for name, c := range map[string]struct{ shell, setup string }{
		"bash":           {"bash --norc", "source <(tracemark --completion-script-bash)"},
		"zsh":            {"zsh -f", compinit + "; source <(tracemark --completion-script-zsh)"},
		"zsh from fpath": {"zsh -f", "tracemark --completion-script-zsh >_tracemark; fpath+=($PWD); " + compinit},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			args := []string{"-fc", typist, "typist", c.shell, c.setup}
			for _, line := range completed {
				// Control-A goes to the start of the line, so that it is printed instead of run.
				args = append(args, "tracemark "+line[0]+"\x01echo >>lines ")
			}
			cmd := exec.Command("zsh", args...)
			cmd.Dir = folder{"terms.xlsx": "", "unit tests.xml": "", "charts/in.md": ""}.writeTo(t, t.TempDir())
			cmd.Env = append(os.Environ(), "TERM=vt100", "HOME="+cmd.Dir, "INPUTRC="+os.DevNull)
			screen, _ := cmd.CombinedOutput() // zpty tells the end of the shell as a failure.
			lines := readFolder(t, cmd.Dir)["lines"]
			for _, line := range completed {
				if !strings.Contains(lines, "tracemark "+line[1]+"\n") {
					t.Fatalf("%q does not become %q:\n%s\n%q", line[0], line[1], lines, screen)
				}
			}
		})
	}
}

// Verifies: REQ-SHIPPING
func TestTheManualPageFormatsWithoutAWarning(t *testing.T) {
	t.Parallel()
	needProgram(t, "groff")
	var page, warnings strings.Builder
	cmd := exec.Command("groff", "-man", "-ww", "-Tutf8", "-P-cbou", "-rLL=200n")
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(string(run(t, ".", 0, "--help-man"))), &page, &warnings
	if err := cmd.Run(); err != nil || warnings.Len() > 0 {
		t.Errorf("%v\n%s", err, &warnings)
	}
	folder{"page": page.String()}.shows(t, "page", "impact ID...", "--[no-]strict", "EXIT STATUS",
		`Example: tracemark request new REQ-1 --title "Longer timeout"`, "request accept ID", "request close ID")
}
