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

// manual returns the text of each page, by its path from here.
func manual(t *testing.T) map[string]string {
	t.Helper()
	paths, err := filepath.Glob("../../docs/*.md")
	must(t, err)
	pages := map[string]string{}
	for _, path := range append(paths, "../../README.md") {
		text, err := os.ReadFile(path)
		must(t, err)
		pages[path] = string(text)
	}
	return pages
}

// Verifies: REQ-FROZEN, REQ-SIGNED, REQ-SUSPECTS, REQ-CODE-GRAPH, REQ-CONTRACTS, REQ-RISK, REQ-ACROSS
func TestEverySessionInTheManualWorksAsTyped(t *testing.T) {
	t.Parallel()
	for path, text := range manual(t) {
		if !consoleBlock.MatchString(text) {
			continue
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			if _, err := exec.LookPath("node"); err != nil && strings.Contains(text, "$ node") && os.Getenv("CI") == "" {
				t.Skip("the example needs Node.js")
			}
			if steps, want := follow(t, filepath.Base(path)), strings.Count(text, "\n$ "); steps != want {
				t.Errorf("%d of its %d steps ran", steps, want)
			}
		})
	}
}

func TestTheReadmesExamplePrintsItsLine(t *testing.T) {
	t.Parallel()
	example := regexp.MustCompile(`(?s)go run ./cmd/tracemark ([^\n]*).*?\n(Impacts: [^\n]*\n)`).FindStringSubmatch(manual(t)["../../README.md"])
	if got := string(run(t, "../..", 0, example[1])); !strings.Contains(got, example[2]) {
		t.Errorf("%s prints:\n%s", example[1], got)
	}
}

// Each is laid over the keys that the manual's examples take for granted.
func TestEveryConfigurationInTheManualIsValid(t *testing.T) {
	t.Parallel()
	granted := []string{
		"version: 1", `types: {requirement: {id: 'R-\d+'}, design: {id: 'D-\d+'}, manual: {id: 'M-\d+'}}`, "code: {levels: {system: [tests]}}",
		"links: {Verifies: {from: [test], to: [requirement]}, Implements: {from: [component], to: [design]}}",
	}
	for path, text := range manual(t) {
		for _, block := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(text, -1) {
			rest := slices.DeleteFunc(slices.Clone(granted), func(line string) bool {
				key, _, _ := strings.Cut(line, ":")
				return strings.Contains("\n"+block[1], "\n"+key+":")
			})
			t.Run(filepath.Base(path), func(t *testing.T) {
				t.Parallel()
				dir := t.TempDir()
				must(t, os.WriteFile(filepath.Join(dir, ".tracemark.yaml"), []byte(block[1]+strings.Join(rest, "\n")), 0o666))
				run(t, dir, 0, "export")
			})
		}
	}
}

func TestEveryLinkInTheManualLeadsSomewhere(t *testing.T) {
	t.Parallel()
	link, code := regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`), regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	heading, dropped := regexp.MustCompile(`(?m)^#+ (.*)`), regexp.MustCompile(`[^\w -]`)
	pages := manual(t)
	for path, text := range pages {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(text, "code"), -1) {
			target := path
			if match[1] != "" {
				target = filepath.ToSlash(filepath.Join(filepath.Dir(path), match[1]))
			}
			isAnchor := func(h []string) bool {
				return strings.ReplaceAll(dropped.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == match[2]
			}
			if _, err := os.Stat(target); err != nil || (match[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(pages[target], -1), isAnchor)) {
				t.Errorf("%s: %s leads nowhere", path, match[0])
			}
		}
	}
}
