package main

import (
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

// folder maps paths with slashes to content.
type folder map[string]string

func readFolder(tb testing.TB, dir string) folder {
	tb.Helper()
	files := folder{}
	must(tb, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(content)
		return err
	}))
	return files
}

func (f folder) writeTo(tb testing.TB, dir string) string {
	tb.Helper()
	for name, content := range f {
		must(tb, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		must(tb, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
	}
	return dir
}

// find returns the first path that starts with prefix.
func (f folder) find(tb testing.TB, prefix string) string {
	tb.Helper()
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if strings.HasPrefix(name, prefix) {
			return name
		}
	}
	tb.Fatalf("no file starts with %s", prefix)
	return ""
}

// shows checks the first file whose path starts with prefix.
func (f folder) shows(tb testing.TB, prefix string, wanted ...string) {
	tb.Helper()
	name := f.find(tb, prefix)
	for _, want := range wanted {
		if !strings.Contains(f[name], want) {
			tb.Errorf("%s lacks %q:\n%.4000s", name, want, f[name])
		}
	}
}

// buildSite returns the site's folder, whose name has to be escaped in an address.
func buildSite(tb testing.TB, project, flags string) string {
	tb.Helper()
	parent := tb.TempDir()
	run(tb, project, 0, "site --out "+filepath.Join(parent, "site")+" "+flags)
	must(tb, os.Rename(filepath.Join(parent, "site"), filepath.Join(parent, "my site #1")))
	return filepath.Join(parent, "my site #1")
}

// auditedService is troubledService with a change of every kind, a request, and a review.
func auditedService(t *testing.T) string {
	t.Helper()
	dir := troubledService(t)
	requirements := filepath.Join(dir, "docs/req/service-srs.md")
	replaceIn(t, requirements, "status 401", "status 403")
	replaceIn(t, requirements, "- Category: security", "- Category: security\n- Change: CR-001")
	replaceIn(t, requirements, "Origin: AGR-2, AGR-3", "Origin: AGR-2")
	text, err := os.ReadFile(requirements)
	must(t, err)
	kept, moved, _ := strings.Cut(string(text), "## Operation")
	folder{
		"docs/req/service-srs.md":             kept + "### REQ-SVC-04 — Old records are archived\n\n- Origin: AGR-2\n- Verify-by: test\n",
		"docs/req/operation.md":               "# Operation" + moved,
		"../ledger/change-requests/CR-001.md": "# CR-001 — Refuse with 403\n\n- State: accepted\n- Impacts: REQ-SVC-01, DSN-SVC-01\n",
		"../ledger/change-requests/CR-002.md": "# CR-002 — Archive\n\n- State: draft\n- Impacts: REQ-SVC-04\n",
	}.writeTo(t, dir)
	run(t, dir, 0, "review DSN-SVC-01 --decision no-impact --reason only-the-status")
	const reviews = ".tracemark/reviews.jsonl"
	dated := regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:]+Z`).ReplaceAllString(readFolder(t, dir)[reviews], "2026-03-01T09:00:00Z")
	return folder{reviews: dated}.writeTo(t, dir)
}

// hostileProject has text that would run, load or escape if it were taken at its word. Its hosts cannot exist.
func hostileProject(t *testing.T) string {
	t.Helper()
	dir := folder{
		"outside.png": "SECRET",
		"project/.tracemark.yaml": `version: 1
name: '</title><script>alert(1)</script>'
types: {r: {id: 'R-[\w./]*\w|CON', label: '<i>thing</i>'}}
code: {components: [src], tests: [tests]}
links:
  Refines: {from: [r], to: [r]}
  Implements: {from: [component], to: [r]}
  Verifies: {from: [test], to: [r]}
rules: [{name: '../<b>rule', type: r, needs: Implements}]
baselines: {b: {tags: "v*", covers: [r, component]}}`,
		"project/docs/a.md": `# Hostile

## R-1 </script><script>alert(1)</script> "quoted" &amp; @all #12 o/r#3 GH-4 a|b ` + "\u202e" + `
<script>alert(2)</script>

Raw <img src=x onerror=alert(3)> [a](javascript:alert(4)) [b](JaVa&#x53;cript:alert(5)) <javascript:alert(6)>
[c](data:text/html,x) [d](//host.invalid/x) [e](../../outside.png) [f](#r-a) [g](#nowhere) [h](https://host.invalid/)
![far](https://host.invalid/a.png) ![up](../../outside.png) ![linked](link.png) ![yaml](../.tracemark.yaml) ![a drawing](in%20here.svg)

## R-../../x =1+1
Refines: R-1
## R-a
Refines: R-1
## R-A
## CON @SUM(1)
`,
		"project/docs/in here.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"><script>alert(7)</script><rect width="40" height="30"/></svg>`,
		"project/src/a&b #1.py":    "# Implements: R-1\nx = '</pre><script>alert(8)</script>'\n",
		"project/tests/a.test.js":  "// Verifies: R-a\ntest('\"><script>alert(9)</script>', () => {})\n",
	}.writeTo(t, t.TempDir())
	// Where symlinks cannot be made, the image is simply missing.
	_ = os.Symlink(filepath.Join(dir, "outside.png"), filepath.Join(dir, "project/docs/link.png"))
	return filepath.Join(dir, "project")
}

// chainProject has n items in one document. Each refines the one before it and the first, so that
// the graph is both deep and wide. All but every hundredth are implemented, and each has a test.
func chainProject(t *testing.T, n int) string {
	t.Helper()
	var document, code, tests strings.Builder
	document.WriteString("# Chain\n\n## R-1 The root\n\n")
	for i := 2; i <= n; i++ {
		fmt.Fprintf(&document, "## R-%d Step %d\n\nIt shall follow R-%d.\n\nRefines: R-%[3]d, R-1\n\n", i, i, i-1)
		fmt.Fprintf(&tests, "# Verifies: R-%d\ndef test_%[1]d():\n    assert True\n\n", i)
		if i%100 != 0 {
			fmt.Fprintf(&code, "# Implements: R-%d\nv%[1]d = 1\n", i)
		}
	}
	return folder{
		".tracemark.yaml": `version: 1
types: {r: {id: 'R-\d+'}}
code: {components: [src], tests: [tests]}
links:
  Refines: {from: [r], to: [r]}
  Implements: {from: [component], to: [r]}
  Verifies: {from: [test], to: [r]}
rules: [{name: built, type: r, needs: Implements}]
baselines: {b: {tags: "v*", covers: [r]}}`,
		"chain.md": document.String(), "src/all.py": code.String(), "tests/test_all.py": tests.String(),
	}.writeTo(t, t.TempDir())
}

// markup is what matters in a page for safety and for links.
type markup struct {
	ids map[string]int
	// links holds what a reader may follow, and loads what the browser fetches unasked.
	links, loads []string
	// active holds inline scripts and event handlers.
	active []string
}

func markupOf(page string) markup {
	m := markup{ids: map[string]int{}}
	for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		if token.Type == html.StartTagToken && token.Data == "script" && len(token.Attr) == 0 {
			m.active = append(m.active, "script")
		}
		for _, a := range token.Attr {
			switch {
			case a.Key == "id":
				m.ids[a.Val]++
			case a.Key == "href" && token.Data == "a":
				m.links = append(m.links, a.Val)
			case (a.Key == "href" || a.Key == "src") && a.Val != "data:," && !strings.HasPrefix(a.Val, "data:image/"):
				m.loads = append(m.loads, a.Val)
			case strings.HasPrefix(a.Key, "on"):
				m.active = append(m.active, a.Key)
			}
		}
	}
	return m
}

// faults returns each broken link or anchor, each load from elsewhere, and each repeated id.
func (f folder) faults() []string {
	pages := map[string]markup{}
	for name, content := range f {
		if path.Ext(name) == ".html" {
			pages[name] = markupOf(content)
		}
	}
	var faults []string
	for name, page := range pages {
		for i, written := range slices.Concat(page.links, page.loads) {
			leadsAway := i < len(page.links) && strings.HasPrefix(written, "https://")
			if !leadsAway && !f.has(name, written, pages) {
				faults = append(faults, name+" refers to "+written+", which is not in the site")
			}
		}
		for id, uses := range page.ids {
			if uses > 1 {
				faults = append(faults, name+" repeats the id "+id)
			}
		}
	}
	slices.Sort(faults)
	return faults[:min(len(faults), 20)]
}

// has reports whether an address that is written in a page is relative, and leads to a file and an anchor.
func (f folder) has(page, written string, pages map[string]markup) bool {
	u, err := url.Parse(written)
	if err != nil || u.Scheme+u.Host != "" || path.IsAbs(u.Path) {
		return false
	}
	if u.Path != "" {
		page = path.Join(path.Dir(page), u.Path)
	}
	_, found := f[page]
	return found && (u.Fragment == "" || pages[page].ids[u.Fragment] > 0)
}
