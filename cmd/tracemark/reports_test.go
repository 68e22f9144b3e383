package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/sebdah/goldie/v2"
)

// Verifies: REQ-IMPACT, REQ-SOURCES
func TestTheExpectedOutputs(t *testing.T) {
	t.Parallel()
	dir := example(t)
	compare := func(name, commandLine string) {
		want, err := os.ReadFile("../../testdata/expected/" + name + ".txt")
		must(t, err)
		if got := run(t, dir, 0, commandLine); !bytes.Equal(got, want) {
			t.Errorf("%s:\n%s", name, goldie.Diff(goldie.ClassicDiff, string(got), string(want)))
		}
	}
	compare("two-requirements", "-C service impact REQ-SVC-01 REQ-SVC-02")
	compare("from-a-test", "-C service impact tests/integration/test_store.py::test_a_record_survives_a_restart")
	compare("sibling", "-C client impact REQ-SVC-01")
	must(t, os.RemoveAll(filepath.Join(dir, "service")))
	must(t, os.RemoveAll(filepath.Join(dir, "ledger")))
	compare("sibling-absent", "-C client impact REQ-SVC-01")
}

// troubledService returns the example's service with a finding of each kind, a test report, and text that is not harmless.
func troubledService(t *testing.T) string {
	t.Helper()
	dir := filepath.Join(example(t), "service")
	must(t, git(dir, "tag v1"))
	design := filepath.Join(dir, "docs/design/service-design.md")
	replaceIn(t, design, "Health probe", "Health <b>probe</b> *for* @all \x1b[2J [x](javascript:a)")
	replaceIn(t, design, "Satisfies: REQ-SVC-03", "Satisfies: REQ-SVC-03, REQ-SVC-3")
	must(t, os.WriteFile(filepath.Join(dir, "junit.xml"), []byte(`<testsuite name="pytest">
<testcase classname="tests.unit.test_keys" name="test_a_call_without_a_valid_key_is_refused[None]"/>
<testcase classname="tests.unit.test_keys.TestTheKeyCheck" name="test_it_runs_before_any_handler"/>
<testcase classname="tests.integration.test_store" name="test_a_record_survives_a_restart"><failure/></testcase>
<testcase classname="tests.unit.test_gone" name="test_gone"/>
</testsuite>`), 0o666))
	return dir
}

// Verifies: REQ-SAME-BYTES
func TestGoldenReports(t *testing.T) {
	t.Parallel()
	golden := goldie.New(t, goldie.WithFixtureDir("../../testdata/golden"), goldie.WithNameSuffix(""))
	dir := troubledService(t)
	for _, c := range []struct {
		name, commandLine string
		exit              int
	}{
		{"impact.txt", "impact REQ-SVC-02 REQ-SVC-03 --results junit.xml", 0},
		{"impact.json", "impact DSN-SVC-02 --format json", 0},
		{"impact.md", "impact REQ-SVC-01 REQ-SVC-03 --format markdown", 0},
		{"show.txt", "show REQ-SVC-02 --results junit.xml", 0},
		{"show.json", "show DSN-SVC-02 --format json", 0},
		{"show.md", "show DSN-SVC-03 --format markdown", 0},
		{"show-undeclared.txt", "show REQ-SVC-3", 0},
		{"check.txt", "check --results junit.xml", 1},
		{"check.json", "check --format json", 1},
		{"check.md", "check --format markdown --results junit.xml", 1},
		{"check.sarif", "check --format sarif --new-since v1", 1},
		{"check.github", "check --format github --strict", 1},
		{"risk.txt", "risk REQ-SVC-02", 0},
		{"risk.json", "risk digest --format json --direction both --limit 2", 0},
		{"risk.md", "risk REQ-SVC-03 --format markdown --depth 1", 0},
		{"trace.json", "-C ../client export", 0},
		{"code.json", "-C ../client export code", 0},
		{"code.txt", "export code --format text", 0},
		{"code.md", "export code --format markdown", 0},
	} {
		golden.Assert(t, c.name, run(t, dir, c.exit, c.commandLine+" --no-provenance"))
	}
}

func TestJSONFitsItsSchema(t *testing.T) {
	t.Parallel()
	dir := troubledService(t)
	for commandLine, exit := range map[string]int{
		"impact REQ-SVC-01 REQ-SVC-02 --results junit.xml": 0, "impact AGR-1 --no-provenance": 0, "-C ../client impact REQ-SVC-01": 0,
		"check --results junit.xml --new-since v1": 1, "-C ../client check": 0, "export --results junit.xml": 0, "-C ../ledger export": 0,
		"-C ../client impact REQ-SVC-01 --across-repos": 0, "-C ../client check --across-repos": 1, "-C ../client export --across-repos": 0,
		"-C ../client export matrix --across-repos": 0, "-C ../client export code --across-repos": 0,
		"risk REQ-SVC-03 --depth 1": 0, "risk digest --against v1 --direction both": 0, "-C ../client risk REQ-SVC-02 --across-repos": 0,
		"show REQ-SVC-02 --results junit.xml": 0, "show REQ-SVC-3": 0, "-C ../client show DSN-SVC-02 --across-repos": 0,
		"export code": 0, "-C ../ledger export code": 0, "show REQ-SVC-01 --history": 0,
		"export record --results junit.xml": 0, "-C ../client export record --across-repos": 0,
	} {
		output := run(t, dir, exit, commandLine+" --format json")
		var header struct{ Schema string }
		must(t, json.Unmarshal(output, &header))
		name := cmp.Or(strings.TrimSuffix(strings.TrimPrefix(header.Schema, "tracemark."), "/1"), "code")
		schema, err := jsonschema.NewCompiler().Compile("../../docs/schema/" + name + ".json")
		must(t, err)
		document, err := jsonschema.UnmarshalJSON(bytes.NewReader(output))
		must(t, err)
		if err := schema.Validate(document); err != nil {
			t.Errorf("%s: %v", commandLine, err)
		}
	}
}

// randomProject returns files that link at random, with cycles, assumptions, duplicates and unknown IDs.
func randomProject(random *rand.Rand) [][2]string {
	id := func() string { return fmt.Sprint("R-", random.IntN(40)) }
	files := [][2]string{{".tracemark.yaml", `version: 1
types: {r: {id: 'R-\d+'}}
code: {components: [src]}
links:
  Refines: {from: [r], to: [r]}
  Assumes: {from: [r], to: [r], assumption: true}
  Implements: {from: [component], to: [r]}
rules: [{type: r, needs: Implements}]`}}
	for i := range 30 {
		files = append(files,
			[2]string{fmt.Sprintf("d%d/%d.md", i%4, i), fmt.Sprintf("# R-%d\nRefines: %s, %s\nAssumes: %s\n# %s\n", i, id(), id(), id(), id())},
			[2]string{fmt.Sprintf("src/%d.py", i), "# Implements: " + id()})
	}
	return files
}

// Verifies: REQ-SAME-BYTES
func TestTheOrderOfFilesArgumentsAndThreadsChangesNoByte(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for seed := range uint64(10) {
		random := rand.New(rand.NewPCG(seed, 0))
		files, starts := randomProject(random), []string{"R-1", "R-2", "R-10"}
		var first []byte
		for _, threads := range []int{1, 2, 8} {
			runtime.GOMAXPROCS(threads)
			dir := t.TempDir()
			random.Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
			for _, file := range files {
				must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, file[0])), 0o777))
				must(t, os.WriteFile(filepath.Join(dir, file[0]), []byte(file[1]), 0o666))
			}
			starts = append(starts, starts[0])
			random.Shuffle(len(starts), func(i, j int) { starts[i], starts[j] = starts[j], starts[i] })
			output := run(t, dir, 0, "export")
			for _, format := range []string{"text", "json", "markdown"} {
				output = append(output, run(t, dir, 0, "impact --format "+format+" "+strings.Join(starts, " "))...)
			}
			if first == nil {
				first = output
			} else if !bytes.Equal(first, output) {
				t.Fatalf("seed %d:\n%s", seed, goldie.Diff(goldie.ClassicDiff, string(output), string(first)))
			}
		}
	}
}
