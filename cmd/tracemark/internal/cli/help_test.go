package cli

import (
	"regexp"
	"strings"
	"testing"
)

// Verifies: REQ-SHIPPING
func TestEveryCommandsHelpHasAnExampleThatParses(t *testing.T) {
	t.Setenv("COLUMNS", "80")
	example, word := regexp.MustCompile(`(?m)^Example: tracemark (.+)$`), regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)
	for _, cmd := range newApplication().Model().FlattenedCommands() {
		var help strings.Builder
		exit := Run(strings.Fields("help "+cmd.FullCommand), &help, &help)
		shown := example.FindString(help.String())
		if exit != 0 || shown == "" || !strings.Contains(cmd.Help+"\n", shown+"\n") {
			t.Errorf("the help of %s needs a line \"Example: tracemark ...\" that fits in 80 columns:\n%s", cmd.FullCommand, &help)
			continue
		}
		if chosen, err := newApplication().Parse(word.FindAllString(shown, -1)[2:]); err != nil || chosen != cmd.FullCommand {
			t.Errorf("%s: this chooses %q: %v", shown, chosen, err)
		}
	}
}

func TestCompletions(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		"imp":                         "impact",
		"-C somewhere che":            "check",
		"sh":                          "show",
		"show REQ-1 --format ":        "text json markdown",
		"check --al":                  "--all",
		"help req":                    "request",
		"request ":                    "new accept close",
		"request new --ti":            "--title",
		"request close --ac":          "--across-repos",
		"check --strict --st":         "--strict",
		"check --no":                  "--no-provenance --no-cache",
		"--completion":                "--completion-script-bash --completion-script-zsh",
		"check --format ":             "text json markdown sarif github",
		"check --format =":            "text json markdown sarif github",
		"check --format = json --str": "--strict",
		"change --fail-at h":          "high",
		"review X --decision re":      "reverified",
		"export ":                     "trace matrix record code reqif",
		"export --no-provenance m":    "matrix",
		"export matrix --format x":    "xlsx",
		"export matrix ":              "",
		"export matrix code ":         "",
		"export --out ":               "",
		"export -C ":                  "",
		"-C ":                         "",
		"impact REQ-1 ":               "",
		"check --nonsense ":           "",
	} {
		var offered strings.Builder
		exit := Run(strings.Split("--completion-bash "+line, " "), &offered, &offered)
		if got := strings.Join(strings.Fields(offered.String()), " "); exit != 0 || got != want {
			t.Errorf("%q offers %q and exits %d, want %q", line, got, exit, want)
		}
	}
}

func TestTextIsNeverARequestInTheManualPage(t *testing.T) {
	t.Parallel()
	if got, want := roff(".so a-b\n'c \\fB"), "\\&.so a\\-b\n\\&\\(aqc \\efB"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
