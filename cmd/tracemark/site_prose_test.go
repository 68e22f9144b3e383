package main

import (
	"fmt"
	"strings"
	"testing"
)

func authoredProject(t *testing.T) string {
	t.Helper()
	return folder{
		".tracemark.yaml": "version: 1\ntypes: {req: {id: 'R-\\d+'}}\ncode: {tests: test_a.py}\nexclude: [private.md]\n" +
			"links: {Verifies: {from: test, to: req}}\n",
		"a.md": "# Pump\n\n## R-1 Flow\n\nSee [dose](glossary.md#Dose) and [this](private.md).[^1]\n\n" +
			"<img src=\"flow.svg\" width=\"80\">\n\n![By reference][flow]\n\n## Table\n\n" +
			"| ID | Text | Area | Sketch |\n|-|-|-|-|\n" +
			"| R-2 | The pump shall stop at the end of a dose. | > 5 m<sup>2</sup> | ![s](flow.svg) |\n\n" +
			"[^1]: Measured at rest.\n\n[flow]: flow.svg\n",
		"b.md":        "---\nid: R-3\nowner: Ada\n---\n# Alarm\n\nIt shall sound.\n",
		"glossary.md": "# Glossary\n\n<a name=\"dose\"></a>A dose has [units](units.md).\n",
		"units.md":    "# Units\n\nMillilitres. [Back](glossary.md)\n",
		"private.md":  "SECRET\n",
		"unlinked.md": "SECRET\n",
		"flow.svg":    `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>`,
		"test_a.py": "# Verifies: R-1\ndef test_a():\n" + strings.Repeat("    step()\n", 40) + "    assert first_end\n" +
			"def test_b():\n" + strings.Repeat("    step()\n", 1200) + "    assert second_end\n",
	}.writeTo(t, t.TempDir())
}

// Verifies: REQ-SITE
func TestDocumentsAndTestsAreShownWhole(t *testing.T) {
	t.Parallel()
	site := readFolder(t, buildSite(t, authoredProject(t), ""))
	if faults := site.faults(); len(faults) > 0 {
		t.Error(strings.Join(faults, "\n"))
	}
	site.shows(t, "items/R-1.html", `#h-dose">dose</a>`, "Measured at rest.", `width="80"`, "Not in this site: private.md")
	site.shows(t, "items/R-2.html", "&gt; 5 m<sup>2</sup>")
	site.shows(t, "documents/units", "Millilitres")
	site.shows(t, "documents.html", "declared in 2 documents. Their links lead to 2 pages with no item.")
	site.shows(t, "files/test", "assert first_end", "assert second_end", "1,202 lines, and is shown in 3 pieces")
	for name, content := range site {
		if strings.Contains(content, "SECRET") {
			t.Errorf("%s holds a page that is excluded or not linked", name)
		}
	}
}

// Verifies: REQ-SITE
func TestAnImpactFileHoldsFiguresAndFields(t *testing.T) {
	t.Parallel()
	page := string(run(t, authoredProject(t), 0, "impact R-1 R-2 R-3 --format html"))
	report := folder{"impact.html": page}
	report.shows(t, "impact.html", "Measured at rest.", "<dt>Area</dt>", "m<sup>2</sup>", "<dd>Ada</dd>")
	if figures := strings.Count(page, `<img src="data:image/svg+xml;base64,`); figures != 3 {
		t.Errorf("it has %d figures, want 3", figures)
	}
	if faults := report.faults(); len(faults) > 0 {
		t.Error(strings.Join(faults, "\n"))
	}
}

// Verifies: REQ-SITE
func TestASplitDocumentSaysSoAtTheTop(t *testing.T) {
	t.Parallel()
	var text strings.Builder
	for i := range 3 {
		fmt.Fprintf(&text, "## R-%d\n\n%s\n", i+1, strings.Repeat("Some words of a long item.\n", 3000))
	}
	dir := folder{".tracemark.yaml": "version: 1\ntypes: {req: {id: 'R-\\d+'}}\n", "a.md": text.String()}
	said := 0
	for _, page := range readFolder(t, buildSite(t, dir.writeTo(t, t.TempDir()), "")) {
		if top, _, _ := strings.Cut(page, "<article"); strings.Contains(top, " of 2 of this document.") {
			said++
		}
	}
	if said != 2 {
		t.Errorf("%d pages say that they are one of 2 parts", said)
	}
}
