package results_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/resolve"
	"github.com/tracemark/tracemark/trace/internal/results"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

const configuration = `
version: 1
types:
  requirement: {id: 'REQ-\d+', files: ["*.md"]}
  design: {id: 'DSN-\d+', files: ["*.md"]}
  manual: {id: 'MT-\d+', files: ["*.md"]}
code:
  tests: ["**"]
links:
  Satisfies: {from: [design], to: [requirement, design]}
  Verifies: {from: [test, manual], to: [requirement, design]}
  Assumes: {from: [design], to: [requirement], assumption: true}
`

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func scanFolder(t *testing.T, root string) *trace.Graph {
	t.Helper()
	c, err := config.Parse(".tracemark.yaml", configuration)
	must(t, err)
	files, err := new(tree.Disk).Working(root, nil)
	must(t, err)
	scanned, err := read.Run(files, c, read.Options{})
	must(t, err)
	return resolve.Build(c, scanned.Files, nil).Graph
}

// files maps paths to their text.
type files map[string]string

func (f files) scan(t *testing.T) *trace.Graph {
	t.Helper()
	root := t.TempDir()
	for name, text := range f {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o644))
	}
	return scanFolder(t, root)
}

func sampleReport(t *testing.T, name string) string {
	t.Helper()
	text, err := new(tree.Disk).ReadFile(filepath.Join("testdata", "reports", name))
	must(t, err)
	return text
}

func judge(tb testing.TB, g *trace.Graph, texts ...string) results.Evidence {
	tb.Helper()
	reports := make([]*results.Report, len(texts))
	for i, text := range texts {
		var err error
		reports[i], err = results.Parse(fmt.Sprint("report", i+1), text)
		must(tb, err)
	}
	return results.Judge(results.Subject{Graph: g, Reports: reports})
}

func suite(cases ...string) string {
	return "<testsuite>" + strings.Join(cases, "\n") + "</testsuite>"
}

func pass(class, name string) string {
	return fmt.Sprintf(`<testcase classname="%s" name="%s"/>`, class, name)
}

func fail(class, name string) string {
	return fmt.Sprintf(`<testcase classname="%s" name="%s"><failure/></testcase>`, class, name)
}

// expect compares the verdicts, findings and unmatched cases with want, one to a line in any order.
// want may leave out the findings that its failures imply.
func expect(t *testing.T, e results.Evidence, want string) {
	t.Helper()
	var got []string
	for _, v := range e.Verdicts {
		line := string(v.Verdict) + " " + v.ID
		if v.Typed {
			line += " (typed)"
		}
		got = append(got, line)
	}
	for _, f := range e.Findings {
		got = append(got, fmt.Sprintf("%s %s %s", f.Kind, f.Code, f.ID))
	}
	for _, c := range e.Unmatched {
		got = append(got, fmt.Sprintf("unmatched %s %s %v", c.Verdict, c.Name, c.Candidates))
	}
	implied := findingsOfFailures(e)
	for _, line := range implied {
		if !slices.Contains(got, line) {
			t.Errorf("missing: %s", line)
		}
	}
	for line := range strings.Lines(strings.TrimSpace(want)) {
		if i := slices.Index(got, strings.TrimSpace(line)); i >= 0 {
			got = slices.Delete(got, i, i+1)
		} else {
			t.Errorf("missing: %s", strings.TrimSpace(line))
		}
	}
	for _, line := range got {
		if !slices.Contains(implied, line) {
			t.Errorf("unexpected: %s", line)
		}
	}
}

// findingsOfFailures returns the finding that each failed test and each failed, unmatched case must have.
func findingsOfFailures(e results.Evidence) (lines []string) {
	for _, v := range e.Verdicts {
		if v.Verdict == trace.Failed && strings.Contains(v.ID, "::") {
			lines = append(lines, "violation test-failed "+v.ID)
		}
	}
	for _, c := range e.Unmatched {
		if c.Verdict == trace.Failed {
			lines = append(lines, "violation unmatched-failure "+c.Name)
		}
	}
	return lines
}
