package main

import (
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sebdah/goldie/v2"
)

// Verifies: REQ-SAME-BYTES
func TestGoldenPages(t *testing.T) {
	t.Parallel()
	golden := goldie.New(t, goldie.WithFixtureDir("../../testdata/golden/site"), goldie.WithNameSuffix(""))
	dir := auditedService(t)
	site := readFolder(t, buildSite(t, dir, "--results junit.xml --no-provenance"))
	// People keep links to these paths, so none may ever change.
	golden.Assert(t, "paths.txt", []byte(site[".tracemark-site"]))
	for name, prefix := range map[string]string{
		"overview": "index", "item": "items/REQ-SVC-01", "file": "files/test-store", "document": "documents/service-design",
		"matrix": "forward/requirement", "changes": "changes",
	} {
		_, content, _ := strings.Cut(site[site.find(t, prefix)], "</header>\n")
		// The tag is made as the test runs.
		content = regexp.MustCompile(`v1 \(\d{4}-\d\d-\d\d\)`).ReplaceAllString(content, "v1 (DATE)")
		golden.Assert(t, name+".html", []byte(content))
	}
	report := run(t, dir, 0, "impact REQ-SVC-01 REQ-SVC-03 --format html --results junit.xml --no-provenance")
	golden.Assert(t, "impact.html", regexp.MustCompile(`(?s)(<style>|<script>).*?(</style>|</script>)`).ReplaceAll(report, []byte("$1…$2")))
	site.shows(t, "items/DSN-SVC-01", "only-the-status", "holds", "CR-001")
	site.shows(t, "requests.html", `<b class="accepted">accepted</b>`, `<b class="pending">draft</b>`, "items/REQ-SVC-04.html")
}

// Verifies: REQ-SAME-BYTES
func TestTwoBuildsAreTheSameBytes(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, dir := range []string{auditedService(t), randomFolder(t, 1)} {
		runtime.GOMAXPROCS(1)
		first := readFolder(t, buildSite(t, dir, ""))
		elsewhere := filepath.Join(t.TempDir(), "copy")
		must(t, os.CopyFS(elsewhere, os.DirFS(filepath.Dir(dir))))
		runtime.GOMAXPROCS(8)
		if second := readFolder(t, buildSite(t, filepath.Join(elsewhere, filepath.Base(dir)), "")); !maps.Equal(first, second) {
			t.Errorf("two builds of %s differ", dir)
		}
	}
}

func randomFolder(t *testing.T, seed uint64) string {
	t.Helper()
	files := folder{}
	for _, file := range randomProject(rand.New(rand.NewPCG(seed, 0))) {
		files[file[0]] = file[1]
	}
	files[".tracemark.yaml"] += "\nbaselines: {b: {tags: 'v*', covers: [r]}}"
	return files.writeTo(t, filepath.Join(t.TempDir(), "random"))
}

// Verifies: REQ-SITE
func TestNoLinkOrAnchorIsBroken(t *testing.T) {
	t.Parallel()
	dir := auditedService(t)
	alone := example(t)
	must(t, os.RemoveAll(filepath.Join(alone, "service")))
	for name, site := range map[string]folder{
		"service": readFolder(t, buildSite(t, dir, "--results junit.xml")),
		"client":  readFolder(t, buildSite(t, dir+"/../client", "")),
		"ledger":  readFolder(t, buildSite(t, ledgerOf(t, dir), "--across-repos --results ../service/junit.xml")),
		"alone":   readFolder(t, buildSite(t, alone+"/client", "")),
		"empty":   readFolder(t, buildSite(t, t.TempDir(), "")),
		"random":  readFolder(t, buildSite(t, randomFolder(t, 2), "")),
		"report":  {"impact.html": string(run(t, dir, 0, "impact AGR-1 REQ-SVC-02 --format html"))},
	} {
		if faults := site.faults(); len(faults) > 0 {
			t.Errorf("%s:\n%s", name, strings.Join(faults, "\n"))
		}
	}
	if faults := (folder{"a.html": `<a href="b.html"></a><a href="#x"></a><img src="https://host.invalid/a">`}).faults(); len(faults) != 3 {
		t.Errorf("the check itself misses faults: %q", faults)
	}
}

// Verifies: REQ-SITE
func TestScannedTextStaysText(t *testing.T) {
	t.Parallel()
	dir := hostileProject(t)
	site := readFolder(t, buildSite(t, dir, ""))
	if faults := site.faults(); len(faults) > 0 {
		t.Error(strings.Join(faults, "\n"))
	}
	folded, safeName := map[string]bool{}, regexp.MustCompile(`^([a-z]+/)?\.?\w[\w.-]{0,80}$`)
	for name, content := range site {
		if folded[strings.ToLower(name)] || !safeName.MatchString(name) || strings.EqualFold(name, "items/con.html") {
			t.Errorf("%s is not a safe name", name)
		}
		folded[strings.ToLower(name)] = true
		if strings.Contains(content, "SECRET") || (filepath.Ext(name) != ".csv" && strings.Contains(content, "<script>alert")) {
			t.Errorf("%s holds what it must not", name)
		}
		if active := markupOf(content).active; filepath.Ext(name) == ".html" && len(active) > 0 {
			t.Errorf("%s would run %q", name, active)
		}
	}
	site.shows(t, "items/R-1.html", "&lt;script&gt;alert(2)", "onerror=alert(3)&gt;", `href="https://host.invalid/"`, "#h-r-a",
		"Image not included: up", "Image not included: linked", "Image not included: yaml", `<img src="../images/in-here--`)
	report := folder{"impact.html": string(run(t, dir, 0, "impact R-1 --format html"))}
	if m := markupOf(report["impact.html"]); len(m.active) != 1 || len(m.loads) > 0 || len(report.faults()) > 0 {
		t.Errorf("the report runs %q, loads %q and has %q", m.active, m.loads, report.faults())
	}
}

// Verifies: REQ-NOTHING-VANISHES
func TestTheOverviewSaysInOrderOnlyWhenItKnows(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(example(t), "service")
	says := func(wanted ...string) {
		t.Helper()
		readFolder(t, buildSite(t, dir, "")).shows(t, "index.html", wanted...)
	}
	says("Not in order", "1 gap</a>.", `met.html">2</a> of <a href="lists/rule.tested.all.html">3</a>`)
	replaceIn(t, filepath.Join(dir, ".tracemark.yaml"), "  - {name: tested,", "  # - {name: tested,")
	says("The trace is in order", "No test results were given")
	for _, rule := range []string{"designed", "implemented"} {
		replaceIn(t, filepath.Join(dir, ".tracemark.yaml"), "  - {name: "+rule, "  # - {name: "+rule)
	}
	says("coverage is not measured")
	must(t, os.Remove(filepath.Join(dir, "../ledger/agreement.md")))
	says("Cannot tell", "external agreement: NOT VERIFIED")
}

// Verifies: REQ-EVIDENCE
func TestTheOverviewDoesNotPassOverSkips(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for name, text := range map[string]string{
		".tracemark.yaml": "version: 1\ntypes: {req: {id: 'R-\\d+'}}\ncode: {tests: test_a.py}\n" +
			"links: {Verifies: {from: test, to: req}}\nrules: [{type: req, needs: Verifies}]\n",
		"a.md":      "## R-1\n",
		"test_a.py": "# Verifies: R-1\ndef test_a(): pass\ndef test_b(): pass\n",
		"junit.xml": `<testsuite><testcase classname="test_a" name="test_a"><skipped/></testcase></testsuite>`,
	} {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	readFolder(t, buildSite(t, dir, "--results junit.xml")).shows(t, "index.html",
		`Not fit to release: <a href="findings/gaps.html">1 gap</a>`)
	run(t, dir, 0, "check --results junit.xml")
	run(t, dir, 1, "check --strict --results junit.xml")
	run(t, dir, 1, "check --fail-on-skipped --results junit.xml")
}

// Verifies: REQ-FROZEN
func TestReportsTakeABaseline(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(example(t), "service")
	for _, command := range []string{"site --out public", "export", "impact REQ-SVC-01"} {
		run(t, dir, 2, command+" --baseline v9")
	}
}

func TestADeepAndWideGraphGivesSmallPages(t *testing.T) {
	t.Parallel()
	sizes := map[int]int{}
	for _, n := range []int{1000, 3000} {
		dir := chainProject(t, n)
		folder{"long.md": "## R-99999 Long\n\n" + strings.Repeat("| R-1 | \"R-2\" |\n|-|-|\n", 30_000) + "\n" + strings.Repeat("<", 1_500_000)}.writeTo(t, dir)
		site := readFolder(t, buildSite(t, dir, ""))
		for name, content := range site {
			if sizes[n] += len(content); filepath.Ext(name) == ".html" && len(content) > 1_000_000 {
				t.Errorf("%s has %d bytes", name, len(content))
			}
		}
		if n == 1000 {
			// R-2 reaches 998 items, 999 tests and a component, and its page lists 50 of them.
			site.shows(t, "items/R-2.html", "The builder lists 1,948 more", "only part of the impact", `class="fold"`)
			site.shows(t, "items/R-999.html", "Impacts: R-999, R-1000")
			if faults := site.faults(); len(faults) > 0 {
				t.Error(strings.Join(faults, "\n"))
			}
		}
	}
	if sizes[3000] > 3*sizes[1000] {
		t.Errorf("three times the items take %d bytes instead of %d", sizes[3000], sizes[1000])
	}
}

// It runs alone, so that its signal is sent before the build ends.
//
// Verifies: REQ-WRITES
func TestAnInterruptedBuildLeavesTheOldSiteWhole(t *testing.T) {
	dir := chainProject(t, 1500)
	run(t, hostileProject(t), 0, "site --out "+filepath.Join(dir, "public"))
	folder{"public/CNAME": "mine"}.writeTo(t, dir)
	old := readFolder(t, filepath.Join(dir, "public"))
	stages := func() []string {
		found, err := filepath.Glob(filepath.Join(dir, ".public.*", "site", "items"))
		must(t, err)
		return found
	}
	signals := []os.Signal{os.Interrupt, os.Kill}
	if runtime.GOOS == "windows" {
		signals = signals[1:]
	}
	for _, signal := range signals {
		cmd := start(t, dir, "site --out public")
		for deadline := time.Now().Add(time.Minute); len(stages()) == 0 && time.Now().Before(deadline); {
			time.Sleep(time.Millisecond)
		}
		must(t, cmd.Process.Signal(signal))
		if err := cmd.Wait(); err == nil || !maps.Equal(old, readFolder(t, filepath.Join(dir, "public"))) {
			t.Fatalf("%v: the old site is changed, or the run did not fail: %v", signal, err)
		}
		if left := stages(); (len(left) > 0) != (signal == os.Kill) {
			t.Errorf("%v leaves %q", signal, left)
		}
	}
	must(t, os.Remove(filepath.Join(dir, "chain.md")))
	run(t, dir, 0, "site --out public")
	site := readFolder(t, filepath.Join(dir, "public"))
	if len(stages()) > 0 || site["CNAME"] != "mine" || strings.Contains(site["scanned.html"]+site["skipped.html"], "public") {
		t.Errorf("the next run leaves %q, writes %q, or scans a site", stages(), slices.Collect(maps.Keys(site)))
	}
}

// Verifies: REQ-WRITES
func TestBuildsThatRunAtOnceLeaveOneWholeSite(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(example(t), "service")
	run(t, dir, 0, "site --out ../out/public")
	folder{"../out/public/CNAME": "mine"}.writeTo(t, dir)
	want := readFolder(t, filepath.Join(dir, "../out"))
	var running []*exec.Cmd
	for range 6 {
		running = append(running, start(t, dir, "site --out ../out/public"))
	}
	for _, cmd := range running {
		must(t, cmd.Wait())
	}
	if got := readFolder(t, filepath.Join(dir, "../out")); !maps.Equal(got, want) {
		t.Errorf("there are %d files, not the same %d", len(got), len(want))
	}
}
