package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/report"
)

// pump returns a tagged repository that is fit to release, with a report in which its one test passes.
func pump(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{
		".tracemark.yaml": `version: 1
types: {req: {id: 'R-\d+'}}
code: {tests: test_a.py}
externals: {law: {id: 'LAW-\d+', source: law.txt}}
links: {Verifies: {from: test, to: req}, Origin: {from: req, to: law}}
rules: [{type: req, needs: Verifies}]
baselines: {release: {tags: "v*", covers: req}}
change_requests: {dir: .}
`,
		".gitignore": "junit.xml\ngolden*\n",
		"law.txt":    "## LAW-1 Safety\n",
		"CR-1.md":    "# CR-1\n\n- State: accepted\n- Impacts: R-1, R-2\n",
		"a.md":       "## R-1 Stop\n\nIt shall stop.\n\n- Origin: LAW-1\n",
		"test_a.py":  "# Verifies: R-1\ndef test_a(): pass\n",
		"junit.xml":  `<testsuite><testcase classname="test_a" name="test_a"></testcase></testsuite>`,
	} {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	must(t, git(dir, "init -q", "config user.name Quality", "config user.email quality@example.com",
		"add -A", "commit -qm one", "tag v1", "commit -q --allow-empty -m two"))
	return dir
}

// Verifies: REQ-GATE, REQ-WAIVERS
func TestEveryFormatGivesTheSameOutcome(t *testing.T) {
	t.Parallel()
	const results = " --results junit.xml"
	const uncovered = "## R-2 Start\n\n- Change: CR-1\n\n## R-1"
	for name, c := range map[string]struct {
		file, old, replacement, command string
		plain, strict                   int
		summary                         string
	}{
		"nothing":   {"a.md", "Stop", "Stop", "", 0, 0, "fit to release"},
		"a typo":    {"test_a.py", "R-1", "R-1, R-9", "", 1, 1, "not fit to release: 1 violation"},
		"a gap":     {"a.md", "## R-1", uncovered, "request close CR-1", 0, 1, "not fit to release: 1 gap"},
		"a skip":    {"junit.xml", "</testcase>", "<skipped/></testcase>", "", 0, 1, "not fit to release: 1 gap"},
		"a suspect": {"a.md", "stop.\n", "halt.\n\n- Change: CR-1", "", 0, 1, "not fit to release: 1 gap, 1 suspect"},
		"an unread external": {
			"law.txt", "Safety", "\x00", "", 0, 2, "cannot tell whether fit to release: external law: NOT VERIFIED",
		},
		"a waiver": {
			"a.md", "## R-1", uncovered, "request close CR-1; review R-2 --decision waived --finding uncovered --reason Later",
			0, 0, "fit to release; 1 gap waived",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := pump(t)
			replaceIn(t, filepath.Join(dir, c.file), c.old, c.replacement)
			for command := range strings.FieldsFuncSeq(c.command, func(r rune) bool { return r == ';' }) {
				run(t, dir, 0, command)
			}
			run(t, dir, c.strict, "check --strict"+results)
			var checked report.Check
			must(t, json.Unmarshal(run(t, dir, c.plain, "check --format json"+results), &checked))
			outcomes := []report.Outcome{report.Fit, report.Unfit, report.Unjudged}
			if checked.Gate.Outcome != outcomes[c.strict] || !strings.HasPrefix(checked.Gate.Summary, c.summary) {
				t.Fatalf("--strict exits %d, but the gate is %+v", c.strict, checked.Gate)
			}
			for _, format := range []string{"text", "markdown", "github"} {
				out := run(t, dir, c.plain, "check --format "+format+results)
				if saysPassed := regexp.MustCompile(`— passed[^,]`).Match(out); saysPassed != (c.strict == 0) {
					t.Errorf("%s:\n%s", format, out)
				}
			}
			index, err := os.ReadFile(filepath.Join(buildSite(t, dir, results), "index.html"))
			must(t, err)
			answer := serve(t, dir, "--results", "junit.xml").expect("api/v1/check", 200, "gate")
			for format, out := range map[string]string{
				"SARIF":     string(run(t, dir, c.plain, "check --format sarif"+results)),
				"JSON":      string(run(t, dir, 0, "export matrix"+results)),
				"CSV":       string(run(t, dir, 0, "export matrix --format csv"+results)),
				"Markdown":  string(run(t, dir, 0, "export matrix --format markdown"+results)),
				"workbook":  fmt.Sprint(sheetOf(t, run(t, dir, 0, "export matrix --format xlsx"+results), "Provenance")),
				"site":      regexp.MustCompile(`</?a\b[^>]*>`).ReplaceAllString(string(index), ""),
				"record":    string(run(t, dir, 0, "export record"+results)),
				"HTTP":      answer,
				"assistant": connect(t, dir, "--results", "junit.xml").expect("check", "{}"),
			} {
				said := regexp.MustCompile(`(not |cannot tell whether )?fit to release.*`).FindString(strings.ToLower(out))
				if !strings.HasPrefix(said, strings.ToLower(c.summary)) {
					t.Errorf("%s says %.80q, want %q", format, said, c.summary)
				}
			}
		})
	}
}

// Verifies: REQ-SAME-BYTES
func TestAGoldenCopyDependsOnTheFilesAlone(t *testing.T) {
	t.Parallel()
	dir := pump(t)
	replaceIn(t, filepath.Join(dir, "a.md"), "stop.\n", "halt.\n\n- Change: CR-1")
	commands := []string{"export", "export matrix --format csv", "impact R-1", "risk R-1", "check", "site"}
	for i, command := range commands {
		run(t, dir, 0, fmt.Sprintf("%s --golden golden%d --update-golden", command, i))
	}
	for _, step := range []string{"commit -qam three", "tag v2", "commit -q --allow-empty -m four", "tag -d v1 v2"} {
		must(t, git(dir, step))
		for i, command := range commands {
			run(t, dir, 0, fmt.Sprintf("%s --golden golden%d", command, i))
		}
	}
	replaceIn(t, filepath.Join(dir, "test_a.py"), "# Verifies: R-1", "")
	run(t, dir, 1, "export --golden golden0")
}

// Verifies: REQ-GATE
func TestAMatchingGoldenCopyPassesNoFailedGate(t *testing.T) {
	t.Parallel()
	dir := pump(t)
	run(t, dir, 0, "check --golden golden --update-golden")
	run(t, dir, 0, "impact R-1 --out golden-whole")
	run(t, dir, 0, "impact R-1 --golden golden-whole")
	replaceIn(t, filepath.Join(dir, "a.md"), "stop.", "halt.")
	if difference := run(t, dir, 1, "check --golden golden"); len(difference) > 0 {
		t.Errorf("the copy should match, but differs:\n%s", difference)
	}
}

// Verifies: REQ-GATE
func TestAStrictPassGivesItsReservations(t *testing.T) {
	t.Parallel()
	dir := pump(t)
	for flags, isReserved := range map[string]bool{"--strict": true, "--strict --results junit.xml": false, "": false} {
		for _, format := range []string{"text", "markdown", "github"} {
			out := string(run(t, dir, 0, "check --format "+format+" "+flags))
			if strings.Contains(out, "— passed; no test report was given") != isReserved {
				t.Errorf("%s, %s:\n%s", flags, format, out)
			}
		}
	}
}
