package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// printout is the text of a PDF without its white space, since a narrow column breaks words.
type printout string

func readPDF(tb testing.TB, pdf []byte) printout {
	tb.Helper()
	_, err := exec.LookPath("pdftotext")
	need(tb, err == nil, "pdftotext on the PATH")
	command := exec.CommandContext(tb.Context(), "pdftotext", "-raw", "-", "-")
	command.Stdin = bytes.NewReader(pdf)
	text, err := command.Output()
	must(tb, err)
	return printout(withoutSpace(string(text)))
}

func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }

func (p printout) holds(tb testing.TB, wanted ...string) {
	tb.Helper()
	for _, want := range wanted {
		if !strings.Contains(string(p), withoutSpace(want)) {
			tb.Fatalf("the printout lacks %q:\n%.3000s", want, p)
		}
	}
}

func (b *browser) print() printout {
	b.tb.Helper()
	printed, err := chromedp.Call(b.ctx, page.PrintToPDF, page.PrintToPDFParams{})
	must(b.tb, err)
	return readPDF(b.tb, printed.Data)
}

// numbered fills a pattern with each number of a range.
func numbered(pattern string, first, last int) (all []string) {
	for n := first; n <= last; n++ {
		all = append(all, fmt.Sprintf(pattern, n))
	}
	return all
}

// wideProject has a requirement that holds a table of 16 columns, and a line of code that is wider than paper.
func wideProject(t *testing.T) (dir string, texts []string) {
	t.Helper()
	heads, cells := numbered("Measurement%02d", 1, 16), numbered("Uninterrupted%02d", 1, 16)
	table := "|" + strings.Join(heads, "|") + "|\n" + strings.Repeat("|-", 16) + "|\n|" + strings.Join(cells, "|") + "|\n"
	code := strings.Repeat("long_", 60) + "end"
	files := folder{"wide.md": "# Wide\n\n## R-9000 Limits\n\n" + table + "\n```\n" + code + "\n```\n"}
	return files.writeTo(t, chainProject(t, 60)), append(append(heads, cells...), code)
}

// foldedReport writes the report of a change that reaches 59 tests, and returns its folder.
func foldedReport(t *testing.T) string {
	t.Helper()
	dir := chainProject(t, 60)
	must(t, git(dir, "init -q", "add -A", "commit -qm first"))
	replaceIn(t, filepath.Join(dir, "chain.md"), "The root", "The new root")
	return folder{"change.html": string(run(t, dir, 0, "change --format html"))}.writeTo(t, t.TempDir())
}

// Verifies: REQ-SITE
func TestPrintHoldsWhatIsFolded(t *testing.T) {
	t.Parallel()
	b, root := newBrowser(t), fileURL(foldedReport(t))
	for _, withoutScripts := range []bool{false, true} {
		setting := emulation.SetScriptExecutionDisabledParams{Value: withoutScripts}
		_, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, setting)
		must(t, err)
		b.open(root, "change.html")
		b.await("details")
		b.print().holds(t, numbered("test_all.py::test_%d", 2, 60)...)
		b.expect("document.querySelectorAll('details[open]').length", "0")
	}
}

func TestPrintHoldsEveryRowOrNamesItsPart(t *testing.T) {
	t.Parallel()
	b, root := newBrowser(t), fileURL(buildSite(t, chainProject(t, 520), ""))
	b.open(root, "backward/r.html?q=step")
	b.expect(texts("output"), "519 of 520 rows, the first 200 shown")
	filtered := b.print()
	filtered.holds(t, numbered("R-%d Step %[1]d", 2, 520)...)
	if strings.Contains(string(filtered), "onlypart") || strings.Contains(string(filtered), "shown") {
		t.Errorf("a whole list claims to be a part:\n%.500s", filtered)
	}
	b.open(root, "builder.html?id=R-210")
	b.await(".show-more:not([hidden])")
	b.print().holds(t, numbered("R-%d Step %[1]d", 211, 520)...)
	for _, path := range []string{"backward/r--2.html", "backward/test--2.html"} {
		b.open(root, path)
		b.expect("document.querySelector('main').innerText.includes('printout')", "false")
		b.print().holds(t, "This printout holds only part 2 of 2.")
	}
}

func TestPrintHoldsEveryColumn(t *testing.T) {
	t.Parallel()
	dir, wanted := wideProject(t)
	b, site := newBrowser(t), buildSite(t, dir, "")
	must(t, os.WriteFile(filepath.Join(site, "impact.html"), run(t, dir, 0, "impact R-9000 --format html"), 0o666))
	for _, path := range []string{"items/R-9000.html", readFolder(t, site).find(t, "documents/wide"), "impact.html"} {
		b.open(fileURL(site), path)
		b.print().holds(t, wanted...)
	}
}
