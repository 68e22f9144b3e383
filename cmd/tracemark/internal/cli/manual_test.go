package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTheManualAndTheCommandLineAgree(t *testing.T) {
	t.Parallel()
	paths, _ := filepath.Glob("../../../../docs/*.md")
	var manual strings.Builder
	for _, path := range append(paths, "../../../../README.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		manual.Write(text)
	}
	examples := regexp.MustCompile(`(?m)^tracemark ((?:[a-z]+ +)?(?:[a-z]+ +)?(?:-[^#\n]*|[^\s#]+ +-[^#\n]*|#.*)?)$`).FindAllStringSubmatch(manual.String(), -1)
	for _, example := range examples {
		typed, _, _ := strings.Cut(example[1], "#")
		if _, err := newApplication().Parse(regexp.MustCompile(`"[^"]*"|\S+`).FindAllString(typed, -1)); err != nil {
			t.Errorf("%s: %v", example[0], err)
		}
	}
	if len(examples) < 5 {
		t.Errorf("found only %d examples", len(examples))
	}
	for _, cmd := range newApplication().Model().FlattenedCommands() {
		for _, flag := range cmd.Flags {
			if !regexp.MustCompile(`--(no-)?` + flag.Name + `\b[^-]`).MatchString(manual.String()) {
				t.Errorf("the manual does not mention %s --%s", cmd.FullCommand, flag.Name)
			}
		}
	}
}

func TestASlipInACommandOrAFlagNamesTheNearest(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		"chek": `the nearest is "check"`, "check --stirct": `the nearest is "--strict"`, "check --format md": `there is no format "md"; give text, json`,
	} {
		var message strings.Builder
		if exit := Run(strings.Fields(line), &message, &message); exit != exitCannotJudge || !strings.Contains(message.String(), want) {
			t.Errorf("%s exits %d with %q, want %q", line, exit, &message, want)
		}
	}
}
