package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const workloadConfig = `version: 1
name: workload
types:
  requirement: {id: 'REQ-\d+', files: ["docs/req*.md"]}
  design: {label: design element, id: 'DSN-\d+', files: ["docs/dsn*.md"]}
code: {components: ["src/**"], tests: ["tests/**"]}
links:
  Satisfies: {from: [design], to: [requirement]}
  Implements: {from: [component], to: [design]}
  Verifies: {from: [test], to: [requirement]}
rules:
  - {name: designed, type: requirement, needs: Satisfies}
  - {name: tested, type: requirement, needs: Verifies}
  - {name: implemented, type: design, needs: Implements}
baselines:
  release: {tags: "v*", covers: [requirement, design]}
`

// writeWorkload commits n requirements and n design elements, 25 to a document,
// n/2 Python files of two long functions, and n/2 test files of four tests.
func writeWorkload(b *testing.B, n int) string {
	b.Helper()
	const perDocument = 25
	random := rand.New(rand.NewPCG(1, 1))
	vocabulary := strings.Fields(`account audit batch buffer cache channel client config device event export filter gateway
		input invoice ledger limit message monitor order output packet payment policy queue record the a of to when and`)
	prose := func(count int) string {
		chosen := make([]string, count)
		for i := range chosen {
			chosen[i] = vocabulary[random.IntN(len(vocabulary))]
		}
		return strings.Join(chosen, " ")
	}
	files := map[string][]byte{".tracemark.yaml": []byte(workloadConfig)}
	add := func(path, format string, args ...any) { files[path] = fmt.Appendf(files[path], format, args...) }
	for i := range n {
		document, module := i/perDocument, i/2
		parents := fmt.Sprintf("REQ-%05d", i+1)
		if random.IntN(2) == 0 {
			parents += fmt.Sprintf(", REQ-%05d", document*perDocument+(i+1+random.IntN(perDocument-1))%perDocument+1)
		}
		add(fmt.Sprintf("docs/req%d.md", document), "## REQ-%05d — %s\n\nThe system shall %s.\n\n- Verify-by: test\n\n", i+1, prose(4), prose(57))
		add(fmt.Sprintf("docs/dsn%d.md", document), "## DSN-%05d — %s\n\nThe system shall %s.\n\nSatisfies: %s\n\n", i+1, prose(4), prose(37), parents)
		code, tests := fmt.Sprintf("src/p%d/m%d.py", module/50, module), fmt.Sprintf("tests/p%d/test_m%d.py", module/50, module)
		add(code, "# Implements: DSN-%05d\ndef fn_%d(v):\n", i+1, i)
		for k := range 56 {
			add(code, "    v = (v * %d + %d) %% 65521\n", k+3, i)
		}
		add(code, "    return v\n\n\n")
		if i%2 == 0 {
			add(tests, "from src.p%d.m%d import fn_%d\n\n\n", module/50, module, i)
		}
		for t := 2 * i; t < 2*i+2; t++ {
			add(tests, "# Verifies: REQ-%05d\ndef test_%d_%d():\n    got = fn_%d(%d)\n    assert got >= 0\n\n\n", t%n+1, module, t%4, 2*module, t%4)
		}
	}
	return commitFiles(b, files)
}

// writeShape commits n requirements, each of which refines the one that parentOf gives, or none for 0.
func writeShape(b *testing.B, n, perDocument int, parentOf func(int) int) string {
	b.Helper()
	files := map[string][]byte{".tracemark.yaml": []byte("version: 1\ntypes: {r: {id: 'REQ-\\d+'}}\nlinks: {Refines: {from: [r], to: [r]}}\n")}
	for i := 1; i <= n; i++ {
		path := fmt.Sprintf("docs/r%d.md", (i-1)/perDocument)
		files[path] = fmt.Appendf(files[path], "## REQ-%05d — Step %[1]d\n\nThe system shall take step %[1]d in the time allowed for it.\n\n", i)
		if parent := parentOf(i); parent > 0 {
			files[path] = fmt.Appendf(files[path], "Refines: REQ-%05d\n\n", parent)
		}
	}
	return commitFiles(b, files)
}

func commitFiles(b *testing.B, files map[string][]byte) string {
	b.Helper()
	dir := b.TempDir()
	for path, content := range files {
		must(b, os.MkdirAll(filepath.Dir(filepath.Join(dir, path)), 0o777))
		must(b, os.WriteFile(filepath.Join(dir, path), content, 0o666))
	}
	must(b, git(dir, "init -q", "config gc.auto 0", "add -A", "commit -qm workload", "repack -adq"))
	return dir
}
