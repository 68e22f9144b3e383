package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func nested(opening, closing string, depth int) string {
	return strings.Repeat(opening, depth) + strings.Repeat(closing, depth)
}

// aliased returns YAML keys whose aliases stand for a little more than 10 to the power of levels values.
func aliased(levels int) string {
	text := "a0: &a0 x\n"
	for i := range levels {
		text += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 10))
	}
	return text
}

func ranges(count int) string {
	var text strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&text, "## DSN-SVC-%d Title\n\n", 1000+i)
	}
	return text.String() + "## DSN-SVC-50 Title\n\n" + strings.Repeat("Assumes: DSN-SVC-1000 to DSN-SVC-1999\n", count)
}

// Verifies: REQ-LIMITS
func TestAFilePastALimitFailsTheCheck(t *testing.T) {
	t.Parallel()
	const document, failed, refused = "docs/design/more.md", 1, 2
	const mebibyte, testCase = 1 << 20, `<testcase classname="a" name="b"/>`
	for _, c := range []struct {
		file, under, over string
		exit              int
		cause             string
	}{
		{document, strings.Repeat("a", 4*mebibyte), strings.Repeat("a", 4*mebibyte+1), failed, "a line longer than 4 MiB at line 1"},
		{document, strings.Repeat("\n", 500_000), strings.Repeat("\n", 500_001), failed, "more than 500000 lines"},
		{document, "", strings.Repeat("a\n", 4*mebibyte+1), failed, "larger than 8 MiB"},
		{document, strings.Repeat(">", 100) + " a", strings.Repeat(">", 101) + " a", failed, "nested more than 100 deep"},
		{document, strings.Repeat("- ", 100) + "a", strings.Repeat("- ", 101) + "a", failed, "nested more than 100 deep"},
		{document, strings.Repeat("**a** b\n", 10_000), strings.Repeat("[a](", 20_000), failed, "too much markup"},
		{document, "```\n" + strings.Repeat("[a](", 20_000) + "\n```", "# " + strings.Repeat("*a_ ", 20_000), failed, "too much markup"},
		{
			document, strings.Repeat("- *a* `b`\n", 1000),
			strings.Repeat("> - a\n\n", 1000) + strings.Repeat(strings.Repeat("*a* ", 10)+"\n\n", 49_901),
			failed, "more than 1000000 quotes, list entries and signs",
		},
		{
			document, strings.Repeat("See DSN-SVC-01.\n", 200_000), strings.Repeat("See DSN-SVC-01.\n", 200_001),
			failed, "more than 200000 IDs",
		},
		{document, strings.Repeat("[a]: b\n", 1000), strings.Repeat("[a]: b\n", 45_000), failed, "too much markup"},
		{
			document, "a|b\n-|-\n" + strings.Repeat("*a*|[b](c)\n", 20_000),
			strings.Repeat("|a", 1000) + "\n" + strings.Repeat("|-", 1000) + strings.Repeat("\na", 1000), failed, "more than 1000000 cells",
		},
		{document, "---\n" + aliased(5) + "---\n", "---\n" + aliased(6) + "---\n", failed, "its aliases stand for more than"},
		{document, "---\na: " + nested("[", "]", 999) + "\n---\n", "---\na: " + nested("[", "]", 1000) + "\n---\n", failed, "nested more than 1000 deep"},
		{document, ranges(100), ranges(101), failed, "more than 100000 items"},
		{"tests/a.js", "a" + strings.Repeat(".b()", 990), "a" + strings.Repeat(".b()", 1001), failed, "nested more than 2000 deep"},
		{"tests/a.js", strings.Repeat("({[", 500), strings.Repeat("({[", 1000), failed, "nested more than 2000 deep"},
		{"tests/a.py", "a = " + nested("[", "]", 1990), "a = " + nested("[", "]", 2001), failed, "nested more than 2000 deep"},
		{"tests/a_test.go", "package a\nvar b = c" + nested("(d", ")", 1990), "package a\nvar b = c" + nested("(d", ")", 2001), failed, "nested more than 2000 deep"},
		{"tests/a_test.go", "package a", "package a\nvar b = c" + nested("(d", ")", 200_000), failed, "nested more than 2000 deep"},
		{"tests/a.c", "", strings.Repeat("\n", 8*mebibyte+1), failed, "larger than 8 MiB"},
		{"junit.xml", strings.Replace(nested("<testsuite>", "</testsuite>", 999), "></", ">"+testCase+"</", 1), nested("<testsuite>", "</testsuite>", 1001), refused, "nested more than 1000 deep"},
		{"junit.xml", "<testsuite>" + testCase + "</testsuite>", "<TestRun>" + nested("<a>", "</a>", 1000), refused, "nested more than 1000 deep"},
		{".tracemark.yaml", "", strings.Repeat("#\n", mebibyte/2+1), refused, "larger than 1 MiB"},
		{".tracemark.yaml", "", aliased(6), refused, "its aliases stand for more than"},
		{".tracemark.yaml", "", "version: 1\nexclude: '" + strings.Repeat("{*,*}", 14) + "'", refused, "more than 10000 choices"},
		{".tracemark.yaml", "", "types: &a {<<: *a}", refused, "the anchor a holds itself"},
	} {
		t.Run(c.cause, func(t *testing.T) {
			t.Parallel()
			dir, line := t.TempDir(), "check"
			must(t, os.CopyFS(dir, os.DirFS("../../testdata/mini/service")))
			must(t, git(dir, "init -q"))
			if c.file == "junit.xml" {
				line += " --results junit.xml"
			}
			if c.under != "" {
				writeFiles(t, dir, map[string]string{c.file: c.under})
				attempt(dir, line).expect(t, 0)
			}
			writeFiles(t, dir, map[string]string{c.file: c.over})
			attempt(dir, line).expect(t, c.exit, c.file+":", c.cause)
		})
	}
}

// Verifies: REQ-LIMITS
func TestAFileTooLargeIsNotRead(t *testing.T) {
	t.Parallel()
	dir := furnishedService(t, "")
	for _, c := range []struct {
		file, commandLine string
		mebibytes         int64
		exit              int
	}{
		{"src/service/keys.py", "check", 64, 1},
		{"fragments/jobs.json", "export code", 64, 2},
		{"junit.xml", "check --results junit.xml", 512, 2},
		{"client.json", "check --across-repos", 1024, 2},
	} {
		writeFiles(t, dir, map[string]string{c.file: strings.Repeat("text ", 2000)})
		must(t, os.Truncate(filepath.Join(dir, c.file), c.mebibytes<<20+1))
		attempt(dir, c.commandLine).expect(t, c.exit, c.file, fmt.Sprintf("larger than %d MiB", c.mebibytes))
	}
}

// Verifies: REQ-LIMITS
func TestWhatIsNotTracedFailsNoCheck(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(example(t), "service")
	writeFiles(t, dir, map[string]string{
		"notes/tangle.md":   strings.Repeat(">", 1000),
		"data/rows.json":    strings.Repeat(`["REQ-SVC-01"],`, 400_000),
		"web/app.min.js":    "/* Implements: DSN-SVC-01 */a" + strings.Repeat(".b()", 5000),
		"src/vendor.min.js": "a" + strings.Repeat(".b()", 5000),
	})
	attempt(dir, "check").expect(t, 0, "NOT READ — notes/tangle.md", "NOT READ — web/app.min.js")
}

// Verifies: REQ-LIMITS
func TestAManifestOrContractPastALimitIsNamed(t *testing.T) {
	t.Parallel()
	dir := furnishedService(t, "")
	files := map[string]string{
		"package.json": `{"a": ` + nested("[", "]", 1000) + "}", "Cargo.toml": "a = " + nested("[", "]", 1001), "pnpm-workspace.yaml": aliased(9),
		"pyproject.toml":   strings.Repeat("a.", 1001) + "a = 1",
		"api/openapi.yaml": "openapi: 3.0.0\na: " + nested("[", "]", 1000), "api/a.graphql": "type A { b: " + nested("[", "]", 1001) + " }",
		"api/a.proto": nested("message A {", "}", 1001),
	}
	writeFiles(t, dir, files)
	code, change := attempt(dir, "export code"), attempt(dir, "change --format json")
	for file := range files {
		code.expect(t, 0, file)
	}
	if got := strings.Count(change.stdout, "nested more than 1000 deep"); got < len(files)-1 {
		t.Errorf("%d contracts are refused: %s", got, change)
	}
	writeFiles(t, dir, map[string]string{"fragments/jobs.json": nested("[", "]", 1001), "client.json": nested("[", "]", 1001)})
	attempt(dir, "export code").expect(t, 2, "fragments/jobs.json: it is nested more than 1000 deep")
	attempt(dir, "check --across-repos").expect(t, 2, "client.json: it is nested more than 1000 deep")
}

// Verifies: REQ-LIMITS
func TestAFileUnreadUnderATagIsNamed(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(example(t), "service")
	writeFiles(t, dir, map[string]string{"docs/design/more.md": "## DSN-SVC-50 Title\n\n" + strings.Repeat(">", 200)})
	must(t, git(dir, "add -A", "commit -qm more", "tag v1", "rm -q docs/design/more.md", "commit -qm less"))
	attempt(dir, "check").expect(t, 0, "partly NOT VERIFIED — v1 freezes nothing in docs/design/more.md")
}

func TestATemplateCannotLoop(t *testing.T) {
	t.Parallel()
	dir := furnishedService(t, "")
	for _, loop := range []string{"{{if 1}}{{- range 1000000000000}}a{{end}}{{end}}", `{{block "a" .}}{{template "a"}}{{end}}`} {
		writeFiles(t, dir, map[string]string{"docs/request.txt": loop})
		attempt(dir, "request new REQ-SVC-01 --title Title").expect(t, 2, "docs/request.txt uses range or template")
	}
}
